#include "game/weather/weather.h"
#include "scene/sky.h"
#include "support/stage.h"

#define GROUND                                                                                                         \
    "{'tag': 'Ground', 'Transform': {'Scale': [400, 1, 400]}, 'Mesh': {'FilePath': 'builtin:plane', 'Specular': 0}}"
#define EYE_ABOVE "{'tag': 'Eye', 'Transform': {'Position': [0, 20, 0], 'Rotation': [-90, 0, 0]}, 'Camera': {}}"

static double red_at(const test_stage *stage, double x, double z)
{
    return test_stage_color(stage, x, 0, z).x;
}

/// A lamp 4 m up that points down, and is so far-reaching that it does not fade on the way.
static test_stage open_spot(void)
{
    return test_stage_open(
        "{" TEST_DARK ", 'entities': [" GROUND ", " EYE_ABOVE ","
        "{'tag': 'Spot', 'Transform': {'Position': [0, 4, 0], 'Rotation': [-90, 0, 0]},"
        " 'SpotLight': {'Color': [1, 1, 1], 'Intensity': 1, 'Radius': 1000, 'Angle': 45, 'Softness': 0}}]}");
}

TEST(a_spot_lights_its_cone_and_no_more)
{
    test_stage stage = open_spot();
    test_stage_draw(&stage);
    assert_near(red_at(&stage, 0, 0), 255, 1);
    assert_near(red_at(&stage, 3, 0), 231, 3); // The cosine is 0.8.
    assert_near(red_at(&stage, 0, 4.4), 0, 0);
    test_stage_change(&stage, "Spot", "SpotLight.Angle", "60");
    assert_between(red_at(&stage, 0, 4.4), 200, 225);
    test_stage_change(&stage, "Spot", "SpotLight.Softness", "1");
    assert_between(red_at(&stage, 0, 4.4), 30, 130);
    assert_near(red_at(&stage, 0, 0), 255, 2);
    test_stage_close(&stage);
}

TEST(a_spot_turns_and_is_offset_with_its_entity)
{
    test_stage stage = open_spot();
    test_stage_change(&stage, "Spot", "SpotLight.Offset", "[6, 0, 0]");
    assert_near(red_at(&stage, 0, 0), 0, 0);
    assert_near(red_at(&stage, 6, 0), 255, 1);
    test_stage_change(&stage, "Spot", "Transform.Rotation", "[-90, 180, 0]");
    assert_near(red_at(&stage, -6, 0), 255, 1);
    test_stage_change(&stage, "Spot", "Transform.Rotation", "[90, 0, 0]");
    assert_near(red_at(&stage, 6, 0), 0, 0);
    test_stage_close(&stage);
}

TEST(a_light_for_the_night_comes_on_with_it)
{
    test_stage stage = open_spot();
    assert_int_equal(test_stage_change(&stage, "Spot", "SpotLight.OnlyAtNight", "true").lights, 0);
    sp_sky *sky = sp_resource_modify(stage.world, &sp_sky_resource);
    sky->night_lights = 1;
    assert_int_equal(test_stage_draw(&stage).lights, 1);
    assert_near(red_at(&stage, 0, 0), 255, 1);
    test_stage_close(&stage);
}

TEST(the_moon_lights_and_casts_shadows_once_the_sun_is_down)
{
    test_stage stage = test_stage_open(
        "{'skybox': {'SunDirection': [0, 1, 0], 'MoonDirection': [1, -1, 0], 'MoonColor': [0, 0, 1], 'MoonIntensity': "
        "1,"
        " 'AmbientIntensity': 0, 'FogDensity': 0, 'ToneMapping': false}, 'entities': [" GROUND ", " EYE_ABOVE ","
        "{'Transform': {'Position': [0, 4, 0], 'Scale': [2, 0.1, 2]}, 'Mesh': {}}]}");
    test_stage_draw(&stage);
    assert_vec3_near(test_stage_color(&stage, -4, 0, 0), 0, 0, 219, 2); // The cosine is 0.707.
    assert_vec3_near(test_stage_color(&stage, 4, 0, 0), 0, 0, 0, 0);
    test_stage_close(&stage);
}

/// The largest change in any channel of any pixel, and how many pixels changed by more than a few steps.
typedef struct jump {
    int worst;
    int pixels;
} jump;

static jump step_and_compare(test_stage *stage)
{
    sp_image before = stage->picture;
    stage->picture = (sp_image){0};
    test_world_step(stage->world, NULL, 1);
    test_stage_draw(stage);
    jump found = {.pixels = test_count_differences(&before, &stage->picture, 8)};
    while (test_count_differences(&before, &stage->picture, found.worst) > 0) {
        found.worst += 4;
    }
    sp_image_deinit(&before);
    return found;
}

TEST(shadows_creep_and_do_not_jump_with_the_clock_at_thirty_times)
{
    for (sp_quality quality = SP_QUALITY_LOW; quality <= SP_QUALITY_HIGH; quality += 2) {
        test_stage stage = test_stage_open(
            "{'weather': {'State': 'CLEAR', 'Hour': 9, 'Speed': 30, 'ChangeHours': 0}, 'entities': [" GROUND ","
            "{'tag': 'Eye', 'Transform': {'Position': [-6, 6, 14], 'Rotation': [-35, 0, 0]}, 'Camera': {}},"
            "{'Transform': {'Position': [0, 5, 4], 'Scale': [3, 10, 3]}, 'Mesh': {}},"
            "{'Transform': {'Position': [-3, 2, 8], 'Scale': [0.2, 4, 0.2]}, 'Mesh': {}}]}");
        stage.desc.quality = quality;
        test_world_step(stage.world, NULL, 1);
        test_stage_draw(&stage);
        sp_image first = sp_renderer_read(stage.renderer);
        for (int frame = 0; frame < 90; frame++) {
            jump found = step_and_compare(&stage);
            assert_between(found.worst, 0, 48); // From shade to sun is over 100.
            assert_between(found.pixels, 0, 0.005 * stage.width * stage.height);
        }
        test_world_step(stage.world, NULL, 1800);
        test_stage_draw(&stage);
        assert_true(test_count_differences(&first, &stage.picture, 48) > 100);
        sp_image_deinit(&first);
        test_stage_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spot_lights_its_cone_and_no_more),
        cmocka_unit_test(a_spot_turns_and_is_offset_with_its_entity),
        cmocka_unit_test(a_light_for_the_night_comes_on_with_it),
        cmocka_unit_test(the_moon_lights_and_casts_shadows_once_the_sun_is_down),
        cmocka_unit_test(shadows_creep_and_do_not_jump_with_the_clock_at_thirty_times),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
