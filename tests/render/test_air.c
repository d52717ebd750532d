#include "scene/sky.h"
#include "support/stage.h"

static sp_sky *sky_of(const test_stage *stage)
{
    return sp_resource_modify(stage->world, &sp_sky_resource);
}

TEST(fog_thins_above_its_base)
{
    test_stage stage = test_stage_open(
        "{'skybox': {'SunIntensity': 0, 'AmbientIntensity': 0, 'HorizonColor': [1, 1, 1], 'FogDensity': 0.02,"
        " 'FogHeight': 0}, 'entities': [{'Transform': {'Rotation': [20, 0, 0]}, 'Camera': {'FOV': 70}},"
        "{'Transform': {'Position': [0, 0, -50.5], 'Scale': [400, 400, 1]}, 'Mesh': {'Specular': 0}}]}");
    test_stage_draw(&stage);
    assert_near(test_stage_color(&stage, 0, 0, -50).x, 255 * (1 - exp(-1)), 2);
    assert_near(test_stage_color(&stage, 0, 50, -50).x, 255 * (1 - exp(-sqrt(2))), 2);

    // Over five times its height, the mean density is (1 - e^-5) / 5 of the base's.
    sky_of(&stage)->fog_height = 10;
    test_stage_draw(&stage);
    assert_near(test_stage_color(&stage, 0, 0, -50).x, 255 * (1 - exp(-1)), 3);
    assert_near(test_stage_color(&stage, 0, 50, -50).x, 255 * (1 - exp(-sqrt(2) * 0.199)), 5);

    sky_of(&stage)->fog_base = -10;
    test_stage_draw(&stage);
    assert_near(test_stage_color(&stage, 0, 0, -50).x, 255 * (1 - exp(-exp(-1))), 3);
    test_stage_close(&stage);
}

/// Grey ground under a red sky, with a ceiling over the eye's head and a green lamp ahead.
static test_stage open_road(void)
{
    return test_stage_open(
        "{'skybox': {'SunIntensity': 0, 'SkyColor': [1, 0, 0], 'HorizonColor': [1, 0, 0], 'AmbientIntensity': 0,"
        " 'FogDensity': 0, 'ToneMapping': false}, 'entities': ["
        "{'tag': 'Eye', 'Transform': {'Position': [0, 2, 0]}, 'Camera': {'FOV': 90}},"
        "{'Transform': {'Scale': [200, 1, 200]}, 'Mesh': {'FilePath': 'builtin:plane', 'Color': [0.6, 0.6, 0.6],"
        " 'Roughness': 0.9}},"
        "{'Transform': {'Position': [0, 4, -4], 'Scale': [8, 0.1, 8]}, 'Mesh': {'Roughness': 0.9}},"
        "{'Transform': {'Position': [0, 2, -10]}, 'PointLight': {'Color': [0, 1, 0], 'Radius': 30}}]}");
}

TEST(wet_ground_is_darker_and_mirrors_lamps_and_ceilings_stay_dry)
{
    test_stage stage = open_road();
    test_stage_draw(&stage);
    double aside = test_stage_color(&stage, 6, 0, -9).y;
    double under_the_reflection = test_stage_color(&stage, 0, 0, -5).y;
    double ceiling = test_stage_color(&stage, 1, 3.95, -6).y;
    sky_of(&stage)->wetness = 1;
    test_stage_draw(&stage);
    assert_between(test_stage_color(&stage, 6, 0, -9).y, 0.4 * aside, 0.85 * aside);
    assert_true(test_stage_color(&stage, 0, 0, -5).y > 2 * under_the_reflection);
    assert_near(test_stage_color(&stage, 1, 3.95, -6).y, ceiling, 2);
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_thins_above_its_base),
        cmocka_unit_test(wet_ground_is_darker_and_mirrors_lamps_and_ceilings_stay_dry),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
