// What a round meets, and what it does there. People are found by their places, since many have no capsule.
#include "game/weapon/parts.h"

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/noise.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "physics/rays.h"

/// A round that passes this near to someone's upright middle line hits them, in metres. A player is only as wide as
/// they look.
#define HIT_RADIUS 0.5

#define HEAD_RADIUS 0.17       // m
#define HEAD_SHARE 0.92        // Of a person's height.
#define SHOULDER_SHARE 0.8     // The same.
#define CHEST_SHARE 0.68       // The same.
#define SEATED_SHARE 0.42      // The same, of a shoulder above the seat.
#define SEATED_CHEST 0.6       // m above the seat.
#define CABIN_RADIUS 0.4       // m
#define CABIN_SHARE 0.5        // Of a round's damage, for someone behind the door of an ordinary car.
#define CAR_TOUGHNESS 80.0     // m/s
#define PUSH_PER_DAMAGE 1.5    // N·s
#define FASTEST_PUSH 6.0       // m/s
#define GUNFIRE_OVERSHOOT 50.0 // m
#define LONGEST_SCARE 1e4      // m
#define GUNFIRE_NOISE 60.0     // m

static sp_vec3 up_the_body(const sp_world *world, sp_entity entity, double share)
{
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    return sp_vec3_add_scaled(sp_transform_world_position(world, entity), SP_UP,
                              character ? share * character->height : 0);
}

sp_vec3 sp_shoulder_of(const sp_world *world, sp_entity entity)
{
    return up_the_body(world, entity, sp_has(world, entity, &sp_seated_component) ? SEATED_SHARE : SHOULDER_SHARE);
}

sp_vec3 sp_weapon_mark_of(const sp_world *world, sp_entity target)
{
    sp_pose pose = sp_transform_world_pose(world, target);
    if (sp_has(world, target, &sp_seated_component)) {
        return sp_vec3_add_scaled(pose.position, SP_UP, SEATED_CHEST);
    }
    sp_vec3 centre;
    sp_vec3 half_size;
    if (!sp_has(world, target, &sp_character_component) && sp_physics_own_bounds(world, target, &centre, &half_size)) {
        return sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, centre));
    }
    return up_the_body(world, target, CHEST_SHARE);
}

bool sp_is_open_between(const sp_world *world, sp_vec3 from, sp_vec3 to)
{
    sp_hit hit;
    return !sp_physics_ray(world, from, to, (sp_filter){.ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER}, &hit);
}

sp_entity sp_vulnerable_part(const sp_world *world, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        if (sp_has(world, entity, &sp_health_component) || sp_has(world, entity, &sp_vehicle_component)) {
            return entity;
        }
    }
    return SP_NO_ENTITY;
}

typedef struct path {
    sp_vec3 from, way;
    double length;
} path;

static double distance_from_line(const path *p, sp_vec3 point)
{
    sp_vec3 offset = sp_vec3_sub(point, p->from);
    return sp_vec3_length(sp_vec3_add_scaled(offset, p->way, -sp_vec3_dot(offset, p->way)));
}

/// Shortens the path to the person, if it hits them.
static bool meets_person(const sp_world *world, path *p, sp_entity entity, const sp_character *person,
                         sp_strike *strike)
{
    sp_vec3 feet = sp_transform_world_position(world, entity);
    if (distance_from_line(p, feet) > person->height + person->radius + HIT_RADIUS) {
        return false;
    }
    double radius = sp_has(world, entity, &sp_player_component) ? person->radius : fmax(person->radius, HIT_RADIUS);
    double end = fmin(radius, person->height / 2);
    sp_vec3 offset = sp_vec3_sub(feet, p->from);
    double level = p->way.x * p->way.x + p->way.z * p->way.z;
    double abreast = level > 1e-9 ? (offset.x * p->way.x + offset.z * p->way.z) / level : 0;
    sp_vec3 core = sp_vec3_add_scaled(feet, SP_UP, sp_clamp(abreast * p->way.y - offset.y, end, person->height - end));
    double along = sp_vec3_dot(sp_vec3_sub(core, p->from), p->way);
    sp_vec3 nearest = sp_vec3_add_scaled(p->from, p->way, along);
    bool is_head = distance_from_line(p, sp_vec3_add_scaled(feet, SP_UP, HEAD_SHARE * person->height)) < HEAD_RADIUS;
    if (along <= 0 || along > p->length || (sp_vec3_distance(nearest, core) > radius && !is_head) ||
        !sp_is_open_between(world, nearest, core)) {
        return false;
    }
    p->length = along;
    *strike = (sp_strike){entity, nearest, sp_vec3_scale(p->way, -1), true, is_head};
    return true;
}

sp_strike sp_trace(const sp_world *world, sp_entity shooter, sp_vec3 from, sp_vec3 to, bool spares_friends)
{
    sp_entity vehicle = sp_seat_vehicle_of(world, shooter);
    sp_filter filter = sp_physics_filter_of(world, sp_entity_is_null(vehicle) ? shooter : vehicle);
    filter.ignore_kinds = SP_BODY_WALKER;
    sp_strike strike = {.point = to};
    sp_hit hit;
    if (sp_physics_ray(world, from, to, filter, &hit)) {
        strike = (sp_strike){hit.entity, hit.point, hit.normal};
    }
    path p = {from, sp_vec3_normalize(sp_vec3_sub(to, from)), sp_vec3_distance(from, strike.point)};
    for (sp_query q = SP_QUERY(world, &sp_character_component); sp_query_next(&q);) {
        path shorter = p;
        sp_strike nearer;
        if (!sp_entity_equal(q.entity, shooter) && meets_person(world, &shorter, q.entity, q.items[0], &nearer) &&
            !sp_is_dead(world, q.entity) && !sp_has(world, q.entity, &sp_seated_component) &&
            !sp_has(world, q.entity, &sp_limp_component) &&
            !(spares_friends && sp_faction_are_friends(world, shooter, q.entity))) {
            p = shorter;
            strike = nearer;
        }
    }
    return strike;
}

sp_line_of_fire sp_weapon_line_of_fire(const sp_world *world, sp_entity shooter, sp_entity target)
{
    sp_strike strike =
        sp_trace(world, shooter, sp_shoulder_of(world, shooter), sp_weapon_mark_of(world, target), false);
    sp_entity part = sp_vulnerable_part(world, strike.entity);
    if (sp_entity_is_null(strike.entity) || sp_entity_equal(strike.entity, target) || sp_entity_equal(part, target) ||
        (!sp_entity_is_null(part) && sp_entity_equal(part, sp_seat_vehicle_of(world, target)))) {
        return SP_LINE_CLEAR;
    }
    if (strike.is_person) {
        return sp_faction_are_friends(world, shooter, strike.entity) ? SP_LINE_FRIEND : SP_LINE_CLEAR;
    }
    return SP_LINE_WALL;
}

static void wound(sp_world *world, const sp_round *round, sp_entity victim, sp_vec3 point, double share)
{
    sp_entity driver =
        sp_has(world, victim, &sp_vehicle_component) ? sp_seat_occupant(world, victim, SP_DRIVER_SEAT) : victim;
    double amount = round->damage * share *
                    (sp_has(world, driver, &sp_player_component) ? round->player_factor : round->other_factor);
    sp_vec3 impulse = sp_vec3_scale(round->way, PUSH_PER_DAMAGE * fmin(round->damage, 100));
    sp_event_emit(
        world, &sp_harm_event,
        &(sp_harm){sp_node_id(world, victim), round->source, fmin(amount, 1e9), SP_HARM_SHOT, point, impulse});
}

/// A tougher vehicle shields them better, and one that nothing can damage shields them wholly.
static void pierce_cabin(sp_world *world, const sp_round *round, sp_entity entity, sp_vec3 point)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    if (!vehicle || vehicle->toughness == 0) {
        return;
    }
    double share = CABIN_SHARE * pow(fmin(CAR_TOUGHNESS / vehicle->toughness, 1), 2);
    sp_id id = sp_node_id(world, entity);
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        if (((const sp_seated *)q.items[0])->vehicle == id && !sp_is_dead(world, q.entity) &&
            distance_from_line(&(path){point, round->way}, sp_weapon_mark_of(world, q.entity)) < CABIN_RADIUS) {
            wound(world, round, q.entity, point, share);
            return;
        }
    }
}

bool sp_round_land(sp_world *world, const sp_round *round, const sp_strike *strike)
{
    if (sp_entity_is_null(strike->entity)) {
        return false;
    }
    sp_show_impact(world, strike, round->way);
    sp_motion motion;
    if (!strike->is_person && sp_physics_motion(world, strike->entity, &motion) && motion.inverse_mass > 0) {
        double push = fmin(PUSH_PER_DAMAGE * round->damage, FASTEST_PUSH / motion.inverse_mass);
        sp_physics_impulse(world, strike->entity, sp_vec3_scale(round->way, push), strike->point);
    }
    sp_entity part = sp_vulnerable_part(world, strike->entity);
    if (sp_entity_is_null(part) || sp_is_dead(world, part)) {
        return false;
    }
    wound(world, round, part, strike->point, strike->is_head ? round->head_factor : 1);
    pierce_cabin(world, round, part, strike->point);
    return true;
}

bool sp_weapon_apply_hit_to_npc(sp_world *world, sp_entity npc, double damage, sp_entity shooter)
{
    if (!(damage >= 0) || !sp_has(world, npc, &sp_health_component) || sp_is_dead(world, npc)) {
        return false;
    }
    sp_vec3 chest = sp_weapon_mark_of(world, npc);
    sp_vec3 from = sp_node_of(world, shooter) ? sp_shoulder_of(world, shooter) : chest;
    sp_round round = {shooter, sp_node_id(world, shooter), sp_vec3_normalize(sp_vec3_sub(chest, from)), damage, 1, 1,
                      1};
    wound(world, &round, npc, chest, 1);
    return true;
}

bool sp_weapon_apply_scare_range(sp_world *world, sp_entity shooter, double range)
{
    if (!(range >= 0) || !sp_node_of(world, shooter)) {
        return false;
    }
    sp_noise shot = {sp_node_id(world, shooter), sp_transform_world_position(world, shooter),
                     fmin(range, LONGEST_SCARE), SP_NOISE_GUNSHOT};
    sp_event_emit(world, &sp_noise_event, &shot);
    return true;
}

static void fire_from_anywhere(sp_world *world, sp_gunfire fire)
{
    sp_vec3 way = sp_vec3_normalize(sp_vec3_sub(fire.to, fire.from));
    sp_round round = {sp_node_find(world, fire.source), fire.source, way, fire.damage, 1, 1, 1};
    sp_strike strike =
        sp_trace(world, round.shooter, fire.from, sp_vec3_add_scaled(fire.to, way, GUNFIRE_OVERSHOOT), true);
    sp_round_land(world, &round, &strike);
    sp_show_tracer(world, SP_NO_ENTITY, fire.from, strike.point);
    sp_show_sound(world, "builtin:machine_gun", fire.from, 1, 25);
    sp_event_emit(world, &sp_noise_event, &(sp_noise){fire.source, fire.from, GUNFIRE_NOISE, SP_NOISE_GUNSHOT});
}

void sp_gunfire_take(sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &sp_gunfire_event, tick->events);
    for (const sp_gunfire *fire; (fire = sp_event_next(&reader)) != NULL;) {
        if (sp_vec3_distance(fire->from, fire->to) > 0) {
            fire_from_anywhere(world, *fire);
        }
    }
}
