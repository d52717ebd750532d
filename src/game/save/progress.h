/// The part of saving that is simulation: flags, save points and the auto-save's clock (docs/saves.md).
/// app/saves.c does the reading and writing that they ask for.
#pragma once

#include <sprawl/save.h>

#include "ecs/function.h"
#include "ecs/schedule.h"

typedef struct sp_flag {
    char *name;
    sp_value *value;
} sp_flag;

typedef struct sp_progress {
    SP_ARRAY(sp_flag) flags;
    double played_seconds, unsaved_seconds;
    int last_slot; ///< 0 until one has been written or loaded.

    bool wants_menu, wants_auto_save; ///< For app/ to take.
} sp_progress;

/// The "progress" section of a snapshot. It lasts from scene to scene.
extern const sp_resource sp_progress_resource;

static inline const sp_progress *sp_progress_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_progress_resource);
}

/// The "saves" section of a scene.
extern const sp_resource sp_save_settings_resource;

extern const sp_component sp_save_point_component;

/// Systems, after all that moves things.
void sp_progress_update(sp_world *world, const sp_tick *tick);
void sp_save_points_update(sp_world *world, const sp_tick *tick);

typedef struct sp_save_news {
    int slot;
    bool is_automatic;
    char *reason;
} sp_save_news;

/// Each is an sp_save_news.
extern const sp_type sp_game_saved_event;
extern const sp_type sp_game_loaded_event;
extern const sp_type sp_save_failed_event;

extern const sp_function *const sp_progress_functions[];
