// Which of the player's deeds are crimes, and whether anyone saw them.
#include "game/wanted/wanted.h"

#include "ecs/query.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/noise.h"
#include "game/common/seat.h"
#include "game/npc/npc.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define REPEAT_SECONDS 3.0
#define RAMMING_SPEED 5.0 // m/s

typedef struct suspect {
    sp_world *world;
    sp_entity entity;
    sp_id id, vehicle;
} suspect;

/// Those who live by fighting tell the police nothing, and the police do not mind what befalls them.
static bool is_civilian(const sp_world *world, sp_entity entity)
{
    const sp_npc *npc = sp_get(world, entity, &sp_npc_component);
    return npc && !npc->is_aggressive;
}

static bool is_witnessed(const suspect *s)
{
    const sp_world *world = s->world;
    sp_vec3 position = sp_transform_world_position(world, s->entity);
    for (sp_query q = SP_QUERY(world, &sp_health_component); sp_query_next(&q);) {
        const sp_police *police = sp_get(world, q.entity, &sp_police_component);
        double range = police                         ? police->sight_range
                       : is_civilian(world, q.entity) ? sp_wanted_of(world)->witness_range
                                                      : 0;
        if (!sp_is_dead(world, q.entity) &&
            sp_vec3_distance(sp_transform_world_position(world, q.entity), position) < range &&
            sp_has_sight_of(world, q.entity, position)) {
            return true;
        }
    }
    return false;
}

/// The police always know when it is one of their own. Returns whether it counted.
static bool commit(const suspect *s, sp_crime_kind kind, sp_id victim)
{
    if (kind < SP_CRIME_RAMMING_POLICE && !is_witnessed(s)) {
        return false;
    }
    sp_wanted *wanted = sp_resource_modify(s->world, &sp_wanted_resource);
    sp_crime crime = {kind, victim, wanted->crimes.points[kind]};
    if (kind == SP_CRIME_GUNFIRE || kind == SP_CRIME_EXPLOSION || kind >= SP_CRIME_HURTING_POLICE) {
        wanted->peaceful_seconds = 0;
    }
    sp_event_emit(s->world, &sp_crime_event, &crime);
    sp_wanted_add_points(s->world, crime.points);
    return true;
}

static void judge_harm(const suspect *s, const sp_type *outcome, sp_event_span events)
{
    bool kills = outcome == &sp_died_event;
    sp_event_reader reader = sp_events_read(s->world, outcome, events);
    for (const sp_harm *harm; (harm = sp_event_next(&reader)) != NULL;) {
        sp_entity victim = sp_node_find(s->world, harm->target);
        if (harm->source != s->id || harm->target == s->id) {
            continue;
        }
        if (sp_has(s->world, victim, &sp_police_component)) {
            commit(s, kills ? SP_CRIME_KILLING_POLICE : SP_CRIME_HURTING_POLICE, harm->target);
        } else if (is_civilian(s->world, victim)) {
            commit(s, kills ? SP_CRIME_MURDER : SP_CRIME_ASSAULT, harm->target);
        }
    }
}

static void judge_noises(const suspect *s, sp_event_span events)
{
    sp_wanted *wanted = sp_resource_modify(s->world, &sp_wanted_resource);
    sp_event_reader noises = sp_events_read(s->world, &sp_noise_event, events);
    for (const sp_noise *noise; (noise = sp_event_next(&noises)) != NULL;) {
        if (noise->source == s->id && noise->kind == SP_NOISE_GUNSHOT && wanted->gunfire_seconds == 0 &&
            commit(s, SP_CRIME_GUNFIRE, 0)) {
            wanted->gunfire_seconds = REPEAT_SECONDS;
        }
    }
    sp_event_reader blasts = sp_events_read(s->world, &sp_blast_event, events);
    for (const sp_blast *blast; (blast = sp_event_next(&blasts)) != NULL;) {
        if (blast->source == s->id) {
            commit(s, SP_CRIME_EXPLOSION, 0);
        }
    }
}

/// Once the chase is on, it is the police who ram.
static void judge_driving(const suspect *s, sp_event_span events)
{
    sp_wanted *wanted = sp_resource_modify(s->world, &sp_wanted_resource);
    const sp_rigid_body *body = sp_get(s->world, sp_node_find(s->world, s->vehicle), &sp_rigid_body_component);
    sp_event_reader reader = sp_events_read(s->world, &sp_contact_event, events);
    for (const sp_contact *contact; body && wanted->stars == 0 && (contact = sp_event_next(&reader)) != NULL;) {
        sp_id other = contact->first == s->vehicle    ? contact->second
                      : contact->second == s->vehicle ? contact->first
                                                      : 0;
        sp_entity struck = sp_node_find(s->world, other);
        if (sp_has(s->world, struck, &sp_police_component) && !sp_has(s->world, struck, &sp_npc_component) &&
            contact->impulse > RAMMING_SPEED / 4 * body->mass && wanted->ramming_seconds == 0) {
            wanted->ramming_seconds = REPEAT_SECONDS;
            commit(s, SP_CRIME_RAMMING_POLICE, other);
        }
    }
}

void sp_crimes_update(sp_world *world, sp_entity player, const sp_tick *tick)
{
    suspect s = {world, player, sp_node_id(world, player), sp_node_id(world, sp_seat_driven_by(world, player))};
    judge_harm(&s, &sp_hurt_event, tick->events);
    judge_harm(&s, &sp_died_event, tick->events);
    judge_noises(&s, tick->events);
    judge_driving(&s, tick->events);
    sp_event_reader reader = sp_events_read(world, &sp_carjacked_event, tick->events);
    for (const sp_carjacking *theft; (theft = sp_event_next(&reader)) != NULL;) {
        if (theft->thief == s.id) {
            commit(&s, SP_CRIME_CARJACKING, theft->victim);
        }
    }
}
