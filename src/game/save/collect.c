#include "game/save/changes.h"

#include "core/map.h"
#include "core/text.h"
#include "ecs/schedule.h"
#include "game/common/ambient.h"
#include "game/common/control.h"
#include "game/save/landmarks.h"
#include "reflect/get.h"
#include "reflect/patch.h"
#include "scene/entity_state.h"
#include "scene/interiors.h"
#include "stream/differences.h"
#include "stream/stream.h"
#include "stream/trees.h"

#include <string.h>

typedef struct shipped_entity {
    sp_id id, interior;
    sp_value row;
} shipped_entity;

typedef struct shipped_section {
    sp_id interior;
    const sp_resource *section;
    sp_value fields;
} shipped_section;

struct sp_baseline {
    sp_arena arena;
    SP_ARRAY(shipped_entity) entities;
    sp_map places; ///< In `entities`, by id.
    SP_ARRAY(shipped_section) sections;
    sp_value landmarks;
};

static bool has_own(const sp_world *world, const sp_resource *section)
{
    return !section->is_shared || !sp_world_is_interior(world);
}

static void note_world(sp_baseline *baseline, const sp_world *world)
{
    sp_id interior = sp_interior_of(world)->id;
    sp_arena scratch = {0};
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        sp_value row = sp_entity_state(world, *entity, &scratch);
        sp_id id = sp_node_id(world, *entity);
        sp_map_put(&baseline->places, id, baseline->entities.count);
        sp_array_push(&baseline->entities, (shipped_entity){id, interior, sp_value_copy(&baseline->arena, &row)});
        sp_arena_reset(&scratch);
    }
    SP_EACH (const sp_resource *const, section, &sp_world_registry(world)->sections) {
        sp_value fields = sp_object_get_stored(&(*section)->type, sp_resource_get(world, *section), &scratch);
        sp_array_push(&baseline->sections,
                      (shipped_section){interior, *section, sp_value_copy(&baseline->arena, &fields)});
    }
    sp_array_deinit(&entities);
    sp_arena_deinit(&scratch);
}

sp_baseline *sp_baseline_create(const sp_world *exterior)
{
    sp_baseline *baseline = sp_new(sp_baseline);
    SP_EACH_WORLD (world, exterior) {
        note_world(baseline, world);
    }
    baseline->landmarks = sp_landmarks_take(exterior, &baseline->arena);
    return baseline;
}

void sp_baseline_destroy(sp_baseline *baseline)
{
    if (baseline) {
        sp_array_deinit(&baseline->entities);
        sp_array_deinit(&baseline->sections);
        sp_map_deinit(&baseline->places);
        sp_arena_deinit(&baseline->arena);
        free(baseline);
    }
}

/// Both tables mostly come from one field table, so the same position is tried first.
static bool is_as_shipped(const sp_value *shipped, const sp_value *now, uint32_t i)
{
    const sp_value *field = &now->items[i];
    bool lines_up = shipped && i < shipped->count && strcmp(shipped->items[i].key, field->key) == 0;
    const sp_value *old = lines_up ? &shipped->items[i] : sp_value_find(shipped, field->key);
    return old && sp_value_equal(old, field);
}

static sp_value changed_fields(const sp_value *shipped, const sp_value *now, sp_arena *arena)
{
    sp_value fields = SP_EMPTY_TABLE;
    for (uint32_t i = 0; i < now->count; i++) {
        if (!is_as_shipped(shipped, now, i)) {
            sp_value_append(arena, &fields, now->items[i].key, now->items[i]);
        }
    }
    return fields;
}

/// The id, and then each key that differs: null if it has gone, and of a component only the fields that differ.
static sp_value changed_row(const sp_value *shipped, const sp_value *now, sp_arena *arena)
{
    sp_value row = SP_EMPTY_TABLE;
    sp_value_append(arena, &row, "id", now->items[0]);
    for (uint32_t i = 1; i < now->count; i++) {
        const sp_value *part = &now->items[i];
        const sp_value *old = sp_value_find(shipped, part->key);
        if (!old || !sp_value_equal(old, part)) {
            bool are_tables = old && old->kind == SP_VALUE_TABLE && part->kind == SP_VALUE_TABLE;
            sp_value_append(arena, &row, part->key, are_tables ? changed_fields(old, part, arena) : *part);
        }
    }
    for (uint32_t i = 1; i < shipped->count; i++) {
        if (!sp_value_find(now, shipped->items[i].key)) {
            sp_value_append(arena, &row, shipped->items[i].key, SP_NIL);
        }
    }
    return row;
}

/// What one world is compared with.
typedef struct collector {
    const sp_baseline *baseline;
    const sp_world *world;
    sp_map as_filed; ///< The roots of the cells' unchanged trees.
} collector;

/// Passing cars and people come again by themselves, and so does a cell's tree that is as its file has it.
static bool comes_by_itself(const collector *c, sp_entity entity)
{
    const sp_world *world = c->world;
    sp_entity root = sp_tree_root_of(world, entity);
    if (sp_has(world, root, &sp_ambient_component)) {
        return !sp_ambient_is_in_use(world, root);
    }
    return sp_map_find(&c->as_filed, sp_node_id(world, root)) != NULL;
}

static void put_unless_empty(sp_value *table, const char *key, sp_value value, sp_arena *arena)
{
    if (value.count > 0) {
        sp_value_append(arena, table, key, value);
    }
}

static void collect_entities(const collector *c, sp_value *record, sp_arena *arena)
{
    const sp_baseline *baseline = c->baseline;
    const sp_world *world = c->world;
    sp_value changed = SP_EMPTY_LIST;
    sp_value moved = SP_EMPTY_LIST;
    sp_value added = SP_EMPTY_LIST;
    sp_arena scratch = {0};
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        const uint64_t *place = sp_map_find(&baseline->places, sp_node_id(world, *entity));
        if (!place) {
            if (!comes_by_itself(c, *entity)) {
                sp_value_append(arena, &added, NULL, sp_entity_state(world, *entity, arena));
            }
            continue;
        }
        const shipped_entity *shipped = &baseline->entities.items[*place];
        sp_value now = sp_entity_state(world, *entity, &scratch);
        sp_value row = changed_row(&shipped->row, &now, &scratch);
        bool has_moved = shipped->interior != sp_interior_of(world)->id;
        if (has_moved || row.count > 1) {
            sp_value_append(arena, has_moved ? &moved : &changed, NULL, sp_value_copy(arena, &row));
        }
        sp_arena_reset(&scratch);
    }
    put_unless_empty(record, "changed", changed, arena);
    put_unless_empty(record, "moved", moved, arena);
    put_unless_empty(record, "added", added, arena);
    sp_array_deinit(&entities);
    sp_arena_deinit(&scratch);
}

static const sp_value *find_section(const sp_baseline *baseline, const sp_world *world, const sp_resource *section)
{
    SP_EACH (const shipped_section, shipped, &baseline->sections) {
        if (shipped->section == section && shipped->interior == sp_interior_of(world)->id) {
            return &shipped->fields;
        }
    }
    return NULL;
}

static sp_value collect_section(const collector *c, const sp_resource *section, sp_arena *arena)
{
    if (section == &sp_stream_ledger_resource) {
        sp_value fields = SP_EMPTY_TABLE;
        put_unless_empty(&fields, "Accounts", sp_stream_lasting_accounts(c->world, &c->as_filed, arena), arena);
        return fields;
    }
    sp_value now = sp_object_get_stored(&section->type, sp_resource_get(c->world, section), arena);
    if (section == &sp_simulation_resource) { // Loading does not read it from the scene, so all of it is needed.
        return sp_value_without(arena, &now, "Paused");
    }
    if (section == &sp_control_resource) { // The coroutine that would unlock it is not saved.
        now = sp_value_without(arena, &now, "Script");
    }
    return changed_fields(find_section(c->baseline, c->world, section), &now, arena);
}

static sp_value collect_world(const sp_baseline *baseline, const sp_world *world, sp_arena *arena)
{
    collector c = {baseline, world};
    sp_stream_list_as_filed(world, &c.as_filed);
    sp_value record = SP_EMPTY_TABLE;
    sp_value_append(arena, &record, "interior", sp_value_hex(arena, sp_interior_of(world)->id));
    sp_value sections = SP_EMPTY_TABLE;
    SP_EACH (const sp_resource *const, section, &sp_world_registry(world)->sections) {
        if (has_own(world, *section)) {
            put_unless_empty(&sections, (*section)->type.name, collect_section(&c, *section, arena), arena);
        }
    }
    put_unless_empty(&record, "sections", sections, arena);
    collect_entities(&c, &record, arena);
    sp_map_deinit(&c.as_filed);
    return record;
}

void sp_changes_collect(const sp_baseline *baseline, const sp_world *exterior, sp_value *save, sp_arena *arena)
{
    sp_value removed = SP_EMPTY_LIST;
    SP_EACH (const shipped_entity, shipped, &baseline->entities) {
        if (!sp_node_id_is_taken(exterior, shipped->id)) {
            sp_value_append(arena, &removed, NULL, sp_value_hex(arena, shipped->id));
        }
    }
    sp_value worlds = SP_EMPTY_LIST;
    SP_EACH_WORLD (world, exterior) {
        sp_value record = collect_world(baseline, world, arena);
        if (record.count > 1) {
            sp_value_append(arena, &worlds, NULL, record);
        }
    }
    sp_value_append(arena, save, "landmarks", baseline->landmarks);
    sp_value_append(arena, save, "removed", removed);
    sp_value_append(arena, save, "worlds", worlds);
}
