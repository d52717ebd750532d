/// The cutscene that is playing.
#pragma once

#include <sprawl/cutscene.h>

#include "ecs/function.h"
#include "game/cutscene/cutscene.h"

typedef struct sp_screening {
    char *name;     ///< Empty while none is playing.
    sp_id interior; ///< Where it plays.
    double seconds;
    double age; ///< How long ago it began, whatever has been sought since.
    bool is_paused;
    bool has_arrived; ///< The events of the keys that lie exactly at `seconds` have been sent.
    double bars;      ///< How far the letterbox has closed, from 0 to 1.
    bool flows;       ///< The last tick showed the moment before this one. Otherwise all that shows and sounds jumps.
} sp_screening;

/// The "screening" section of a snapshot.
extern const sp_resource sp_screening_resource;

static inline const sp_screening *sp_screening_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_screening_resource);
}

/// A system, after all that moves things and before animation.
void sp_cutscene_update(sp_world *world, const sp_tick *tick);

/// The height of each black bar, in the UI's units. A HUD should hide while it is above 0.
double sp_cutscene_bar_height(const sp_world *world);

typedef struct sp_cutscene_notice {
    char *cutscene, *name;
    sp_id target;
    sp_cutscene_ending ending;
    bool is_skipped;
} sp_cutscene_notice;

/// Each is an sp_cutscene_notice.
extern const sp_type sp_cutscene_started_event;
extern const sp_type sp_cutscene_key_event;
extern const sp_type sp_cutscene_finished_event;

/// Calls the C callbacks for the tick's events.
void sp_cutscene_call_back(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_cutscene_functions[];
