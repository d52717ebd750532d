#include "support/world.h"

#include "app/features.h"
#include "ecs/fields.h"
#include "reflect/json.h"
#include "scene/kept.h"

static const sp_resource last_input_resource = {.type = {.size = sizeof(sp_input)}};

const sp_registry *test_registry(void)
{
    static sp_registry registry;
    if (registry.components.count == 0) {
        sp_features_register(&registry);
    }
    return &registry;
}

static sp_value parse(const char *text, sp_arena *arena)
{
    const char *json = test_json(text);
    sp_value value;
    sp_error err;
    assert_ok(sp_json_parse(json, strlen(json), arena, &value, &err), err);
    return value;
}

sp_world *test_world_try(const char *scene, sp_problems *problems, sp_error *err)
{
    sp_arena arena = {0};
    sp_value root = parse(scene, &arena);
    sp_world *world = sp_scene_from_value(test_registry(), &root, "scene.json", problems, err);
    sp_arena_deinit(&arena);
    return world;
}

sp_world *test_world_load(const char *scene)
{
    sp_error err;
    sp_world *world = test_world_try(scene, NULL, &err);
    assert_ok(world, err);
    return world;
}

sp_world *test_world_start(const char *scene)
{
    sp_problems problems = {0};
    sp_world *world = test_world_try(scene, &problems, NULL);
    if (world) {
        sp_kept_claim(world, "scene.json", &problems, NULL);
    }
    if (problems.listed.count > 0) {
        test_fail(__FILE__, __LINE__, "%s", problems.listed.items[0].message);
    }
    sp_features_start(world);
    return world;
}

void test_world_step(sp_world *world, const sp_input *input, int ticks)
{
    sp_input *last = sp_resource_modify(world, &last_input_resource);
    sp_input held = input ? *input : (sp_input){0};
    for (int i = 0; i < ticks; i++) {
        sp_features_step(world, (sp_tick){.dt = SP_TICK_SECONDS, .input = &held, .previous_input = last});
        *last = held;
    }
}

sp_entity test_entity(const sp_world *world, const char *tag)
{
    sp_entity entity = sp_node_find_tag(world, tag);
    if (sp_entity_is_null(entity)) {
        test_fail(__FILE__, __LINE__, "no entity is tagged %s", tag);
    }
    return entity;
}

void test_set(sp_world *world, const char *tag, const char *path, const char *json)
{
    sp_arena arena = {0};
    sp_value value = parse(json, &arena);
    sp_error err;
    assert_ok(sp_world_set_path(world, test_entity(world, tag), path, &value, &err), err);
    sp_arena_deinit(&arena);
}

static const char *keep(sp_text *text, sp_arena *arena)
{
    const char *kept = test_format("%s", text->chars);
    sp_text_deinit(text);
    sp_arena_deinit(arena);
    return kept;
}

const char *test_get(const sp_world *world, const char *tag, const char *path)
{
    sp_arena arena = {0};
    sp_value value;
    sp_error err;
    assert_ok(sp_world_get_path(world, test_entity(world, tag), path, &arena, &value, &err), err);
    sp_text text = {0};
    sp_json_append_line(&text, &value);
    return keep(&text, &arena);
}

const char *test_world_text(const sp_world *world, sp_scene_form form)
{
    sp_arena arena = {0};
    sp_value root = sp_scene_to_value(world, form, &arena);
    sp_text text = {0};
    sp_json_append_file(&text, &root);
    return keep(&text, &arena);
}
