#include "formats/images/image_file.h"
#include "scene/sky.h"
#include "support/stage.h"

/// A matte wall, 4 m square with its face at z = 0, seen from 6 m.
static test_stage open_wall(const char *sky)
{
    return test_stage_open(test_format("{%s, 'entities': ["
                                       "{'tag': 'Eye', 'Transform': {'Position': [0, 0, 6]}, 'Camera': {}},"
                                       "{'tag': 'Wall', 'Transform': {'Position': [0, 0, -2], 'Scale': [4, 4, 4]},"
                                       " 'Mesh': {'Specular': 0}}]}",
                                       sky));
}

#define HEAD_ON TEST_SUN("[0, 0, -1]")

#define assert_wall(stage, x, y, r, g, b) assert_vec3_near(test_stage_color(stage, x, y, 0), r, g, b, 1)

TEST(a_colour_in_full_sun_comes_back_as_it_was_given)
{
    test_stage stage = open_wall(HEAD_ON);
    test_stage_change(&stage, "Wall", "Mesh.Color", "[0.8, 0.4, 0.2]");
    assert_wall(&stage, 0, 0, 204, 102, 51);
    test_stage_change(&stage, "Wall", "Mesh.Color", "[1, 0.02, 0]");
    assert_wall(&stage, 0, 0, 255, 5, 0);
    test_stage_close(&stage);
}

TEST(light_adds_up_in_linear_space)
{
    // At 60 degrees half the light arrives, and half of white is 188 in sRGB.
    test_stage stage = open_wall(TEST_SUN("[0, -1.7320508, -1]"));
    test_stage_draw(&stage);
    assert_wall(&stage, 0, 0, 188, 188, 188);
    test_stage_close(&stage);
}

TEST(emissive_shows_in_the_dark)
{
    test_stage stage = open_wall(TEST_DARK);
    test_stage_draw(&stage);
    assert_wall(&stage, 0, 0, 0, 0, 0);
    test_stage_change(&stage, "Wall", "Mesh.Emissive", "[1, 0.6, 0.2]");
    assert_wall(&stage, 0, 0, 255, 153, 51);
    test_stage_close(&stage);
}

TEST(an_emissive_map_is_scaled_by_its_strength_and_can_wait_for_the_night)
{
    test_stage stage = open_wall(TEST_DARK);
    test_stage_paint(&stage, "lights.png", 2, "rkrk");
    test_stage_change(&stage, "Wall", "Mesh.EmissiveMap", "'lights.png'");
    assert_wall(&stage, -1, 0, 255, 0, 0);
    assert_wall(&stage, 1, 0, 0, 0, 0);
    test_stage_change(&stage, "Wall", "Mesh.EmissiveStrength", "0.5");
    assert_wall(&stage, -1, 0, 188, 0, 0);
    test_stage_change(&stage, "Wall", "Mesh.OnlyAtNight", "true");
    assert_wall(&stage, -1, 0, 0, 0, 0);
    ((sp_sky *)sp_resource_modify(stage.world, &sp_sky_resource))->night_lights = 1;
    test_stage_draw(&stage);
    assert_wall(&stage, -1, 0, 188, 0, 0);
    test_stage_close(&stage);
}

TEST(a_shape_can_be_metal_all_over_or_by_a_map)
{
    // With no sky to reflect, smooth metal is far darker than paint.
    test_stage stage = open_wall(HEAD_ON);
    test_set(stage.world, "Wall", "Mesh.Roughness", "0");
    test_stage_change(&stage, "Wall", "Mesh.Metallic", "1");
    assert_between(test_stage_color(&stage, 1, 1, 0).x, 100, 190);
    test_stage_paint(&stage, "finish.png", 2, "bkbk");
    test_stage_change(&stage, "Wall", "Mesh.MetalRoughnessMap", "'finish.png'");
    assert_between(test_stage_color(&stage, -1, 1, 0).x, 100, 190);
    assert_between(test_stage_color(&stage, 1, 1, 0).x, 250, 255);
    test_stage_close(&stage);
}

TEST(a_shape_is_cut_out_where_alpha_is_below_its_cutoff)
{
    test_stage stage = open_wall(HEAD_ON);
    uint8_t pixels[] = {255, 0, 0, 255, 255, 0, 0, 100};
    sp_error err;
    sp_image image = {.width = 2, .height = 1, .pixels = pixels};
    assert_ok(sp_image_save_png(test_format("%s/holes.png", stage.folder), &image, &err), err);
    test_set(stage.world, "Wall", "Mesh.Texture", "'holes.png'");
    test_stage_change(&stage, "Wall", "Mesh.AlphaCutoff", "0.3");
    assert_wall(&stage, 1, 0, 255, 0, 0);
    test_stage_change(&stage, "Wall", "Mesh.AlphaCutoff", "0.5");
    assert_wall(&stage, -1, 0, 255, 0, 0);
    assert_true(test_stage_color(&stage, 1, 0, 0).z > 100); // The sky.
    test_stage_close(&stage);
}

TEST(a_texture_is_upright_on_every_wall_and_tinted_by_the_colour)
{
    test_stage stage = open_wall(HEAD_ON);
    test_stage_paint(&stage, "a.png", 2, "rgbw");
    test_set(stage.world, "Wall", "Mesh.Texture", "'a.png'");
    for (int turn = 0; turn < 360; turn += 90) {
        test_stage_change(&stage, "Wall", "Transform.Rotation", test_format("[0, %d, 0]", turn));
        assert_wall(&stage, -1, 1, 255, 0, 0);
        assert_wall(&stage, 1, 1, 0, 255, 0);
        assert_wall(&stage, -1, -1, 0, 0, 255);
    }
    test_stage_change(&stage, "Wall", "Mesh.Color", "[0.2, 0.4, 0.6]");
    assert_wall(&stage, 1, -1, 51, 102, 153);
    test_stage_close(&stage);
}

TEST(tiles_are_measured_in_metres_from_the_bottom_left_of_each_face)
{
    test_stage stage = open_wall(HEAD_ON);
    test_stage_paint(&stage, "a.png", 2, "rgbw");
    test_set(stage.world, "Wall", "Mesh.Texture", "'a.png'");
    test_set(stage.world, "Wall", "Mesh.TileSize", "[3, 1.5]");
    // A side face of another size, turned to be where the front was.
    test_set(stage.world, "Wall", "Transform.Scale", "[10, 4, 4]");
    test_set(stage.world, "Wall", "Transform.Position", "[0, 0, -5]");
    test_stage_change(&stage, "Wall", "Transform.Rotation", "[0, 90, 0]");
    assert_wall(&stage, -1.25, -1.6, 0, 0, 255);
    assert_wall(&stage, 0.25, -1.6, 255, 255, 255);
    assert_wall(&stage, 1.6, -1.6, 0, 0, 255);
    assert_wall(&stage, -1.25, -0.9, 255, 0, 0);
    assert_wall(&stage, -1.25, -0.1, 0, 0, 255);
    assert_wall(&stage, -1.25, 1.4, 0, 0, 255);
    test_stage_close(&stage);
}

TEST(a_fine_pattern_fades_to_its_mean_light)
{
    test_stage stage = open_wall(HEAD_ON);
    test_stage_paint(&stage, "a.png", 2, "kwwk");
    test_set(stage.world, "Wall", "Mesh.Texture", "'a.png'");
    test_stage_change(&stage, "Wall", "Mesh.TileSize", "[0.013, 0.013]");
    for (int i = -5; i < 5; i++) {
        assert_near(test_stage_color(&stage, 0.3 * i, 0.1 * i, 0).x, 188, 2);
    }
    test_stage_close(&stage);
}

TEST(specular_roughness_and_the_specular_map_shape_the_highlight)
{
    test_stage stage = open_wall(HEAD_ON);
    test_set(stage.world, "Wall", "Mesh.Color", "[0, 0, 0]");
    test_set(stage.world, "Wall", "Mesh.Specular", "1");
    test_stage_change(&stage, "Wall", "Mesh.Roughness", "0.1");
    double tight_peak = test_stage_color(&stage, 0, 0, 0).x;
    double tight_edge = test_stage_color(&stage, 1.9, 1.9, 0).x;
    test_stage_change(&stage, "Wall", "Mesh.Roughness", "0.8");
    double broad_peak = test_stage_color(&stage, 0, 0, 0).x;
    assert_between(broad_peak, 60, tight_peak - 60);
    assert_between(test_stage_color(&stage, 1.9, 1.9, 0).x, tight_edge + 30, broad_peak);

    test_stage_change(&stage, "Wall", "Mesh.Specular", "0.3");
    double weak = test_stage_color(&stage, -1, 0, 0).x;
    assert_between(weak, 20, broad_peak - 30);
    test_stage_paint(&stage, "s.png", 2, "rg");
    test_stage_change(&stage, "Wall", "Mesh.SpecularMap", "'s.png'");
    assert_wall(&stage, -1, 0, weak, weak, weak);
    assert_wall(&stage, 1, 0, 0, 0, 0);
    test_stage_close(&stage);
}

/// The wall's brightness under a normal map of one colour.
static double bumped(const char *sky, uint8_t red, uint8_t green)
{
    test_stage stage = open_wall(sky);
    sp_image image = {1, 1, (uint8_t[]){red, green, 218, 255}};
    assert_true(sp_image_save_png(test_format("%s/n.png", stage.folder), &image, NULL));
    test_stage_change(&stage, "Wall", "Mesh.NormalMap", "'n.png'");
    double brightness = test_stage_color(&stage, 0, 0, 0).x;
    test_stage_close(&stage);
    return brightness;
}

TEST(a_normal_map_has_red_to_the_right_and_green_up)
{
    assert_near(bumped(TEST_SUN("[0, -1, -1]"), 128, 218), 255, 1);
    assert_near(bumped(TEST_SUN("[0, -1, -1]"), 128, 37), 0, 3);
    assert_near(bumped(TEST_SUN("[-1, 0, -1]"), 218, 128), 255, 1);
    assert_near(bumped(TEST_SUN("[-1, 0, -1]"), 37, 128), 0, 3);
}

TEST(translucent_surfaces_blend_from_far_to_near)
{
    test_stage stage =
        test_stage_open("{" TEST_DARK ", 'entities': [{'Transform': {'Position': [0, 0, 6]}, 'Camera': {}},"
                        "{'tag': 'Red', 'Transform': {'Position': [0, 0, 2]}, 'Mesh': {'Color': [0, 0, 0, 0.5], "
                        "'Emissive': [1, 0, 0]}},"
                        "{'Mesh': {'Color': [0, 0, 0, 0.5], 'Emissive': [0, 1, 0]}},"
                        "{'Transform': {'Position': [0, 0, -4]}, 'Mesh': {'Emissive': [0, 0, 1]}}]}");
    test_stage_draw(&stage);
    assert_wall(&stage, 0, 0, 128, 64, 64);
    assert_int_equal(sp_image_pixel(&stage.picture, stage.width / 2, stage.height / 2)[3], 255);
    test_stage_change(&stage, "Red", "Transform.Position", "[0, 0, -2]");
    assert_wall(&stage, 0, 0, 64, 128, 64);
    assert_int_equal(test_stage_change(&stage, "Red", "Mesh.Color", "[0, 0, 0, 0]").drawn, 2);
    test_stage_close(&stage);
}

TEST(mirrored_and_flattened_shapes_are_lit_from_outside)
{
    test_stage stage = open_wall(HEAD_ON);
    static const char *const scales[] = {"[-4, 4, 4]", "[4, 4, -4]", "[-4, -4, 4]", "[-4, -4, -4]", "[4, 4, 0]"};
    for (size_t i = 0; i < SP_COUNT(scales); i++) {
        test_stage_change(&stage, "Wall", "Transform.Scale", scales[i]);
        assert_wall(&stage, 0.5, 0.5, 255, 255, 255);
    }
    assert_int_equal(test_stage_change(&stage, "Wall", "Transform.Scale", "[0, 0, 0]").drawn, 0);
    test_stage_close(&stage);
}

TEST(a_plane_is_seen_and_lit_from_both_sides)
{
    test_stage stage = open_wall(HEAD_ON);
    test_set(stage.world, "Wall", "Mesh.FilePath", "'builtin:plane'");
    test_stage_change(&stage, "Wall", "Transform.Rotation", "[90, 0, 0]");
    assert_wall(&stage, 0, 0, 255, 255, 255);
    test_stage_change(&stage, "Wall", "Transform.Rotation", "[-90, 0, 0]");
    assert_wall(&stage, 0, 0, 255, 255, 255);
    test_stage_close(&stage);
}

TEST(whatever_is_missing_shows_the_checker)
{
    static const char *const fields[] = {"Mesh.FilePath", "Mesh.Texture", "Mesh.SpecularMap", "Mesh.NormalMap"};
    for (size_t i = 0; i < SP_COUNT(fields); i++) {
        test_stage stage = open_wall(HEAD_ON);
        test_set(stage.world, "Wall", "Mesh.Color", "[0, 1, 0]");
        test_stage_change(&stage, "Wall", fields[i], "'gone.png'");
        assert_wall(&stage, -1.5, 1.5, 255, 0, 255);
        assert_wall(&stage, -0.5, 1.5, 24, 24, 24);
        assert_contains(test_log(), "gone.png");
        test_stage_close(&stage);
    }
}

TEST(shader_constants_reach_the_shaders_and_cannot_break_them)
{
    test_stage stage = open_wall(HEAD_ON);
    stage.desc.constants = (sp_shader_constant[]){{"MAX_LIGHTS", "8"}, {"pixel", "3"}};
    stage.desc.constant_count = 2;
    test_stage_draw(&stage);
    assert_wall(&stage, 0, 0, 255, 255, 255);
    assert_contains(test_log(), "the shader constants break");
    test_log_capture();
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_in_full_sun_comes_back_as_it_was_given),
        cmocka_unit_test(light_adds_up_in_linear_space),
        cmocka_unit_test(emissive_shows_in_the_dark),
        cmocka_unit_test(an_emissive_map_is_scaled_by_its_strength_and_can_wait_for_the_night),
        cmocka_unit_test(a_shape_can_be_metal_all_over_or_by_a_map),
        cmocka_unit_test(a_shape_is_cut_out_where_alpha_is_below_its_cutoff),
        cmocka_unit_test(a_texture_is_upright_on_every_wall_and_tinted_by_the_colour),
        cmocka_unit_test(tiles_are_measured_in_metres_from_the_bottom_left_of_each_face),
        cmocka_unit_test(a_fine_pattern_fades_to_its_mean_light),
        cmocka_unit_test(specular_roughness_and_the_specular_map_shape_the_highlight),
        cmocka_unit_test(a_normal_map_has_red_to_the_right_and_green_up),
        cmocka_unit_test(translucent_surfaces_blend_from_far_to_near),
        cmocka_unit_test(mirrored_and_flattened_shapes_are_lit_from_outside),
        cmocka_unit_test(a_plane_is_seen_and_lit_from_both_sides),
        cmocka_unit_test(whatever_is_missing_shows_the_checker),
        cmocka_unit_test(shader_constants_reach_the_shaders_and_cannot_break_them),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
