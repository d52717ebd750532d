// Characters against steep slopes, presses, walls and cars.
#include "game/driving.h"

#include "game/common/seat.h"

#define PLAYER "{'tag': 'Player', 'ThirdPersonController': {}}"

static bool is_grounded(const sp_world *world)
{
    return flag_of(world, "Player", "GtaCharacter.IsGrounded");
}

TEST(it_stays_grounded_at_the_foot_of_a_steep_slope)
{
    static const int angles[] = {47, 55, 65, 75};
    for (size_t i = 0; i < SP_COUNT(angles); i++) {
        sp_world *world =
            start_on_ground(test_format(PLAYER ", {'Transform': {'Position': [0, 0, 3], "
                                               "'Rotation': [%d, 0, 0]}, 'BoxCollider': {'Size': [50, 0.1, 10]}}",
                                        -angles[i]));
        for (int tick = 0; tick < 150; tick++) {
            hold(world, SP_ACTION_MOVE_Y, 1, 1);
            assert_true(is_grounded(world));
        }
        assert_between(position_of(world, "Player").z, 2.6, 3);
        sp_world_destroy(world);
    }
}

TEST(it_stands_walks_and_jumps_in_a_steep_groove)
{
    sp_world *world = start_on_ground(
        "{'tag': 'Player', 'Transform': {'Position': [0.2, 4, 0]}, 'ThirdPersonController': {}},"
        "{'Transform': {'Position': [1, 2, 0], 'Rotation': [0, 0, 60]}, 'BoxCollider': {'Size': [3, 0.1, 20]}},"
        "{'Transform': {'Position': [-1, 2, 0], 'Rotation': [0, 0, -60]}, 'BoxCollider': {'Size': [3, 0.1, 20]}}");
    idle(world, 180);
    for (int tick = 0; tick < 60; tick++) {
        hold(world, SP_ACTION_MOVE_Y, 1, 1);
        assert_true(is_grounded(world));
    }
    sp_vec3 feet = position_of(world, "Player");
    assert_true(feet.z > 3);
    press(world, SP_ACTION_JUMP);
    idle(world, 20);
    assert_true(position_of(world, "Player").y > feet.y + 0.8);
    sp_world_destroy(world);
}

TEST(a_press_does_not_push_it_through_the_ground)
{
    sp_world *world =
        start_on_ground(PLAYER ", {'tag': 'Press', 'Transform': {'Position': [0, 3, 0]}, "
                               "'BoxCollider': {'Size': [2, 0.2, 2]}, 'RigidBody': {'IsKinematic': true}}");
    for (int tick = 0; tick < 160; tick++) {
        test_set(world, "Press", "Transform.Position", test_format("[0, %g, 0]", 3 - tick / 60.0));
        idle(world, 1);
        assert_true(position_of(world, "Player").y > -0.02);
    }
    test_set(world, "Press", "Transform.Position", "[50, 5, 0]");
    idle(world, 90);
    assert_near(position_of(world, "Player").y, 0, 0.01);
    assert_true(is_grounded(world));
    sp_world_destroy(world);
}

static bool boards_past(sp_vec3 half_size)
{
    sp_world *world =
        start_on_ground(test_format(PLAYER ", {'Transform': {'Position': [6, 1, 0]}, 'VehicleInteraction': {}}, %s",
                                    block("Barrier", (sp_vec3){2, 0, 0}, half_size)));
    idle(world, 60);
    press(world, SP_ACTION_ENTER_EXIT);
    bool seated = sp_has(world, test_entity(world, "Player"), &sp_seated_component);
    sp_world_destroy(world);
    return seated;
}

TEST(it_boards_past_a_post_or_a_fence_but_not_through_a_wall)
{
    assert_true(boards_past((sp_vec3){0.2, 5, 0.2}));
    assert_true(boards_past((sp_vec3){0.2, 1, 50}));
    assert_false(boards_past((sp_vec3){0.2, 5, 50}));
}

TEST(walking_into_a_parked_car_does_not_move_it)
{
    sp_world *world = start_on_ground(PLAYER ", {'tag': 'Car', 'Transform': {'Position': [0, 0.86, 3], "
                                             "'Rotation': [0, 90, 0]}, 'Vehicle': {}}");
    hold(world, SP_ACTION_MOVE_Y, 1, 600);
    assert_near(position_of(world, "Car").z, 3, 0.02);
    assert_near(position_of(world, "Player").z, 1.8, 0.1);
    sp_world_destroy(world);
}

TEST(a_fast_car_throws_it_clear)
{
    sp_world *world = start_car(NULL, "{'tag': 'Walker', 'Transform': {'Position': [0, 0, 8]}, 'GtaCharacter': {}}");
    set_speed(world, 58);
    double highest = 0;
    for (int tick = 0; tick < 180; tick++) {
        hold(world, SP_ACTION_THROTTLE, 1, 1);
        highest = fmax(highest, position_of(world, "Walker").y);
    }
    assert_between(highest, 0.5, 2.5);
    assert_true(fabs(position_of(world, "Walker").x) > 2);
    assert_true(position_of(world, "Walker").z < position_of(world, "Car").z - 5);
    sp_world_destroy(world);
}

TEST(rays_sweeps_and_overlaps_find_it_from_its_ankles_to_its_head)
{
    sp_world *world = start_on_ground(PLAYER);
    idle(world, 5);
    sp_shape ball = {SP_SHAPE_SPHERE, {0.02, 0.02, 0.02}};
    sp_filter all = {0};
    for (int cm = 5; cm < 190; cm += 10) {
        sp_vec3 from = {-3, cm / 100.0, 0};
        sp_vec3 to = {3, from.y, 0};
        sp_hit hit;
        assert_int_equal(sp_physics_ray(world, from, to, all, &hit), cm < 180);
        assert_int_equal(sp_physics_sweep(world, ball, from, to, all, &hit), cm < 180);
        assert_int_equal(sp_physics_overlaps(world, ball, (sp_vec3){0, from.y, 0}, all), cm < 180);
    }
    sp_world_destroy(world);
}

TEST(it_stays_on_a_lift_that_squeezes_it_against_a_ceiling)
{
    sp_world *world =
        start_on_ground(test_format("{'tag': 'Player', 'Transform': {'Position': [0, 3, 0]}, 'GtaCharacter': {}}, %s,"
                                    "{'tag': 'Lift', 'Transform': {'Position': [0, 2.9, 0]}, 'BoxCollider': {'Size': "
                                    "[2, 0.1, 2]}, 'RigidBody': {'IsKinematic': true}}",
                                    block("Ceiling", (sp_vec3){0, 7, 0}, (sp_vec3){20, 2, 20})));
    idle(world, 10);
    for (int tick = 0; tick <= 180; tick++) {
        double top = 4.5 - fabs(tick - 90.0) / 60;
        test_set(world, "Lift", "Transform.Position", test_format("[0, %g, 0]", top - 0.1));
        idle(world, 1);
        assert_vec3_near(position_of(world, "Player"), 0, top, 0, 0.03);
    }
    sp_world_destroy(world);
}

TEST(it_jumps_out_of_a_crack_or_a_corner_that_holds_it_off_the_ground)
{
    static const int tilts[][2] = {{82, -82}, {60, -90}, {75, -90}};
    for (size_t i = 0; i < SP_COUNT(tilts); i++) {
        sp_world *world = test_world_start(test_format(
            "{'entities': [{'tag': 'Player', 'Transform': {'Position': [0.45, 6, 0]}, 'ThirdPersonController': {}},"
            "{'Transform': {'Rotation': [0, 0, %d]}, 'BoxCollider': {'Size': [9, 0.1, 20]}},"
            "{'Transform': {'Rotation': [0, 0, %d]}, 'BoxCollider': {'Size': [9, 0.1, 20]}}]}",
            tilts[i][0], tilts[i][1]));
        idle(world, 180);
        double before = position_of(world, "Player").y;
        press(world, SP_ACTION_JUMP);
        idle(world, 24);
        assert_near(position_of(world, "Player").y - before, 1, 0.15);
        sp_world_destroy(world);
    }
}

TEST(it_cannot_jump_again_in_the_air)
{
    sp_world *world = start_on_ground(PLAYER);
    for (int i = 0; i < 100; i++) {
        press(world, SP_ACTION_JUMP);
        assert_true(position_of(world, "Player").y < 1.15);
    }
    sp_world_destroy(world);
}

TEST(a_car_that_is_dropped_on_it_squeezes_it_out_and_lands_on_its_wheels)
{
    for (int i = 0; i < 3; i++) {
        sp_world *world = start_on_ground(test_format("{'tag': 'Walker', 'GtaCharacter': {}}, %s",
                                                      car_at((sp_vec3){0.1 * i, 2.5 + i, 0.3 * i}, NULL)));
        idle(world, 240);
        assert_near(position_of(world, "Car").y, 0.86, 0.03);
        assert_true(axis_of(world, "Car", SP_UP).y > 0.99);
        assert_near(position_of(world, "Walker").y, 0, 0.01);
        assert_between(sp_vec3_distance(position_of(world, "Walker"), position_of(world, "Car")), 1.3, 6);
        sp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_grounded_at_the_foot_of_a_steep_slope),
        cmocka_unit_test(it_stands_walks_and_jumps_in_a_steep_groove),
        cmocka_unit_test(a_press_does_not_push_it_through_the_ground),
        cmocka_unit_test(it_boards_past_a_post_or_a_fence_but_not_through_a_wall),
        cmocka_unit_test(walking_into_a_parked_car_does_not_move_it),
        cmocka_unit_test(a_fast_car_throws_it_clear),
        cmocka_unit_test(rays_sweeps_and_overlaps_find_it_from_its_ankles_to_its_head),
        cmocka_unit_test(it_stays_on_a_lift_that_squeezes_it_against_a_ceiling),
        cmocka_unit_test(it_jumps_out_of_a_crack_or_a_corner_that_holds_it_off_the_ground),
        cmocka_unit_test(it_cannot_jump_again_in_the_air),
        cmocka_unit_test(a_car_that_is_dropped_on_it_squeezes_it_out_and_lands_on_its_wheels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
