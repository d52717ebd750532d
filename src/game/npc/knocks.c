// Blasts and moving bodies: who needs a capsule, who leaps clear, and who is hit.
#include "game/npc/crowd.h"

#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/force_field/force_field.h"
#include "physics/physics.h"
#include "physics/rays.h"

#define SLOWEST_MOVER 0.2  // m/s
#define SOLID_MARGIN 0.7   // m
#define SOLID_LEAD 0.25    // s
#define HARMLESS_SPEED 2.5 // m/s
#define DEADLY_SPEED 12.0  // m/s; it takes 100 of Health.
#define DEADLY_THROW 6.0   // m/s; the same for the speed that a blast gives.
#define ALARMING_SPEED 6.0 // m/s
#define DODGE_WARNING 1.1  // s
#define REACTION_TIME 0.25 // s

typedef struct mover {
    sp_entity entity;
    sp_vec3 centre, half_size;
    sp_quat to_own;
    sp_vec3 velocity;
    double speed;
    bool is_vehicle;
} mover;

/// Whether a person stands in the box, grown by `margin`, or will as it moves on for `seconds`.
static bool is_in_way(const mover *m, const sp_person *p, double margin, double seconds)
{
    double half_height = p->character->height / 2;
    sp_vec3 middle = sp_vec3_add_scaled(p->position, SP_UP, half_height);
    sp_vec3 at = sp_quat_rotate(m->to_own, sp_vec3_sub(middle, m->centre));
    sp_vec3 move = sp_quat_rotate(m->to_own, sp_vec3_scale(m->velocity, -seconds));
    sp_vec3 up = sp_quat_rotate(m->to_own, sp_vec3_scale(SP_UP, fmax(half_height - p->character->radius, 0)));
    const double starts[] = {at.x, at.y, at.z};
    const double moves[] = {move.x, move.y, move.z};
    const double halves[] = {m->half_size.x + fabs(up.x), m->half_size.y + fabs(up.y), m->half_size.z + fabs(up.z)};
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        double pace = fabs(moves[axis]) > 1e-9 ? moves[axis] : 1e-9;
        double a = (-halves[axis] - margin - starts[axis]) / pace;
        double b = (halves[axis] + margin - starts[axis]) / pace;
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters <= leaves;
}

sp_id sp_culprit_of(const sp_world *world, sp_entity vehicle)
{
    sp_entity driver = sp_seat_occupant(world, vehicle, SP_DRIVER_SEAT);
    return sp_node_id(world, sp_entity_is_null(driver) ? vehicle : driver);
}

static void run_into(sp_crowd *crowd, const mover *m, sp_person *p)
{
    sp_vec3 way = sp_vec3_scale(m->velocity, 1 / m->speed);
    sp_vec3 own = sp_vec3_add(p->character->velocity, p->character->ground_velocity);
    double speed = m->speed - fmax(sp_vec3_dot(own, way), 0);
    bool is_ahead = sp_vec3_dot(sp_vec3_sub(p->position, m->centre), way) > 0;
    if (speed < HARMLESS_SPEED || !is_ahead || p->mind->unhurt_seconds > 0) {
        return;
    }
    p->mind->unhurt_seconds = 1;
    sp_harm harm = {
        .target = sp_node_id(crowd->world, p->entity),
        .source = sp_culprit_of(crowd->world, m->entity),
        .amount = 100 * pow(speed / DEADLY_SPEED, 2),
        .kind = SP_HARM_VEHICLE,
        .point = sp_vec3_add_scaled(p->position, SP_UP, 0.35 * p->character->height),
        .impulse = sp_vec3_scale(sp_vec3_add_scaled(way, SP_UP, 0.3), speed * p->character->mass),
    };
    sp_event_emit(crowd->world, &sp_harm_event, &harm);
}

/// On the sidewalk, people trust passing traffic to take the bend that it seems about to miss.
static bool is_trusted(const sp_crowd *crowd, const mover *m, const sp_person *p)
{
    const sp_step *step = sp_path_step(p->mind);
    return step && step->kind != SP_STEP_FREE && !p->mind->is_crossing &&
           sp_has(crowd->world, m->entity, &sp_ambient_component) && !sp_ambient_is_in_use(crowd->world, m->entity);
}

static void dodge(sp_crowd *crowd, const mover *m, sp_person *p)
{
    bool has_time = !is_in_way(m, p, p->character->radius, REACTION_TIME);
    if (!p->npc->can_flee || p->mind->dodge_seconds > 0 || !has_time || !sp_person_has_in_cone(p, m->centre) ||
        is_trusted(crowd, m, p) || !sp_person_has_line_to(crowd, p, m->centre)) {
        return;
    }
    sp_vec2 aside = sp_vec2_right(sp_vec2_normalize(sp_on_plan(m->velocity)));
    double side = sp_vec2_dot(sp_on_plan(sp_vec3_sub(p->position, m->centre)), aside) < 0 ? -1 : 1;
    p->mind->dodge = sp_at_height(sp_vec2_scale(aside, side), 0);
    p->mind->dodge_seconds = 0.7;
    sp_person_keep_solid(p);
    if (p->character->is_grounded) {
        p->character->velocity = sp_vec3_add_scaled(sp_vec3_scale(SP_UP, 2.2), p->mind->dodge, p->character->run_speed);
    }
    if (!p->mind->is_crossing) {
        sp_person_frighten(crowd, p, sp_culprit_of(crowd->world, m->entity), sp_vec3_sub(p->position, p->mind->dodge),
                           0.3);
    }
}

static void meet_person(sp_crowd *crowd, const mover *m, sp_person *p)
{
    double radius = p->character->radius;
    if (is_in_way(m, p, radius + SOLID_MARGIN, SOLID_LEAD)) {
        sp_person_keep_solid(p);
    }
    if (!m->is_vehicle || p->character->ground == sp_node_id(crowd->world, m->entity)) {
        return;
    }
    if (is_in_way(m, p, 0.9 * radius, crowd->dt + 0.1 / m->speed)) {
        run_into(crowd, m, p);
    } else if (m->speed > ALARMING_SPEED && is_in_way(m, p, radius + 0.2, DODGE_WARNING)) {
        dodge(crowd, m, p);
    }
}

static void meet_body(sp_crowd *crowd, sp_entity entity, bool is_vehicle)
{
    sp_motion motion;
    sp_vec3 offset;
    mover m = {entity, .is_vehicle = is_vehicle};
    if (!sp_physics_motion(crowd->world, entity, &motion) || sp_vec3_length(motion.velocity) < SLOWEST_MOVER ||
        !sp_physics_own_bounds(crowd->world, entity, &offset, &m.half_size)) {
        return;
    }
    sp_pose pose = sp_transform_world_pose(crowd->world, entity);
    m.centre = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, offset));
    m.to_own = sp_quat_inverse(pose.rotation);
    m.velocity = motion.velocity;
    m.speed = sp_vec3_length(motion.velocity);
    double lead = (is_vehicle ? DODGE_WARNING : SOLID_LEAD) / 2;
    double reach = sp_vec3_length(m.half_size) + m.speed * lead + 2;
    sp_vec3 middle = sp_vec3_add_scaled(m.centre, m.velocity, lead);
    sp_nearby nearby = sp_nearby_begin(crowd, middle, reach);
    for (const sp_neighbour *n; (n = sp_nearby_next(&nearby)) != NULL;) {
        if (n->person && sp_level_distance(n->position, middle) < reach && sp_person_is_active(n->person)) {
            meet_person(crowd, &m, n->person);
        }
    }
}

static void suffer_blast(sp_crowd *crowd, const sp_explosion *blast, sp_person *p)
{
    sp_vec3 middle = sp_vec3_add_scaled(p->position, SP_UP, p->character->height / 2);
    double distance = sp_vec3_distance(middle, blast->position);
    if (distance < fmax(p->npc->alert_range, blast->radius)) {
        sp_person_frighten(crowd, p, 0, blast->position, 1);
    }
    if (distance >= blast->radius) {
        return;
    }
    double strength = blast->force * (1 - distance / blast->radius);
    sp_vec3 way = sp_vec3_normalize(sp_vec3_add_scaled(sp_vec3_sub(middle, blast->position), SP_UP, 0.5));
    sp_harm harm = {
        .target = sp_node_id(crowd->world, p->entity),
        .source = blast->entity,
        .amount = fmin(100 * fabs(strength) / p->character->mass / DEADLY_THROW, 1e9),
        .kind = SP_HARM_BLAST,
        .point = middle,
        .impulse = sp_vec3_scale(way, strength),
    };
    sp_event_emit(crowd->world, &sp_harm_event, &harm);
    if (p->mind->is_light) { // It had no capsule for the blast to push.
        sp_vec3 thrown = sp_vec3_add_scaled(p->character->velocity, harm.impulse, 1 / p->character->mass);
        p->character->velocity = sp_vec3_limit(thrown, SP_SPEED_LIMIT);
    }
    sp_person_keep_solid(p);
}

void sp_crowd_meet_bodies(sp_crowd *crowd, const sp_tick *tick)
{
    sp_world *world = crowd->world;
    for (sp_query q = SP_QUERY(world, &sp_drive_intent_component); sp_query_next(&q);) {
        meet_body(crowd, q.entity, true);
    }
    for (size_t i = 0; i < sp_physics_awake_count(world); i++) {
        sp_entity body = sp_physics_awake_entity(world, i);
        if (!sp_has(world, body, &sp_walker_component) && !sp_has(world, body, &sp_drive_intent_component)) {
            meet_body(crowd, body, false);
        }
    }
    sp_event_reader reader = sp_events_read(world, &sp_explosion_event, tick->events);
    for (const sp_explosion *blast; (blast = sp_event_next(&reader)) != NULL;) {
        SP_EACH (sp_person, p, &crowd->people) {
            if (sp_person_is_active(p)) {
                suffer_blast(crowd, blast, p);
            }
        }
    }
}
