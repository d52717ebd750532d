#include "support/stage.h"

/// 64 lamps in a square, 4 m apart and 0.5 m over one piece of ground. They are red and green by turns.
static test_stage open_lamps(void)
{
    sp_text scene = {0};
    sp_text_append(&scene,
                   "{" TEST_DARK ", 'entities': ["
                   "{'tag': 'Eye', 'Transform': {'Position': [14, 30, 24], 'Rotation': [-70, 0, 0]}, 'Camera': {}},"
                   "{'Transform': {'Scale': [200, 1, 200]}, 'Mesh': {'FilePath': 'builtin:plane', 'Specular': 0}}");
    for (int i = 0; i < 64; i++) {
        sp_text_printf(&scene,
                       ", {'tag': 'L%d', 'Transform': {'Position': [%d, 0.5, %d]},"
                       " 'PointLight': {'Radius': 1.8, 'Color': [%d, %d, 0]}}",
                       i, i % 8 * 4, i / 8 * 4, 1 - i % 2, i % 2);
    }
    test_stage stage = test_stage_open(test_format("%s]}", scene.chars));
    sp_text_deinit(&scene);
    return stage;
}

static sp_vec3 under_lamp(const test_stage *stage, int lamp)
{
    int row = lamp / 8;
    return test_stage_color(stage, lamp % 8 * 4, 0, row * 4);
}

TEST(sixty_four_lamps_over_one_mesh_each_light_their_patch)
{
    test_stage stage = open_lamps();
    assert_int_equal(test_stage_draw(&stage).lights, 64);
    for (int i = 0; i < 64; i++) {
        assert_vec3_near(under_lamp(&stage, i), i % 2 ? 0 : 230, i % 2 ? 230 : 0, 0, 15);
    }
    assert_vec3_near(test_stage_color(&stage, 2, 0, 2), 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(a_limit_keeps_the_nearest_lamps)
{
    test_stage stage = open_lamps();
    stage.desc.max_lights = 2;
    assert_int_equal(test_stage_draw(&stage).lights, 2);
    for (int i = 0; i < 64; i++) {
        assert_int_equal(sp_vec3_length(under_lamp(&stage, i)) > 0, i == 51 || i == 52);
    }
    test_stage_close(&stage);
}

TEST(a_lamp_follows_its_fields_and_its_entity)
{
    test_stage stage = open_lamps();
    test_stage_draw(&stage);
    test_stage_change(&stage, "L0", "PointLight.Intensity", "0.25");
    assert_near(under_lamp(&stage, 0).x, 123, 10);
    test_set(stage.world, "L0", "PointLight.Intensity", "2");
    test_stage_change(&stage, "L0", "PointLight.Radius", "6");
    assert_between(test_stage_color(&stage, 2, 0, 2).x, 100, 150);
    test_stage_change(&stage, "L0", "Transform.Position", "[14, 0.5, 14]");
    assert_vec3_near(under_lamp(&stage, 0), 0, 0, 0, 0);
    assert_near(test_stage_color(&stage, 14, 0, 14).x, 255, 0);
    assert_int_equal(test_stage_change(&stage, "L1", "PointLight.Radius", "0").lights, 63);
    sp_world_delete_entity(stage.world, test_entity(stage.world, "L2"));
    assert_int_equal(test_stage_draw(&stage).lights, 62);
    assert_vec3_near(under_lamp(&stage, 2), 0, 0, 0, 0);
    assert_int_equal(test_stage_change(&stage, "Eye", "Transform.Rotation", "[70, 0, 0]").lights, 0);
    test_stage_close(&stage);
}

TEST(overlapping_lamps_add_up_by_the_stated_law_at_every_distance)
{
    // The first is behind the eye, and both span several clusters.
    test_stage stage = test_stage_open(
        "{" TEST_DARK ", 'entities': [{'Transform': {'Position': [0, 6, 0], 'Rotation': [-30, 0, 0]}, 'Camera': {}},"
        "{'Transform': {'Scale': [200, 1, 200]}, 'Mesh': {'FilePath': 'builtin:plane', 'Specular': 0}},"
        "{'Transform': {'Position': [0, 8, 3]}, 'PointLight': {'Radius': 30, 'Intensity': 0.5}},"
        "{'Transform': {'Position': [0, 8, -20]}, 'PointLight': {'Radius': 30, 'Intensity': 0.5}}]}");
    stage.height = 720;
    stage.width = 16;
    test_stage_draw(&stage);
    for (int z = -4; z > -42; z -= 3) {
        double light = 0;
        for (int lamp_z = 3; lamp_z >= -20; lamp_z -= 23) {
            double range = hypot(8, z - lamp_z);
            light += 0.5 * pow(fmax(1 - range * range / 900, 0), 2) * 8 / range;
        }
        assert_near(test_stage_color(&stage, 0, 0, z).x, 255 * (1.055 * pow(light, 1 / 2.4) - 0.055), 2);
    }
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixty_four_lamps_over_one_mesh_each_light_their_patch),
        cmocka_unit_test(a_limit_keeps_the_nearest_lamps),
        cmocka_unit_test(a_lamp_follows_its_fields_and_its_entity),
        cmocka_unit_test(overlapping_lamps_add_up_by_the_stated_law_at_every_distance),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
