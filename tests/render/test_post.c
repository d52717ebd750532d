#include "scene/sky.h"
#include "support/stage.h"

static sp_sky *sky_of(const test_stage *stage)
{
    return sp_resource_modify(stage->world, &sp_sky_resource);
}

/// A square 1 m across, 5 m away on a black wall, that has only its own light.
static test_stage open_square(sp_quality quality)
{
    test_stage stage = test_stage_open(
        "{'skybox': {'SunIntensity': 0, 'AmbientIntensity': 0, 'FogDensity': 0, 'ToneMapping': false}, 'entities': ["
        "{'Camera': {}}, {'Transform': {'Position': [0, 0, -7], 'Scale': [99, 99, 1]}, 'Mesh': {}},"
        "{'tag': 'Square', 'Transform': {'Position': [0, 0, -5.05], 'Scale': [1, 1, 0.1]},"
        " 'Mesh': {'Emissive': [1, 0, 0], 'EmissiveStrength': 0.2}}]}");
    stage.desc.quality = quality;
    return stage;
}

static sp_vec3 color_at(const test_stage *stage, double x)
{
    return test_stage_color(stage, x, 0, -5);
}

TEST(exposure_multiplies_linear_light)
{
    test_stage stage = open_square(SP_QUALITY_LOW);
    test_stage_draw(&stage);
    assert_vec3_near(color_at(&stage, 0), 124, 0, 0, 1);
    sky_of(&stage)->exposure = 2.5;
    test_stage_draw(&stage);
    assert_vec3_near(color_at(&stage, 0), 188, 0, 0, 1);
    test_stage_close(&stage);
}

TEST(tone_mapping_leaves_mid_tones_and_keeps_bright_ones_apart)
{
    test_stage stage = open_square(SP_QUALITY_LOW);
    sky_of(&stage)->tone_maps = true;
    test_stage_draw(&stage);
    assert_vec3_near(color_at(&stage, 0), 124, 0, 0, 1);
    sp_vec3 last = {0};
    for (int strength = 1; strength <= 16; strength *= 2) {
        test_stage_change(&stage, "Square", "Mesh.EmissiveStrength", test_format("%d", strength));
        sp_vec3 color = color_at(&stage, 0);
        assert_true(color.x >= last.x && color.x + color.y > last.x + last.y + 10); // Red turns towards white.
        assert_true(strength > 2 || color.y < 80);                                  // But a brake lamp is not pink.
        last = color;
    }
    test_stage_close(&stage);
}

TEST(only_what_is_too_bright_to_show_glows)
{
    test_stage stage = open_square(SP_QUALITY_MEDIUM);
    sky_of(&stage)->tone_maps = true;
    test_stage_change(&stage, "Square", "Mesh.EmissiveStrength", "0.7");
    assert_vec3_near(color_at(&stage, 0.7), 0, 0, 0, 0);
    test_stage_change(&stage, "Square", "Mesh.EmissiveStrength", "4");
    double near = color_at(&stage, 0.7).x;
    assert_between(near, 15, 200);
    assert_between(color_at(&stage, 1.5).x, 1, 0.7 * near);
    sky_of(&stage)->bloom = 0;
    test_stage_draw(&stage);
    assert_vec3_near(color_at(&stage, 0.7), 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(low_quality_has_bloom_only_at_night)
{
    test_stage stage = open_square(SP_QUALITY_LOW);
    sky_of(&stage)->tone_maps = true;
    test_stage_change(&stage, "Square", "Mesh.EmissiveStrength", "4");
    assert_near(color_at(&stage, 0.7).x, 0, 0);
    sky_of(&stage)->night_lights = 1;
    test_stage_draw(&stage);
    assert_between(color_at(&stage, 0.7).x, 15, 200);
    test_stage_close(&stage);
}

TEST(high_quality_darkens_corners_and_leaves_open_ground)
{
    double corner[2];
    double open[2];
    for (int high = 0; high < 2; high++) {
        test_stage stage =
            test_stage_open("{'skybox': {'SunIntensity': 0, 'FogDensity': 0}, 'entities': ["
                            "{'Transform': {'Position': [0, 3, 4], 'Rotation': [-45, 0, 0]}, 'Camera': {}},"
                            "{'Transform': {'Scale': [99, 1, 99]}, 'Mesh': {'FilePath': 'builtin:plane'}},"
                            "{'Transform': {'Position': [0, 0, -1], 'Scale': [20, 9, 2]}, 'Mesh': {}}]}");
        stage.desc.quality = high ? SP_QUALITY_HIGH : SP_QUALITY_MEDIUM;
        test_stage_draw(&stage);
        corner[high] = test_stage_color(&stage, 0, 0, 0.12).y;
        open[high] = test_stage_color(&stage, 0, 0, 2.2).y;
        test_stage_close(&stage);
    }
    assert_between(corner[1], 0.5 * corner[0], 0.93 * corner[0]);
    assert_near(open[1], open[0], 1);
}

/// How many pixels of the middle row are neither the square's colour nor the wall's.
static int count_blurred(const test_stage *stage)
{
    int count = 0;
    for (int x = 0; x < stage->width; x++) {
        int red = sp_image_pixel(&stage->picture, x, stage->height / 2)[0];
        count += red > 2 && red < 121;
    }
    return count;
}

TEST(a_render_scale_keeps_the_size_and_the_framing)
{
    const double scales[] = {1, 0.25};
    for (size_t i = 0; i < SP_COUNT(scales); i++) {
        test_stage stage = open_square(SP_QUALITY_LOW);
        stage.desc.scale = scales[i];
        test_stage_draw(&stage);
        assert_int_equal(stage.picture.width, stage.width);
        assert_vec3_near(color_at(&stage, 0.3), 124, 0, 0, 1);
        assert_vec3_near(color_at(&stage, 0.7), 0, 0, 0, 0);
        assert_between(count_blurred(&stage), i * 6, i * 10 + 2);
        test_stage_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exposure_multiplies_linear_light),
        cmocka_unit_test(tone_mapping_leaves_mid_tones_and_keeps_bright_ones_apart),
        cmocka_unit_test(only_what_is_too_bright_to_show_glows),
        cmocka_unit_test(low_quality_has_bloom_only_at_night),
        cmocka_unit_test(high_quality_darkens_corners_and_leaves_open_ground),
        cmocka_unit_test(a_render_scale_keeps_the_size_and_the_framing),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
