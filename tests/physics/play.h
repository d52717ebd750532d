/// Scenes and short cuts for the tests of physics and gameplay.
#pragma once

#include "ecs/fields.h"
#include "scene/transform.h"
#include "support/world.h"

/// Level at y = 0.
#define GROUND "{'tag': 'Ground', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [2000, 0.5, 2000]}}"

/// Starts a scene of the ground and these entities.
static inline sp_world *start_on_ground(const char *entities)
{
    return test_world_start(test_format("{'entities': [" GROUND ", %s]}", entities));
}

/// A static box, by its centre and half-size.
static inline const char *block(const char *tag, sp_vec3 centre, sp_vec3 half)
{
    return test_format("{'tag': '%s', 'Transform': {'Position': [%g, %g, %g]}, 'BoxCollider': {'Size': [%g, %g, %g]}}",
                       tag, centre.x, centre.y, centre.z, half.x, half.y, half.z);
}

static inline sp_vec3 position_of(const sp_world *world, const char *tag)
{
    return sp_transform_world_position(world, test_entity(world, tag));
}

/// Where one of the entity's own axes points in the world.
static inline sp_vec3 axis_of(const sp_world *world, const char *tag, sp_vec3 axis)
{
    return sp_quat_rotate(sp_transform_world_pose(world, test_entity(world, tag)).rotation, axis);
}

static inline double number_of(const sp_world *world, const char *tag, const char *path)
{
    return strtod(test_get(world, tag, path), NULL);
}

static inline bool flag_of(const sp_world *world, const char *tag, const char *path)
{
    return strcmp(test_get(world, tag, path), "true") == 0;
}

static inline void idle(sp_world *world, int ticks)
{
    test_world_step(world, NULL, ticks);
}

static inline void hold(sp_world *world, sp_action action, double value, int ticks)
{
    sp_input input = {0};
    input.actions[action] = value;
    test_world_step(world, &input, ticks);
}

/// Down for one tick, and up for the next.
static inline void press(sp_world *world, sp_action action)
{
    hold(world, action, 1, 1);
    idle(world, 1);
}
