// Making room for a mission's vehicle, where traffic, a parked car or the player's own may be standing.
#include "game/mission/mission.h"

#include <sprawl/entity.h>

#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/node.h"
#include "scene/transform.h"

#define PARKING_SPACE 5.0 // m, between the middles of two cars.

enum {
    FURTHEST_SPACES = 8,
};

static const sp_filter only_fixed = {.ignore_kinds = ~(unsigned)SP_BODY_STATIC};

/// Moves a point up or down to the ground. False if there is none near.
static bool find_ground(const sp_world *world, sp_vec3 *point)
{
    sp_hit hit;
    if (!sp_physics_ray(world, sp_vec3_add_scaled(*point, SP_UP, 2), sp_vec3_add_scaled(*point, SP_UP, -4), only_fixed,
                        &hit)) {
        return false;
    }
    *point = hit.point;
    return true;
}

static bool is_walled_off(const sp_world *world, sp_vec3 from, sp_vec3 to)
{
    const sp_shape bonnet = {SP_SHAPE_SPHERE, {0.5, 0.5, 0.5}};
    sp_hit hit;
    return sp_physics_sweep(world, bonnet, sp_vec3_add(from, SP_UP), sp_vec3_add(to, SP_UP), only_fixed, &hit);
}

static bool is_taken(const sp_world *world, sp_entity moved, sp_vec3 place)
{
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component); sp_query_next(&q);) {
        if (!sp_entity_equal(q.entity, moved) &&
            sp_vec3_distance(sp_transform_world_position(world, q.entity), place) < PARKING_SPACE) {
            return true;
        }
    }
    return false;
}

/// To the nearest free space along the line, backwards by preference. With none, it stays.
static void push_along(sp_world *world, sp_entity other, sp_vec3 forward)
{
    sp_vec3 position = sp_transform_world_position(world, other);
    sp_vec3 from = position;
    find_ground(world, &from);
    for (int tried = 2; tried < 2 * (FURTHEST_SPACES + 1); tried++) {
        int spaces = tried / 2 * (tried % 2 ? 1 : -1);
        sp_vec3 to = sp_vec3_add_scaled(from, forward, spaces * (PARKING_SPACE + 1));
        if (find_ground(world, &to) && !is_taken(world, other, to) && !is_walled_off(world, from, to)) {
            sp_entity_set_position(world, other, sp_vec3_add(position, sp_vec3_sub(to, from)), NULL);
            return;
        }
    }
}

void sp_mission_make_room(sp_world *world, sp_entity vehicle)
{
    sp_pose pose = sp_transform_world_pose(world, vehicle);
    sp_entities vehicles = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_vehicle_component, NULL}, &vehicles);
    SP_EACH (const sp_entity, other, &vehicles) {
        if (sp_entity_equal(*other, vehicle) || !sp_world_is_alive(world, *other) ||
            sp_has(world, *other, &sp_mission_owned_component) ||
            sp_vec3_distance(sp_transform_world_position(world, *other), pose.position) >= PARKING_SPACE) {
            continue;
        }
        if (sp_ambient_may_go(world, *other)) {
            sp_ambient_dismiss(world, *other);
        } else {
            push_along(world, *other, sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, 1}));
        }
    }
    sp_array_deinit(&vehicles);
}
