// What drivers see of the world: people, other vehicles, and things that have been put on the road.
#include "game/traffic/fleet.h"

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/common/kerb.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define FORESIGHT_SECONDS 0.8
#define CROSSING_LEAD 6.5 // m; cars stop for this much of the way before someone who is crossing.

/// A person or a driven car that has not moved for this long is gone round.
#define LOITERING_SECONDS 12.0

/// Cars push aside what is lighter, and drive over what is lower. What is wider is scenery.
#define LIGHTEST_OBSTACLE 150.0 // kg
#define LOWEST_OBSTACLE 0.45    // m
#define WIDEST_OBSTACLE 20.0    // m, from its middle.

#define TURNING_ROOM 5.0 // m, to each side of a car that turns back.

#define SIREN_REACH 55.0 // m
#define SIREN_SECONDS 2.5

enum {
    LOOKS_PER_SEARCH = 5, ///< For colliders, which are many and seldom move.
};

/// On all that the lookout has seen.
typedef struct sighting {
    sp_vec3 position;
    double since; ///< The time at which it came there.
    uint64_t look;
    bool is_off_lanes;
} sighting;

static const sp_component sighting_component = {.type = {.name = "Sighting", .size = sizeof(sighting)}};

/// Stretches it forwards by some metres.
static void lead(sp_oblong *oblong, sp_vec2 way)
{
    sp_vec2 half = sp_vec2_scale(way, 0.5);
    oblong->centre = sp_vec3_add(oblong->centre, sp_at_height(half, 0));
    oblong->half_length += fabs(sp_vec2_dot(half, oblong->forward));
    oblong->half_width += fabs(sp_vec2_cross(half, oblong->forward));
}

static sp_obstruction see_person(const sp_world *world, sp_entity entity, sp_vec3 position, bool loiters)
{
    const sp_character *character = sp_get(world, entity, &sp_character_component);
    const sp_crosser *crosser = sp_get(world, entity, &sp_crosser_component);
    if (sp_is_dead(world, entity) || sp_has(world, entity, &sp_limp_component)) {
        return (sp_obstruction){{position, {0, 1}, character->height / 2, character->height / 2},
                                .kind = loiters || sp_is_dead(world, entity) ? SP_HAZARD_STILL : SP_HAZARD_PERSON};
    }
    sp_vec2 way = sp_vec2_scale(sp_on_plan(character->velocity), FORESIGHT_SECONDS);
    if (crosser && !loiters) {
        way = sp_on_plan(sp_vec3_sub(crosser->to, position));
        way = sp_vec2_scale(way, fmin(CROSSING_LEAD / fmax(sp_vec2_length(way), 0.1), 1));
    }
    sp_vec2 forward = sp_vec2_length(way) > 0.01 ? sp_vec2_normalize(way) : (sp_vec2){0, 1};
    sp_obstruction person = {{position, forward, character->radius, character->radius + (crosser ? 0.3 : 0)},
                             .kind = loiters ? SP_HAZARD_STILL : SP_HAZARD_PERSON};
    lead(&person.oblong, way);
    return person;
}

/// The ground that a box covers, however it lies.
static sp_oblong shadow_of(const sp_pose *pose, const sp_box_collider *box, double *top)
{
    const sp_vec3 half = box->half_size;
    const sp_vec3 axes[] = {sp_quat_rotate(pose->rotation, (sp_vec3){0, 0, half.z}),
                            sp_quat_rotate(pose->rotation, (sp_vec3){half.x, 0, 0}),
                            sp_quat_rotate(pose->rotation, (sp_vec3){0, half.y, 0})};
    sp_oblong oblong = {sp_vec3_add(pose->position, sp_quat_rotate(pose->rotation, box->offset))};
    sp_vec2 longest = sp_on_plan(axes[sp_vec2_length(sp_on_plan(axes[0])) < half.z / 2]);
    oblong.forward = sp_vec2_length(longest) > 0 ? sp_vec2_normalize(longest) : (sp_vec2){0, 1};
    double height = 0;
    for (size_t i = 0; i < SP_COUNT(axes); i++) {
        oblong.half_length += fabs(sp_vec2_dot(sp_on_plan(axes[i]), oblong.forward));
        oblong.half_width += fabs(sp_vec2_cross(sp_on_plan(axes[i]), oblong.forward));
        height += fabs(axes[i].y);
    }
    *top = oblong.centre.y + height;
    oblong.centre.y -= height;
    return oblong;
}

static sp_obstruction see_vehicle(const sp_world *world, sp_entity entity, double still_seconds)
{
    const sp_rigid_body *body = sp_get(world, entity, &sp_rigid_body_component);
    const sp_drive_intent *intent = sp_get(world, entity, &sp_drive_intent_component);
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_chassis chassis;
    sp_vehicle_chassis(world, entity, &chassis);
    const sp_traffic_driver *driver = sp_get(world, entity, &sp_traffic_driver_component);
    if (driver && driver->state == SP_DRIVER_TURNING) { // It needs the road's width, and the berth that a wreck gets.
        sp_oblong room = sp_vehicle_oblong(world, entity);
        room.forward = sp_vec2_normalize(sp_on_plan(driver->way_back));
        room.half_width = TURNING_ROOM;
        return (sp_obstruction){room, .kind = SP_HAZARD_STILL};
    }
    bool is_driven = !intent->parked && !driver;
    bool is_still = sp_vec3_length(body->velocity) < SP_CRAWL && (!is_driven || still_seconds > LOITERING_SECONDS);
    sp_obstruction obstacle = {shadow_of(&pose, &chassis.box, &(double){0}), sp_on_plan(body->velocity),
                               is_still ? SP_HAZARD_STILL : SP_HAZARD_MOVING};
    lead(&obstacle.oblong, sp_vec2_scale(sp_on_plan(sp_vec3_limit(body->velocity, 30)), FORESIGHT_SECONDS));
    return obstacle;
}

/// Whether it stands up from the nearest lane, as a barrier does and a ramp or a paving slab does not.
static bool stands_proud(sp_flow *flow, const sp_oblong *oblong, double top)
{
    sp_network_find(&flow->network, oblong->centre, sp_oblong_radius(oblong), &flow->found);
    SP_EACH (const uint32_t, number, &flow->found) {
        const sp_lane *lane = sp_flow_lane(flow, *number);
        sp_hazard hazard;
        if (sp_lane_meets(lane, oblong, &hazard)) {
            double highest = fmax(sp_lane_point(lane, hazard.stretch.from).y, sp_lane_point(lane, hazard.stretch.to).y);
            return top > highest + LOWEST_OBSTACLE;
        }
    }
    return false;
}

static bool see_thing(sp_fleet *fleet, sp_entity entity, sp_obstruction *obstacle)
{
    const sp_box_collider *box = sp_get(fleet->world, entity, &sp_box_collider_component);
    const sp_rigid_body *body = sp_get(fleet->world, entity, &sp_rigid_body_component);
    if (!box || box->is_trigger || (body && !body->is_kinematic && body->mass < LIGHTEST_OBSTACLE)) {
        return false;
    }
    sp_pose pose = sp_transform_world_pose(fleet->world, entity);
    sp_box_collider scaled = sp_box_collider_scaled(box, pose.scale);
    double top = 0;
    *obstacle = (sp_obstruction){shadow_of(&pose, &scaled, &top), .kind = SP_HAZARD_STILL};
    return sp_oblong_radius(&obstacle->oblong) < WIDEST_OBSTACLE && stands_proud(&fleet->flow, &obstacle->oblong, top);
}

/// Returns whether it is in the way.
static bool report(sp_fleet *fleet, sp_entity entity, const sighting *seen)
{
    const sp_world *world = fleet->world;
    double still_seconds = fleet->flow.seconds - seen->since;
    sp_obstruction obstacle;
    if (sp_has(world, entity, &sp_character_component)) {
        obstacle =
            see_person(world, entity, sp_transform_world_position(world, entity), still_seconds > LOITERING_SECONDS);
    } else if (sp_has(world, entity, &sp_vehicle_component)) {
        obstacle = see_vehicle(world, entity, still_seconds);
    } else if (!see_thing(fleet, entity, &obstacle)) {
        return false;
    }
    return sp_oblong_radius(&obstacle.oblong) < 3 * WIDEST_OBSTACLE && sp_flow_add_obstacle(&fleet->flow, &obstacle);
}

static void look_at(sp_fleet *fleet, sp_entity entity)
{
    sp_world *world = fleet->world;
    if (!sp_world_is_alive(world, entity) || sp_fleet_car_of(fleet, entity) ||
        sp_has(world, entity, &sp_seated_component)) {
        return;
    }
    sp_vec3 position = sp_transform_world_position(world, entity);
    sighting *seen = sp_add(world, entity, &sighting_component, NULL);
    if (seen->look == fleet->looks) {
        return;
    }
    bool has_moved = sp_vec3_distance(position, seen->position) > 0.15 || seen->look == 0;
    if (has_moved) {
        *seen = (sighting){position, fleet->flow.seconds};
    }
    bool is_known_clear = seen->is_off_lanes && seen->look >= fleet->first_look_of_network &&
                          !sp_has(world, entity, &sp_crosser_component);
    seen->look = fleet->looks;
    seen->is_off_lanes = is_known_clear || !report(fleet, entity, seen);
    if (!seen->is_off_lanes) {
        sp_array_push(&fleet->in_the_way, entity);
    }
}

/// A siren that is itself in the flow does not overtake, so those who are in its way help most by driving on.
static void hear_siren(sp_fleet *fleet, sp_entity source)
{
    sp_vec3 position = sp_transform_world_position(fleet->world, source);
    sp_car *follower = sp_fleet_car_of(fleet, source);
    if (follower) {
        sp_car_plan_for(&fleet->flow, follower, 2 * SIREN_REACH);
    }
    SP_EACH (sp_car, car, &fleet->flow.cars) {
        if (car->is_in_use && sp_vec3_distance(sp_car_point(&fleet->flow, car, 0), position) < SIREN_REACH) {
            const sp_vehicle *own = sp_get(fleet->world, sp_member_of(fleet, car)->entity, &sp_vehicle_component);
            bool drives_on = (own && own->flashes) || (follower && sp_car_will_take(follower, car->legs[0]));
            car->siren_seconds = drives_on ? 0 : (float)SIREN_SECONDS;
        }
    }
}

static void look_at_vehicles(sp_fleet *fleet)
{
    for (sp_query q = SP_QUERY(fleet->world, &sp_vehicle_component); sp_query_next(&q);) {
        const sp_vehicle *vehicle = q.items[0];
        if (vehicle->flashes && fabs(vehicle->speed_kmh) > 5) {
            hear_siren(fleet, q.entity);
        }
        look_at(fleet, q.entity);
    }
}

void sp_lookout_update(sp_fleet *fleet)
{
    sp_world *world = fleet->world;
    sp_flow *flow = &fleet->flow;
    if (flow->network.lanes.count == 0) {
        return;
    }
    bool searches = ++fleet->looks % LOOKS_PER_SEARCH == 0 || fleet->looks <= fleet->first_look_of_network;
    sp_flow_clear_hazards(flow);
    SP_EACH (const uint32_t, piece, &fleet->catchment.closed) {
        sp_flow_add_closure(flow, &flow->network.pieces.items[*piece]);
    }
    sp_entities before = fleet->in_the_way;
    fleet->in_the_way = (sp_entities){0};
    SP_EACH (const sp_entity, entity, &before) {
        look_at(fleet, *entity);
    }
    sp_array_deinit(&before);
    look_at_vehicles(fleet);
    for (sp_query q = SP_QUERY(world, &sp_character_component); sp_query_next(&q);) {
        look_at(fleet, q.entity);
    }
    for (sp_query q = SP_QUERY(world, &sp_box_collider_component, &sp_node_component); searches && sp_query_next(&q);) {
        if (!((const sp_node *)q.items[1])->transient) {
            look_at(fleet, q.entity);
        }
    }
}

bool sp_lookout_is_clear(const void *context, const sp_oblong *oblong)
{
    const sp_world *world = context;
    const double radius = oblong->half_width - 0.1;
    const double above_kerbs = radius + 0.3;
    sp_entities found = {0};
    for (int end = -1; end <= 1; end += 2) {
        sp_vec2 way = sp_vec2_scale(oblong->forward, end * (oblong->half_length - radius));
        sp_physics_list_overlaps(world, (sp_shape){SP_SHAPE_SPHERE, {radius, radius, radius}},
                                 sp_vec3_add(oblong->centre, sp_at_height(way, above_kerbs)),
                                 (sp_filter){.ignore_kinds = SP_BODY_WALKER}, &found);
    }
    bool is_clear = true;
    SP_EACH (const sp_entity, entity, &found) {
        const sp_rigid_body *body = sp_get(world, *entity, &sp_rigid_body_component);
        const sighting *seen = sp_get(world, *entity, &sighting_component);
        bool is_accounted_for = sp_has(world, *entity, &sp_traffic_driver_component) || (seen && !seen->is_off_lanes);
        is_clear = is_clear && (is_accounted_for || (body && !body->is_kinematic && body->mass < LIGHTEST_OBSTACLE));
    }
    sp_array_deinit(&found);
    return is_clear;
}
