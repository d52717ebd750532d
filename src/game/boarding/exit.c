#include "game/boarding/exit.h"

#include "game/common/heading.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define DOOR_GAP 0.2     // Between the vehicle and whoever steps out, in m.
#define LONGEST_DROP 1.5 // From the vehicle's floor to ground that counts as beside it, in m.

/// The search for a place to step out on.
typedef struct exit_search {
    sp_entity vehicle;
    sp_quat rotation;
    sp_vec3 centre, half_size;
    sp_walker capsule;
    double door_side; ///< 1 for the left, -1 for the right.
} exit_search;

/// How far the vehicle's box reaches from its centre in a direction, however it lies.
static double extent_along(const exit_search *search, sp_vec3 direction)
{
    sp_vec3 own = sp_vec3_mul(sp_quat_rotate(sp_quat_inverse(search->rotation), direction), search->half_size);
    return fabs(own.x) + fabs(own.y) + fabs(own.z);
}

static bool has_room(const sp_world *world, const exit_search *search, sp_vec3 feet)
{
    const sp_walker *capsule = &search->capsule;
    double half_height = (capsule->top - capsule->bottom) / 2;
    sp_shape shape = {SP_SHAPE_CAPSULE, {capsule->radius, half_height, capsule->radius}};
    sp_vec3 centre = sp_vec3_add_scaled(feet, SP_UP, capsule->bottom + half_height);
    sp_hit wall;
    return !sp_physics_overlaps(world, shape, centre, (sp_filter){0}) &&
           !sp_physics_ray(world, search->centre, centre, (sp_filter){.ignore = search->vehicle}, &wall);
}

static bool try_side(const sp_world *world, const exit_search *search, sp_vec3 side, bool needs_ground, sp_vec3 *feet)
{
    double floor_depth = extent_along(search, SP_UP);
    sp_vec3 beside =
        sp_vec3_add_scaled(search->centre, side, extent_along(search, side) + search->capsule.radius + DOOR_GAP);
    sp_vec3 lowest = sp_vec3_add_scaled(beside, SP_UP, -floor_depth - LONGEST_DROP);
    sp_hit ground;
    bool grounded = sp_physics_ray(world, beside, lowest, (sp_filter){.ignore_kinds = SP_BODY_WALKER}, &ground);
    *feet = grounded ? ground.point : sp_vec3_add_scaled(beside, SP_UP, -floor_depth);
    return (grounded || !needs_ground) && has_room(world, search, *feet);
}

/// Tries the seat's own side, the other side, behind and in front: first for firm ground, then for any room at all.
/// The roof comes last.
static bool find_exit(const sp_world *world, const exit_search *search, sp_vec3 *feet)
{
    static const double quarter_turns[] = {1, -1, 2, 0};
    for (size_t i = 0; i < 2 * SP_COUNT(quarter_turns); i++) {
        double heading = sp_heading_of(search->rotation) + search->door_side * quarter_turns[i % 4] * SP_PI / 2;
        if (try_side(world, search, sp_heading_forward(heading), i < 4, feet)) {
            return true;
        }
    }
    *feet = sp_vec3_add_scaled(search->centre, SP_UP, extent_along(search, SP_UP));
    return has_room(world, search, *feet);
}

bool sp_exit_find(const sp_world *world, sp_entity vehicle, int seat, const sp_character *character, sp_vec3 *feet)
{
    sp_chassis chassis;
    if (!sp_vehicle_chassis(world, vehicle, &chassis)) {
        return false;
    }
    sp_pose pose = sp_transform_world_pose(world, vehicle);
    exit_search search = {
        .vehicle = vehicle,
        .rotation = pose.rotation,
        .centre = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, chassis.box.offset)),
        .half_size = chassis.box.half_size,
        .capsule = sp_character_capsule(character),
        .door_side = seat % 2 ? -1 : 1,
    };
    return find_exit(world, &search, feet);
}
