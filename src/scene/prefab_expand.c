// From an instance to the plain rows that it stands for.
#include "scene/prefab_private.h"

#include "core/path.h"
#include "reflect/id.h"
#include "reflect/patch.h"

#include <string.h>

static const sp_value *find_prefab(const sp_value *row)
{
    const sp_value *prefab = sp_value_find(row, "Prefab");
    return prefab ? prefab : sp_value_find(row, "PrefabComponent");
}

const sp_value *sp_prefab_unbuilt(const sp_value *row)
{
    const sp_value *prefab = find_prefab(row);
    const sp_value *path = sp_value_find(prefab, "FilePath");
    const sp_value *built = sp_value_find(prefab, "IsBuilt");
    if (!path || path->kind != SP_VALUE_TEXT || (built && (built->kind != SP_VALUE_BOOL || built->boolean))) {
        return NULL;
    }
    char *stored = sp_path_in_project(path->text); // The reader reports a path that is not allowed.
    bool is_usable = !sp_is_empty(stored);
    free(stored);
    return is_usable ? prefab : NULL;
}

sp_template *sp_prefab_template(sp_world *world, const sp_value *prefab)
{
    char *path = sp_path_in_project(sp_value_find(prefab, "FilePath")->text);
    sp_template *template = sp_template_get(world, path);
    free(path);
    return template;
}

sp_id sp_prefab_row_id(const sp_value *row, size_t index)
{
    sp_id id = 0;
    const sp_value *tag = sp_value_find(row, "tag");
    return sp_id_read(sp_value_find(row, "id"), &id)
               ? id
               : sp_scene_unstated_id(tag && tag->kind == SP_VALUE_TEXT ? tag->text : NULL, index);
}

static void move_aliases(const sp_component *component, const sp_value *fields, sp_value *row, sp_arena *arena)
{
    for (size_t i = 0; i < component->type.field_count; i++) {
        const sp_field *alias = &component->type.fields[i];
        const sp_value *value = alias->kind == SP_KIND_ALIAS ? sp_value_find(fields, alias->name) : NULL;
        if (!value) {
            continue;
        }
        const sp_component *owner = component;
        const sp_field *field = alias;
        sp_field_resolve(&owner, &field);
        const sp_value *owned = sp_value_find(row, owner->type.name);
        sp_value moved = sp_value_without(arena, owned ? owned : &SP_EMPTY_TABLE, field->name);
        sp_value_append(arena, &moved, field->name, *value);
        sp_value_put(arena, row, owner->type.name, moved);
        sp_value_put(arena, row, component->type.name,
                     sp_value_without(arena, sp_value_find(row, component->type.name), alias->name));
    }
}

sp_value sp_prefab_normalize(const sp_registry *registry, const sp_value *row, sp_arena *arena)
{
    sp_value normal = {.kind = SP_VALUE_TABLE, .line = row->line};
    uint32_t count = row->kind == SP_VALUE_TABLE ? row->count : 0;
    const sp_component **components = sp_arena_alloc(arena, count * sizeof *components);
    for (uint32_t i = 0; i < count; i++) {
        components[i] = sp_registry_find(registry, row->items[i].key);
        if (components[i] != &sp_prefab_component) {
            sp_value_append(arena, &normal, components[i] ? components[i]->type.name : row->items[i].key,
                            row->items[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (components[i]) {
            move_aliases(components[i], &row->items[i], &normal, arena);
        }
    }
    return normal;
}

/// Copies a value of the prefab into the instance: whatever could name one of its entities is redirected, and
/// messages get the instance's line.
static sp_value localize(const sp_expansion *e, const sp_value *value)
{
    sp_value copy = *value;
    copy.line = e->row->line ? e->row->line : 1;
    copy.is_repeat = value->is_repeat || e->is_repeat;
    sp_id id = 0;
    if (sp_value_has_children(value)) {
        copy.items = sp_arena_alloc(e->arena, value->count * sizeof *copy.items);
        copy.capacity = value->count;
        for (uint32_t i = 0; i < value->count; i++) {
            copy.items[i] = localize(e, &value->items[i]);
        }
    } else if (sp_id_read(value, &id) && id != 0) {
        const uint64_t *row = sp_map_find(&e->template->rows_by_id, id);
        copy.redirected_id = row ? sp_template_id(e->template, *row, e->id) : copy.redirected_id;
    }
    return copy;
}

/// For each row, its override or NULL.
static const sp_value **match_overrides(const sp_expansion *e)
{
    const sp_value **patches = sp_arena_alloc(e->arena, e->template->rows.count * sizeof *patches);
    const sp_value *overrides = sp_value_find(find_prefab(e->row), "Overrides");
    for (uint32_t i = 0; overrides && overrides->kind == SP_VALUE_TABLE && i < overrides->count; i++) {
        const sp_value *patch = &overrides->items[i];
        size_t row = sp_template_target(e->template, patch->key);
        if (row == SIZE_MAX || patches[row]) {
            sp_problems_warn(
                e->problems, "%s:%u: the override of \"%.80s\" has no effect: %s %s", e->file, patch->line, patch->key,
                row == SIZE_MAX ? "there is no such entity in" : "another names that entity of", e->template->path);
        } else {
            patches[row] = patch;
        }
        if (find_prefab(patch)) {
            sp_problems_warn(e->problems,
                             "%s:%u: a Prefab in the override of \"%.80s\" has no effect; name a nested entity by "
                             "its whole path, or add an instance with this one as its parent",
                             e->file, patch->line, patch->key);
        }
    }
    return patches;
}

static bool is_removed(const sp_template *template, const sp_value **patches, size_t row)
{
    for (; row != 0 && !sp_value_find(patches[row], "parent"); row = template->rows.items[row].parent) {
        if (patches[row] && patches[row]->kind == SP_VALUE_NIL) {
            return true;
        }
    }
    return false;
}

static sp_value expand_row(const sp_expansion *e, size_t index, const sp_value *patch)
{
    const sp_prefab_row *row = &e->template->rows.items[index];
    sp_value table = localize(e, &row->table);
    if (index != 0) {
        sp_value_append(e->arena, &table, "parent",
                        sp_value_hex(e->arena, sp_template_id(e->template, row->parent, e->id)));
    }
    if (patch) {
        sp_value normal = sp_prefab_normalize(e->registry, patch, e->arena);
        table = sp_patch_apply(e->arena, &table, &normal);
    }
    sp_id id = 0;
    const sp_value *stated = index == 0 ? sp_value_find(patch, "id") : NULL;
    if (!stated || sp_id_read(stated, &id)) { // One that is no id stays, for the reader to report.
        sp_value_put(e->arena, &table, "id", sp_value_hex(e->arena, sp_template_id(e->template, index, e->id)));
    }
    return table;
}

sp_value sp_prefab_expand(const sp_expansion *e, sp_value *list)
{
    const sp_value **patches = match_overrides(e);
    for (size_t row = 1; row < e->template->rows.count; row++) {
        if (!is_removed(e->template, patches, row)) {
            sp_value_append(e->arena, list, NULL, expand_row(e, row, patches[row]));
        }
    }
    return expand_row(e, 0, e->row);
}

sp_world *sp_prefab_build_apart(const sp_expansion *e, sp_error *err)
{
    sp_scene_reader reader = {.world = sp_world_create(e->registry), .name = e->file, .first_fault = err};
    sp_value list = SP_EMPTY_LIST;
    sp_value root = sp_prefab_expand(e, &list);
    sp_value_append(e->arena, &list, NULL, root);
    sp_scene_read_entities(&reader, &list);
    sp_arena_deinit(&reader.scratch);
    if (reader.failed) {
        sp_world_destroy(reader.world);
        return NULL;
    }
    return reader.world;
}

/// The row that the reader gets for an instance, whose inner entities go to the end of `flat`.
static sp_value expand_instance(sp_scene_reader *reader, const sp_expansion *e, sp_value *flat)
{
    const sp_value *prefab = find_prefab(e->row);
    sp_template *template = sp_prefab_template(reader->world, prefab);
    sp_value root = SP_NIL;
    if (template->is_broken) {
        if (!template->was_reported) {
            sp_problems_warn(reader->problems, "%s:%u: a placeholder stands in for a prefab: %s", reader->name,
                             prefab->line, template->fault.message);
        }
        sp_value own = sp_prefab_normalize(e->registry, e->row, e->arena);
        root = sp_patch_apply(e->arena, NULL, &own);
    } else {
        root = sp_prefab_expand(e, flat);
    }
    template->was_reported = true;
    sp_value_append(e->arena, &root, "Prefab", *prefab);
    return root;
}

static sp_value *overrides_of(const sp_world *world, sp_entity entity)
{
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    return prefab ? prefab->overrides : NULL;
}

static void record_instance(sp_world *world, const sp_expansion *e)
{
    sp_entity entity = sp_node_find(world, e->id);
    sp_value own = sp_prefab_normalize(e->registry, e->row, e->arena);
    sp_add(world, entity, &sp_instance_component,
           &(sp_instance){e->template->is_broken ? 0 : e->template->content, &own, overrides_of(world, entity)});
    sp_prefab *prefab = sp_modify(world, entity, &sp_prefab_component);
    if (prefab) {
        prefab->is_built = !e->template->is_broken;
    }
}

void sp_prefab_read_list(sp_scene_reader *reader, const sp_value *list)
{
    sp_arena arena = {0};
    SP_ARRAY(sp_expansion) instances = {0};
    sp_value flat = *list;
    for (uint32_t i = 0; i < list->count; i++) {
        const sp_value *row = &list->items[i];
        const sp_value *prefab = sp_prefab_unbuilt(row);
        if (!prefab) {
            continue;
        }
        if (instances.count == 0) {
            flat.items =
                memcpy(sp_arena_alloc(&arena, list->count * sizeof *row), list->items, list->count * sizeof *row);
            flat.capacity = list->count;
        }
        sp_expansion e = {sp_world_registry(reader->world),
                          sp_prefab_template(reader->world, prefab),
                          sp_prefab_row_id(row, i),
                          row,
                          &arena,
                          reader->problems,
                          reader->name};
        e.is_repeat = e.template->was_reported;
        if (sp_world_entity_count(reader->world) + flat.count + e.template->rows.count > SP_MAX_ENTITIES) {
            sp_error_set(&reader->fault, SP_ERR_LIMIT, "the prefabs make too many entities; the limit is %d",
                         SP_MAX_ENTITIES);
            sp_error_at(&reader->fault, NULL, prefab);
            sp_scene_reader_report(reader);
            flat.count = 0;
            break;
        }
        sp_value root = expand_instance(reader, &e, &flat);
        flat.items[i] = root;
        sp_array_push(&instances, e);
    }
    sp_scene_read_entities(reader, &flat);
    for (size_t i = 0; !reader->failed && i < instances.count; i++) {
        record_instance(reader->world, &instances.items[i]);
    }
    sp_array_deinit(&instances);
    sp_arena_deinit(&arena);
}
