// How one driver behaves, on its own wheels.
#include "game/traffic.h"

#include "game/common/ambient.h"
#include "game/common/noise.h"
#include "game/common/seat.h"
#include "game/npc/npc.h"
#include "game/sound/sound.h"
#include "road/waypoint.h"
#include "support/cells.h"

static bool honks(const scene *s, const char *tag)
{
    const sp_vehicle_sound *sound = sp_get(s->world, test_entity(s->world, tag), &sp_vehicle_sound_component);
    return sound && sound->horn;
}

static bool is_driven(const scene *s, const char *tag)
{
    return sp_has(s->world, test_entity(s->world, tag), &sp_traffic_driver_component);
}

TEST(a_car_keeps_its_lane_and_the_limit)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(", 'SpeedLimit': 10"), CAR("Car", -1.2, -200, 10, ""));
    run_for(&s, 20);
    assert_between(speed_of(&s, "Car"), 9.3, 10.1);
    assert_near(place_of(&s, "Car").x, -1.75, 0.1);
    assert_true(vehicle_of(&s, "Car")->engine_force > 0);
    close_scene(&s);
}

TEST(a_follower_keeps_a_gap_that_grows_with_speed)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CAR("Slow", -1.75, -230, 0, "'Haste': 0.5"),
                         CAR("Fast", -1.75, -280, 0, ""));
    run_for(&s, 30);
    double speed = speed_of(&s, "Slow");
    assert_near(speed_of(&s, "Fast"), speed, 0.3);
    assert_near(place_of(&s, "Slow").z - place_of(&s, "Fast").z - 4.4, 2 + 1.2 * speed, 1.5);
    test_watch_check(&s.watch);
    close_scene(&s);
}

TEST(a_second_lane_is_used_to_overtake)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(", 'Lanes': 4"), CAR("Slow", -5.25, -230, 0, "'Haste': 0.4"),
                         CAR("Fast", -5.25, -280, 0, ""));
    run_until(&s, place_of(&s, "Fast").x > -2, 15);
    run_until(&s, place_of(&s, "Fast").z > place_of(&s, "Slow").z + 20, 20);
    test_watch_check(&s.watch);
    close_scene(&s);
}

TEST(a_car_waits_at_the_line_for_green_and_takes_its_turn)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CROSS_STREET, "{'Junction': {'LightCycleTime': 24}}",
                         CAR("North", -1.75, -50, 0, BOUND_FOR(60, 5)), CAR("East", -50, 1.75, 90, BOUND_FOR(70, 5)));
    run_until(&s,
              (speed_of(&s, "North") < 0.1 && place_of(&s, "North").z > -20) ||
                  (speed_of(&s, "East") < 0.1 && place_of(&s, "East").x > -20),
              14);
    assert_string_equal(held_by(&s, speed_of(&s, "North") < 0.1 ? "North" : "East"), "\"LIGHT\"");
    run_until(&s, !is_driven(&s, "North") && !is_driven(&s, "East"), 50);
    assert_vec3_near(place_of(&s, "East"), 70, 0.86, 2.3, 1);
    assert_between(place_of(&s, "North").x, 55, 62);
    assert_int_equal(s.watch.lights_passed, 2);
    test_watch_check(&s.watch);
    close_scene(&s);
}

TEST(a_side_street_gives_way_to_the_main_road)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(", 'Priority': true"), CROSS_STREET,
                         CAR("Main", -1.75, -62, 0, BOUND_FOR(-3, 200)), CAR("Side", -42, 1.75, 90, BOUND_FOR(200, 3)));
    run_until(&s, place_of(&s, "Main").z > 0, 15);
    assert_between(place_of(&s, "Side").x, -20, -5);
    assert_between(speed_of(&s, "Main"), 10, 15);
    run_until(&s, place_of(&s, "Side").x > 10, 10);
    test_watch_check(&s.watch);
    close_scene(&s);
}

TEST(a_car_does_not_enter_a_junction_that_it_cannot_leave)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(", 'Priority': true"), CROSS_STREET,
                         CAR("Stuck", -1.75, 12, 0, ""), CAR("Car", -1.75, -40, 0, BOUND_FOR(-3, 200)),
                         "{'tag': 'Child', 'Transform': {'Position': [-1.75, 0, 17]}, 'GtaCharacter': {}}");
    run_for(&s, 11);
    assert_string_equal(held_by(&s, "Stuck"), "\"PERSON\"");
    assert_string_equal(held_by(&s, "Car"), "\"FULL_EXIT\"");
    assert_between(place_of(&s, "Car").z, -16, -9);
    sp_world_delete_entity(s.world, test_entity(s.world, "Child"));
    run_until(&s, place_of(&s, "Car").z > 10, 15);
    close_scene(&s);
}

TEST(a_car_brakes_for_someone_in_the_road_and_in_the_end_honks_and_goes_round)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CAR("Car", -1.75, -50, 0, ""),
                         "{'tag': 'Man', 'Transform': {'Position': [-1.75, 0, 0]}, 'GtaCharacter': {}, 'Health': {}}");
    run_until(&s, place_of(&s, "Car").z > -20 && speed_of(&s, "Car") < 0.1, 15);
    assert_between(place_of(&s, "Car").z, -12, -3.5);
    run_until(&s, honks(&s, "Car"), 15);
    run_until(&s, place_of(&s, "Car").z > 20, 25);
    assert_vec3_near(place_of(&s, "Man"), -1.75, 0, 0, 0.05);
    test_watch_check(&s.watch);
    close_scene(&s);
}

TEST(a_car_goes_round_a_wreck_only_when_the_oncoming_lane_is_free)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), PARKED("Wreck", -1.75, 0, 25), CAR("Car", -1.75, -25, 0, ""),
                         CAR("Oncoming", 1.75, 62, 180, ""));
    run_until(&s, place_of(&s, "Car").z > 25, 30);
    assert_near(place_of(&s, "Car").x, -1.75, 0.3);
    assert_true(place_of(&s, "Oncoming").z < -20);
    assert_vec3_near(place_of(&s, "Wreck"), -1.75, 0.86, 0, 0.05);
    assert_int_equal(s.watch.overlaps + (int)sp_traffic_stats_of(s.world).crashes, 0);
    close_scene(&s);
}

#define BARRIER "{'tag': 'Barrier', 'Transform': {'Position': [0, 0.5, 0]}, 'BoxCollider': {'Size': [12, 0.5, 0.2]}}"

TEST(a_queue_with_no_way_back_waits_at_a_barrier_and_clears_when_it_goes)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(", 'OneWay': true, 'Lanes': 1"), BARRIER,
                         CAR("First", 0, -40, 0, ""), CAR("Second", 0, -55, 0, ""));
    run_for(&s, 30);
    assert_between(place_of(&s, "First").z, -14, -3);
    assert_string_equal(held_by(&s, "First"), "\"OBSTACLE\"");
    sp_world_delete_entity(s.world, test_entity(s.world, "Barrier"));
    run_until(&s, place_of(&s, "Second").z > 10, 12);
    test_watch_check(&s.watch);
    close_scene(&s);
}

TEST(cars_turn_back_one_by_one_before_a_barrier_and_keep_to_the_road)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), BARRIER, CAR("First", -1.75, -40, 0, ""),
                         CAR("Second", -1.75, -55, 0, ""));
    for (int tick = 0; tick < 10 * SP_TICKS_PER_SECOND || place_of(&s, "Second").z > -50; tick++) {
        assert_true(tick < 60 * SP_TICKS_PER_SECOND);
        run_for(&s, SP_TICK_SECONDS);
        assert_between(place_of(&s, "First").x, -3, 3);
        assert_true(place_of(&s, "First").z < -3);
    }
    assert_true(place_of(&s, "First").z < -100);
    assert_near(place_of(&s, "Second").x, 1.75, 0.3);
    assert_near(vehicle_of(&s, "First")->damage + vehicle_of(&s, "Second")->damage, 0, 0);
    test_watch_check(&s.watch);
    close_scene(&s);
}

#define BLOCK(x, z, half_x, half_z)                                                                                    \
    "{'Transform': {'Position': [" #x ", 0.5, " #z "]}, 'BoxCollider': {'Size': [" #half_x ", 0.5, " #half_z "]}}"

/// The way straight on is walled off for good. The turn is blocked too, but by something that a car can get round.
TEST(a_car_that_cannot_get_round_on_its_route_tries_a_much_longer_one)
{
    const char *ring =
        "{'Road': {'Points': [[300, 0, 0], [300, 0, 4000], [0, 0, 4000], [0, 0, 300]], 'LampSpacing': 0}}";
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(", 'OneWay': true, 'Lanes': 1"), CROSS_STREET, ring,
                         "{'Road': {'Points': [[300, 0, 0], [300, 0, 100], [0, 0, 100]], 'SpeedLimit': 1}}",
                         BLOCK(0, 6, 12, 0.2), BLOCK(6, 2.4, 0.4, 0.4), CAR("Car", 0, -40, 0, BOUND_FOR(0, 200)));
    run_until(&s, fabs(place_of(&s, "Car").x) > 30, 60);
    close_scene(&s);
}

TEST(a_car_turns_back_before_a_junction_that_is_blocked_every_way)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CROSS_STREET, BLOCK(0, -1.5, 12, 0.2),
                         CAR("Car", -1.75, -40, 0, ""));
    run_for(&s, 10);
    run_until(&s, place_of(&s, "Car").z < -60, 60);
    assert_near(place_of(&s, "Car").x, 1.75, 0.3);
    close_scene(&s);
}

static void make_ambient(scene *s, const char *tag)
{
    sp_add(s->world, test_entity(s->world, tag), &sp_ambient_component, &(sp_ambient){1000});
}

TEST(at_a_shot_an_ambient_driver_hurries_off_or_runs_if_held_up)
{
    scene s =
        open_scene(ONLY_OURS, "{'Transform': {'Position': [0, 5, 50]}, 'Camera': {}}", STREET(", 'SpeedLimit': 8"),
                   CAR("Held", -1.75, -12, 0, ""), CAR("Passing", 1.75, 40, 180, ""), CAR("Ours", 1.75, 70, 180, ""),
                   "{'tag': 'Man', 'Transform': {'Position': [-1.75, 0, 0]}, 'GtaCharacter': {}}");
    make_ambient(&s, "Held");
    make_ambient(&s, "Passing");
    run_for(&s, 7);
    sp_entity chauffeur = sp_seat_occupant(s.world, test_entity(s.world, "Held"), SP_DRIVER_SEAT);
    sp_event_emit(s.world, &sp_noise_event, &(sp_noise){.radius = 80, .kind = SP_NOISE_GUNSHOT});
    run_for(&s, 5);
    assert_false(is_driven(&s, "Held"));
    assert_int_equal(((const sp_npc *)sp_get(s.world, chauffeur, &sp_npc_component))->state, SP_NPC_FLEE);
    assert_true(sp_vec3_length(sp_transform_world_position(s.world, chauffeur)) > 15);
    assert_between(speed_of(&s, "Passing"), 10, 12.1);
    assert_true(is_driven(&s, "Ours") && speed_of(&s, "Ours") < 8.1);
    run_for(&s, 10);
    assert_between(speed_of(&s, "Passing"), 7, 8.3);
    close_scene(&s);
}

#define STREAMED(tag, x, z, more)                                                                                      \
    "{'tag': '" tag "', 'Streamed': {}, 'Transform': {'Position': [" #x ", 0.9, " #z "]" more "}"
#define SMALL_CELLS                                                                                                    \
    NO_PASSERS_BY ", 'traffic': {'Density': 0}, 'streaming': {'CellSize': 50, 'LoadDistance': 60, 'WakeDistance': "    \
                  "30, 'Overhang': 5}"

TEST(a_streamed_car_and_its_driver_stay_until_they_have_arrived)
{
    scene s =
        start_scene(test_cells(SCENE(SMALL_CELLS, EYE(0, 0), STREET(""), STREAMED("Car", -1.75, 0, "}, 'Vehicle': {}"),
                                     STREAMED("Driver", 5, 0, "}, 'NPC': {}"))));
    assert_string_equal(test_game_run(s.game,
                                      "local car, ended = Entity.FindByTag('Car'), nil\n"
                                      "assert(Vehicle.Enter(car, Entity.FindByTag('Driver')))\n"
                                      "Events.On('TrafficArrived', function(e) ended = e end)\n"
                                      "Traffic.DriveTo(car, Math.Vec3(-4, 0, 250))\n"
                                      "assert(WaitUntil(function() return ended end, 40) and not ended.GaveUp)"),
                        "");
    assert_true(sp_vehicle_leave(s.world, test_entity(s.world, "Driver")));
    run_until(&s, !test_is_loaded(s.world, "Car"), 5);
    close_scene(&s);
}

TEST(a_streamed_npc_rests_far_off_unless_it_is_under_orders_and_a_driver_waits_to_be_woken)
{
    scene s =
        start_scene(test_cells(SCENE(SMALL_CELLS, EYE(0, 0), STREET(""), STREAMED("Stroller", 20, 55, "}, 'NPC': {}"),
                                     STREAMED("Runner", 20, 0, "}, 'NPC': {}"),
                                     STREAMED("Car", 12, 55, ", 'Rotation': [0, 90, 0]}, 'TrafficDriver': {}"))));
    assert_string_equal(test_game_run(s.game,
                                      "local ended; Events.On('NPCArrived', function(e) ended = e end)\n"
                                      "NPC.RunTo(Entity.FindByTag('Runner'), Math.Vec3(200, 0, 0))\n"
                                      "assert(WaitUntil(function() return ended end, 60) and not ended.GaveUp)"),
                        "");
    run_until(&s, !test_is_loaded(s.world, "Runner"), 5);
    assert_vec3_near(place_of(&s, "Stroller"), 20, 0.9, 55, 1e-9);
    assert_string_equal(test_get(s.world, "Car", "TrafficDriver.StateTime"), "0");
    close_scene(&s);
}

TEST(a_car_pulls_over_for_a_siren_and_drives_on_after_it)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CAR("Car", -1.75, -100, 0, "'Haste': 0.6"),
                         PARKED("Police", 1.5, -170, 0));
    test_set(s.world, "Police", "Vehicle.SirenLights", "true");
    sp_vehicle_set_throttle(s.world, test_entity(s.world, "Police"), 0.6, NULL);
    run_until(&s, strcmp(held_by(&s, "Car"), "\"SIREN\"") == 0 && speed_of(&s, "Car") < 0.2, 20);
    assert_between(place_of(&s, "Car").x, -2.7, -2.2);
    run_until(&s, speed_of(&s, "Car") > 7, 20);
    run_for(&s, 2);
    assert_near(place_of(&s, "Car").x, -1.75, 0.15);
    close_scene(&s);
}

TEST(a_siren_in_the_traffic_is_not_held_up_by_those_whom_it_stops)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CAR("Ahead", -1.75, -100, 0, ""),
                         CAR("Ambulance", -1.75, -120, 0, ""), CAR("Oncoming", 1.75, 60, 180, ""));
    test_set(s.world, "Ambulance", "Vehicle.SirenLights", "true");
    run_until(&s, strcmp(held_by(&s, "Oncoming"), "\"SIREN\"") == 0, 15);
    run_until(&s, place_of(&s, "Ambulance").z > 60, 12);
    close_scene(&s);
}

TEST(after_a_crash_a_driver_honks_backs_off_and_goes_round)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CAR("Car", -1.75, -30, 0, "'Haste': 0.5"),
                         PARKED("Rammer", -1.75, 10, 180));
    sp_entity rammer = test_entity(s.world, "Rammer");
    sp_vehicle_set_throttle(s.world, rammer, 0.5, NULL);
    run_until(&s, honks(&s, "Car") && sp_traffic_stats_of(s.world).crashes == 1, 10);
    assert_string_equal(test_get(s.world, "Car", "TrafficDriver.State"), "\"SHAKEN\"");
    test_set(s.world, "Rammer", "DriveIntent", "{'Throttle': 0, 'Parked': true, 'Direct': false}");
    run_until(&s, place_of(&s, "Car").z > place_of(&s, "Rammer").z + 20, 40);
    assert_near(place_of(&s, "Car").x, -1.75, 0.3);
    assert_false(honks(&s, "Car"));
    close_scene(&s);
}

TEST(a_car_that_has_been_spun_round_finds_a_lane_again)
{
    scene s = open_scene(ONLY_OURS, EYE(0, 0), STREET(""), CAR("Car", -8, 0, -100, ""));
    run_until(&s, speed_of(&s, "Car") > 9, 30);
    assert_near(fabs(place_of(&s, "Car").x), 1.75, 0.4);
    close_scene(&s);
}

TEST(a_journey_with_no_way_there_ends_with_an_event)
{
    assert_lua(SCENE(ONLY_OURS, STREET(""), PARKED("Car", -1.75, 0, 0)),
               "local car, ended = Entity.FindByTag('Car'), nil\n"
               "Events.On('TrafficArrived', function(e) ended = e end)\n"
               "Traffic.DriveTo(car, Math.Vec3(800, 0, 0))\n"
               "WaitUntil(function() return ended end, 2)\n"
               "assert(ended.GaveUp and ended.Vehicle == car and not Entity.Get(car, 'TrafficDriver'))\n"
               "ended = nil; Traffic.DriveTo(car, Math.Vec3(-6, 0, 40))\n"
               "WaitUntil(function() return ended end, 20)\n"
               "assert(not ended.GaveUp and math.abs(Entity.Get(car, 'Transform').Position.z - 40) < 1.5)");
}

TEST(the_player_pulls_a_driver_out_and_takes_the_car)
{
    scene s = open_scene(ONLY_OURS, STREET(""), CAR("Car", -1.75, -12, 0, ""), "{'tag': 'Owner', 'NPC': {}}",
                         "{'tag': 'Player', 'Transform': {'Position': [-1.75, 0, 0]}, 'ThirdPersonController': {}}");
    sp_entity car = test_entity(s.world, "Car");
    assert_true(sp_vehicle_enter(s.world, car, test_entity(s.world, "Owner")));
    run_for(&s, 6);
    assert_string_equal(test_game_run(s.game, "local theft; Events.On('Carjacked', function(e) theft = e end)\n"
                                              "Input.Set('EnterExit', 1); WaitTicks(3); Input.Set('EnterExit', 0)\n"
                                              "assert(theft.Victim == Entity.FindByTag('Owner'))\n"
                                              "Wait(3); Input.Set('Throttle', 1); Wait(2)"),
                        "");
    assert_true(sp_entity_equal(sp_seat_driven_by(s.world, test_entity(s.world, "Player")), car));
    assert_false(is_driven(&s, "Car"));
    assert_true(speed_of(&s, "Car") > 5);
    assert_string_equal(test_get(s.world, "Owner", "NPC.State"), "\"FLEE\"");
    close_scene(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_keeps_its_lane_and_the_limit),
        cmocka_unit_test(a_follower_keeps_a_gap_that_grows_with_speed),
        cmocka_unit_test(a_second_lane_is_used_to_overtake),
        cmocka_unit_test(a_car_waits_at_the_line_for_green_and_takes_its_turn),
        cmocka_unit_test(a_side_street_gives_way_to_the_main_road),
        cmocka_unit_test(a_car_does_not_enter_a_junction_that_it_cannot_leave),
        cmocka_unit_test(a_car_brakes_for_someone_in_the_road_and_in_the_end_honks_and_goes_round),
        cmocka_unit_test(a_car_goes_round_a_wreck_only_when_the_oncoming_lane_is_free),
        cmocka_unit_test(a_queue_with_no_way_back_waits_at_a_barrier_and_clears_when_it_goes),
        cmocka_unit_test(cars_turn_back_one_by_one_before_a_barrier_and_keep_to_the_road),
        cmocka_unit_test(a_car_that_cannot_get_round_on_its_route_tries_a_much_longer_one),
        cmocka_unit_test(a_car_turns_back_before_a_junction_that_is_blocked_every_way),
        cmocka_unit_test(at_a_shot_an_ambient_driver_hurries_off_or_runs_if_held_up),
        cmocka_unit_test(a_streamed_car_and_its_driver_stay_until_they_have_arrived),
        cmocka_unit_test(a_streamed_npc_rests_far_off_unless_it_is_under_orders_and_a_driver_waits_to_be_woken),
        cmocka_unit_test(a_car_pulls_over_for_a_siren_and_drives_on_after_it),
        cmocka_unit_test(a_siren_in_the_traffic_is_not_held_up_by_those_whom_it_stops),
        cmocka_unit_test(after_a_crash_a_driver_honks_backs_off_and_goes_round),
        cmocka_unit_test(a_car_that_has_been_spun_round_finds_a_lane_again),
        cmocka_unit_test(a_journey_with_no_way_there_ends_with_an_event),
        cmocka_unit_test(the_player_pulls_a_driver_out_and_takes_the_car),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
