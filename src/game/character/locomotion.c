#include "game/character/character.h"

#include "ecs/pool.h"
#include "ecs/query.h"
#include "game/character/obstacles.h"
#include "game/character/swimming.h"
#include "game/common/heading.h"
#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "physics/physics.h"
#include "scene/node.h"
#include "scene/transform.h"

#define SWIM_ACCELERATION 5.0 // m/s²
#define SWIM_HURRY 1.5        // Times its SwimSpeed.
#define SPRINT_DELAY 2.0      // s
#define SPRINT_BUILD_UP 0.7   // s
#define LEDGE_GRACE 0.12      // How long after walking off a ledge a jump still counts, in s.
#define FASTEST_FALL 55.0     // m/s
#define BACKING_ANGLE 1.9     // rad from its aim, beyond which it walks backwards.
#define WIDEST_STANCE 1.05    // rad
#define TOUCHING 0.002        // m
#define HARM_PER_METRE 10.0

/// Updates the gait, and returns the velocity that the character is after.
static sp_vec3 choose_pace(sp_character *character, const sp_move_intent *intent, double dt)
{
    sp_vec3 direction = {intent->direction.x, character->is_swimming ? fmin(intent->direction.y, 0) : 0,
                         intent->direction.z};
    double effort = sp_vec3_length(direction);
    character->is_running = effort > 0 && intent->pace != SP_PACE_WALK;
    bool builds = character->is_running && intent->pace == SP_PACE_SPRINT && !character->is_swimming;
    character->run_seconds = builds ? fmin(character->run_seconds + dt, SPRINT_DELAY + SPRINT_BUILD_UP) : 0;
    character->is_sprinting = character->run_seconds > SPRINT_DELAY && character->sprint_speed > character->run_speed;

    double speed = character->is_running ? character->run_speed : character->walk_speed;
    if (character->is_sprinting) {
        speed = sp_lerp(speed, character->sprint_speed, (character->run_seconds - SPRINT_DELAY) / SPRINT_BUILD_UP);
    }
    if (character->is_swimming) {
        speed = character->swim_speed * (character->is_running ? SWIM_HURRY : 1);
    }
    return sp_vec3_scale(direction, speed / fmax(effort, 1));
}

static void accelerate(sp_character *character, sp_vec3 wanted, double most)
{
    sp_vec3 change = {wanted.x - character->velocity.x, 0, wanted.z - character->velocity.z};
    double size = sp_vec3_length(change);
    character->velocity = sp_vec3_add_scaled(character->velocity, change, size > most ? most / size : 1);
}

static double heading_of(const sp_world *world, sp_entity entity)
{
    return sp_heading_of(sp_transform_world_pose(world, entity).rotation);
}

static void turn_by(sp_world *world, sp_entity entity, double radians)
{
    if (fabs(radians) > 1e-7) {
        sp_transform_set_world_rotation(world, entity, sp_quat_from_axis(SP_UP, heading_of(world, entity) + radians));
    }
}

static void face(sp_world *world, sp_entity entity, sp_vec3 direction, double dt)
{
    if (direction.x != 0 || direction.z != 0) {
        double turn = sp_wrap_angle(atan2(direction.x, direction.z) - heading_of(world, entity));
        turn_by(world, entity, turn * sp_ease(SP_TURN_RATE, dt));
    }
}

/// Which way the legs point. Those of someone who aims stay near the aim, and go backwards if they must.
static sp_vec3 stance_for(const sp_move_intent *intent, sp_vec3 wanted)
{
    sp_vec3 aim = intent->aim_direction;
    if (!intent->aim || (aim.x == 0 && aim.z == 0)) {
        return wanted;
    }
    double heading = atan2(aim.x, aim.z);
    double aside = wanted.x != 0 || wanted.z != 0 ? sp_wrap_angle(atan2(wanted.x, wanted.z) - heading) : 0;
    aside = fabs(aside) > BACKING_ANGLE ? sp_wrap_angle(aside + SP_PI) : aside;
    return sp_heading_forward(heading + sp_clamp(aside, -WIDEST_STANCE, WIDEST_STANCE));
}

/// Changes what carries the character, and keeps its level speed through the world.
static void change_carrier(sp_character *character, sp_vec3 velocity)
{
    character->velocity.x += character->ground_velocity.x - velocity.x;
    character->velocity.z += character->ground_velocity.z - velocity.z;
    character->ground_velocity = velocity;
}

/// The vertical speed that keeps the feet on a slope as they cross it.
static double climb_along(sp_vec3 normal, sp_vec3 velocity)
{
    return -(normal.x * velocity.x + normal.z * velocity.z) / fmax(normal.y, 0.05);
}

static sp_vec3 move_on_ground(const sp_world *world, sp_entity entity, sp_character *character, const sp_footing *below,
                              sp_vec3 wanted, double dt)
{
    accelerate(character, wanted, SP_WALKING_ACCELERATION * dt);
    character->velocity.y = 0;
    sp_obstacles_stop_short(world, entity, character, below, dt);
    sp_vec3 velocity = character->velocity;
    double step = fabs(below->rise) > 1e-7 ? below->rise * sp_ease(SP_STEP_RATE, dt) : 0;
    velocity.y = climb_along(below->hit.normal, velocity) + step / dt;
    character->ground_gap = sp_clamp(step - below->rise, 0, sp_character_capsule(character).bottom);
    return velocity;
}

/// Too steep to stand on: it keeps only the speed along the slope, and steers only across it.
static sp_vec3 slide(sp_character *character, const sp_footing *below, sp_vec3 wanted, double dt)
{
    sp_vec3 normal = below->hit.normal;
    if (wanted.x != 0 || wanted.z != 0) {
        sp_vec3 across = sp_vec3_normalize(sp_vec3_cross(SP_UP, normal));
        double change = sp_vec3_dot(sp_vec3_sub(wanted, character->velocity), across);
        double most = SP_WALKING_ACCELERATION * character->air_control * dt;
        character->velocity = sp_vec3_add_scaled(character->velocity, across, sp_clamp(change, -most, most));
    }
    double into = fmin(sp_vec3_dot(character->velocity, normal), 0);
    character->velocity = sp_vec3_add_scaled(character->velocity, normal, -into);
    return sp_vec3_add_scaled(character->velocity, normal, below->rise * normal.y * sp_ease(SP_STEP_RATE, dt) / dt);
}

static sp_vec3 move_in_air(sp_character *character, const sp_footing *below, sp_vec3 wanted, double dt)
{
    character->ground_velocity.y = character->ground_gap = 0;
    character->velocity.y = fmax(character->velocity.y + character->gravity * dt, -FASTEST_FALL);
    if (below->found && !below->walkable && below->rise > -0.05) {
        return slide(character, below, wanted, dt);
    }
    if (wanted.x != 0 || wanted.z != 0) {
        accelerate(character, wanted, SP_WALKING_ACCELERATION * character->air_control * dt);
    }
    sp_vec3 velocity = character->velocity;
    if (below->walkable && velocity.y < 0) { // Land on the ground, not in it.
        velocity.y = fmax(velocity.y, fmin(below->rise, 0) / dt);
    }
    return velocity;
}

static sp_vec3 move_in_water(sp_character *character, const sp_footing *below, sp_vec3 wanted, sp_wetness water,
                             double dt)
{
    change_carrier(character, water.current);
    accelerate(character, wanted, SWIM_ACCELERATION * dt);
    sp_swim_float(character, water.depth, -wanted.y, dt);
    if (below->found) { // A dive ends at the bottom.
        character->velocity.y = fmax(character->velocity.y, fmin(below->rise, 0) / dt);
    }
    return character->velocity;
}

/// Lets the ground carry and turn the character, and bear its weight.
static void stand(sp_world *world, sp_entity entity, sp_character *character, sp_footing *below,
                  const sp_carriage *carriage)
{
    sp_id ground = sp_node_id(world, below->hit.entity);
    sp_vec3 velocity = sp_vec3_limit(carriage->velocity, SP_SPEED_LIMIT);
    if (ground != character->ground) {
        change_carrier(character, velocity);
    }
    character->ground = ground;
    character->ground_velocity = velocity;
    below->rise -= carriage->lead;
    turn_by(world, entity, carriage->turn);
    sp_footing_press(world, character, below);
}

static bool is_standing(const sp_character *character, const sp_footing *below, const sp_carriage *carriage)
{
    if (character->is_grounded) {
        return below->walkable && character->velocity.y <= 0;
    }
    return below->walkable && below->rise > -TOUCHING && character->velocity.y <= fmax(carriage->velocity.y, 0);
}

static sp_vec3 move_on_land(sp_world *world, sp_entity entity, sp_character *character, sp_footing *below,
                            sp_vec3 wanted, sp_vec3 stance, bool jump, double dt)
{
    sp_carriage carriage = sp_footing_carriage(world, character, below, dt);
    bool standing = is_standing(character, below, &carriage);
    if (standing) {
        stand(world, entity, character, below, &carriage);
    }
    bool just_left = character->air_seconds > 0 && character->air_seconds < LEDGE_GRACE && character->velocity.y <= 0;
    if (jump && character->jump_impulse > 0 && (standing || just_left || sp_obstacles_is_wedged(character))) {
        character->velocity.y = character->jump_impulse + fmax(character->ground_velocity.y, 0);
        standing = false;
    }
    character->is_grounded = standing;
    if (standing || character->air_control > 0) {
        face(world, entity, stance, dt);
    }
    return standing ? move_on_ground(world, entity, character, below, wanted, dt)
                    : move_in_air(character, below, wanted, dt);
}

/// How far below the feet the ground may be, and still be followed.
static double stepping_reach(const sp_character *character)
{
    return sp_character_capsule(character).bottom + character->ground_gap;
}

/// Returns the capsule's velocity for the coming step, less what the ground adds.
static sp_vec3 move(sp_world *world, sp_entity entity, sp_character *character, sp_move_intent *intent, double dt)
{
    bool jump = intent->jump;
    intent->jump = false;
    if (sp_swim_climb(world, entity, character, dt)) {
        character->is_swimming = character->is_grounded = false;
        character->ground_velocity = (sp_vec3){0, 0, 0};
        return character->velocity;
    }
    double reach = stepping_reach(character) + fmax(-character->velocity.y, 0) * dt;
    sp_footing below = sp_footing_find(world, entity, character, reach);
    sp_wetness water = sp_swim_wetness(world, entity, character);
    double depth = water.depth;
    character->is_swimming = sp_swim_is_afloat(character, depth, &below);
    sp_vec3 wanted = choose_pace(character, intent, dt);
    if (!character->is_swimming) {
        wanted = sp_vec3_scale(wanted, sp_swim_wading_share(character, depth));
        return move_on_land(world, entity, character, &below, wanted, stance_for(intent, wanted), jump, dt);
    }
    character->is_grounded = false;
    face(world, entity, wanted, dt);
    if ((jump || wanted.x != 0 || wanted.z != 0) && wanted.y == 0 && depth < character->height) {
        sp_swim_seek_ledge(world, entity, character, depth, sp_heading_forward(heading_of(world, entity)));
    }
    return move_in_water(character, &below, wanted, water, dt);
}

static void sit(sp_character *character)
{
    character->velocity = character->ground_velocity = (sp_vec3){0, 0, 0};
    character->is_grounded = character->is_running = character->is_sprinting = character->is_swimming = false;
    character->run_seconds = character->air_seconds = character->climb_seconds = character->ground_gap = 0;
    character->ground = 0;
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

/// A blow or a blast changes the capsule's velocity, which is about to be replaced.
static void take_impulses(sp_character *character, const sp_walker *capsule)
{
    if (capsule && character->has_stepped) {
        sp_vec3 change = sp_vec3_sub(capsule->velocity, character->stepped_velocity);
        character->velocity = sp_vec3_limit(sp_vec3_add(character->velocity, change), SP_SPEED_LIMIT);
    }
    character->has_stepped = false;
}

void sp_character_pre_step(sp_world *world, const sp_tick *tick)
{
    const sp_pool *bodiless = sp_world_pool(world, &sp_bodiless_component);
    for (sp_query q = SP_QUERY(world, &sp_character_component, &sp_move_intent_component); sp_query_next(&q);) {
        if (sp_pool_find(bodiless, q.entity)) {
            continue;
        }
        sp_character *character = sp_modify(world, q.entity, &sp_character_component);
        take_impulses(character, sp_get(world, q.entity, &sp_walker_component));
        character->start_y = sp_transform_world_position(world, q.entity).y;
        sp_walker capsule = sp_character_capsule(character);
        if (sp_has(world, q.entity, &sp_seated_component)) {
            sit(character);
            capsule.enabled = false;
        } else if (tick && tick->dt > 0) {
            sp_vec3 own = move(world, q.entity, character, q.items[1], tick->dt);
            capsule.velocity = sp_vec3_limit(sp_vec3_add(own, character->ground_velocity), SP_SPEED_LIMIT);
        }
        set_capsule(world, q.entity, &capsule);
    }
}

static void settle(const sp_world *world, sp_entity entity, sp_character *character, sp_vec3 velocity, double dt)
{
    character->stepped_velocity = velocity;
    character->has_stepped = true;

    bool was_grounded = character->is_grounded;
    bool is_held_up = character->is_swimming || character->climb_seconds > 0;
    bool may_land = !is_held_up && (was_grounded || character->velocity.y <= 0);
    double reach = was_grounded ? stepping_reach(character) : TOUCHING;
    character->is_grounded = may_land && sp_footing_find(world, entity, character, reach).walkable;
    character->air_seconds = character->is_grounded || is_held_up ? 0 : fmin(character->air_seconds + dt, 60);
    character->ground = character->is_grounded ? character->ground : 0;

    // Collisions may take vertical speed away, but what it had from following the ground is not momentum.
    double own = character->is_grounded || was_grounded ? 0 : character->velocity.y;
    velocity = sp_vec3_sub(velocity, character->ground_velocity);
    velocity.y = sp_clamp(velocity.y, fmin(own, 0), fmax(own, 0));
    character->velocity = sp_vec3_limit(velocity, SP_SPEED_LIMIT);
}

/// The fall is the one that would give that speed, so an updraught saves, and being hurled down hurts.
static void land(sp_world *world, sp_entity entity, const sp_character *character, double speed)
{
    double gravity = fmax(-character->gravity, 1);
    double excess = (speed * speed - character->jump_impulse * character->jump_impulse) / (2 * gravity);
    if (excess > character->safe_fall && sp_has(world, entity, &sp_health_component)) {
        sp_harm harm = {
            .target = sp_node_id(world, entity),
            .amount = HARM_PER_METRE * (excess - character->safe_fall),
            .kind = SP_HARM_FALL,
            .point = sp_transform_world_position(world, entity),
        };
        sp_event_emit(world, &sp_harm_event, &harm);
    }
}

void sp_character_post_step(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_character_component, &sp_walker_component); sp_query_next(&q);) {
        const sp_walker *capsule = q.items[1];
        if (capsule->enabled && tick->dt > 0) {
            sp_character *character = sp_modify(world, q.entity, &sp_character_component);
            sp_vec3 before = character->velocity;
            bool is_pressed = sp_obstacles_keep_above_ground(world, q.entity, character, tick->dt);
            settle(world, q.entity, character, capsule->velocity, tick->dt);
            if (character->is_grounded && before.y < 0) {
                land(world, q.entity, character, -before.y);
            }
            sp_obstacles_note_wedging(world, q.entity, character, tick->dt);
            sp_obstacles_throw_clear(character, before);
            if (is_pressed) {
                sp_obstacles_squeeze_out(world, q.entity, character);
            }
        }
    }
}
