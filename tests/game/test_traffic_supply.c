// How cars come and go, change tier, and cope with networks that people have made.
#include "game/traffic.h"

#include "app/replay/state_hash.h"
#include "ecs/query.h"
#include "game/common/surroundings.h"
#include "game/traffic/fleet.h"
#include "scene/camera.h"
#include "support/cells.h"
#include "support/program.h"

/// Four streets each way, 120 m apart.
static const char *grid(void)
{
    const char *roads = "{'tag': 'Eye', 'Transform': {'Position': [6, 2, 20]}, 'Camera': {}}";
    for (int at = -180; at <= 180; at += 120) {
        roads = test_format("%s, {'Road': {'Points': [[%d, 0, -180], [%d, 0, 180]], 'LampSpacing': 0}},"
                            "{'Road': {'Points': [[-180, 0, %d], [180, 0, %d]], 'LampSpacing': 0}}",
                            roads, at, at, at, at);
    }
    return roads;
}

static int count_cars(const scene *s)
{
    sp_traffic_stats stats = sp_traffic_stats_of(s->world);
    return stats.physical + stats.riding + stats.records;
}

static int count_at_first(const char *sections, const char *more)
{
    scene s = open_scene(test_format(NO_PASSERS_BY ", %s", sections), test_format("%s%s", grid(), more));
    run_for(&s, 0.1);
    int count = count_cars(&s);
    close_scene(&s);
    return count;
}

TEST(density_follows_the_setting_the_hour_and_the_zones)
{
    double rush = count_at_first("'weather': {'Hour': 8}", "");
    assert_between(rush, 40, 120);
    assert_between(count_at_first("'weather': {'Hour': 3}", "") / rush, 0.04, 0.12);
    assert_near(count_at_first("'weather': {'Hour': 3}, 'traffic': {'FollowsHour': false, 'Density': 0.5}", "") / rush,
                0.5, 0.03);
    assert_near(count_at_first("'weather': {'Hour': 8}", ", {'DensityZone': {'Size': [500, 500], 'Traffic': 0.25}}") /
                    rush,
                0.25, 0.03);
    assert_int_equal(count_at_first("'traffic': {'MostCars': 7}", ""), 7);
    assert_int_equal(count_at_first("'traffic': {'Density': 0}", ""), 0);
}

static void check_newcomer(const scene *s, const sp_car *car)
{
    const sp_flow *flow = sp_traffic_flow(s->world);
    sp_vec3 at = sp_car_point(flow, car, 0);
    sp_view view = sp_view_blend(s->world, 1);
    sp_vec3 seen = sp_quat_rotate(sp_quat_inverse(view.rotation), sp_vec3_sub(at, view.position));
    bool is_in_picture = -seen.z > 0 && fabs(seen.x) < 3 - seen.z * tan(sp_radians(30)) * 21 / 9;
    assert_true(sp_vec3_length(seen) > (is_in_picture ? 150 : 40));
    SP_EACH (const sp_car, other, &flow->cars) {
        if (other->is_in_use && other != car) {
            sp_oblong own = sp_car_oblong(flow, car, 0);
            sp_oblong theirs = sp_car_oblong(flow, other, 0);
            own.half_length += sp_vec2_dot(own.forward, theirs.forward) > 0.9 ? 4 : 0;
            assert_false(sp_oblongs_overlap(&own, &theirs));
        }
    }
}

/// A car is taken away in each tick, so that another has to come.
TEST(of_1000_spawns_none_is_near_and_in_view_bunched_or_in_a_cutscene)
{
    scene s = open_scene(
        NO_PASSERS_BY ", 'traffic': {'FollowsHour': false, 'Density': 0.6, 'ShowDistance': 150}",
        test_format("%s, {'Transform': {'Position': [60, 0, 60]}, 'DensityZone': {'Size': [40, 40], 'Closed': true}}",
                    grid()));
    run_for(&s, 0.1);
    sp_fleet *fleet = sp_fleet_of(s.world);
    uint64_t first = fleet->totals.spawned;
    for (size_t tick = 0; fleet->totals.spawned < first + 1000; tick++) {
        assert_true(tick < 6000);
        sp_car *victim = &fleet->flow.cars.items[tick % fleet->flow.cars.count];
        if (victim->is_in_use && !victim->has_body) {
            sp_fleet_remove(fleet, victim, SP_LIFT_LEFT_BEHIND);
        }
        uint64_t looks[400] = {0};
        for (size_t i = 0; i < fleet->members.count; i++) {
            looks[i] = fleet->members.items[i].looks;
        }
        run_for(&s, SP_TICK_SECONDS);
        for (size_t i = 0; i < fleet->members.count; i++) {
            const sp_car *car = &fleet->flow.cars.items[i];
            sp_vec3 at = car->is_in_use ? sp_car_point(&fleet->flow, car, 0) : (sp_vec3){0, 0, 0};
            assert_false(fabs(at.x - 60) < 42 && fabs(at.z - 60) < 42);
            if (car->is_in_use && fleet->members.items[i].looks != looks[i]) {
                check_newcomer(&s, car);
            }
        }
    }
    test_watch_check(&s.watch);
    close_scene(&s);
}

TEST(a_change_of_tier_shows_no_jump_in_place_or_speed)
{
    scene s = open_scene("'traffic': {'Density': 0, 'PhysicalDistance': 30}, " NO_PASSERS_BY, EYE(0, 0),
                         "{'Road': {'Points': [[0, 0, -120], [0, 2, -40], [14, 5, 20], [0, 5, 120]]}}",
                         CAR("Car", -1.75, -110, 0, ""));
    run_for(&s, 3);
    sp_vec3 last = place_of(&s, "Car");
    sp_vec3 last_step = {0, 0, NAN};
    int changes = 0;
    for (bool was_riding = true; last.z < 70;) {
        run_for(&s, SP_TICK_SECONDS);
        sp_vec3 step = sp_vec3_sub(place_of(&s, "Car"), last);
        assert_false(sp_vec3_distance(step, last_step) > 0.012);
        bool is_riding = strcmp(test_get(s.world, "Car", "TrafficDriver.IsRiding"), "true") == 0;
        changes += is_riding != was_riding;
        was_riding = is_riding;
        last = place_of(&s, "Car");
        last_step = step;
    }
    assert_int_equal(changes, 2);
    close_scene(&s);
}

TEST(cars_follow_the_player_and_one_that_is_no_longer_ambient_is_kept)
{
    scene s = open_scene(NO_PASSERS_BY ", 'traffic': {'Radius': 150, 'ShowDistance': 100, 'Cars': [{'Model': "
                                       "'builtin:van', 'Handling': 'builtin:van'}]}",
                         grid());
    assert_string_equal(
        test_game_run(s.game, "WaitTicks(2)\n"
                              "local cars = Entity.Query('TrafficDriver'); Entity.Remove(cars[1], 'Ambient')\n"
                              "assert(Entity.Get(cars[1], 'Mesh').FilePath == 'builtin:van')\n"
                              "local eye = Entity.Get(Entity.FindByTag('Eye'), 'Transform')\n"
                              "eye.Position = Math.Vec3(800, 2, 0); Wait(1)\n"
                              "local left = Entity.Query('Vehicle')\n"
                              "assert(#cars > 3 and #left == 1 and left[1] == cars[1])\n"
                              "eye.Position = Math.Vec3(60, 2, 0); WaitTicks(3)\n"
                              "assert(Traffic.GetCounts().Physical > 0 and #Entity.Query('Seated', 'NPC') > 0)"),
        "");
    close_scene(&s);
}

static uint64_t hash_with_threads(const char *root, int threads)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/scene.json", root);
    desc.threads = threads;
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    test_game_step(game, 300);
    uint64_t hash = sp_state_hash(game->world);
    test_write(root, "dump.json", test_world_text(game->world, SP_SCENE_SNAPSHOT));
    sp_game_destroy(game);
    return hash;
}

TEST(traffic_is_the_same_at_any_thread_count_and_drives_on_from_a_dump)
{
    const char *root = test_project(test_format("{'entities': [" GROUND ", %s]}", grid()));
    assert_int_equal(hash_with_threads(root, 1), hash_with_threads(root, 3));
    test_write(root, "scene.json", test_read(test_format("%s/dump.json", root)));
    scene s = {test_game_start(root), .watch.is_loud = true};
    s.world = s.game->world;
    run_for(&s, 6);
    test_watch_check(&s.watch);
    assert_int_equal(sp_traffic_stats_of(s.world).crashes, 0);
    assert_true(s.watch.metres_driven > 1000);
    close_scene(&s);
}

/// The waypoint "WN", whose id is N. `next` has a digit for each that it leads to, and each of `fields` ends in a
/// comma.
static const char *point(int number, sp_vec3 at, const char *next, const char *fields)
{
    const char *ids = "";
    for (const char *digit = next; *digit; digit++) {
        ids = test_format("%s%s'000000000000000%c'", ids, digit == next ? "" : ", ", *digit);
    }
    return test_format("{'id': '%016d', 'tag': 'W%d', 'Transform': {'Position': [%f, %f, %f]}, "
                       "'TrafficWaypoint': {%s 'NextWaypoints': [%s]}}",
                       number, number, at.x, at.y, at.z, fields, ids);
}

#define AT(x, z) ((sp_vec3){x, 0.5, z})

/// A square of two-way streets round a junction, each street being one pair of points that name each other.
TEST(a_placed_network_with_two_way_streets_and_a_light_flows)
{
    scene s = open_scene(NO_PASSERS_BY ", 'traffic': {'FollowsHour': false}", EYE(0, 0),
                         point(1, AT(0, 0), "2345", "'HasTrafficLight': true,"),
                         point(2, AT(80, 0), "135", "'IsIntersection': true,"), point(3, AT(0, 80), "124", ""),
                         point(4, AT(-80, 0), "135", "'SpeedLimit': 6,"), point(5, AT(0, -80), "124", ""));
    run_for(&s, 50);
    test_watch_check(&s.watch);
    assert_int_equal(sp_traffic_stats_of(s.world).crashes, 0);
    assert_between(s.watch.metres_driven / s.watch.cars_seen, 120, 750);
    for (sp_query q = SP_QUERY(s.world, &sp_traffic_driver_component); sp_query_next(&q);) {
        assert_near(sp_vehicle_oblong(s.world, q.entity).centre.y, -0.1, 0.06);
    }
    close_scene(&s);
}

TEST(a_placed_light_a_limit_and_a_moved_waypoint_take_effect)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), CAR("Car", 0, -40, 0, ""), point(1, AT(0, -60), "2", "'SpeedLimit': 6,"),
                         point(2, AT(0, 0), "3", "'HasTrafficLight': true, 'LightCycleTime': 30, 'LightPhase': 0.5,"),
                         point(3, AT(0, 100), "", ""));
    run_for(&s, 4.5);
    assert_between(speed_of(&s, "Car"), 4.5, 6.1);
    run_for(&s, 10);
    assert_between(place_of(&s, "Car").z, -11, -2);
    test_set(s.world, "W3", "Transform.Position", "[80, 0, 0]");
    run_until(&s, place_of(&s, "Car").x > 60 && speed_of(&s, "Car") < 0.1, 25);
    assert_string_equal(held_by(&s, "Car"), "\"DEAD_END\"");
    close_scene(&s);
}

TEST(at_a_red_light_a_car_stops_behind_one_that_stands_just_over_the_line)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), CAR("Over", 0, -5.7, 0, ""), CAR("Car", 0, -25, 0, ""),
                         "{'Transform': {'Position': [0, 0, -1.5]}, 'GtaCharacter': {}}", point(1, AT(0, -60), "2", ""),
                         point(2, AT(0, 0), "3", "'HasTrafficLight': true, 'LightCycleTime': 30, 'LightPhase': 0.5,"),
                         point(3, AT(0, 100), "", ""));
    run_for(&s, 10);
    assert_between(place_of(&s, "Over").z - place_of(&s, "Car").z, 5.5, 8);
    assert_int_equal(sp_traffic_stats_of(s.world).crashes, 0);
    close_scene(&s);
}

TEST(a_car_does_not_circle_a_small_loop_for_want_of_a_better_way)
{
    scene s = open_scene("'traffic': {'Density': 0, 'PhysicalDistance': 0}, " NO_PASSERS_BY, EYE(0, 0),
                         CAR("Car", -1.75, -15, 0, ""), point(1, AT(0, -80), "2", ""), point(2, AT(0, 0), "13", ""),
                         point(3, AT(-4, 7), "4", ""), point(4, AT(4, 7), "2", ""));
    run_until(&s, place_of(&s, "Car").z < -30, 50);
    close_scene(&s);
}

/// A ladder of junctions with no room to wait between them, and a street from each end.
TEST(a_roaming_car_takes_a_short_way_through_a_knot_of_junctions)
{
    scene s =
        open_scene(NO_PASSERS_BY ", 'traffic': {'FollowsHour': false, 'PhysicalDistance': 0}", EYE(0, 0),
                   point(1, AT(0, 0), "237", ""), point(2, AT(14, 0), "14", ""), point(3, AT(0, 14), "145", ""),
                   point(4, AT(14, 14), "236", ""), point(5, AT(0, 28), "36", ""), point(6, AT(14, 28), "458", ""),
                   point(7, AT(0, -90), "1", ""), point(8, AT(14, 120), "6", ""));
    double longest = 0;
    for (int second = 0; second < 60; second++) {
        run_for(&s, 1);
        SP_EACH (const sp_car, car, &sp_traffic_flow(s.world)->cars) {
            longest =
                car->is_in_use && isfinite(car->pass_from) ? fmax(longest, car->pass_until - car->pass_from) : longest;
        }
    }
    assert_between(longest, 30, 100); // Left to chance, one is 117 m long.
    close_scene(&s);
}

TEST(a_faulty_network_gets_warnings_and_plays)
{
    const char *root =
        test_project(SCENE("'traffic': {}", EYE(0, 0), point(1, AT(0, -200), "1229", ""),
                           point(2, AT(0, 0), "3467", ""), point(3, AT(0, 200), "", ""), point(4, AT(0, 0), "5", ""),
                           point(5, AT(0, 0), "4", ""), "{'id': '0000000000000006', 'tag': 'Tree'}",
                           point(7, AT(1e8, 0), "1", ""), point(8, (sp_vec3){0, 50.5, 210}, "3", "")));
    const char *path = test_format("%s/scene.json", root);
    test_result checked = SPRAWL("check", path);
    assert_status(checked, 0);
    assert_contains(checked.err, "\"W1\" (0000000000000001) leads to itself");
    assert_contains(checked.err, "leads to 0000000000000009, which no entity has");
    assert_contains(checked.err, "leads to \"Tree\", which is no waypoint");
    assert_contains(checked.err, "\"W3\" (0000000000000003) is a dead end");
    assert_contains(checked.err, "is over 10000 m from \"W7\"");
    assert_contains(checked.err, "is 50 m above \"W3\", which is too steep");
    scene s = start_scene(root);
    s.watch.is_loud = false;
    run_for(&s, 40);
    assert_true(s.watch.metres_driven > 100);
    assert_int_equal(s.watch.overlaps, 0);
    close_scene(&s);
}

TEST(a_streamed_waypoint_gets_a_warning)
{
    const char *root = test_cells("{'entities': [{'tag': 'Corner', 'Streamed': {}, 'TrafficWaypoint': {}}]}");
    test_result checked = SPRAWL("check", test_format("%s/scene.json", root));
    assert_status(checked, 0);
    assert_contains(checked.err, "is Streamed, so its links break");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_follows_the_setting_the_hour_and_the_zones),
        cmocka_unit_test(of_1000_spawns_none_is_near_and_in_view_bunched_or_in_a_cutscene),
        cmocka_unit_test(a_change_of_tier_shows_no_jump_in_place_or_speed),
        cmocka_unit_test(cars_follow_the_player_and_one_that_is_no_longer_ambient_is_kept),
        cmocka_unit_test(traffic_is_the_same_at_any_thread_count_and_drives_on_from_a_dump),
        cmocka_unit_test(a_placed_network_with_two_way_streets_and_a_light_flows),
        cmocka_unit_test(a_placed_light_a_limit_and_a_moved_waypoint_take_effect),
        cmocka_unit_test(at_a_red_light_a_car_stops_behind_one_that_stands_just_over_the_line),
        cmocka_unit_test(a_car_does_not_circle_a_small_loop_for_want_of_a_better_way),
        cmocka_unit_test(a_roaming_car_takes_a_short_way_through_a_knot_of_junctions),
        cmocka_unit_test(a_faulty_network_gets_warnings_and_plays),
        cmocka_unit_test(a_streamed_waypoint_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
