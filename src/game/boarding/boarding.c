#include "game/boarding/boarding.h"

#include "ecs/defer.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/heading.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

#define DOOR_GAP 0.2     // Between the vehicle and whoever steps out, in m.
#define LONGEST_DROP 1.5 // From the vehicle's floor to ground that counts as beside it, in m.

static const sp_field interaction_fields[] = {
    SP_FIELD(sp_vehicle_interaction, search_radius, "SearchRadius", .unit = "m", SP_RANGE(0, 1000),
             .doc = "How near to the vehicle's position a character must be to get in."),
};

static const sp_vehicle_interaction interaction_defaults = {.search_radius = 8};

const sp_component sp_vehicle_interaction_component = {
    .type = SP_TYPE(sp_vehicle_interaction, "VehicleInteraction", interaction_fields, .defaults = &interaction_defaults,
                    .doc = "Lets a character get into the vehicle and drive it."),
    .needs = (const sp_need[]){{&sp_vehicle_component, NULL}, {0}},
};

static sp_entity nearest_free_vehicle(const sp_world *world, sp_entity character)
{
    sp_vec3 position = sp_transform_world_position(world, character);
    sp_entity nearest = SP_NO_ENTITY;
    double least = INFINITY;
    for (sp_query q = SP_QUERY(world, &sp_vehicle_interaction_component, &sp_vehicle_component); sp_query_next(&q);) {
        const sp_vehicle_interaction *interaction = q.items[0];
        double distance = sp_vec3_distance(position, sp_transform_world_position(world, q.entity));
        if (distance <= interaction->search_radius && distance < least && !sp_entity_equal(q.entity, character) &&
            sp_entity_is_null(sp_seat_driver_of(world, q.entity))) {
            nearest = q.entity;
            least = distance;
        }
    }
    return nearest;
}

static void get_in(sp_world *world, sp_entity character)
{
    sp_boarding boarding = {sp_node_id(world, character), sp_node_id(world, nearest_free_vehicle(world, character))};
    if (boarding.vehicle != 0) {
        sp_add(world, character, &sp_seated_component, &(sp_seated){.vehicle = boarding.vehicle});
        sp_event_emit(world, &sp_entered_vehicle_event, &boarding);
    }
}

/// The search for a place to step out on.
typedef struct exit_search {
    sp_entity vehicle;
    sp_quat rotation;
    sp_vec3 centre, half_size;
    sp_walker capsule;
} exit_search;

/// How far the vehicle's box reaches from its centre in a direction, however it lies.
static double extent_along(const exit_search *search, sp_vec3 direction)
{
    sp_vec3 own = sp_vec3_mul(sp_quat_rotate(sp_quat_inverse(search->rotation), direction), search->half_size);
    return fabs(own.x) + fabs(own.y) + fabs(own.z);
}

static bool has_room(const sp_world *world, const exit_search *search, sp_vec3 feet)
{
    const sp_walker *capsule = &search->capsule;
    double half_height = (capsule->top - capsule->bottom) / 2;
    sp_shape shape = {SP_SHAPE_CAPSULE, {capsule->radius, half_height, capsule->radius}};
    sp_vec3 centre = sp_vec3_add_scaled(feet, SP_UP, capsule->bottom + half_height);
    sp_hit wall;
    return !sp_physics_overlaps(world, shape, centre, (sp_filter){0}) &&
           !sp_physics_ray(world, search->centre, centre, (sp_filter){.ignore = search->vehicle}, &wall);
}

static bool try_side(const sp_world *world, const exit_search *search, sp_vec3 side, bool needs_ground, sp_vec3 *feet)
{
    double floor_depth = extent_along(search, SP_UP);
    sp_vec3 beside =
        sp_vec3_add_scaled(search->centre, side, extent_along(search, side) + search->capsule.radius + DOOR_GAP);
    sp_vec3 lowest = sp_vec3_add_scaled(beside, SP_UP, -floor_depth - LONGEST_DROP);
    sp_hit ground;
    bool grounded = sp_physics_ray(world, beside, lowest, (sp_filter){.ignore_kinds = SP_BODY_WALKER}, &ground);
    *feet = grounded ? ground.point : sp_vec3_add_scaled(beside, SP_UP, -floor_depth);
    return (grounded || !needs_ground) && has_room(world, search, *feet);
}

/// Tries the driver's side, the other side, behind and in front: first for firm ground, then for any room at all.
/// The roof comes last.
static bool find_exit(const sp_world *world, const exit_search *search, sp_vec3 *feet)
{
    static const double quarter_turns[] = {1, -1, 2, 0};
    for (size_t i = 0; i < 2 * SP_COUNT(quarter_turns); i++) {
        double heading = sp_heading_of(search->rotation) + quarter_turns[i % 4] * SP_PI / 2;
        if (try_side(world, search, sp_heading_forward(heading), i < 4, feet)) {
            return true;
        }
    }
    *feet = sp_vec3_add_scaled(search->centre, SP_UP, extent_along(search, SP_UP));
    return has_room(world, search, *feet);
}

/// A character that is boxed in on every side stays where it is.
static void get_out(sp_world *world, sp_entity entity, const sp_character *character)
{
    sp_entity vehicle = sp_seat_vehicle_of(world, entity);
    sp_chassis chassis;
    if (!sp_vehicle_chassis(world, vehicle, &chassis)) {
        return;
    }
    sp_pose pose = sp_transform_world_pose(world, vehicle);
    sp_vec3 centre = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, chassis.box.offset));
    exit_search search = {vehicle, pose.rotation, centre, chassis.box.half_size, sp_character_capsule(character)};
    sp_vec3 feet;
    if (find_exit(world, &search, &feet)) {
        sp_remove(world, entity, &sp_seated_component);
        sp_transform_set_world_position(world, entity, sp_vec3_limit(feet, SP_WORLD_LIMIT));
        sp_placement_jump(world, entity);
    }
}

static void answer(sp_world *world, const sp_boarding_request *request)
{
    sp_entity entity = sp_node_find(world, request->character);
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    bool seated = sp_has(world, entity, &sp_seated_component);
    if (character && request->enter && !seated) {
        get_in(world, entity);
    } else if (character && !request->enter && seated) {
        get_out(world, entity, character);
    }
}

static void carry(sp_world *world, sp_entity entity, sp_seated *seated)
{
    sp_entity vehicle = sp_node_find(world, seated->vehicle);
    seated->character = sp_node_id(world, entity);
    if (!sp_has(world, vehicle, &sp_vehicle_component)) {
        sp_defer_remove(world, entity, &sp_seated_component);
        return;
    }
    sp_add(world, entity, &sp_hidden_component, NULL);
    sp_pose seat = sp_transform_world_pose(world, vehicle);
    sp_transform_set_world_position(world, entity, seat.position);
    sp_transform_set_world_rotation(world, entity, sp_quat_from_axis(SP_UP, sp_heading_of(seat.rotation)));
}

void sp_boarding_update(sp_world *world, const sp_tick *tick)
{
    if (tick) {
        sp_event_reader reader = sp_events_read(world, &sp_boarding_request_event, tick->events);
        for (const sp_boarding_request *request; (request = sp_event_next(&reader)) != NULL;) {
            answer(world, request);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        carry(world, q.entity, q.items[0]);
    }
}
