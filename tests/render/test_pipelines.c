#include "formats/images/image_file.h"
#include "support/clumps.h"
#include "support/stage_models.h"

#define SKY(more) "'skybox': {'SunDirection': [0, 0, -1], 'SunColor': [1, 1, 1], 'FogDensity': 0, " more "}"
#define NO_SKY_LIGHT SKY("'SunIntensity': 0, 'AmbientIntensity': 0")

/// Tone mapping is left on, since these pipelines must take no notice of it.
static test_stage open_square(const char *sky, const char *mesh, const char *lamp, bool prelit)
{
    test_stage stage = test_stage_open(
        test_format("{%s, 'entities': [{'tag': 'Eye', 'Transform': {'Position': [0, 0, 6]}, 'Camera': {}},"
                    "{'tag': 'Lamp', 'Transform': {'Position': [0, 0, 1]}%s},"
                    "{'tag': 'Wall', 'Transform': {'Position': [0, 0, -1.5], 'Scale': [30, 30, 1]},"
                    " 'Mesh': {'Color': [0, 0, 1], 'Pipeline': 'unlit'}},"
                    "{'tag': 'Model', 'Mesh': {'FilePath': '', %s}}]}",
                    sky, lamp, mesh));
    test_gltf gltf = {0};
    const char *attributes = test_gltf_square(&gltf, 0, 0, 0);
    float colors[18];
    for (size_t i = 0; i < SP_COUNT(colors); i++) {
        colors[i] = prelit ? 0.033105F : 1; // 0.2 as a display value.
    }
    int accessor = test_gltf_floats(&gltf, 3, colors, 6);
    test_gltf_save(&gltf, &stage, "square.gltf",
                   test_format("'nodes': [{'mesh': 0}], 'materials': [{'name': 'Paint'}], 'meshes': [{'primitives': ["
                               "{'attributes': {%s, 'COLOR_0': %d}, 'material': 0}]}]",
                               attributes, accessor));
    test_stage_show(&stage, "square.gltf");
    return stage;
}

static void set_flags(test_stage *stage, const char *lit, const char *modulate)
{
    test_set(stage->world, "Model", "Mesh.RenderWare.Lit", lit);
    test_stage_change(stage, "Model", "Mesh.RenderWare.Modulate", modulate);
}

TEST(renderware_follows_its_equation_for_each_pair_of_flags)
{
    // Prelight 0.2, ambient (0.5, 0.25, 0) x 1, and a sun of 1 x 0.4 sum to (1.1, 0.85, 0.6), of which red is clamped.
    test_stage stage =
        open_square(SKY("'SunIntensity': 1, 'AmbientIntensity': 1, 'HorizonColor': [1, 0.5, 0]"),
                    "'Pipeline': 'renderware', 'Color': [0.5, 0.8, 1], 'RenderWare': {'Diffuse': 0.4}", "", true);
    assert_shows(&stage, 0, 0, 127.5, 173.4, 153); // (1, 0.85, 0.6) x (0.5, 0.8, 1). A late clamp would give 140.
    set_flags(&stage, "true", "false");
    assert_shows(&stage, 0, 0, 255, 216.8, 153); // (1, 0.85, 0.6).
    set_flags(&stage, "false", "true");
    assert_shows(&stage, 0, 0, 25.5, 40.8, 51); // 0.2 x (0.5, 0.8, 1).
    set_flags(&stage, "false", "false");
    assert_shows(&stage, 0, 0, 51, 51, 51);
    set_flags(&stage, "true", "false");
    test_stage_change(&stage, "Model", "Mesh.Materials", "{'Paint': {'RenderWare': {'Ambient': 0.4}}}");
    assert_shows(&stage, 0, 0, 204, 178.5, 153); // 0.6 + 0.4 x (0.5, 0.25, 0).
    test_stage_close(&stage);
}

TEST(renderware_lights_each_vertex_by_point_spot_and_soft_spot_lights)
{
    // Each corner is at root 3, with a cosine of 0.5774: 0.5774 x (1 - 1.732 / 10) = 0.4774, even right under the lamp.
    test_stage stage = open_square(NO_SKY_LIGHT, "'Pipeline': 'renderware'", ", 'PointLight': {'Radius': 10}", false);
    assert_shows(&stage, 0, 0, 121.7, 121.7, 121.7);
    set_flags(&stage, "false", "true");
    assert_shows(&stage, 0, 0, 255, 255, 255);
    test_stage_close(&stage);

    stage = open_square(NO_SKY_LIGHT, "'Pipeline': 'renderware'",
                        ", 'SpotLight': {'Radius': 10, 'Angle': 60, 'Softness': 0}", false);
    assert_shows(&stage, 0, 0, 121.7, 121.7, 121.7);
    test_stage_change(&stage, "Lamp", "SpotLight.Softness", "0.5");
    assert_shows(&stage, 0, 0, 18.8, 18.8, 18.8); // x (0.5774 - 0.5) / (1 - 0.5).
    test_stage_change(&stage, "Lamp", "SpotLight.Angle", "50");
    assert_shows(&stage, 0, 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(lsim_follows_its_equation_at_three_distances)
{
    // k = 1 / 1.001. Head on, the colour is (1, 0.5, 0.25) x (0.2 + 1) / (1 + 0.09 k d + 0.032 k d d). The sun adds
    // nothing.
    test_stage stage = open_square(SKY("'SunIntensity': 1"), "'Pipeline': 'lsim', 'Color': [1, 0.5, 0.25]",
                                   ", 'PointLight': {}", false);
    test_stage_change(&stage, "Lamp", "Transform.Position", "[0, 0, 2]");
    assert_shows(&stage, 0, 0, 234, 117, 58.5); // 1.2 / 1.3077.
    test_stage_change(&stage, "Lamp", "Transform.Position", "[0, 0, 5]");
    assert_shows(&stage, 0, 0, 136, 68, 34); // 1.2 / 2.2488.
    test_stage_change(&stage, "Lamp", "Transform.Position", "[0, 0, 20]");
    assert_shows(&stage, 0, 0, 19.6, 9.8, 4.9); // 1.2 / 15.585.
    test_stage_change(&stage, "Lamp", "PointLight.Radius", "100");
    assert_shows(&stage, 0, 0, 124.4, 62.2, 31.1); // k = 0.1, so 1.2 / 2.46.

    test_stage_paint(&stage, "green.png", 1, "g");
    test_stage_paint(&stage, "white.png", 1, "w");
    test_set(stage.world, "Model", "Mesh.SpecularMap", "'white.png'");
    test_stage_change(&stage, "Model", "Mesh.Texture", "'green.png'");
    assert_shows(&stage, 0, 0, 103.7, 228, 103.7); // The texture alone is the base: ((0, 1.2, 0) + 1) / 2.46.
    test_stage_close(&stage);
}

TEST(lsim11_follows_its_equation_for_each_kind_of_light)
{
    // Head on and fully rough, c = 0.1 base + (0.97 base + 0.03 / 4) / pi x 4 x the attenuation.
    test_stage stage = open_square(SKY("'SunIntensity': 1"),
                                   "'Pipeline': 'lsim11', 'Color': [1, 0.5, 0], 'Materials': {'Paint': "
                                   "{'Roughness': 1, 'Metallic': 0}}",
                                   ", 'SpotLight': {'Radius': 10, 'Intensity': 4}", false);
    test_stage_change(&stage, "Lamp", "Transform.Position", "[0, 0, 2]");
    assert_shows(&stage, 0, 0, 130.7, 88.4, 1.8); // 1 / 1.3077.
    test_stage_change(&stage, "Lamp", "Transform.Position", "[9, 0, 2]");
    assert_shows(&stage, 0, 0, 23.2, 12.1, 0); // Outside the cone.
    test_stage_change(&stage, "Lamp", "SpotLight.Radius", "100000");
    assert_shows(&stage, 0, 0, 146.2, 103, 2.4); // Directional.
    test_stage_close(&stage);
}

TEST(a_pipeline_blends_and_takes_fog)
{
    test_stage stage = open_square(
        NO_SKY_LIGHT, "'Pipeline': 'renderware', 'Color': [1, 0, 0, 0.5], 'RenderWare': {'Lit': false}", "", false);
    assert_shows(&stage, 0, 0, 127.5, 0, 127.5);
    test_stage_close(&stage);

    // e^(-0.1 x 6) = 0.549 of black is left, and the rest is white.
    stage = open_square("'skybox': {'FogDensity': 0.1, 'FogHeight': 0, 'HorizonColor': [1, 1, 1]}",
                        "'Pipeline': 'lsim'", "", false);
    assert_shows(&stage, 0, 0, 115, 115, 115);
    test_stage_close(&stage);
}

/// A square whose left half is cut away, which a morph moves 1 m to the right and a bone 1 m up.
static void save_bent_cut_out(const test_stage *stage)
{
    sp_image image = sp_image_blank(32, 1);
    memset(sp_image_pixel(&image, 16, 0), 255, (size_t)16 * 4);
    assert_true(sp_image_save_png(test_format("%s/half.png", stage->folder), &image, NULL));
    sp_image_deinit(&image);
    test_gltf gltf = {0};
    const char *square = test_gltf_square(&gltf, 0, 0, 0);
    float offsets[18] = {0};
    float weights[24] = {0};
    for (size_t i = 0; i < 6; i++) {
        offsets[3 * i] = weights[4 * i] = 1;
    }
    int first = test_gltf_floats(&gltf, 3, offsets, 6);
    test_gltf_floats(&gltf, 4, weights, 6);
    test_gltf_shorts(&gltf, 4, (uint16_t[24]){0}, 6);
    test_gltf_save(
        &gltf, stage, "bent.gltf",
        test_format("'nodes': [{'children': [1, 2]}, {'mesh': 0, 'skin': 0}, {'translation': [0, 1, 0]}], 'skins': "
                    "[{'joints': [2]}],"
                    "'meshes': [{'weights': [1], 'primitives': [{'attributes': {%s, 'WEIGHTS_0': %d, 'JOINTS_0': %d},"
                    " 'targets': [{'POSITION': %d}], 'material': 0}]}], 'textures': [{'source': 0}], 'images': "
                    "[{'uri': 'half.png'}],"
                    "'materials': [{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]",
                    square, first + 1, first + 2, first));
}

TEST(each_pipeline_has_skins_morphs_and_cut_outs_and_casts_shadows)
{
    test_stage stage = test_stage_open_for_model(TEST_SUN("[0, -2, -1]"));
    save_bent_cut_out(&stage);
    test_stage_show(&stage, "bent.gltf");
    const char *const names[] = {"'unlit'", "'lsim'", "'renderware'"};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        test_stage_change(&stage, "Model", "Mesh.Pipeline", names[i]);
        sp_vec3 grey = test_stage_color(&stage, 1.5, 1.5, 0);
        assert_near(grey.z, grey.x, 2);
        assert_shows(&stage, 0.5, 1.5, 0, 0, 178); // The wall, through the hole.
        assert_vec3_near(test_stage_color(&stage, 1.5, -1, -1), 0, 0, 0, 2);
        assert_vec3_near(test_stage_color(&stage, 0.5, -1, -1), 0, 0, 178, 2);
    }
    test_stage_close(&stage);
}

/// A white slab in the plane z = 0.
static sp_rw_geometry *add_slab(test_clump *clump)
{
    int frame = test_clump_frame(clump, "slab", -1, (sp_rw_vec){0, 0, 0});
    return test_clump_box(clump, frame, (sp_rw_vec){-0.5F, 0, -0.5F}, (sp_rw_vec){0.5F, 0.1F, 0.5F},
                          (sp_rw_rgba){255, 255, 255, 255});
}

TEST(a_dffs_prelight_goes_over_to_its_night_colours_and_it_mirrors_its_environment_map)
{
    sp_rw_rgba day[24];
    sp_rw_rgba night[24];
    for (size_t i = 0; i < SP_COUNT(day); i++) {
        day[i] = (sp_rw_rgba){200, 0, 0, 255};
        night[i] = (sp_rw_rgba){0, 0, 100, 255};
    }
    const double darks[] = {0, 0.5, 1};
    for (size_t i = 0; i < SP_COUNT(darks); i++) {
        test_stage stage = test_stage_open_for_model(test_format(
            "'skybox': {'SunIntensity': 0, 'AmbientIntensity': 0, 'FogDensity': 0, 'NightLights': %g}", darks[i]));
        test_clump clump = {0};
        sp_rw_geometry *slab = add_slab(&clump);
        slab->format |= SP_RW_PRELIT;
        slab->prelight = day;
        slab->night = night;
        slab->materials->effects = &(sp_rw_effects){
            SP_RW_ENVIRONMENT, {{SP_RW_ENVIRONMENT, 0.4F, .textures = {&(sp_rw_texture){.name = "sky", .mask = ""}}}}};
        test_clump_save(&clump, stage.folder, "slab.dff");
        test_stage_paint(&stage, "sky.png", 3, "wwwwgwwww");
        test_stage_show(&stage, "slab.dff");
        assert_shows(&stage, 0, 0, 200 * (1 - darks[i]), 102, 100 * darks[i]);
        test_stage_close(&stage);
    }
}

TEST(a_dffs_lamps_shine_and_those_of_its_2d_effects_only_at_night)
{
    for (int is_night = 0; is_night < 2; is_night++) {
        test_stage stage = test_stage_open_for_model(test_format(
            "'skybox': {'SunIntensity': 0, 'AmbientIntensity': 0, 'FogDensity': 0, 'NightLights': %d}", is_night));
        test_clump clump = {0};
        sp_rw_geometry *slab = add_slab(&clump);
        sp_rw_2d_light glow = {{0, 255, 0, 255}, .range = 20};
        slab->effects = &(sp_rw_2d_effect){{0, -10, 0}, SP_RW_2D_LIGHT, (uint8_t *)&glow, sizeof glow};
        slab->effect_count = 1;
        uint32_t frame = (uint32_t)test_clump_frame(&clump, "lamp", 0, (sp_rw_vec){0, -10, 0});
        clump.clump.lights = &(sp_rw_light){frame, 40, {1, 0, 0}, .type = SP_RW_POINT};
        clump.clump.light_count = 1;
        test_clump_save(&clump, stage.folder, "slab.dff");
        test_stage_show(&stage, "slab.dff");
        test_world_step(stage.world, &(sp_input){0}, 31);
        test_stage_draw(&stage);
        assert_shows(&stage, 0, 0, 190, is_night ? 127 : 0, 0);
        test_stage_close(&stage);
    }
}

TEST(a_dffs_ambient_and_directional_lights_shine_once_however_many_copies_it_has)
{
    test_stage stage = test_stage_open_for_model(NO_SKY_LIGHT);
    test_clump clump = {0};
    add_slab(&clump);
    uint32_t frame = (uint32_t)test_clump_frame(&clump, "sun", 0, (sp_rw_vec){0, 0, 500});
    // The slab faces the file's -Y, so this meets it at a cosine of 0.6.
    clump.frames[frame].up = (sp_rw_vec){0, -0.8F, -0.6F};
    clump.frames[frame].at = (sp_rw_vec){0, 0.6F, -0.8F};
    clump.clump.lights = (sp_rw_light[]){{frame, 0, {0.2F, 0, 0}, .type = SP_RW_AMBIENT},
                                         {frame, 0, {0, 1, 0}, .type = SP_RW_DIRECTIONAL}};
    clump.clump.light_count = 2;
    test_clump_save(&clump, stage.folder, "slab.dff");
    test_stage_show(&stage, "slab.dff");
    test_set(stage.world, "Wall", "Mesh.FilePath", "'slab.dff'");
    test_world_step(stage.world, &(sp_input){0}, 32);
    test_stage_draw(&stage);
    assert_shows(&stage, 0, 0, 51, 153, 0);
    test_stage_change(&stage, "Model", "Mesh.RenderWare", "{'Ambient': 0.5, 'Diffuse': 0}");
    assert_shows(&stage, 0, 0, 25.5, 0, 0);
    test_stage_close(&stage);
}

TEST(a_materials_pipeline_wins_and_an_unknown_one_is_warned_of_once)
{
    test_stage stage = open_square(TEST_DARK, "'Pipeline': 'toon', 'Color': [1, 0.5, 0]", "", false);
    assert_shows(&stage, 0, 0, 0, 0, 0);
    test_stage_change(&stage, "Model", "Mesh.Roughness", "0.9");
    const char *warning = strstr(test_log(), "there is no pipeline \"toon\"");
    assert_present(warning);
    assert_null(strstr(warning + 1, "there is no pipeline"));
    test_stage_change(&stage, "Model", "Mesh.Materials", "{'paint': {'Pipeline': 'Unlit'}}");
    assert_shows(&stage, 0, 0, 255, 127.5, 0);
    test_stage_close(&stage);
}

typedef struct tally {
    int instanced, released;
} tally;

static void *count_instancing(sp_instancing *geometry, void *user)
{
    float *numbers = sp_alloc(sp_instancing_vertex_count(geometry), 4 * sizeof(float));
    for (size_t i = 0; i < sp_instancing_vertex_count(geometry); i++) {
        numbers[4 * i] = sp_instancing_position(geometry, i).x > 0 ? 1 : 0;
    }
    sp_instancing_set_vertex_data(geometry, numbers);
    ((tally *)user)->instanced++;
    return numbers;
}

static void count_release(void *built, void *user)
{
    free(built);
    ((tally *)user)->released++;
}

static void draw_with_green(sp_draw *draw, void *built, __attribute__((unused)) void *user)
{
    assert_non_null(built);
    assert_false(sp_draw_set_uniform(draw, "green", (float[]){1, 1}, 2));
    assert_true(sp_draw_set_uniform(draw, "green", (float[]){0.4F}, 1));
    sp_draw_section(draw);
}

TEST(code_registers_a_pipeline_whose_instance_step_runs_once_and_again_after_a_reload)
{
    tally count = {0};
    sp_pipeline_desc desc = SP_PIPELINE_DESC_INIT;
    desc.name = "ramp";
    desc.vertex_source = "#include \"pipeline.glsl\"\nuniform float green;\n"
                         "void main() { prepare_vertex(); shaded.color = vec4(vertex_data().x, green, 0, 1); }";
    desc.instance = count_instancing;
    desc.release = count_release;
    desc.render = draw_with_green;
    desc.user = &count;
    sp_catalog catalog;
    sp_catalog_init(&catalog);
    assert_true(sp_catalog_register(&catalog, &desc, NULL));
    desc.name = "sky";
    assert_false(sp_catalog_register(&catalog, &desc, NULL));

    test_stage stage = test_stage_open_for_model(TEST_DARK);
    stage.desc.catalog = &catalog;
    test_set(stage.world, "Model", "Mesh.Pipeline", "'ramp'");
    for (int version = 1; version <= 2; version++) {
        test_gltf gltf = {0};
        const char *square = test_gltf_square(&gltf, 0, 0.1F * (float)version, 0);
        test_gltf_save(
            &gltf, &stage, "a.gltf",
            test_format("'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {%s}}]}]", square));
        sp_assets_reload(stage.assets);
        test_stage_show(&stage, "a.gltf");
        test_stage_draw(&stage);
        assert_vec3_near(test_stage_color(&stage, 0.5, 0, 0), 191, 102, 0, 4);
        assert_int_equal(count.instanced, version);
    }
    test_stage_close(&stage);
    assert_int_equal(count.released, 2);
    sp_catalog_deinit(&catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renderware_follows_its_equation_for_each_pair_of_flags),
        cmocka_unit_test(renderware_lights_each_vertex_by_point_spot_and_soft_spot_lights),
        cmocka_unit_test(lsim_follows_its_equation_at_three_distances),
        cmocka_unit_test(lsim11_follows_its_equation_for_each_kind_of_light),
        cmocka_unit_test(a_pipeline_blends_and_takes_fog),
        cmocka_unit_test(each_pipeline_has_skins_morphs_and_cut_outs_and_casts_shadows),
        cmocka_unit_test(a_dffs_prelight_goes_over_to_its_night_colours_and_it_mirrors_its_environment_map),
        cmocka_unit_test(a_dffs_lamps_shine_and_those_of_its_2d_effects_only_at_night),
        cmocka_unit_test(a_dffs_ambient_and_directional_lights_shine_once_however_many_copies_it_has),
        cmocka_unit_test(a_materials_pipeline_wins_and_an_unknown_one_is_warned_of_once),
        cmocka_unit_test(code_registers_a_pipeline_whose_instance_step_runs_once_and_again_after_a_reload),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
