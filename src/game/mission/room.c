// Making room for a mission's vehicle, where traffic, a parked car or the player's own may be standing.
#include "game/mission/mission.h"

#include <sprawl/entity.h>

#include "core/vec2.h"
#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/seat.h"
#include "game/door/passage.h"
#include "game/vehicle/vehicle.h"
#include "model/model.h"
#include "physics/physics.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

#define PARKING_SPACE 6.0 // m, between the middles of two cars.
#define CLEARANCE 1.0     // m, which lets a door open.
#define HEADROOM 4.0      // m. What is further up or down is on another level.

enum {
    FURTHEST_SPACES = 8,
    STEPS_ALONG = 8,
};

/// On the plan, all that is within `radius` of a line.
typedef struct footprint {
    sp_vec2 back, front;
    double radius;
} footprint;

static const sp_vec3 usual_half_size = {1, 0, 2.25};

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

/// By its model, since one that has just been spawned has no body yet. That may lie along either axis.
static footprint footprint_of(const sp_world *world, sp_entity vehicle, sp_vec3 shift)
{
    sp_pose pose = sp_transform_world_pose(world, vehicle);
    const sp_mesh *mesh = sp_get(world, vehicle, &sp_mesh_component);
    const sp_model *model = mesh ? sp_mesh_model(world, mesh) : NULL;
    sp_vec3 half = sp_vec3_mul(model ? sp_bounds_half_size(&model->bounds) : usual_half_size, pose.scale);
    double radius = fmin(fabs(half.x), fabs(half.z));
    sp_vec3 ahead = sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, fmax(fabs(half.x), fabs(half.z)) - radius});
    sp_vec3 middle = sp_vec3_add(pose.position, shift);
    return (footprint){sp_on_plan(sp_vec3_sub(middle, ahead)), sp_on_plan(sp_vec3_add(middle, ahead)), radius};
}

static bool are_too_close(footprint a, footprint b)
{
    for (int i = 0; i <= STEPS_ALONG; i++) {
        sp_vec2 point = sp_vec2_lerp(b.back, b.front, (double)i / STEPS_ALONG);
        if (sp_vec2_distance_to_segment(a.back, a.front, point) < a.radius + b.radius + CLEARANCE) {
            return true;
        }
    }
    return false;
}

static bool is_level_with(const sp_world *world, sp_entity entity, double height)
{
    return fabs(sp_transform_world_position(world, entity).y - height) < HEADROOM;
}

/// Whether `moved`, once shifted, would stand where the other does.
static bool would_meet(const sp_world *world, sp_entity moved, sp_vec3 shift, sp_entity other)
{
    return is_level_with(world, other, sp_transform_world_position(world, moved).y + shift.y) &&
           are_too_close(footprint_of(world, moved, shift), footprint_of(world, other, (sp_vec3){0}));
}

static bool would_crush_player(sp_world *world, sp_entity moved, sp_vec3 shift)
{
    sp_entity player = sp_passage_player(world);
    if (sp_entity_is_null(player) || sp_has(world, player, &sp_seated_component)) {
        return false;
    }
    sp_vec2 place = sp_on_plan(sp_transform_world_position(world, player));
    return is_level_with(world, player, sp_transform_world_position(world, moved).y + shift.y) &&
           are_too_close(footprint_of(world, moved, shift), (footprint){place, place});
}

static bool is_taken(sp_world *world, sp_entity moved, sp_vec3 shift)
{
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component); sp_query_next(&q);) {
        if (!sp_entity_equal(q.entity, moved) && would_meet(world, moved, shift, q.entity)) {
            return true;
        }
    }
    return would_crush_player(world, moved, shift);
}

/// To the nearest free space along the line, backwards by preference. With none, it stays.
static void push_along(sp_world *world, sp_entity other, sp_vec3 forward)
{
    sp_vec3 position = sp_transform_world_position(world, other);
    sp_vec3 from = position;
    find_ground(world, &from);
    for (int tried = 2; tried < 2 * (FURTHEST_SPACES + 1); tried++) {
        int spaces = tried / 2 * (tried % 2 ? 1 : -1);
        sp_vec3 to = sp_vec3_add_scaled(from, forward, spaces * PARKING_SPACE);
        if (find_ground(world, &to) && !is_taken(world, other, sp_vec3_sub(to, from)) &&
            !is_walled_off(world, from, to)) {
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
            sp_has(world, *other, &sp_mission_owned_component) || !would_meet(world, vehicle, (sp_vec3){0}, *other)) {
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
