#include "support/stage.h"

#include "scene/effects.h"
#include "scene/sky.h"

#define CAMERA "{'tag': 'Eye', 'Camera': {}, 'Transform': {'Position': [%g, 3, 8], 'Rotation': [-15, 0, 0]}}"
#define GROUND                                                                                                         \
    "{'Mesh': {'Color': [0.5, 0.5, 0.5]}, 'BoxCollider': {}, "                                                         \
    "'Transform': {'Position': [%g, -0.5, 0], 'Scale': [200, 1, 200]}}"
#define WINDY "'skybox': {'Wind': [2, 0, 0]}"

/// Grey ground, and on it at (x, 0, 0) an entity "It" with these components.
static test_stage open_at(double x, const char *sections, const char *components)
{
    return test_stage_open(test_format("{%s, 'entities': [" CAMERA ", " GROUND
                                       ", {'id': 'a1', 'tag': 'It', 'Transform': {'Position': [%g, 0, 0]}, %s}]}",
                                       sections, x, x, x, components));
}

static sp_image take_picture(test_stage *stage)
{
    test_stage_draw(stage);
    sp_image picture = stage->picture;
    stage->picture = (sp_image){0};
    return picture;
}

/// Draws, and counts the pixels that differ from `before`, which it frees.
static int changed_since(test_stage *stage, sp_image before, int tolerance)
{
    test_stage_draw(stage);
    int count = test_count_differences(&before, &stage->picture, tolerance);
    sp_image_deinit(&before);
    return count;
}

static double brightness(const sp_image *picture)
{
    double sum = 0;
    for (int i = 0; i < 4 * picture->width * picture->height; i += 4) {
        sum += picture->pixels[i] + picture->pixels[i + 1] + picture->pixels[i + 2];
    }
    return sum / (3.0 * picture->width * picture->height);
}

static sp_sky *sky_of(const test_stage *stage)
{
    return sp_resource_modify(stage->world, &sp_sky_resource);
}

typedef struct change {
    const char *field, *json;
} change;

/// Half a second of the world's time, from its beginning.
static void replay(test_stage *stage)
{
    sp_effects *effects = sp_resource_modify(stage->world, &sp_effects_resource);
    effects->flowing.count = effects->puffs.count = effects->burst_count = 0;
    ((sp_simulation *)sp_resource_modify(stage->world, &sp_simulation_resource))->seconds = 0;
    test_world_step(stage->world, NULL, 30);
}

static void check_each_shows(const char *component, const char *fields, const change *changes, size_t count)
{
    test_stage stage = open_at(0, WINDY, test_format("'%s': %s", component, fields));
    test_stage_paint(&stage, "image.png", 2, "rggr");
    replay(&stage);
    sp_image first = take_picture(&stage);
    for (size_t i = 0; i < count; i++) {
        const char *path = test_format("%s.%s", component, changes[i].field);
        const char *was = test_get(stage.world, "It", path);
        test_set(stage.world, "It", path, changes[i].json);
        replay(&stage);
        test_stage_draw(&stage);
        if (test_count_differences(&first, &stage.picture, 4) < 20) {
            test_fail(__FILE__, __LINE__, "%s does not show", path);
        }
        test_set(stage.world, "It", path, was);
    }
    replay(&stage);
    assert_int_equal(changed_since(&stage, first, 0), 0);
    test_stage_close(&stage);
}

TEST(every_field_of_an_emitter_shows)
{
    static const change changes[] = {
        {"Preset", "'FIRE'"},
        {"Rate", "60"},
        {"Lifetime", "0.3"},
        {"Speed", "5"},
        {"Direction", "[1, 0, 0]"},
        {"Spread", "120"},
        {"Area", "[2, 0, 2]"},
        {"StartSize", "2"},
        {"EndSize", "8"},
        {"Stretch", "1"},
        {"StartColor", "[1, 0, 0, 1]"},
        {"EndColor", "[0, 0, 1, 1]"},
        {"Gravity", "-20"},
        {"Drag", "20"},
        {"Wind", "3"},
        {"Glow", "3"},
        {"Additive", "1"},
        {"Light", "3"},
        {"Smoke", "1"},
        {"Shape", "'SQUARE'"},
        {"Scale", "2"},
        {"Texture", "'image.png'"},
        {"Offset", "[1, 1, 0]"},
        {"Emitting", "false"},
    };
    check_each_shows("ParticleEmitter", "{}", changes, SP_COUNT(changes));
}

TEST(every_field_of_a_decal_shows)
{
    static const change changes[] = {
        {"Shape", "'SCORCH'"}, {"Texture", "'image.png'"}, {"Color", "[1, 0, 0]"}, {"Size", "[4, 1]"}, {"Depth", "0"},
        {"Glow", "2"},
    };
    check_each_shows("Decal", "{'Color': [0.2, 0.2, 0.8]}", changes, SP_COUNT(changes));
}

TEST(every_field_of_water_shows)
{
    static const change changes[] = {
        {"Size", "[1, 1, 1]"}, {"Round", "true"},   {"Color", "[1, 0, 0]"}, {"Clarity", "0.2"},
        {"WaveHeight", "0.5"}, {"WaveLength", "1"}, {"WaveSpeed", "0"},
    };
    check_each_shows("Water", "{'Size': [3, 1, 3]}", changes, SP_COUNT(changes));
}

#define EVERYTHING "'ParticleEmitter': {'Preset': 'FIRE'}, 'Decal': {'Size': [6, 6]}, 'Water': {'Size': [2, 0.3, 2]}"

TEST(a_picture_does_not_depend_on_the_frames_before_it_at_any_quality)
{
    for (sp_quality quality = SP_QUALITY_LOW; quality <= SP_QUALITY_HIGH; quality += 2) {
        test_stage stage = open_at(0, "'skybox': {'Rain': 1, 'Wind': [4, 0, 1]}", EVERYTHING);
        stage.desc.quality = quality;
        for (int i = 0; i < 3; i++) {
            test_set(stage.world, "It", "Transform.Position", test_format("[%d, 0, 0]", i));
            test_world_step(stage.world, NULL, 20);
            test_stage_draw(&stage);
        }
        assert_int_equal(test_stage_compare_with_fresh(&stage, 0), 0);
        test_stage_close(&stage);
    }
}

TEST(effects_look_the_same_50_km_out)
{
    sp_image pictures[2];
    for (int far = 0; far <= 1; far++) {
        // Rain repeats every 240 m, and only water without waves is the same everywhere.
        test_stage stage = open_at(far * 50400, "'skybox': {'Rain': 1}", EVERYTHING);
        test_set(stage.world, "It", "Water.WaveHeight", "0");
        test_world_step(stage.world, NULL, 40);
        pictures[far] = take_picture(&stage);
        test_stage_close(&stage);
    }
    assert_between(test_count_differences(&pictures[0], &pictures[1], 3), 0, 20);
    sp_image_deinit(&pictures[0]);
    sp_image_deinit(&pictures[1]);
}

static int pixels_of_rain(test_stage *stage, double rain)
{
    sky_of(stage)->rain = 0;
    sp_image dry = take_picture(stage);
    sky_of(stage)->rain = rain;
    return changed_since(stage, dry, 8);
}

TEST(rain_is_as_hard_as_the_sky_says_and_stays_out_from_under_a_roof)
{
    test_stage stage = open_at(0, WINDY, "'Mesh': {}");
    int light = pixels_of_rain(&stage, 0.4);
    assert_between(light, 400, 5000);
    assert_between(pixels_of_rain(&stage, 1), 2 * light, 15000);
    sp_image before = take_picture(&stage);
    sky_of(&stage)->wind.x = 15;
    assert_true(changed_since(&stage, before, 8) > light);

    test_set(stage.world, "It", "Transform.Scale", "[200, 0.2, 200]");
    test_stage_change(&stage, "It", "Transform.Position", "[0, 30, 0]");
    assert_int_equal(pixels_of_rain(&stage, 1), 0);
    test_stage_close(&stage);
}

TEST(in_the_dark_only_what_glows_or_is_lamplit_shows_and_fog_hides_that)
{
    test_stage stage = open_at(0, TEST_DARK, "'ParticleEmitter': {'Rate': 50}, 'PointLight': {'Intensity': 0}");
    sky_of(&stage)->sky_color = sky_of(&stage)->horizon_color = (sp_color){0, 0, 0, 1};
    test_world_step(stage.world, NULL, 60);
    test_stage_draw(&stage);
    assert_near(brightness(&stage.picture), 0, 0);
    test_stage_change(&stage, "It", "PointLight.Intensity", "2");
    assert_true(test_stage_color(&stage, 0, 0.6, 0).x > 100);

    test_set(stage.world, "It", "PointLight.Intensity", "0");
    test_set(stage.world, "It", "ParticleEmitter.Preset", "'FIRE'");
    test_world_step(stage.world, NULL, 60);
    assert_int_equal(test_stage_draw(&stage).lights, 1);
    assert_true(test_stage_color(&stage, 0, 0.3, 0).x > 200);
    assert_true(test_stage_color(&stage, 1.5, 0, 1).x > 30);
    sky_of(&stage)->fog_density = 3;
    test_stage_draw(&stage);
    assert_near(brightness(&stage.picture), 0, 0.01);
    test_stage_close(&stage);
}

TEST(particles_stay_behind_their_emitter_and_outlive_it)
{
    test_stage stage = open_at(0, WINDY, "'ParticleEmitter': {'Wind': 0, 'Rate': 60, 'StartColor': [1, 0, 0, 1]}");
    sp_image empty = take_picture(&stage);
    test_world_step(stage.world, NULL, 30);
    test_stage_change(&stage, "It", "Transform.Position", "[100, 0, 0]");
    sp_world_delete_entity(stage.world, test_entity(stage.world, "It"));
    test_world_step(stage.world, NULL, 10);
    test_stage_draw(&stage);
    sp_vec3 smoke = test_stage_color(&stage, 0, 0.4, 0);
    assert_true(smoke.x > smoke.y + 80);
    test_world_step(stage.world, NULL, 300);
    assert_int_equal(changed_since(&stage, empty, 0), 0);
    assert_int_equal(sp_effects_of(stage.world)->puffs.count, 0);
    test_stage_close(&stage);
}

TEST(a_decal_follows_a_kerb_and_leaves_what_is_above_its_depth)
{
    test_stage stage =
        test_stage_open(test_format("{'skybox': {'ToneMapping': false}, 'entities': [" CAMERA ", " GROUND
                                    ", {'Decal': {'Shape': 'SQUARE', 'Color': [1, 0, 0], 'Size': [6, 4]}}, "
                                    "{'Mesh': {}, 'Transform': {'Position': [-2, 0, 0], 'Scale': [1, 0.3, 2]}}, "
                                    "{'Mesh': {}, 'Transform': {'Position': [2, 0, 0], 'Scale': [1, 2, 2]}}]}",
                                    0.0, 0.0));
    test_stage_draw(&stage);
    assert_true(test_stage_color(&stage, 0, 0, 0).x > 200 && test_stage_color(&stage, 0, 0, 0).y < 40);
    assert_true(test_stage_color(&stage, -2, 0.15, 0).y < 40);
    assert_true(test_stage_color(&stage, 2, 1, 0).y > 100);
    assert_true(test_stage_color(&stage, 0, 0, 3).y > 100);
    test_stage_close(&stage);
}

TEST(a_mark_lies_on_the_side_that_it_is_given_and_fades)
{
    test_stage stage = open_at(0, WINDY, "'Mesh': {}");
    test_set(stage.world, "It", "Transform.Scale", "[6, 6, 1]");
    test_world_step(stage.world, NULL, 1);
    sp_image clean = take_picture(&stage);
    test_stage_paint(&stage, "image.png", 2, "rgbb");
    sp_error err;
    assert_ok(sp_effects_mark(stage.world, (sp_vec3){0, 1.5, 0.5}, (sp_vec3){0, 0, 1}, 1,
                              "{\"Texture\": \"image.png\"}", &err),
              err);
    test_stage_draw(&stage);
    assert_true(test_stage_color(&stage, -0.7, 2.2, 0.5).x > 100 && test_stage_color(&stage, -0.7, 2.2, 0.5).y < 40);
    assert_true(test_stage_color(&stage, 0, 0.8, 0.5).z > 100 && test_stage_color(&stage, 0, 0.8, 0.5).x < 40);
    test_world_step(stage.world, NULL, 61);
    assert_int_equal(changed_since(&stage, clean, 1), 0);
    test_stage_close(&stage);
}

TEST(a_skid_mark_darkens_the_road_for_a_minute)
{
    test_stage stage = open_at(0, WINDY, "'Hidden': {}");
    sp_image clean = take_picture(&stage);
    sp_effects_add_skid(stage.world, &(sp_skid){{0, 0, 0}, {0, 0, 3}, SP_UP, 0.5, 1, 0});
    test_stage_draw(&stage);
    assert_true(test_stage_color(&stage, 0, 0, 1.5).x < 0.6 * test_stage_color(&stage, 1, 0, 1.5).x);
    test_world_step(stage.world, NULL, 61 * SP_TICKS_PER_SECOND);
    assert_int_equal(changed_since(&stage, clean, 0), 0);
    test_stage_close(&stage);
}

TEST(a_bare_buoyancy_volume_is_water_that_tints_an_eye_inside_it)
{
    test_stage stage = open_at(0, WINDY, "'BuoyancyVolume': {'Size': [2, 1, 2]}");
    test_stage_draw(&stage);
    assert_true(test_stage_color(&stage, 0, 1, 0).z > test_stage_color(&stage, 0, 1, 0).x + 20);
    assert_near(test_stage_color(&stage, 0, 0, 4).z, test_stage_color(&stage, 0, 0, 4).x, 15);
    test_stage_change(&stage, "It", "BuoyancyVolume.Size", "[20, 10, 20]");
    assert_true(test_stage_color(&stage, 0, 0, 4).z > test_stage_color(&stage, 0, 0, 4).x + 30);
    sp_add(stage.world, test_entity(stage.world, "It"), sp_registry_find(test_registry(), "Mesh"), NULL);
    test_world_step(stage.world, NULL, 1);
    assert_int_equal(sp_effects_of(stage.world)->waters.count, 0);
    test_stage_close(&stage);
}

TEST(the_most_that_fields_allow_is_bounded_and_draws_without_complaint)
{
    test_stage stage = open_at(0, "'skybox': {'Rain': 1, 'Wind': [200, 20, -200]}",
                               "'ParticleEmitter': {'Rate': 10000, 'Lifetime': 60, 'Burst': 10000, 'Speed': 1000, "
                               "'Direction': [0, 0, 0], 'Drag': 0, 'StartSize': 0, 'Light': 1000}, "
                               "'Decal': {'Size': [10000, 0]}, 'Water': {'Size': [1e6, 0, 1e6], 'WaveLength': 0.05}");
    test_world_step(stage.world, NULL, 600);
    assert_between(test_stage_draw(&stage).triangles, 1000, 60000);
    test_stage_change(&stage, "It", "Transform.Scale", "[0, 0, 0]");
    test_stage_close(&stage);
}

#define NIGHT(more) "'skybox': {'SunIntensity': 0, 'SkyColor': [0, 0, 0], 'HorizonColor': [0, 0, 0], " more "}"

TEST(particles_bloom_only_if_they_are_too_bright_to_show)
{
    test_stage stage = open_at(0, NIGHT("'FogDensity': 0"),
                               "'ParticleEmitter': {'Shape': 'DISC', 'Speed': 0, 'Gravity': 0, 'Glow': 6, "
                               "'StartSize': 1, 'EndSize': 1, 'Area': [0, 0, 0], 'Offset': [0, 2, 0]}");
    stage.desc.quality = SP_QUALITY_MEDIUM;
    replay(&stage);
    test_stage_draw(&stage);
    assert_between(test_stage_color(&stage, 0.9, 2, 0).x, 10, 200);
    test_set(stage.world, "It", "ParticleEmitter.Glow", "1");
    replay(&stage);
    test_stage_draw(&stage);
    assert_true(test_stage_color(&stage, 0, 2, 0).x > 100);
    assert_vec3_near(test_stage_color(&stage, 0.9, 2, 0), 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(a_point_light_has_a_halo_only_in_thick_air)
{
    test_stage stage =
        open_at(0, NIGHT("'FogDensity': 0.002"), "'PointLight': {'Color': [1, 0, 0], 'Offset': [0, 4, -4]}");
    test_stage_draw(&stage);
    assert_vec3_near(test_stage_color(&stage, 0, 4, -4), 0, 0, 0, 0);
    sky_of(&stage)->fog_density = 0.04;
    test_stage_draw(&stage);
    sp_vec3 middle = test_stage_color(&stage, 0, 4, -4);
    assert_true(middle.x > 60 && middle.y == 0);
    assert_between(test_stage_color(&stage, 1.2, 4, -4).x, 5, 0.6 * middle.x);
    assert_vec3_near(test_stage_color(&stage, 4, 4, -4), 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(with_no_sun_the_ground_is_still_darker_under_whatever_stands_on_it)
{
    const char *const standing[] = {"'Vehicle': {}", "'GtaCharacter': {}"};
    for (size_t i = 0; i < SP_COUNT(standing); i++) {
        test_stage stage = open_at(0, "'skybox': {'SunIntensity': 0}",
                                   test_format("%s, 'Mesh': {'Color': [1, 1, 1, 0]}", standing[i]));
        test_set(stage.world, "It", "Transform.Position", "[0, 1, 0]");
        test_world_step(stage.world, NULL, 120);
        test_stage_draw(&stage);
        double open_ground = test_stage_color(&stage, 4, 0, 0).x;
        assert_between(test_stage_color(&stage, 0, 0, 0).x, 0.2 * open_ground, 0.75 * open_ground);
        test_set(stage.world, "It", "Transform.Position", "[0, 3, 0]");
        test_world_step(stage.world, NULL, 2);
        sp_image in_the_air = take_picture(&stage);
        sky_of(&stage)->shadow_distance = 0;
        assert_int_equal(changed_since(&stage, in_the_air, 0), 0);
        test_stage_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_an_emitter_shows),
        cmocka_unit_test(every_field_of_a_decal_shows),
        cmocka_unit_test(every_field_of_water_shows),
        cmocka_unit_test(a_picture_does_not_depend_on_the_frames_before_it_at_any_quality),
        cmocka_unit_test(effects_look_the_same_50_km_out),
        cmocka_unit_test(rain_is_as_hard_as_the_sky_says_and_stays_out_from_under_a_roof),
        cmocka_unit_test(in_the_dark_only_what_glows_or_is_lamplit_shows_and_fog_hides_that),
        cmocka_unit_test(particles_stay_behind_their_emitter_and_outlive_it),
        cmocka_unit_test(a_decal_follows_a_kerb_and_leaves_what_is_above_its_depth),
        cmocka_unit_test(a_mark_lies_on_the_side_that_it_is_given_and_fades),
        cmocka_unit_test(a_skid_mark_darkens_the_road_for_a_minute),
        cmocka_unit_test(a_bare_buoyancy_volume_is_water_that_tints_an_eye_inside_it),
        cmocka_unit_test(the_most_that_fields_allow_is_bounded_and_draws_without_complaint),
        cmocka_unit_test(particles_bloom_only_if_they_are_too_bright_to_show),
        cmocka_unit_test(a_point_light_has_a_halo_only_in_thick_air),
        cmocka_unit_test(with_no_sun_the_ground_is_still_darker_under_whatever_stands_on_it),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
