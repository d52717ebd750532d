#include "physics/one_body.h"

#include "game/force_field/force_field.h"

/// Its surface is at y = 0.
#define POOL "{'tag': 'Pool', 'Transform': {'Position': [0, -5, 0]}, 'BuoyancyVolume': {'Size': [50, 5, 50]}}, %s"

static double floating_height(const char *collider, double mass)
{
    sp_world *world = start_in_the_air(
        test_format(POOL, body_at(0, 1, test_format("%s, 'RigidBody': {'Mass': %g}", collider, mass))));
    idle(world, 900);
    double height = position_of(world, "Body").y;
    print_message("%s of %g kg floats at %.4f m\n", collider, mass, height);
    sp_world_destroy(world);
    return height;
}

TEST(a_body_floats_at_the_depth_that_its_density_gives)
{
    const char *raft = "'BoxCollider': {'Size': [1, 0.25, 1]}";
    assert_near(floating_height(raft, 500), 0.25 - 0.125, 0.003);
    assert_near(floating_height(raft, 1500), 0.25 - 0.375, 0.003);
    assert_near(floating_height("'SphereCollider': {}", 1000 * SP_PI / 12), 0, 0.003);
    assert_near(floating_height("'MeshCollider': {'FilePath': 'builtin:cube'}", 150), 0.35, 0.003);
    assert_near(floating_height("'BoxCollider': {}", 1), 0.45, 0.003);
    assert_true(floating_height(raft, 2500) < -5);
}

TEST(a_raft_rights_itself_sleeps_and_follows_the_water)
{
    sp_world *world = start_in_the_air(
        test_format(POOL, body_at(0, 0, "'BoxCollider': {'Size': [1, 0.25, 1]}, 'RigidBody': {'Mass': 1000}")));
    test_set(world, "Body", "Transform.Rotation", "[20, 0, 55]");
    idle(world, 900);
    assert_near(axis_of(world, "Body", SP_UP).y, 1, 1e-4);
    assert_int_equal(sp_physics_awake_count(world), 0);
    test_set(world, "Pool", "Transform.Position", "[0, -7, 0]");
    test_set(world, "Pool", "BuoyancyVolume.Flow", "[1, 0, 0]");
    idle(world, 600);
    assert_near(position_of(world, "Body").y, -2, 0.01);
    assert_near(velocity_of(world, "Body").x, 1, 0.01);
    sp_water water = {0};
    assert_true(sp_water_at(world, (sp_vec3){0, -3, 0}, &water));
    assert_near(water.surface_y, -2, 1e-9);
    assert_false(sp_water_at(world, (sp_vec3){0, -1, 0}, &water));
    sp_world_destroy(world);
}

TEST(wind_wakes_and_pushes_only_what_is_inside)
{
    sp_world *world = start_in_the_air(
        test_format("{'tag': 'Fan', 'WindZone': {'Strength': 0, 'Direction': [3, 0, 0]}}, %s",
                    body_at(0, 0, "'BoxCollider': {}, 'RigidBody': {'Mass': 2, 'UseGravity': false}")));
    idle(world, 180);
    assert_int_equal(sp_physics_awake_count(world), 0);
    test_set(world, "Fan", "WindZone.Strength", "8");
    idle(world, 60);
    assert_vec3_near(velocity_of(world, "Body"), 4, 0, 0, 1e-9);
    idle(world, 120);
    assert_near(velocity_of(world, "Body").x, sqrt(2 * 4 * 5), 0.1);
    sp_world_destroy(world);
}

TEST(an_explosion_strikes_once_after_its_delay_and_fades_with_distance)
{
    sp_world *world = start_in_the_air(test_format(
        "{'tag': 'Bomb', 'ExplosionForce': {'Radius': 10, 'Force': 40, 'UpwardModifier': 4, 'Delay': 3}}, %s",
        body_at(3, 0, "'BoxCollider': {}, 'RigidBody': {'Mass': 6, 'UseGravity': false}")));
    idle(world, 178);
    assert_vec3_near(velocity_of(world, "Body"), 0, 0, 0, 0);
    idle(world, 30);
    assert_vec3_near(velocity_of(world, "Body"), 3, 4, 0, 1e-6);
    assert_false(flag_of(world, "Bomb", "ExplosionForce.Detonate"));
    test_set(world, "Bomb", "ExplosionForce", "{'Radius': 0, 'Delay': 0, 'Detonate': true}");
    idle(world, 2);
    assert_vec3_near(velocity_of(world, "Body"), 3, 4, 0, 1e-6);
    sp_world_destroy(world);
}

TEST(an_explosion_reaches_the_nearest_point_of_a_long_body)
{
    static const double cases[][2] = {{7, 8}, {4, 10}, {11.5, 0}}; // Where its centre is, and the speed that it gets.
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_world *world = start_in_the_air(
            test_format("{'Transform': {}, 'ExplosionForce': {'Radius': 5, 'Force': 10, 'UpwardModifier': 0}}, %s",
                        body_at(cases[i][0], 0,
                                "'BoxCollider': {'Size': [6, 1, 1]}, 'RigidBody': {'Mass': 1, 'UseGravity': false}")));
        idle(world, 3);
        assert_vec3_near(velocity_of(world, "Body"), cases[i][1], 0, 0, 1e-4);
        sp_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_floats_at_the_depth_that_its_density_gives),
        cmocka_unit_test(a_raft_rights_itself_sleeps_and_follows_the_water),
        cmocka_unit_test(wind_wakes_and_pushes_only_what_is_inside),
        cmocka_unit_test(an_explosion_strikes_once_after_its_delay_and_fades_with_distance),
        cmocka_unit_test(an_explosion_reaches_the_nearest_point_of_a_long_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
