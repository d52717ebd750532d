#include "game/character/obstacles.h"

#include "game/common/intent.h"
#include "physics/physics.h"
#include "physics/rays.h"
#include "scene/transform.h"

#define SKIN 0.03         // m; a sweep is this much thinner than the capsule, so that it starts clear.
#define LOOK_AHEAD 0.1    // m
#define HEAVY 4.0         // Times the character's mass.
#define SUNK 0.01         // m
#define HARD_BLOW 5.0     // m/s
#define THROW_SHARE 0.3   // Of a blow's speed, upwards and sideways.
#define FASTEST_THROW 6.0 // m/s
#define SQUEEZE_SPEED 4.0 // m/s
#define WEDGED_SPEED 0.1  // m/s
#define WEDGED_DELAY 0.1  // s; the top of a jump is as slow, but not for so long.

static sp_vec3 level(sp_vec3 v)
{
    return (sp_vec3){v.x, 0, v.z};
}

static void stop_against(sp_character *character, sp_vec3 normal)
{
    sp_vec3 away = sp_vec3_normalize(level(normal));
    character->velocity =
        sp_vec3_add_scaled(character->velocity, away, -fmin(sp_vec3_dot(character->velocity, away), 0));
}

/// Whether the coming step would lift the feet onto too steep a slope, other than the bevel of a kerb.
static bool meets_slope(const sp_world *world, sp_entity entity, const sp_character *character, const sp_footing *below,
                        double dt, sp_vec3 *normal)
{
    double step = sp_character_capsule(character).bottom;
    double above = step + character->radius;
    sp_vec3 next = sp_vec3_add_scaled(sp_transform_world_position(world, entity), character->velocity, dt);
    sp_footing slope = sp_footing_probe(world, entity, character, next, above, step);
    if (!slope.found || slope.walkable ||
        sp_vec3_dot(sp_vec3_sub(slope.hit.point, below->hit.point), below->hit.normal) < 1e-6) {
        return false;
    }
    *normal = slope.hit.normal;
    sp_vec3 beyond = sp_vec3_add_scaled(next, sp_vec3_normalize(level(*normal)), -character->radius);
    sp_footing top = sp_footing_probe(world, entity, character, beyond, above, step);
    return !top.walkable || top.rise < slope.rise || top.rise > step;
}

/// Tyres answer a push only in the next tick, so leaning on a parked vehicle would inch it along.
static bool meets_parked_vehicle(const sp_world *world, sp_entity entity, const sp_character *character,
                                 sp_vec3 *normal)
{
    sp_walker capsule = sp_character_capsule(character);
    double half_height = (capsule.top - capsule.bottom) / 2;
    double radius = fmax(capsule.radius - SKIN, capsule.radius / 2);
    sp_shape shape = {SP_SHAPE_CAPSULE, {radius, half_height, radius}};
    sp_vec3 from = sp_vec3_add_scaled(sp_transform_world_position(world, entity), SP_UP, capsule.bottom + half_height);
    sp_vec3 to = sp_vec3_add_scaled(from, sp_vec3_normalize(character->velocity), LOOK_AHEAD);
    sp_filter loose = sp_physics_filter_of(world, entity);
    loose.ignore_kinds = SP_BODY_STATIC | SP_BODY_KINEMATIC | SP_BODY_WALKER;
    sp_hit hit;
    if (!sp_physics_sweep(world, shape, from, to, loose, &hit)) {
        return false;
    }
    *normal = hit.normal;
    const sp_drive_intent *intent = sp_get(world, hit.entity, &sp_drive_intent_component);
    sp_motion motion;
    return intent && intent->parked && sp_physics_motion(world, hit.entity, &motion) &&
           HEAVY * character->mass * motion.inverse_mass < 1;
}

void sp_obstacles_stop_short(const sp_world *world, sp_entity entity, sp_character *character, const sp_footing *below,
                             double dt)
{
    if (sp_vec3_length(character->velocity) < 1e-6) {
        return;
    }
    sp_vec3 normal;
    if (meets_parked_vehicle(world, entity, character, &normal)) {
        stop_against(character, normal);
    }
    if (meets_slope(world, entity, character, below, dt, &normal)) {
        stop_against(character, normal);
    }
}

bool sp_obstacles_keep_above_ground(sp_world *world, sp_entity entity, const sp_character *character, double dt)
{
    sp_vec3 feet = sp_transform_world_position(world, entity);
    double carried_y = character->start_y + fmax(character->ground_velocity.y, 0) * dt;
    if (feet.y >= carried_y - 1e-6) {
        return false;
    }
    sp_filter fixed = sp_physics_filter_of(world, entity);
    fixed.ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER;
    sp_vec3 from = {feet.x, carried_y + 2 * SUNK, feet.z};
    sp_hit ground;
    bool has_sunk = sp_physics_ray(world, from, sp_vec3_add_scaled(feet, SP_UP, SUNK), fixed, &ground) &&
                    ground.normal.y >= cos(sp_radians(character->slope_limit_deg));
    if (has_sunk) {
        sp_transform_set_world_position(world, entity, ground.point);
    }
    return has_sunk;
}

/// The level way from a point to the nearest side of a body's bounds.
static sp_vec3 way_out_from_under(const sp_world *world, sp_entity body, sp_vec3 point)
{
    sp_vec3 centre = {0};
    sp_vec3 half = {0};
    sp_physics_own_bounds(world, body, &centre, &half);
    sp_pose pose = sp_transform_world_pose(world, body);
    sp_vec3 arm = sp_vec3_sub(point, sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, centre)));
    const sp_vec3 edges[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    sp_vec3 best = {0};
    double shortest = INFINITY;
    for (size_t i = 0; i < SP_COUNT(edges); i++) {
        sp_vec3 axis = sp_quat_rotate(pose.rotation, sp_vec3_normalize(edges[i]));
        double along = sp_vec3_dot(arm, axis);
        double left = sp_vec3_length(edges[i]) - fabs(along);
        if (fabs(axis.y) < 0.7 && left < shortest) {
            shortest = left;
            best = sp_vec3_scale(sp_vec3_normalize(level(axis)), along < 0 ? -1 : 1);
        }
    }
    return best;
}

void sp_obstacles_squeeze_out(const sp_world *world, sp_entity entity, sp_character *character)
{
    sp_vec3 feet = sp_transform_world_position(world, entity);
    sp_vec3 head = sp_vec3_add_scaled(feet, SP_UP, sp_character_capsule(character).top + SKIN);
    sp_filter loose = sp_physics_filter_of(world, entity);
    loose.ignore_kinds = SP_BODY_STATIC | SP_BODY_KINEMATIC | SP_BODY_WALKER;
    sp_hit hit;
    sp_motion motion;
    if (sp_physics_ray(world, feet, head, loose, &hit) && sp_physics_motion(world, hit.entity, &motion) &&
        HEAVY * character->mass * motion.inverse_mass < 1) {
        character->velocity = sp_vec3_scale(way_out_from_under(world, hit.entity, feet), SQUEEZE_SPEED);
    }
}

void sp_obstacles_note_wedging(const sp_world *world, sp_entity entity, sp_character *character, double dt)
{
    double rise = sp_transform_world_position(world, entity).y - character->start_y;
    bool is_stuck = character->air_seconds > 0 && character->gravity < 0 && fabs(rise) < WEDGED_SPEED * dt;
    character->wedged_seconds = is_stuck ? character->wedged_seconds + dt : 0;
}

bool sp_obstacles_is_wedged(const sp_character *character)
{
    // In weak gravity, the top of a jump lasts longer.
    return character->wedged_seconds > WEDGED_DELAY &&
           character->wedged_seconds * -character->gravity > 3 * WEDGED_SPEED;
}

void sp_obstacles_throw_clear(sp_character *character, sp_vec3 before)
{
    sp_vec3 after = level(character->velocity);
    double gain = sp_vec3_length(after) - sp_vec3_length(level(before));
    if (!character->is_grounded || gain < HARD_BLOW) {
        return;
    }
    sp_vec3 aside = sp_vec3_normalize(sp_vec3_cross(SP_UP, after));
    double speed = fmin(THROW_SHARE * gain, FASTEST_THROW);
    sp_vec3 thrown = sp_vec3_add_scaled(after, aside, sp_vec3_dot(before, aside) < 0 ? -speed : speed);
    character->velocity = sp_vec3_limit(sp_vec3_add_scaled(thrown, SP_UP, speed), SP_SPEED_LIMIT);
    character->is_grounded = false;
    character->ground = 0;
}
