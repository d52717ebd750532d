// Making an instance during play.
#include <sprawl/prefab.h>

#include "reflect/id.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "scene/prefab_private.h"

#include <string.h>

const sp_template *sp_prefab_check_template(sp_world *world, const sp_value *row, sp_error *err)
{
    const sp_value *prefab = sp_prefab_unbuilt(row);
    if (!prefab) {
        sp_error_set(err, SP_ERR_RANGE, "a prefab is a file inside the project, such as \"assets/prefabs/cop.json\"");
        return NULL;
    }
    sp_templates_refresh(world);
    const sp_template *template = sp_prefab_template(world, prefab);
    if (template->is_broken) {
        sp_error_set(err, template->fault.status, "%s", template->fault.message);
    }
    return template->is_broken ? NULL : template;
}

bool sp_prefab_build(sp_world *world, sp_value *row, sp_entity adopted, sp_error *err)
{
    const sp_template *template = sp_prefab_check_template(world, row, err);
    if (!template) {
        return false;
    }
    sp_problems problems = {0};
    sp_scene_reader reader = {
        .world = world, .name = template->path, .problems = &problems, .adopted = adopted, .first_fault = err};
    reader.unknown = (sp_unknown_keys){.warnings = &problems, .file = template->path};
    sp_prefab_read_list(&reader, &(sp_value){.kind = SP_VALUE_LIST, .items = row, .count = 1, .capacity = 1});
    if (!reader.failed) {
        sp_problems_log(&problems, "FILE");
    }
    sp_problems_deinit(&problems);
    sp_arena_deinit(&reader.scratch);
    return !reader.failed;
}

static sp_value row_to_spawn(const char *path, const sp_value *position, const sp_value *changes, sp_arena *arena)
{
    sp_value row = sp_value_without(arena, changes, "Overrides");
    row = sp_value_without(arena, &row, "parent");
    sp_value prefab = SP_EMPTY_TABLE;
    sp_value_append(arena, &prefab, "FilePath", sp_value_text(path));
    const sp_value *overrides = sp_value_find(changes, "Overrides");
    if (overrides) {
        sp_value_append(arena, &prefab, "Overrides", *overrides);
    }
    sp_value_put(arena, &row, "Prefab", prefab);
    if (position->kind != SP_VALUE_NIL) {
        const sp_value *stated = sp_value_find(&row, "Transform");
        sp_value transform = sp_value_without(arena, stated ? stated : &SP_NIL, "Position");
        sp_value_append(arena, &transform, "Position", *position);
        sp_value_put(arena, &row, "Transform", transform);
    }
    return row;
}

/// In a call, unlike a file, a name that the engine does not know is a mistake.
static bool check_names(const sp_registry *registry, const sp_value *row, sp_error *err)
{
    for (uint32_t i = 0; row->kind == SP_VALUE_TABLE && i < row->count; i++) {
        const sp_value *fields = &row->items[i];
        if (sp_scene_is_node_key(fields->key)) {
            continue;
        }
        const sp_component *component = sp_registry_require(registry, fields->key, err);
        bool ok = component != NULL;
        for (uint32_t field = 0; ok && fields->kind == SP_VALUE_TABLE && field < fields->count; field++) {
            ok = sp_type_require_field(&component->type, fields->items[field].key, err) != NULL;
        }
        if (!ok) {
            return false;
        }
    }
    return true;
}

static bool check_spawned_row(const sp_registry *registry, const sp_value *row, sp_error *err)
{
    const sp_value *overrides = sp_value_find(sp_value_find(row, "Prefab"), "Overrides");
    bool ok = check_names(registry, row, err);
    for (uint32_t i = 0; ok && overrides && overrides->kind == SP_VALUE_TABLE && i < overrides->count; i++) {
        ok = check_names(registry, &overrides->items[i], err);
    }
    return ok;
}

static bool find_parent(const sp_world *world, const sp_value *changes, sp_entity *parent, sp_error *err)
{
    const sp_value *stated = sp_value_find(changes, "parent");
    if (!stated || stated->kind == SP_VALUE_NIL) {
        return true;
    }
    // A script holds an id as a signed integer.
    sp_id id = stated->kind == SP_VALUE_INT ? (sp_id)stated->integer : 0;
    *parent = id != 0 || sp_id_read(stated, &id) ? sp_node_find(world, id) : SP_NO_ENTITY;
    if (sp_entity_is_null(*parent)) {
        sp_error_refusal(err, SP_ERR_NOT_FOUND, &(sp_place){.key = "parent"}, stated, "an entity that exists");
    }
    return !sp_entity_is_null(*parent);
}

/// Deletes the instance if it cannot hang there.
static bool hang(sp_world *world, sp_entity root, sp_entity parent, sp_error *err)
{
    bool ok = sp_entity_is_null(parent) || sp_node_set_parent(world, root, parent, err);
    if (!ok) {
        sp_world_delete_entity(world, root);
    }
    return ok;
}

sp_entity sp_prefab_spawn_with(sp_world *world, const char *path, const sp_value *position, const sp_value *changes,
                               sp_error *err)
{
    bool is_empty = changes->kind == SP_VALUE_NIL || (changes->kind == SP_VALUE_LIST && changes->count == 0);
    if (!is_empty && changes->kind != SP_VALUE_TABLE) {
        sp_error_refusal(err, SP_ERR_TYPE, &(sp_place){.key = "changes"}, changes, "a table of components");
        return SP_NO_ENTITY;
    }
    sp_random ids = sp_simulation_of(world)->ids;
    sp_id id = sp_node_free_id(world, sp_random_bits(&ids));
    sp_arena arena = {0};
    sp_value row = row_to_spawn(path, position, changes, &arena);
    sp_value_put(&arena, &row, "id", sp_value_hex(&arena, id));
    sp_entity parent = SP_NO_ENTITY;
    if (find_parent(world, changes, &parent, err) && check_spawned_row(sp_world_registry(world), &row, err) &&
        sp_prefab_build(world, &row, SP_NO_ENTITY, err) && hang(world, sp_node_find(world, id), parent, err)) {
        ((sp_simulation *)sp_resource_modify(world, &sp_simulation_resource))->ids = ids;
    }
    sp_arena_deinit(&arena);
    return sp_node_find(world, id);
}

sp_entity sp_prefab_spawn(sp_world *world, const char *path, const sp_vec3 *position, const char *changes,
                          sp_error *err)
{
    sp_arena arena = {0};
    sp_value where = position ? sp_value_vec3(&arena, *position) : SP_NIL;
    sp_value table = SP_NIL;
    bool ok = !changes || sp_json_parse(changes, strlen(changes), &arena, &table, err);
    sp_entity root = ok ? sp_prefab_spawn_with(world, path, &where, &table, err) : SP_NO_ENTITY;
    sp_arena_deinit(&arena);
    return root;
}
