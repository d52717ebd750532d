#include "game/player/aiming.h"

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/faction.h"
#include "game/common/heading.h"
#include "game/common/health.h"
#include "game/common/inventory.h"
#include "game/common/seat.h"
#include "physics/physics.h"
#include "scene/transform.h"

// Rates of easing, per second.
#define CLOSING_RATE 12.0
#define SETTLING_RATE 9.0
#define ASSIST_RATE 12.0

#define CALMING 1.8     // Of the tremor, per second.
#define MOST_TREMOR 1.6 // degrees
#define MOST_KICK 20.0  // degrees

#define ASSIST_RANGE 60.0 // m
#define SNAP_ANGLE 14.0   // degrees, as the gun comes up.
#define STICKY_ANGLE 3.5  // degrees, afterwards.
#define STICKY_SHARE 0.45 // Of the stick's rate, over a target.
#define AIMED_SHARE 0.5   // The same, anywhere while aiming.
#define CHEST_SHARE 0.72  // Of a person's height.

static bool is_sighting(const sp_world *world, sp_entity player)
{
    const sp_inventory *inventory = sp_get(world, player, &sp_inventory_component);
    const sp_character *character = sp_get(world, player, &sp_character_component);
    return inventory && inventory->is_sighting && inventory->is_holding && character && !character->is_swimming;
}

static double ease_to(double value, double goal, double rate, double dt)
{
    return fabs(value - goal) < 1e-4 ? goal : sp_lerp(value, goal, sp_ease(rate, dt));
}

void sp_aiming_follow(const sp_world *world, sp_entity player, sp_follow_camera *camera, double dt)
{
    camera->aiming = ease_to(camera->aiming, is_sighting(world, player), CLOSING_RATE, dt);
    camera->kick_deg = ease_to(camera->kick_deg, 0, SETTLING_RATE, dt);
    camera->tremor = sp_approach(camera->tremor, 0, CALMING * dt);
}

void sp_aiming_frame(const sp_follow_camera *camera, sp_subject *subject)
{
    sp_vec3 left = sp_heading_left(sp_radians(camera->yaw_deg));
    subject->focus = sp_vec3_add_scaled(subject->focus, left, -camera->aiming * camera->aim_shoulder);
    subject->distance = sp_lerp(subject->distance, fmin(camera->aim_distance, subject->distance), camera->aiming);
}

/// The turn, in degrees of yaw and pitch, that would put someone's chest in the middle. False if they cannot be shot.
static bool turn_towards(const sp_world *world, const sp_follow_camera *camera, sp_entity other, double widest,
                         sp_vec2 *turn)
{
    const sp_character *character = sp_get(world, other, &sp_character_component);
    if (!character) {
        return false;
    }
    sp_vec3 chest =
        sp_vec3_add_scaled(sp_transform_world_position(world, other), SP_UP, CHEST_SHARE * character->height);
    sp_vec3 way = sp_vec3_sub(chest, camera->focus);
    if (sp_vec3_length(way) > ASSIST_RANGE) {
        return false;
    }
    *turn = (sp_vec2){remainder(sp_degrees(atan2(way.x, way.z)) - camera->yaw_deg, 360),
                      -sp_degrees(atan2(way.y, hypot(way.x, way.z))) - camera->pitch_deg};
    sp_hit hit;
    return hypot(turn->x, turn->y) < widest && sp_has(world, other, &sp_health_component) &&
           !sp_is_dead(world, other) && !sp_has(world, other, &sp_seated_component) &&
           !sp_physics_ray(world, camera->focus, chest, (sp_filter){.ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER},
                           &hit);
}

/// Enemies count as twice as near to the middle as they are, and friends not at all.
static sp_id choose_mark(const sp_world *world, sp_entity player, const sp_follow_camera *camera, double widest)
{
    sp_entity best = SP_NO_ENTITY;
    double least = INFINITY;
    for (sp_query q = SP_QUERY(world, &sp_character_component); sp_query_next(&q);) {
        sp_vec2 turn;
        if (sp_entity_equal(q.entity, player) || !turn_towards(world, camera, q.entity, widest, &turn) ||
            sp_faction_are_friends(world, player, q.entity)) {
            continue;
        }
        double cost = hypot(turn.x, turn.y) * (sp_faction_are_enemies(world, player, q.entity) ? 0.5 : 1);
        best = cost < least ? q.entity : best;
        least = fmin(cost, least);
    }
    return sp_node_id(world, best);
}

double sp_aiming_assist(const sp_world *world, sp_entity player, sp_follow_camera *camera, const sp_tick *tick)
{
    const sp_input *input = tick->input;
    double tilt = fmin(hypot(input->actions[SP_ACTION_LOOK_X], input->actions[SP_ACTION_LOOK_Y]), 1);
    camera->uses_stick = (camera->uses_stick || tilt > 0) && input->look_px.x == 0 && input->look_px.y == 0;
    double share = sp_lerp(1, AIMED_SHARE, camera->aiming);
    if (!camera->uses_stick || camera->aim_assist == 0 || !is_sighting(world, player)) {
        camera->mark = 0;
        return share;
    }
    if (camera->mark == 0 || tilt > 0) {
        camera->mark = choose_mark(world, player, camera, camera->aiming < 0.5 ? SNAP_ANGLE : STICKY_ANGLE);
    }
    sp_vec2 turn;
    if (!turn_towards(world, camera, sp_node_find(world, camera->mark), 2 * SNAP_ANGLE, &turn)) {
        camera->mark = 0;
        return share;
    }
    double pull = tilt > 0 ? 0 : sp_ease(ASSIST_RATE * camera->aim_assist, tick->dt);
    camera->yaw_deg += pull * turn.x;
    camera->pitch_deg += pull * turn.y;
    return share * sp_lerp(1, STICKY_SHARE, camera->aim_assist);
}

void sp_aiming_jolt(const sp_world *world, const sp_follow_camera *camera, sp_view *view)
{
    if (camera->kick_deg == 0 && camera->tremor == 0) {
        return;
    }
    double time = sp_simulation_of(world)->seconds;
    double size = MOST_TREMOR * camera->tremor;
    sp_vec3 turn_deg = {camera->kick_deg + size * sin(53 * time), size * sin(41 * time), size * sin(29 * time) / 2};
    view->rotation = sp_quat_mul(view->rotation, sp_quat_from_euler(sp_vec3_scale(turn_deg, sp_radians(1))));
}

void sp_player_kick(sp_world *world, sp_entity player, double degrees)
{
    sp_follow_camera *camera = sp_modify(world, player, &sp_player_component);
    if (camera) {
        camera->kick_deg = fmin(camera->kick_deg + degrees, MOST_KICK);
    }
}

void sp_player_shake(sp_world *world, sp_entity player, double strength)
{
    sp_follow_camera *camera = strength > 0 ? sp_modify(world, player, &sp_player_component) : NULL;
    if (camera) {
        camera->tremor = sp_clamp(strength, camera->tremor, 1);
    }
}
