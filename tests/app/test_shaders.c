#include "formats/images/image_file.h"
#include "support/program.h"

static const char *new_project(const char *mesh)
{
    const char *folder = test_folder();
    test_write(folder, "project.json", test_json("{'version': 1, 'name': 'Shaders'}"));
    test_write(folder, "scenes/main.json",
               test_json(test_format("{'version': 1, 'entities': [{'tag': 'Box', 'Mesh': {%s}},"
                                     "{'Transform': {'Position': [0, 0, 2]}, 'Camera': {}, 'PointLight': {}}]}",
                                     mesh)));
    return folder;
}

static sp_vec3 middle_of_picture(const char *project)
{
    const char *path = test_format("%s/shot.png", test_folder());
    test_result result = SPRAWL("play", project, "--headless", "--ticks", "1", "--size", "64x64", "--screenshot", path);
    assert_status(result, 0);
    assert_null(strstr(test_format("%s%s", result.out, result.err), "[SHADER]"));
    sp_image image;
    sp_error err;
    assert_ok(sp_image_load(path, &image, &err), err);
    const uint8_t *pixel = sp_image_pixel(&image, 32, 32);
    sp_vec3 color = {pixel[0], pixel[1], pixel[2]};
    sp_image_deinit(&image);
    return color;
}

TEST(constants_in_the_default_fragment_shader_turn_a_plain_cube_red)
{
    const char *folder = new_project("");
    assert_status(SPRAWL("add", "shader", "default", "--into", folder), 0);
    assert_vec3_near(middle_of_picture(folder), 255, 255, 255, 20);
    test_write(
        folder, "config/config.json",
        test_json("{'shader-constants': {'MAX_LIGHTS': 8, 'DEFAULT_RED': 1, 'DEFAULT_GREEN': 0, 'DEFAULT_BLUE': 0}}"));
    const char *text = test_read(test_format("%s/shaders/default.frag", folder));
    const char *line = strstr(text, "vec4 baseColor = useTexture ? texture(tex0, texCoord) : meshColor;");
    assert_present(line);
    const char *word = strstr(line, "meshColor");
    test_write(folder, "shaders/default.frag",
               test_format("%.*svec4(DEFAULT_RED, DEFAULT_GREEN, DEFAULT_BLUE, 1.0f)%s", (int)(word - text), text,
                           word + strlen("meshColor")));
    assert_vec3_near(middle_of_picture(folder), 255, 0, 0, 20);
}

TEST(check_reports_unknown_pipelines_and_broken_shaders)
{
    const char *folder = new_project("'Pipeline': 'toon'");
    assert_contains(SPRAWL("check", folder).err, "there is no pipeline \"toon\"");
    assert_status(SPRAWL("add", "shader", "toon", "--into", folder), 0);
    assert_contains(SPRAWL("check", folder).out, "0 errors, 0 warnings");
    test_write(folder, "shaders/wet.glsl", "// Dry.\nfloat oops = ;\n");
    test_result result = SPRAWL("check", folder);
    assert_status(result, 1);
    assert_contains(result.err, "shaders/wet.glsl:2: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_in_the_default_fragment_shader_turn_a_plain_cube_red),
        cmocka_unit_test(check_reports_unknown_pipelines_and_broken_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
