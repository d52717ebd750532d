/// What follows when a vehicle is wrecked: it burns, explodes, and is left charred.
#pragma once

#include "ecs/schedule.h"

/// For how long after the explosion it burns, and for how long it smokes; in seconds.
#define SP_WRECK_FIRE_SECONDS 12.0
#define SP_WRECK_SMOKE_SECONDS 40.0

typedef struct sp_wreck {
    sp_id culprit;
    double fuse_seconds;
    bool has_exploded;
    double seconds; ///< Since the explosion, up to SP_WRECK_SMOKE_SECONDS.
    sp_color paint; ///< Its Mesh's Color before that.
} sp_wreck;

extern const sp_component sp_wreck_component;

/// Sets a vehicle alight, or shortens the fuse of one that is.
void sp_wreck_ignite(sp_world *world, sp_entity vehicle, sp_id culprit, double fuse_seconds);

/// A system, before the Blast event is acted on.
void sp_wrecks_update(sp_world *world, const sp_tick *tick);

/// A system, after stand-ins: blackens those that have exploded. `tick` may be NULL between ticks.
void sp_wrecks_show(sp_world *world, const sp_tick *tick);

static inline bool sp_vehicle_is_burnt_out(const sp_world *world, sp_entity vehicle)
{
    const sp_wreck *wreck = sp_get(world, vehicle, &sp_wreck_component);
    return wreck && wreck->has_exploded;
}
