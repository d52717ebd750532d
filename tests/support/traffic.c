#include "support/traffic.h"

#include "game/common/health.h"
#include "game/traffic/fleet.h"
#include "road/network.h"
#include "road/waypoint.h"
#include "scene/transform.h"

#include "ecs/query.h"

enum {
    TICKS_BETWEEN_LOOKS = 6,
};

typedef struct test_watched_car {
    bool is_there;
    uint64_t looks;
    sp_oblong oblong;
    sp_vec3 stood_at;
    double stood_since;
} watched_car;

typedef struct test_watched_light {
    sp_pose pose;
    double cycle, phase;
    int red_looks;
} watched_light;

sp_oblong test_car_oblong(const sp_world *world, const sp_car *car)
{
    const sp_fleet *fleet = sp_fleet_of(world);
    return car->has_body ? sp_vehicle_oblong(world, sp_member_of(fleet, car)->entity)
                         : sp_car_oblong(&fleet->flow, car, 0);
}

static int fault(const test_watch *watch, const sp_world *world, const char *what, size_t number)
{
    const sp_car *car = &sp_traffic_flow(world)->cars.items[number];
    sp_vec3 at = watch->cars.items[number].oblong.centre;
    if (watch->is_loud) {
        printf(
            "%.1f s: %s: car %zu at %.1f, %.1f, %.1f; lane %u at %.1f, %.1f m/s, held by %d, manoeuvre %d, body %d\n",
            sp_simulation_of(world)->seconds, what, number, at.x, at.y, at.z, car->legs[0], car->along, car->speed,
            car->holdup, car->manoeuvre, car->has_body);
    }
    return 1;
}

static void follow_lights(test_watch *watch, const sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); watch->looks == 0 && sp_query_next(&q);) {
        const sp_waypoint *waypoint = q.items[0];
        if (waypoint->has_traffic_light && waypoint->road) {
            sp_array_push(&watch->lights, (watched_light){sp_transform_world_pose(world, q.entity),
                                                          waypoint->light_cycle_seconds, waypoint->light_phase});
        }
    }
    SP_EACH (watched_light, light, &watch->lights) {
        bool is_red = sp_light_color_at(world, light->cycle, light->phase) == SP_LIGHT_RED;
        light->red_looks = is_red ? light->red_looks + 1 : 0;
    }
}

static sp_vec3 nose_of(const sp_oblong *car)
{
    return sp_vec3_add_scaled(car->centre, sp_at_height(car->forward, 0), car->half_length);
}

static void check_lights(test_watch *watch, const sp_world *world, size_t number, const sp_oblong *before)
{
    const sp_oblong *now = &watch->cars.items[number].oblong;
    sp_vec3 nose = nose_of(now);
    SP_EACH (const watched_light, light, &watch->lights) {
        if (fabs(light->pose.position.x - nose.x) > 5 || fabs(light->pose.position.z - nose.z) > 5) {
            continue;
        }
        sp_vec3 from = sp_pose_unapply(&light->pose, nose_of(before));
        sp_vec3 to = sp_pose_unapply(&light->pose, nose);
        bool faces_it =
            sp_vec2_dot(now->forward, sp_on_plan(sp_quat_rotate(light->pose.rotation, (sp_vec3){0, 0, 1}))) > 0.8;
        if (faces_it && from.z < 0.2 && to.z >= 0.2 && fabs(to.x) < 1.2 && fabs(to.y) < 2) {
            watch->lights_passed++;
            watch->red_lights += light->red_looks > 2 ? fault(watch, world, "red light", number) : 0;
        }
    }
}

static bool is_on_road(const sp_world *world, const sp_oblong *car)
{
    const double round_a_corner = 1.2; // The kerb turns away there.
    const sp_road_graph *graph = sp_roads_graph(world);
    sp_nearest where = {0};
    const sp_road_edge *edge = graph ? sp_road_graph_nearest(graph, car->centre, 40, &where) : NULL;
    if (!edge) {
        return !graph;
    }
    bool is_in_junction =
        where.along < edge->ends[0].stop || where.along > sp_line_length(&edge->line) - edge->ends[1].stop;
    return where.distance < sp_road_half_width(&edge->profile) + (is_in_junction ? round_a_corner : -0.3) &&
           fabs(sp_line_point(&edge->line, where.along).y - car->centre.y) < 0.6;
}

static void look_at(test_watch *watch, const sp_world *world, const sp_car *car, size_t number)
{
    watched_car *known = &watch->cars.items[number];
    const watched_car before = *known;
    double now = sp_simulation_of(world)->seconds;
    uint64_t looks = sp_member_of(sp_fleet_of(world), car)->looks;
    known->oblong = test_car_oblong(world, car);
    if (!before.is_there || before.looks != looks) {
        *known = (watched_car){true, looks, known->oblong, known->oblong.centre, now};
        watch->cars_seen++;
        return;
    }
    watch->metres_driven += sp_vec3_distance(before.oblong.centre, known->oblong.centre);
    if (sp_vec3_distance(known->stood_at, known->oblong.centre) > 1) {
        known->stood_at = known->oblong.centre;
        known->stood_since = now;
        watch->off_road += is_on_road(world, &known->oblong) ? 0 : fault(watch, world, "off the road", number);
    }
    if (now - known->stood_since > 70 && now - known->stood_since < 70.1) {
        fault(watch, world, "has stood for 70 s", number);
    }
    watch->longest_stand_seconds = fmax(watch->longest_stand_seconds, now - known->stood_since);
    check_lights(watch, world, number, &before.oblong);
}

static void check_overlaps(test_watch *watch, const sp_world *world)
{
    const watched_car *cars = watch->cars.items;
    for (size_t i = 0; i < watch->cars.count; i++) {
        for (size_t j = 0; cars[i].is_there && j < i; j++) {
            if (cars[j].is_there && fabs(cars[i].oblong.centre.x - cars[j].oblong.centre.x) < 8 &&
                sp_oblongs_overlap(&cars[i].oblong, &cars[j].oblong)) {
                watch->overlaps += fault(watch, world, "overlap", i) * fault(watch, world, "   with", j);
            }
        }
    }
}

static void count_victims(test_watch *watch, const sp_world *world)
{
    const sp_type *const outcomes[] = {&sp_hurt_event, &sp_died_event};
    for (size_t i = 0; i < SP_COUNT(outcomes); i++) {
        sp_event_reader reader = sp_events_read(world, outcomes[i], (sp_event_span){watch->next_event, UINT64_MAX});
        for (const sp_harm *harm; (harm = sp_event_next(&reader)) != NULL;) {
            watch->run_over += harm->kind == SP_HARM_VEHICLE;
            if (watch->is_loud) {
                printf("%.1f s: someone is hurt at %.1f, %.1f, %.1f\n", sp_simulation_of(world)->seconds, harm->point.x,
                       harm->point.y, harm->point.z);
            }
        }
    }
    watch->next_event = sp_events_next_number(world);
}

void test_watch_traffic(test_watch *watch, const sp_world *world)
{
    const sp_flow *flow = sp_traffic_flow(world);
    count_victims(watch, world);
    if (!flow || sp_simulation_of(world)->tick % TICKS_BETWEEN_LOOKS != 0) {
        return;
    }
    follow_lights(watch, world);
    watch->looks++;
    sp_array_resize(&watch->cars, flow->cars.count);
    for (size_t i = 0; i < flow->cars.count; i++) {
        if (flow->cars.items[i].is_in_use) {
            look_at(watch, world, &flow->cars.items[i], i);
        } else {
            watch->cars.items[i].is_there = false;
        }
    }
    check_overlaps(watch, world);
}

void test_watch_deinit(test_watch *watch)
{
    sp_array_deinit(&watch->cars);
    sp_array_deinit(&watch->lights);
}

void test_watch_check(const test_watch *watch)
{
    assert_int_equal(watch->overlaps, 0);
    assert_int_equal(watch->red_lights, 0);
    assert_int_equal(watch->off_road, 0);
    assert_int_equal(watch->run_over, 0);
}
