#include "game/driving.h"

static double seconds_to_reach(sp_world *world, double kmh)
{
    int ticks = 0;
    for (; speed_kmh(world) < kmh && ticks < 1200; ticks++) {
        hold(world, SP_ACTION_THROTTLE, 1, 1);
    }
    return ticks / 60.0;
}

static double stopping_distance(sp_world *world)
{
    sp_vec3 start = position_of(world, "Car");
    for (int i = 0; speed_kmh(world) > 1 && i < 1200; i++) {
        hold(world, SP_ACTION_BRAKE, 1, 1);
    }
    return sp_vec3_distance(position_of(world, "Car"), start);
}

TEST(the_default_car_accelerates_and_stops_like_a_car_in_a_straight_line)
{
    sp_world *world = start_car(NULL, NULL);
    assert_true(flag_of(world, "Car", "RigidBody.IsGrounded"));
    assert_between(report("0 to 100 km/h, s", seconds_to_reach(world, 100)), 6, 10);
    assert_between(report("100 km/h to 0, m", stopping_distance(world)), 30, 50);
    assert_near(position_of(world, "Car").x, 0, 0.05);
    sp_world_destroy(world);
}

TEST(engine_and_brake_forces_give_their_accelerations)
{
    sp_world *world = start_car(NULL, NULL);
    test_set(world, "Car", "Vehicle.MaxEngineForce", "2400");
    test_set(world, "Car", "Vehicle.MaxBrakeForce", "6000");
    assert_near(seconds_to_reach(world, 36), 10 / 2.0, 0.1);
    assert_near(number_of(world, "Car", "Vehicle.EngineForce"), 2400, 1e-9);
    assert_near(stopping_distance(world), 10.0 * 10 / (2 * 5), 0.3);
    sp_world_destroy(world);
}

TEST(the_brake_reverses_from_a_standstill)
{
    sp_world *world = start_car(NULL, NULL);
    set_speed(world, 30);
    hold(world, SP_ACTION_BRAKE, 1, 300);
    assert_between(speed_kmh(world), -33, -28);
    hold(world, SP_ACTION_THROTTLE, 1, 120);
    assert_true(speed_kmh(world) > 10);
    sp_world_destroy(world);
}

TEST(steering_right_turns_right_and_narrows_with_speed)
{
    sp_world *world = start_car(NULL, NULL);
    test_set(world, "Car", "Vehicle.MaxSteering", "0.5");
    hold(world, SP_ACTION_STEER, 1, 30);
    assert_near(number_of(world, "Car", "Vehicle.SteeringAngle"), -0.5, 1e-9);
    test_world_step(world, &(sp_input){.actions = {[SP_ACTION_STEER] = 1, [SP_ACTION_THROTTLE] = 1}}, 90);
    assert_true(position_of(world, "Car").x < -2); // Facing +Z, right is -X.
    idle(world, 30);
    seconds_to_reach(world, 100);
    hold(world, SP_ACTION_STEER, -1, 30);
    assert_between(number_of(world, "Car", "Vehicle.SteeringAngle"), 0.03, 0.1);
    sp_world_destroy(world);
}

TEST(it_takes_a_street_corner_and_straightens_out)
{
    sp_world *world = start_car(NULL, NULL);
    set_speed(world, 35);
    sp_vec3 start = position_of(world, "Car");
    for (int i = 0; axis_of(world, "Car", FORWARD).z > 0.12 && i < 600; i++) {
        hold(world, SP_ACTION_STEER, -1, 1);
    }
    assert_between(report("corner at 35 km/h, m ahead", position_of(world, "Car").z - start.z), 5, 11);
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    assert_near(axis_of(world, "Car", FORWARD).z, 0, 0.1);
    sp_world_destroy(world);
}

TEST(it_neither_rolls_nor_spins_at_full_lock)
{
    for (int kmh = 40; kmh <= 160; kmh += 40) {
        sp_world *world = start_car(NULL, NULL);
        set_speed(world, kmh);
        double least_upright = 1;
        for (int i = 0; i < 240; i++) {
            sp_input input = {.actions = {[SP_ACTION_STEER] = i / 60 % 2 ? 1 : -1}};
            input.actions[i < 200 ? SP_ACTION_THROTTLE : SP_ACTION_BRAKE] = 1;
            test_world_step(world, &input, 1);
            sp_motion motion;
            assert_true(sp_physics_motion(world, test_entity(world, "Car"), &motion));
            assert_between(sp_vec3_dot(sp_vec3_normalize(motion.velocity), axis_of(world, "Car", FORWARD)), 0.93, 1.01);
            least_upright = fmin(least_upright, axis_of(world, "Car", SP_UP).y);
        }
        assert_between(report("lean in a slalom, degrees", sp_degrees(acos(least_upright))), 0.5, 6);
        sp_world_destroy(world);
    }
}

TEST(the_handbrake_swings_the_tail_round_and_the_car_recovers)
{
    double ahead[2];
    for (int handbrake = 0; handbrake <= 1; handbrake++) {
        sp_world *world = start_car(NULL, NULL);
        set_speed(world, 60);
        test_world_step(world, &(sp_input){.actions = {[SP_ACTION_STEER] = 1, [SP_ACTION_HANDBRAKE] = handbrake}}, 50);
        ahead[handbrake] = report("turned, degrees", sp_degrees(acos(axis_of(world, "Car", FORWARD).z)));
        hold(world, SP_ACTION_THROTTLE, 1, 180);
        assert_true(speed_kmh(world) > 30);
        assert_near(number_of(world, "Car", "RigidBody.AngularVelocity[1]"), 0, 0.01);
        sp_world_destroy(world);
    }
    assert_true(ahead[1] > 1.5 * ahead[0]);
}

TEST(it_mounts_a_kerb_slowly_or_fast)
{
    for (int kmh = 0; kmh <= 80; kmh += 40) {
        sp_world *world = start_car(NULL, block("Pavement", (sp_vec3){0, 0, 203}, (sp_vec3){50, 0.15, 200}));
        double height = position_of(world, "Car").y;
        set_speed(world, kmh);
        hold(world, SP_ACTION_THROTTLE, 0.5, 180);
        assert_near(position_of(world, "Car").y, height + 0.15, 0.01);
        assert_true(speed_kmh(world) > kmh + 5);
        sp_world_destroy(world);
    }
}

TEST(its_wheels_pass_through_triggers)
{
    sp_world *world = start_car(NULL, "{'Transform': {'Position': [0, 0, 10]}, "
                                      "'BoxCollider': {'Size': [9, 0.3, 9], 'IsTrigger': true}}");
    double height = position_of(world, "Car").y;
    hold(world, SP_ACTION_THROTTLE, 1, 120);
    assert_near(position_of(world, "Car").y, height, 0.005);
    sp_world_destroy(world);
}

TEST(an_empty_car_stays_parked_on_a_slope_and_falls_asleep)
{
    static const char *const slopes[] = {"[0, 0, 0]", "[5, 0, 0]", "[20, 0, 0]", "[0, 0, 20]"};
    for (size_t i = 0; i < SP_COUNT(slopes); i++) {
        sp_world *world = test_world_start(
            test_format("{'entities': [{'Transform': {'Rotation': %s}, 'BoxCollider': {'Size': [50, 0.1, 50]}},"
                        "{'tag': 'Car', 'Transform': {'Position': [0, 1.2, 0], 'Rotation': %s}, 'Vehicle': {}}]}",
                        slopes[i], slopes[i]));
        idle(world, 90);
        sp_vec3 start = position_of(world, "Car");
        hold(world, SP_ACTION_THROTTLE, 1, 300);
        assert_near(sp_vec3_distance(position_of(world, "Car"), start), 0, 0.002);
        assert_int_equal(sp_physics_awake_count(world), 0);
        test_set(world, "Car", "DriveIntent.Throttle", "1");
        idle(world, 60);
        assert_true(speed_kmh(world) > 5);
        sp_world_destroy(world);
    }
}

static const char *wheels_with(const char *fields)
{
    return test_format("[{'ConnectionPoint': [0.8, -0.3, 1.4], 'IsFrontWheel': true, %s},"
                       " {'ConnectionPoint': [-0.8, -0.3, 1.4], 'IsFrontWheel': true, %s},"
                       " {'ConnectionPoint': [0.8, -0.3, -1.4], %s}, {'ConnectionPoint': [-0.8, -0.3, -1.4], %s}]",
                       fields, fields, fields, fields);
}

TEST(authored_wheels_set_its_ride_height_and_grip)
{
    sp_world *world = start_car(NULL, NULL);
    test_set(world, "Car", "Vehicle.Wheels",
             wheels_with("'WheelRadius': 0.5, 'SuspensionRestLength': 0.6, 'SuspensionStiffness': 20, "
                         "'FrictionSlip': 0.1"));
    idle(world, 200);
    assert_near(position_of(world, "Car").y, 0.3 + 0.6 - 9.81 / (4 * 20) + 0.5, 0.002);
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    assert_near(speed_kmh(world) / 3.6, 0.1 * 9.81 / 2, 0.03);
    sp_world_destroy(world);
}

/// The lowest point of a drop onto the wheels, and the highest one after it.
static sp_vec2 bounce(double compression, double relaxation)
{
    sp_world *world = start_car(NULL, NULL);
    test_set(world, "Car", "Vehicle.Wheels",
             wheels_with(test_format("'WheelsDampingCompression': %g, 'WheelsDampingRelaxation': %g", compression,
                                     relaxation)));
    test_set(world, "Car", "Transform.Position", "[0, 1.3, 0]");
    sp_vec2 range = {INFINITY, 0};
    for (int i = 0; i < 90; i++) {
        idle(world, 1);
        double y = position_of(world, "Car").y;
        range = y < range.x ? (sp_vec2){y, y} : (sp_vec2){range.x, fmax(range.y, y)};
    }
    sp_world_destroy(world);
    return range;
}

TEST(each_damper_resists_its_own_direction)
{
    sp_vec2 loose = bounce(0, 0);
    assert_true(bounce(4, 0).x > loose.x + 0.05);
    assert_near(bounce(0, 6).x, loose.x, 0.01);
    assert_true(bounce(0, 6).y < loose.y - 0.05);
}

TEST(it_knocks_a_person_along_and_keeps_its_wheels_down)
{
    sp_world *world = start_car(NULL, "{'tag': 'Person', 'Transform': {'Position': [0, 0, 6]}, 'GtaCharacter': {}}");
    idle(world, 120);
    set_speed(world, 50);
    idle(world, 30);
    hold(world, SP_ACTION_BRAKE, 1, 90);
    assert_true(position_of(world, "Person").z > position_of(world, "Car").z + 2.4);
    assert_near(position_of(world, "Person").y, 0, 0.01);
    assert_true(axis_of(world, "Car", SP_UP).y > 0.99);
    sp_world_destroy(world);
}

TEST(a_wall_stops_it_at_full_speed)
{
    sp_world *world = start_car(NULL, block("Wall", (sp_vec3){0, 5, 20}, (sp_vec3){50, 5, 0.5}));
    set_speed(world, 150);
    hold(world, SP_ACTION_THROTTLE, 1, 180);
    assert_near(position_of(world, "Car").z, 17.3, 0.2);
    assert_true(axis_of(world, "Car", SP_UP).y > 0.99);
    hold(world, SP_ACTION_BRAKE, 1, 60);
    assert_true(speed_kmh(world) < -5);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_car_accelerates_and_stops_like_a_car_in_a_straight_line),
        cmocka_unit_test(engine_and_brake_forces_give_their_accelerations),
        cmocka_unit_test(the_brake_reverses_from_a_standstill),
        cmocka_unit_test(steering_right_turns_right_and_narrows_with_speed),
        cmocka_unit_test(it_takes_a_street_corner_and_straightens_out),
        cmocka_unit_test(it_neither_rolls_nor_spins_at_full_lock),
        cmocka_unit_test(the_handbrake_swings_the_tail_round_and_the_car_recovers),
        cmocka_unit_test(it_mounts_a_kerb_slowly_or_fast),
        cmocka_unit_test(its_wheels_pass_through_triggers),
        cmocka_unit_test(an_empty_car_stays_parked_on_a_slope_and_falls_asleep),
        cmocka_unit_test(authored_wheels_set_its_ride_height_and_grip),
        cmocka_unit_test(each_damper_resists_its_own_direction),
        cmocka_unit_test(it_knocks_a_person_along_and_keeps_its_wheels_down),
        cmocka_unit_test(a_wall_stops_it_at_full_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
