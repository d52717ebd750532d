#include "game/character/character.h"

#include "ecs/query.h"
#include "game/common/heading.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define ACCELERATION 28.0   // m/s²
#define TURN_RATE 14.0      // Of the easing towards where it wants to go, per second.
#define STEP_RATE 30.0      // Of the easing up or down a step, per second.
#define SPRINT_DELAY 2.0    // s
#define SPRINT_BUILD_UP 0.7 // s
#define LEDGE_GRACE 0.12    // How long after walking off a ledge a jump still counts, in s.
#define FASTEST_FALL 55.0   // m/s
#define TOUCHING 0.002      // m

typedef struct ground {
    bool found, walkable;
    double rise; ///< How far above the feet it is.
    sp_vec3 normal;
} ground;

static ground probe_at(const sp_world *world, sp_entity entity, const sp_character *character, sp_vec3 feet,
                       double reach)
{
    sp_walker capsule = sp_character_capsule(character);
    sp_vec3 from = sp_vec3_add_scaled(feet, SP_UP, capsule.bottom + capsule.radius);
    sp_hit hit;
    if (!sp_physics_ray(world, from, sp_vec3_add_scaled(feet, SP_UP, -reach), (sp_filter){entity, SP_BODY_WALKER, 0},
                        &hit)) {
        return (ground){0};
    }
    bool walkable = hit.normal.y >= cos(sp_radians(character->slope_limit_deg)) - 1e-9;
    return (ground){true, walkable, hit.point.y - feet.y, hit.normal};
}

/// What lies at most `reach` below the feet. Over a gap or just past an edge, it stands on the rim.
static ground find_ground(const sp_world *world, sp_entity entity, const sp_character *character, double reach)
{
    sp_vec3 feet = sp_transform_world_position(world, entity);
    ground best = probe_at(world, entity, character, feet, reach);
    double step = sp_character_capsule(character).bottom;
    for (int i = 0; !best.found && i < 4; i++) {
        sp_vec3 at = sp_vec3_add_scaled(feet, sp_heading_forward(i * SP_PI / 2), 0.8 * character->radius);
        ground rim = probe_at(world, entity, character, at, reach);
        best = rim.walkable && rim.rise <= step ? rim : best;
    }
    return best;
}

/// Updates the gait, and returns the velocity that the character is after.
static sp_vec3 choose_pace(sp_character *character, const sp_move_intent *intent, double dt)
{
    sp_vec3 direction = {intent->direction.x, 0, intent->direction.z};
    double effort = sp_vec3_length(direction);
    character->is_running = effort > 0 && intent->pace != SP_PACE_WALK;
    bool builds = character->is_running && intent->pace == SP_PACE_SPRINT;
    character->run_seconds = builds ? fmin(character->run_seconds + dt, SPRINT_DELAY + SPRINT_BUILD_UP) : 0;
    character->is_sprinting = character->run_seconds > SPRINT_DELAY && character->sprint_speed > character->run_speed;

    double speed = character->is_running ? character->run_speed : character->walk_speed;
    if (character->is_sprinting) {
        speed = sp_lerp(speed, character->sprint_speed, (character->run_seconds - SPRINT_DELAY) / SPRINT_BUILD_UP);
    }
    return sp_vec3_scale(direction, speed / fmax(effort, 1));
}

static void accelerate(sp_character *character, sp_vec3 wanted, double most)
{
    sp_vec3 change = {wanted.x - character->velocity.x, 0, wanted.z - character->velocity.z};
    double size = sp_vec3_length(change);
    character->velocity = sp_vec3_add_scaled(character->velocity, change, size > most ? most / size : 1);
}

static void face(sp_world *world, sp_entity entity, sp_vec3 direction, double dt)
{
    double heading = sp_heading_of(sp_transform_world_pose(world, entity).rotation);
    double turn = sp_wrap_angle(atan2(direction.x, direction.z) - heading);
    if (fabs(turn) > 1e-6) {
        heading += turn * sp_ease(TURN_RATE, dt);
        sp_transform_set_world_rotation(world, entity, sp_quat_from_axis(SP_UP, heading));
    }
}

/// The vertical speed that keeps the feet on a slope as they cross it.
static double climb_along(const ground *below, sp_vec3 velocity)
{
    return -(below->normal.x * velocity.x + below->normal.z * velocity.z) / fmax(below->normal.y, 0.05);
}

static sp_vec3 move_on_ground(sp_character *character, const ground *below, sp_vec3 wanted, double dt)
{
    accelerate(character, wanted, ACCELERATION * dt);
    sp_vec3 velocity = character->velocity;
    double step = fabs(below->rise) > 1e-7 ? below->rise * sp_ease(STEP_RATE, dt) / dt : 0;
    velocity.y = climb_along(below, velocity) + step;
    return velocity;
}

/// Too steep to stand on: it keeps only the speed along the slope, and cannot steer.
static sp_vec3 slide(sp_character *character, const ground *below, double dt)
{
    double into = fmin(sp_vec3_dot(character->velocity, below->normal), 0);
    character->velocity = sp_vec3_add_scaled(character->velocity, below->normal, -into);
    return sp_vec3_add_scaled(character->velocity, below->normal,
                              below->rise * below->normal.y * sp_ease(STEP_RATE, dt) / dt);
}

static sp_vec3 move_in_air(sp_character *character, const ground *below, sp_vec3 wanted, double dt)
{
    character->velocity.y = fmax(character->velocity.y + character->gravity * dt, -FASTEST_FALL);
    if (below->found && !below->walkable && below->rise > -0.05) {
        return slide(character, below, dt);
    }
    if (wanted.x != 0 || wanted.z != 0) {
        accelerate(character, wanted, ACCELERATION * character->air_control * dt);
    }
    sp_vec3 velocity = character->velocity;
    if (below->walkable && velocity.y < 0) { // Land on the ground, not in it.
        velocity.y = fmax(velocity.y, fmin(below->rise, 0) / dt);
    }
    return velocity;
}

/// Returns the capsule's velocity for the coming step.
static sp_vec3 move(sp_world *world, sp_entity entity, sp_character *character, sp_move_intent *intent, double dt)
{
    double reach = sp_character_capsule(character).bottom + fmax(-character->velocity.y, 0) * dt;
    ground below = find_ground(world, entity, character, reach);
    bool standing = below.walkable && character->velocity.y <= 0 && (character->is_grounded || below.rise > -TOUCHING);
    bool just_left = character->air_seconds > 0 && character->air_seconds < LEDGE_GRACE && character->velocity.y <= 0;
    if (intent->jump && character->jump_impulse > 0 && (standing || just_left)) {
        character->velocity.y = character->jump_impulse;
        standing = false;
    }
    intent->jump = false;
    character->is_grounded = standing;

    sp_vec3 wanted = choose_pace(character, intent, dt);
    if ((wanted.x != 0 || wanted.z != 0) && (standing || character->air_control > 0)) {
        face(world, entity, wanted, dt);
    }
    return standing ? move_on_ground(character, &below, wanted, dt) : move_in_air(character, &below, wanted, dt);
}

static void sit(sp_character *character)
{
    character->velocity = (sp_vec3){0, 0, 0};
    character->is_grounded = character->is_running = character->is_sprinting = false;
    character->run_seconds = character->air_seconds = 0;
}

/// Leaves an unchanged capsule alone, so that it can fall asleep.
static void set_capsule(sp_world *world, sp_entity entity, const sp_walker *capsule)
{
    const sp_walker *now = sp_get(world, entity, &sp_walker_component);
    if (!now || now->radius != capsule->radius || now->bottom != capsule->bottom || now->top != capsule->top ||
        now->mass != capsule->mass || now->enabled != capsule->enabled ||
        !sp_vec3_equal(now->velocity, capsule->velocity)) {
        sp_add(world, entity, &sp_walker_component, capsule);
    }
}

void sp_character_pre_step(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_character_component, &sp_move_intent_component); sp_query_next(&q);) {
        sp_character *character = sp_modify(world, q.entity, &sp_character_component);
        sp_walker capsule = sp_character_capsule(character);
        if (sp_has(world, q.entity, &sp_seated_component)) {
            sit(character);
            capsule.enabled = false;
        } else if (tick && tick->dt > 0) {
            capsule.velocity = sp_vec3_limit(move(world, q.entity, character, q.items[1], tick->dt), SP_SPEED_LIMIT);
        }
        set_capsule(world, q.entity, &capsule);
    }
}

static void settle(const sp_world *world, sp_entity entity, sp_character *character, sp_vec3 velocity, double dt)
{
    bool was_grounded = character->is_grounded;
    double reach = was_grounded ? sp_character_capsule(character).bottom : TOUCHING;
    bool rising = !was_grounded && character->velocity.y > 0;
    character->is_grounded = !rising && find_ground(world, entity, character, reach).walkable;
    character->air_seconds = character->is_grounded ? 0 : fmin(character->air_seconds + dt, 60);

    // Collisions may take vertical speed away, but what it had from following the ground is not momentum.
    double own = character->is_grounded || was_grounded ? 0 : character->velocity.y;
    velocity.y = sp_clamp(velocity.y, fmin(own, 0), fmax(own, 0));
    character->velocity = velocity;
}

void sp_character_post_step(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_character_component, &sp_walker_component); sp_query_next(&q);) {
        const sp_walker *capsule = q.items[1];
        if (capsule->enabled && tick->dt > 0) {
            settle(world, q.entity, sp_modify(world, q.entity, &sp_character_component), capsule->velocity, tick->dt);
        }
    }
}
