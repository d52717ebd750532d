#include "game/boarding/boarding.h"

#include <sprawl/vehicle.h>

#include "ecs/defer.h"
#include "ecs/query.h"
#include "game/boarding/exit.h"
#include "game/character/figure.h"
#include "game/common/heading.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "game/vehicle/wreck.h"
#include "physics/physics.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

#define TALLEST_SEATED 1.95 // m
#define BAILING_SPEED 5.0   // m/s; from a vehicle that is any faster, one leaps.
#define BAILING_HOP 2.5     // m/s, upwards.

static const sp_field interaction_fields[] = {
    SP_FIELD(sp_vehicle_interaction, search_radius, "SearchRadius", .unit = "m", SP_RANGE(0, 1000),
             .doc = "How near to the vehicle's position a character must be to get in."),
    SP_FIELD(sp_vehicle_interaction, can_be_hijacked, "CanBeHijacked",
             .doc = "A player who gets in pulls its driver out, rather than riding as a passenger."),
};

static const sp_vehicle_interaction interaction_defaults = {.search_radius = 8};

const sp_component sp_vehicle_interaction_component = {
    .type = SP_TYPE(sp_vehicle_interaction, "VehicleInteraction", interaction_fields, .defaults = &interaction_defaults,
                    .doc = "Lets a character get into the vehicle to drive it or as a passenger."),
    .needs = (const sp_need[]){{&sp_vehicle_component, NULL}, {0}},
};

/// The lowest one from `first` on, or -1 if those are full.
static int free_seat(const sp_world *world, sp_entity entity, int first)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    for (int seat = first; vehicle && seat < vehicle->seats; seat++) {
        if (sp_entity_is_null(sp_seat_occupant(world, entity, seat))) {
            return seat;
        }
    }
    return -1;
}

/// Whether the character's head has a clear line to the middle or an end of the roof. A post or a low fence leaves
/// one, and a wall does not.
static bool can_reach(const sp_world *world, sp_entity character, sp_entity vehicle)
{
    const sp_character *person = sp_get(world, character, &sp_character_component);
    sp_chassis chassis;
    if (!person || !sp_vehicle_chassis(world, vehicle, &chassis)) {
        return false;
    }
    sp_vec3 head = sp_vec3_add_scaled(sp_transform_world_position(world, character), SP_UP, 0.9 * person->height);
    sp_pose pose = sp_transform_world_pose(world, vehicle);
    sp_filter walls = sp_physics_filter_of(world, character);
    walls.ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER;
    for (int end = -1; end <= 1; end++) {
        sp_vec3 own = sp_vec3_add(chassis.box.offset, sp_vec3_mul(chassis.box.half_size, (sp_vec3){0, 0.8, 0.8 * end}));
        sp_hit hit;
        if (!sp_physics_ray(world, head, sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, own)), walls, &hit) ||
            sp_node_is_within(world, hit.entity, vehicle)) {
            return true;
        }
    }
    return false;
}

/// Whom the character would pull out of the vehicle; the null entity for nobody.
static sp_entity victim_of(const sp_world *world, sp_entity character, sp_entity vehicle)
{
    const sp_vehicle_interaction *interaction = sp_get(world, vehicle, &sp_vehicle_interaction_component);
    sp_entity driver = sp_seat_occupant(world, vehicle, SP_DRIVER_SEAT);
    bool is_robbery = interaction && interaction->can_be_hijacked && sp_has(world, character, &sp_player_component) &&
                      !sp_has(world, character, &sp_seated_component) && !sp_has(world, driver, &sp_player_component);
    return is_robbery ? driver : SP_NO_ENTITY;
}

static bool has_room(const sp_world *world, sp_entity character, sp_entity entity)
{
    if (sp_vehicle_is_burnt_out(world, entity)) {
        return false;
    }
    if (sp_entity_is_null(victim_of(world, character, entity))) {
        return free_seat(world, entity, SP_DRIVER_SEAT) >= 0;
    }
    return fabs(((const sp_vehicle *)sp_get(world, entity, &sp_vehicle_component))->speed_kmh) < 3.6 * BAILING_SPEED;
}

static sp_entity nearest_with_room(const sp_world *world, sp_entity character)
{
    sp_vec3 position = sp_transform_world_position(world, character);
    sp_entity nearest = SP_NO_ENTITY;
    double least = INFINITY;
    for (sp_query q = SP_QUERY(world, &sp_vehicle_interaction_component, &sp_vehicle_component); sp_query_next(&q);) {
        const sp_vehicle_interaction *interaction = q.items[0];
        double distance = sp_vec3_distance(position, sp_transform_world_position(world, q.entity));
        if (distance <= interaction->search_radius && distance < least && !sp_entity_equal(q.entity, character) &&
            has_room(world, character, q.entity) && can_reach(world, character, q.entity)) {
            nearest = q.entity;
            least = distance;
        }
    }
    return nearest;
}

static bool take_seat(sp_world *world, sp_entity vehicle, sp_entity character, bool is_passenger)
{
    int seat = free_seat(world, vehicle, is_passenger ? SP_DRIVER_SEAT + 1 : SP_DRIVER_SEAT);
    // A vehicle that hangs from the character would be moved by carrying it, and run away with it.
    if (seat < 0 || !sp_has(world, character, &sp_character_component) ||
        sp_has(world, character, &sp_seated_component) || sp_node_is_within(world, vehicle, character)) {
        return false;
    }
    sp_boarding boarding = {sp_node_id(world, character), sp_node_id(world, vehicle), seat};
    sp_add(world, character, &sp_seated_component,
           &(sp_seated){.vehicle = boarding.vehicle, .seat = seat, .character = boarding.character});
    sp_event_emit(world, &sp_entered_vehicle_event, &boarding);
    return true;
}

bool sp_vehicle_enter(sp_world *world, sp_entity vehicle, sp_entity character)
{
    return take_seat(world, vehicle, character, false);
}

bool sp_vehicle_leave(sp_world *world, sp_entity character)
{
    const sp_seated *seated = sp_get(world, character, &sp_seated_component);
    const sp_character *person = sp_get(world, character, &sp_character_component);
    sp_entity vehicle = sp_seat_vehicle_of(world, character);
    sp_vec3 feet;
    if (!seated || !person || !sp_exit_find(world, vehicle, seated->seat, person, &feet)) {
        return false;
    }
    sp_remove(world, character, &sp_seated_component);
    sp_transform_set_world_position(world, character, sp_vec3_limit(feet, SP_WORLD_LIMIT));
    sp_placement_jump(world, character);

    const sp_rigid_body *body = sp_get(world, vehicle, &sp_rigid_body_component);
    sp_character *thrown = sp_modify(world, character, &sp_character_component);
    thrown->velocity = body ? body->velocity : (sp_vec3){0, 0, 0};
    if (sp_vec3_length(thrown->velocity) > BAILING_SPEED) {
        thrown->velocity.y = fmin(thrown->velocity.y + BAILING_HOP, SP_SPEED_LIMIT);
        thrown->is_grounded = false;
    }
    return true;
}

sp_entity sp_vehicle_get_occupant(const sp_world *world, sp_entity vehicle, int seat)
{
    return sp_seat_occupant(world, vehicle, seat);
}

static void take(sp_world *world, sp_entity vehicle, sp_entity character)
{
    sp_entity victim = victim_of(world, character, vehicle);
    if (sp_entity_is_null(victim)) {
        sp_vehicle_enter(world, vehicle, character);
    } else if (sp_vehicle_leave(world, victim) && sp_vehicle_enter(world, vehicle, character)) {
        sp_carjacking theft = {sp_node_id(world, character), sp_node_id(world, victim), sp_node_id(world, vehicle)};
        sp_event_emit(world, &sp_carjacked_event, &theft);
    }
}

static void answer(sp_world *world, sp_boarding_request request)
{
    sp_entity character = sp_node_find(world, request.character);
    if (request.enter) {
        take(world, nearest_with_room(world, character), character);
    } else {
        sp_vehicle_leave(world, character);
    }
}

/// Only where the vehicle's model has a seat, with room for the character, and the character's model can sit.
static bool shows_in_seat(sp_world *world, sp_entity entity, sp_entity vehicle, int number, sp_pose *seat)
{
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    return character && sp_vehicle_seat_pose(world, vehicle, number, seat) &&
           character->height <= TALLEST_SEATED * seat->scale.y && sp_figure_can_drive(world, entity);
}

static void carry(sp_world *world, sp_entity entity, sp_seated *seated)
{
    sp_entity vehicle = sp_node_find(world, seated->vehicle);
    seated->character = sp_node_id(world, entity);
    if (!sp_has(world, vehicle, &sp_vehicle_component)) {
        sp_defer_remove(world, entity, &sp_seated_component);
        return;
    }
    sp_pose seat;
    if (shows_in_seat(world, entity, vehicle, seated->seat, &seat)) {
        sp_remove(world, entity, &sp_hidden_component);
    } else {
        sp_add(world, entity, &sp_hidden_component, NULL);
        seat = sp_transform_world_pose(world, vehicle);
    }
    sp_transform_set_world_position(world, entity, seat.position);
    sp_transform_set_world_rotation(world, entity, seat.rotation);
    if (!seated->has_settled) {
        sp_placement_jump(world, entity);
    }
    seated->has_settled = true;
}

void sp_boarding_update(sp_world *world, const sp_tick *tick)
{
    if (tick) {
        sp_event_reader reader = sp_events_read(world, &sp_boarding_request_event, tick->events);
        for (const sp_boarding_request *request; (request = sp_event_next(&reader)) != NULL;) {
            answer(world, *request);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        carry(world, q.entity, q.items[0]);
    }
}

SP_FUNCTION(enter, out[0].boolean = take_seat(call->world, in[0].entity, in[1].entity, in[2].boolean),
            .name = "Vehicle.Enter",
            .doc = "Puts a character in the first free seat, from any distance; a passenger never takes the wheel. "
                   "False if there is none.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY},
                       {"character", .kind = SP_SLOT_ENTITY},
                       {"as_passenger", .kind = SP_SLOT_BOOL, .optional = true}},
            .results = {{"seated", .kind = SP_SLOT_BOOL}}, .cost = 50);

SP_FUNCTION(leave, out[0].boolean = sp_vehicle_leave(call->world, in[0].entity), .name = "Vehicle.Leave",
            .doc = "Lets a character out of its vehicle. False if it is in none, or has no room to step out.",
            .params = {{"character", .kind = SP_SLOT_ENTITY}}, .results = {{"left", .kind = SP_SLOT_BOOL}},
            .cost = 200);

SP_FUNCTION(get_occupant, out[0].entity = sp_vehicle_get_occupant(call->world, in[0].entity, in[1].integer),
            .name = "Vehicle.GetOccupant", .doc = "Who sits in a seat; with none given, in the driver's.",
            .params = {{"vehicle", .kind = SP_SLOT_ENTITY}, {"seat", .kind = SP_SLOT_INT, .optional = true}},
            .results = {{"character", .kind = SP_SLOT_ENTITY, .optional = true}});

const sp_function *const sp_boarding_functions[] = {&enter, &leave, &get_occupant, NULL};
