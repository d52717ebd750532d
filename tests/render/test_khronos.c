// Khronos's sample models, each of which is built to show a fault in red or in some other plain way.
#include "core/file.h"
#include "support/stage_models.h"

#define EVEN_LIGHT                                                                                                     \
    "'skybox': {'SunDirection': [0, 0, -1], 'SunColor': [1, 1, 1], 'AmbientIntensity': 0, 'FogDensity': 0, "           \
    "'ShadowDistance': 0, 'ToneMapping': false}"

/// Shows a sample head on, from far enough to hold `height` metres.
static test_stage open_sample(const char *name, const char *extension, double height)
{
    const char *folder = test_data(test_format("khronos/%s", name));
    test_stage stage = test_stage_open_for_model(EVEN_LIGHT);
    sp_names files = {0};
    sp_error err;
    assert_ok(sp_folder_list(folder, &files, &err), err);
    SP_EACH (char *, file, &files) {
        sp_text bytes = {0};
        assert_ok(sp_file_read(test_format("%s/%s", folder, *file), 1 << 26, &bytes, &err) &&
                      sp_file_write(test_format("%s/%s", stage.folder, *file), bytes.chars, bytes.length, &err),
                  err);
        sp_text_deinit(&bytes);
    }
    sp_names_deinit(&files);
    stage.width = stage.height = 600;
    test_set(stage.world, "Eye", "Camera.FOV", "10");
    test_set(stage.world, "Eye", "Transform.Position", test_format("[0, 0, %g]", height / 2 / tan(sp_radians(5))));
    test_set(stage.world, "Wall", "Transform.Position", "[0, 0, -3]");
    test_stage_show(&stage, test_format("%s.%s", name, extension));
    return stage;
}

/// Of 40 x 40 points in a rectangle of the plane z = 0, how many have a colour: a letter of "krgybmcw", whose place
/// there has a bit for each of red, green and blue that is bright.
static int count(const test_stage *stage, char letter, double left, double bottom, double right, double top)
{
    int found = 0;
    for (int row = 0; row < 40; row++) {
        for (int column = 0; column < 40; column++) {
            sp_vec3 color = test_stage_color(stage, sp_lerp(left, right, (column + 0.5) / 40),
                                             sp_lerp(bottom, top, (row + 0.5) / 40), 0);
            found += "krgybmcw"[(color.x > 140) + 2 * (color.y > 140) + 4 * (color.z > 140)] == letter;
        }
    }
    return found;
}

TEST(each_alpha_mode_and_cutoff_ends_its_ramp_where_the_sample_says)
{
    test_stage stage = open_sample("AlphaBlendModeTest", "glb", 9);
    test_stage_change(&stage, "Model", "Mesh.Materials", "{'MatBed': {'Hidden': true}}");
    test_stage_change(&stage, "Wall", "Mesh.Color", "[0, 0, 0]");
    assert_int_equal(count(&stage, 'r', -3.4, -0.2, 3.4, 0.2), 0);
    assert_int_equal(count(&stage, 'k', -3.2, 0.3, -2.7, 1.8), 0);
    double low = test_stage_color(&stage, -1.5, 0.3, 0).y;
    assert_between(test_stage_color(&stage, -1.5, 1.05, 0).y, 0.4 * low, 0.75 * low);
    const double ends[] = {1.5, 1.07, 0.64};
    for (int i = 0; i < 3; i++) {
        double x = 1.5 * i;
        assert_int_equal(count(&stage, 'k', x - 0.2, 0.3, x + 0.3, ends[i] - 0.1), 0);
        assert_between(count(&stage, 'k', x - 0.2, ends[i] + 0.1, x + 0.3, 1.85), 1500, 1600); // But for the labels.
    }
    test_stage_close(&stage);
}

TEST(a_negative_scale_keeps_faces_and_light_the_right_way_round)
{
    test_stage stage = open_sample("NegativeScaleTest", "glb", 11);
    assert_int_equal(count(&stage, 'r', -0.5, 1, 4.3, 3.2), 0);
    assert_between(count(&stage, 'g', -0.44, 1.07, 0.44, 1.97), 100, 600);
    assert_between(count(&stage, 'g', 1.45, 1.07, 2.34, 1.97), 100, 600);
    assert_int_equal(count(&stage, 'w', 0.8, -1.2, 1.2, -0.8), 1600);
    assert_int_equal(count(&stage, 'w', 2.8, -1.2, 3.2, -0.8), 1600);
    test_stage_close(&stage);
}

TEST(sides_and_wrap_modes_all_show_green)
{
    test_stage stage = open_sample("TextureSettingsTest", "glb", 12);
    static const double bottoms[] = {-5.16, -4.13, -3.09, -2.05, -1.02, 0.02, 1.07, 2.09};
    for (size_t i = 0; i < SP_COUNT(bottoms); i++) {
        assert_int_equal(count(&stage, 'r', 0, bottoms[i], 0.9, bottoms[i] + 0.9), 0);
        assert_between(count(&stage, 'g', 0, bottoms[i], 0.9, bottoms[i] + 0.9), 100, 1600);
    }
    test_stage_close(&stage);
}

TEST(texture_transforms_pick_their_quarters_and_point_at_the_green_marks)
{
    test_stage stage = open_sample("TextureTransformTest", "gltf", 3.5);
    assert_between(count(&stage, 'g', -1.5, 0.15, -0.7, 0.95), 1000, 1600);
    assert_between(count(&stage, 'b', -0.4, 0.15, 0.4, 0.95), 1000, 1600);
    assert_between(count(&stage, 'c', 0.7, 0.15, 1.5, 0.95), 1000, 1600);
    assert_between(count(&stage, 'k', -1.32, -0.92, -1.2, -0.8), 300, 1600);
    assert_between(count(&stage, 'k', -0.16, -0.5, -0.04, -0.38), 300, 1600);
    assert_int_equal(count(&stage, 'k', 0.05, -0.75, 0.2, -0.6), 0);
    assert_between(count(&stage, 'k', 0.9, -0.7, 1.02, -0.58), 300, 1600);
    test_stage_close(&stage);
}

TEST(vertex_colours_filter_out_the_crosses)
{
    test_stage stage = open_sample("VertexColorTest", "glb", 2.4);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(count(&stage, "cmy"[i], -0.9, 0, 0.9, 0.5), 0);
        assert_between(count(&stage, "rgb"[i], 0.5 * i - 0.65, 0.1, 0.5 * i - 0.35, 0.4), 150, 1000);
    }
    test_stage_close(&stage);
}

TEST(points_lines_and_triangles_draw_in_every_mode)
{
    test_stage stage = open_sample("MeshPrimitiveModes", "gltf", 9);
    assert_shows(&stage, 0, 3, 255, 255, 255);
    assert_shows(&stage, 0, 4, 255, 255, 255);
    assert_shows(&stage, 0, 3.5, 0, 0, 255);
    for (int x = -2; x <= 2; x += 2) {
        assert_between(count(&stage, 'w', x - 0.9, -1, x + 0.9, 1), 15, 200);
        assert_int_equal(count(&stage, 'w', x - 0.8, -3.45, x + 0.8, -2.55), 1600);
    }
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_alpha_mode_and_cutoff_ends_its_ramp_where_the_sample_says),
        cmocka_unit_test(a_negative_scale_keeps_faces_and_light_the_right_way_round),
        cmocka_unit_test(sides_and_wrap_modes_all_show_green),
        cmocka_unit_test(texture_transforms_pick_their_quarters_and_point_at_the_green_marks),
        cmocka_unit_test(vertex_colours_filter_out_the_crosses),
        cmocka_unit_test(points_lines_and_triangles_draw_in_every_mode),
    };
    if (sp_file_kind_of(TEST_DATA_DIR "/khronos") == SP_FILE_MISSING) {
        return cmocka_run_group_tests(tests, NULL, NULL); // All skip, and Mesa leaks from a context that never draws.
    }
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
