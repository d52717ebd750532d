/// The one-shots that are waiting or sounding. They keep real time. Private to this folder.
#pragma once

#include "game/sound/emitter.h"

typedef struct sp_live_shot {
    sp_one_shot shot; ///< It owns the file.
    uint64_t key;
    double length;  ///< Of its sound.
    double seconds; ///< How far into its sound it is.
    bool has_begun;
} sp_live_shot;

/// A zeroed one is empty.
typedef struct sp_live_shots {
    SP_ARRAY(sp_live_shot) live;
    uint64_t next_event; ///< The first of the world's that it has not seen.
    uint64_t count;
} sp_live_shots;

/// Takes in the world's new events.
void sp_live_shots_collect(sp_live_shots *shots, const sp_world *world);

/// Moves time on, and appends those that sound now.
void sp_live_shots_advance(sp_live_shots *shots, double seconds, bool is_paused, sp_emitters *emitters);

/// Drops those that belong to the world.
void sp_live_shots_leave_world(sp_live_shots *shots);

void sp_live_shots_deinit(sp_live_shots *shots);
