// From a world's instances back to what a scene file says of them. Each is compared with a pristine instance, built
// in a world apart, so that both have passed through the same setters.
#include "scene/prefab_private.h"

#include "reflect/patch.h"
#include "scene/kept.h"
#include "scene/scene_file.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct collapser {
    const sp_world *world;
    sp_arena *arena;
    sp_map references; ///< From the id of an inner entity to its place in `paths`.
    sp_value paths;
} collapser;

static const sp_template *template_of(const sp_world *world, sp_entity entity)
{
    const sp_instance *instance = sp_get(world, entity, &sp_instance_component);
    return instance && sp_has(world, entity, &sp_prefab_component) ? sp_template_find(world, instance->content) : NULL;
}

static void note_inner_entities(collapser *c, sp_entity entity)
{
    enum {
        PATH_SIZE = 34
    };
    const sp_template *template = template_of(c->world, entity);
    sp_id id = sp_node_id(c->world, entity);
    for (size_t row = 1; template && row < template->rows.count; row++) {
        char *path = sp_arena_alloc(c->arena, PATH_SIZE);
        snprintf(path, PATH_SIZE, "%016" PRIx64 "/%016" PRIx64, id, template->rows.items[row].id);
        sp_map_put(&c->references, sp_template_id(template, row, id), c->paths.count);
        sp_value_append(c->arena, &c->paths, NULL, sp_value_text(path));
    }
}

static sp_world *create_pristine(const collapser *c, const sp_template *template, sp_id id)
{
    sp_arena arena = {0};
    sp_expansion e = {sp_world_registry(c->world), template, id, &SP_EMPTY_TABLE, &arena, NULL, template->path};
    sp_world *pristine = sp_prefab_build_apart(&e, NULL);
    sp_arena_deinit(&arena);
    return pristine ? pristine : sp_world_create(e.registry); // A Lua component may have changed since.
}

static sp_value difference(const collapser *c, const sp_world *pristine, sp_entity entity, const sp_value *pinned)
{
    sp_value now = sp_scene_entity_to_value(c->world, entity, SP_SCENE_AUTHORED, c->arena);
    sp_entity original = pristine ? sp_node_find(pristine, sp_node_id(c->world, entity)) : SP_NO_ENTITY;
    sp_value base = SP_EMPTY_TABLE;
    if (!sp_entity_is_null(original)) {
        base = sp_scene_entity_to_value(pristine, original, SP_SCENE_AUTHORED, c->arena);
        base = sp_value_without(c->arena, &base, "id");
        base = sp_value_copy(c->arena, &base);
    }
    return sp_patch_leading_to(c->arena, &base, &now, pinned);
}

static void append_tags(sp_text *path, const sp_template *template, size_t row)
{
    size_t parent = template->rows.items[row].parent;
    if (parent != 0) {
        append_tags(path, template, parent);
    }
    sp_text_printf(path, "%s%s", parent != 0 ? "/" : "", template->rows.items[row].tag);
}

/// Its tags where they tell it apart, since people can read those; otherwise its id.
static const char *key_for(const collapser *c, const sp_template *template, size_t row)
{
    sp_text path = {0};
    append_tags(&path, template, row);
    bool is_telling = !sp_is_empty(template->rows.items[row].tag) && sp_template_target(template, path.chars) == row;
    const char *key =
        is_telling ? sp_arena_strdup(c->arena, path.chars) : sp_value_hex(c->arena, template->rows.items[row].id).text;
    sp_text_deinit(&path);
    return key;
}

static sp_value override_of(const collapser *c, const sp_world *pristine, sp_id id, const sp_value *stated)
{
    sp_entity entity = sp_node_find(c->world, id);
    if (sp_entity_is_null(entity)) {
        return SP_NIL;
    }
    sp_value pinned = sp_prefab_normalize(sp_world_registry(c->world), stated ? stated : &SP_NIL, c->arena);
    sp_value patch = difference(c, pristine, entity, &pinned);
    return sp_value_without(c->arena, &patch, "id");
}

/// Those that were stated keep their keys and their order, whether or not they have a target.
static sp_value find_overrides(const collapser *c, const sp_world *pristine, sp_entity root)
{
    const sp_template *template = template_of(c->world, root);
    const sp_value *stated = ((const sp_prefab *)sp_get(c->world, root, &sp_prefab_component))->overrides;
    sp_id id = sp_node_id(c->world, root);
    bool *is_done = sp_arena_alloc(c->arena, template->rows.count);
    sp_value overrides = SP_EMPTY_TABLE;
    for (uint32_t i = 0; stated && i < stated->count; i++) {
        sp_value patch = stated->items[i];
        size_t row = sp_template_target(template, patch.key);
        if (row != SIZE_MAX && !is_done[row]) {
            is_done[row] = true;
            patch = override_of(c, pristine, sp_template_id(template, row, id), &patch);
        }
        sp_value_append(c->arena, &overrides, stated->items[i].key, patch);
    }
    for (size_t row = 1; row < template->rows.count; row++) {
        sp_value patch =
            is_done[row] ? SP_EMPTY_TABLE : override_of(c, pristine, sp_template_id(template, row, id), NULL);
        sp_entity parent = sp_node_find(c->world, sp_template_id(template, template->rows.items[row].parent, id));
        if (patch.kind == SP_VALUE_NIL ? !sp_entity_is_null(parent) : patch.count > 0) {
            sp_value_append(c->arena, &overrides, key_for(c, template, row), patch);
        }
    }
    return overrides;
}

static sp_value collapse_instance(const collapser *c, sp_entity entity, const sp_instance *instance)
{
    const sp_template *template = template_of(c->world, entity);
    if (!template) {
        return difference(c, NULL, entity, instance->own);
    }
    sp_world *pristine = create_pristine(c, template, sp_node_id(c->world, entity));
    sp_kept_claim(pristine, template->path, NULL, NULL);
    sp_value row = difference(c, pristine, entity, instance->own);
    sp_value overrides = find_overrides(c, pristine, entity);
    sp_value prefab = sp_value_without(c->arena, sp_value_find(&row, "Prefab"), "Overrides");
    prefab = sp_value_without(c->arena, &prefab, "IsBuilt");
    if (overrides.count > 0) {
        sp_value_append(c->arena, &prefab, "Overrides", overrides);
    }
    sp_value_put(c->arena, &row, "Prefab", prefab);
    sp_world_destroy(pristine);
    return row;
}

sp_value sp_prefab_collapse(const sp_world *world, const sp_entities *entities, const sp_value *rows, sp_arena *arena)
{
    collapser c = {.world = world, .arena = arena, .paths = SP_EMPTY_LIST};
    SP_EACH (const sp_entity, entity, entities) {
        note_inner_entities(&c, *entity);
    }
    sp_value list = SP_EMPTY_LIST;
    for (size_t i = 0; i < entities->count; i++) {
        sp_entity entity = entities->items[i];
        const sp_node *node = sp_node_of(world, entity);
        if (sp_map_find(&c.references, node->id)) {
            continue;
        }
        const sp_instance *instance = sp_get(world, entity, &sp_instance_component);
        bool is_instance = instance && sp_has(world, entity, &sp_prefab_component);
        sp_value row = is_instance ? collapse_instance(&c, entity, instance) : rows->items[i];
        const uint64_t *path = sp_map_find(&c.references, sp_node_id(world, node->parent));
        if (path) {
            sp_value_put(arena, &row, "parent", c.paths.items[*path]);
        }
        sp_value_append(arena, &list, NULL, row);
    }
    sp_map_deinit(&c.references);
    return list;
}

sp_value sp_prefab_collapse_one(const sp_world *world, sp_entity entity, sp_arena *arena)
{
    return collapse_instance(&(collapser){.world = world, .arena = arena}, entity,
                             sp_get(world, entity, &sp_instance_component));
}
