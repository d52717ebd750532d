// The traffic's tick: keeping the network in step with the waypoints, and stepping each car as its tier asks.
#include "game/traffic/fleet.h"

#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/kerb.h"
#include "game/common/surroundings.h"
#include "road/waypoint.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// A tier lasts this much beyond its boundary.
#define HYSTERESIS 1.15

/// A record is looked at again before it and the player can have closed the way to a boundary.
#define FASTEST_APPROACH 90.0  // m/s
#define LONGEST_UNREVIEWED 3.0 // s

/// Cars are drawn towards the player until this share of the radius holds the second share of them.
#define NEAR_SHARE 0.3
#define FAIR_SHARE 0.2

enum {
    TICKS_BETWEEN_NETWORKS = 30,
    RECORDS_IN_A_BATCH = 32, ///< That lie together and think in the same tick.
};

static void deinit_fleet(void *resource)
{
    sp_fleet *fleet = resource;
    sp_flow_deinit(&fleet->flow);
    sp_array_deinit(&fleet->members);
    sp_array_deinit(&fleet->catchment.pieces);
    sp_array_deinit(&fleet->catchment.closed);
    sp_array_deinit(&fleet->catchment.totals);
    sp_array_deinit(&fleet->is_waypoint);
    sp_array_deinit(&fleet->in_the_way);
    sp_array_deinit(&fleet->scratch);
}

static const sp_resource fleet_resource = {.type = {.size = sizeof(sp_fleet)}, .deinit = deinit_fleet};

sp_fleet *sp_fleet_of(const sp_world *world)
{
    const sp_fleet *fleet = sp_resource_get(world, &fleet_resource);
    return fleet && fleet->world ? sp_resource_modify(fleet->world, &fleet_resource) : NULL;
}

void sp_traffic_forget(sp_world *world)
{
    sp_resource_reset(world, &fleet_resource);
}

sp_car *sp_fleet_car_of(const sp_fleet *fleet, sp_entity entity)
{
    const sp_traffic_driver *driver = sp_get(fleet->world, entity, &sp_traffic_driver_component);
    bool is_member = driver && driver->car < fleet->members.count &&
                     sp_entity_equal(fleet->members.items[driver->car].entity, entity);
    return is_member ? &fleet->flow.cars.items[driver->car] : NULL;
}

double sp_fleet_distance(const sp_fleet *fleet, sp_vec3 point)
{
    return sp_vec2_distance(sp_on_plan(point), sp_on_plan(fleet->flow.focus));
}

sp_car *sp_fleet_add(sp_fleet *fleet, uint32_t lane, double along, double speed)
{
    sp_car *car = sp_flow_add_car(&fleet->flow, lane, along, speed, sp_random_bits(&fleet->random));
    sp_array_resize(&fleet->members, fleet->flow.cars.count);
    *sp_member_of(fleet, car) = (sp_member){.looks = sp_random_bits(&fleet->random)};
    return car;
}

void sp_fleet_remove(sp_fleet *fleet, sp_car *car, sp_lift_outcome outcome)
{
    sp_lift_end(fleet, car, outcome);
    *sp_member_of(fleet, car) = (sp_member){0};
    sp_flow_remove_car(&fleet->flow, car);
}

static void notice_changes(sp_fleet *fleet)
{
    sp_world *world = fleet->world;
    for (sp_entity e; sp_changes_next(world, &sp_waypoint_component, &fleet->waypoints, &e);) {
        fleet->is_stale |= sp_has(world, e, &sp_waypoint_component) ||
                           (e.index < fleet->is_waypoint.count && fleet->is_waypoint.items[e.index]);
    }
    if (fleet->is_stale || fleet->is_waypoint.count == 0) {
        sp_changes_skip(world, &sp_placement_component, &fleet->placements);
        return;
    }
    for (sp_entity e; sp_changes_next(world, &sp_placement_component, &fleet->placements, &e);) {
        fleet->is_stale |= e.index < fleet->is_waypoint.count && fleet->is_waypoint.items[e.index];
    }
}

/// Cars with entities find their lanes again by themselves, and records are made afresh.
static void remake_network(sp_fleet *fleet)
{
    sp_world *world = fleet->world;
    SP_EACH (sp_car, car, &fleet->flow.cars) {
        if (car->is_in_use) {
            sp_fleet_remove(fleet, car, SP_LIFT_LEFT_BEHIND);
        }
    }
    sp_flow_deinit(&fleet->flow);
    sp_network_init(&fleet->flow.network, world);
    fleet->flow.is_clear = sp_lookout_is_clear;
    fleet->flow.context = world;
    fleet->members.count = fleet->is_waypoint.count = 0;
    fleet->catchment.conditions = fleet->catchment.closed.count = 0;
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        if (q.entity.index >= fleet->is_waypoint.count) {
            sp_array_resize(&fleet->is_waypoint, q.entity.index + 1);
        }
        fleet->is_waypoint.items[q.entity.index] = true;
    }
    fleet->is_stale = false;
    fleet->first_look_of_network = fleet->looks + 1;
    fleet->built_tick = sp_simulation_of(world)->tick;
}

static void follow_waypoints(sp_fleet *fleet)
{
    notice_changes(fleet);
    bool is_wanted = sp_traffic_settings_of(fleet->world)->density > 0 || sp_flow_car_count(&fleet->flow) > 0 ||
                     sp_count(fleet->world, &sp_traffic_driver_component) > 0;
    bool has_rested = fleet->flow.network.lanes.count == 0 ||
                      abs(sp_simulation_of(fleet->world)->tick - fleet->built_tick) >= TICKS_BETWEEN_NETWORKS;
    if (fleet->is_stale && is_wanted && has_rested) {
        remake_network(fleet);
    }
}

static void review_record(sp_fleet *fleet, sp_car *car)
{
    const sp_traffic_settings *settings = sp_traffic_settings_of(fleet->world);
    sp_vec3 position = sp_car_point(&fleet->flow, car, 0);
    double distance = sp_fleet_distance(fleet, position);
    double to_boundary = sp_lesser(distance - settings->show_distance, settings->radius - distance);
    car->review_seconds = (float)sp_lesser(to_boundary / FASTEST_APPROACH, LONGEST_UNREVIEWED);
    if (sp_supply_is_done_with(fleet, car, position)) {
        sp_fleet_remove(fleet, car, SP_LIFT_LEFT_BEHIND);
    } else if (distance < settings->show_distance) {
        sp_tier_embody(fleet, car);
    }
}

static void step_batch(sp_fleet *fleet, size_t first, double dt)
{
    sp_flow *flow = &fleet->flow;
    size_t end = first + RECORDS_IN_A_BATCH < flow->cars.count ? first + RECORDS_IN_A_BATCH : flow->cars.count;
    for (size_t i = first; i < end; i++) {
        sp_car_prefetch(flow, &flow->cars.items[i]);
    }
    for (size_t i = first; i < end; i++) {
        sp_car *car = &flow->cars.items[i];
        if (!car->is_in_use || car->has_body) {
            continue;
        }
        if (!sp_car_stays_in_queue(flow, car, dt)) {
            sp_car_think(flow, car, dt);
            sp_car_coast(flow, car, dt);
        }
        bool goes_on = !car->goal || sp_journey_follow(fleet, car, dt);
        car->review_seconds -= (float)dt;
        if (goes_on && car->review_seconds < 0) {
            review_record(fleet, car);
        }
    }
}

static void step_records(sp_fleet *fleet, double dt)
{
    size_t group = (size_t)sp_simulation_of(fleet->world)->tick % SP_TICKS_PER_THOUGHT;
    for (size_t i = 0; i < SP_TICKS_PER_THOUGHT; i++) {
        fleet->owed_seconds[i] += dt;
    }
    const size_t stride = (size_t)RECORDS_IN_A_BATCH * SP_TICKS_PER_THOUGHT;
    for (size_t first = group * RECORDS_IN_A_BATCH; first < fleet->flow.cars.count; first += stride) {
        step_batch(fleet, first, fleet->owed_seconds[group]);
    }
    fleet->owed_seconds[group] = 0;
}

static bool can_be_steered(const sp_flow *flow, const sp_car *car)
{
    const sp_lane *lane = sp_flow_lane(flow, car->legs[0]);
    bool is_about_to_turn = car->leg_count > 1 && lane->length - car->along < SP_SETBACK - 1;
    return !lane->is_too_tight && !(is_about_to_turn && sp_flow_lane(flow, car->legs[1])->is_too_tight);
}

static void choose_tier(sp_fleet *fleet, sp_car *car, sp_entity entity, double distance)
{
    bool is_riding = ((const sp_traffic_driver *)sp_get(fleet->world, entity, &sp_traffic_driver_component))->is_riding;
    double limit = sp_traffic_settings_of(fleet->world)->physical_distance * (is_riding ? 1 : HYSTERESIS);
    bool is_physical = distance < limit && can_be_steered(&fleet->flow, car);
    if (is_physical && is_riding) {
        sp_riding_end(fleet->world, entity);
    } else if (!is_physical && !is_riding) {
        sp_riding_begin(fleet, car);
    }
}

/// Returns false if the entity has gone.
static bool review_ambient(sp_fleet *fleet, sp_car *car, sp_entity entity, sp_vec3 position)
{
    sp_world *world = fleet->world;
    if (!sp_has(world, entity, &sp_ambient_component) || sp_ambient_is_in_use(world, entity)) {
        return true;
    }
    bool is_done = sp_supply_is_done_with(fleet, car, position);
    if (!is_done && sp_fleet_distance(fleet, position) < HYSTERESIS * sp_traffic_settings_of(world)->show_distance) {
        return true;
    }
    sp_tier_disembody(fleet, car);
    if (is_done) {
        sp_fleet_remove(fleet, car, SP_LIFT_LEFT_BEHIND);
    }
    return false;
}

static void drive(sp_fleet *fleet, sp_car *car, sp_entity entity, double dt)
{
    sp_traffic_driver *driver = sp_modify(fleet->world, entity, &sp_traffic_driver_component);
    car->haste = (float)sp_frights_haste(driver, dt);
    sp_car_think(&fleet->flow, car, dt);
    driver->holdup = car->holdup;
    if (driver->is_riding) {
        sp_car_coast(&fleet->flow, car, dt);
        sp_riding_show(fleet, car, dt);
    } else {
        sp_driving_control(fleet, car);
    }
    sp_journey_follow(fleet, car, dt);
}

static void step_driver(sp_fleet *fleet, sp_entity entity, double dt)
{
    sp_world *world = fleet->world;
    sp_vec3 position = sp_transform_world_position(world, entity);
    double distance = sp_fleet_distance(fleet, position);
    bool is_due = sp_surroundings_of(world)->has_cut ||
                  (entity.index + (uint32_t)sp_simulation_of(world)->tick) % (2 * SP_TICKS_PER_THOUGHT) == 0;
    if ((is_due || distance < 2 * SP_QUEUE_SPACE) && !sp_tier_staff(fleet, entity, distance)) {
        sp_driver_give_up(fleet, entity);
        return;
    }
    sp_driver_honk(fleet, entity, dt);
    sp_car *car = sp_fleet_car_of(fleet, entity);
    if (car && !sp_driving_measure(fleet, car)) {
        sp_driver_leave_flow(fleet, entity, SP_DRIVER_JOINING);
        car = NULL;
    }
    if (!car || (is_due && sp_turning_begin(fleet, car))) {
        sp_driver_recover(fleet, entity, dt);
    } else if (!is_due || review_ambient(fleet, car, entity, position)) {
        choose_tier(fleet, car, entity, distance);
        drive(fleet, car, entity, dt);
    }
}

static void step_drivers(sp_fleet *fleet, double dt)
{
    double radius = sp_traffic_settings_of(fleet->world)->radius;
    int near = 0;
    fleet->scratch.count = 0;
    for (sp_query q = SP_QUERY(fleet->world, &sp_traffic_driver_component, &sp_placement_component);
         sp_query_next(&q);) {
        sp_array_push(&fleet->scratch, q.entity);
        near += sp_fleet_distance(fleet, ((const sp_placement *)q.items[1])->pose.position) < NEAR_SHARE * radius;
    }
    fleet->flow.leash = radius * (near > FAIR_SHARE * fleet->totals.wanted ? 0.7 : NEAR_SHARE / 2);
    SP_EACH (const sp_entity, entity, &fleet->scratch) {
        if (sp_has(fleet->world, *entity, &sp_traffic_driver_component)) {
            step_driver(fleet, *entity, dt);
        }
    }
}

static void review_all_records(sp_fleet *fleet)
{
    SP_EACH (sp_car, car, &fleet->flow.cars) {
        if (car->is_in_use && !car->has_body) {
            review_record(fleet, car);
        }
    }
}

static bool lets_cross(sp_world *world, sp_vec3 from, sp_vec3 to)
{
    sp_fleet *fleet = sp_fleet_of(world);
    return !fleet || sp_flow_lets_cross(&fleet->flow, from, to);
}

void sp_traffic_update(sp_world *world, const sp_tick *tick)
{
    sp_fleet *fleet = sp_resource_modify(world, &fleet_resource);
    const sp_simulation *simulation = sp_simulation_of(world);
    if (!fleet->world) {
        fleet->world = world;
        fleet->random = sp_random_stream(simulation->seed + (uint64_t)simulation->tick, "traffic");
        sp_kerb_set_judge(world, lets_cross);
    }
    follow_waypoints(fleet);
    const sp_surroundings *around = sp_surroundings_of(world);
    fleet->flow.seconds = simulation->seconds;
    fleet->flow.focus = around->focus;
    if (tick->dt > 0) {
        sp_mishaps_take_contacts(fleet, tick);
        sp_frights_listen(fleet, tick);
        sp_supply_survey(fleet);
        if (around->has_cut || simulation->tick % SP_TICKS_PER_THOUGHT == 0) {
            sp_lookout_update(fleet);
        }
        step_drivers(fleet, tick->dt);
        step_records(fleet, tick->dt);
        if (around->has_cut) {
            review_all_records(fleet);
        }
        sp_supply_update(fleet);
    }
    sp_lifts_take_requests(fleet, tick);
}
