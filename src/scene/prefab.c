// The Prefab component, and instances that follow changes to it during play.
#include "scene/prefab_private.h"

#include "core/hash.h"
#include "core/log.h"
#include "ecs/changes.h"
#include "reflect/patch.h"
#include "scene/kept.h"
#include "scene/mesh.h"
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
             .doc = "Changes to inner entities, by their tag paths or ids. null removes an entity, component or field. "
                    "Changing it makes them anew."),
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
    SP_FIELD(sp_instance, overrides, "Overrides", .doc = "Those that it was built with."),
};

const sp_component sp_instance_component = {.type = SP_TYPE(sp_instance, "Instance", instance_fields, .doc = "")};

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

/// An entity that hung from a part of an instance when that was taken down.
typedef struct guest {
    sp_entity entity;
    sp_id host;
} guest;

typedef SP_ARRAY(guest) guest_list;

/// Hangs each from the part that has its old host's id, if there is one, and frees the list.
static void return_guests(sp_world *world, guest_list *guests)
{
    SP_EACH (const guest, g, guests) {
        sp_entity host = sp_node_find(world, g->host);
        if (!sp_entity_is_null(host) && sp_world_is_alive(world, g->entity)) {
            sp_node_set_parent(world, g->entity, host, NULL);
        }
    }
    sp_array_deinit(guests);
}

/// Deletes an instance's inner entities. The scene's own entities among them go to its root.
static void remove_parts(sp_world *world, sp_entity root, const sp_template *template, guest_list *guests)
{
    sp_id id = sp_node_id(world, root);
    for (size_t row = 1; row < template->rows.count; row++) {
        sp_entity inner = sp_node_find(world, sp_template_id(template, row, id));
        for (const sp_node *node; (node = sp_node_of(world, inner)) && !sp_entity_is_null(node->first_child);) {
            sp_entity child = node->first_child;
            if (sp_node_of(world, child)->transient) {
                sp_world_delete_entity(world, child);
                continue;
            }
            sp_array_push(guests, (guest){child, sp_node_id(world, inner)});
            if (!sp_node_set_parent(world, child, root, NULL)) {
                sp_node_link(world, child, SP_NO_ENTITY);
            }
        }
        sp_world_delete_entity(world, inner);
    }
}

/// Whether a script has changed the Overrides of an instance since it was built.
static bool has_new_overrides(const sp_world *world, sp_entity entity)
{
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    const sp_instance *instance = sp_get(world, entity, &sp_instance_component);
    if (!instance || !prefab->overrides || !instance->overrides) {
        return instance && prefab->overrides != instance->overrides;
    }
    return !sp_value_equal(prefab->overrides, instance->overrides);
}

/// Tries the row in a world apart, so that a fault is known before anything is taken down.
static bool can_build(const sp_expansion *e, sp_error *err)
{
    sp_world *trial = sp_prefab_build_apart(e, err);
    bool ok = trial != NULL;
    sp_world_destroy(trial);
    return ok;
}

static void strip_root(sp_world *world, sp_entity root)
{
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
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    if (has_new_overrides(world, entity)) {
        sp_value_put(&arena, sp_value_find(&row, "Prefab"), "Overrides",
                     prefab->overrides ? *prefab->overrides : SP_EMPTY_TABLE);
    }
    row = sp_value_copy(&arena, &row);
    sp_error err;
    const sp_template *template = sp_prefab_check_template(world, &row, &err);
    sp_expansion e = {sp_world_registry(world), template, sp_node_id(world, entity), &row, &arena};
    e.file = template ? template->path : NULL;
    bool ok = template && (!outdated || can_build(&e, &err));
    guest_list guests = {0};
    if (ok && outdated) {
        remove_parts(world, entity, outdated, &guests);
        strip_root(world, entity);
    }
    // A removal hook may have deleted it.
    if (sp_world_is_alive(world, entity) && (!ok || !sp_prefab_build(world, &row, entity, &err))) {
        sp_log_warn("FILE", "a placeholder stands in for a prefab: %s", err.message);
        add_placeholder(world, entity);
    }
    return_guests(world, &guests);
    sp_arena_deinit(&arena);
}

/// Makes the inner entities anew. The root stays as it is, so that a car, say, drives on.
static void replace_parts(sp_world *world, sp_entity root, const sp_expansion *e)
{
    guest_list guests = {0};
    sp_value list = SP_EMPTY_LIST;
    sp_prefab_expand(e, &list);
    sp_value bare_root = SP_EMPTY_TABLE;
    sp_value_append(e->arena, &bare_root, "id", sp_value_hex(e->arena, e->id));
    sp_value_append(e->arena, &bare_root, "tag", sp_value_text(sp_arena_strdup(e->arena, sp_node_tag(world, root))));
    sp_value_append(e->arena, &list, NULL, bare_root);
    remove_parts(world, root, e->template, &guests);
    if (sp_world_is_alive(world, root)) {
        sp_scene_reader reader = {.world = world, .name = e->file, .problems = e->problems, .adopted = root};
        reader.unknown = (sp_unknown_keys){.warnings = e->problems, .file = e->file};
        sp_scene_read_entities(&reader, &list);
        sp_arena_deinit(&reader.scratch);
    }
    return_guests(world, &guests);
}

static void replace_value(sp_value **target, const sp_value *value)
{
    free(*target);
    *target = sp_value_clone(value);
}

static void follow_overrides(sp_world *world, sp_entity root, const sp_template *template)
{
    sp_arena arena = {0};
    sp_value prefab = sp_component_get(world, root, &sp_prefab_component, &arena);
    sp_value row = SP_EMPTY_TABLE;
    sp_value_append(&arena, &row, "Prefab", sp_value_copy(&arena, &prefab));
    sp_expansion e = {sp_world_registry(world), template, sp_node_id(world, root), &row, &arena, NULL, template->path};
    e.is_repeat = true;
    sp_prefab *stated = sp_modify(world, root, &sp_prefab_component);
    sp_instance *instance = sp_modify(world, root, &sp_instance_component);
    sp_error err;
    if (can_build(&e, &err)) {
        replace_value(&instance->overrides, stated->overrides);
        sp_problems problems = {0};
        e.problems = &problems;
        replace_parts(world, root, &e);
        sp_problems_log(&problems, "FILE");
        sp_problems_deinit(&problems);
    } else {
        sp_log_warn("FILE", "\"%s\" keeps the Overrides that it had: %s", sp_node_tag(world, root), err.message);
        replace_value(&stated->overrides, instance->overrides);
    }
    sp_arena_deinit(&arena);
}

/// A snapshot does not say what an instance was built from. The file as it is now serves, if it loads.
static void resume_instance(sp_world *world, sp_entity entity, const sp_prefab *prefab)
{
    const sp_template *template = sp_template_get(world, prefab->file_path);
    if (!template->is_broken) {
        sp_add(world, entity, &sp_instance_component, &(sp_instance){template->content, NULL, prefab->overrides});
    }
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
    } else if (sp_is_empty(prefab->file_path)) {
        return;
    } else if (!prefab->is_built || (template && strcmp(template->path, prefab->file_path) != 0)) {
        build_in_place(world, entity, template);
    } else if (template && has_new_overrides(world, entity)) {
        follow_overrides(world, entity, template);
    } else if (!instance) {
        resume_instance(world, entity, prefab);
    }
}

static const sp_template *template_of(const sp_world *world, sp_entity entity)
{
    const sp_instance *instance = sp_get(world, entity, &sp_instance_component);
    return instance ? sp_template_find(world, instance->content) : NULL;
}

bool sp_prefab_is_outdated(const sp_world *world, sp_entity entity)
{
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    const sp_template *template = template_of(world, entity);
    return prefab && (!prefab->is_built || !template || strcmp(template->path, sp_or_empty(prefab->file_path)) != 0 ||
                      has_new_overrides(world, entity));
}

bool sp_prefab_holds(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    for (sp_entity above = node->parent; !sp_entity_is_null(above); above = sp_node_of(world, above)->parent) {
        const sp_template *template = template_of(world, above);
        for (size_t row = 1; template && row < template->rows.count; row++) {
            if (sp_template_id(template, row, sp_node_id(world, above)) == node->id) {
                return true;
            }
        }
    }
    return false;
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
