#include "physics/one_body.h"

static double resting_height(const char *collider)
{
    sp_world *world = start_on_ground(body_at(0, 2, test_format("'RigidBody': {}, %s", collider)));
    idle(world, 300);
    double height = position_of(world, "Body").y;
    assert_int_equal(sp_physics_awake_count(world), 0);
    sp_world_destroy(world);
    return height;
}

TEST(each_collider_rests_at_its_own_height_and_sleeps)
{
    assert_near(resting_height("'SphereCollider': {'Radius': 0.3, 'Offset': [0, -1, 0]}"), 1.3, 0.005);
    assert_near(resting_height("'CapsuleCollider': {'Radius': 0.3, 'Height': 1}"), 0.8, 0.005);
    assert_near(resting_height("'MeshCollider': {}, 'Mesh': {}"), 0.5, 0.005);
    assert_near(resting_height("'MeshCollider': {'FilePath': 'builtin:pyramid'}"), 0, 0.005);
    assert_near(resting_height("'BoxCollider': {'Offset': [0, 1, 0]}, 'SphereCollider': {'Radius': 0.25}"), 0.25,
                0.005);
}

TEST(a_static_mesh_is_triangles_unless_it_is_convex)
{
    sp_world *world =
        start_on_ground(test_format("%s, {'tag': 'Ring', 'Transform': {'Position': [0, 2, 0], 'Scale': [2, 2, -2]}, "
                                    "'Mesh': {'FilePath': 'builtin:torus'}, 'MeshCollider': {}}",
                                    body_at(0, 4, "'RigidBody': {}, 'SphereCollider': {}")));
    idle(world, 120);
    assert_near(position_of(world, "Body").y, 0.5, 0.01);
    test_set(world, "Ring", "MeshCollider.Convex", "true");
    test_set(world, "Body", "Transform.Position", "[0, 4, 0]");
    idle(world, 240);
    assert_near(position_of(world, "Body").y, 3.1, 0.02);
    test_set(world, "Ring", "Mesh.FilePath", "'builtin:plane'");
    idle(world, 60);
    assert_near(position_of(world, "Body").y, 2.5, 0.02);
    sp_world_destroy(world);
}

TEST(children_hold_their_body_up_and_may_move_or_leave_it)
{
    sp_world *world =
        start_on_ground(test_format("%s, {'id': " ID_A ", 'parent': " ID_B
                                    ", 'tag': 'Stand', 'Transform': {'Position': [0, -1, 0]}}, {'parent': " ID_A
                                    ", 'tag': 'Foot', 'BoxCollider': {}}",
                                    body_at(0, 3, "'RigidBody': {}, 'BoxCollider': {}")));
    idle(world, 240);
    assert_near(position_of(world, "Body").y, 1.5, 0.01);
    assert_int_equal(sp_physics_awake_count(world), 0);
    sp_motion motion;
    assert_true(sp_physics_motion(world, test_entity(world, "Body"), &motion));
    assert_near(motion.centre.y, 1, 0.01);
    assert_near(1 / motion.inverse_inertia.x, (1 + 4) / 12.0, 1e-9);
    test_set(world, "Stand", "Transform.Position", "[0, -0.5, 0]");
    idle(world, 60);
    assert_near(position_of(world, "Body").y, 1, 0.01);
    sp_world_delete_entity(world, test_entity(world, "Stand"));
    idle(world, 60);
    assert_near(position_of(world, "Body").y, 0.5, 0.01);
    sp_world_destroy(world);
}

TEST(layers_let_bodies_and_rays_through)
{
    sp_world *world =
        start_on_ground(body_at(0, 0.5, "'RigidBody': {}, 'BoxCollider': {}, 'CollisionLayer': {'Layer': 31}"));
    idle(world, 180);
    sp_hit hit;
    assert_true(
        sp_physics_ray(world, (sp_vec3){0, 5, 0}, (sp_vec3){0, -1, 0}, (sp_filter){.ignore_layers = 1U << 31}, &hit));
    assert_string_equal(sp_node_tag(world, hit.entity), "Ground");
    test_set(world, "Body", "CollisionLayer.Ignores", "[3, 0]");
    idle(world, 60);
    assert_true(position_of(world, "Body").y < -4);
    sp_world_destroy(world);
}

TEST(grip_scales_friction)
{
    sp_world *world =
        start_on_ground(body_at(0, 0.5, "'RigidBody': {'Velocity': [3, 0, 0], 'Friction': 0.4}, 'BoxCollider': {}"));
    sp_add(world, test_entity(world, "Ground"), &sp_surface_component, &(sp_surface){0.5});
    idle(world, 180);
    assert_near(position_of(world, "Body").x, 3.0 * 3 / (2 * 0.2 * 9.81), 0.05);
    sp_world_destroy(world);
}

static const char *const movers[] = {
    "'SphereCollider': {'Radius': 0.05}", "'BoxCollider': {'Size': [0.4, 0.03, 0.03]}",
    "'CapsuleCollider': {'Radius': 0.1}", "'MeshCollider': {'FilePath': 'builtin:cube'}",
    "'BoxCollider': {'Size': [0.1, 0.1, 0.1]}, 'SphereCollider': {'Radius': 0.1, 'Offset': [0.2, 0, 0]}"};

TEST(fast_bodies_do_not_pass_through_thin_walls)
{
    static const char *const walls[] = {
        "'Transform': {'Position': [20, 0, 0]}, 'BoxCollider': {'Size': [0.01, 500, 500]}",
        "'Transform': {'Position': [20, 3, 7], 'Rotation': [0, 0, 90], 'Scale': [1000, 1, 1000]}, 'MeshCollider': "
        "{'FilePath': 'builtin:plane'}"};
    for (size_t i = 0; i < SP_COUNT(movers) * 8; i++) {
        int speed = (int[]){23, 70, 310, 1000}[i / 2 % 4];
        const char *body =
            test_format("'RigidBody': {'UseGravity': false, 'Velocity': [%d, 0, 0]}, %s", speed, movers[i / 8]);
        sp_world *world = start_in_the_air(test_format("%s, {%s}", body_at(0, 0, body), walls[i % 2]));
        idle(world, 70);
        if (position_of(world, "Body").x > 20) {
            test_fail(__FILE__, __LINE__, "{%s} went through {%s}", body, walls[i % 2]);
        }
        sp_world_destroy(world);
    }
}

/// The greatest vertical speed of a body that crosses 100 tiles of 1 m.
static double bump_over_tiles(const char *body, bool meshes)
{
    sp_world *world = start_in_the_air(body_at(0, 0.5, body));
    for (int i = 0; i <= 102; i++) {
        sp_entity tile = sp_node_spawn(world, NULL);
        sp_transform_set_world_position(world, tile, (sp_vec3){i, meshes ? 0 : -0.5, 0});
        if (meshes) {
            ((sp_transform *)sp_modify(world, tile, &sp_transform_component))->local.scale.z = 8;
            sp_add(world, tile, &sp_mesh_collider_component, &(sp_mesh_collider){.file_path = (char *)"builtin:plane"});
        } else {
            sp_add(world, tile, &sp_box_collider_component, &(sp_box_collider){.half_size = {0.5, 0.5, 4}});
        }
    }
    sp_entity mover = test_entity(world, "Body");
    sp_rigid_body moving = *(const sp_rigid_body *)sp_get(world, mover, &sp_rigid_body_component);
    test_set(world, "Body", "RigidBody", "{'Velocity': [0, 0, 0], 'AngularVelocity': [0, 0, 0]}");
    idle(world, 30); // It lands first.
    sp_add(world, mover, &sp_rigid_body_component, &moving);
    double bump = 0;
    for (int tick = 0; tick < 2400 && position_of(world, "Body").x < 100; tick++) {
        idle(world, 1);
        bump = fmax(bump, fabs(velocity_of(world, "Body").y));
    }
    print_message("%s on %s: %.4f m/s\n", body, meshes ? "meshes" : "boxes", bump);
    assert_between(position_of(world, "Body").x, 100, 101);
    sp_world_destroy(world);
    return bump;
}

TEST(sliding_and_rolling_over_100_tiles_does_not_bump)
{
    double worst = 0;
    for (int i = 0; i < 4; i++) {
        double speed = i < 2 ? 3.1 : 19.3;
        const char *sliding =
            test_format("'BoxCollider': {}, 'RigidBody': {'Friction': 0, 'Velocity': [%g, 0, 0]}", speed);
        const char *rolling = test_format("'SphereCollider': {}, 'RigidBody': {'AngularDamping': 0, 'Velocity': [%g, "
                                          "0, 0], 'AngularVelocity': [0, 0, %g]}",
                                          speed, -2 * speed);
        worst = fmax(worst, fmax(bump_over_tiles(sliding, i % 2), bump_over_tiles(rolling, i % 2)));
    }
    assert_between(worst, 0, 0.05);
}

static sp_vec3 after_ledge(double ledge, double step_height)
{
    const char *body = test_format("'BoxCollider': {}, 'RigidBody': {'Friction': 0, 'Velocity': [3, 0, 0], "
                                   "'FreezeRotationZ': true, 'MaxStepHeight': %g}",
                                   step_height);
    sp_world *world = start_on_ground(
        test_format("%s, %s", body_at(0, 0.5, body), block("Ledge", (sp_vec3){12, 0, 0}, (sp_vec3){10, ledge, 5})));
    idle(world, 120);
    sp_vec3 position = position_of(world, "Body");
    sp_world_destroy(world);
    return position;
}

TEST(a_body_climbs_ledges_up_to_its_step_height)
{
    assert_vec3_near(after_ledge(0.25, 0.3), 6, 0.75, 0, 0.05);
    assert_vec3_near(after_ledge(0.35, 0.3), 1.5, 0.5, 0, 0.05);
    assert_vec3_near(after_ledge(0.25, 0), 1.5, 0.5, 0, 0.05);
}

TEST(a_ball_bounces_to_the_square_of_its_restitution)
{
    for (int i = 1; i <= 3; i++) {
        double restitution = 0.3 * i;
        sp_world *world = start_on_ground(
            body_at(0, 5.5, test_format("'SphereCollider': {}, 'RigidBody': {'Restitution': %g}", restitution)));
        idle(world, 63);
        double highest = 0;
        for (int tick = 0; tick < 60; tick++) {
            idle(world, 1);
            highest = fmax(highest, position_of(world, "Body").y - 0.5);
        }
        print_message("bounce, m: %.3f for %.3f\n", highest, 5 * restitution * restitution);
        assert_near(highest, 5 * restitution * restitution, 0.1);
        sp_world_destroy(world);
    }
}

TEST(zero_sizes_and_scales_give_tiny_bodies_and_a_mesh_collider_with_no_mesh_a_message)
{
    test_log_capture();
    static const char *const colliders[] = {"'SphereCollider': {'Radius': 0}", "'BoxCollider': {'Size': [0, 0, 0]}",
                                            "'CapsuleCollider': {'Radius': 0, 'Height': 0}",
                                            "'MeshCollider': {'FilePath': 'builtin:plane'}",
                                            "'MeshCollider': {'FilePath': 'missing.glb'}"};
    for (size_t i = 0; i < SP_COUNT(colliders) * 2; i++) {
        sp_world *world = start_on_ground(
            test_format("%s, {'MeshCollider': {}}",
                        body_at(0, 1, test_format("'RigidBody': {'Mass': 1e-30}, %s", colliders[i / 2]))));
        test_set(world, "Body", "Transform.Scale", i % 2 ? "[0, 0, 0]" : "[-1, 1, 1]");
        idle(world, 90);
        assert_between(position_of(world, "Body").y, -0.02, 0.52);
        sp_world_destroy(world);
    }
    assert_contains(test_log(), "has no Mesh");
    assert_contains(test_log(), "missing.glb");
    assert_null(test_world_try("{'entities': [{'SphereCollider': {'Radius': -1}}]}", NULL, NULL));
    assert_null(test_world_try("{'entities': [{'CollisionLayer': {'Ignores': [32]}}]}", NULL, NULL));
}

TEST(debug_lines_follow_colliders_and_joints)
{
    sp_world *world = start_in_the_air(body_at(7, 0, "'BoxCollider': {}, 'RigidBody': {}, 'HingeJoint': {}"));
    sp_debug_lines lines = {0};
    sp_physics_debug_lines(world, &lines);
    assert_int_equal(lines.count, 12 + 6);
    SP_EACH (const sp_debug_line, line, &lines) {
        assert_vec3_near(line->from, 7, 0, 0, 0.61);
    }
    sp_array_deinit(&lines);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_collider_rests_at_its_own_height_and_sleeps),
        cmocka_unit_test(a_static_mesh_is_triangles_unless_it_is_convex),
        cmocka_unit_test(children_hold_their_body_up_and_may_move_or_leave_it),
        cmocka_unit_test(layers_let_bodies_and_rays_through),
        cmocka_unit_test(grip_scales_friction),
        cmocka_unit_test(fast_bodies_do_not_pass_through_thin_walls),
        cmocka_unit_test(sliding_and_rolling_over_100_tiles_does_not_bump),
        cmocka_unit_test(a_body_climbs_ledges_up_to_its_step_height),
        cmocka_unit_test(a_ball_bounces_to_the_square_of_its_restitution),
        cmocka_unit_test(zero_sizes_and_scales_give_tiny_bodies_and_a_mesh_collider_with_no_mesh_a_message),
        cmocka_unit_test(debug_lines_follow_colliders_and_joints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
