// What an NPC sees, hears and feels.
#include "game/npc/crowd.h"

#include "game/common/health.h"
#include "game/common/noise.h"
#include "game/common/seat.h"
#include "physics/physics.h"

#define HEAD_HEIGHT 1.5   // m; of whoever is looked at.
#define STUMBLE_SPEED 4.0 // m/s
#define FASTEST_BODY 25.0 // m/s

bool sp_person_has_in_cone(const sp_person *p, sp_vec3 point)
{
    if (sp_vec3_distance(p->position, point) > p->npc->sight_range) {
        return false;
    }
    double ahead = sp_vec2_dot(sp_person_facing(p), sp_level_way(p->position, point));
    return ahead >= cos(sp_radians(p->npc->sight_angle_deg) / 2) - 1e-9;
}

bool sp_person_has_line_to(const sp_crowd *crowd, const sp_person *p, sp_vec3 feet)
{
    sp_filter walls = {.ignore = p->entity, .ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER};
    sp_vec3 eye = sp_vec3_add_scaled(p->position, SP_UP, SP_EYE_SHARE * p->character->height);
    sp_hit hit;
    return !sp_physics_ray(crowd->world, eye, sp_vec3_add_scaled(feet, SP_UP, HEAD_HEIGHT), walls, &hit);
}

static void watch_player(sp_crowd *crowd, sp_person *p)
{
    sp_vec3 player = crowd->player_position;
    bool is_threatened = crowd->player_aims && sp_vec3_distance(p->position, player) <= p->npc->scare_range;
    bool is_free = p->mind->state < SP_NPC_CHASE;
    bool spots_foe = is_free && sp_person_fights(p) && sp_person_has_in_cone(p, player);
    if ((is_threatened || spots_foe) && sp_person_has_line_to(crowd, p, player)) {
        sp_person_frighten(crowd, p, sp_node_id(crowd->world, crowd->player), player, 1);
    }
}

void sp_person_watch(sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    // One that is new looks at once, or it might have turned away by its first turn.
    bool looks = p->has_news || sp_person_has_turn(crowd, p, SP_TICKS_BETWEEN_TURNS);
    if (looks && !sp_entity_is_null(crowd->player) && !sp_entity_equal(crowd->player, p->entity)) {
        watch_player(crowd, p);
    }
    if (p->has_news || sp_person_has_turn(crowd, p, 4 * SP_TICKS_BETWEEN_TURNS)) {
        sp_person_seek_enemy(crowd, p);
    }
    if (mind->startle > crowd->dt) {
        mind->startle -= crowd->dt;
    } else if (mind->startle > 0) {
        sp_person_enter(crowd, p, SP_NPC_FLEE);
    }
}

/// Someone under orders, or in the middle of the road, has other things to do.
static bool is_curious(const sp_mind *mind)
{
    return mind->state < SP_NPC_CHASE && !sp_is_under_orders(mind->state, mind) && !mind->is_crossing;
}

static void hear(sp_crowd *crowd, sp_person *p, const sp_noise *noise)
{
    double distance = sp_vec3_distance(p->position, noise->position);
    if (distance > noise->radius) {
        return;
    }
    bool is_heard = distance <= p->npc->hear_range;
    bool frightens = noise->kind == SP_NOISE_GUNSHOT ? distance <= p->npc->alert_range
                                                     : noise->kind == SP_NOISE_ALARMING && is_heard;
    if (frightens) {
        sp_person_frighten(crowd, p, noise->source, noise->position, 1);
    } else if (is_heard && is_curious(p->mind)) {
        p->npc->target_point = noise->position;
        sp_person_enter(crowd, p, SP_NPC_INVESTIGATE);
    }
}

static void hear_noises(sp_crowd *crowd, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(crowd->world, &sp_noise_event, tick->events);
    for (const sp_noise *noise; (noise = sp_event_next(&reader)) != NULL;) {
        const sp_person *maker = sp_crowd_find(crowd, noise->source);
        SP_EACH (sp_person, p, &crowd->people) {
            if (p != maker && sp_person_is_active(p)) {
                hear(crowd, p, noise);
            }
        }
    }
}

/// With nobody to blame, the danger lies where the blow came from.
static void hurt(sp_crowd *crowd, sp_person *p, sp_id culprit, sp_vec3 impulse)
{
    sp_entity source = sp_node_find(crowd->world, culprit);
    bool is_known = !sp_entity_is_null(source) && !sp_entity_equal(source, p->entity);
    sp_vec3 came_from = sp_vec3_sub(p->position, sp_vec3_normalize(impulse));
    p->mind->threat = sp_person_blame(crowd, p, source);
    p->mind->threat_point = is_known ? sp_transform_world_position(crowd->world, source) : came_from;
    p->mind->fear = 1;
    sp_person_enter(crowd, p, SP_NPC_HURT);
}

/// Those who see it happen take fright.
static void alarm_witnesses(sp_crowd *crowd, const sp_person *victim, sp_id culprit)
{
    const double range = 12;
    sp_nearby nearby = sp_nearby_begin(crowd, victim->position, range);
    for (const sp_neighbour *n; (n = sp_nearby_next(&nearby)) != NULL;) {
        sp_person *p = n->person;
        if (p && p != victim && sp_vec3_distance(p->position, victim->position) < range &&
            sp_person_has_in_cone(p, victim->position) && sp_person_has_line_to(crowd, p, victim->position)) {
            sp_person_frighten(crowd, p, culprit, victim->position, 0.9);
        }
    }
}

static void die(sp_crowd *crowd, sp_person *p, const sp_harm *cause)
{
    sp_person_enter(crowd, p, SP_NPC_DEAD);
    sp_vec3 thrown = sp_shortened(sp_vec3_scale(cause->impulse, 1 / p->character->mass), FASTEST_BODY);
    if (sp_vec3_length(thrown) > sp_vec3_length(p->character->velocity)) {
        p->character->velocity = thrown;
    }
    if (cause->kind != SP_HARM_OTHER) {
        alarm_witnesses(crowd, p, cause->source);
    }
}

static sp_person *find_living(const sp_crowd *crowd, sp_id id)
{
    sp_person *p = sp_crowd_find(crowd, id);
    return p && p->mind->state != SP_NPC_DEAD ? p : NULL;
}

static void feel_wounds(sp_crowd *crowd, const sp_tick *tick)
{
    sp_event_reader deaths = sp_events_read(crowd->world, &sp_died_event, tick->events);
    for (const sp_harm *harm; (harm = sp_event_next(&deaths)) != NULL;) {
        sp_person *p = find_living(crowd, harm->target);
        if (p && sp_is_dead(crowd->world, p->entity)) {
            die(crowd, p, harm);
        }
    }
    sp_event_reader wounds = sp_events_read(crowd->world, &sp_hurt_event, tick->events);
    for (const sp_harm *harm; (harm = sp_event_next(&wounds)) != NULL;) {
        sp_person *p = find_living(crowd, harm->target);
        if (p && !(harm->kind == SP_HARM_SHOT && sp_person_fights_on(crowd, p))) {
            hurt(crowd, p, harm->source, harm->impulse);
        }
    }
}

static void suffer_carjackings(sp_crowd *crowd, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(crowd->world, &sp_carjacked_event, tick->events);
    for (const sp_carjacking *theft; (theft = sp_event_next(&reader)) != NULL;) {
        sp_person *p = find_living(crowd, theft->victim);
        if (!p) {
            continue;
        }
        hurt(crowd, p, theft->thief, (sp_vec3){0, 0, 0});
        sp_entity car = sp_node_find(crowd->world, theft->vehicle);
        if (!sp_entity_is_null(car)) {
            sp_vec2 away = sp_level_way(sp_transform_world_position(crowd->world, car), p->position);
            p->character->velocity = sp_at_height(sp_vec2_scale(away, STUMBLE_SPEED), 1);
            sp_person_keep_solid(p);
        }
    }
}

void sp_crowd_listen(sp_crowd *crowd, const sp_tick *tick)
{
    feel_wounds(crowd, tick);
    suffer_carjackings(crowd, tick);
    hear_noises(crowd, tick);
}
