/// What effects have left in a world, for the renderer to draw. Nothing in the simulation reads it, and no file has it.
#pragma once

#include "ecs/schedule.h"
#include "scene/decal.h"
#include "scene/water.h"

/// Beyond these, the oldest go.
enum {
    SP_MAX_PUFFS = 8192,
    SP_MAX_MARKS = 256,
    SP_MAX_SKIDS = 4096,
};

#define SP_SKID_SECONDS 60.0

/// A decal with no entity.
typedef struct sp_mark {
    sp_decal decal; ///< Its texture is the world's own copy.
    sp_pose pose;
    double start, end;
} sp_mark;

/// A short stretch of one tyre's track.
typedef struct sp_skid {
    sp_vec3 from, to, normal;
    double width, darkness, start;
} sp_skid;

typedef struct sp_pool_of_water {
    sp_entity entity;
    sp_water_surface surface;
} sp_pool_of_water;

typedef struct sp_effects {
    SP_ARRAY(sp_puff) flowing; ///< Their sources were emitting in the last tick.
    SP_ARRAY(sp_puff) puffs;   ///< Like the next two, oldest first.
    SP_ARRAY(sp_mark) marks;
    SP_ARRAY(sp_skid) skids;
    SP_ARRAY(sp_pool_of_water) waters;
    sp_vec3 drift;  ///< How far the wind has carried the rain.
    double last_dt; ///< Of the last tick.

    SP_ARRAY(char *) textures;
    uint64_t burst_count;
    size_t flow_hint;
} sp_effects;

extern const sp_resource sp_effects_resource;

static inline const sp_effects *sp_effects_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_effects_resource);
}

/// The simulation's clock, `alpha` of the way through its last tick.
double sp_effects_time(const sp_world *world, double alpha);

/// Lets go `count` of an emitter's particles now, from a pose in the world.
void sp_effects_add_burst(sp_world *world, const sp_particle_emitter *emitter, const sp_pose *pose, int count);

/// Lets them go at its rate through this tick. `source` is the same in each tick, and no other's.
void sp_effects_add_flow(sp_world *world, const sp_particle_emitter *emitter, const sp_pose *pose, uint64_t source,
                         double dt);

void sp_effects_add_mark(sp_world *world, const sp_decal *decal, sp_vec3 position, sp_vec3 normal, double seconds);
void sp_effects_add_skid(sp_world *world, const sp_skid *skid);

/// Ends a tick: closes the flows that were not added to, and drops what has faded.
void sp_effects_settle(sp_world *world, double dt);
