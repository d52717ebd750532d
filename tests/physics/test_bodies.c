#include "physics/play.h"

#include "app/features.h"
#include "physics/physics.h"

/// A crate of 1 m, with these RigidBody fields.
static const char *crate(sp_vec3 at, const char *fields)
{
    return test_format(
        "{'tag': 'Crate', 'Transform': {'Position': [%g, %g, %g]}, 'BoxCollider': {}, 'RigidBody': {%s}}", at.x, at.y,
        at.z, fields);
}

static sp_rigid_body body_of(const sp_world *world)
{
    return *(const sp_rigid_body *)sp_get(world, test_entity(world, "Crate"), &sp_rigid_body_component);
}

/// How far a crate falls in a second under these settings.
static double fall_with(const char *settings)
{
    sp_world *world =
        test_world_start(test_format("{'physics': {%s}, 'entities': [%s]}", settings, crate((sp_vec3){0, 0, 0}, "")));
    idle(world, 60);
    double fallen = -position_of(world, "Crate").y;
    assert_false(body_of(world).is_grounded);
    sp_world_destroy(world);
    return fallen;
}

/// In n steps, a second's fall is g/2 * (1 + 1/n).
TEST(free_fall_matches_the_closed_form_at_any_step)
{
    assert_near(fall_with(""), 9.81 / 2 * (1 + 1.0 / 60), 1e-9);
    assert_near(fall_with("'GravityY': -2"), 1 + 1.0 / 60, 1e-9);
    assert_near(fall_with("'FixedTimeStep': 0.00416667"), 9.81 / 2 * (1 + 1.0 / 240), 1e-9);
    assert_near(fall_with("'FixedTimeStep': 0.0001, 'MaxSubSteps': 3"), 9.81 / 2 * (1 + 1.0 / 180), 1e-9);
    assert_near(fall_with("'FixedTimeStep': 1"), 9.81 / 2 * (1 + 1.0 / 60), 1e-9);
}

TEST(nothing_moves_while_time_stands_still)
{
    sp_world *world = start_on_ground(
        test_format("%s, {'ThirdPersonController': {}}, {'Transform': {'Position': [9, 1, 0]}, 'Vehicle': {}}",
                    crate((sp_vec3){4, 9, 0}, "")));
    hold(world, SP_ACTION_MOVE_Y, 1, 20);
    const char *before = strstr(test_world_text(world, SP_SCENE_SNAPSHOT), "\"entities\"");
    sp_input input = {.actions = {[SP_ACTION_MOVE_Y] = 1}};
    sp_features_step(world, (sp_tick){.dt = 0, .input = &input, .previous_input = &input});
    assert_string_equal(strstr(test_world_text(world, SP_SCENE_SNAPSHOT), "\"entities\""), before);
    sp_world_destroy(world);
}

TEST(a_body_comes_to_rest_and_sleeps_until_its_ground_goes)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 2, 0}, ""));
    idle(world, 240);
    assert_vec3_near(position_of(world, "Crate"), 0, 0.5, 0, 0.01);
    assert_true(body_of(world).is_grounded);
    assert_int_equal(sp_physics_awake_count(world), 0);
    sp_world_delete_entity(world, test_entity(world, "Ground"));
    idle(world, 60);
    assert_true(position_of(world, "Crate").y < -4);
    sp_world_destroy(world);
}

TEST(a_sleeper_wakes_when_it_is_changed_or_teleported_or_gravity_turns)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 0.5, 0}, ""));
    idle(world, 180);
    test_set(world, "Crate", "Transform.Position", "[50, 3, 0]");
    idle(world, 240);
    assert_vec3_near(position_of(world, "Crate"), 50, 0.5, 0, 0.02);
    test_set(world, "Crate", "BoxCollider.Size", "[0.5, 0.2, 0.5]");
    idle(world, 240);
    assert_near(position_of(world, "Crate").y, 0.2, 0.01);
    test_set(world, "Crate", "RigidBody.Velocity", "[0, 5, 0]");
    idle(world, 30);
    assert_near(position_of(world, "Crate").y, 1.43, 0.02);
    idle(world, 240);
    assert_int_equal(sp_physics_awake_count(world), 0);
    ((sp_physics_settings *)sp_resource_modify(world, &sp_physics_settings_resource))->gravity_y = 2;
    idle(world, 60);
    assert_near(position_of(world, "Crate").y, 1.2, 0.03);
    sp_world_destroy(world);
}

TEST(a_collision_wakes_a_sleeper_and_keeps_momentum)
{
    sp_world *world =
        start_on_ground(test_format("%s, {'tag': 'Ram', 'Transform': {'Position': [-20, 5, 0]}, 'BoxCollider': {}, "
                                    "'RigidBody': {'UseGravity': false, 'Velocity': [4, 0, 0]}}",
                                    crate((sp_vec3){0, 5, 0}, "'Mass': 3, 'UseGravity': false")));
    idle(world, 200);
    assert_int_equal(sp_physics_awake_count(world), 1);
    idle(world, 120);
    assert_near(3 * body_of(world).velocity.x + number_of(world, "Ram", "RigidBody.Velocity[0]"), 4, 1e-6);
    assert_near(body_of(world).velocity.x, 1, 0.01);
    sp_world_destroy(world);
}

TEST(restitution_sets_the_height_of_a_bounce)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 5.5, 0}, "'Restitution': 0.6"));
    idle(world, 70);
    double highest = 0;
    for (int i = 0; i < 60; i++) {
        idle(world, 1);
        highest = fmax(highest, position_of(world, "Crate").y - 0.5);
    }
    assert_near(highest, 0.6 * 0.6 * 5, 0.2);
    sp_world_destroy(world);
}

TEST(friction_sets_the_length_of_a_slide)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 0.5, 0}, "'Friction': 0.25, 'Velocity': [5, 0, 0]"));
    idle(world, 180);
    assert_near(position_of(world, "Crate").x, 5.0 * 5 / (2 * 0.25 * 9.81), 0.1);
    sp_world_destroy(world);
}

TEST(damping_takes_its_share_each_second)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 9, 0},
                                            "'UseGravity': false, 'Velocity': [8, 0, 0], 'AngularVelocity': [0, 2, 0], "
                                            "'LinearDamping': 0.75, 'AngularDamping': 0.5"));
    idle(world, 60);
    assert_vec3_near(body_of(world).velocity, 2, 0, 0, 1e-6);
    assert_vec3_near(body_of(world).angular_velocity, 0, 1, 0, 1e-6);
    assert_near(number_of(world, "Crate", "Transform.Rotation[1]"), sp_degrees(1 / log(2)), 1);
    sp_world_destroy(world);
}

TEST(each_freeze_holds_its_own_axis)
{
    for (int i = 0; i < 3; i++) {
        char axis = "XYZ"[i];
        const char *fields = test_format("'Velocity': [1, 1, 1], 'AngularVelocity': [1, 1, 1], 'AngularDamping': 0, "
                                         "'FreezePosition%c': true, 'FreezeRotation%c': true",
                                         axis, axis);
        sp_world *world = start_on_ground(crate((sp_vec3){0, 9, 0}, fields));
        idle(world, 60);
        assert_vec3_near(position_of(world, "Crate"), i != 0, i == 1 ? 9 : 5.013, i != 2, 1e-3);
        assert_vec3_near(body_of(world).angular_velocity, i != 0, i != 1, i != 2, 1e-9);
        sp_world_destroy(world);
    }
}

TEST(a_body_with_no_mass_is_static_until_it_is_given_some)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 3, 0}, "'Mass': 0"));
    idle(world, 60);
    assert_near(position_of(world, "Crate").y, 3, 0);
    test_set(world, "Crate", "RigidBody.Mass", "5");
    idle(world, 120);
    assert_near(position_of(world, "Crate").y, 0.5, 0.01);
    sp_world_destroy(world);
}

TEST(a_kinematic_body_follows_its_transform_and_carries_what_sleeps_on_it)
{
    sp_world *world = start_on_ground(
        test_format("%s, {'tag': 'Deck', 'Transform': {'Position': [0, 3, 0]}, 'BoxCollider': {'Size': [2, 0.5, 2]}, "
                    "'RigidBody': {'IsKinematic': true}}",
                    crate((sp_vec3){0, 4, 0}, "")));
    idle(world, 180);
    for (int i = 1; i <= 240; i++) {
        test_set(world, "Deck", "Transform.Position", test_format("[%g, 3, 0]", i / 60.0));
        idle(world, 1);
    }
    assert_near(number_of(world, "Deck", "RigidBody.Velocity[0]"), 1, 1e-3);
    idle(world, 60);
    assert_near(number_of(world, "Deck", "RigidBody.Velocity[0]"), 0, 0);
    assert_vec3_near(position_of(world, "Deck"), 4, 3, 0, 1e-9);
    assert_vec3_near(position_of(world, "Crate"), 4, 4, 0, 0.05);
    sp_world_destroy(world);
}

TEST(a_trigger_or_a_body_with_no_collider_blocks_nothing)
{
    sp_world *world = start_on_ground(test_format(
        "%s, {'tag': 'Ghost', 'RigidBody': {}, 'Transform': {'Position': [0, 1, 0]}}", crate((sp_vec3){0, 2, 0}, "")));
    idle(world, 60);
    assert_true(position_of(world, "Ghost").y < -3);
    test_set(world, "Ground", "BoxCollider.IsTrigger", "true");
    idle(world, 60);
    assert_true(position_of(world, "Crate").y < -3);
    sp_world_destroy(world);
}

TEST(colliders_follow_offset_scale_and_parents)
{
    sp_world *world = test_world_start(
        "{'entities': [{'id': '0000000000000001', 'tag': 'Parent', "
        "               'Transform': {'Position': [10, 1, 0], 'Rotation': [0, 90, 0], 'Scale': [2, 2, 2]}},"
        " {'parent': '0000000000000001', 'Transform': {'Scale': [4, -1, 4]}, 'BoxCollider': {'Offset': [0, -1, 0]}},"
        " {'parent': '0000000000000001', 'tag': 'Crate', 'Transform': {'Position': [0, 3, 1]}, 'RigidBody': {},"
        "  'BoxCollider': {'Offset': [0, 0.5, 0]}}]}");
    idle(world, 240);
    assert_vec3_near(position_of(world, "Crate"), 12, 4, 0, 0.02);
    assert_int_equal(sp_physics_awake_count(world), 0);
    test_set(world, "Parent", "Transform.Position", "[-10, 5, 0]");
    idle(world, 60);
    assert_vec3_near(position_of(world, "Crate"), -8, 8, 0, 0.02);
    sp_world_destroy(world);
}

TEST(a_collider_under_a_moving_body_rides_along_without_fighting_it)
{
    sp_world *world = start_on_ground(
        "{'id': '0000000000000001', 'tag': 'Crate', 'Transform': {'Position': [0, 3, 0]}, 'RigidBody': {}, "
        " 'BoxCollider': {}},"
        "{'parent': '0000000000000001', 'tag': 'Lid', 'Transform': {'Position': [0, 0.6, 0]}, 'BoxCollider': {}}");
    idle(world, 240);
    assert_vec3_near(position_of(world, "Crate"), 0, 0.5, 0, 0.02);
    assert_int_equal(sp_physics_awake_count(world), 0);
    sp_hit hit;
    assert_true(sp_physics_ray(world, (sp_vec3){0, 9, 0}, (sp_vec3){0, 0, 0}, (sp_filter){0}, &hit));
    assert_near(hit.point.y, 1.6, 0.02);
    sp_world_destroy(world);
}

TEST(rays_sweeps_and_overlaps_find_the_nearest_solid_that_the_filter_allows)
{
    sp_world *world =
        start_on_ground(test_format("%s, {'tag': 'Person', 'GtaCharacter': {}, 'Transform': {'Position': [5, 0, 0]}},"
                                    "{'Transform': {'Position': [0, 5, 0]}, 'BoxCollider': {'IsTrigger': true}}",
                                    crate((sp_vec3){0, 0.5, 0}, "")));
    sp_vec3 top = {0, 9, 0};
    sp_vec3 bottom = {0, -1, 0};
    sp_hit hit;
    assert_true(sp_physics_ray(world, top, bottom, (sp_filter){0}, &hit));
    assert_string_equal(sp_node_tag(world, hit.entity), "Crate");
    assert_near(hit.fraction, 0.8, 1e-12);
    assert_vec3_near(hit.normal, 0, 1, 0, 1e-12);
    assert_true(sp_physics_ray(world, top, bottom, (sp_filter){.ignore = hit.entity}, &hit));
    assert_string_equal(sp_node_tag(world, hit.entity), "Ground");
    assert_false(sp_physics_ray(world, top, bottom, (sp_filter){hit.entity, SP_BODY_DYNAMIC, 0}, &hit));
    assert_false(sp_physics_ray(world, top, top, (sp_filter){0}, &hit));
    assert_false(sp_physics_ray(world, top, (sp_vec3){NAN, 0, 0}, (sp_filter){0}, &hit));
    assert_true(sp_physics_ray(world, (sp_vec3){9, 1, 0}, (sp_vec3){0, 1, 0}, (sp_filter){0}, &hit));
    assert_near(hit.point.x, 5.3, 0.01);

    sp_shape ball = {SP_SHAPE_SPHERE, {1, 1, 1}};
    assert_true(sp_physics_sweep(world, ball, top, bottom, (sp_filter){0}, &hit));
    assert_near(hit.fraction, 0.7, 1e-3);
    assert_true(sp_physics_overlaps(world, ball, (sp_vec3){0, 1.9, 0}, (sp_filter){0}));
    assert_false(sp_physics_overlaps(world, ball, (sp_vec3){0, 5, 0}, (sp_filter){0}));
    sp_world_destroy(world);
}

TEST(each_of_many_statics_holds_what_is_dropped_on_it_even_if_it_is_added_during_play)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 0.5, 0}, ""));
    idle(world, 180);
    for (int i = 0; i < 400; i++) {
        sp_entity pillar = sp_node_spawn(world, NULL);
        sp_transform_set_world_position(world, pillar, (sp_vec3){3.0 * (i % 20 + 1), 0, 3 * floor(i / 20.0)});
        sp_add(world, pillar, &sp_box_collider_component, &(sp_box_collider){.half_size = {1, 1 + i / 100.0, 1}});
    }
    for (int i = 0; i < 400; i += 21) {
        test_set(world, "Crate", "Transform.Position", test_format("[%d, 6, %d]", 3 * (i % 20 + 1), 3 * (i / 20)));
        idle(world, 90);
        assert_near(position_of(world, "Crate").y, 1.5 + i / 100.0, 0.02);
    }
    sp_world_destroy(world);
}

TEST(negative_and_huge_sizes_and_masses_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"'RigidBody': {'Mass': -1}", "Mass"},
        {"'RigidBody': {'Mass': 1e30}", "Mass"},
        {"'BoxCollider': {'Size': [1, -1, 1]}", "Size"},
        {"'BoxCollider': {'Size': [1e30, 1, 1]}", "Size"},
        {"'GtaCharacter': {'Radius': 0}", "Radius"},
        {"'ThirdPersonController': {'JumpForce': -1}", "JumpForce"},
        {"'Vehicle': {'Wheels': [{'WheelRadius': 0}]}", "WheelRadius"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_error err;
        assert_null(test_world_try(test_format("{'entities': [{%s}]}", cases[i][0]), NULL, &err));
        assert_contains(err.message, cases[i][1]);
    }
}

TEST(a_stack_of_eight_stands_and_sleeps)
{
    const char *stack = crate((sp_vec3){0, 7.5, 0}, "");
    for (int i = 6; i >= 0; i--) {
        stack = test_format("{'Transform': {'Position': [0, %g, 0]}, 'BoxCollider': {}, 'RigidBody': {}}, %s", i + 0.5,
                            stack);
    }
    sp_world *world = start_on_ground(stack);
    idle(world, 900);
    assert_vec3_near(position_of(world, "Crate"), 0, 7.5, 0, 0.1);
    assert_int_equal(sp_physics_awake_count(world), 0);
    sp_world_destroy(world);
}

TEST(a_torque_too_weak_to_tip_a_crate_leaves_it_in_place)
{
    sp_world *world = start_on_ground(crate((sp_vec3){0, 0.5, 0}, "'Mass': 20"));
    for (int i = 0; i < 300; i++) {
        sp_physics_wake(world, test_entity(world, "Crate"));
        sp_physics_twist(world, test_entity(world, "Crate"), (sp_vec3){0, 0, 50});
        idle(world, 1);
    }
    assert_vec3_near(position_of(world, "Crate"), 0, 0.5, 0, 0.02);
    sp_world_destroy(world);
}

TEST(a_character_stands_off_centre_on_a_crate)
{
    sp_world *world =
        start_on_ground(test_format("%s, {'tag': 'Man', 'Transform': {'Position': [0.2, 1, 0]}, 'GtaCharacter': {}}",
                                    crate((sp_vec3){0, 0.5, 0}, "'Mass': 20")));
    idle(world, 600);
    assert_vec3_near(position_of(world, "Man"), 0.2, 1, 0, 0.05);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall_matches_the_closed_form_at_any_step),
        cmocka_unit_test(nothing_moves_while_time_stands_still),
        cmocka_unit_test(a_body_comes_to_rest_and_sleeps_until_its_ground_goes),
        cmocka_unit_test(a_sleeper_wakes_when_it_is_changed_or_teleported_or_gravity_turns),
        cmocka_unit_test(a_collision_wakes_a_sleeper_and_keeps_momentum),
        cmocka_unit_test(restitution_sets_the_height_of_a_bounce),
        cmocka_unit_test(friction_sets_the_length_of_a_slide),
        cmocka_unit_test(damping_takes_its_share_each_second),
        cmocka_unit_test(each_freeze_holds_its_own_axis),
        cmocka_unit_test(a_body_with_no_mass_is_static_until_it_is_given_some),
        cmocka_unit_test(a_kinematic_body_follows_its_transform_and_carries_what_sleeps_on_it),
        cmocka_unit_test(a_trigger_or_a_body_with_no_collider_blocks_nothing),
        cmocka_unit_test(colliders_follow_offset_scale_and_parents),
        cmocka_unit_test(a_collider_under_a_moving_body_rides_along_without_fighting_it),
        cmocka_unit_test(rays_sweeps_and_overlaps_find_the_nearest_solid_that_the_filter_allows),
        cmocka_unit_test(each_of_many_statics_holds_what_is_dropped_on_it_even_if_it_is_added_during_play),
        cmocka_unit_test(negative_and_huge_sizes_and_masses_are_refused_by_name),
        cmocka_unit_test(a_stack_of_eight_stands_and_sleeps),
        cmocka_unit_test(a_torque_too_weak_to_tip_a_crate_leaves_it_in_place),
        cmocka_unit_test(a_character_stands_off_centre_on_a_crate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
