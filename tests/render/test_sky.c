#include "scene/sky.h"
#include "support/stage.h"

static sp_sky *sky_of(const test_stage *stage)
{
    return sp_resource_modify(stage->world, &sp_sky_resource);
}

TEST(the_sky_runs_from_the_horizons_colour_to_its_own)
{
    test_stage stage =
        test_stage_open("{'skybox': {'SkyColor': [0, 0.2, 0.8], 'HorizonColor': [1, 0.6, 0.4], 'SunIntensity': 0},"
                        " 'entities': [{'tag': 'Eye', 'Camera': {}}]}");
    assert_int_equal(test_stage_draw(&stage).draw_calls, 1);
    assert_vec3_near(test_stage_color(&stage, 0, -0.1, -1), 255, 153, 102, 1);
    assert_between(test_stage_color(&stage, 0, 0.2, -1).x, 40, 200);
    test_stage_change(&stage, "Eye", "Transform.Rotation", "[90, 0, 0]");
    assert_vec3_near(test_stage_color(&stage, 0, 1, 0), 0, 51, 204, 1);
    test_stage_close(&stage);
}

TEST(the_sun_glows_where_its_light_comes_from)
{
    test_stage stage = test_stage_open("{'skybox': {'SkyColor': [0, 0, 0], 'HorizonColor': [0, 0, 0], 'SunColor': "
                                       "[1, 0.6, 0], 'SunDirection': [-0.4, -0.3, 1]}, 'entities': [{'Camera': {}}]}");
    test_stage_draw(&stage);
    assert_vec3_near(test_stage_color(&stage, 0.4, 0.3, -1), 255, 205, 0, 2); // Its disc, over its glow.
    assert_between(test_stage_color(&stage, 0.3, 0.3, -1).x, 70, 200);
    assert_between(test_stage_color(&stage, -0.6, 0.3, -1).x, 0, 20);
    test_stage_close(&stage);
}

/// A white cube, seen from above its corner between +X and +Z.
static test_stage open_cube(const char *sky)
{
    return test_stage_open(test_format(
        "{%s, 'entities': [{'Transform': {'Position': [2, 1.5, 2], 'Rotation': [-28, 45, 0]}, 'Camera': {}},"
        "{'Mesh': {'Specular': 0}}]}",
        sky));
}

TEST(the_suns_fields_set_the_light_on_a_surface)
{
    test_stage stage = open_cube(TEST_SUN("[0, -5, 0]"));
    test_stage_draw(&stage);
    assert_vec3_near(test_stage_color(&stage, 0, 0.5, 0), 255, 255, 255, 1);
    assert_vec3_near(test_stage_color(&stage, 0.5, 0, 0), 0, 0, 0, 1);
    sky_of(&stage)->sun_direction = (sp_vec3){-1, 0, 0};
    sky_of(&stage)->sun_color = (sp_color){1, 0, 1, 1};
    sky_of(&stage)->sun_intensity = 0.5;
    test_stage_draw(&stage);
    assert_vec3_near(test_stage_color(&stage, 0.5, 0, 0), 188, 0, 188, 1);

    sky_of(&stage)->sun_direction = (sp_vec3){-1, 0.2, 0}; // It has set.
    test_stage_draw(&stage);
    assert_vec3_near(test_stage_color(&stage, 0.5, 0, 0), 0, 0, 0, 1);
    test_stage_close(&stage);
}

TEST(walls_in_the_shade_are_readable_and_differ)
{
    test_stage stage = open_cube("'skybox': {'SunDirection': [0.55, -0.72, 0.42]}");
    test_stage_draw(&stage);
    double one = test_stage_color(&stage, 0.5, 0, 0).y;
    double other = test_stage_color(&stage, 0, 0, 0.5).y;
    assert_between(fmin(one, other), 110, 190);
    assert_between(fabs(one - other), 8, 40);
    sky_of(&stage)->ambient_intensity = 0.3;
    test_stage_draw(&stage);
    assert_between(test_stage_color(&stage, 0.5, 0, 0).y, 0.5 * one, 0.65 * one);
    test_stage_close(&stage);
}

TEST(fog_takes_its_share_of_each_metre)
{
    test_stage stage = test_stage_open(
        "{'skybox': {'SunIntensity': 0, 'AmbientIntensity': 0, 'FogDensity': 0.01, 'HorizonColor': [1, 0.4, 0]},"
        " 'entities': [{'Camera': {}}, {'Transform': {'Position': [0, 0, -110], 'Scale': [20, 20, 20]}, 'Mesh': {}}]}");
    test_stage_draw(&stage);
    double share = 1 - exp(-1);
    assert_vec3_near(test_stage_color(&stage, 0, 0, -100), 255 * share, 102 * share, 0, 1);
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_runs_from_the_horizons_colour_to_its_own),
        cmocka_unit_test(the_sun_glows_where_its_light_comes_from),
        cmocka_unit_test(the_suns_fields_set_the_light_on_a_surface),
        cmocka_unit_test(walls_in_the_shade_are_readable_and_differ),
        cmocka_unit_test(fog_takes_its_share_of_each_metre),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
