// How a script's controls, a driver's and the parking brake share a vehicle.
#include "game/driving.h"

#include <sprawl/vehicle.h>

#define CAR_ID "'00000000000000aa'"

TEST(a_car_tows_a_trailer_that_is_not_parked)
{
    sp_world *world = start_on_ground(
        "{'id': " CAR_ID ", 'tag': 'Car', 'Transform': {'Position': [0, 1, 0]}, 'Vehicle': {'UseKeyboardInput': true}},"
        "{'tag': 'Trailer', 'Transform': {'Position': [0, 1, -5]}, 'Vehicle': {}, 'RigidBody': {'Mass': 500},"
        " 'BallJoint': {'ConnectedBody': " CAR_ID ", 'Anchor': [0, 0, 2.5]}}");
    idle(world, 60);
    test_set(world, "Trailer", "DriveIntent.Parked", "false");
    hold(world, SP_ACTION_THROTTLE, 1, 240);
    assert_true(number_of(world, "Trailer", "Vehicle.SpeedKmh") > 25);
    sp_world_destroy(world);
}

TEST(on_a_slope_it_rolls_unless_it_is_parked_or_driven)
{
    for (int i = 0; i < 3; i++) {
        sp_world *world = start_on_ground(
            "{'Transform': {'Position': [0, 30, 0], 'Rotation': [20, 0, 0]}, 'BoxCollider': {'Size': [20, 0.5, 80]}},"
            "{'tag': 'Car', 'Transform': {'Position': [0, 31.5, 0], 'Rotation': [20, 0, 0]}, 'Vehicle': {}}");
        idle(world, 120);
        test_set(world, "Car", "DriveIntent.Parked", i == 0 ? "true" : "false");
        test_set(world, "Car", "Vehicle.UseKeyboardInput", i == 1 ? "true" : "false");
        idle(world, 120);
        assert_true(i == 2 ? speed_kmh(world) > 10 : fabs(speed_kmh(world)) < 0.1);
        sp_world_destroy(world);
    }
}

TEST(nitro_and_the_handbrake_keep_the_other_controls)
{
    sp_world *world = start_on_ground("{'tag': 'Car', 'Vehicle': {}, 'DriveIntent': {'Throttle': 1, 'Steer': 0.5}}");
    sp_entity car = test_entity(world, "Car");
    assert_true(sp_vehicle_set_nitro(world, car, true, NULL));
    assert_true(sp_vehicle_set_handbrake(world, car, true, NULL));
    assert_near(number_of(world, "Car", "DriveIntent.Throttle"), 1, 0);
    assert_near(number_of(world, "Car", "DriveIntent.Steer"), 0.5, 0);
    assert_true(sp_vehicle_set_throttle(world, car, 0.5, NULL));
    assert_true(flag_of(world, "Car", "DriveIntent.Nitro"));
    assert_true(flag_of(world, "Car", "DriveIntent.Handbrake"));
    sp_world_destroy(world);
}

TEST(a_scripts_nitro_burns_while_the_player_drives_until_they_use_their_own)
{
    sp_world *world = start_car("'NitroSeconds': 10", NULL);
    hold(world, SP_ACTION_THROTTLE, 1, 30);
    assert_true(sp_vehicle_set_nitro(world, test_entity(world, "Car"), true, NULL));
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    assert_near(number_of(world, "Car", "Vehicle.NitroSeconds"), 9, 0.02);
    hold(world, SP_ACTION_SPRINT, 1, 1);
    hold(world, SP_ACTION_THROTTLE, 1, 1);
    assert_false(flag_of(world, "Car", "Vehicle.IsBoosting"));
    sp_world_destroy(world);
}

TEST(a_car_that_is_made_kinematic_reports_no_speed)
{
    sp_world *world = start_car(NULL, NULL);
    set_speed(world, 50);
    test_set(world, "Car", "RigidBody.IsKinematic", "true");
    idle(world, 2);
    assert_near(speed_kmh(world), 0, 0);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_tows_a_trailer_that_is_not_parked),
        cmocka_unit_test(on_a_slope_it_rolls_unless_it_is_parked_or_driven),
        cmocka_unit_test(nitro_and_the_handbrake_keep_the_other_controls),
        cmocka_unit_test(a_scripts_nitro_burns_while_the_player_drives_until_they_use_their_own),
        cmocka_unit_test(a_car_that_is_made_kinematic_reports_no_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
