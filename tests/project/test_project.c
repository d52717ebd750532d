#include "support/test.h"

#include "project/project.h"

static const char *project_with(const char *manifest)
{
    const char *root = test_folder();
    test_write(root, "project.json", test_json(manifest));
    test_write(root, "scenes/main.json", "{\"entities\": []}");
    return root;
}

static sp_project *open_project(const char *path)
{
    sp_error err;
    sp_project *project = sp_project_open(path, NULL, &err);
    assert_ok(project, err);
    return project;
}

TEST(a_written_manifest_reads_back_as_the_defaults)
{
    const char *root = project_with("{}");
    sp_project *bare = open_project(root);
    assert_true(sp_project_write_manifest(root, "My \"Game\"", NULL, NULL));
    sp_project *written = open_project(root);
    assert_string_equal(written->manifest.name, "My \"Game\"");
    assert_string_equal(written->scene_path, bare->scene_path);
    assert_int_equal(written->input_map.bindings.count, bare->input_map.bindings.count);
    sp_project_close(written);
    sp_project_close(bare);
}

TEST(a_scene_belongs_to_the_project_whose_scenes_hold_it_and_otherwise_to_its_folder)
{
    const char *root = project_with("{'name': 'Town'}");
    sp_project *project = open_project(test_write(root, "scenes/act1/docks.json", "{}"));
    assert_string_equal(project->manifest.name, "Town");
    sp_project_close(project);

    project = open_project(test_write(root, "sketches/idea.json", "{}"));
    assert_string_equal(project->root, test_format("%s/sketches", root));
    assert_null(project->manifest.name);
    sp_project_close(project);
}

TEST(the_title_is_the_caption_or_else_the_name)
{
    const char *root = project_with("{'name': 'Town'}");
    const char *const configs[][2] = {{"{}", "Town"},
                                      {"{'defaults': {'caption': 'Taxi!', 'version': 'v2'}}", "Taxi! v2"}};
    for (size_t i = 0; i < SP_COUNT(configs); i++) {
        test_write(root, "config/config.json", test_json(configs[i][0]));
        sp_project *project = open_project(root);
        char *title = sp_project_title(project);
        assert_string_equal(title, configs[i][1]);
        free(title);
        sp_project_close(project);
    }
}

TEST(files_are_found_in_any_letter_case_and_slips_in_names_get_a_warning)
{
    const char *root = project_with("{'input': {'Jmup': ['J'], 'Horn': ['H']}}");
    test_write(root, "Config/CONFIG.json", test_json("{'loggers': {'stdWarm': {}}, 'shader-constants': {'color': 1}}"));
    sp_problems problems = {0};
    sp_project_close(sp_project_open(root, &problems, NULL));
    assert_int_equal(problems.warning_count, 3);
    assert_contains(problems.listed.items[0].message, "did you mean Jump?");
    assert_contains(problems.listed.items[1].message, "did you mean stdWarn?");
    assert_contains(problems.listed.items[2].message, "write it in capitals");
    sp_problems_deinit(&problems);
}

TEST(a_faulty_manifest_is_explained)
{
    static const char *const cases[][2] = {
        {"[]", "project.json:1: the top level is a list of 0"},
        {"{'version': 9}", "a newer Sprawl"},
        {"{'mainScene': 'scenes/gone.json'}", "mainScene is \"scenes/gone.json\", but there is no such file"},
        {"{'mainScene': '../x.json'}", "a path inside the project"},
        {"{'settings': {'quality': 'ultra'}}", "one of auto, low, medium, high"},
        {"{'input': {\n'Jump': ['Spacebar']}}", "project.json:2: input.Jump: \"Spacebar\" is not a control"},
        {"{'input': {'Jump': ['']}}", "is not a control"},
    };
    sp_error err;
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        assert_null(sp_project_open(project_with(cases[i][0]), NULL, &err));
        assert_contains(err.message, cases[i][1]);
    }
    assert_null(sp_project_open(test_folder(), NULL, &err));
    assert_contains(err.message, "not a project");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_manifest_reads_back_as_the_defaults),
        cmocka_unit_test(a_scene_belongs_to_the_project_whose_scenes_hold_it_and_otherwise_to_its_folder),
        cmocka_unit_test(the_title_is_the_caption_or_else_the_name),
        cmocka_unit_test(files_are_found_in_any_letter_case_and_slips_in_names_get_a_warning),
        cmocka_unit_test(a_faulty_manifest_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
