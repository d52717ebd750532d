// The follow camera among walls, and behind a vehicle.
#include "physics/play.h"

#include "physics/physics.h"
#include "scene/camera.h"

#define PLAYER "{'tag': 'Player', 'ThirdPersonController': {}}"
#define CAR "{'tag': 'Car', 'Transform': {'Position': [3, 0.9, 0]}, 'VehicleInteraction': {}}"
#define REMOTE_CAR "{'tag': 'Car', 'Transform': {'Position': [0, 0.9, 0]}, 'Vehicle': {'UseKeyboardInput': true}}"

static sp_vec3 eye_of(const sp_world *world)
{
    return sp_view_blend(world, 1).position;
}

static sp_vec3 gaze_of(const sp_world *world)
{
    return sp_quat_rotate(sp_view_blend(world, 1).rotation, (sp_vec3){0, 0, -1});
}

/// At each corner of the near plane and along its edges, in a 21:9 window, at the tick and in frames before it.
static void assert_near_plane_is_clear(const sp_world *world)
{
    sp_filter filter = {.ignore_kinds = SP_BODY_WALKER};
    sp_shape speck = {SP_SHAPE_SPHERE, {0.001, 0.001, 0.001}};
    for (int frame = 1; frame <= 3; frame++) {
        sp_view view = sp_view_blend(world, frame / 3.0);
        double up = view.lens.near_clip * tan(sp_radians(view.lens.fov_deg) / 2);
        sp_vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            sp_vec3 corner = {(i < 2 ? up : -up) * 21 / 9, i % 3 == 0 ? up : -up, -view.lens.near_clip};
            corners[i] = sp_vec3_add(view.position, sp_quat_rotate(view.rotation, corner));
        }
        for (int i = 0; i < 4; i++) {
            sp_hit hit;
            assert_true(corners[i].y > 0);
            assert_false(sp_physics_overlaps(world, speck, corners[i], filter));
            assert_false(sp_physics_ray(world, corners[i], corners[(i + 1) % 4], filter, &hit));
        }
    }
}

static sp_world *start_in_car(const char *scenery)
{
    sp_world *world = start_on_ground(test_format(PLAYER ", " CAR ", %s", scenery));
    idle(world, 30);
    press(world, SP_ACTION_ENTER_EXIT);
    idle(world, 90);
    assert_true(sp_vec3_distance(position_of(world, "Player"), position_of(world, "Car")) < 1.5);
    return world;
}

TEST(orbiting_in_an_alley_the_near_plane_meets_no_geometry)
{
    for (int wide_lens = 0; wide_lens <= 1; wide_lens++) {
        const char *lens = wide_lens ? ", 'Camera': {'FOV': 80, 'NearClip': 0.2}" : "";
        sp_world *world = start_on_ground(test_format("{'tag': 'Player', 'ThirdPersonController': {}%s}, %s, %s, %s",
                                                      lens, block("Left", (sp_vec3){1.8, 0, 0}, (sp_vec3){1, 20, 4}),
                                                      block("Right", (sp_vec3){-1.8, 0, 0}, (sp_vec3){1, 20, 50}),
                                                      block("Arch", (sp_vec3){0, 3, -2}, (sp_vec3){1, 0.5, 0.5})));
        for (int i = 0; i < 900; i++) {
            sp_input input = {.actions = {[SP_ACTION_MOVE_Y] = i < 300 ? 0 : 1,
                                          [SP_ACTION_LOOK_X] = 0.7,
                                          [SP_ACTION_LOOK_Y] = sin(i / 40.0)}};
            input.look_px.x = i % 50 == 0 ? 600 : 0;
            test_world_step(world, &input, 1);
            assert_near_plane_is_clear(world);
        }
        sp_world_destroy(world);
    }
}

TEST(reversing_at_a_wall_the_near_plane_meets_no_geometry)
{
    for (int distance = 10; distance <= 40; distance += 30) {
        sp_world *world = start_in_car(block("Wall", (sp_vec3){0, 0, -distance - 1}, (sp_vec3){99, 20, 1}));
        for (int i = 0; i < 540; i++) {
            hold(world, SP_ACTION_BRAKE, 1, 1);
            assert_near_plane_is_clear(world);
            assert_true(eye_of(world).z > -distance);
        }
        assert_near(position_of(world, "Car").z, 2.2 - distance, 0.5);
        sp_world_destroy(world);
    }
}

TEST(it_passes_a_loose_thing_but_does_not_stop_inside_one)
{
    sp_world *world = start_on_ground(PLAYER ", {'tag': 'Crate', 'Transform': {'Position': [0, 2, -2]}, "
                                             "'BoxCollider': {'Size': [1, 2, 0.5]}, 'RigidBody': {'Mass': 500}}");
    idle(world, 10);
    assert_near(eye_of(world).z, -4.4, 0.05);
    test_set(world, "Crate", "Transform.Position", "[0, 2, -4.4]");
    for (int i = 0; i < 120; i++) {
        idle(world, 1);
        assert_between(eye_of(world).z, -3.8, -3.6);
    }
    sp_world_destroy(world);
}

TEST(with_no_player_it_chases_a_car_that_uses_the_keyboard_and_widens_with_speed)
{
    sp_world *world = start_on_ground(REMOTE_CAR);
    assert_near(eye_of(world).z, -6.6, 0.2);
    hold(world, SP_ACTION_THROTTLE, 1, 600);
    assert_between(position_of(world, "Car").z - eye_of(world).z, 6.7, 8);
    assert_between(sp_view_blend(world, 1).lens.fov_deg, 65, 72);
    test_set(world, "Car", "ChaseCamera.CameraSpeedFOV", "0");
    idle(world, 1);
    assert_near(sp_view_blend(world, 1).lens.fov_deg, 60, 0);
    sp_world_destroy(world);
}

TEST(it_chases_for_a_passenger_too)
{
    sp_world *world = start_in_car(block("Post", (sp_vec3){0, 0, -50}, (sp_vec3){1, 1, 1}));
    test_set(world, "Player", "Seated.Seat", "1");
    test_set(world, "Car", "Transform.Rotation", "[0, 90, 0]");
    test_set(world, "Car", "DriveIntent.Throttle", "0.5");
    idle(world, 240);
    assert_true(position_of(world, "Car").x > 12);
    assert_true(gaze_of(world).x > 0.98);
    assert_between(position_of(world, "Car").x - eye_of(world).x, 6.5, 7.5);
    sp_world_destroy(world);
}

TEST(it_rises_in_a_short_reverse_and_swings_round_in_a_long_one)
{
    sp_world *world = start_on_ground(REMOTE_CAR);
    idle(world, 60);
    double height = eye_of(world).y;
    hold(world, SP_ACTION_BRAKE, 1, 100);
    assert_true(eye_of(world).y > height + 0.8);
    assert_true(gaze_of(world).z > 0.9);
    hold(world, SP_ACTION_BRAKE, 1, 300);
    assert_true(gaze_of(world).z < -0.95);
    hold(world, SP_ACTION_THROTTLE, 1, 240);
    assert_true(gaze_of(world).z > 0.95);
    sp_world_destroy(world);
}

TEST(it_turns_smoothly_through_a_handbrake_spin)
{
    sp_world *world = start_on_ground(REMOTE_CAR);
    hold(world, SP_ACTION_THROTTLE, 1, 300);
    sp_input spin = {.actions = {[SP_ACTION_STEER] = 1, [SP_ACTION_HANDBRAKE] = 1}};
    for (int i = 0; i < 300; i++) {
        sp_vec3 before = gaze_of(world);
        test_world_step(world, &spin, 1);
        assert_true(sp_vec3_dot(before, gaze_of(world)) > cos(sp_radians(3.5)));
        assert_true(sp_vec3_dot(gaze_of(world),
                                sp_vec3_normalize(sp_vec3_sub(position_of(world, "Car"), eye_of(world)))) > 0.95);
    }
    sp_world_destroy(world);
}

TEST(it_slides_along_a_wall_that_it_meets_at_a_slant)
{
    for (int side = -1; side <= 1; side += 2) {
        sp_world *world = start_on_ground(
            test_format(PLAYER ", %s", block("Wall", (sp_vec3){-1.6 * side, 0, 0}, (sp_vec3){1, 20, 50})));
        test_set(world, "Player", "ThirdPersonController.CameraYaw", test_format("%d", 22 * side));
        idle(world, 180);
        assert_near_plane_is_clear(world);
        assert_true(eye_of(world).z < -4);
        assert_near(gaze_of(world).x, side * sin(sp_radians(22)), 0.01);
        sp_world_destroy(world);
    }
}

TEST(it_stays_above_the_water_until_the_swimmer_dives)
{
    sp_world *world =
        start_on_ground("{'tag': 'Player', 'Transform': {'Position': [0, 8.7, 0]}, 'ThirdPersonController': {}},"
                        "{'BuoyancyVolume': {'Size': [50, 10, 50]}}");
    for (int tick = 0; tick < 90; tick++) {
        hold(world, SP_ACTION_LOOK_Y, 1, 1);
        assert_true(eye_of(world).y > 10.15);
    }
    assert_true(gaze_of(world).y > 0.3);
    hold(world, SP_ACTION_DIVE, 1, 120);
    assert_true(eye_of(world).y < position_of(world, "Player").y);
    sp_world_destroy(world);
}

TEST(with_the_player_backed_against_a_wall_it_looks_down_from_above)
{
    sp_world *world =
        start_on_ground(test_format(PLAYER ", %s", block("Wall", (sp_vec3){0, 0, -5}, (sp_vec3){99, 20, 1})));
    for (int tick = 0; tick < 180; tick++) {
        hold(world, SP_ACTION_MOVE_Y, -1, 1);
        assert_near_plane_is_clear(world);
        sp_vec3 to_head = sp_vec3_sub(sp_vec3_add_scaled(position_of(world, "Player"), SP_UP, 1.7), eye_of(world));
        assert_true(sp_vec3_length(to_head) > 0.85);
        assert_true(sp_vec3_dot(gaze_of(world), sp_vec3_normalize(to_head)) > cos(sp_radians(28)));
    }
    assert_true(position_of(world, "Player").z < -3.5);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orbiting_in_an_alley_the_near_plane_meets_no_geometry),
        cmocka_unit_test(reversing_at_a_wall_the_near_plane_meets_no_geometry),
        cmocka_unit_test(it_passes_a_loose_thing_but_does_not_stop_inside_one),
        cmocka_unit_test(with_no_player_it_chases_a_car_that_uses_the_keyboard_and_widens_with_speed),
        cmocka_unit_test(it_chases_for_a_passenger_too),
        cmocka_unit_test(it_rises_in_a_short_reverse_and_swings_round_in_a_long_one),
        cmocka_unit_test(it_turns_smoothly_through_a_handbrake_spin),
        cmocka_unit_test(it_slides_along_a_wall_that_it_meets_at_a_slant),
        cmocka_unit_test(it_stays_above_the_water_until_the_swimmer_dives),
        cmocka_unit_test(with_the_player_backed_against_a_wall_it_looks_down_from_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
