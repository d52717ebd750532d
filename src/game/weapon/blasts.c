// The Blast event: harm and a push that fall away with distance, and that walls keep off.
#include "game/weapon/parts.h"

#include <sprawl/ragdoll.h>

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/force_field/force_field.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"

/// What a blast takes at its centre.
#define PERSON_HARM 220.0
#define THING_HARM 1100.0

#define PERSON_THROW 11.0   // m/s
#define FASTEST_THROW 14.0  // m/s
#define HARDEST_PUSH 8000.0 // N·s
#define SPIN_LEVER 0.25     // m from a body's centre, where it is pushed.
#define TREMOR_REACH 5.0    // Times its radius.

static double share_at(const sp_blast *blast, double distance)
{
    return fmax(1 - distance / blast->radius, 0);
}

static sp_vec3 outwards(const sp_blast *blast, sp_vec3 point)
{
    return sp_vec3_normalize(sp_vec3_add(sp_vec3_normalize(sp_vec3_sub(point, blast->position)), SP_UP));
}

static bool reaches(const sp_world *world, const sp_blast *blast, sp_entity entity, sp_vec3 point)
{
    sp_filter walls = {.ignore = entity, .ignore_kinds = SP_BODY_MOVABLE};
    sp_hit hit;
    return !sp_physics_ray(world, sp_vec3_add_scaled(blast->position, SP_UP, 0.3), point, walls, &hit);
}

static void strike_person(sp_world *world, const sp_blast *blast, sp_entity entity)
{
    sp_vec3 chest = sp_weapon_mark_of(world, entity);
    double share = share_at(blast, sp_vec3_distance(chest, blast->position));
    if (share == 0 || !reaches(world, blast, entity, chest)) {
        return;
    }
    sp_character *person = sp_modify(world, entity, &sp_character_component);
    sp_vec3 velocity = sp_vec3_scale(outwards(blast, chest), PERSON_THROW * sqrt(share));
    sp_harm harm = {sp_node_id(world, entity),
                    blast->source,
                    PERSON_HARM * share,
                    SP_HARM_BLAST,
                    chest,
                    sp_vec3_scale(velocity, person->mass)};
    sp_event_emit(world, &sp_harm_event, &harm);
    if (sp_is_dead(world, entity) || sp_has(world, entity, &sp_limp_component)) {
        sp_ragdoll_throw(world, entity, velocity);
    } else {
        person->velocity = sp_vec3_limit(sp_vec3_add_scaled(person->velocity, velocity, 0.6), SP_SPEED_LIMIT);
    }
}

/// Those who sit in a vehicle are harmed only when that explodes.
static void strike_people(sp_world *world, const sp_blast *blast)
{
    sp_entities near = {0};
    for (sp_query q = SP_QUERY(world, &sp_character_component); sp_query_next(&q);) {
        double distance = sp_vec3_distance(sp_transform_world_position(world, q.entity), blast->position);
        if (distance < blast->radius + 2 && !sp_has(world, q.entity, &sp_seated_component)) {
            sp_array_push(&near, q.entity);
        }
        sp_player_shake(world, q.entity, share_at(blast, distance / TREMOR_REACH));
    }
    sp_node_sort(world, &near);
    SP_EACH (const sp_entity, entity, &near) {
        strike_person(world, blast, *entity);
    }
    sp_array_deinit(&near);
}

static void strike_body(sp_world *world, const sp_blast *blast, sp_entity body)
{
    sp_vec3 centre = sp_weapon_mark_of(world, body);
    double distance =
        fmin(sp_physics_distance(world, body, blast->position), sp_vec3_distance(centre, blast->position));
    double share = share_at(blast, distance);
    if (share == 0 || !reaches(world, blast, body, centre)) {
        return;
    }
    if (sp_has(world, body, &sp_health_component) || sp_has(world, body, &sp_vehicle_component)) {
        sp_event_emit(world, &sp_harm_event,
                      &(sp_harm){sp_node_id(world, body), blast->source, THING_HARM * share, SP_HARM_BLAST, centre});
    }
    sp_motion motion;
    if (sp_physics_motion(world, body, &motion) && motion.inverse_mass > 0) {
        double push = share * fmin(HARDEST_PUSH, FASTEST_THROW / motion.inverse_mass);
        sp_vec3 lever = sp_vec3_scale(sp_vec3_normalize(sp_vec3_sub(blast->position, motion.centre)), SPIN_LEVER);
        sp_physics_impulse(world, body, sp_vec3_scale(outwards(blast, motion.centre), push),
                           sp_vec3_add(motion.centre, lever));
    }
}

static void strike_bodies(sp_world *world, const sp_blast *blast)
{
    sp_shape reach = {SP_SHAPE_SPHERE, {blast->radius, blast->radius, blast->radius}};
    sp_entities bodies = {0};
    sp_physics_list_overlaps(world, reach, blast->position, (sp_filter){.ignore_kinds = SP_BODY_WALKER}, &bodies);
    SP_EACH (const sp_entity, body, &bodies) {
        const sp_node *node = sp_node_of(world, *body);
        if (node && !node->transient) { // Neither the map nor a ragdoll's limb.
            strike_body(world, blast, *body);
        }
    }
    sp_array_deinit(&bodies);
}

void sp_blasts_take(sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &sp_blast_event, tick->events);
    for (const sp_blast *blast; (blast = sp_event_next(&reader)) != NULL;) {
        strike_bodies(world, blast);
        strike_people(world, blast);
        // With no force of its own, this is only seen, heard and feared.
        sp_event_emit(world, &sp_explosion_event,
                      &(sp_explosion){.position = blast->position, .radius = blast->radius});
    }
}
