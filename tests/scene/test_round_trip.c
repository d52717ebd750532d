// Goes through whatever is registered, so a new component is tested by being listed.
#include "support/random_value.h"
#include "support/world.h"

#include "app/replay/state_hash.h"
#include "core/file.h"
#include "ecs/fields.h"
#include "scene/prefab.h"
#include "scene/scene_cache.h"

enum {
    ROUNDS = 10,
    TRIES = 200, // To find a value that the rules between fields accept.
};

static sp_random chance = {1};
static sp_arena arena;

static void scramble(sp_world *world, sp_entity entity, const sp_component *component)
{
    for (size_t i = 0; i < component->type.field_count; i++) {
        const sp_component *owner = component;
        const sp_field *field = &component->type.fields[i];
        sp_field_resolve(&owner, &field);
        sp_error err;
        bool accepted = field->derive != NULL;
        for (int attempt = 0; attempt < TRIES && !accepted; attempt++) {
            sp_value value = test_random_value(&chance, &arena, field);
            accepted = sp_component_set_field(world, entity, component, &component->type.fields[i], &value, &err);
        }
        assert_ok(accepted, err);
    }
}

static sp_world *create_world_with_every_component(bool scrambled)
{
    sp_world *world = sp_world_create(test_registry());
    SP_EACH (const sp_component *const, component, &test_registry()->components) {
        sp_entity entity = sp_node_spawn(world, (*component)->type.name);
        sp_add(world, entity, *component, NULL);
        if (scrambled) {
            scramble(world, entity, *component);
        }
        if (*component == &sp_prefab_component) { // Or the file that it names would be looked for.
            test_set(world, "Prefab", "Prefab.IsBuilt", "true");
        }
    }
    return world;
}

static void assert_survives(const sp_world *world, sp_scene_form form)
{
    const char *path = test_format("%s/scene.json", test_folder());
    sp_error err;
    assert_ok(sp_scene_save(world, form, path, &err), err);
    sp_problems problems = {0};
    sp_world *loaded = sp_scene_load(test_registry(), path, &problems, &err);
    assert_ok(loaded, err);
    assert_int_equal(problems.warning_count, 0);
    assert_string_equal(test_world_text(loaded, form), test_read(path));
    SP_EACH (const sp_component *const, component, &test_registry()->components) {
        const char *name = (*component)->type.name;
        assert_string_equal(test_get(loaded, name, name), test_get(world, name, name));
    }
    sp_world_destroy(loaded);
}

TEST(every_component_survives_json_with_its_defaults_and_with_random_values)
{
    for (int round = 0; round < ROUNDS; round++) {
        sp_world *world = create_world_with_every_component(round > 0);
        assert_survives(world, SP_SCENE_AUTHORED);
        assert_survives(world, SP_SCENE_SNAPSHOT);
        sp_world_destroy(world);
    }
}

static const char *folder;

static bool is_cached(const char *path)
{
    sp_text bytes = {0};
    assert_true(sp_file_read(path, SIZE_MAX / 2, &bytes, NULL));
    sp_scene_source source = {.registry = test_registry(), .path = path, .project = folder};
    source.key = sp_scene_cache_key(&source, &bytes);
    sp_problems problems = {0};
    sp_world *world = sp_scene_cache_get(&source, &problems);
    bool found = world != NULL;
    sp_world_destroy(world);
    sp_problems_deinit(&problems);
    sp_text_deinit(&bytes);
    return found;
}

/// All that can be told of the world that the file gives.
static const char *describe_load(const char *path)
{
    sp_problems problems = {0};
    sp_error err;
    sp_world *world = sp_scene_load(test_registry(), path, &problems, &err);
    assert_ok(world, err);
    assert_int_equal(problems.warning_count, 1);
    sp_node_spawn(world, "Bulb");
    assert_true(sp_entity_equal(sp_node_of(world, test_entity(world, "Bulb"))->parent, sp_node_find(world, 0xa1)));
    const char *text =
        test_format("%s %s %s %llx", problems.listed.items[0].message, test_world_text(world, SP_SCENE_AUTHORED),
                    test_world_text(world, SP_SCENE_SNAPSHOT), (unsigned long long)sp_state_hash(world));
    sp_problems_deinit(&problems);
    sp_world_destroy(world);
    return text;
}

static void put_lamp(int height)
{
    const char *text = test_json(test_format("{'entities': [{'id': 1}, {'parent': 1, 'tag': 'Bulb', 'Odd': {'To': 1},"
                                             " 'Transform': {'Position': [0, %d, 0]}}]}",
                                             height));
    assert_true(sp_file_write_under(folder, "lamp.json", text, strlen(text), NULL));
}

static const char *put_large_scene(void)
{
    sp_world *world = create_world_with_every_component(true);
    const char *list = strstr(test_world_text(world, SP_SCENE_AUTHORED), "\"entities\": [") + strlen("\"entities\": [");
    const char *start = test_json("{'skybox': {'FogDensity': 0.01}, 'entities': ["
                                  "{'id': 'a1', 'Prefab': {'FilePath': 'lamp.json'}, 'Mesh': {'Shine': 1}},");
    const char *text = test_format("%s%s%*s", start, list, SP_SMALLEST_CACHED_SCENE, "");
    assert_true(sp_file_write_under(folder, "large.json", text, strlen(text), NULL));
    sp_world_destroy(world);
    return test_format("%s/large.json", folder);
}

static void truncate_entries(const char *cache)
{
    sp_names names = {0};
    assert_true(sp_folder_list(cache, &names, NULL));
    SP_EACH (char *, name, &names) {
        const char *path = test_format("%s/%s", cache, *name);
        sp_text bytes = {0};
        assert_true(sp_file_read(path, SIZE_MAX / 2, &bytes, NULL));
        assert_true(sp_file_write_unsynced(path, bytes.chars, bytes.length / 2));
        sp_text_deinit(&bytes);
    }
    sp_names_deinit(&names);
}

TEST(a_world_from_the_cache_is_the_same_as_one_from_json)
{
    folder = test_folder();
    const char *cache = test_format("%s/cache", folder);
    setenv("SPRAWL_CACHE", cache, 1);
    for (int round = 0; round < 3; round++) {
        put_lamp(1);
        const char *path = put_large_scene();
        assert_false(is_cached(path));
        const char *parsed = describe_load(path);
        assert_true(is_cached(path));
        assert_string_equal(describe_load(path), parsed);

        truncate_entries(cache);
        assert_false(is_cached(path));
        assert_string_equal(describe_load(path), parsed);
        assert_true(is_cached(path));

        put_lamp(2);
        assert_string_not_equal(describe_load(path), parsed);
    }
}

static void assert_documented(const sp_type *type)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        if (field->kind != SP_KIND_ALIAS && sp_is_empty(field->doc)) {
            test_fail(__FILE__, __LINE__, "%s.%s has no help", type->name, field->name);
        }
        assert_ptr_equal(sp_type_field(type, field->name), field);
        const sp_field *inner = field->item ? field->item : field;
        if (inner->type) {
            assert_documented(inner->type);
        }
    }
}

TEST(every_field_has_help_and_a_name_of_its_own)
{
    SP_EACH (const sp_component *const, component, &test_registry()->components) {
        assert_false(sp_is_empty((*component)->type.doc));
        assert_documented(&(*component)->type);
    }
    SP_EACH (const sp_resource *const, section, &test_registry()->sections) {
        assert_non_null((*section)->type.defaults);
        assert_documented(&(*section)->type);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_component_survives_json_with_its_defaults_and_with_random_values),
        cmocka_unit_test(a_world_from_the_cache_is_the_same_as_one_from_json),
        cmocka_unit_test(every_field_has_help_and_a_name_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
