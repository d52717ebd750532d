#include "game/common/surroundings.h"

#include "built/presence.h"
#include "ecs/worlds.h"
#include "physics/physics.h"
#include "scene/camera.h"
#include "scene/transform.h"

#define WIDEST_ASPECT 2.4
#define TURNING_MARGIN 0.15 // rad; the view is the last tick's.
#define LONGEST_BOOM 60.0   // m

static const sp_surroundings nowhere = {0};

const sp_resource sp_surroundings_resource = {.type = {.size = sizeof(sp_surroundings), .defaults = &nowhere}};

/// A player who has just been moved is ahead of the view, which follows later in the tick.
static sp_vec3 choose_focus(const sp_world *world, sp_entity player, sp_vec3 eye)
{
    if (sp_entity_is_null(player)) {
        return eye;
    }
    sp_vec3 position = sp_transform_world_position(world, player);
    return sp_view_follows(world, player) || sp_vec3_distance(position, eye) < LONGEST_BOOM ? position : eye;
}

void sp_surroundings_follow(sp_world *world, sp_entity player, double hour)
{
    sp_surroundings *now = sp_resource_modify(world, &sp_surroundings_resource);
    const sp_surroundings before = *now;
    sp_view view = sp_view_blend(world, 1);
    double half_height = tan(sp_radians(view.lens.fov_deg) / 2);
    *now = (sp_surroundings){
        .exists = sp_view_exists(world) || !sp_entity_is_null(player),
        .focus = choose_focus(world, player, view.position),
        .eye = view.position,
        .forward = sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1}),
        .half_angle = atan(half_height * hypot(1, WIDEST_ASPECT)) + TURNING_MARGIN,
        .hour = hour,
    };
    now->has_cut = !before.exists || sp_vec3_distance(before.focus, now->focus) > SP_LEAST_JUMP ||
                   fabs(remainder(hour - before.hour, 24)) > SP_LEAST_HOUR_JUMP;
}

/// Lines to the ball's two sides, at the height of its top, must end at the same wall.
static bool is_hidden(const sp_world *world, sp_vec3 eye, sp_vec3 centre, double radius)
{
    const sp_filter fixed = {.ignore_kinds = SP_BODY_MOVABLE};
    sp_vec3 across = sp_vec3_normalize(sp_vec3_cross(sp_vec3_sub(centre, eye), SP_UP));
    sp_vec3 top = sp_vec3_add_scaled(centre, SP_UP, radius);
    sp_hit left;
    sp_hit right;
    return sp_physics_ray(world, eye, sp_vec3_add_scaled(top, across, -radius), fixed, &left) &&
           sp_physics_ray(world, eye, sp_vec3_add_scaled(top, across, radius), fixed, &right) &&
           sp_entity_equal(left.entity, right.entity) && sp_physics_ray(world, eye, top, fixed, &left);
}

bool sp_is_in_view(const sp_world *world, sp_vec3 centre, double radius)
{
    const sp_surroundings *around = sp_surroundings_of(world);
    if (!around->exists || around->has_cut || sp_worlds_shown(world) != world) {
        return false;
    }
    sp_vec3 way = sp_vec3_sub(centre, around->eye);
    double distance = sp_vec3_length(way);
    if (distance <= radius) {
        return true;
    }
    double angle = acos(sp_clamp(sp_vec3_dot(way, around->forward) / distance, -1, 1));
    return angle - asin(radius / distance) < around->half_angle && !is_hidden(world, around->eye, centre, radius);
}
