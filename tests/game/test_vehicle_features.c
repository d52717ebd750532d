// Gears, nitro, damage, righting, and driving from scripts.
#include "game/driving.h"

#include "game/vehicle/vehicle.h"
#include "support/game.h"

#define SCENE                                                                                                          \
    "{'entities': [" GROUND ", {'tag': 'Car', 'Transform': {'Position': [0, 0.86, 0]}, 'VehicleInteraction': {}},"     \
    "{'tag': 'Player', 'Transform': {'Position': [30, 0, 0]}, 'ThirdPersonController': {}}]}"

#define LUA_CAR "local e = Entity.FindByTag('Car') local car = Entity.Get(e, 'Vehicle') "

TEST(it_changes_up_to_its_top_speed_and_down_again)
{
    sp_world *world = start_car("'Gears': 4, 'TopSpeedKmh': 120, 'ReverseSpeedKmh': 15", NULL);
    double gear = 1;
    double rpm = 0;
    for (int i = 0; i < 1200; i++) {
        hold(world, SP_ACTION_THROTTLE, 1, 1);
        double next = number_of(world, "Car", "Vehicle.Gear");
        assert_between(next, gear, gear + 1);
        assert_true(next == gear || number_of(world, "Car", "Vehicle.Rpm") < rpm - 1000);
        gear = next;
        rpm = number_of(world, "Car", "Vehicle.Rpm");
    }
    assert_near(gear, 4, 0);
    assert_between(speed_kmh(world), 116, 120);
    hold(world, SP_ACTION_BRAKE, 1, 420);
    assert_string_equal(test_get(world, "Car", "Vehicle.Gear"), "-1");
    assert_between(speed_kmh(world), -15, -14);
    sp_world_destroy(world);
}

TEST(nitro_adds_its_force_until_it_runs_out)
{
    sp_world *world = start_car("'NitroSeconds': 1, 'NitroForce': 6000", NULL);
    hold(world, SP_ACTION_SPRINT, 1, 59);
    assert_true(flag_of(world, "Car", "Vehicle.IsBoosting"));
    assert_near(speed_kmh(world) / 3.6, 6000.0 / 1200, 0.15);
    hold(world, SP_ACTION_SPRINT, 1, 30);
    assert_false(flag_of(world, "Car", "Vehicle.IsBoosting"));
    assert_string_equal(test_get(world, "Car", "Vehicle.NitroSeconds"), "0");
    assert_true(speed_kmh(world) / 3.6 < 5);
    sp_world_destroy(world);
}

TEST(damage_weakens_the_engine_and_a_wreck_has_none)
{
    sp_world *world = start_car(NULL, NULL);
    test_set(world, "Car", "Vehicle.Damage", "0.5");
    hold(world, SP_ACTION_THROTTLE, 1, 1);
    assert_near(number_of(world, "Car", "Vehicle.EngineForce"), 0.75 * 5600, 1e-6);
    test_set(world, "Car", "Vehicle.Damage", "1");
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    assert_near(speed_kmh(world), 0, 0.01);
    test_set(world, "Car", "Vehicle.Damage", "0");
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    assert_true(speed_kmh(world) > 15);
    sp_world_destroy(world);
}

static double damage_from(const char *fields, const char *obstacle, double kmh, int *wrecks)
{
    sp_world *world = start_car(fields, obstacle);
    set_speed(world, kmh);
    double reported = 0;
    *wrecks = 0;
    for (int i = 0; i < 60; i++) {
        sp_event_span tick = {sp_events_next_number(world), UINT64_MAX};
        idle(world, 1);
        sp_event_reader reader = sp_events_read(world, &sp_vehicle_damaged_event, tick);
        for (const sp_vehicle_damage *event; (event = sp_event_next(&reader)) != NULL;) {
            assert_int_equal(event->other, sp_node_id(world, test_entity(world, "Obstacle")));
            reported += event->amount;
        }
        reader = sp_events_read(world, &sp_vehicle_wrecked_event, tick);
        *wrecks += sp_event_next(&reader) != NULL;
    }
    assert_near(number_of(world, "Car", "Vehicle.Damage"), reported, 1e-9);
    sp_world_destroy(world);
    return reported;
}

TEST(a_crash_damages_it_by_the_speed_that_it_loses)
{
    const char *wall = block("Obstacle", (sp_vec3){0, 2, 4}, (sp_vec3){9, 2, 0.5});
    const char *crate = "{'tag': 'Obstacle', 'Transform': {'Position': [0, 0.5, 4]}, 'RigidBody': {'Mass': 20},"
                        "'BoxCollider': {}}";
    int wrecks = 0;
    for (int kmh = 36; kmh <= 180; kmh += 36) {
        assert_near(damage_from(NULL, wall, kmh, &wrecks), (kmh / 3.6 - 3) / 80, 0.03);
    }
    assert_near(damage_from(NULL, wall, 10, &wrecks), 0, 0);
    assert_near(damage_from(NULL, crate, 72, &wrecks), 0, 0);
    assert_near(damage_from("'Toughness': 0", wall, 72, &wrecks), 0, 0);
    assert_int_equal(wrecks, 0);
    assert_near(damage_from("'Toughness': 10", wall, 72, &wrecks), 1, 0);
    assert_int_equal(wrecks, 1);
}

TEST(a_flipped_vehicle_lies_there_until_its_driver_steers)
{
    static const char *const kinds[] = {"sedan", "sports", "bus"};
    static const char *const falls[] = {"[0, 0, 180]", "[0, 30, 90]", "[0, 0, -90]"};
    for (size_t i = 0; i < SP_COUNT(kinds) * SP_COUNT(falls); i++) {
        sp_world *world = start_on_ground(
            test_format("{'tag': 'Car', 'Transform': {'Position': [0, 1.5, 0], 'Rotation': %s}, 'Mesh': {},"
                        "'Vehicle': {'UseKeyboardInput': true, 'Handling': 'builtin:%s'}}",
                        falls[i % 3], kinds[i / 3]));
        idle(world, 240);
        assert_true(flag_of(world, "Car", "Vehicle.IsFlipped"));
        double damage = number_of(world, "Car", "Vehicle.Damage");
        hold(world, SP_ACTION_STEER, 1, 5);
        idle(world, 180);
        assert_true(axis_of(world, "Car", SP_UP).y > 0.99);
        assert_false(flag_of(world, "Car", "Vehicle.IsFlipped"));
        assert_near(number_of(world, "Car", "Vehicle.Damage"), damage, 0.01);
        sp_world_destroy(world);
    }
}

TEST(a_script_drives_steers_left_brakes_and_reverses)
{
    assert_lua(SCENE, LUA_CAR "Vehicle.SetThrottle(e, 0.5) Vehicle.SetSteering(e, 0.2) Wait(2)\n"
                              "assert(car.EngineForce == 2800 and car.SteeringAngle == 0.2)\n"
                              "assert(Entity.GetPosition(e) > 0.5, 'left is +X')\n"
                              "Vehicle.SetThrottle(e, 0) Vehicle.SetBrake(e, 7) Vehicle.SetSteering(e, -9) Wait(3)\n"
                              "assert(car.BrakeForce == 13000 and car.SteeringAngle == -0.62)\n"
                              "assert(math.abs(car.SpeedKmh) < 0.01, 'the brake must not reverse')\n"
                              "Vehicle.SetBrake(e, -1) Vehicle.SetThrottle(e, -1) Wait(1)\n"
                              "assert(car.SpeedKmh < -5 and car.Gear == -1)\n"
                              "Vehicle.SetHandbrake(e, true) Wait(2) assert(math.abs(car.SpeedKmh) < 0.01)\n"
                              "Vehicle.SetHandbrake(e, false) Vehicle.SetThrottle(e, 1) car.NitroSeconds = 5\n"
                              "Vehicle.SetNitro(e, true) WaitTicks(2) assert(car.IsBoosting)\n");
}

TEST(writing_the_forces_and_the_angle_drives_it_too)
{
    assert_lua(SCENE, LUA_CAR "Wait(3) car.EngineForce = 2400 car.SteeringAngle = 0.1 Wait(1)\n"
                              "assert(math.abs(car.SpeedKmh - 7.2) < 0.2 and car.SteeringAngle == 0.1)\n"
                              "car.EngineForce = 0 car.BrakeForce = 6500 Wait(1)\n"
                              "assert(math.abs(car.SpeedKmh) < 0.01 and car.BrakeForce == 6500)\n");
}

TEST(a_script_seats_the_player_and_drives_until_the_player_takes_over)
{
    assert_lua(SCENE, LUA_CAR "local player = Entity.FindByTag('Player')\n"
                              "assert(not Vehicle.Enter(e, e) and not Vehicle.Leave(player))\n"
                              "assert(Vehicle.Enter(e, player) and Vehicle.GetOccupant(e) == player)\n"
                              "assert(Vehicle.GetOccupant(e, 1) == nil and not Vehicle.Enter(e, player))\n"
                              "Vehicle.SetThrottle(e, 1) Wait(1) assert(car.SpeedKmh > 15)\n"
                              "Input.Set('Brake', 1) WaitTicks(2) Input.Set('Brake', 0) WaitTicks(2)\n"
                              "assert(car.EngineForce == 0)\n"
                              "assert(Vehicle.Leave(player) and Vehicle.GetOccupant(e) == nil)\n"
                              "Entity.Get(e, 'Transform').Rotation = Math.Vec3(0, 0, 180) Wait(4)\n"
                              "assert(car.IsFlipped) Vehicle.SetUpright(e) Wait(3) assert(not car.IsFlipped)\n");
}

TEST(it_stays_upright_with_the_wheels_forced_to_full_lock_at_speed)
{
    sp_world *world = start_car(NULL, NULL);
    set_speed(world, 120);
    sp_entity car = test_entity(world, "Car");
    for (int i = 0; i < 240; i++) {
        assert_true(sp_vehicle_set_throttle(world, car, 1, NULL));
        assert_true(sp_vehicle_set_steering(world, car, i < 120 ? 0.62 : -0.62, NULL));
        idle(world, 1);
        assert_true(axis_of(world, "Car", SP_UP).y > 0.99);
    }
    sp_world_destroy(world);
}

TEST(bad_calls_are_refused_and_change_nothing)
{
    sp_world *world = start_car(NULL, NULL);
    sp_entity car = test_entity(world, "Car");
    sp_error err;
    assert_false(sp_vehicle_set_throttle(world, car, NAN, &err));
    assert_contains(err.message, "finite");
    assert_false(sp_vehicle_set_steering(world, car, INFINITY, NULL));
    assert_false(flag_of(world, "Car", "DriveIntent.Direct"));
    assert_false(sp_vehicle_set_brake(world, test_entity(world, "Ground"), 1, &err));
    assert_contains(err.message, "no Vehicle");
    assert_false(sp_entity_set_number(world, car, "Vehicle.Gears", 0, NULL));
    assert_false(sp_entity_set_number(world, car, "Vehicle.MaxEngineForce", -1, NULL));
    assert_false(sp_entity_set_number(world, car, "Vehicle.Grip", NAN, NULL));
    assert_false(sp_entity_set_json(world, car, "Vehicle.Wheels", "[{\"WheelRadius\": 0}]", NULL));
    sp_world_delete_entity(world, car);
    assert_false(sp_vehicle_set_upright(world, car, &err));
    assert_contains(err.message, "no longer exists");
    sp_world_destroy(world);
    assert_contains(test_lua(SCENE, LUA_CAR "Vehicle.SetThrottle(e, 0/0)"), "SetThrottle");
}

TEST(extreme_settings_leave_a_world_that_can_be_saved_and_loaded)
{
    static const char *const extremes[][2] = {
        {"RigidBody.Mass", "0"},
        {"RigidBody.Mass", "1e-9"},
        {"RigidBody.Mass", "1e9"},
        {"BoxCollider.Size", "[0, 0, 0]"},
        {"Transform.Scale", "[0, 0, 0]"},
        {"Transform.Scale", "[-1, -1, -1]"},
        {"Vehicle.MaxEngineForce", "1e9"},
        {"Vehicle.MaxBrakeForce", "0"},
        {"Vehicle.MaxSteering", "0"},
        {"Vehicle.Grip", "0"},
        {"Vehicle.Gears", "1"},
        {"Vehicle.ReverseSpeedKmh", "0"},
        {"Vehicle.Wheels", "[{}]"},
        {"Vehicle.Wheels", "[{'IsFrontWheel': true, 'SuspensionStiffness': 1e4}]"},
        {"Vehicle.NitroForce", "1e9"},
    };
    for (size_t i = 0; i < SP_COUNT(extremes); i++) {
        sp_world *world = start_car("'NitroSeconds': 1", NULL);
        test_set(world, "Car", extremes[i][0], extremes[i][1]);
        for (int tick = 0; tick < 60; tick++) {
            sp_input input = {.actions = {[SP_ACTION_STEER] = 1, [SP_ACTION_SPRINT] = 1}};
            input.actions[tick < 30 ? SP_ACTION_THROTTLE : SP_ACTION_BRAKE] = 1;
            input.actions[SP_ACTION_HANDBRAKE] = tick > 50;
            test_world_step(world, &input, 1);
        }
        sp_world_destroy(test_world_load(test_world_text(world, SP_SCENE_SNAPSHOT)));
        sp_world_destroy(world);
    }
}

TEST(each_wheel_draws_its_ray_down_to_the_road)
{
    sp_world *world = start_car(NULL, NULL);
    sp_debug_lines lines = {0};
    sp_vehicle_debug_lines(world, &lines);
    int rays = 0;
    SP_EACH (sp_debug_line, line, &lines) {
        rays += line->from.y > 0.5 && fabs(line->to.y) < 0.002;
    }
    assert_int_equal(rays, 4);
    sp_array_deinit(&lines);
    sp_world_destroy(world);
}

TEST(a_toy_car_drives_and_turns_on_its_wheels)
{
    static const char *const scales[] = {"[0.3, 0.3, 0.3]", "[0.1, 0.1, 0.1]", "[0.03, 0.03, 0.03]"};
    for (size_t i = 0; i < SP_COUNT(scales); i++) {
        sp_world *world = start_car(NULL, NULL);
        test_set(world, "Car", "Transform.Scale", scales[i]);
        idle(world, 120);
        hold(world, SP_ACTION_THROTTLE, 1, 120);
        assert_true(report("toy's way", position_of(world, "Car").z) > 4);
        assert_near(position_of(world, "Car").x, 0, 0.5);
        test_world_step(world, &(sp_input){.actions = {[SP_ACTION_THROTTLE] = 0.3, [SP_ACTION_STEER] = 1}}, 60);
        assert_true(axis_of(world, "Car", SP_UP).y > 0.95);
        assert_true(position_of(world, "Car").x < -0.5);
        sp_world_destroy(world);
    }
}

TEST(a_car_that_shrinks_and_grows_again_stays_on_its_wheels)
{
    static const char *const scales[] = {"[0, 0, 0]", "[0.01, 0.01, 0.01]", "[0.1, 0.1, 0.1]"};
    for (size_t i = 0; i < SP_COUNT(scales); i++) {
        sp_world *world = start_car(NULL, NULL);
        hold(world, SP_ACTION_THROTTLE, 1, 60);
        test_set(world, "Car", "Transform.Scale", scales[i]);
        for (int tick = 0; tick < 360; tick++) {
            if (tick == 180) {
                test_set(world, "Car", "Transform.Scale", "[1, 1, 1]");
            }
            idle(world, 1);
            assert_true(axis_of(world, "Car", SP_UP).y > 0.9);
            assert_between(position_of(world, "Car").y, 0, 1.5);
        }
        assert_near(position_of(world, "Car").y, 0.86, 0.02);
        sp_world_destroy(world);
    }
}

TEST(a_moving_car_that_is_resumed_from_a_dump_differs_only_by_rounding)
{
    sp_world *world = start_on_ground("{'tag': 'Car', 'Transform': {'Position': [0, 1, 0]}, 'Vehicle': {},"
                                      " 'DriveIntent': {'Throttle': 1, 'Steer': 0.3, 'Parked': false}}");
    idle(world, 100);
    sp_world *resumed = test_world_start(test_world_text(world, SP_SCENE_SNAPSHOT));
    idle(world, 120);
    idle(resumed, 120);
    assert_true(speed_kmh(resumed) > 30);
    assert_near(sp_vec3_distance(position_of(world, "Car"), position_of(resumed, "Car")), 0, 1e-10);
    sp_world_destroy(resumed);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_changes_up_to_its_top_speed_and_down_again),
        cmocka_unit_test(nitro_adds_its_force_until_it_runs_out),
        cmocka_unit_test(damage_weakens_the_engine_and_a_wreck_has_none),
        cmocka_unit_test(a_crash_damages_it_by_the_speed_that_it_loses),
        cmocka_unit_test(a_flipped_vehicle_lies_there_until_its_driver_steers),
        cmocka_unit_test(a_script_drives_steers_left_brakes_and_reverses),
        cmocka_unit_test(writing_the_forces_and_the_angle_drives_it_too),
        cmocka_unit_test(a_script_seats_the_player_and_drives_until_the_player_takes_over),
        cmocka_unit_test(it_stays_upright_with_the_wheels_forced_to_full_lock_at_speed),
        cmocka_unit_test(bad_calls_are_refused_and_change_nothing),
        cmocka_unit_test(extreme_settings_leave_a_world_that_can_be_saved_and_loaded),
        cmocka_unit_test(each_wheel_draws_its_ray_down_to_the_road),
        cmocka_unit_test(a_toy_car_drives_and_turns_on_its_wheels),
        cmocka_unit_test(a_car_that_shrinks_and_grows_again_stays_on_its_wheels),
        cmocka_unit_test(a_moving_car_that_is_resumed_from_a_dump_differs_only_by_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
