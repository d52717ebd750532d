// A DFF's bumps, dual textures and UV animations, as it has them and after a round through glTF.
#include "asset/export.h"
#include "formats/images/image_file.h"
#include "support/clumps.h"
#include "support/stage_models.h"

#define SUN(direction) "'skybox': {'SunDirection': " direction ", 'SunIntensity': 1, 'FogDensity': 0}"
#define TEXTURE(called) (&(sp_rw_texture){.sampling = 0x1102, .name = (called), .mask = ""})

enum {
    BOX_VERTICES = 24,
};

/// An unlit square of 2 m in the plane z = 0, with "base" upright on it. Its second UVs run from right to left.
static sp_rw_material *add_square(test_clump *c)
{
    static sp_rw_texture base = {.sampling = 0x1102, .name = "base", .mask = ""};
    int frame = test_clump_frame(c, "square", -1, (sp_rw_vec){0, 0, 0});
    sp_rw_geometry *square =
        test_clump_box(c, frame, (sp_rw_vec){-1, 0, -1}, (sp_rw_vec){1, 0.001F, 1}, (sp_rw_rgba){255, 255, 255, 255});
    square->format = SP_RW_POSITIONS | SP_RW_NORMALS | SP_RW_MULTI_TEXTURED | SP_RW_MODULATES;
    for (int set = 0; set < 2; set++) {
        square->uvs[set] = sp_arena_alloc(&c->arena, sizeof(sp_rw_uv[BOX_VERTICES]));
        for (int i = 0; i < BOX_VERTICES; i++) {
            sp_rw_vec at = square->morphs->positions[i];
            square->uvs[set][i] = (sp_rw_uv){(1 + (set == 0 ? at.x : -at.x)) / 2, (1 - at.z) / 2};
        }
    }
    square->materials->texture = &base;
    return square->materials;
}

static void show(test_stage *stage, test_clump *c, const char *name, bool through_gltf)
{
    const char *path = test_clump_save(c, stage->folder, name);
    if (through_gltf) {
        const char *gltf = test_format("%s.glb", path);
        sp_error err;
        assert_ok(sp_convert_model(path, gltf, NULL, &err) && sp_convert_model(gltf, path, NULL, &err), err);
    }
    test_stage_show(stage, name);
}

static void paint(const test_stage *stage, const char *name, int width, const uint8_t *pixels)
{
    sp_image image = sp_image_blank(width, 1);
    memcpy(image.pixels, pixels, 4 * (size_t)width);
    sp_text file = {0};
    assert_true(sp_image_encode_png(&image, &file, NULL));
    test_clumps_save(&file, stage->folder, name);
    sp_image_deinit(&image);
}

TEST(a_dual_texture_is_blended_by_each_factor)
{
    // The dual texel is (0.2, 0.4, 1, 0.2), and the one under it (0.8, 0.4, 0.2, 1).
    const struct {
        uint32_t source, destination;
        sp_vec3 color;
    } blends[] = {
        {2, 2, {1, 0.8, 1}},        {5, 6, {0.68, 0.4, 0.36}}, {9, 1, {0.16, 0.16, 0.2}}, {1, 3, {0.16, 0.16, 0.2}},
        {10, 4, {0.68, 0.48, 0.8}}, {7, 8, {0.2, 0.4, 1}},     {11, 2, {0.8, 0.4, 0.2}},  {0, 99, {0.8, 0.4, 0.2}},
    };
    test_stage stage = test_stage_open_for_model(SUN("[0, 0, -1]"));
    paint(&stage, "base.png", 1, (uint8_t[]){204, 102, 51, 255});
    paint(&stage, "dual.png", 1, (uint8_t[]){51, 102, 255, 51});
    for (size_t i = 0; i < SP_COUNT(blends); i++) {
        test_clump c = {0};
        add_square(&c)->effects = &(sp_rw_effects){
            SP_RW_DUAL,
            {{SP_RW_DUAL, .options = {blends[i].source, blends[i].destination}, .textures = {TEXTURE("dual")}}}};
        show(&stage, &c, test_format("square%zu.dff", i), i == 1);
        assert_shows(&stage, 0, 0, 255 * blends[i].color.x, 255 * blends[i].color.y, 255 * blends[i].color.z);
    }
    test_stage_close(&stage);
}

TEST(a_bump_is_light_where_it_faces_the_sun_and_an_environment_map_goes_on_top)
{
    for (int from_right = 0; from_right < 2; from_right++) {
        test_stage stage = test_stage_open_for_model(from_right ? SUN("[-0.8, 0, -0.6]") : SUN("[0.8, 0, -0.6]"));
        paint(&stage, "base.png", 1, (uint8_t[]){100, 100, 0, 255});
        paint(&stage, "sky.png", 1, (uint8_t[]){0, 0, 200, 255});
        // It rises to the right, by 0.25 a pixel, and a strength of 2 looks 1.6 pixels towards the sun.
        const uint8_t heights[] = {0, 0, 0, 64, 128, 192, 255, 255, 255};
        uint8_t pixels[4 * SP_COUNT(heights)];
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = i % 4 == 3 ? 255 : heights[i / 4];
        }
        paint(&stage, "bump.png", SP_COUNT(heights), pixels);
        test_clump c = {0};
        add_square(&c)->effects = &(sp_rw_effects){3,
                                                   {{SP_RW_BUMP, 2, .textures = {NULL, TEXTURE("bump")}},
                                                    {SP_RW_ENVIRONMENT, 0.5F, .textures = {TEXTURE("sky")}}}};
        show(&stage, &c, "square.dff", from_right);
        assert_shows(&stage, 0, 0, from_right ? 60 : 140, from_right ? 60 : 140, 100);
        test_stage_close(&stage);
    }
}

typedef struct key {
    float seconds, values[6];
    int32_t before;
} key;

/// Lays the chunks out as the format's notes do. It lasts a second; its first track is the base's, and its second the
/// dual's.
static void animate(test_clump *c, sp_rw_material *material, uint32_t type, const key *keys, uint32_t count)
{
    sp_text bytes = {0};
    const sp_rw_writer writer = {&bytes, SP_RW_USUAL_VERSION};
    size_t chunk = sp_rw_begin(&writer, SP_RW_STRUCT);
    sp_put_u32(&bytes, 1);
    sp_rw_end(&writer, chunk);
    chunk = sp_rw_begin(&writer, SP_RW_ANIMATION);
    sp_put_bytes(&bytes, (uint32_t[]){0x100, type, count, 0}, sizeof(uint32_t[4]));
    sp_put_bytes(&bytes, (float[]){1, 0}, sizeof(float[2]));
    sp_put_name(&bytes, "Flow", 32);
    sp_put_bytes(&bytes, (uint32_t[8]){0, 1}, sizeof(uint32_t[8]));
    sp_put_bytes(&bytes, keys, count * sizeof *keys);
    sp_rw_end(&writer, chunk);
    test_clump_keep(c, &c->clump.before, SP_RW_UV_DICTIONARY, &bytes);

    chunk = sp_rw_begin(&writer, SP_RW_STRUCT);
    sp_put_u32(&bytes, 1);
    sp_put_name(&bytes, "flow", 32);
    sp_rw_end(&writer, chunk);
    test_clump_keep(c, &material->extras, SP_RW_UV_ANIMATION, &bytes);
}

static void run_until(test_stage *stage, int tick)
{
    test_world_step(stage->world, &(sp_input){0}, tick - sp_simulation_of(stage->world)->tick);
    test_stage_draw(stage);
}

TEST(each_layer_has_its_own_coordinates_and_its_own_motion_which_starts_again)
{
    const key keys[] = {{0, {1, 0, 0, 1, 0, 0}, -1},
                        {0, {1, 0, 0, 1, 0, 0}, -1},
                        {1, {1, 0, 0, 1, 1, 0}, 0},
                        {1, {1, 0, 0, 1, 0, 1}, 1}};
    for (int through_gltf = 0; through_gltf < 2; through_gltf++) {
        test_stage stage = test_stage_open_for_model(SUN("[0, 0, -1]"));
        test_stage_paint(&stage, "base.png", 2, "rkrk");
        test_stage_paint(&stage, "dual.png", 2, "gkkk");
        test_clump c = {0};
        sp_rw_material *material = add_square(&c);
        material->effects =
            &(sp_rw_effects){6, {{SP_RW_UV_TRANSFORM}, {SP_RW_DUAL, .options = {2, 2}, .textures = {TEXTURE("dual")}}}};
        animate(&c, material, 0x1C0, keys, SP_COUNT(keys));
        show(&stage, &c, "square.dff", through_gltf);
        run_until(&stage, 30);
        assert_shows(&stage, -0.5, 0.5, 0, 0, 0);
        assert_shows(&stage, 0.5, 0.5, 255, 0, 0);
        assert_shows(&stage, 0.5, -0.5, 255, 255, 0);
        run_until(&stage, 60);
        assert_shows(&stage, -0.5, 0.5, 255, 0, 0);
        assert_shows(&stage, 0.5, 0.5, 0, 255, 0);
        test_stage_close(&stage);
    }
}

TEST(an_image_turns_about_its_middle_and_its_holes_go_with_it)
{
    const key keys[] = {{0, {0, 1, 1}, -1}, {0.5F, {1.5707963F, 1, 1}, 0}, {1, {3.1415926F, 1, 1}, 1}};
    test_stage stage = test_stage_open_for_model(SUN("[0, 0, -1]"));
    paint(&stage, "base.png", 4, (uint8_t[]){255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0});
    test_set(stage.world, "Model", "Mesh.AlphaCutoff", "0.5");
    test_set(stage.world, "Wall", "Mesh.Pipeline", "'unlit'");
    test_set(stage.world, "Wall", "Mesh.Color", "[0, 0, 1]");
    test_clump c = {0};
    animate(&c, add_square(&c), 0x1C1, keys, SP_COUNT(keys));
    show(&stage, &c, "square.dff", false);
    run_until(&stage, 30); // Now u is 1 - v.
    for (int side = -1; side <= 1; side += 2) {
        assert_shows(&stage, side * 0.5, -0.5, 255, 0, 0);
        assert_shows(&stage, side * 0.5, 0.5, 0, 0, 255);
    }
    test_stage_close(&stage);
}

TEST(a_mesh_that_comes_after_loading_has_its_effects_with_no_new_shader)
{
    test_stage stage = test_stage_open_for_model(SUN("[0, 0, -1]"));
    test_stage_paint(&stage, "base.png", 2, "rkkk");
    test_stage_paint(&stage, "dual.png", 2, "gkkk");
    test_clump c = {0};
    add_square(&c);
    show(&stage, &c, "plain.dff", false);
    sp_renderer_compile_ahead(stage.renderer);
    test_stage_draw(&stage);
    add_square(&c)->effects =
        &(sp_rw_effects){SP_RW_DUAL, {{SP_RW_DUAL, .options = {2, 2}, .textures = {TEXTURE("dual")}}}};
    test_clump_save(&c, stage.folder, "dual.dff");
    assert_int_equal(test_stage_show(&stage, "dual.dff").shaders_compiled, 0);
    assert_shows(&stage, -0.5, 0.5, 255, 0, 0);
    assert_shows(&stage, 0.5, 0.5, 0, 255, 0);
    assert_shows(&stage, -0.5, -0.5, 0, 0, 0);
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dual_texture_is_blended_by_each_factor),
        cmocka_unit_test(a_bump_is_light_where_it_faces_the_sun_and_an_environment_map_goes_on_top),
        cmocka_unit_test(each_layer_has_its_own_coordinates_and_its_own_motion_which_starts_again),
        cmocka_unit_test(an_image_turns_about_its_middle_and_its_holes_go_with_it),
        cmocka_unit_test(a_mesh_that_comes_after_loading_has_its_effects_with_no_new_shader),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
