#include "physics/play.h"

#include "game/common/seat.h"
#include "physics/physics.h"
#include "scene/camera.h"
#include "scene/placement.h"

#define PLAYER_AND_CAR                                                                                                 \
    "{'tag': 'Player', 'Transform': {'Position': [-4, 0, 0]}, 'ThirdPersonController': {}},"                           \
    "{'tag': 'Car', 'Transform': {'Position': [0, 1, 0]}, 'VehicleInteraction': {}}"

static bool is_seated(const sp_world *world)
{
    return sp_has(world, test_entity(world, "Player"), &sp_seated_component);
}

static bool is_hidden(const sp_world *world)
{
    return ((const sp_placement *)sp_get(world, test_entity(world, "Player"), &sp_placement_component))->hidden;
}

static sp_world *start_seated(const char *scenery)
{
    sp_world *world = start_on_ground(scenery ? test_format(PLAYER_AND_CAR ", %s", scenery) : PLAYER_AND_CAR);
    idle(world, 60);
    press(world, SP_ACTION_ENTER_EXIT);
    assert_true(is_seated(world));
    return world;
}

static void assert_in_control(sp_world *world)
{
    assert_false(is_seated(world));
    assert_false(is_hidden(world));
    idle(world, 60);
    assert_true(flag_of(world, "Player", "GtaCharacter.IsGrounded"));
    sp_vec3 start = position_of(world, "Player");
    assert_near(start.y, 0, 0.003);
    hold(world, SP_ACTION_MOVE_Y, -1, 30);
    assert_true(sp_vec3_distance(position_of(world, "Player"), start) > 1);
}

static void assert_event(const sp_world *world, const sp_type *type)
{
    sp_event_reader reader = sp_events_read(world, type, SP_ALL_EVENTS);
    const sp_boarding *event = sp_event_next(&reader);
    assert_present(event);
    assert_int_equal(event->character, sp_node_id(world, test_entity(world, "Player")));
    assert_int_equal(event->vehicle, sp_node_id(world, test_entity(world, "Car")));
    assert_null(sp_event_next(&reader));
}

TEST(the_player_gets_in_only_within_the_search_radius)
{
    sp_world *world = start_on_ground(PLAYER_AND_CAR);
    test_set(world, "Car", "VehicleInteraction.SearchRadius", "3");
    press(world, SP_ACTION_ENTER_EXIT);
    assert_false(is_seated(world));
    test_set(world, "Car", "VehicleInteraction.SearchRadius", "5");
    press(world, SP_ACTION_EXIT);
    assert_false(is_seated(world));
    hold(world, SP_ACTION_ENTER_EXIT, 1, 1);
    assert_event(world, &sp_entered_vehicle_event);
    hold(world, SP_ACTION_ENTER_EXIT, 1, 10);
    assert_false(is_hidden(world));
    test_set(world, "Player", "GtaCharacter.Height", "2.5"); // Its head would go through the roof.
    idle(world, 1);
    assert_true(is_hidden(world));
    assert_string_equal(test_get(world, "Player", "Seated.Vehicle"),
                        test_format("\"%016llx\"", (unsigned long long)sp_node_id(world, test_entity(world, "Car"))));
    sp_world_destroy(world);
}

TEST(the_driver_is_carried_along_under_a_chase_camera)
{
    sp_world *world = start_seated(NULL);
    test_world_step(world, &(sp_input){.actions = {[SP_ACTION_THROTTLE] = 1, [SP_ACTION_STEER] = 1}}, 120);
    hold(world, SP_ACTION_THROTTLE, 1, 120);
    sp_vec3 car = position_of(world, "Car");
    assert_true(sp_vec3_length(car) > 20);
    assert_near(car.y, 0.86, 0.05);
    assert_between(sp_vec3_distance(position_of(world, "Player"), car), 0.3, 1.2);
    sp_vec3 to_camera = sp_vec3_sub(sp_view_blend(world, 1).position, car);
    assert_between(sp_vec3_dot(to_camera, axis_of(world, "Car", (sp_vec3){0, 0, 1})), -8, -6);
    assert_near(sp_vec3_dot(to_camera, axis_of(world, "Car", (sp_vec3){1, 0, 0})), 0, 0.1);
    sp_world_destroy(world);
}

TEST(either_key_gets_out_on_the_drivers_side_and_the_car_stops)
{
    for (int i = 0; i < 2; i++) {
        sp_world *world = start_seated(NULL);
        hold(world, SP_ACTION_THROTTLE, 1, 90);
        hold(world, SP_ACTION_PAUSE, 1, 1);
        assert_true(is_seated(world));
        hold(world, i ? SP_ACTION_EXIT : SP_ACTION_ENTER_EXIT, 1, 1);
        assert_event(world, &sp_left_vehicle_event);
        assert_vec3_near(position_of(world, "Player"), 1.4, 0, position_of(world, "Car").z, 0.02);
        assert_in_control(world);
        assert_near(number_of(world, "Car", "Vehicle.SpeedKmh"), 0, 0.01);
        sp_world_destroy(world);
    }
}

TEST(the_player_never_steps_out_into_or_through_a_wall)
{
    static const double wall_x[] = {1.5, 1.0}; // Where the player would stand, and between there and the car.
    for (size_t i = 0; i < SP_COUNT(wall_x); i++) {
        sp_world *world = start_seated(block("Wall", (sp_vec3){wall_x[i], 2, 0}, (sp_vec3){0.02, 2, 20}));
        press(world, SP_ACTION_ENTER_EXIT);
        assert_near(position_of(world, "Player").x, -1.4, 0.02);
        assert_in_control(world);
        sp_world_destroy(world);
    }
}

TEST(the_player_steps_out_on_the_same_level_under_a_bridge_or_upside_down)
{
    sp_world *world = start_seated(block("Bridge", (sp_vec3){0, 2.5, 0}, (sp_vec3){20, 0.3, 20}));
    test_set(world, "Car", "Transform.Rotation", "[0, 0, 180]");
    idle(world, 60);
    press(world, SP_ACTION_ENTER_EXIT);
    assert_in_control(world);
    sp_world_destroy(world);
}

TEST(reversing_at_a_wall_keeps_the_camera_out_of_it)
{
    sp_world *world = start_seated(block("Wall", (sp_vec3){0, 5, -12}, (sp_vec3){20, 5, 2}));
    for (int i = 0; i < 240; i++) {
        hold(world, SP_ACTION_BRAKE, 1, 1);
        assert_true(sp_view_blend(world, 1).position.z > -9.85);
    }
    assert_near(position_of(world, "Car").z, -7.8, 0.1);
    sp_world_destroy(world);
}

TEST(deleting_the_car_leaves_its_driver_standing)
{
    sp_world *world = start_seated(NULL);
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    sp_world_delete_entity(world, test_entity(world, "Car"));
    hold(world, SP_ACTION_THROTTLE, 1, 1);
    assert_in_control(world);
    sp_world_destroy(world);
}

TEST(deleting_the_driver_parks_the_car)
{
    sp_world *world = start_seated(NULL);
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    sp_world_delete_entity(world, test_entity(world, "Player"));
    hold(world, SP_ACTION_THROTTLE, 1, 240);
    assert_near(number_of(world, "Car", "Vehicle.SpeedKmh"), 0, 0.01);
    assert_int_equal(sp_physics_awake_count(world), 0);
    sp_world_destroy(world);
}

static void ask(sp_world *world, const char *tag, bool enter)
{
    sp_boarding_request request = {sp_node_id(world, test_entity(world, tag)), enter};
    sp_event_emit(world, &sp_boarding_request_event, &request);
    idle(world, 1);
}

#define BYSTANDERS                                                                                                     \
    "{'tag': 'Second', 'Transform': {'Position': [4, 0, 0]}, 'GtaCharacter': {}},"                                     \
    "{'tag': 'Third', 'Transform': {'Position': [4, 0, 2]}, 'GtaCharacter': {}}"

TEST(others_board_as_passengers_until_the_seats_are_full)
{
    sp_world *world = start_seated(BYSTANDERS);
    test_set(world, "Car", "Vehicle.Seats", "2");
    ask(world, "Second", true);
    ask(world, "Third", true);
    assert_string_equal(test_get(world, "Second", "Seated.Seat"), "1");
    assert_false(sp_has(world, test_entity(world, "Third"), &sp_seated_component));
    ask(world, "Second", false);
    assert_near(position_of(world, "Second").x, -1.4, 0.02);
    assert_false(flag_of(world, "Car", "DriveIntent.Parked"));
    sp_world_destroy(world);
}

TEST(a_player_who_is_a_passenger_rides_along_but_does_not_drive)
{
    sp_world *world = start_on_ground(PLAYER_AND_CAR ", " BYSTANDERS);
    idle(world, 60);
    ask(world, "Second", true);
    press(world, SP_ACTION_ENTER_EXIT);
    assert_string_equal(test_get(world, "Player", "Seated.Seat"), "1");
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    assert_near(position_of(world, "Car").z, 0, 0.01);
    test_set(world, "Car", "DriveIntent.Throttle", "1");
    idle(world, 120);
    assert_between(position_of(world, "Player").z, 7, 10);
    sp_world_destroy(world);
}

TEST(bailing_out_at_speed_keeps_the_cars_momentum)
{
    sp_world *world = start_seated(NULL);
    test_set(world, "Car", "RigidBody.Velocity", "[0, 0, 20]");
    hold(world, SP_ACTION_ENTER_EXIT, 1, 1);
    double start = position_of(world, "Player").z;
    idle(world, 15);
    assert_between(position_of(world, "Player").z - start, 4, 5);
    idle(world, 180);
    assert_in_control(world);
    sp_world_destroy(world);
}

TEST(getting_straight_back_out_at_any_tick_leaves_the_player_in_control)
{
    for (int ticks = 0; ticks < 6; ticks++) {
        sp_world *world = start_on_ground(PLAYER_AND_CAR);
        idle(world, 60);
        hold(world, SP_ACTION_ENTER_EXIT, 1, 1);
        idle(world, ticks);
        hold(world, SP_ACTION_EXIT, 1, 1);
        assert_in_control(world);
        sp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_gets_in_only_within_the_search_radius),
        cmocka_unit_test(the_driver_is_carried_along_under_a_chase_camera),
        cmocka_unit_test(either_key_gets_out_on_the_drivers_side_and_the_car_stops),
        cmocka_unit_test(the_player_never_steps_out_into_or_through_a_wall),
        cmocka_unit_test(the_player_steps_out_on_the_same_level_under_a_bridge_or_upside_down),
        cmocka_unit_test(reversing_at_a_wall_keeps_the_camera_out_of_it),
        cmocka_unit_test(deleting_the_car_leaves_its_driver_standing),
        cmocka_unit_test(deleting_the_driver_parks_the_car),
        cmocka_unit_test(others_board_as_passengers_until_the_seats_are_full),
        cmocka_unit_test(a_player_who_is_a_passenger_rides_along_but_does_not_drive),
        cmocka_unit_test(bailing_out_at_speed_keeps_the_cars_momentum),
        cmocka_unit_test(getting_straight_back_out_at_any_tick_leaves_the_player_in_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
