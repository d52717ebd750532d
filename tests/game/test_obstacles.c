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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_grounded_at_the_foot_of_a_steep_slope),
        cmocka_unit_test(it_stands_walks_and_jumps_in_a_steep_groove),
        cmocka_unit_test(a_press_does_not_push_it_through_the_ground),
        cmocka_unit_test(it_boards_past_a_post_or_a_fence_but_not_through_a_wall),
        cmocka_unit_test(walking_into_a_parked_car_does_not_move_it),
        cmocka_unit_test(a_fast_car_throws_it_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
