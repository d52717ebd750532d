// What a vehicle's wheels meet: slopes, gaps, seams, surfaces and other bodies.
#include "game/driving.h"

#include "platform/pacer.h"
#include "scene/camera.h"
#include "scene/placement.h"

static sp_world *start_scene(const char *entities)
{
    sp_world *world = test_world_start(test_format("{'entities': [%s]}", entities));
    idle(world, 120);
    return world;
}

TEST(a_parked_car_drifts_under_a_centimetre_in_a_minute_even_if_kept_awake)
{
    static const char *const slopes[] = {"[0, 0, 0]", "[5, 0, 0]", "[0, 0, 5]", "[20, 0, 0]", "[0, 0, 20]"};
    for (size_t i = 0; i < SP_COUNT(slopes); i++) {
        sp_world *world = start_scene(test_format(
            "{'Transform': {'Rotation': %s}, 'BoxCollider': {'Size': [50, 0.1, 50]}},"
            "{'tag': 'Car', 'Transform': {'Position': [0, 1.2, 0], 'Rotation': %s}, 'Mesh': {}, 'Vehicle': {}}",
            slopes[i], slopes[i]));
        sp_vec3 start = position_of(world, "Car");
        for (int second = 0; second < 60; second++) {
            sp_physics_wake(world, test_entity(world, "Car"));
            idle(world, 60);
        }
        assert_between(report("drift, m", sp_vec3_distance(position_of(world, "Car"), start)), 0, 0.01);
        sp_world_destroy(world);
    }
}

/// How far the first wheel's hub sinks in three seconds at 1 m/s.
static double hub_drop(const char *slabs)
{
    sp_world *world = start_scene(test_format("%s, %s", car_at((sp_vec3){0, 1, 0}, NULL), slabs));
    double rest = position_of(world, "Car").y - number_of(world, "Car", "Vehicle.WheelStates[0].SuspensionLength");
    double drop = 0;
    for (int i = 0; i < 180; i++) {
        set_speed(world, 3.6);
        double hub = position_of(world, "Car").y - number_of(world, "Car", "Vehicle.WheelStates[0].SuspensionLength");
        drop = fmax(drop, rest - hub);
    }
    assert_true(position_of(world, "Car").z > 2.5);
    sp_world_destroy(world);
    return report("hub drop, m", drop);
}

TEST(a_wheel_bridges_a_gap_of_five_centimetres_across_or_along_its_way)
{
    sp_vec3 half = {10, 1, 10};
    const char *before = block("Before", (sp_vec3){0, -1, -8}, half);
    assert_between(hub_drop(test_format("%s, %s", before, block("After", (sp_vec3){0, -1, 12.05}, half))), 0, 0.02);
    const char *left = block("Left", (sp_vec3){10.844, -1, 12}, half);
    const char *right = block("Right", (sp_vec3){-9.206, -1, 12}, half);
    assert_between(hub_drop(test_format("%s, %s, %s", before, left, right)), 0, 0.02);
}

TEST(it_drives_over_a_hundred_seams_without_a_bump)
{
    const char *entities = car_at((sp_vec3){0, 1, 0}, NULL);
    for (int i = -2; i < 110; i++) {
        entities = test_format("%s, %s", entities, block("Tile", (sp_vec3){0, -0.5, 2.0 * i}, (sp_vec3){5, 0.5, 1}));
    }
    sp_world *world = start_scene(entities);
    double fastest = 0;
    for (int i = 0; i < 1200 && position_of(world, "Car").z < 200; i++) {
        hold(world, SP_ACTION_THROTTLE, 1, 1);
        fastest = fmax(fastest, fabs(number_of(world, "Car", "RigidBody.Velocity[1]")));
    }
    assert_true(position_of(world, "Car").z >= 200);
    assert_between(report("vertical speed, m/s", fastest), 0, 0.05);
    sp_world_destroy(world);
}

/// Where the car's tail is drawn, in pixels from the middle of a 1080-line screen.
static sp_vec2 tail_on_screen(const sp_world *world, double alpha)
{
    const sp_placement *placement = sp_get(world, test_entity(world, "Car"), &sp_placement_component);
    sp_pose pose = sp_placement_blend(placement, sp_simulation_of(world)->tick, alpha);
    sp_view view = sp_view_blend(world, alpha);
    sp_vec3 tail = sp_vec3_sub(sp_pose_apply(&pose, (sp_vec3){0.9, 0, -2.2}), view.position);
    sp_vec3 seen = sp_quat_rotate(sp_quat_inverse(view.rotation), tail);
    double focal = 540 / tan(sp_radians(view.lens.fov_deg) / 2);
    return (sp_vec2){focal * seen.x / -seen.z, focal * seen.y / -seen.z};
}

/// The player in a car at `origin`, on ground of its own.
static sp_world *start_driver_at(double origin)
{
    sp_world *world = start_scene(
        test_format("%s, {'tag': 'Player', 'Transform': {'Position': [%g, 0, %g]}, 'ThirdPersonController': {}},"
                    "{'tag': 'Car', 'Transform': {'Position': [%g, 1, %g]}, 'Mesh': {}, 'VehicleInteraction': {}}",
                    block("Ground", (sp_vec3){origin, -0.5, origin}, (sp_vec3){2000, 0.5, 2000}), origin + 3, origin,
                    origin, origin));
    press(world, SP_ACTION_ENTER_EXIT);
    return world;
}

TEST(a_steady_car_holds_its_place_on_screen_at_any_frame_rate)
{
    static const int rates[] = {30, 60, 75, 144};
    sp_world *world = start_driver_at(0);
    test_set(world, "Car", "Vehicle.TopSpeedKmh", "100");
    set_speed(world, 98);
    hold(world, SP_ACTION_THROTTLE, 1, 600);
    for (size_t i = 0; i < SP_COUNT(rates); i++) {
        sp_pacer pacer = {.tick_seconds = SP_TICK_SECONDS};
        sp_vec2 first = tail_on_screen(world, 0);
        double furthest = 0;
        for (int frame = 0; frame < rates[i]; frame++) {
            hold(world, SP_ACTION_THROTTLE, 1, sp_pacer_advance(&pacer, 1.0 / rates[i]));
            sp_vec2 now = tail_on_screen(world, sp_pacer_alpha(&pacer));
            furthest = fmax(furthest, hypot(now.x - first.x, now.y - first.y));
        }
        assert_between(report("wander, pixels", furthest), 0, 1);
    }
    assert_true(speed_kmh(world) > 90);
    sp_world_destroy(world);
}

TEST(a_drive_fifty_kilometres_out_follows_the_same_path_and_parks_as_still)
{
    sp_world *near = start_driver_at(0);
    sp_world *far = start_driver_at(50000);
    double apart = 0;
    for (int i = 0; i < 900; i++) {
        sp_input input = {.actions = {[SP_ACTION_STEER] = sin(i / 40.0), [SP_ACTION_THROTTLE] = i < 600}};
        input.actions[SP_ACTION_HANDBRAKE] = i >= 600;
        test_world_step(near, &input, 1);
        test_world_step(far, &input, 1);
        sp_vec3 moved = sp_vec3_sub(position_of(far, "Car"), (sp_vec3){50000, 0, 50000});
        apart = fmax(apart, sp_vec3_distance(position_of(near, "Car"), moved));
    }
    assert_true(sp_vec3_length(position_of(near, "Car")) > 80);
    assert_between(report("apart, m", apart), 0, 0.05);
    hold(far, SP_ACTION_HANDBRAKE, 1, 600);
    sp_vec2 parked = tail_on_screen(far, 0);
    for (int i = 0; i < 60; i++) {
        hold(far, SP_ACTION_HANDBRAKE, 1, 1);
        sp_vec2 now = tail_on_screen(far, i % 4 / 4.0);
        assert_between(hypot(now.x - parked.x, now.y - parked.y), 0, 0.05);
    }
    sp_world_destroy(near);
    sp_world_destroy(far);
}

/// In m/s², over a second of full throttle on a surface that holds a tenth as well as a road.
static double acceleration_on_ice(const char *drive)
{
    sp_world *world = start_scene(test_format("%s, {'Transform': {'Position': [0, -1, 0]}, 'Surface': {'Grip': 0.1},"
                                              "'BoxCollider': {'Size': [50, 1, 50]}}",
                                              car_at((sp_vec3){0, 1, 0}, test_format("'Drive': '%s'", drive))));
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    double acceleration = speed_kmh(world) / 3.6;
    sp_world_destroy(world);
    return acceleration;
}

TEST(on_ice_it_pulls_away_with_the_grip_of_its_driven_wheels)
{
    assert_near(acceleration_on_ice("FRONT"), 0.1 * 1.3 * 9.81 / 2, 0.02);
    assert_near(acceleration_on_ice("REAR"), 0.1 * 1.5 * 9.81 / 2, 0.02);
    assert_near(acceleration_on_ice("ALL"), 0.1 * 1.4 * 9.81, 0.02);
}

TEST(its_wheels_find_a_road_of_triangles)
{
    sp_world *world = start_scene(test_format("%s, {'Transform': {'Position': [0, -1, 0], 'Scale': [200, 2, 200]},"
                                              "'Mesh': {}, 'MeshCollider': {}}",
                                              car_at((sp_vec3){0, 1, 0}, NULL)));
    hold(world, SP_ACTION_THROTTLE, 1, 120);
    assert_near(position_of(world, "Car").y, 0.864, 0.01);
    assert_between(speed_kmh(world), 30, 35);
    sp_world_destroy(world);
}

TEST(its_weight_tips_the_plank_that_it_stands_on)
{
    sp_world *world = start_on_ground(test_format(
        "%s, %s, {'tag': 'Plank', 'Transform': {'Position': [0, 0.6, 0]}, 'RigidBody': {'Mass': 400},"
        "'BoxCollider': {'Size': [2, 0.1, 8]}}",
        car_at((sp_vec3){0, 1.6, 4}, NULL), block("Pivot", (sp_vec3){0, 0.25, 0}, (sp_vec3){3, 0.25, 0.3})));
    idle(world, 300);
    assert_near(axis_of(world, "Plank", FORWARD).y, -0.5 / 7.7, 0.005);
    assert_near(position_of(world, "Car").z - position_of(world, "Plank").z, 4, 0.1);
    sp_vec3 settled = position_of(world, "Plank");
    idle(world, 600);
    assert_near(report("the plank's creep in 10 s, m", sp_vec3_distance(position_of(world, "Plank"), settled)), 0,
                0.01);
    sp_world_destroy(world);
}

TEST(a_light_board_under_a_wheel_is_not_shot_away)
{
    for (int kmh = 0; kmh <= 60; kmh += 30) {
        sp_world *world = start_car(NULL, "{'tag': 'Board', 'Transform': {'Position': [0.8, 0.03, 3]},"
                                          "'RigidBody': {'Mass': 1}, 'BoxCollider': {'Size': [0.3, 0.03, 0.4]}}");
        set_speed(world, kmh);
        hold(world, SP_ACTION_THROTTLE, 0.5, 180);
        assert_true(position_of(world, "Car").z > 7);
        assert_vec3_near(position_of(world, "Board"), 0.8, 0.03, 3, 0.3);
        sp_world_destroy(world);
    }
}

TEST(it_stands_and_drives_on_three_wheels_or_on_eighteen)
{
    for (int axles = 1; axles <= 9; axles += 8) {
        const char *wheels = axles == 1 ? "{'ConnectionPoint': [0, -0.4, 1.8], 'IsFrontWheel': true}, " : "";
        for (int i = 0; i < 2 * axles; i++) {
            int axle = i / 2;
            double z = axles == 1 ? -0.9 : 0.45 * (axle - 4);
            wheels = test_format("%s%s{'ConnectionPoint': [%g, -0.4, %g], 'IsFrontWheel': %s}", wheels, i ? ", " : "",
                                 i % 2 ? 0.8 : -0.8, z, z > 1 ? "true" : "false");
        }
        sp_world *world = start_car(test_format("'Wheels': [%s]", wheels), NULL);
        hold(world, SP_ACTION_THROTTLE, 1, 120);
        assert_between(speed_kmh(world), 30, 35);
        assert_near(position_of(world, "Car").y, 1.08 - 9.81 / 35 / (axles == 1 ? 3 : 18), 0.01);
        hold(world, SP_ACTION_STEER, -0.5, 60);
        assert_true(axis_of(world, "Car", FORWARD).x > 0.2);
        assert_true(axis_of(world, "Car", SP_UP).y > 0.98);
        sp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parked_car_drifts_under_a_centimetre_in_a_minute_even_if_kept_awake),
        cmocka_unit_test(a_wheel_bridges_a_gap_of_five_centimetres_across_or_along_its_way),
        cmocka_unit_test(it_drives_over_a_hundred_seams_without_a_bump),
        cmocka_unit_test(a_steady_car_holds_its_place_on_screen_at_any_frame_rate),
        cmocka_unit_test(a_drive_fifty_kilometres_out_follows_the_same_path_and_parks_as_still),
        cmocka_unit_test(on_ice_it_pulls_away_with_the_grip_of_its_driven_wheels),
        cmocka_unit_test(its_wheels_find_a_road_of_triangles),
        cmocka_unit_test(its_weight_tips_the_plank_that_it_stands_on),
        cmocka_unit_test(a_light_board_under_a_wheel_is_not_shot_away),
        cmocka_unit_test(it_stands_and_drives_on_three_wheels_or_on_eighteen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
