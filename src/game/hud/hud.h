/// The HUD: UI elements that show the player's state, and a built-in set of them (docs/hud.md).
#pragma once

#include <sprawl/hud.h>

#include "ecs/function.h"
#include "ecs/schedule.h"

typedef enum sp_hud_topic {
    SP_HUD_HEALTH,
    SP_HUD_ARMOR,
    SP_HUD_MONEY,
    SP_HUD_STARS,
    SP_HUD_WEAPON,
    SP_HUD_AMMO,
    SP_HUD_CROSSHAIR,
    SP_HUD_HURT,
    SP_HUD_CLOCK,
    SP_HUD_SPEED,
    SP_HUD_NITRO,
    SP_HUD_ZONE,
    SP_HUD_RADAR,
    SP_HUD_KEY,
    SP_HUD_MESSAGE, ///< From here on, in the order of sp_notice_kind.
    SP_HUD_TITLE,
    SP_HUD_SUBTITLE,
    SP_HUD_OBJECTIVE,
    SP_HUD_PROMPT,
    SP_HUD_TIMER,
    SP_HUD_TOPIC_COUNT,
} sp_hud_topic;

typedef struct sp_hud_item {
    sp_hud_topic topic;
    char *format;
} sp_hud_item;

extern const sp_component sp_hud_item_component;

typedef struct sp_hud {
    bool has_built_in, is_visible, has_map;
    bool uses_miles;
    double hurt_seconds; ///< Since the player was last hurt.
} sp_hud;

/// The "hud" section of a scene. All of a game's worlds share it.
extern const sp_resource sp_hud_resource;

static inline const sp_hud *sp_hud_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_hud_resource);
}

/// The built-in HUD, as a scene.
#define SP_BUILT_IN_HUD "assets/hud.json"

/// A system, just before the UI's: brings each item up to date.
void sp_hud_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_hud_functions[];
