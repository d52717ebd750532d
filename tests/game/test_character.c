#include "physics/play.h"

#include "physics/physics.h"
#include "scene/camera.h"

#define PLAYER "{'tag': 'Player', 'ThirdPersonController': {}}"

static sp_world *start_with(const char *scenery)
{
    sp_world *world = start_on_ground(scenery ? test_format(PLAYER ", %s", scenery) : PLAYER);
    idle(world, 2);
    return world;
}

static bool is_grounded(const sp_world *world)
{
    return flag_of(world, "Player", "GtaCharacter.IsGrounded");
}

/// Over half a second with the input held.
static double speed_with(sp_world *world, const sp_input *input)
{
    sp_vec3 before = position_of(world, "Player");
    test_world_step(world, input, 30);
    return 2 * sp_vec3_distance(position_of(world, "Player"), before);
}

static double jump_height(sp_world *world)
{
    double highest = 0;
    hold(world, SP_ACTION_JUMP, 1, 1);
    for (int i = 0; i < 300 && !is_grounded(world); i++) {
        idle(world, 1);
        highest = fmax(highest, position_of(world, "Player").y);
    }
    assert_near(position_of(world, "Player").y, 0, 0.003);
    return highest;
}

static sp_view view_of(const sp_world *world)
{
    return sp_view_blend(world, 1);
}

TEST(it_walks_at_its_walk_speed_in_any_direction)
{
    sp_world *world = start_with(NULL);
    sp_input diagonal = {.actions = {[SP_ACTION_MOVE_X] = 1, [SP_ACTION_MOVE_Y] = 1}};
    test_world_step(world, &diagonal, 30);
    assert_near(speed_with(world, &diagonal), 3.5, 1e-6);
    assert_vec3_near(axis_of(world, "Player", (sp_vec3){0, 0, 1}), -sqrt(0.5), 0, sqrt(0.5), 1e-3);

    test_set(world, "Player", "ThirdPersonController.WalkSpeed", "2");
    assert_string_equal(test_get(world, "Player", "GtaCharacter.WalkSpeed"), "2");
    sp_input half = {.actions = {[SP_ACTION_MOVE_Y] = 0.5}};
    test_world_step(world, &half, 30);
    assert_near(speed_with(world, &half), 1, 1e-6);
    idle(world, 10);
    assert_near(speed_with(world, NULL), 0, 1e-6);
    sp_world_destroy(world);
}

TEST(a_run_builds_up_to_a_sprint)
{
    sp_world *world = start_with(NULL);
    sp_input hurry = {.actions = {[SP_ACTION_MOVE_Y] = 1, [SP_ACTION_SPRINT] = 1}};
    test_world_step(world, &hurry, 30);
    assert_near(speed_with(world, &hurry), 6, 1e-6);
    assert_true(flag_of(world, "Player", "GtaCharacter.IsRunning"));
    assert_false(flag_of(world, "Player", "GtaCharacter.IsSprinting"));
    test_world_step(world, &hurry, 120);
    assert_near(speed_with(world, &hurry), 8.5, 1e-6);
    assert_true(flag_of(world, "Player", "GtaCharacter.IsSprinting"));
    sp_world_destroy(world);
}

TEST(a_jump_reaches_the_closed_form_height)
{
    sp_world *world = start_with(NULL);
    assert_near(jump_height(world), 4.6 * 4.6 / (2 * 9.81), 0.05);
    test_set(world, "Player", "ThirdPersonController.JumpForce", "8");
    test_set(world, "Player", "GtaCharacter.Gravity", "-20");
    assert_near(jump_height(world), 8.0 * 8 / (2 * 20), 0.08);
    sp_world_destroy(world);
}

TEST(a_ceiling_ends_a_jump_and_there_is_no_second_one_in_the_air)
{
    sp_world *world = start_with(block("Ceiling", (sp_vec3){0, 2.7, 0}, (sp_vec3){5, 0.5, 5}));
    assert_near(jump_height(world), 0.4, 0.08);
    sp_world_delete_entity(world, test_entity(world, "Ceiling"));
    for (int i = 0; i < 25; i++) {
        press(world, SP_ACTION_JUMP);
        assert_between(position_of(world, "Player").y, 0, 1.1);
    }
    sp_world_destroy(world);
}

TEST(air_control_sets_how_far_a_jump_can_be_steered)
{
    for (int control = 0; control <= 1; control++) {
        sp_world *world = start_with(NULL);
        test_set(world, "Player", "GtaCharacter.AirControl", control ? "1" : "0");
        hold(world, SP_ACTION_JUMP, 1, 1);
        hold(world, SP_ACTION_MOVE_Y, 1, 40);
        assert_near(position_of(world, "Player").z, control * 2.15, 0.05);
        sp_world_destroy(world);
    }
}

TEST(it_crosses_kerbs_without_slowing_or_leaving_the_ground)
{
    for (int i = 0; i < 4; i++) {
        double height = i % 2 ? 0.3 : 0.15;
        sp_world *world = start_with(block("Kerb", (sp_vec3){0, 0, 4}, (sp_vec3){50, height, 1}));
        sp_input input = {.actions = {[SP_ACTION_MOVE_X] = i < 2 ? 0 : 1, [SP_ACTION_MOVE_Y] = 1}};
        test_world_step(world, &input, 15);
        double highest = 0;
        while (position_of(world, "Player").z < 6.5) {
            sp_vec3 before = position_of(world, "Player");
            test_world_step(world, &input, 1);
            sp_vec3 after = position_of(world, "Player");
            assert_near(hypot(after.x - before.x, after.z - before.z) * 60, 3.5, 1e-3);
            assert_true(is_grounded(world));
            highest = fmax(highest, after.y);
        }
        assert_near(highest, height, 1e-3);
        assert_near(position_of(world, "Player").y, 0, 1e-3);
        sp_world_destroy(world);
    }
}

TEST(a_ledge_above_its_step_height_stops_it)
{
    sp_world *world = start_with(block("Ledge", (sp_vec3){0, 0, 12}, (sp_vec3){50, 0.6, 10}));
    hold(world, SP_ACTION_MOVE_Y, 1, 120);
    assert_vec3_near(position_of(world, "Player"), 0, 0, 1.7, 0.03);
    test_set(world, "Player", "GtaCharacter.MaxStepHeight", "0.7");
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    assert_near(position_of(world, "Player").y, 0.6, 1e-3);
    sp_world_destroy(world);
}

TEST(its_radius_and_height_decide_where_it_fits)
{
    sp_world *world = start_with(block("Beam", (sp_vec3){0, 2, 3}, (sp_vec3){50, 1, 1}));
    test_set(world, "Player", "GtaCharacter.Radius", "0.4");
    hold(world, SP_ACTION_MOVE_Y, 1, 90);
    assert_near(position_of(world, "Player").z, 1.6, 0.02);
    test_set(world, "Player", "GtaCharacter.Radius", "0.2");
    test_set(world, "Player", "GtaCharacter.Height", "0.9");
    hold(world, SP_ACTION_MOVE_Y, 1, 90);
    assert_true(position_of(world, "Player").z > 5);
    sp_world_destroy(world);
}

TEST(it_stands_on_a_slope_within_its_limit_and_cannot_climb_one_beyond)
{
    sp_world *world = start_with("{'Transform': {'Position': [0, 0, 3], 'Rotation': [-30, 0, 0]}, "
                                 "'BoxCollider': {'Size': [50, 0.1, 20]}}");
    hold(world, SP_ACTION_MOVE_Y, 1, 120);
    idle(world, 30);
    assert_true(position_of(world, "Player").y > 2);
    assert_true(is_grounded(world));
    assert_near(speed_with(world, NULL), 0, 1e-4);
    test_set(world, "Player", "GtaCharacter.SlopeLimit", "20");
    hold(world, SP_ACTION_MOVE_Y, 1, 240);
    assert_between(position_of(world, "Player").y, -0.01, 0.6);
    sp_world_destroy(world);
}

TEST(it_pushes_what_is_light_and_not_what_is_heavy)
{
    sp_world *world = start_with("{'tag': 'Crate', 'Transform': {'Position': [0, 0.7, 2]}, "
                                 "'BoxCollider': {'Size': [1, 0.7, 1]}, 'RigidBody': {'Mass': 1000}}");
    hold(world, SP_ACTION_MOVE_Y, 1, 90);
    assert_near(position_of(world, "Crate").z, 2, 0.2);
    test_set(world, "Player", "GtaCharacter.Mass", "2000");
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    assert_true(position_of(world, "Crate").z > 4);
    sp_world_destroy(world);
}

TEST(it_lands_on_thin_ground_after_a_teleport_into_the_sky)
{
    sp_world *world = start_with(block("Roof", (sp_vec3){30, 10, 0}, (sp_vec3){5, 0.01, 5}));
    test_set(world, "Player", "Transform.Position", "[30, 250, 0]");
    idle(world, 2);
    assert_false(is_grounded(world));
    assert_true(sp_vec3_distance(view_of(world).position, position_of(world, "Player")) < 6);
    idle(world, 480);
    assert_vec3_near(position_of(world, "Player"), 30, 10.01, 0, 1e-3);
    sp_world_destroy(world);
}

TEST(the_camera_starts_behind_and_movement_follows_it)
{
    sp_world *world = start_on_ground("{'tag': 'Player', 'Transform': {'Rotation': [0, 90, 0]}, "
                                      "'ThirdPersonController': {'CameraDistance': 10, 'CameraHeight': 3}}");
    double pitch = sp_radians(12);
    assert_vec3_near(view_of(world).position, -10 * cos(pitch), 3 + 10 * sin(pitch), 0, 1e-6);

    test_set(world, "Player", "ThirdPersonController.CameraSensitivity", "0.5");
    test_world_step(world, &(sp_input){.look_px = {180, 24}}, 1);
    assert_vec3_near(view_of(world).position, 0, 3, -10, 1e-6);
    hold(world, SP_ACTION_LOOK_X, 1, 30);
    assert_vec3_near(view_of(world).position, 10, 3, 0, 1e-6);
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    assert_vec3_near(position_of(world, "Player"), -3.3, 0, 0, 0.1);
    assert_between(view_of(world).position.x - position_of(world, "Player").x, 10.1, 10.5);
    sp_world_destroy(world);
}

TEST(the_camera_stays_out_of_the_walls_of_an_alley)
{
    sp_world *world = start_with(test_format("%s, %s", block("Left", (sp_vec3){2, 0, 0}, (sp_vec3){1, 20, 50}),
                                             block("Right", (sp_vec3){-2, 0, 0}, (sp_vec3){1, 20, 50})));
    for (int i = 0; i < 600; i++) {
        sp_input input = {
            .actions = {[SP_ACTION_MOVE_Y] = -1, [SP_ACTION_LOOK_X] = 0.7, [SP_ACTION_LOOK_Y] = sin(i / 40.0)}};
        test_world_step(world, &input, 1);
        assert_near(view_of(world).position.x, 0, 0.85);
        assert_true(view_of(world).position.y > 0.15);
    }
    sp_world_delete_entity(world, test_entity(world, "Left"));
    sp_world_delete_entity(world, test_entity(world, "Right"));
    test_set(world, "Player", "ThirdPersonController.CameraPitch", "10");
    idle(world, 180);
    assert_near(number_of(world, "Player", "ThirdPersonController.CameraReach"), 4.5, 0.01);
    sp_world_destroy(world);
}

TEST(with_its_back_to_a_wall_the_camera_looks_over_the_head)
{
    sp_world *world = start_with(block("Wall", (sp_vec3){0, 0, -3}, (sp_vec3){50, 20, 1}));
    hold(world, SP_ACTION_MOVE_Y, -1, 90);
    assert_between(view_of(world).position.z, -1.85, -1.7);
    assert_true(view_of(world).position.y > 2.1);
    sp_world_destroy(world);
}

TEST(a_character_with_no_controller_follows_its_intent_and_sleeps_without_one)
{
    sp_world *world = start_on_ground("{'tag': 'Player', 'GtaCharacter': {}}");
    hold(world, SP_ACTION_MOVE_Y, 1, 150);
    assert_int_equal(sp_physics_awake_count(world), 0);
    test_set(world, "Player", "MoveIntent.Direction", "[1, 0, 0]");
    test_set(world, "Player", "MoveIntent.Pace", "'RUN'");
    idle(world, 200);
    assert_near(speed_with(world, NULL), 6, 1e-6);
    sp_world_destroy(world);
}

TEST(its_own_sprint_speed_and_jump_impulse_count)
{
    sp_world *world = start_with(NULL);
    test_set(world, "Player", "GtaCharacter.JumpImpulse", "6");
    assert_near(jump_height(world), 6 * 6 / (2 * 9.81), 0.06);
    test_set(world, "Player", "GtaCharacter.SprintSpeed", "11");
    sp_input hurry = {.actions = {[SP_ACTION_MOVE_Y] = 1, [SP_ACTION_SPRINT] = 1}};
    test_world_step(world, &hurry, 200);
    assert_near(speed_with(world, &hurry), 11, 1e-6);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_at_its_walk_speed_in_any_direction),
        cmocka_unit_test(a_run_builds_up_to_a_sprint),
        cmocka_unit_test(a_jump_reaches_the_closed_form_height),
        cmocka_unit_test(a_ceiling_ends_a_jump_and_there_is_no_second_one_in_the_air),
        cmocka_unit_test(air_control_sets_how_far_a_jump_can_be_steered),
        cmocka_unit_test(it_crosses_kerbs_without_slowing_or_leaving_the_ground),
        cmocka_unit_test(a_ledge_above_its_step_height_stops_it),
        cmocka_unit_test(its_radius_and_height_decide_where_it_fits),
        cmocka_unit_test(it_stands_on_a_slope_within_its_limit_and_cannot_climb_one_beyond),
        cmocka_unit_test(it_pushes_what_is_light_and_not_what_is_heavy),
        cmocka_unit_test(it_lands_on_thin_ground_after_a_teleport_into_the_sky),
        cmocka_unit_test(the_camera_starts_behind_and_movement_follows_it),
        cmocka_unit_test(the_camera_stays_out_of_the_walls_of_an_alley),
        cmocka_unit_test(with_its_back_to_a_wall_the_camera_looks_over_the_head),
        cmocka_unit_test(a_character_with_no_controller_follows_its_intent_and_sleeps_without_one),
        cmocka_unit_test(its_own_sprint_speed_and_jump_impulse_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
