#include "core/file.h"
#include "support/stage_models.h"

#define FLAT(color) "#include \"pipeline.glsl\"\nvoid main()\n{\n    finish_pixel(vec4(" color ", 1));\n}\n"

static sp_catalog catalog;

static test_stage open_cube(const char *pipeline)
{
    test_stage stage = test_stage_open_for_model(TEST_HEAD_ON);
    sp_catalog_init(&catalog);
    stage.desc.catalog = &catalog;
    test_set(stage.world, "Model", "Mesh.FilePath", "'builtin:cube'");
    test_set(stage.world, "Model", "Mesh.Pipeline", test_format("'%s'", pipeline));
    test_world_step(stage.world, NULL, 1);
    return stage;
}

static void close_cube(test_stage *stage)
{
    test_stage_close(stage);
    sp_catalog_deinit(&catalog);
}

static void save(test_stage *stage, const char *name, const char *text)
{
    test_write(stage->folder, test_format("shaders/%s", name), text);
    assert_true(sp_catalog_read(&catalog, stage->folder, NULL));
}

static void save_and_draw(test_stage *stage, const char *name, const char *text)
{
    save(stage, name, text);
    test_stage_draw(stage);
}

TEST(a_file_adds_a_pipeline_with_the_constants_however_it_was_saved)
{
    test_stage stage = open_cube("flat");
    stage.desc.constants = &(sp_shader_constant){"LEVEL", "0.4"};
    stage.desc.constant_count = 1;
    save_and_draw(&stage, "flat.frag",
                  "\xEF\xBB\xBF#version 330 core\r\n # include \"pipeline.glsl\"\r\nvoid main() { "
                  "finish_pixel(vec4(LEVEL, 0, 0, 1)); }");
    assert_shows(&stage, 0, 0, 102, 0, 0);
    assert_false(sp_catalog_read(&catalog, stage.folder, NULL));
    close_cube(&stage);
}

TEST(a_broken_shader_gives_its_file_and_line_and_the_last_good_one_draws_on)
{
    test_stage stage = open_cube("flat");
    save(&stage, "paint.glsl", "const vec3 paint = vec3(1, 0, 0);\n");
    save_and_draw(&stage, "flat.frag", "#include \"paint.glsl\"\n" FLAT("paint"));
    assert_shows(&stage, 0, 0, 255, 0, 0);
    save_and_draw(&stage, "paint.glsl", "// Green.\n\nconst vec3 paint = green;\n");
    assert_contains(test_log(), "shaders/paint.glsl:3: ");
    assert_shows(&stage, 0, 0, 255, 0, 0);
    save_and_draw(&stage, "paint.glsl", "const vec3 paint = vec3(0, 1, 0);\n");
    assert_shows(&stage, 0, 0, 0, 255, 0);
    save_and_draw(&stage, "flat.frag", FLAT("nothing"));
    assert_contains(test_log(), "shaders/flat.frag:4: ");
    save_and_draw(&stage, "flat.frag", "");
    assert_contains(test_log(), "shaders/flat.frag:1: the file is empty");
    assert_shows(&stage, 0, 0, 0, 255, 0);
    close_cube(&stage);
}

TEST(an_include_reaches_only_shaders_and_cannot_go_round_for_ever)
{
    test_stage stage = open_cube("flat");
    test_write(stage.folder, "outside.glsl", FLAT("1, 0, 0"));
    save_and_draw(&stage, "flat.frag", "\n#include \"../outside.glsl\"\n");
    assert_contains(test_log(), "shaders/flat.frag:2: there is no shader file \"../outside.glsl\"");
    save_and_draw(&stage, "flat.frag", "#include \"flat.frag\"\n#include \"flat.frag\"\n");
    assert_contains(test_log(), "does one include itself?");
    assert_shows(&stage, 0, 0, 255, 255, 255);
    close_cube(&stage);
}

TEST(a_file_replaces_ours_until_it_is_deleted_and_ours_draws_if_it_starts_broken)
{
    test_stage stage = open_cube("");
    save_and_draw(&stage, "surface.frag", "out vec4 pixel;\nvoid main() { pixel = ; }\n");
    assert_contains(test_log(), "shaders/surface.frag:2: ");
    assert_shows(&stage, 0, 0, 255, 255, 255);
    save_and_draw(&stage, "surface.frag", "out vec4 pixel;\nvoid main() { pixel = vec4(0, 1, 1, 1); }\n");
    assert_shows(&stage, 0, 0, 0, 255, 255);
    sp_file_remove_tree(test_format("%s/shaders", stage.folder));
    assert_true(sp_catalog_read(&catalog, stage.folder, NULL));
    test_stage_draw(&stage);
    assert_shows(&stage, 0, 0, 255, 255, 255);
    close_cube(&stage);
}

static const char lsim_vertex[] =
    "layout(location = 0) in vec3 p; layout(location = 1) in vec3 n; layout(location = 2) in vec2 t;\n"
    "uniform mat4 camMatrix, model; uniform mat3 normalMatrix;\n"
    "out Corner { vec3 at, facing; vec2 uv; } c;\n"
    "void main() { c.at = (model * vec4(p, 1)).xyz; c.facing = normalMatrix * n; c.uv = t; }\n";
static const char lsim_geometry[] =
    "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out; uniform mat4 camMatrix;\n"
    "in Corner { vec3 at, facing; vec2 uv; } c[]; out vec3 at, facing; out vec2 uv;\n"
    "void main() { for (int i = 0; i < 3; i++) { at = c[i].at; facing = c[i].facing; uv = c[i].uv;\n"
    "    gl_Position = camMatrix * vec4(at, 1); EmitVertex(); } }\n";
static const char lsim_fragment[] =
    "#if __VERSION__ != 330\n#error\n#endif\n"
    "in vec3 at, facing; in vec2 uv; out vec4 result;\n"
    "struct L { vec4 lightColor; vec3 lightPos; float linear, quadratic; }; uniform L lights[MAX_LIGHTS];\n"
    "uniform vec4 meshColor; uniform bool useTexture; uniform sampler2D tex0;\n"
    "void main() { vec3 sum = vec3(0);\n"
    "    for (int i = 0; i < MAX_LIGHTS; i++) { vec3 way = lights[i].lightPos - at; float d = length(way);\n"
    "        sum += lights[i].lightColor.rgb * (0.2 + max(dot(normalize(facing), way / d), 0.0))\n"
    "            / (1.0 + lights[i].linear * d + lights[i].quadratic * d * d); }\n"
    "    result = vec4(sum * (useTexture ? texture(tex0, uv) : meshColor).rgb, 1); }\n";

static void assert_same_as_lsim_pipeline(test_stage *stage, int most_differences)
{
    test_stage_change(stage, "Model", "Mesh.Pipeline", "'lsim'");
    sp_image built_in = stage->picture;
    stage->picture = (sp_image){0};
    test_stage_change(stage, "Model", "Mesh.Pipeline", "''");
    assert_between(test_count_differences(&built_in, &stage->picture, 3), 0, most_differences);
    sp_image_deinit(&built_in);
}

TEST(shaders_for_lsim_draw_every_mesh_that_names_no_pipeline)
{
    test_stage stage =
        test_stage_open("{'entities': [{'Transform': {'Position': [0, 1, 4]}, 'Camera': {}},"
                        "{'Transform': {'Position': [0, 1, 5.5]}, 'PointLight': {}},"
                        "{'tag': 'Model', 'Transform': {'Position': [0, 1, 0]}, 'Mesh': {'Color': [1, 0.5, 0.25]}}]}");
    sp_catalog_init(&catalog);
    stage.desc.catalog = &catalog;
    save(&stage, "default.vert", lsim_vertex);
    save(&stage, "default.geom", lsim_geometry);
    save_and_draw(&stage, "default.frag", lsim_fragment);
    assert_vec3_near(test_stage_color(&stage, 0, 1, 0.5), 136, 68, 34, 2); // At 5 m, 1.2 / 2.2488.
    test_stage_paint(&stage, "a.png", 2, "rgbw");
    test_set(stage.world, "Model", "Transform.Rotation", "[20, 30, 0]");
    test_set(stage.world, "Model", "Mesh.Texture", "'a.png'");
    assert_same_as_lsim_pipeline(&stage, 10);
    test_set(stage.world, "Model", "Mesh.TileSize", "[0.7, 0.4]");
    assert_same_as_lsim_pipeline(&stage, 10);
    test_set(stage.world, "Model", "Mesh.FilePath", "'builtin:sedan'");
    test_set(stage.world, "Model", "Transform.Scale", "[0.4, 0.4, 0.4]");
    assert_same_as_lsim_pipeline(&stage, 450); // Where it is curved, its vertices choose other sides than its pixels.
    test_set(stage.world, "Model", "Transform.Scale", "[1, 1, 1]");
    test_set(stage.world, "Model", "Mesh.TileSize", "[0, 0]");

    test_set(stage.world, "Model", "Mesh.FilePath", "'builtin:person'");
    test_set(stage.world, "Model", "Transform.Position", "[0, 0, 0]");
    test_set(stage.world, "Model", "Mesh.Clip", "'Run'");
    test_set(stage.world, "Model", "Mesh.AnimationSpeed", "0");
    test_set(stage.world, "Model", "Mesh.IsPlaying", "true");
    test_world_step(stage.world, NULL, 30);
    assert_same_as_lsim_pipeline(&stage, 30);
    assert_null(strstr(test_log(), "[SHADER]"));
    close_cube(&stage);
}

TEST(our_default_shaders_keep_vertex_colours_and_link_with_a_stage_that_has_none)
{
    test_stage stage = test_stage_open("{'entities': [{'Transform': {'Position': [0, 1, 3]}, 'Camera': {}},"
                                       "{'Mesh': {'FilePath': 'builtin:person'}, 'Transform': {}}]}");
    sp_catalog_init(&catalog);
    stage.desc.catalog = &catalog;
    save_and_draw(&stage, "default.frag", sp_shader_files_find(NULL, "default.frag"));
    sp_vec3 face = test_stage_color(&stage, 0, 1.56, 0.1);
    assert_true(face.x > 1.15 * face.z);
    save_and_draw(&stage, "default.vert",
                  "layout(location = 0) in vec3 p; uniform mat4 camMatrix, model;\n"
                  "out vec3 crntPos, Normal; out vec2 texCoord; out mat3 TBN_out;\n"
                  "void main() { crntPos = (model * vec4(p, 1)).xyz; gl_Position = camMatrix * vec4(crntPos, 1);\n"
                  "    Normal = vec3(0, 0, -1); texCoord = vec2(0); TBN_out = mat3(1); }\n");
    face = test_stage_color(&stage, 0, 1.56, 0.1);
    assert_true(face.x <= face.z);
    assert_null(strstr(test_log(), "[SHADER]"));
    close_cube(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_adds_a_pipeline_with_the_constants_however_it_was_saved),
        cmocka_unit_test(a_broken_shader_gives_its_file_and_line_and_the_last_good_one_draws_on),
        cmocka_unit_test(an_include_reaches_only_shaders_and_cannot_go_round_for_ever),
        cmocka_unit_test(a_file_replaces_ours_until_it_is_deleted_and_ours_draws_if_it_starts_broken),
        cmocka_unit_test(shaders_for_lsim_draw_every_mesh_that_names_no_pipeline),
        cmocka_unit_test(our_default_shaders_keep_vertex_colours_and_link_with_a_stage_that_has_none),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
