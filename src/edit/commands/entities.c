// Making, naming, arranging and deleting entities.
#include "edit/commands/commands.h"

#include "edit/renames.h"
#include "reflect/patch.h"
#include "reflect/table.h"
#include "scene/prefab.h"
#include "scene/record.h"
#include "scene/scene_file.h"
#include "scene/transform.h"

typedef struct creating {
    char *tag;
    sp_id parent;
    sp_value *components;
    bool selects;
} creating;

static const sp_field create_fields[] = {
    SP_FIELD(creating, tag, "tag", .doc = "Its name."),
    SP_FIELD(creating, parent, "parent", .doc = "With none, it is a root."),
    SP_FIELD(creating, components, "components", .doc = "An object of them, as in a scene."),
    SP_FIELD(creating, selects, "select", .doc = "Whether it becomes the selection."),
};

static const creating create_defaults = {.tag = (char *)"Entity", .selects = true};

static bool add_component(sp_edit *edit, const sp_value *id, const char *name, sp_value fields)
{
    sp_value arguments = SP_TABLE(edit->arena, {"entities", {SP_VALUE_LIST, .items = (sp_value *)id, .count = 1}},
                                  {"component", sp_value_text(name)}, {"fields", fields});
    return sp_edit_run(edit, "component.add", &arguments, NULL);
}

static bool add_components(sp_edit *edit, const sp_value *id, const sp_value *components)
{
    if (components->kind != SP_VALUE_TABLE && (components->kind != SP_VALUE_LIST || components->count > 0)) {
        return sp_fail(edit->err, SP_ERR_TYPE, "components must be an object such as {\"Mesh\": {}}");
    }
    // All are there before any is filled in, as when a scene is read.
    bool ok = true;
    for (uint32_t i = 0; ok && i < components->count; i++) {
        ok = add_component(edit, id, components->items[i].key, SP_NIL);
    }
    for (uint32_t i = 0; ok && i < components->count; i++) {
        ok = add_component(edit, id, components->items[i].key, components->items[i]);
    }
    return ok;
}

static bool create(sp_edit *edit, const void *arguments)
{
    const creating *given = arguments;
    sp_entity parent = SP_NO_ENTITY;
    if (given->parent && !sp_edit_find(edit, given->parent, &parent)) {
        return false;
    }
    sp_id id = sp_edit_new_id(edit);
    sp_entity entity = sp_node_spawn_with_id(edit->world, id, given->tag);
    sp_edit_note_new(edit, entity);
    sp_value name = sp_value_entity(edit->arena, id);
    if (!sp_node_set_parent(edit->world, entity, parent, edit->err) ||
        (given->components && !add_components(edit, &name, given->components))) {
        return false;
    }
    if (given->selects) {
        sp_selection_replace(edit->document, &id, 1);
    }
    sp_value_append(edit->arena, &edit->result, "entity", name);
    return true;
}

typedef struct targeting {
    sp_ids entities;
    char *tag;
} targeting;

static const sp_field delete_fields[] = {SP_TARGETS_FIELD(targeting, entities)};

static const sp_field rename_fields[] = {
    SP_TARGETS_FIELD(targeting, entities),
    SP_FIELD(targeting, tag, "tag", .doc = "The new name."),
};

static bool delete_trees(sp_edit *edit, const void *arguments)
{
    sp_ids targets;
    if (!sp_edit_targets(edit, &((const targeting *)arguments)->entities, true, &targets)) {
        return false;
    }
    SP_EACH (const sp_id, id, &targets) {
        sp_edit_touch_tree(edit, sp_node_find(edit->world, *id));
    }
    SP_EACH (const sp_id, id, &targets) {
        sp_world_delete_entity(edit->world, sp_node_find(edit->world, *id));
    }
    return true;
}

static bool set_tags(sp_edit *edit, const void *arguments)
{
    const targeting *given = arguments;
    sp_ids targets;
    if (!sp_edit_targets(edit, &given->entities, false, &targets)) {
        return false;
    }
    SP_EACH (const sp_id, id, &targets) {
        if (!sp_edit_rename_entity(edit, sp_node_find(edit->world, *id), given->tag)) {
            return false;
        }
    }
    return true;
}

typedef struct arranging {
    sp_ids entities;
    sp_id parent, before;
    bool keeps_place;
} arranging;

static const sp_field arrange_fields[] = {
    SP_TARGETS_FIELD(arranging, entities),
    SP_FIELD(arranging, parent, "parent", .doc = "With none, they become roots."),
    SP_FIELD(arranging, before, "before",
             .doc = "The child of that which they go in front of; with none, they go last."),
    SP_FIELD(arranging, keeps_place, "keepPlace", .doc = "They stay where they are in the world."),
};

static const arranging arrange_defaults = {.keeps_place = true};

static void list_children(const sp_world *world, sp_entity parent, sp_entities *children)
{
    sp_entities all = {0};
    if (sp_entity_is_null(parent)) {
        sp_node_list(world, &all);
    }
    const sp_node *above = sp_node_of(world, parent);
    for (sp_entity at = above ? above->first_child : SP_NO_ENTITY; !sp_entity_is_null(at);
         at = sp_node_of(world, at)->next_sibling) {
        sp_array_push(&all, at);
    }
    SP_EACH (const sp_entity, entity, &all) {
        const sp_node *node = sp_node_of(world, *entity);
        if (!node->transient && sp_entity_equal(node->parent, parent)) {
            sp_array_push(children, *entity);
        }
    }
    sp_node_sort(world, children);
    sp_array_deinit(&all);
}

static sp_ids wanted_order(const sp_world *world, const sp_entities *siblings, const sp_ids *moved, sp_id before)
{
    sp_map is_moved = {0};
    SP_EACH (const sp_id, id, moved) {
        sp_map_put(&is_moved, *id, 1);
    }
    sp_ids order = {0};
    for (size_t i = 0; i <= siblings->count; i++) {
        sp_id id = i < siblings->count ? sp_node_id(world, siblings->items[i]) : 0;
        for (size_t m = 0; id == before && m < moved->count; m++) {
            sp_array_push(&order, moved->items[m]);
        }
        if (id != 0 && !sp_map_find(&is_moved, id)) {
            sp_array_push(&order, id);
        }
    }
    sp_map_deinit(&is_moved);
    return order;
}

/// The siblings trade their places in the scene among themselves, so that no other entity's changes.
static void reorder(sp_edit *edit, sp_entity parent, const sp_ids *moved, sp_id before)
{
    sp_world *world = edit->world;
    sp_entities siblings = {0};
    list_children(world, parent, &siblings);
    sp_ids order = wanted_order(world, &siblings, moved, before);
    SP_ARRAY(sp_record) records = {0};
    for (size_t i = 0; i < order.count; i++) {
        const sp_node *holder = sp_node_of(world, siblings.items[i]);
        if (holder->id != order.items[i]) {
            sp_edit_touch(edit, sp_node_find(world, order.items[i]));
            sp_array_push(&records, sp_record_of(world, order.items[i]));
            records.items[records.count - 1].order = holder->order;
        }
    }
    const sp_record **pointers = sp_arena_alloc(edit->arena, records.count * sizeof(sp_record *));
    for (size_t i = 0; i < records.count; i++) {
        pointers[i] = &records.items[i];
    }
    sp_records_restore(world, pointers, records.count);
    SP_EACH (sp_record, record, &records) {
        sp_record_deinit(record);
    }
    sp_array_deinit(&records);
    sp_array_deinit(&order);
    sp_array_deinit(&siblings);
}

static bool move_under(sp_edit *edit, sp_entity entity, sp_entity parent, bool keeps_place)
{
    sp_world *world = edit->world;
    if (sp_entity_equal(sp_node_of(world, entity)->parent, parent)) {
        return true;
    }
    if (sp_prefab_holds(world, entity)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT,
                       "\"%.60s\" is part of a prefab; remove the instance's Prefab to move it",
                       sp_node_tag(world, entity));
    }
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_edit_touch(edit, entity);
    if (!sp_node_set_parent(world, entity, parent, edit->err)) {
        return false;
    }
    sp_node_link_in_order(world, entity, parent);
    return !keeps_place || sp_edit_place(edit, entity, &pose);
}

static bool arrange(sp_edit *edit, const void *arguments)
{
    const arranging *given = arguments;
    sp_entity parent = SP_NO_ENTITY;
    sp_entity before = SP_NO_ENTITY;
    sp_ids targets;
    if (!sp_edit_targets(edit, &given->entities, true, &targets) ||
        (given->parent && !sp_edit_find(edit, given->parent, &parent)) ||
        (given->before && !sp_edit_find(edit, given->before, &before))) {
        return false;
    }
    if (given->before && !sp_entity_equal(sp_node_of(edit->world, before)->parent, parent)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "`before` is not a child of `parent`");
    }
    SP_EACH (const sp_id, id, &targets) {
        if (!move_under(edit, sp_node_find(edit->world, *id), parent, given->keeps_place)) {
            return false;
        }
    }
    reorder(edit, parent, &targets, given->before);
    return true;
}

typedef struct getting {
    sp_id entity;
    bool is_whole;
} getting;

static const sp_field get_fields[] = {
    SP_FIELD(getting, entity, "entity", .doc = "Which one."),
    SP_FIELD(getting, is_whole, "all", .doc = "Gives every field, and not only those that a scene would hold."),
};

static bool get(sp_edit *edit, const void *arguments)
{
    const getting *given = arguments;
    sp_entity entity;
    if (!sp_edit_find(edit, given->entity, &entity)) {
        return false;
    }
    sp_document_settle(edit->document);
    sp_value row = sp_scene_entity_to_value(edit->world, entity,
                                            given->is_whole ? SP_SCENE_SNAPSHOT : SP_SCENE_AUTHORED, edit->arena);
    edit->result = sp_value_copy(edit->arena, &row);
    sp_value_put(edit->arena, &edit->result, "id", sp_value_entity(edit->arena, given->entity));
    sp_id parent = sp_node_id(edit->world, sp_node_of(edit->world, entity)->parent);
    if (parent) {
        sp_value_put(edit->arena, &edit->result, "parent", sp_value_entity(edit->arena, parent));
    }
    return true;
}

static bool list(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    sp_arena *arena = edit->arena;
    sp_entities entities = {0};
    sp_node_list(edit->world, &entities);
    sp_value rows = SP_EMPTY_LIST;
    SP_EACH (const sp_entity, entity, &entities) {
        const sp_node *node = sp_node_of(edit->world, *entity);
        sp_value row = SP_EMPTY_TABLE;
        sp_value_append(arena, &row, "id", sp_value_entity(arena, node->id));
        sp_value_append(arena, &row, "tag", sp_value_text(sp_arena_strdup(arena, sp_or_empty(node->tag))));
        sp_value_append(arena, &row, "parent", sp_value_entity(arena, sp_node_id(edit->world, node->parent)));
        sp_value_append(arena, &rows, NULL, row);
    }
    sp_value_append(arena, &edit->result, "entities", rows);
    sp_array_deinit(&entities);
    return true;
}

static const sp_edit_command create_command = {
    SP_TYPE(creating, "entity.create", create_fields, .defaults = &create_defaults, .doc = "Makes an `entity`."),
    create, "Create"};

static const sp_edit_command delete_command = {
    SP_TYPE(targeting, "entity.delete", delete_fields, .doc = "Deletes entities, with their descendants."),
    delete_trees, "Delete"};

static const sp_edit_command rename_command = {
    SP_TYPE(targeting, "entity.rename", rename_fields, .doc = "Sets their tags. Cutscenes follow."), set_tags,
    "Rename"};

static const sp_edit_command arrange_command = {SP_TYPE(arranging, "entity.reparent", arrange_fields,
                                                        .defaults = &arrange_defaults,
                                                        .doc = "Moves entities in the hierarchy."),
                                                arrange, "Reparent"};

static const sp_edit_command get_command = {
    SP_TYPE(getting, "entity.get", get_fields, .doc = "Gives an entity in the form of a scene's."), get, "Get Entity"};

static const sp_edit_command list_command = {
    SP_NO_ARGUMENTS("entity.list",
                    .doc = "Gives the `id`, `tag` and `parent` of all `entities`, in the scene's order."),
    list, "List Entities"};

const sp_edit_command *const sp_entity_commands[] = {
    &create_command, &delete_command, &rename_command, &arrange_command, &get_command, &list_command, NULL,
};
