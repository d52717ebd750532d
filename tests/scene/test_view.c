#include "support/world.h"

#include "scene/camera.h"

TEST(the_first_primary_camera_gives_the_view_and_a_change_is_a_cut)
{
    sp_world *world = test_world_start(
        "{'entities': [{'tag': 'A', 'Camera': {'Primary': false}, 'Transform': {'Position': [1, 0, 0]}},"
        " {'tag': 'B', 'Camera': {'FOV': 30}, 'Transform': {'Position': [2, 0, 0]}}, {'Camera': {}}]}");
    assert_near(sp_view_blend(world, 0).lens.fov_deg, 30, 0);
    test_set(world, "B", "Transform.Position", "[4, 0, 0]");
    test_world_step(world, NULL, 1);
    assert_near(sp_view_blend(world, 0.5).position.x, 3, 1e-12);
    test_set(world, "A", "Camera.Primary", "true");
    test_world_step(world, NULL, 1);
    assert_near(sp_view_blend(world, 0.5).position.x, 1, 0);
    sp_world_destroy(world);
}

TEST(a_scene_with_no_camera_is_framed)
{
    sp_world *world =
        test_world_start("{'entities': [{'Mesh': {}, 'Transform': {'Position': [500, 0, 0], 'Scale': [9, 9, 9]}}]}");
    sp_view view = sp_view_blend(world, 1);
    double distance = sp_vec3_distance(view.position, (sp_vec3){500, 0, 0});
    assert_between(distance, 9, 25);
    sp_vec3 forward = sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1});
    assert_vec3_near(sp_vec3_add_scaled(view.position, forward, distance), 500, 0, 0, 1e-9);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_primary_camera_gives_the_view_and_a_change_is_a_cut),
        cmocka_unit_test(a_scene_with_no_camera_is_framed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
