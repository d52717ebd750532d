#include "scene/sky.h"
#include "support/stage.h"

/// A black sky with the sun far below, seen through a camera that is pitched up.
static test_stage open_sky(const char *fields, int pitch_deg, int fov_deg)
{
    return test_stage_open(test_format(
        "{'skybox': {'SkyColor': [0, 0, 0], 'HorizonColor': [0, 0, 0], 'SunDirection': [0, 1, 0], %s}, 'entities': "
        "[{'tag': 'Eye', 'Transform': {'Rotation': [%d, 0, 0]}, 'Camera': {'FOV': %d}}]}",
        fields, pitch_deg, fov_deg));
}

static sp_sky *sky_of(const test_stage *stage)
{
    return sp_resource_modify(stage->world, &sp_sky_resource);
}

/// Draws, and gives the share of the pixels whose green is above the level.
static double share_above(test_stage *stage, int level)
{
    test_stage_draw(stage);
    int count = 0;
    for (int i = 0; i < stage->width * stage->height; i++) {
        count += stage->picture.pixels[4 * i + 1] > level;
    }
    return (double)count / (stage->width * stage->height);
}

/// Whether the picture changes from the last one.
static bool changes(test_stage *stage)
{
    sp_image before = stage->picture;
    stage->picture = (sp_image){0};
    test_stage_draw(stage);
    bool differs = test_count_differences(&before, &stage->picture, 8) > 0;
    sp_image_deinit(&before);
    return differs;
}

TEST(clouds_cover_their_share_in_their_colour_and_go_with_the_wind)
{
    test_stage stage = open_sky("'CloudColor': [0, 1, 0], 'Wind': [50, 0, 0]", 50, 70);
    const double covers[] = {0, 0.25, 0.6, 1};
    for (size_t i = 0; i < SP_COUNT(covers); i++) {
        sky_of(&stage)->cloud_cover = covers[i];
        assert_near(share_above(&stage, 60), covers[i], i % 3 == 0 ? 0.001 : 0.15);
    }
    assert_near(test_stage_color(&stage, 0, 1, -1).x, 0, 0);
    assert_false(changes(&stage));
    test_world_step(stage.world, NULL, 60);
    assert_true(changes(&stage));
    test_stage_close(&stage);
}

TEST(stars_show_turn_and_are_hidden_by_cloud_and_fog)
{
    test_stage stage = open_sky("'Stars': 1, 'CloudColor': [0, 0, 0]", 50, 40);
    assert_between(share_above(&stage, 40), 0.001, 0.03);
    sky_of(&stage)->star_rotation = sp_quat_from_axis(SP_UP, 0.1);
    assert_true(changes(&stage));
    sky_of(&stage)->cloud_cover = 1;
    assert_near(share_above(&stage, 4), 0, 0);
    sky_of(&stage)->cloud_cover = 0;
    sky_of(&stage)->fog_density = 0.5;
    sky_of(&stage)->fog_height = 50;
    assert_near(share_above(&stage, 4), 0, 0);
    sky_of(&stage)->fog_base = -500; // The camera is now far above it.
    assert_true(share_above(&stage, 40) > 0.001);
    test_stage_close(&stage);
}

TEST(the_moon_is_lit_from_where_the_sun_is)
{
    test_stage stage = open_sky("'MoonIntensity': 0.1, 'MoonDirection': [0, -1, 1]", 45, 4);
    sky_of(&stage)->sun_direction = (sp_vec3){0, 1, -1};
    double full = share_above(&stage, 170);
    assert_near(full, SP_PI * 0.02 * 0.02 / (0.0698 * 0.0931), 0.01);
    sky_of(&stage)->sun_direction = (sp_vec3){1, 0.15, 0.15};
    assert_near(share_above(&stage, 170) / full, 0.45, 0.08);
    assert_true(test_stage_color(&stage, -0.02, 1, -1).y > 200);
    assert_true(test_stage_color(&stage, 0.02, 1, -1).y < 30);
    sky_of(&stage)->moon_intensity = 0;
    assert_near(share_above(&stage, 4), 0, 0);
    test_stage_close(&stage);
}

TEST(lightning_brightens_the_sky_and_shows_a_bolt_only_where_it_strikes)
{
    test_stage stage = open_sky("'FogDensity': 0", 15, 60);
    sky_of(&stage)->lightning = 1;
    assert_near(share_above(&stage, 60), 1, 0);
    assert_near(share_above(&stage, 240), 0, 0);
    sky_of(&stage)->lightning_direction = (sp_vec3){0, 0.5, -1};
    assert_between(share_above(&stage, 240), 0.001, 0.03);
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clouds_cover_their_share_in_their_colour_and_go_with_the_wind),
        cmocka_unit_test(stars_show_turn_and_are_hidden_by_cloud_and_fog),
        cmocka_unit_test(the_moon_is_lit_from_where_the_sun_is),
        cmocka_unit_test(lightning_brightens_the_sky_and_shows_a_bolt_only_where_it_strikes),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
