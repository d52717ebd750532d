#include "game/save/changes.h"

#include "core/text.h"
#include "ecs/fields.h"
#include "reflect/id.h"
#include "reflect/patch.h"
#include "scene/entity_state.h"
#include "scene/interiors.h"
#include "scene/scene_file.h"

typedef struct applier {
    sp_world *exterior;
    const char *name;
    sp_problems *problems;
    sp_arena arena;
} applier;

/// One world's part of the save.
typedef struct record {
    sp_world *world; ///< NULL if the scene no longer has it.
    const sp_value *sections, *changed, *moved, *added;
    sp_value arriving; ///< Whole rows, of what was moved and added.
} record;

static void warn(const applier *a, const sp_error *err)
{
    sp_problems_warn(a->problems, "%s: %s; that part of the save is passed over", a->name, err->message);
}

/// An empty list if the table has no child of that name and kind.
static const sp_value *child_of(const sp_value *table, const char *key, sp_value_kind kind)
{
    static const sp_value nothing = {.kind = SP_VALUE_LIST};
    const sp_value *child = sp_value_find(table, key);
    return child && child->kind == kind ? child : &nothing;
}

static sp_id id_at(const sp_value *table, const char *key)
{
    sp_id id = 0;
    return sp_id_read(sp_value_find(table, key), &id) ? id : 0;
}

static sp_value only(const sp_value *field, sp_arena *arena)
{
    sp_value table = SP_EMPTY_TABLE;
    sp_value_append(arena, &table, field->key, *field);
    return table;
}

/// If the fields are refused together, each is tried alone, so that one bad value costs no others.
static void set_section(applier *a, sp_world *world, const sp_value *fields)
{
    const sp_resource *section = sp_registry_find_section(sp_world_registry(world), fields->key);
    sp_unknown_keys unknown = {0};
    if (!section || fields->kind != SP_VALUE_TABLE || sp_section_set(world, section, fields, &unknown, NULL)) {
        return;
    }
    for (uint32_t i = 0; i < fields->count; i++) {
        sp_value one = only(&fields->items[i], &a->arena);
        sp_error err;
        if (!sp_section_set(world, section, &one, &unknown, &err)) {
            warn(a, &err);
        }
    }
}

static void set_component(applier *a, sp_world *world, sp_entity entity, const sp_component *component,
                          const sp_value *fields)
{
    sp_place place = {.parent = &(sp_place){.key = sp_node_tag(world, entity)}, .key = component->type.name};
    sp_unknown_keys unknown = {0};
    if (fields->kind != SP_VALUE_TABLE || sp_component_set(world, entity, component, fields, &place, &unknown, NULL)) {
        return;
    }
    for (uint32_t i = 0; i < fields->count; i++) {
        sp_value one = only(&fields->items[i], &a->arena);
        sp_error err;
        if (!sp_component_set(world, entity, component, &one, &place, &unknown, &err)) {
            warn(a, &err);
        }
    }
}

/// All but its parent, which may not be there yet.
static void change_entity(applier *a, sp_world *world, sp_entity entity, const sp_value *row)
{
    for (uint32_t i = 0; i < row->count; i++) {
        const sp_value *part = &row->items[i];
        const sp_component *component = sp_registry_find(sp_world_registry(world), part->key);
        if (sp_same_name(part->key, "tag")) {
            sp_node_set_tag(world, entity, part->kind == SP_VALUE_TEXT ? part->text : NULL);
        } else if (sp_same_name(part->key, "parent")) {
            sp_node_set_parent(world, entity, SP_NO_ENTITY, NULL);
        } else if (component && part->kind != SP_VALUE_NIL) {
            set_component(a, world, entity, component, part);
        } else if (component && !component->permanent) {
            sp_remove(world, entity, component);
        }
    }
}

/// An entity that the scene has lost is passed over in silence.
static void change_entities(applier *a, const sp_value *rows)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        sp_world *world = a->exterior;
        sp_entity entity = sp_node_find_anywhere(&world, id_at(&rows->items[i], "id"));
        if (!sp_entity_is_null(entity)) {
            change_entity(a, world, entity, &rows->items[i]);
        }
    }
}

static void set_parents(const applier *a, const sp_value *rows)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        sp_world *world = a->exterior;
        sp_entity entity = sp_node_find_anywhere(&world, id_at(&rows->items[i], "id"));
        sp_entity parent = sp_node_find(world, id_at(&rows->items[i], "parent"));
        if (!sp_entity_is_null(entity) && !sp_entity_is_null(parent)) {
            sp_node_set_parent(world, entity, parent, NULL);
        }
    }
}

static void delete_entity(const applier *a, sp_id id)
{
    sp_world *world = a->exterior;
    sp_entity entity = sp_node_find_anywhere(&world, id);
    sp_world_delete_entity(world, entity);
}

static void list_arrivals(applier *a, record *r)
{
    for (uint32_t i = 0; i < r->moved->count; i++) {
        sp_world *world = a->exterior;
        sp_entity entity = sp_node_find_anywhere(&world, id_at(&r->moved->items[i], "id"));
        if (!sp_entity_is_null(entity)) {
            sp_value row = sp_entity_state(world, entity, &a->arena);
            sp_value_append(&a->arena, &r->arriving, NULL, sp_value_copy(&a->arena, &row));
        }
    }
    for (uint32_t i = 0; i < r->added->count; i++) {
        sp_value_append(&a->arena, &r->arriving, NULL, r->added->items[i]);
    }
}

static void add_arrivals(applier *a, const record *r)
{
    if (r->arriving.count == 0 || sp_scene_add_entities(r->world, &r->arriving, a->name, NULL)) {
        return;
    }
    for (uint32_t i = 0; i < r->arriving.count; i++) {
        const sp_value *row = &r->arriving.items[i];
        sp_id id = id_at(row, "id");
        if (id != 0 && !sp_node_id_is_taken(r->world, id)) {
            change_entity(a, r->world, sp_node_spawn_with_id(r->world, id, NULL), row);
        }
    }
    set_parents(a, &r->arriving);
}

static record read_record(const applier *a, const sp_value *values)
{
    record r = {
        .world = sp_interior_find_id(a->exterior, id_at(values, "interior")),
        .sections = child_of(values, "sections", SP_VALUE_TABLE),
        .changed = child_of(values, "changed", SP_VALUE_LIST),
        .moved = child_of(values, "moved", SP_VALUE_LIST),
        .added = child_of(values, "added", SP_VALUE_LIST),
        .arriving = SP_EMPTY_LIST,
    };
    if (!r.world) {
        sp_problems_warn(a->problems, "%s: the scene has lost an interior; whatever went in is back where it began",
                         a->name);
    }
    return r;
}

/// Each step is done in every world before the next, since entities pass between worlds and parents.
void sp_changes_apply(sp_world *exterior, const sp_value *save, const char *name, sp_problems *problems)
{
    applier a = {exterior, name, problems};
    const sp_value *worlds = child_of(save, "worlds", SP_VALUE_LIST);
    SP_ARRAY(record) records = {0};
    for (uint32_t i = 0; i < worlds->count; i++) {
        record r = read_record(&a, &worlds->items[i]);
        if (r.world) {
            change_entities(&a, r.changed);
            change_entities(&a, r.moved);
            sp_array_push(&records, r);
        }
    }
    const sp_value *removed = child_of(save, "removed", SP_VALUE_LIST);
    for (uint32_t i = 0; i < removed->count; i++) {
        sp_id id = 0;
        delete_entity(&a, sp_id_read(&removed->items[i], &id) ? id : 0);
    }
    SP_EACH (record, r, &records) {
        list_arrivals(&a, r);
    }
    SP_EACH (const record, r, &records) {
        for (uint32_t i = 0; i < r->arriving.count; i++) {
            delete_entity(&a, id_at(&r->arriving.items[i], "id"));
        }
    }
    SP_EACH (const record, r, &records) {
        add_arrivals(&a, r);
        set_parents(&a, r->changed);
        set_parents(&a, r->moved);
        for (uint32_t i = 0; i < r->sections->count; i++) {
            set_section(&a, r->world, &r->sections->items[i]);
        }
    }
    sp_array_deinit(&records);
    sp_arena_deinit(&a.arena);
}
