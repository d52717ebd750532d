#include "anim/cast.h"

#include "scene/transform.h"

TEST(bones_are_recognised_by_the_names_of_common_rigs)
{
    const char *left_forearms[] = {"mixamorig:LeftForeArm", "DEF-forearm.L", "lowerarm_l",
                                   "Bip01 L Forearm",       "LowerArm.L",    "CC_Base_L_Forearm",
                                   "J_Bip_L_LowerArm"};
    for (size_t i = 0; i < SP_COUNT(left_forearms); i++) {
        assert_int_equal(sp_role_named(left_forearms[i]), SP_LEFT_FOREARM);
    }
    assert_int_equal(sp_role_named("RightUpLeg"), SP_RIGHT_THIGH);
    const char *others[] = {"LeftFootIK", "Head_end", "forearm_twist_01_l", "Arm", "", "LeftHandIndex1"};
    for (size_t i = 0; i < SP_COUNT(others); i++) {
        assert_int_equal(sp_role_named(others[i]), SP_ROLE_COUNT);
    }
}

static const char *const limbs[][2] = {
    {"LeftUpperLeg", "LeftLowerLeg"}, {"LeftLowerLeg", "LeftFoot"},   {"RightLowerLeg", "RightFoot"},
    {"LeftUpperArm", "LeftLowerArm"}, {"RightLowerArm", "RightHand"}, {"Neck", "Head"},
};

static sp_vec3 limb_of(sp_world *world, const char *tag, size_t limb)
{
    return sp_vec3_sub(bone_of(world, tag, limbs[limb][1]), bone_of(world, tag, limbs[limb][0]));
}

/// Bones keep their lengths, the lower foot comes down to where it stands at rest, and the feet do move.
static void assert_walks_well(const char *model, const char *clip)
{
    sp_world *world = start_with_data(test_format("{'tag': 'Rest', 'Mesh': {'FilePath': '%s'}}, {'tag': 'A', 'Mesh': "
                                                  "{'FilePath': '%s', 'Clip': '%s', 'IsPlaying': true}}",
                                                  model, model, clip));
    double height = bone_of(world, "Rest", "Head").y;
    double lowest = INFINITY;
    double highest = -INFINITY;
    double stride = 0;
    for (int tick = 0; tick < 90; tick++) {
        idle(world, 1);
        for (size_t i = 0; i < SP_COUNT(limbs); i++) {
            assert_near(sp_vec3_length(limb_of(world, "A", i)) / sp_vec3_length(limb_of(world, "Rest", i)), 1, 0.01);
        }
        sp_vec3 left = bone_of(world, "A", "LeftFoot");
        sp_vec3 right = bone_of(world, "A", "RightFoot");
        lowest = fmin(lowest, fmin(left.y, right.y));
        highest = fmax(highest, fmin(left.y, right.y));
        stride = fmax(stride, left.z - right.z);
    }
    double ankle = bone_of(world, "Rest", "LeftFoot").y;
    assert_near((lowest - ankle) / height, 0, 0.03);
    assert_between((highest - ankle) / height, -0.01, 0.25);
    assert_between(stride / height, 0.15, 1);
    assert_string_equal(test_log(), "");
    end_with_data(world);
}

TEST(a_clip_from_another_file_or_another_rig_does_not_deform_a_character)
{
    assert_walks_well(KENNEY, "kenney-characters/run.fbx");
    assert_walks_well(KENNEY, LIBRARY "#Walk_Loop");
    assert_walks_well(KENNEY, "walk");
    assert_walks_well("quaternius/people/Female_Casual.fbx", LIBRARY "#Walk_Loop");
    assert_walks_well("builtin:pedestrian_2", "kenney-characters/run.fbx");
    assert_walks_well("builtin:pedestrian_2", "walk");
    assert_walks_well(LIBRARY, "builtin:moves#run");
}

TEST(retargeted_limbs_point_as_their_sources_do_whatever_the_rest_poses)
{
    sp_world *world = start_with_data(
        "{'tag': 'Source', 'Mesh': {'FilePath': '" LIBRARY "', 'Clip': 'Dance_Loop', 'IsPlaying': true}}, "
        "{'tag': 'A', 'Mesh': {'FilePath': 'builtin:police', 'Clip': '" LIBRARY "#Dance_Loop', 'IsPlaying': true}}");
    for (int step = 0; step < 10; step++) {
        idle(world, 4);
        for (size_t i = 0; i + 1 < SP_COUNT(limbs); i++) {
            sp_vec3 lead = sp_vec3_normalize(limb_of(world, "Source", i));
            assert_between(sp_vec3_dot(lead, sp_vec3_normalize(limb_of(world, "A", i))), 0.995, 1.001);
        }
    }
    end_with_data(world);
}

TEST(a_gun_on_a_hand_bone_keeps_its_own_size_and_follows_the_hand)
{
    sp_world *world = start_with_data(
        "{'id': '00000000000000a1', 'tag': 'A', 'Transform': {'Position': [3, 0, 0], 'Rotation': [0, 40, 0]}, "
        "'Mesh': {'FilePath': '" KENNEY "', 'Clip': 'kenney-characters/run.fbx', 'IsPlaying': true}}, "
        "{'tag': 'Gun', 'parent': '00000000000000a1', 'Transform': {'Scale': [0.2, 0.2, 0.2]}, 'Mesh': {}, "
        "'BoneAttachment': {'Bone': 'RightHand', 'Position': [0, 0.1, 0], 'Rotation': [0, 90, 0]}}");
    for (int step = 0; step < 5; step++) {
        idle(world, 7);
        sp_pose gun = sp_transform_world_pose(world, test_entity(world, "Gun"));
        assert_vec3_near(gun.scale, 0.2, 0.2, 0.2, 1e-9);
        assert_near(sp_vec3_distance(gun.position, bone_of(world, "A", "RightHand")), 0.1, 1e-5);
        sp_vec3 hand;
        sp_animation_get_bone(world, test_entity(world, "A"), "RightHand", NULL, &hand, NULL);
        sp_vec3 side = sp_quat_rotate(sp_quat_from_euler(sp_vec3_scale(hand, sp_radians(1))), (sp_vec3){1, 0, 0});
        assert_near(sp_vec3_dot(sp_quat_rotate(gun.rotation, (sp_vec3){0, 0, 1}), side), 1, 1e-4);
    }
    test_set(world, "Gun", "BoneAttachment.Bone", "'Tail'");
    idle(world, 1);
    assert_contains(test_log(), "has no bone \"Tail\"");
    end_with_data(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bones_are_recognised_by_the_names_of_common_rigs),
        cmocka_unit_test(a_clip_from_another_file_or_another_rig_does_not_deform_a_character),
        cmocka_unit_test(retargeted_limbs_point_as_their_sources_do_whatever_the_rest_poses),
        cmocka_unit_test(a_gun_on_a_hand_bone_keeps_its_own_size_and_follows_the_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
