// Turning entities into a prefab, and an instance of it.
#include "edit/commands/commands.h"

#include "core/path.h"
#include "edit/amend.h"
#include "edit/project_files.h"
#include "reflect/id.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/table.h"
#include "scene/prefab.h"
#include "scene/record.h"
#include "scene/scene_file.h"
#include "scene/transform.h"

#include <string.h>

enum {
    ID_DIGITS = 16,
};

typedef struct making {
    sp_ids entities;
    char *path;
} making;

static const sp_field create_fields[] = {
    SP_TARGETS_FIELD(making, entities),
    SP_FIELD(making, path, "path", .doc = "A new .json file, such as \"assets/prefabs/lamp.json\"."),
};

/// Puts several under a new entity, named after the file, where the first of them is.
static bool gather(sp_edit *edit, const sp_ids *targets, const char *path, sp_id *root)
{
    sp_arena *arena = edit->arena;
    sp_entity first = sp_node_find(edit->world, targets->items[0]);
    sp_pose pose = {sp_transform_world_position(edit->world, first), SP_QUAT_IDENTITY, {1, 1, 1}};
    const char *name = sp_path_name(path);
    sp_value tag = sp_value_text(sp_arena_strndup(arena, name, strlen(name) - strlen(".json")));
    sp_value above = sp_value_entity(arena, sp_node_id(edit->world, sp_node_of(edit->world, first)->parent));
    sp_value creation = SP_TABLE(arena, {"tag", tag}, {"parent", above});
    sp_value made;
    if (!sp_edit_run(edit, "entity.create", &creation, &made)) {
        return false;
    }
    *root = sp_value_find(&made, "entity")->redirected_id;
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, targets) {
        sp_value_append(arena, &list, NULL, sp_value_entity(arena, *id));
    }
    sp_value arrangement = SP_TABLE(arena, {"entities", list}, {"parent", sp_value_entity(arena, *root)});
    return sp_edit_place(edit, sp_node_find(edit->world, *root), &pose) &&
           sp_edit_run(edit, "entity.reparent", &arrangement, NULL);
}

/// `inner_ids` gets the id that each entity below the root will have in the instance.
static bool write_file(sp_edit *edit, sp_entity root, const char *path, sp_map *inner_ids)
{
    sp_arena *arena = edit->arena;
    sp_entities entities = {0};
    for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(edit->world, root, at)) {
        const sp_node *node = sp_node_of(edit->world, at);
        if (!node->transient) {
            sp_array_push(&entities, at);
        }
        if (!node->transient && entities.count > 1) {
            sp_map_put(inner_ids, node->id, sp_id_within(sp_node_id(edit->world, root), node->id));
        }
    }
    sp_value rows = sp_scene_entities_to_value(edit->world, &entities, SP_SCENE_AUTHORED, arena);
    sp_value *top = &rows.items[0];
    *top = sp_value_without(arena, top, "parent");
    const sp_value *transform = sp_value_find(top, "Transform");
    if (transform) {
        sp_value_put(arena, top, "Transform", sp_value_without(arena, transform, "Position"));
    }
    sp_value scene = SP_TABLE(arena, {"version", sp_value_int(SP_SCENE_VERSION)}, {"entities", rows});
    sp_text text = {0};
    sp_json_append_file(&text, &scene);
    bool ok = sp_edit_create_file(edit, path, text.chars, text.length);
    sp_text_deinit(&text);
    sp_array_deinit(&entities);
    return ok;
}

static bool replace_with_instance(sp_edit *edit, sp_id id, const char *path)
{
    sp_arena *arena = edit->arena;
    sp_edit_touch_tree(edit, sp_node_find(edit->world, id));
    sp_record old = sp_record_of(edit->world, id);
    sp_value row = SP_TABLE(arena, {"id", sp_value_hex(arena, id)},
                            {"Prefab", SP_TABLE(arena, {"FilePath", sp_value_text(path)})});
    const sp_value *position = sp_value_find(sp_value_find(old.row, "Transform"), "Position");
    if (position) {
        sp_value_append(arena, &row, "Transform", SP_TABLE(arena, {"Position", *position}));
    }
    sp_world_delete_entity(edit->world, sp_node_find(edit->world, id));
    bool ok =
        sp_scene_add_entities(edit->world, &(sp_value){SP_VALUE_LIST, .items = &row, .count = 1}, path, edit->err);
    if (ok) {
        sp_edit_note_new(edit, sp_node_find(edit->world, id));
        sp_record fresh = sp_record_of(edit->world, id);
        fresh.parent = old.parent;
        fresh.order = old.order;
        sp_records_restore(edit->world, &(const sp_record *){&fresh}, 1);
        sp_record_deinit(&fresh);
    }
    sp_record_deinit(&old);
    return ok;
}

static const char *inner_id(const void *inner_ids, sp_arena *arena, const char *key, const char *text)
{
    sp_value value = sp_value_text(text);
    sp_id id = 0;
    bool is_id = strlen(text) >= ID_DIGITS && !sp_same_name(sp_or_empty(key), "tag") && sp_id_read(&value, &id);
    const uint64_t *fresh = is_id && id != 0 ? sp_map_find(inner_ids, id) : NULL;
    return fresh ? sp_value_hex(arena, *fresh).text : NULL;
}

static bool create(sp_edit *edit, const void *arguments)
{
    const making *given = arguments;
    const char *path = sp_edit_project_path(edit, given->path);
    sp_ids targets;
    if (!path || !sp_edit_targets(edit, &given->entities, true, &targets)) {
        return false;
    }
    if (!sp_path_has_extension(path, ".json")) {
        return sp_fail(edit->err, SP_ERR_RANGE, "%s: a prefab's name ends in .json", path);
    }
    sp_id root = targets.items[0];
    if (sp_prefab_holds(edit->world, sp_node_find(edit->world, root))) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "\"%.60s\" is part of a prefab already",
                       sp_node_tag(edit->world, sp_node_find(edit->world, root)));
    }
    sp_map inner_ids = {0};
    bool ok = (targets.count == 1 || gather(edit, &targets, path, &root)) &&
              write_file(edit, sp_node_find(edit->world, root), path, &inner_ids) &&
              replace_with_instance(edit, root, path);
    if (ok) {
        sp_edit_amend_scene(edit, &(sp_amendment){inner_id, &inner_ids});
        sp_selection_replace(edit->document, &root, 1);
        sp_value_append(edit->arena, &edit->result, "entity", sp_value_entity(edit->arena, root));
    }
    sp_map_deinit(&inner_ids);
    return ok;
}

static const sp_edit_command create_command = {
    SP_TYPE(making, "prefab.create", create_fields,
            .doc = "Writes entities as a prefab, and leaves an instance, the `entity`, in their place."),
    create, "Make Prefab"};

const sp_edit_command *const sp_prefab_commands[] = {&create_command, NULL};
