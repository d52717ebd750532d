#include "physics/one_body.h"

#define BALL "'SphereCollider': {'Radius': 0.05}, 'RigidBody': {'Mass': 2, 'AngularDamping': 0}, "
#define CRATE "'BoxCollider': {}, 'RigidBody': {'Mass': 10}, "

/// The mean time between the body's crossings of a plane, in one direction.
static double period_of(sp_world *world, sp_vec3 normal, double level)
{
    double first = 0;
    double last = 0;
    int crossings = 0;
    for (int tick = 0; tick < 900; tick++) {
        double before = sp_vec3_dot(position_of(world, "Body"), normal) - level;
        idle(world, 1);
        double after = sp_vec3_dot(position_of(world, "Body"), normal) - level;
        if (before < 0 && after >= 0) {
            last = (tick + before / (before - after)) / 60;
            first = crossings++ == 0 ? last : first;
        }
    }
    sp_world_destroy(world);
    return (last - first) / (crossings - 1);
}

TEST(a_pendulum_has_the_period_of_its_length)
{
    static const char *const joints[] = {BALL "'BallJoint': {'Anchor': [-0.2, 1.99, 0]}",
                                         BALL "'HingeJoint': {'Anchor': [-0.2, 1.99, 0], 'Axis': [0, 0, 1]}"};
    for (size_t i = 0; i < SP_COUNT(joints); i++) {
        double period = period_of(start_in_the_air(body_at(0.2, 0, joints[i])), (sp_vec3){1, 0, 0}, 0);
        print_message("pendulum, s: %.4f for %.4f\n", period, 2 * SP_PI * sqrt(2 / 9.81));
        assert_near(period, 2 * SP_PI * sqrt(2 / 9.81), 0.01);
    }
}

TEST(a_spring_has_the_frequency_and_the_sag_of_its_stiffness)
{
    double sag = 2 * 9.81 / 50;
    double period =
        period_of(start_in_the_air(body_at(0, 0, BALL "'SpringJoint': {'Stiffness': 50, 'Damping': 0}")), SP_UP, -sag);
    print_message("spring, Hz: %.4f for %.4f\n", 1 / period, 5 / (2 * SP_PI));
    assert_near(1 / period, 5 / (2 * SP_PI), 0.002);
    sp_world *world = start_in_the_air(body_at(0, 0, BALL "'SpringJoint': {'Stiffness': 50, 'Damping': 10}"));
    idle(world, 400);
    assert_near(position_of(world, "Body").y, -sag, 0.002);
    assert_int_equal(sp_physics_awake_count(world), 0);
    test_set(world, "Body", "SpringJoint", "{'UseLimits': true, 'LowerLimit': [0, -0.1, 0]}");
    idle(world, 60);
    assert_near(position_of(world, "Body").y, -0.1, 0.002);
    test_set(world, "Body", "SpringJoint", "{'Stiffness': 1e12, 'Damping': 1e12}");
    idle(world, 120);
    assert_near(position_of(world, "Body").y, -0.05, 0.051);
    sp_world_destroy(world);
}

TEST(a_hinge_motor_reaches_its_speed_at_the_rate_of_its_impulse_and_stops_at_a_limit)
{
    sp_world *world =
        start_in_the_air(body_at(0, 0,
                                 "'BoxCollider': {}, 'RigidBody': {'Mass': 6, 'AngularDamping': 0}, 'HingeJoint': "
                                 "{'UseMotor': true, 'MotorVelocity': 2, 'MaxMotorImpulse': 0.1}"));
    idle(world, 10);
    assert_vec3_near(spin_of(world, "Body"), 0, 1, 0, 1e-6);
    idle(world, 20);
    assert_vec3_near(spin_of(world, "Body"), 0, 2, 0, 1e-6);
    assert_near(number_of(world, "Body", "HingeJoint.Angle"), number_of(world, "Body", "Transform.Rotation[1]"), 1e-6);
    test_set(world, "Body", "HingeJoint", "{'UseLimits': true, 'UpperLimit': 150}");
    idle(world, 300);
    assert_near(number_of(world, "Body", "HingeJoint.Angle"), 150, 0.01);
    assert_int_equal(sp_physics_awake_count(world), 0);
    test_set(world, "Body", "HingeJoint.MotorVelocity", "-0.01");
    idle(world, 300);
    assert_near(spin_of(world, "Body").y, -0.01, 1e-6);
    sp_world_destroy(world);
}

TEST(a_slider_lifts_only_what_its_force_can)
{
    sp_world *world =
        start_in_the_air(body_at(0, 0,
                                 CRATE "'SliderJoint': {'Axis': [0, 2, 0], 'UseLimits': true, 'UpperLimit': 3, "
                                       "'UseMotor': true, 'MotorVelocity': 1.5, 'MaxMotorForce': 200}"));
    idle(world, 60);
    assert_vec3_near(velocity_of(world, "Body"), 0, 1.5, 0, 1e-6);
    idle(world, 120);
    assert_near(number_of(world, "Body", "SliderJoint.Offset"), 3, 1e-3);
    test_set(world, "Body", "SliderJoint.MaxMotorForce", "50");
    idle(world, 180);
    assert_vec3_near(position_of(world, "Body"), 0, -1, 0, 1e-3);
    sp_world_destroy(world);
}

TEST(a_ball_joint_keeps_within_its_swing_and_twist)
{
    sp_world *world = start_in_the_air(body_at(0, 0,
                                               CRATE "'BallJoint': {'Anchor': [-1, 0, 0], 'Axis': [1, 0, 0], "
                                                     "'UseLimits': true, 'SwingLimit': 30, 'TwistLimit': 10}"));
    test_set(world, "Body", "RigidBody.AngularVelocity", "[3, 0, 0]");
    idle(world, 120);
    assert_near(position_of(world, "Body").y, -0.5, 0.02);
    assert_near(axis_of(world, "Body", (sp_vec3){0, 0, 1}).z, 1, 0.04);
    sp_world_destroy(world);
}

#define POST "{'id': " ID_A ", 'tag': 'Post', 'BoxCollider': {}, 'RigidBody': {'IsKinematic': true}}, %s"

TEST(a_weld_follows_its_partner_through_changes_and_rebuilds_where_it_is_put)
{
    sp_world *world =
        start_in_the_air(test_format(POST, body_at(0.8, 0, CRATE "'FixedJoint': {'ConnectedBody': " ID_A "}")));
    idle(world, 180);
    assert_int_equal(sp_physics_awake_count(world), 0);
    test_set(world, "Post", "BoxCollider.Offset", "[0.2, 0, 0]");
    for (int i = 1; i <= 90; i++) {
        test_set(world, "Post", "Transform.Rotation", test_format("[0, 0, %d]", i));
        idle(world, 1);
    }
    idle(world, 30);
    assert_vec3_near(position_of(world, "Body"), 0, 0.8, 0, 1e-3);
    test_set(world, "Body", "Transform.Position", "[5, 5, 5]");
    test_set(world, "Body", "FixedJoint.NeedsRebuild", "true");
    idle(world, 60);
    assert_vec3_near(position_of(world, "Body"), 5, 5, 5, 1e-3);
    assert_false(flag_of(world, "Body", "FixedJoint.NeedsRebuild"));
    sp_world_destroy(world);
}

TEST(joined_bodies_collide_only_if_asked)
{
    sp_world *world =
        start_in_the_air(test_format(POST, body_at(0, 2,
                                                   CRATE "'SliderJoint': {'ConnectedBody': " ID_A
                                                         ", 'Axis': [0, 1, 0], 'CollideConnected': true}")));
    idle(world, 240);
    assert_near(position_of(world, "Body").y, 1, 0.01);
    test_set(world, "Body", "SliderJoint.CollideConnected", "false");
    idle(world, 60);
    assert_true(position_of(world, "Body").y < -3);
    sp_world_destroy(world);
}

TEST(a_joint_breaks_only_above_its_impulse)
{
    sp_world *world = start_in_the_air(body_at(0, 0, CRATE "'FixedJoint': {'BreakingImpulse': 50}"));
    sp_entity body = test_entity(world, "Body");
    sp_physics_impulse(world, body, (sp_vec3){45, 0, 0}, (sp_vec3){0, 0, 0});
    idle(world, 10);
    assert_vec3_near(position_of(world, "Body"), 0, 0, 0, 1e-6);
    sp_physics_impulse(world, body, (sp_vec3){80, 0, 0}, position_of(world, "Body"));
    idle(world, 10);
    assert_false(sp_has(world, body, &sp_fixed_joint_component));
    assert_near(velocity_of(world, "Body").x, 3, 1e-6);
    assert_true(velocity_of(world, "Body").y < -1);
    sp_world_destroy(world);
}

TEST(a_joint_to_a_missing_or_deleted_body_or_to_itself_says_so_and_holds_nothing)
{
    static const char *const cases[][2] = {
        {"'00000000000000cc'", "does not exist"}, {ID_B, "the entity itself"}, {ID_A, "does not exist"}};
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        test_log_capture();
        sp_world *world = start_in_the_air(test_format(
            POST,
            body_at(3, 0, test_format(CRATE "'HingeJoint': {'Axis': [0, 0, 0], 'ConnectedBody': %s}", cases[i][0]))));
        idle(world, 150);
        sp_world_delete_entity(world, test_entity(world, "Post"));
        idle(world, 60);
        assert_true(position_of(world, "Body").y < -4);
        assert_contains(test_log(), cases[i][1]);
        sp_world_destroy(world);
    }
}

static sp_world *start_chain(void)
{
    const char *links = "{'Transform': {'Position': [1, -4, 0]}, 'BuoyancyVolume': {}, 'WindZone': {'Strength': 1}}";
    for (int i = 1; i <= 10; i++) {
        links =
            test_format("%s, {'id': '%016x', 'tag': 'Link%d', 'Transform': {'Position': [%g, 0, 0]}, 'SphereCollider': "
                        "{'Radius': 0.1}, 'RigidBody': {'Mass': %d}, 'BallJoint': {'Anchor': [-0.25, 0, 0]%s}}",
                        links, i, i, i / 2.0 - 0.25, i == 10 ? 10 : 1,
                        i == 1 ? "" : test_format(", 'ConnectedBody': '%016x'", i - 1));
    }
    return start_in_the_air(links);
}

TEST(a_weighted_chain_holds_together_and_swings_the_same_every_time)
{
    sp_world *first = start_chain();
    sp_world *second = start_chain();
    double longest = 0;
    for (int i = 0; i < 300; i++) {
        idle(first, 1);
        longest = fmax(longest, sp_vec3_length(position_of(first, "Link10")));
    }
    idle(second, 300);
    assert_between(longest, 4.7, 4.75 * 1.05);
    assert_string_equal(test_world_text(first, SP_SCENE_SNAPSHOT), test_world_text(second, SP_SCENE_SNAPSHOT));
    sp_world_destroy(first);
    sp_world_destroy(second);
}

TEST(a_plain_entity_holds_a_joint_wherever_it_is_put_until_it_is_deleted)
{
    sp_world *world = start_in_the_air(
        test_format("{'id': " ID_A ", 'tag': 'Hook', 'Transform': {'Position': [0, 8, 0]}}, %s",
                    body_at(0, 5, CRATE "'BallJoint': {'Anchor': [0, 3, 0], 'ConnectedBody': " ID_A "}")));
    idle(world, 180);
    assert_vec3_near(position_of(world, "Body"), 0, 5, 0, 0.01);
    test_set(world, "Hook", "Transform.Position", "[0, 8.2, 0]");
    idle(world, 120);
    assert_vec3_near(position_of(world, "Body"), 0, 5.2, 0, 0.01);
    sp_world_delete_entity(world, test_entity(world, "Hook"));
    idle(world, 60);
    assert_true(position_of(world, "Body").y < 1);
    sp_world_destroy(world);
}

/// Links of 1 kg reach out level from the origin, and the last is `mass`. `more` goes into the first joint.
static sp_world *start_wrecking_ball(int count, const char *joint, double mass, const char *more)
{
    const char *links = "{}";
    for (int i = 1; i <= count; i++) {
        links = test_format(
            "%s, {'id': '%016x', 'tag': 'Link%d', 'Transform': {'Position': [%g, 0, 0]}, 'SphereCollider': "
            "{'Radius': 0.1}, 'RigidBody': {'Mass': %g}, '%s': {'Anchor': [-0.25, 0, 0], 'Axis': [0, 0, 1]%s}}",
            links, 0x1000 + i, i, i / 2.0 - 0.25, i == count ? mass : 1, joint,
            i == 1 ? more : test_format(", 'ConnectedBody': '%016x'", 0x1000 + i - 1));
    }
    return start_in_the_air(links);
}

TEST(a_chain_keeps_its_length_under_a_hundred_or_a_thousand_times_its_links_mass)
{
    for (int i = 0; i < 4; i++) {
        double mass = i < 2 ? 100 : 1000;
        sp_world *world = start_wrecking_ball(10, i % 2 ? "HingeJoint" : "BallJoint", mass, "");
        double longest = 0;
        double furthest = 0;
        for (int tick = 0; tick < 400; tick++) {
            idle(world, 1);
            longest = fmax(longest, sp_vec3_length(position_of(world, "Link10")));
            furthest = fmin(furthest, position_of(world, "Link10").x);
        }
        print_message("a chain of 4.75 m under %g kg: %.3f m, and it swings out to %.2f m\n", mass, longest, furthest);
        assert_between(longest, 4.7, 4.75 * 1.02);
        assert_between(furthest, -4.8, -4.2);
        sp_world_destroy(world);
    }
}

TEST(a_heavy_chain_breaks_by_the_pull_of_its_load)
{
    // At the bottom of the swing it bears three times its weight, which is 52 N·s a step.
    for (int strong = 0; strong < 2; strong++) {
        sp_world *world =
            start_wrecking_ball(10, "BallJoint", 100, test_format(", 'BreakingImpulse': %d", strong ? 90 : 35));
        idle(world, 150);
        assert_int_equal(sp_has(world, test_entity(world, "Link1"), &sp_ball_joint_component), strong);
        sp_world_destroy(world);
    }
}

TEST(a_long_heavy_chain_gains_no_energy)
{
    sp_world *world = start_wrecking_ball(40, "BallJoint", 100, "");
    idle(world, 300);
    for (int tick = 0; tick < 1500; tick++) {
        idle(world, 1);
        assert_true(position_of(world, "Link40").y < 0);
        assert_between(sp_vec3_length(position_of(world, "Link40")), 18, 19.8); // It is shorter when it curves.
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_the_period_of_its_length),
        cmocka_unit_test(a_spring_has_the_frequency_and_the_sag_of_its_stiffness),
        cmocka_unit_test(a_hinge_motor_reaches_its_speed_at_the_rate_of_its_impulse_and_stops_at_a_limit),
        cmocka_unit_test(a_slider_lifts_only_what_its_force_can),
        cmocka_unit_test(a_ball_joint_keeps_within_its_swing_and_twist),
        cmocka_unit_test(a_weld_follows_its_partner_through_changes_and_rebuilds_where_it_is_put),
        cmocka_unit_test(joined_bodies_collide_only_if_asked),
        cmocka_unit_test(a_joint_breaks_only_above_its_impulse),
        cmocka_unit_test(a_joint_to_a_missing_or_deleted_body_or_to_itself_says_so_and_holds_nothing),
        cmocka_unit_test(a_weighted_chain_holds_together_and_swings_the_same_every_time),
        cmocka_unit_test(a_plain_entity_holds_a_joint_wherever_it_is_put_until_it_is_deleted),
        cmocka_unit_test(a_chain_keeps_its_length_under_a_hundred_or_a_thousand_times_its_links_mass),
        cmocka_unit_test(a_heavy_chain_breaks_by_the_pull_of_its_load),
        cmocka_unit_test(a_long_heavy_chain_gains_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
