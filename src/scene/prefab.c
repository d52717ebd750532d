// The Prefab component, and instances that are made during play.
#include <sprawl/prefab.h>

#include "core/hash.h"
#include "core/log.h"
#include "ecs/changes.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "scene/kept.h"
#include "scene/mesh.h"
#include "scene/prefab_private.h"
#include "scene/scene_file.h"

#define PLACEHOLDER_TAG "Missing prefab"

static bool validate_prefab(const void *object, sp_error *err)
{
    const sp_value *overrides = ((const sp_prefab *)object)->overrides;
    bool fits =
        !overrides || overrides->kind == SP_VALUE_TABLE || (overrides->kind == SP_VALUE_LIST && overrides->count == 0);
    for (uint32_t i = 0; fits && overrides && i < overrides->count; i++) {
        fits = overrides->items[i].kind == SP_VALUE_TABLE || overrides->items[i].kind == SP_VALUE_NIL;
    }
    return fits || sp_fail(err, SP_ERR_TYPE, "Overrides must be like {\"Arm/Hand\": {\"Mesh\": {}}, \"Hat\": null}");
}

static const sp_field prefab_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_prefab, file_path, "FilePath",
                .doc = "The scene file that this is an instance of. Changing it builds the instance anew."),
    SP_FIELD(sp_prefab, overrides, "Overrides",
             .doc =
                 "Changes to inner entities, by their tag paths or ids. null removes an entity, component or field."),
    SP_FIELD(sp_prefab, is_built, "IsBuilt", .flags = SP_FIELD_STATE, .doc = "Whether its entities have been made."),
};

const sp_component sp_prefab_component = {
    .type = SP_TYPE(sp_prefab, "Prefab", prefab_fields, .validate = validate_prefab,
                    .doc = "Makes the entity an instance of another scene file. Removing it leaves ordinary entities."),
    .tracked = true,
};

static const sp_field instance_fields[] = {
    SP_FIELD_AS(SP_KIND_BITS, sp_instance, content, "Content", .doc = "Which template it was built from."),
    SP_FIELD(sp_instance, own, "Own", .doc = "What the scene stated of it."),
};

const sp_component sp_instance_component = {.type = SP_TYPE(sp_instance, "Instance", instance_fields, .doc = "")};

/// Returns the template of a row's Prefab, or NULL if that does not load.
static const sp_template *check_template(sp_world *world, const sp_value *row, sp_error *err)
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

/// Reads one row that has a Prefab into the world, over `adopted` if that is not null.
static bool build(sp_world *world, sp_value *row, sp_entity adopted, sp_error *err)
{
    const sp_template *template = check_template(world, row, err);
    if (!template) {
        return false;
    }
    sp_problems problems = {0};
    sp_scene_reader reader = {
        .world = world, .name = template->path, .problems = &problems, .adopted = adopted, .first_fault = err};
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
    if (check_spawned_row(sp_world_registry(world), &row, err) && build(world, &row, SP_NO_ENTITY, err)) {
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

/// Marks an instance that could not be built, so that each path is tried once.
typedef struct placeholder {
    sp_entity cube;
    uint64_t path_hash;
} placeholder;

static const sp_component placeholder_component = {.type = {.name = "Placeholder", .size = sizeof(placeholder)}};

static uint64_t path_hash_of(const sp_world *world, sp_entity entity)
{
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    return sp_hash_text(prefab ? sp_or_empty(prefab->file_path) : "");
}

static void add_placeholder(sp_world *world, sp_entity entity)
{
    sp_mesh mesh = sp_mesh_defaults;
    mesh.color = (sp_color){1, 0, 1, 1};
    sp_entity cube = sp_node_spawn_transient(world, entity, PLACEHOLDER_TAG);
    sp_add(world, cube, &sp_mesh_component, &mesh);
    sp_add(world, entity, &placeholder_component, &(placeholder){cube, path_hash_of(world, entity)});
}

/// Takes away all that an instance has from its prefab. The scene's own entities inside it go to its root.
static void dismantle(sp_world *world, sp_entity root, const sp_template *template)
{
    sp_id id = sp_node_id(world, root);
    for (size_t row = 1; row < template->rows.count; row++) {
        sp_entity inner = sp_node_find(world, sp_template_id(template, row, id));
        for (const sp_node *node; (node = sp_node_of(world, inner)) && !sp_entity_is_null(node->first_child);) {
            sp_entity child = node->first_child;
            if (sp_node_of(world, child)->transient) {
                sp_world_delete_entity(world, child);
            } else if (!sp_node_set_parent(world, child, root, NULL)) {
                sp_node_link(world, child, SP_NO_ENTITY);
            }
        }
        sp_world_delete_entity(world, inner);
    }
    const sp_registry *registry = sp_world_registry(world);
    for (size_t i = registry->components.count; i-- > 0;) {
        const sp_component *component = registry->components.items[i];
        if (!component->permanent && component != &sp_prefab_component) {
            sp_remove(world, root, component);
        }
    }
    sp_remove(world, root, &sp_kept_components);
    sp_remove(world, root, &sp_kept_fields);
}

/// `outdated` is what the entity has been built from so far, or NULL. It stays so if the new file does not load.
static void build_in_place(sp_world *world, sp_entity entity, const sp_template *outdated)
{
    sp_arena arena = {0};
    sp_value row = sp_has(world, entity, &sp_instance_component)
                       ? sp_prefab_collapse_one(world, entity, &arena)
                       : sp_scene_entity_to_value(world, entity, SP_SCENE_AUTHORED, &arena);
    row = sp_value_without(&arena, &row, "parent");
    row = sp_value_copy(&arena, &row);
    sp_error err;
    bool ok = check_template(world, &row, &err) != NULL;
    if (ok && outdated) {
        dismantle(world, entity, outdated);
    }
    if (!sp_world_is_alive(world, entity)) { // A removal hook may have deleted it.
        sp_arena_deinit(&arena);
        return;
    }
    if (!ok || !build(world, &row, entity, &err)) {
        sp_log_warn("FILE", "a placeholder stands in for a prefab: %s", err.message);
        add_placeholder(world, entity);
    }
    sp_arena_deinit(&arena);
}

static void follow_prefab(sp_world *world, sp_entity entity)
{
    const placeholder *found = sp_get(world, entity, &placeholder_component);
    bool had_placeholder = found != NULL;
    if (found && found->path_hash == path_hash_of(world, entity)) {
        return;
    }
    sp_world_delete_entity(world, found ? found->cube : SP_NO_ENTITY);
    sp_remove(world, entity, &placeholder_component);
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    const sp_instance *instance = sp_get(world, entity, &sp_instance_component);
    const sp_template *template = instance ? sp_template_find(world, instance->content) : NULL;
    if (!prefab) {
        sp_remove(world, entity, &sp_instance_component);
    } else if (instance && !template && !had_placeholder) { // The scene's load has said why.
        add_placeholder(world, entity);
    } else if (!sp_is_empty(prefab->file_path) &&
               (!prefab->is_built || (template && strcmp(template->path, prefab->file_path) != 0))) {
        build_in_place(world, entity, template);
    }
}

static const sp_resource cursor_resource = {.type = {.size = sizeof(sp_change_cursor)}};

void sp_prefabs_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_change_cursor *cursor = sp_resource_modify(world, &cursor_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_prefab_component, cursor, &entity);) {
        follow_prefab(world, entity);
    }
}
