// What the traffic tells of itself: counts, lines to draw, and the calls of scripts.
#include "game/traffic/fleet.h"

#include "ecs/query.h"

#define SHOWN_WAY 24 // m

double sp_traffic_radius(const sp_world *world)
{
    const sp_fleet *fleet = sp_fleet_of(world);
    return fleet && fleet->totals.wanted > 0 ? sp_traffic_settings_of(world)->radius : 0;
}

const sp_flow *sp_traffic_flow(const sp_world *world)
{
    const sp_fleet *fleet = sp_fleet_of(world);
    return fleet ? &fleet->flow : NULL;
}

sp_traffic_stats sp_traffic_stats_of(const sp_world *world)
{
    const sp_fleet *fleet = sp_fleet_of(world);
    if (!fleet) {
        return (sp_traffic_stats){0};
    }
    sp_traffic_stats stats = fleet->totals;
    stats.lanes = (int)fleet->flow.network.lanes.count;
    SP_EACH (const sp_car, car, &fleet->flow.cars) {
        stats.records += car->is_in_use && !car->has_body;
        stats.longest_stand_seconds = fmax(stats.longest_stand_seconds, car->is_in_use ? car->stood_seconds : 0);
    }
    for (sp_query q = SP_QUERY(world, &sp_traffic_driver_component); sp_query_next(&q);) {
        *(((const sp_traffic_driver *)q.items[0])->is_riding ? &stats.riding : &stats.physical) += 1;
    }
    return stats;
}

static void add_oblong(sp_debug_lines *lines, const sp_oblong *oblong, sp_color color)
{
    sp_debug_add_box(lines, sp_vec3_add_scaled(oblong->centre, SP_UP, 0.2),
                     sp_quat_from_axis(SP_UP, sp_yaw_of(oblong->forward)),
                     (sp_vec3){oblong->half_width, 0.1, oblong->half_length}, color);
}

static void add_car(const sp_flow *flow, const sp_car *car, sp_debug_lines *lines)
{
    static const sp_color free_color = {0.3, 0.8, 1, 1};
    static const sp_color pass_color = {0.2, 1, 0.4, 1};
    static const sp_color held_color = {1, 0.3, 0.2, 1};
    const sp_vec3 lift = {0, 0.35, 0};
    sp_color color = car->holdup > SP_HELD_BY_CAR ? held_color : free_color;
    sp_oblong place = sp_car_oblong(flow, car, 0);
    add_oblong(lines, &place, color);
    for (int ahead = 0; ahead < SHOWN_WAY && (float)ahead < car->room; ahead += 2) {
        double mileage = sp_car_mileage(car) + ahead;
        sp_debug_add_line(lines, sp_vec3_add(sp_car_point(flow, car, ahead), lift),
                          sp_vec3_add(sp_car_point(flow, car, ahead + 2), lift),
                          mileage >= car->pass_from && mileage < car->pass_until ? pass_color : color);
    }
}

void sp_traffic_debug_lines(const sp_world *world, sp_vec3 centre, double reach, sp_debug_lines *lines)
{
    const sp_flow *flow = sp_traffic_flow(world);
    if (!flow) {
        return;
    }
    SP_EACH (const sp_car, car, &flow->cars) {
        if (car->is_in_use && sp_vec3_distance(sp_car_point(flow, car, 0), centre) < reach) {
            add_car(flow, car, lines);
        }
    }
    SP_EACH (const sp_obstruction, obstacle, &flow->obstacles) {
        if (obstacle->is_in_the_way && sp_vec3_distance(obstacle->oblong.centre, centre) < reach) {
            add_oblong(lines, &obstacle->oblong, (sp_color){1, 0.7, 0.1, 1});
        }
    }
}

static sp_value counts_of(const sp_call *call)
{
    sp_traffic_stats stats = sp_traffic_stats_of(call->world);
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(call->arena, &table, "Physical", sp_value_int(stats.physical));
    sp_value_append(call->arena, &table, "Riding", sp_value_int(stats.riding));
    sp_value_append(call->arena, &table, "Records", sp_value_int(stats.records));
    sp_value_append(call->arena, &table, "Wanted", sp_value_int(stats.wanted));
    sp_value_append(call->arena, &table, "Crashes", sp_value_int((int64_t)stats.crashes));
    sp_value_append(call->arena, &table, "LongestStand", sp_value_number(stats.longest_stand_seconds));
    return table;
}

SP_FUNCTION(drive_to, sp_traffic_drive_to(call->world, in[0].entity, in[1].vec3, call->err), .name = "Traffic.DriveTo",
            .doc = "Has a vehicle drive to the kerb nearest to a point, and park. TrafficArrived follows.",
            .params = {{"vehicle", SP_SLOT_ENTITY}, {"destination", SP_SLOT_VEC3}}, .cost = 50);

SP_FUNCTION(get_counts, out[0].value = counts_of(call), .name = "Traffic.GetCounts",
            .doc = "Physical, Riding and Records: cars by tier. Also Wanted, Crashes, and LongestStand in seconds.",
            .results = {{"counts", SP_SLOT_VALUE}}, .cost = 500);

const sp_function *const sp_traffic_functions[] = {&drive_to, &get_counts, NULL};
