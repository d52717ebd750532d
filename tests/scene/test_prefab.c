#include "support/game.h"

#include "core/file.h"
#include "reflect/id.h"
#include "scene/prefab.h"

static const char *folder;

static const char *put(const char *name, const char *text)
{
    const char *json = test_json(text);
    assert_true(sp_file_write_under(folder, name, json, strlen(json), NULL));
    return test_format("%s/%s", folder, name);
}

static sp_world *load(const char *scene, sp_problems *problems)
{
    sp_error err;
    sp_world *world = sp_scene_load(test_registry(), put("scene.json", scene), problems, &err);
    assert_ok(world, err);
    return world;
}

static void put_prefabs(void)
{
    folder = test_folder();
    put("lamp.json", "{'entities': [{'id': 1, 'tag': 'Lamp', 'Mesh': {'Roughness': 0.1}},"
                     "{'id': 2, 'parent': 1, 'tag': 'Bulb', 'PointLight': {}, 'Transform': {'Position': [0, 2, 0]}},"
                     "{'id': 3, 'parent': 1, 'tag': 'Sign', 'Mesh': {}, 'Odd': {'Target': '2'}}]}");
    put("street.json", "{'entities': [{'id': 5, 'tag': 'Left', 'Prefab': {'FilePath': 'lamp.json'}},"
                       "{'id': 6, 'tag': 'Right', 'Prefab': {'FilePath': 'lamp.json', 'Overrides': {'Sign': null}}}]}");
}

static const char *resaved(const char *scene, sp_scene_form form)
{
    sp_world *world = load(scene, NULL);
    const char *text = test_world_text(world, form);
    sp_world_destroy(world);
    return text;
}

static const char street[] =
    "{'entities': [{'id': 'a1', 'tag': 'S', 'Prefab': {'FilePath': 'street.json', 'Overrides': {"
    "'Left/Bulb': {'tag': 'Mine', 'PointLight': null}, 'Gone': {'Mesh': {}}}}}, {'tag': 'Moth', 'parent': 'a1/6/2'}]}";

TEST(nested_instances_are_built_and_saved_as_their_differences)
{
    put_prefabs();
    sp_problems problems = {0};
    sp_world *world = load(street, &problems);
    assert_int_equal(sp_world_entity_count(world), 7);
    assert_int_equal(problems.warning_count, 1);
    assert_contains(problems.listed.items[0].message, "\"Gone\" has no effect");
    assert_false(sp_entity_has(world, test_entity(world, "Mine"), "PointLight"));
    sp_entity bulb = sp_entity_find_child(world, test_entity(world, "S"), "Right/Bulb");
    assert_true(sp_entity_get_id(world, bulb) == sp_id_within(0xa1, sp_id_within(6, 2)));
    assert_true(sp_entity_equal(sp_entity_get_parent(world, test_entity(world, "Moth")), bulb));

    test_set(world, "Right", "Mesh.Specular", "0.5");
    sp_entity_destroy(world, test_entity(world, "Sign"));
    const char *saved = test_world_text(world, SP_SCENE_AUTHORED);
    assert_contains(saved, "\"Specular\": 0.5");
    assert_contains(saved, "\"Left/Sign\": null");
    assert_contains(saved, "Gone");
    assert_null(strstr(saved, "Roughness"));
    assert_string_equal(resaved(saved, SP_SCENE_AUTHORED), saved);

    const char *snapshot = test_world_text(world, SP_SCENE_SNAPSHOT);
    put("lamp.json", "broken");
    assert_string_equal(resaved(snapshot, SP_SCENE_SNAPSHOT), snapshot);
    assert_string_equal(resaved(saved, SP_SCENE_AUTHORED), saved);
    sp_problems_deinit(&problems);
    sp_world_destroy(world);
}

TEST(spawning_makes_everything_or_nothing)
{
    put_prefabs();
    put("loop.json", "{'entities': [{'Prefab': {'FilePath': 'loop.json'}}]}");
    sp_world *world = load("{'entities': [{'tag': 'Late'}]}", NULL);
    sp_error err;
    sp_entity lamp = sp_prefab_spawn(world, "lamp.json", &(sp_vec3){1, 1, 1}, NULL, &err);
    assert_true(sp_entity_get_position(world, sp_entity_find_child(world, lamp, "Bulb")).y == 3);
    assert_true(sp_entity_is_null(sp_prefab_spawn(world, "lamp.json", NULL, "{\"Mesh\": {\"Roughness\": 9}}", &err)));
    assert_true(sp_entity_is_null(sp_prefab_spawn(world, "loop.json", NULL, NULL, &err)));
    assert_contains(err.message, "loop.json:1: prefabs form a cycle");
    assert_int_equal(sp_world_entity_count(world), 4);

    assert_true(sp_entity_add(world, test_entity(world, "Late"), "Prefab", "{\"FilePath\": \"lamp.json\"}", &err));
    sp_prefabs_update(world, NULL);
    assert_string_equal(test_get(world, "Late", "Mesh.Roughness"), "0.1");
    assert_int_equal(sp_world_entity_count(world), 6);

    assert_true(sp_entity_is_null(sp_prefab_spawn(world, "lamp.json", NULL, "{\"Mesh\": {\"Roughnes\": 1}}", &err)));
    assert_contains(err.message, "did you mean Roughness?");
    sp_world_destroy(world);
}

TEST(another_path_builds_the_instance_anew_and_a_changed_file_reaches_new_spawns)
{
    put_prefabs();
    sp_world *world = load("{'entities': [{'tag': 'A', 'Hidden': {}, 'Prefab': {'FilePath': 'none.json'}}]}", NULL);
    static const struct {
        const char *path;
        size_t entity_count;
        bool has_mesh;
    } steps[] = {{"'none.json'", 2, false}, {"'lamp.json'", 3, true}, {"'street.json'", 6, false}};
    for (size_t i = 0; i < SP_COUNT(steps); i++) {
        test_set(world, "A", "Prefab.FilePath", steps[i].path);
        test_world_step(world, NULL, 1);
        assert_int_equal(sp_world_entity_count(world), steps[i].entity_count);
        assert_int_equal(sp_entity_has(world, test_entity(world, "A"), "Mesh"), steps[i].has_mesh);
        assert_true(sp_entity_has(world, test_entity(world, "A"), "Hidden"));
    }
    put("lamp.json", "{'entities': [{'tag': 'New'}]}");
    assert_string_equal(sp_entity_get_tag(world, sp_prefab_spawn(world, "lamp.json", NULL, NULL, NULL)), "New");
    assert_null(strstr(test_world_text(world, SP_SCENE_AUTHORED), "Overrides"));
    sp_world_destroy(world);
}

TEST(variants_stack_up_to_the_limit_and_blow_ups_are_refused)
{
    put_prefabs();
    put("v1.json", "{'entities': [{'Mesh': {}}]}");
    for (int i = 2; i <= 17; i++) {
        put(test_format("v%d.json", i), test_format("{'entities': [{'Prefab': {'FilePath': 'v%d.json'}}]}", i - 1));
    }
    const char *rows = "{}";
    const char *instances = "{}";
    for (int i = 0; i < 320; i++) {
        rows = test_format("%s, {}", rows);
        instances = test_format("%s, {'Prefab': {'FilePath': 'wide.json'}}", instances);
    }
    put("wide.json", test_format("{'entities': [%s]}", rows));
    put("vast.json", test_format("{'entities': [%s]}", instances));
    sp_world *world = load("{'entities': []}", NULL);
    sp_error err;
    assert_true(sp_entity_is_null(sp_prefab_spawn(world, "v17.json", NULL, NULL, &err)));
    assert_contains(err.message, "the limit is 16 levels");
    assert_true(sp_entity_has(world, sp_prefab_spawn(world, "v16.json", NULL, NULL, &err), "Mesh"));
    assert_true(sp_entity_is_null(sp_prefab_spawn(world, "vast.json", NULL, NULL, &err)));
    assert_contains(err.message, "the limit is 100000");
    sp_world_destroy(world);
}

TEST(lua_components_refer_to_their_own_instance_and_text_stays_text)
{
    const char *root = test_project("{'entities': [{'tag': 'A', 'Prefab': {'FilePath': 'pair.json'}}]}");
    const char *pair = test_json("{'entities': [{'id': 1, 'Link': {'To': '2', 'Note': '2'}},"
                                 " {'id': 2, 'parent': 1, 'tag': 'End'}]}");
    const char *link = "RegisterComponent{name = 'Link', fields = {{name = 'To', type = 'entity'},"
                       " {name = 'Note', type = 'string'}}}";
    assert_true(sp_file_write_under(root, "pair.json", pair, strlen(pair), NULL));
    assert_true(sp_file_write_under(root, TEST_COMPONENTS "link.lua", link, strlen(link), NULL));
    sp_game *game = test_game_start(root);
    assert_null(strstr(test_world_text(game->world, SP_SCENE_AUTHORED), "Link"));
    const char *lua = "local b = Prefab.Spawn('pair.json', {1, 2, 3}, {Overrides = {End = {Hidden = {}}}})\n"
                      "assert(Entity.Has(Entity.FindChild(b, 'End'), 'Hidden'))\n"
                      "for _, e in ipairs{Entity.FindByTag('A'), b} do\n"
                      "  local link = Entity.Get(e, 'Link')\n"
                      "  assert(link.To == Entity.FindChild(e, 'End') and link.Note == '2')\n"
                      "end\n"
                      "assert(Entity.GetParent(Prefab.Spawn('pair.json', nil, {parent = b})) == b)\n"
                      "assert(not pcall(Prefab.Spawn, 'pair.json', nil, {parent = 5}))";
    assert_string_equal(test_game_run(game, lua), "");

    folder = root;
    put("faulty.json", "{'entities': [{'Link': {}}, {'Mesh': {'Roughness': 9}}]}");
    assert_contains(test_game_run(game, "Prefab.Spawn('faulty.json')"), "Roughness is 9");
    sp_game_destroy(game);
}

TEST(new_overrides_build_the_instance_anew_and_faulty_ones_change_nothing)
{
    put_prefabs();
    const char *scene = "{'entities': [{'id': 'a1', 'tag': 'A', 'Hidden': {}, 'Prefab': {'FilePath': 'lamp.json',"
                        " 'Overrides': {'Sign': null}}}, {'tag': 'Moth', 'parent': 'a1/2'}]}";
    for (int resumes = 0; resumes <= 1; resumes++) {
        sp_world *world = load(resumes ? resaved(scene, SP_SCENE_SNAPSHOT) : scene, NULL);
        sp_prefabs_update(world, NULL);
        test_set(world, "A", "Prefab.Overrides", "{'Sign': {'Mesh': {'Roughness': 0.25}}}");
        sp_prefabs_update(world, NULL);
        assert_string_equal(test_get(world, "Sign", "Mesh.Roughness"), "0.25");
        assert_true(sp_entity_has(world, test_entity(world, "A"), "Hidden"));
        assert_true(
            sp_entity_equal(sp_entity_get_parent(world, test_entity(world, "Moth")), test_entity(world, "Bulb")));

        const char *before = test_world_text(world, SP_SCENE_SNAPSHOT);
        test_set(world, "A", "Prefab.Overrides", "{'Sign': {'Mesh': {'Roughness': 9}}}");
        sp_prefabs_update(world, NULL);
        assert_string_equal(test_world_text(world, SP_SCENE_SNAPSHOT), before);

        test_set(world, "A", "Prefab.Overrides", "null");
        sp_prefabs_update(world, NULL);
        assert_string_not_equal(test_get(world, "Sign", "Mesh.Roughness"), "0.25");
        sp_world_destroy(world);
    }
}

TEST(a_prefabs_unknown_field_is_warned_of_once_and_an_overrides_each_time)
{
    put_prefabs();
    put("odd.json", "{'entities': [{'id': 1, 'Mesh': {'Colour': 1}}, {'tag': 'Part', 'parent': 1}]}");
    put("two.json", "{'entities': [{'Prefab': {'FilePath': 'odd.json'}}, {'Prefab': {'FilePath': 'odd.json'}}]}");
    sp_problems problems = {0};
    sp_world *world =
        load("{'entities': [{'Prefab': {'FilePath': 'two.json'}}, {'Prefab': {'FilePath': 'two.json'}},"
             "{'Mesh': {'Shine': 1}, 'Prefab': {'FilePath': 'odd.json', 'Overrides': {'Part': {'Prefab': {}}}}}]}",
             &problems);
    assert_int_equal(problems.warning_count, 3);
    assert_contains(problems.listed.items[0].message, "a Prefab in the override of \"Part\" has no effect");
    assert_contains(problems.listed.items[1].message, "Shine is unknown");
    assert_contains(problems.listed.items[2].message, "Colour is unknown");
    sp_problems_deinit(&problems);
    sp_world_destroy(world);
}

TEST(a_script_is_charged_for_what_it_spawns_until_that_is_destroyed)
{
    folder = test_project(NULL);
    put("big.json", test_format("{'entities': [{'id': 1}, {'parent': 1, 'tag': '%0*d'}]}", 2 << 20, 0));
    sp_game *game = test_game_start(folder);
    const char *lua = "for i = 1, 130 do Entity.Destroy(Prefab.Spawn('big.json')) end\n"
                      "for i = 1, 130 do Prefab.Spawn('big.json') end";
    assert_contains(test_game_run(game, lua), "main.lua:2: cut off: the entities and fields");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_instances_are_built_and_saved_as_their_differences),
        cmocka_unit_test(lua_components_refer_to_their_own_instance_and_text_stays_text),
        cmocka_unit_test(another_path_builds_the_instance_anew_and_a_changed_file_reaches_new_spawns),
        cmocka_unit_test(variants_stack_up_to_the_limit_and_blow_ups_are_refused),
        cmocka_unit_test(spawning_makes_everything_or_nothing),
        cmocka_unit_test(new_overrides_build_the_instance_anew_and_faulty_ones_change_nothing),
        cmocka_unit_test(a_prefabs_unknown_field_is_warned_of_once_and_an_overrides_each_time),
        cmocka_unit_test(a_script_is_charged_for_what_it_spawns_until_that_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
