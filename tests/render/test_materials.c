#include "formats/images/image_file.h"
#include "scene/posture.h"
#include "scene/world_assets.h"
#include "support/stage_models.h"

#define PAINT(more) "'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 1, " more "}"
#define RED PAINT("'baseColorFactor': [1, 0, 0, 1]")
#define MAPPED PAINT("'baseColorTexture': {'index': 0}")

/// Two squares of one geometry: "Left", at x = -1.2, has the material given, and "Right" is green.
static void save_pair(const test_stage *stage, const char *left)
{
    test_gltf gltf = {0};
    const char *first = test_gltf_square(&gltf, -1.2F, 0, 0);
    const char *second = test_gltf_square(&gltf, 1.2F, 0, 0);
    const char *green = PAINT("'baseColorFactor': [0, 1, 0, 1]");
    test_gltf_save(
        &gltf, stage, "pair.gltf",
        test_format("'nodes': [{'mesh': 0}], 'meshes': [{'primitives': ["
                    "{'attributes': {%s}, 'material': 0}, {'attributes': {%s}, 'material': 1}]}],"
                    "'materials': [{'name': 'Left', %s}, {'name': 'Right', %s}]%s",
                    first, second, left, green,
                    strstr(left, "index") ? ", 'textures': [{'source': 0}], 'images': [{'uri': 'a.png'}]" : ""));
}

static test_stage open_pair(const char *sky, const char *left)
{
    test_stage stage = test_stage_open_for_model(sky);
    test_stage_paint(&stage, "a.png", 2, "rgbw");
    save_pair(&stage, left);
    return stage;
}

/// A rough surface still has a faint highlight.
#define assert_painted(stage, x, y, r, g, b) assert_vec3_near(test_stage_color(stage, x, y, 0), r, g, b, 52)

static void change_left(test_stage *stage, const char *change)
{
    test_stage_change(stage, "Model", "Mesh.Materials", test_format("{'left': {%s}}", change));
}

/// White, with its left half clear.
static void paint_half_clear(const test_stage *stage)
{
    sp_image image = sp_image_blank(32, 32);
    memset(image.pixels, 255, (size_t)32 * 32 * 4);
    for (int i = 0; i < 32 * 16; i++) {
        sp_image_pixel(&image, i % 16, i / 16)[3] = 0;
    }
    sp_error err;
    assert_ok(sp_image_save_png(test_format("%s/a.png", stage->folder), &image, &err), err);
    sp_image_deinit(&image);
}

TEST(each_section_has_its_material_and_the_mesh_tints_and_lights_them_all)
{
    test_stage stage = open_pair(TEST_HEAD_ON, RED);
    test_stage_show(&stage, "pair.gltf");
    assert_painted(&stage, -1.2, 0, 255, 0, 0);
    assert_painted(&stage, 1.2, 0, 0, 255, 0);
    test_stage_change(&stage, "Model", "Mesh.Color", "[0.6, 0, 1]");
    assert_painted(&stage, -1.2, 0, 153, 0, 0);
    assert_painted(&stage, 1.2, 0, 0, 0, 0);
    test_stage_change(&stage, "Model", "Mesh.Emissive", "[0, 0, 1]");
    assert_painted(&stage, -1.2, 0, 153, 0, 255);
    assert_painted(&stage, 1.2, 0, 0, 0, 255);
    test_stage_close(&stage);
}

TEST(a_change_replaces_colour_texture_or_light_on_its_material_alone_or_hides_it)
{
    test_stage stage = open_pair(TEST_HEAD_ON, RED);
    test_stage_show(&stage, "pair.gltf");
    change_left(&stage, "'Color': [0, 1, 1]");
    assert_painted(&stage, -1.2, 0, 0, 255, 255);
    change_left(&stage, "'Color': [1, 0, 0, 0.5]");
    assert_painted(&stage, -1.2, 0, 128, 0, 128);
    change_left(&stage, "'Color': [1, 1, 1], 'Texture': 'a.png'");
    assert_painted(&stage, -1.7, 0.5, 255, 0, 0);
    assert_painted(&stage, -0.7, -0.5, 255, 255, 255);
    change_left(&stage, "'Emissive': [0, 1, 0]");
    assert_painted(&stage, -1.2, 0, 255, 255, 0);
    change_left(&stage, "'Hidden': true");
    assert_shows(&stage, -1.2, 0, 0, 0, 255); // Its shadow has gone too.
    assert_painted(&stage, 1.2, 0, 0, 255, 0);
    test_stage_close(&stage);
}

TEST(a_change_replaces_the_normal_map_the_roughness_or_the_metal)
{
    // The sun's highlight lies in the middle of the left square.
    test_stage stage = open_pair(TEST_SUN("[0.2, 0, -1]"), RED);
    test_stage_show(&stage, "pair.gltf");
    assert_between(test_stage_color(&stage, -1.2, 0, 0).y, 0, 60);
    change_left(&stage, "'Roughness': 0");
    assert_between(test_stage_color(&stage, -1.2, 0, 0).y, 120, 255);
    change_left(&stage, "'Roughness': 0, 'Metallic': 1");
    assert_shows(&stage, -1.2, 0, 255, 0, 0);
    test_stage_paint(&stage, "away.png", 1, "r");
    change_left(&stage, "'NormalMap': 'away.png'");
    assert_shows(&stage, -1.2, 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(a_tiled_cut_out_has_the_same_holes_as_its_shadow)
{
    test_stage stage = open_pair(TEST_SUN("[0, -2, -1]"), MAPPED ", 'alphaMode': 'MASK'");
    paint_half_clear(&stage);
    test_set(stage.world, "Model", "Mesh.TileSize", "[1, 0]");
    test_stage_show(&stage, "pair.gltf");
    for (int half = 0; half < 3; half++) {
        double x = -1.75 + 0.5 * half;
        assert_near(test_stage_color(&stage, x, 0, 0).x, half % 2 ? 180 : 0, 5);
        assert_near(test_stage_color(&stage, x, -2, -1).z, half % 2 ? 0 : 178, 5);
    }
    test_stage_close(&stage);
}

TEST(a_name_that_the_model_lacks_is_warned_of_once)
{
    test_stage stage = open_pair(TEST_HEAD_ON, RED);
    test_stage_show(&stage, "pair.gltf");
    test_stage_change(&stage, "Model", "Mesh.Materials", "{'Paint': {'Hidden': true}}");
    assert_contains(test_log(), "\"Paint\", but pair.gltf has no such material; it has \"Left\", \"Right\"");
    test_log_capture();
    test_stage_change(&stage, "Model", "Mesh.Color", "[1, 1, 0]");
    assert_string_equal(test_log(), "");
    test_stage_close(&stage);
}

TEST(the_meshs_texture_replaces_the_models_and_tiles_in_metres)
{
    test_stage stage = open_pair(TEST_HEAD_ON, MAPPED);
    test_stage_paint(&stage, "b.png", 2, "wk");
    test_stage_show(&stage, "pair.gltf");
    assert_painted(&stage, -1.7, 0.5, 255, 0, 0);
    test_stage_change(&stage, "Model", "Mesh.Texture", "'b.png'");
    assert_painted(&stage, -1.45, 0.5, 255, 255, 255);
    assert_painted(&stage, -0.95, 0.5, 0, 0, 0);
    test_stage_change(&stage, "Model", "Mesh.TileSize", "[1, 1]");
    assert_painted(&stage, -1.45, 0.5, 0, 0, 0);
    assert_painted(&stage, -0.95, 0.5, 255, 255, 255);
    test_stage_close(&stage);
}

TEST(an_emissive_map_and_the_postures_glow_scale_a_materials_own_light)
{
    test_stage stage = open_pair(TEST_DARK, "'emissiveFactor': [1, 1, 0], 'emissiveTexture': {'index': 0}");
    test_stage_show(&stage, "pair.gltf");
    assert_shows(&stage, -1.7, 0.5, 255, 0, 0);
    assert_shows(&stage, -0.7, -0.5, 255, 255, 0);
    const sp_model *model = sp_world_model(stage.world, "pair.gltf");
    sp_posture_modify(stage.world, test_entity(stage.world, "Model"), model)->glow[0] = 0.5F;
    test_stage_draw(&stage);
    assert_shows(&stage, -0.7, -0.5, 188, 188, 0);
    test_stage_close(&stage);
}

TEST(a_metal_roughness_map_has_metal_in_blue_and_roughness_in_green)
{
    // With no sky to reflect, smooth metal is far darker than paint.
    test_stage stage = open_pair(TEST_HEAD_ON, "'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0}}");
    test_stage_show(&stage, "pair.gltf");
    assert_between(test_stage_color(&stage, -1.7, 0.5, 0).x, 250, 255);
    assert_between(test_stage_color(&stage, -1.7, -0.5, 0).x, 100, 170);
    assert_between(test_stage_color(&stage, -0.7, -0.5, 0).x, 230, 255);
    test_stage_close(&stage);
}

TEST(metal_in_the_shade_reflects_the_sky)
{
    test_stage stage = open_pair("'skybox': {'SunIntensity': 0}", "'pbrMetallicRoughness': {'roughnessFactor': 0}");
    test_stage_show(&stage, "pair.gltf");
    double below = test_stage_color(&stage, -1.2, -0.8, 0).z;
    assert_between(below, 50, 255);
    assert_between(test_stage_color(&stage, -1.2, 0.8, 0).z, below + 50, 255);
    test_stage_close(&stage);
}

TEST(an_unlit_material_shows_its_colour_in_the_dark)
{
    test_stage stage = open_pair(TEST_DARK, RED ", 'extensions': {'KHR_materials_unlit': {}}");
    test_stage_show(&stage, "pair.gltf");
    assert_shows(&stage, -1.2, 0, 255, 0, 0);
    assert_shows(&stage, 1.2, 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(only_a_two_sided_material_is_seen_and_lit_from_behind_mirrored_or_not)
{
    test_stage stage = open_pair(TEST_HEAD_ON, RED ", 'doubleSided': true");
    test_set(stage.world, "Model", "Transform.Rotation", "[0, 180, 0]");
    test_stage_show(&stage, "pair.gltf");
    assert_painted(&stage, 1.2, 0, 255, 0, 0);
    assert_shows(&stage, -1.2, 0, 0, 0, 255);
    test_stage_change(&stage, "Model", "Transform.Scale", "[-1, 1, 1]");
    assert_painted(&stage, -1.2, 0, 255, 0, 0);
    assert_shows(&stage, 1.2, 0, 0, 0, 255);
    test_stage_close(&stage);
}

/// The blue of the wall where the sun of SLANTING, passing (x, 0, 0), would reach it.
#define SLANTING TEST_SUN("[0, -2, -1]")
#define assert_wall_behind(stage, x, low, high) assert_between(test_stage_color(stage, x, -2, -1).z, low, high)

TEST(alpha_is_ignored_cut_out_or_blended_in_the_view_and_in_shadows)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    for (int mode = 0; mode < 3; mode++) {
        test_stage stage = open_pair(SLANTING, test_format(MAPPED ", 'alphaMode': '%s'", modes[mode]));
        paint_half_clear(&stage);
        test_stage_show(&stage, "pair.gltf");
        assert_near(test_stage_color(&stage, -1.7, 0, 0).x, mode == 0 ? 180 : 0, 5);
        assert_near(test_stage_color(&stage, -0.7, 0, 0).x, 180, 5);
        assert_wall_behind(&stage, -1.7, mode == 0 ? 0 : 170, mode == 0 ? 2 : 185);
        assert_wall_behind(&stage, -0.7, 0, 2);
        test_stage_close(&stage);
    }
}

TEST(glass_shows_what_is_behind_it_and_casts_no_shadow)
{
    test_stage stage = open_pair(SLANTING, PAINT("'baseColorFactor': [1, 0, 0, 0.5]") ", 'alphaMode': 'BLEND'");
    test_stage_show(&stage, "pair.gltf");
    assert_vec3_near(test_stage_color(&stage, -1.2, 0, 0), 90, 10, 100, 15);
    assert_wall_behind(&stage, -1.2, 170, 185);
    assert_wall_behind(&stage, 1.2, 0, 2);
    test_stage_close(&stage);
}

TEST(blended_sections_of_one_part_are_drawn_from_far_to_near)
{
    test_stage stage = test_stage_open_for_model(TEST_DARK);
    test_gltf gltf = {0};
    const char *front = test_gltf_square(&gltf, 0, 0, 0.5F);
    const char *back = test_gltf_square(&gltf, 0, 0, 0);
    const char *glass = PAINT("'baseColorFactor': [0, 0, 0, 0.5]") ", 'alphaMode': 'BLEND', 'doubleSided': true";
    test_gltf_save(&gltf, &stage, "panes.gltf",
                   test_format("'nodes': [{'mesh': 0}], 'meshes': [{'primitives': ["
                               "{'attributes': {%s}, 'material': 0}, {'attributes': {%s}, 'material': 1}]}],"
                               "'materials': [{%s, 'emissiveFactor': [1, 0, 0]}, {%s, 'emissiveFactor': [0, 1, 0]}]",
                               front, back, glass, glass));
    test_stage_show(&stage, "panes.gltf");
    assert_shows(&stage, 0, 0, 128, 64, 0);
    test_stage_change(&stage, "Model", "Transform.Rotation", "[0, 180, 0]");
    assert_shows(&stage, 0, 0, 64, 128, 0);
    test_stage_close(&stage);
}

static bool is_checker(sp_vec3 color)
{
    return color.y < 60 && fabs(color.x - color.z) < 3;
}

TEST(a_missing_texture_shows_the_checker_on_its_material_alone_until_it_appears)
{
    test_stage stage = test_stage_open_for_model(TEST_HEAD_ON);
    save_pair(&stage, MAPPED);
    test_stage_show(&stage, "pair.gltf");
    assert_contains(test_log(), "a.png");
    assert_true(is_checker(test_stage_color(&stage, -1.65, 0.55, 0)));
    assert_painted(&stage, 1.2, 0, 0, 255, 0);
    test_stage_paint(&stage, "a.png", 1, "w");
    assert_true(sp_assets_reload(stage.assets) > 0);
    test_stage_draw(&stage);
    assert_shows(&stage, -1.65, 0.55, 255, 255, 255);
    test_stage_close(&stage);
}

TEST(a_picture_that_does_not_wait_gets_its_images_and_their_shadows_later)
{
    test_stage stage = open_pair(SLANTING, MAPPED ", 'alphaMode': 'MASK'");
    paint_half_clear(&stage);
    test_stage_draw(&stage);
    sp_renderer_wait_for_images(stage.renderer, false);
    test_stage_show(&stage, "pair.gltf");
    assert_near(test_stage_color(&stage, -0.7, 0, 0).x, 180, 5);
    sp_assets_image(stage.assets,
                    sp_assets_request_texture(stage.assets, sp_assets_request_model(stage.assets, "pair.gltf"), 0));
    test_stage_draw(&stage);
    assert_int_equal(test_stage_compare_with_fresh(&stage, 1), 0);
    test_stage_close(&stage);
}

TEST(a_reload_replaces_images_and_models_under_a_posture_that_is_out_of_date)
{
    test_stage stage = open_pair(SLANTING, MAPPED);
    test_stage_show(&stage, "pair.gltf");
    sp_posture_modify(stage.world, test_entity(stage.world, "Model"), sp_world_model(stage.world, "pair.gltf"));
    test_stage_draw(&stage);
    test_stage_paint(&stage, "a.png", 3, "ggg");
    assert_true(sp_assets_reload(stage.assets) > 0);
    test_stage_draw(&stage);
    assert_painted(&stage, -1.7, 0.5, 0, 180, 0);

    test_gltf gltf = {0};
    test_gltf_save(&gltf, &stage, "pair.gltf",
                   test_format("'nodes': [{'children': [1]}, {'children': [2]}, {'mesh': 0}],"
                               "'meshes': [{'primitives': [{'attributes': {%s}, 'material': 0}]}], 'materials': [{%s}]",
                               test_gltf_square(&gltf, 0, 2, 0), RED));
    assert_true(sp_assets_reload(stage.assets) > 0);
    test_stage_draw(&stage);
    assert_painted(&stage, 0, 2, 180, 0, 0);
    assert_wall_behind(&stage, 1.2, 170, 185);
    assert_int_equal(test_stage_compare_with_fresh(&stage, 1), 0);
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_section_has_its_material_and_the_mesh_tints_and_lights_them_all),
        cmocka_unit_test(a_change_replaces_colour_texture_or_light_on_its_material_alone_or_hides_it),
        cmocka_unit_test(a_change_replaces_the_normal_map_the_roughness_or_the_metal),
        cmocka_unit_test(a_tiled_cut_out_has_the_same_holes_as_its_shadow),
        cmocka_unit_test(a_name_that_the_model_lacks_is_warned_of_once),
        cmocka_unit_test(the_meshs_texture_replaces_the_models_and_tiles_in_metres),
        cmocka_unit_test(an_emissive_map_and_the_postures_glow_scale_a_materials_own_light),
        cmocka_unit_test(a_metal_roughness_map_has_metal_in_blue_and_roughness_in_green),
        cmocka_unit_test(metal_in_the_shade_reflects_the_sky),
        cmocka_unit_test(an_unlit_material_shows_its_colour_in_the_dark),
        cmocka_unit_test(only_a_two_sided_material_is_seen_and_lit_from_behind_mirrored_or_not),
        cmocka_unit_test(alpha_is_ignored_cut_out_or_blended_in_the_view_and_in_shadows),
        cmocka_unit_test(glass_shows_what_is_behind_it_and_casts_no_shadow),
        cmocka_unit_test(blended_sections_of_one_part_are_drawn_from_far_to_near),
        cmocka_unit_test(a_missing_texture_shows_the_checker_on_its_material_alone_until_it_appears),
        cmocka_unit_test(a_picture_that_does_not_wait_gets_its_images_and_their_shadows_later),
        cmocka_unit_test(a_reload_replaces_images_and_models_under_a_posture_that_is_out_of_date),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
