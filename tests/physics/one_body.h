/// Scenes about one entity, tagged Body.
#pragma once

#include "physics/physics.h"
#include "physics/play.h"

#define ID_A "'00000000000000aa'"
#define ID_B "'00000000000000bb'"

static inline const char *body_at(double x, double y, const char *components)
{
    return test_format("{'id': " ID_B ", 'tag': 'Body', 'Transform': {'Position': [%g, %g, 0]}, %s}", x, y, components);
}

static inline sp_world *start_in_the_air(const char *entities)
{
    return test_world_start(test_format("{'entities': [%s]}", entities));
}

static inline sp_vec3 velocity_of(const sp_world *world, const char *tag)
{
    return ((const sp_rigid_body *)sp_get(world, test_entity(world, tag), &sp_rigid_body_component))->velocity;
}

static inline sp_vec3 spin_of(const sp_world *world, const char *tag)
{
    return ((const sp_rigid_body *)sp_get(world, test_entity(world, tag), &sp_rigid_body_component))->angular_velocity;
}
