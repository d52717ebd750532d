/// A mark on the radar and the map.
#pragma once

#include "ecs/world.h"

typedef enum sp_blip_kind {
    SP_BLIP_PLAYER,
    SP_BLIP_ENEMY,
    SP_BLIP_FRIENDLY,
    SP_BLIP_MISSION,
    SP_BLIP_VEHICLE,
    SP_BLIP_PICKUP,
    SP_BLIP_SHOP,
    SP_BLIP_SAVE_POINT,
    SP_BLIP_WAYPOINT,
} sp_blip_kind;

/// Ends in NULL.
extern const char *const sp_blip_kind_names[];

typedef struct sp_blip {
    sp_blip_kind kind;
    bool is_visible;
    sp_color color; ///< Its kind's own, if its alpha is 0.
    char *label;
} sp_blip;

extern const sp_component sp_blip_component;
