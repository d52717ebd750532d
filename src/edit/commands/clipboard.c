// Copying entities as a small scene, and adding such a scene under new ids.
#include "edit/commands/commands.h"

#include "reflect/id.h"
#include "reflect/patch.h"
#include "scene/scene_file.h"
#include "scene/scene_reader.h"
#include "scene/transform.h"

#include <string.h>

enum {
    ID_DIGITS = 16,
};

typedef struct clipping {
    sp_ids entities;
    sp_value *scene;
    sp_id parent;
} clipping;

static const sp_field copy_fields[] = {SP_TARGETS_FIELD(clipping, entities)};

static const sp_field paste_fields[] = {
    SP_FIELD(clipping, scene, "scene", .doc = "What entity.copy gave, or any scene."),
    SP_FIELD(clipping, parent, "parent", .doc = "For its roots; with none, they stay roots."),
};

/// The trees as a scene's list, of values that outlast changes to the world.
static sp_value rows_of(sp_edit *edit, const sp_ids *roots)
{
    sp_entities entities = {0};
    SP_EACH (const sp_id, id, roots) {
        sp_entity root = sp_node_find(edit->world, *id);
        for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(edit->world, root, at)) {
            if (!sp_node_of(edit->world, at)->transient) {
                sp_array_push(&entities, at);
            }
        }
    }
    sp_value rows = sp_scene_entities_to_value(edit->world, &entities, SP_SCENE_AUTHORED, edit->arena);
    sp_array_deinit(&entities);
    return sp_value_copy(edit->arena, &rows);
}

/// Points whatever names one of the old ids, in full, at the new.
static void redirect(sp_arena *arena, sp_value *value, const sp_map *fresh_ids)
{
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        redirect(arena, &value->items[i], fresh_ids);
    }
    const char *text = value->kind == SP_VALUE_TEXT ? value->text : "";
    if (strspn(text, "0123456789abcdef") != ID_DIGITS || (text[ID_DIGITS] != '\0' && text[ID_DIGITS] != '/')) {
        return;
    }
    sp_id old = strtoull(text, NULL, 16);
    const uint64_t *fresh = old ? sp_map_find(fresh_ids, old) : NULL;
    if (fresh) {
        char *copy = sp_arena_strdup(arena, text);
        value->text = memcpy(copy, sp_value_hex(arena, *fresh).text, ID_DIGITS);
        value->redirected_id = 0;
    }
}

/// The id of the row that a parent names: itself, or the instance that it is inside.
static sp_id row_named(const sp_value *parent)
{
    sp_id id = 0;
    if (sp_scene_is_inner_reference(parent)) {
        return strtoull(parent->text, NULL, 16);
    }
    return sp_id_read(parent, &id) ? id : 0;
}

/// Gives every row a new id, and takes the roots from their parents. It lists those roots, and what they hung from.
static void renumber(sp_edit *edit, sp_value *rows, sp_ids *roots, sp_ids *parents)
{
    sp_map fresh_ids = {0};
    sp_id *ids = sp_arena_alloc(edit->arena, rows->count * sizeof *ids);
    for (uint32_t i = 0; i < rows->count; i++) {
        sp_id old = 0;
        ids[i] = sp_edit_new_id(edit);
        if (sp_id_read(sp_value_find(&rows->items[i], "id"), &old) && old != 0) {
            sp_map_put(&fresh_ids, old, ids[i]);
        }
    }
    for (uint32_t i = 0; i < rows->count && rows->items[i].kind == SP_VALUE_TABLE; i++) {
        sp_value *row = &rows->items[i];
        const sp_value *parent = sp_value_find(row, "parent");
        sp_id above = row_named(parent);
        const uint64_t *fresh_parent = above ? sp_map_find(&fresh_ids, above) : NULL;
        if (!fresh_parent) {
            sp_array_push(roots, ids[i]);
            sp_array_push(parents, above);
            *row = sp_value_without(edit->arena, row, "parent");
        } else if (!sp_scene_is_inner_reference(parent)) {
            sp_value_put(edit->arena, row, "parent", sp_value_hex(edit->arena, *fresh_parent));
        }
        redirect(edit->arena, row, &fresh_ids);
        sp_value_put(edit->arena, row, "id", sp_value_hex(edit->arena, ids[i]));
    }
    sp_map_deinit(&fresh_ids);
}

/// With no `parent`, each root goes under the one that its row named.
static bool add_rows(sp_edit *edit, sp_value *rows, const sp_id *parent)
{
    sp_ids roots = {0};
    sp_ids parents = {0};
    renumber(edit, rows, &roots, &parents);
    bool ok = sp_scene_add_entities(edit->world, rows, "the pasted scene", edit->err);
    for (uint32_t i = 0; ok && i < rows->count; i++) {
        // Not only the roots: a row whose parent is in a missing prefab has none either.
        sp_entity entity = sp_node_find(edit->world, row_named(sp_value_find(&rows->items[i], "id")));
        const sp_node *node = sp_node_of(edit->world, entity);
        if (node && sp_entity_is_null(node->parent)) {
            sp_edit_note_new(edit, entity);
        }
    }
    for (size_t i = 0; ok && i < roots.count; i++) {
        sp_entity above = sp_node_find(edit->world, parent ? *parent : parents.items[i]);
        ok = sp_node_set_parent(edit->world, sp_node_find(edit->world, roots.items[i]), above, edit->err);
    }
    if (ok) {
        sp_edit_give_entities(edit, &roots, true);
    }
    sp_array_deinit(&parents);
    sp_array_deinit(&roots);
    return ok;
}

/// A copy has no parent, so it says where in the world it is.
static void detach(sp_edit *edit, sp_value *row, sp_entity entity)
{
    sp_arena *arena = edit->arena;
    sp_pose pose = sp_transform_world_pose(edit->world, entity);
    sp_value transform = SP_EMPTY_TABLE;
    sp_value_append(arena, &transform, "Position", sp_value_vec3(arena, pose.position));
    sp_value_append(arena, &transform, "Rotation",
                    sp_value_vec3(arena, sp_vec3_scale(sp_quat_to_euler(pose.rotation), sp_degrees(1))));
    sp_value_append(arena, &transform, "Scale", sp_value_vec3(arena, pose.scale));
    *row = sp_value_without(arena, row, "parent");
    sp_value_put(arena, row, "Transform", transform);
}

static bool copy(sp_edit *edit, const void *arguments)
{
    sp_ids roots;
    if (!sp_edit_targets(edit, &((const clipping *)arguments)->entities, true, &roots)) {
        return false;
    }
    sp_value rows = rows_of(edit, &roots);
    for (uint32_t i = 0, root = 0; i < rows.count && root < roots.count; i++) {
        if (row_named(sp_value_find(&rows.items[i], "id")) != roots.items[root]) {
            continue;
        }
        if (sp_value_find(&rows.items[i], "parent")) {
            detach(edit, &rows.items[i], sp_node_find(edit->world, roots.items[root]));
        }
        root++;
    }
    sp_value scene = SP_EMPTY_TABLE;
    sp_value_append(edit->arena, &scene, "version", sp_value_int(SP_SCENE_VERSION));
    sp_value_append(edit->arena, &scene, "entities", rows);
    sp_value_append(edit->arena, &edit->result, "scene", scene);
    return true;
}

static bool paste(sp_edit *edit, const void *arguments)
{
    const clipping *given = arguments;
    const sp_value *list = sp_scene_find_entities(given->scene ? given->scene : &SP_NIL, edit->err);
    if (!list || (given->parent && !sp_edit_find(edit, given->parent, &(sp_entity){0}))) {
        return false;
    }
    sp_value rows = sp_value_copy(edit->arena, list);
    return add_rows(edit, &rows, &given->parent);
}

static bool duplicate(sp_edit *edit, const void *arguments)
{
    sp_ids roots;
    if (!sp_edit_targets(edit, &((const clipping *)arguments)->entities, true, &roots)) {
        return false;
    }
    sp_value rows = rows_of(edit, &roots);
    return add_rows(edit, &rows, NULL);
}

static const sp_edit_command copy_command = {
    SP_TYPE(clipping, "entity.copy", copy_fields, .doc = "Gives entities, with their descendants, as a `scene`."), copy,
    "Copy"};

static const sp_edit_command paste_command = {
    SP_TYPE(clipping, "entity.paste", paste_fields,
            .doc = "Adds a scene under new ids, and selects and gives its root `entities`."),
    paste, "Paste"};

static const sp_edit_command duplicate_command = {
    SP_TYPE(clipping, "entity.duplicate", copy_fields,
            .doc = "Adds copies under the same parents, and selects and gives those `entities`."),
    duplicate, "Duplicate"};

const sp_edit_command *const sp_clipboard_commands[] = {&copy_command, &paste_command, &duplicate_command, NULL};
