#include "support/world.h"

#include "ecs/fields.h"
#include "scene/kept.h"

static const char *canonical(const char *scene)
{
    sp_world *world = test_world_load(scene);
    const char *text = test_world_text(world, SP_SCENE_AUTHORED);
    sp_world_destroy(world);
    return text;
}

TEST(a_saved_scene_says_what_its_author_said_and_no_more)
{
    const char *saved = canonical("{'Entities': [{'MeshComponent': {'roughness': 0.6}, 'TAG': 'Box', 'id': 7},"
                                  " {'parent': '7', 'id': '8'}], 'SkyBox': {'fogdensity': 0.0015}}");
    assert_string_equal(saved, test_json("{\n"
                                         "  'version': 1,\n"
                                         "  'skybox': {'FogDensity': 0.0015},\n"
                                         "  'entities': [\n"
                                         "    {\n"
                                         "      'id': '0000000000000007',\n"
                                         "      'tag': 'Box',\n"
                                         "      'Mesh': {'Roughness': 0.6}\n"
                                         "    },\n"
                                         "    {'id': '0000000000000008', 'parent': '0000000000000007'}\n"
                                         "  ]\n"
                                         "}\n"));
    assert_string_equal(canonical(saved), saved);
}

TEST(unknown_components_fields_and_sections_survive_and_are_reported)
{
    const char *scene = "{'chronicle': [{'name': 'Intro'}], 'skybox': {'Aurora': true}, 'entities': [\n"
                        " {'tag': 'A', 'Jetpack': {'Fuel': [1, 2.5, null]}, 'Camara': {},\n"
                        "  'Transform': {'Postion': [1, 2, 3], 'Serial': 9007199254740993}}]}";
    const char *saved = canonical(scene);
    assert_contains(saved, test_json("'Jetpack': {'Fuel': [1, 2.5, null]}"));
    assert_contains(saved, test_json("'Transform': {'Postion': [1, 2, 3], 'Serial': 9007199254740993}"));
    assert_contains(saved, test_json("'skybox': {'Aurora': true}"));
    assert_contains(saved, test_json("{'name': 'Intro'}"));
    assert_string_equal(canonical(saved), saved);

    sp_problems problems = {0};
    sp_world *world = test_world_try(scene, &problems, NULL);
    assert_true(sp_kept_claim(world, "scene.json", &problems, NULL));
    sp_world_destroy(world);
    assert_int_equal(problems.error_count, 0);
    assert_int_equal(problems.warning_count, 6);
    assert_contains(problems.listed.items[5].message, "did you mean Camera?");
    assert_string_equal(problems.listed.items[2].message,
                        "scene.json:3: entities[0] \"A\".Transform.Postion is unknown, "
                        "and has no effect; did you mean Position?");
    sp_problems_deinit(&problems);
}

TEST(removing_a_component_takes_its_unknown_fields_along)
{
    sp_world *world = test_world_load("{'entities': [{'tag': 'A', 'Camera': {'Shake': 1}}]}");
    sp_error err;
    const sp_component *camera = sp_registry_find(test_registry(), "Camera");
    assert_ok(sp_component_remove(world, test_entity(world, "A"), camera, &err), err);
    assert_null(strstr(test_world_text(world, SP_SCENE_AUTHORED), "Camera"));
    sp_world_destroy(world);
}

TEST(faults_name_file_line_place_and_cause)
{
    static const char *const cases[][2] = {
        {"[]", "scene.json:1: the top level is a list of 0; it must be an object"},
        {"{}", "no \"entities\" list"},
        {"{'entities': 3}", "entities is 3; it must be a list"},
        {"{'entities': [\n3]}", "scene.json:2: entities[0] is 3; it must be an object"},
        {"{'version': 2, 'entities': []}", "a newer Sprawl wrote this file"},
        {"{'entities': [{'tag': 5}]}", "entities[0].tag is 5; it must be text"},
        {"{'entities': [{'Mesh': null}]}", "entities[0].Mesh is null; it must be an object"},
        {"{'entities': [{'Mesh': {}, 'mesh': {}}]}", "Mesh is given twice"},
        {"{'entities': [], 'Entities': []}", "given twice"},
        {"{'entities': [{}, {'tag': 'Taxi', 'Transform':\n{'Position': [1,\n'two', 3]}}]}",
         "scene.json:3: entities[1] \"Taxi\".Transform.Position[1] is the text \"two\"; it must be a number"},
        {"{'entities': [{'Camera': {'NearClip': 5, 'FarClip': 1}}]}", "NearClip (5) must be less than FarClip (1)"},
        {"{'entities': [], 'skybox': {'SunDirection': [0, 0, 0]}}", "skybox: SunDirection is zero"},
        {"{'entities': [{'id': 'a'}, {'id': '0A'}]}", "entities[1].id: 000000000000000a is a duplicate"},
        {"{'entities': [{'id': 0}, {'parent': 0}]}", "entities[0].id: 0 stands for no entity"},
        {"{'entities': [{'parent': 'f'}]}", "entities[0].parent: no entity has the id 000000000000000f"},
        {"{'entities': [{'id': 'a', 'parent': 'a'}]}", "entities[0].parent: the parents form a cycle"},
        {"{'entities': [{'parent': 'a'}, {'id': 'a', 'parent': 'b'},\n{'id': 'b', 'parent': 'a'}]}",
         "scene.json:1: entities[1].parent: the parents form a cycle"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_error err;
        assert_null(test_world_try(cases[i][0], NULL, &err));
        assert_contains(err.message, cases[i][1]);
    }
}

TEST(two_names_for_one_value_that_differ_get_a_warning)
{
    sp_problems problems = {0};
    sp_world_destroy(
        test_world_try("{'entities': [{'GtaCharacter': {'WalkSpeed': 5}, 'ThirdPersonController': {'WalkSpeed': 1}}]}",
                       &problems, NULL));
    assert_int_equal(problems.warning_count, 1);
    assert_contains(problems.listed.items[0].message, "another name for GtaCharacter.WalkSpeed");
    sp_problems_deinit(&problems);
}

TEST(a_quaternion_alone_turns_the_entity_and_edited_angles_win_over_it)
{
    sp_world *world =
        test_world_load("{'entities': [{'tag': 'A', 'Transform': {'Quaternion': [0, 1, 0, 1]}},"
                        " {'tag': 'B', 'Transform': {'Rotation': [0, 0, 0], 'Quaternion': [0, 1, 0, 1]}}]}");
    assert_near(strtod(test_get(world, "A", "Transform.Rotation[1]"), NULL), 90, 1e-9);
    assert_string_equal(test_get(world, "B", "Transform.Quaternion"), "[0, 0, 0, 1]");
    sp_world_destroy(world);
}

TEST(one_reading_lists_every_fault)
{
    sp_problems problems = {0};
    assert_null(test_world_try("{'entities': [{'Mesh': {'Color': 1}, 'Camera': {'FOV': 0}}, {'parent': 'f'}, 4]}",
                               &problems, NULL));
    assert_int_equal(problems.error_count, 4);
    sp_problems_deinit(&problems);
}

static const char *chain(int length)
{
    sp_text text = {0};
    sp_text_append(&text, "{'entities': [");
    for (int id = length; id > 1; id--) {
        sp_text_printf(&text, "{'id': %d, 'parent': %d},", id, id - 1);
    }
    const char *scene = test_format("%s{'id': 1}]}", text.chars);
    sp_text_deinit(&text);
    return scene;
}

TEST(the_hierarchy_may_reach_its_limit_and_no_further)
{
    sp_world_destroy(test_world_start(chain(SP_MAX_HIERARCHY_DEPTH)));
    sp_error err;
    assert_null(test_world_try(chain(SP_MAX_HIERARCHY_DEPTH + 1), NULL, &err));
    assert_contains(err.message, "entities[0].parent: the hierarchy is too deep; the limit is 256 levels");
}

TEST(paths_reach_into_fields_and_meet_the_same_checks)
{
    sp_world *world = test_world_load("{'entities': [{'tag': 'A'}]}");
    test_set(world, "A", "transform.position[1]", "4");
    assert_string_equal(test_get(world, "A", "Transform.Position"), "[0, 4, 0]");
    static const char *const refused[][2] = {
        {"Transform.Position[0]", "must be from"}, {"Transform.Position[3]", "nothing at"},
        {"Transform.Scal", "did you mean Scale?"}, {"Mesh.Color", "has no Mesh"},
        {"Msh.Color", "did you mean Mesh?"},       {"Transform.Position[", "nothing at"},
    };
    for (size_t i = 0; i < SP_COUNT(refused); i++) {
        sp_value far = sp_value_number(1e30);
        sp_error err;
        assert_false(sp_world_set_path(world, test_entity(world, "A"), refused[i][0], &far, &err));
        assert_contains(err.message, refused[i][1]);
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_scene_says_what_its_author_said_and_no_more),
        cmocka_unit_test(unknown_components_fields_and_sections_survive_and_are_reported),
        cmocka_unit_test(removing_a_component_takes_its_unknown_fields_along),
        cmocka_unit_test(faults_name_file_line_place_and_cause),
        cmocka_unit_test(two_names_for_one_value_that_differ_get_a_warning),
        cmocka_unit_test(a_quaternion_alone_turns_the_entity_and_edited_angles_win_over_it),
        cmocka_unit_test(one_reading_lists_every_fault),
        cmocka_unit_test(the_hierarchy_may_reach_its_limit_and_no_further),
        cmocka_unit_test(paths_reach_into_fields_and_meet_the_same_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
