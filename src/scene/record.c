#include "scene/record.h"

#include "reflect/patch.h"
#include "scene/kept.h"
#include "scene/prefab_private.h"
#include "scene/scene_file.h"
#include "scene/transform.h"

/// A child that must be put back under its parent.
typedef struct tie {
    sp_id child, parent;
    uint64_t order;
} tie;

typedef SP_ARRAY(tie) ties;

sp_record sp_record_of(const sp_world *world, sp_id id)
{
    sp_entity entity = sp_node_find(world, id);
    const sp_node *node = sp_node_of(world, entity);
    if (!node) {
        return (sp_record){id};
    }
    sp_arena arena = {0};
    sp_record record = {.id = id, .parent = sp_node_id(world, node->parent), .order = node->order};
    sp_value row = sp_scene_entity_to_value(world, entity, SP_SCENE_AUTHORED, &arena);
    row = record.parent ? sp_value_without(&arena, &row, "parent") : row;
    record.row = sp_value_clone(&row);
    const sp_prefab *prefab = sp_get(world, entity, &sp_prefab_component);
    record.is_built = prefab && prefab->is_built;
    if (sp_has(world, entity, &sp_instance_component)) {
        sp_value instance = sp_component_get(world, entity, &sp_instance_component, &arena);
        record.instance = sp_value_clone(&instance);
    }
    sp_arena_deinit(&arena);
    return record;
}

void sp_record_deinit(sp_record *record)
{
    free(record->row);
    free(record->instance);
    *record = (sp_record){0};
}

static bool same_or_both_absent(const sp_value *a, const sp_value *b)
{
    return a && b ? sp_value_equal(a, b) : a == b;
}

bool sp_record_equal(const sp_record *a, const sp_record *b)
{
    return a->parent == b->parent && a->order == b->order && same_or_both_absent(a->row, b->row) &&
           same_or_both_absent(a->instance, b->instance);
}

/// Deletes the entity and what the engine hung from it, and lists its own children, which are left as roots.
static void take_out(sp_world *world, sp_id id, const sp_map *recorded, ties *loose)
{
    sp_entity entity = sp_node_find(world, id);
    const sp_node *node = sp_node_of(world, entity);
    for (sp_entity next = node ? node->first_child : SP_NO_ENTITY; !sp_entity_is_null(next);) {
        sp_entity child = next;
        const sp_node *below = sp_node_of(world, child);
        next = below->next_sibling;
        if (!below->transient && !sp_map_find(recorded, below->id)) {
            sp_array_push(loose, (tie){below->id, id, below->order});
        }
        if (!below->transient) {
            sp_node_link(world, child, SP_NO_ENTITY);
        }
    }
    sp_world_delete_entity(world, entity);
}

static void keep_whole_row(sp_world *world, sp_entity entity, const sp_value *row)
{
    sp_arena arena = {0};
    sp_value components = sp_value_without(&arena, row, "id");
    components = sp_value_without(&arena, &components, "tag");
    const sp_value *transform = sp_value_find(row, "Transform");
    if (transform) {
        sp_component_set(world, entity, &sp_transform_component, transform, NULL, &(sp_unknown_keys){0}, NULL);
    }
    components = sp_value_without(&arena, &components, "Transform");
    sp_add(world, entity, &sp_kept_components, &(sp_kept){&components});
    sp_kept_claim(world, "", NULL, NULL);
    sp_arena_deinit(&arena);
}

static sp_entity spawn(sp_world *world, const sp_record *record)
{
    const sp_value *tag = sp_value_find(record->row, "tag");
    return sp_node_spawn_in_order(world, record->id, tag ? tag->text : NULL, record->order);
}

static void put_in(sp_world *world, const sp_record *record)
{
    sp_entity entity = spawn(world, record);
    sp_scene_reader reader = {.world = world, .name = "", .adopted = entity};
    sp_scene_read_entities(&reader, &(sp_value){.kind = SP_VALUE_LIST, .items = record->row, .count = 1});
    sp_arena_deinit(&reader.scratch);
    if (reader.failed) {
        sp_world_delete_entity(world, entity);
        entity = spawn(world, record);
        keep_whole_row(world, entity, record->row);
    }
    sp_prefab *prefab = sp_modify(world, entity, &sp_prefab_component);
    if (prefab) {
        prefab->is_built = record->is_built;
    }
    if (record->instance) {
        sp_component_set(world, entity, &sp_instance_component, record->instance, NULL, NULL, NULL);
    }
}

static int compare_ties(const void *a, const void *b)
{
    return (((const tie *)a)->order > ((const tie *)b)->order) - (((const tie *)a)->order < ((const tie *)b)->order);
}

void sp_records_restore(sp_world *world, const sp_record *const *records, size_t count)
{
    sp_map recorded = {0};
    ties loose = {0};
    for (size_t i = 0; i < count; i++) {
        sp_map_put(&recorded, records[i]->id, i);
    }
    for (size_t i = 0; i < count; i++) {
        take_out(world, records[i]->id, &recorded, &loose);
    }
    for (size_t i = 0; i < count; i++) {
        if (records[i]->row) {
            put_in(world, records[i]);
            sp_array_push(&loose, (tie){records[i]->id, records[i]->parent, records[i]->order});
        }
    }
    if (loose.count > 1) {
        qsort(loose.items, loose.count, sizeof *loose.items, compare_ties);
    }
    SP_EACH (const tie, t, &loose) {
        sp_node_link_in_order(world, sp_node_find(world, t->child), sp_node_find(world, t->parent));
    }
    sp_array_deinit(&loose);
    sp_map_deinit(&recorded);
}
