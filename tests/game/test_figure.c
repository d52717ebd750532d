#include "anim/cast.h"

#include <sprawl/vehicle.h>

#include "scene/placement.h"

#define PLAYER "{'tag': 'A', 'ThirdPersonController': {}}"

/// How fast the toes move over the ground while they are planted, as a share of the character's speed: the median.
static double slip_at(sp_world *world, double speed)
{
    test_set(world, "A", "GtaCharacter.WalkSpeed", test_format("%g", speed));
    hold(world, SP_ACTION_MOVE_Y, 1, 90);
    sp_vec3 toes[180];
    double lowest = INFINITY;
    for (size_t i = 0; i < SP_COUNT(toes); i++) {
        hold(world, SP_ACTION_MOVE_Y, 1, 1);
        toes[i] = bone_of(world, "A", "LeftToes");
        lowest = fmin(lowest, toes[i].y);
    }
    for (int percent = 1; percent < 200; percent++) {
        int planted = 0;
        int slower = 0;
        for (size_t i = 1; i < SP_COUNT(toes); i++) {
            bool is_planted = fmax(toes[i].y, toes[i - 1].y) < lowest + 0.015;
            planted += is_planted;
            slower += is_planted && fabs(toes[i].z - toes[i - 1].z) * 60 < speed * percent / 100;
        }
        if (planted > 0 && 2 * slower >= planted) {
            return percent / 100.0;
        }
    }
    return 2;
}

TEST(planted_feet_keep_pace_with_the_ground_at_any_speed)
{
    sp_world *world = start_on_ground(PLAYER);
    const double speeds[] = {1.2, 1.8, 3.5, 6, 8.5};
    for (size_t i = 0; i < SP_COUNT(speeds); i++) {
        assert_between(slip_at(world, speeds[i]), 0, 0.06);
    }
    assert_between(slip_at(world, 0.5), 0, 0.15);
    assert_between(slip_at(world, 2.4), 0, 0.25); // Half a walk and half a run.
    sp_world_destroy(world);
}

TEST(an_artists_character_is_the_player_with_clips_from_other_files)
{
    sp_world *world = start_with_data(
        "{'tag': 'A', 'Transform': {'Scale': [0.48, 0.48, 0.48]}, 'Mesh': {'FilePath': '" KENNEY "'}, "
        "'ThirdPersonController': {'IdleAnim': 'kenney-characters/idle.fbx', 'RunAnim': 'kenney-characters/run.fbx', "
        "'JumpAnim': 'kenney-characters/jump.fbx'}}");
    idle(world, 10);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "kenney-characters/idle.fbx");
    assert_between(slip_at(world, 1), 0, 0.1);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "walk");
    test_set(world, "A", "CharacterAnimation.SprintAnim", "'kenney-characters/run.fbx'");
    assert_between(slip_at(world, 3.5), 0, 0.2);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "kenney-characters/run.fbx");
    hold(world, SP_ACTION_JUMP, 1, 10);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "kenney-characters/jump.fbx");
    assert_string_equal(test_log(), "");
    end_with_data(world);
}

TEST(a_model_of_the_wrong_size_or_a_wrong_clip_name_is_pointed_out)
{
    sp_world *world = start_with_data("{'tag': 'A', 'Mesh': {'FilePath': '" KENNEY "'}, "
                                      "'ThirdPersonController': {'IdleAnim': 'Loaf'}}");
    idle(world, 5);
    assert_contains(test_log(), "a Transform.Scale of 0.478 would fit it");
    assert_contains(test_log(), "has no clip \"Loaf\"");
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "idle");
    end_with_data(world);
}

TEST(an_animal_finds_its_own_clips_by_their_names)
{
    sp_world *world = start_with_data("{'tag': 'A', 'Transform': {'Scale': [0.01, 0.01, 0.01]}, "
                                      "'Mesh': {'FilePath': 'khronos/Fox/Fox.glb'}, 'ThirdPersonController': {}}");
    idle(world, 5);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "Survey");
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "Run");
    assert_string_equal(test_log(), "");
    end_with_data(world);
}

TEST(a_character_shows_a_jump_a_landing_a_fall_and_a_swim)
{
    sp_world *world = start_on_ground(PLAYER ", {'Transform': {'Position': [100, 0, 0]}, "
                                             "'BuoyancyVolume': {'Size': [20, 10, 20]}}");
    idle(world, 10);
    hold(world, SP_ACTION_JUMP, 1, 10);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "jump");
    idle(world, 50);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "land");
    idle(world, 90);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "idle");
    test_set(world, "A", "Transform.Position", "[100, 20, 0]");
    idle(world, 60);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "fall");
    idle(world, 600);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "tread");
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "swim");
    test_set(world, "A", "CharacterAnimation.Enabled", "false");
    idle(world, 1);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "");
    sp_world_destroy(world);
}

static void assert_aims_on_the_run(sp_world *world)
{
    sp_input input = {.actions = {[SP_ACTION_MOVE_Y] = 1, [SP_ACTION_AIM] = 1}};
    test_world_step(world, &input, 60);
    double stride = 0;
    for (int tick = 0; tick < 60; tick++) {
        test_world_step(world, &input, 1);
        sp_vec3 barrel;
        assert_true(sp_animation_get_bone(world, test_entity(world, "A"), "Grip", NULL, &barrel, NULL));
        assert_vec3_near(barrel, 0, 0, 0, 4);
        stride = fmax(stride, bone_of(world, "A", "LeftFoot").z - bone_of(world, "A", "RightFoot").z);
    }
    assert_true(stride > 0.3);
    idle(world, 30);
    assert_string_equal(clip_of(world, "A", SP_LAYER_UPPER), "");
    assert_true(bone_of(world, "A", "RightHand").y < 1);
    end_with_data(world);
}

TEST(the_arms_of_any_person_hold_their_aim_while_the_legs_run)
{
    assert_aims_on_the_run(start_with_data(PLAYER));
    assert_aims_on_the_run(start_with_data("{'tag': 'A', 'Transform': {'Scale': [0.48, 0.48, 0.48]}, "
                                           "'Mesh': {'FilePath': '" KENNEY "'}, 'ThirdPersonController': {}}"));
}

TEST(a_blend_of_two_gaits_has_one_set_of_footsteps)
{
    sp_world *world = start_on_ground("{'tag': 'A', 'ThirdPersonController': {'WalkSpeed': 2.4}}");
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    int steps = 0;
    int passes = 0;
    bool left_leads = false;
    for (int tick = 0; tick < 600; tick++) {
        hold(world, SP_ACTION_MOVE_Y, 1, 1);
        const sp_animation_event *event = sp_animation_get_event(world, 0);
        steps +=
            event && event->entity == sp_node_id(world, test_entity(world, "A")) && !strcmp(event->name, "Footstep");
        bool leads = bone_of(world, "A", "LeftFoot").z > bone_of(world, "A", "RightFoot").z;
        passes += tick > 0 && leads != left_leads;
        left_leads = leads;
    }
    assert_between(steps, 15, 35);
    assert_near(steps, passes, 1);
    sp_world_destroy(world);
}

TEST(someone_who_dies_in_a_seat_slumps)
{
    sp_world *world = start_on_ground("{'tag': 'A', 'NPC': {}, 'Mesh': {'FilePath': 'builtin:person'}}, "
                                      "{'tag': 'Car', 'Transform': {'Position': [3, 0, 0]}, "
                                      "'Mesh': {'FilePath': 'builtin:sedan'}, 'Vehicle': {}}");
    assert_true(sp_vehicle_enter(world, test_entity(world, "Car"), test_entity(world, "A")));
    test_world_step(world, NULL, 60);
    sp_vec3 upright = bone_of(world, "A", "Head");
    test_set(world, "A", "Health.IsDead", "true");
    test_world_step(world, NULL, 120);
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "slump");
    assert_between(bone_of(world, "A", "Head").z - upright.z, 0.25, 0.6);
    sp_world_destroy(world);
}

TEST(a_driver_shows_in_the_seat_under_the_roof_and_steps_out_upright)
{
    sp_world *world = start_on_ground(PLAYER ", {'tag': 'Car', 'Transform': {'Position': [3, 0, 0]}, "
                                             "'Mesh': {'FilePath': 'builtin:sedan'}, 'Vehicle': {}}");
    sp_entity player = test_entity(world, "A");
    assert_true(sp_vehicle_enter(world, test_entity(world, "Car"), player));
    hold(world, SP_ACTION_THROTTLE, 1, 60);
    assert_false(sp_has(world, player, &sp_hidden_component));
    assert_string_equal(clip_of(world, "A", SP_LAYER_GAIT), "drive");
    sp_vec3 head = sp_vec3_sub(bone_of(world, "A", "Head"), position_of(world, "Car"));
    assert_between(head.x, 0.2, 0.6);
    assert_between(head.y, 0.8, 1.3);
    assert_true(sp_vehicle_leave(world, player));
    assert_near(sp_quat_rotate(sp_transform_world_pose(world, player).rotation, SP_UP).y, 1, 1e-12);
    hold(world, SP_ACTION_THROTTLE, 0, 1);
    assert_between(bone_of(world, "A", "Head").y - position_of(world, "A").y, 1.45, 1.8);
    assert_between(bone_of(world, "A", "LeftShin").y - position_of(world, "A").y, 0.3, 0.7);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_feet_keep_pace_with_the_ground_at_any_speed),
        cmocka_unit_test(an_artists_character_is_the_player_with_clips_from_other_files),
        cmocka_unit_test(a_model_of_the_wrong_size_or_a_wrong_clip_name_is_pointed_out),
        cmocka_unit_test(an_animal_finds_its_own_clips_by_their_names),
        cmocka_unit_test(a_character_shows_a_jump_a_landing_a_fall_and_a_swim),
        cmocka_unit_test(the_arms_of_any_person_hold_their_aim_while_the_legs_run),
        cmocka_unit_test(a_blend_of_two_gaits_has_one_set_of_footsteps),
        cmocka_unit_test(someone_who_dies_in_a_seat_slumps),
        cmocka_unit_test(a_driver_shows_in_the_seat_under_the_roof_and_steps_out_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
