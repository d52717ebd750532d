#include "scene/node.h"

#include "core/hash.h"
#include "core/map.h"
#include "core/text.h"
#include "ecs/query.h"
#include "ecs/schedule.h"
#include "ecs/worlds.h"
#include "scene/tags.h"
#include "scene/transform.h"

#include <assert.h>

typedef struct node_index {
    sp_map by_id; ///< To a packed handle.
    uint64_t next_order;
} node_index;

static void deinit_index(void *resource)
{
    sp_map_deinit(&((node_index *)resource)->by_id);
}

static const node_index empty_index = {0};

static const sp_resource index_resource = {
    .type = {.size = sizeof(node_index), .defaults = &empty_index},
    .deinit = deinit_index,
};

static sp_node *modify(sp_world *world, sp_entity entity)
{
    return sp_modify(world, entity, &sp_node_component);
}

static void unlink_from_parent(sp_world *world, sp_node *node)
{
    sp_node *parent = modify(world, node->parent);
    if (!parent) {
        return;
    }
    sp_node *previous = modify(world, node->previous_sibling);
    sp_node *next = modify(world, node->next_sibling);
    *(previous ? &previous->next_sibling : &parent->first_child) = node->next_sibling;
    *(next ? &next->previous_sibling : &parent->last_child) = node->previous_sibling;
    node->parent = node->previous_sibling = node->next_sibling = SP_NO_ENTITY;
}

/// Hooks may move or add children meanwhile. Those that are there at the end become roots: deleting them too would
/// never finish for a hook that replaces each one.
static void delete_children(sp_world *world, sp_entity parent)
{
    sp_entities children = {0};
    for (sp_entity child = sp_node_of(world, parent)->first_child; !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        sp_array_push(&children, child);
    }
    SP_EACH (sp_entity, child, &children) {
        const sp_node *node = sp_node_of(world, *child);
        if (node && sp_entity_equal(node->parent, parent)) {
            sp_world_delete_entity(world, *child);
        }
    }
    sp_array_deinit(&children);
    for (sp_entity child; !sp_entity_is_null(child = sp_node_of(world, parent)->first_child);) {
        sp_node_link(world, child, SP_NO_ENTITY);
    }
}

static void leave_scene(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    delete_children(world, entity);
    sp_node *node = modify(world, entity);
    if (node) {
        unlink_from_parent(world, node);
        sp_tags_remove(world, entity);
        node_index *index = sp_resource_modify(world, &index_resource);
        sp_map_remove(&index->by_id, node->id);
    }
}

static const sp_field node_fields[] = {
    SP_FIELD(sp_node, tag, "tag", .doc = "A name to find the entity by."),
};

const sp_component sp_node_component = {
    .type = SP_TYPE(sp_node, "Node", node_fields, .doc = "An entity's id, tag and place in the hierarchy."),
    .needs = (const sp_need[]){{&sp_transform_component, NULL}, {0}},
    .on_remove = leave_scene,
};

static uint64_t take_order(sp_world *world)
{
    return ((node_index *)sp_resource_modify(world, &index_resource))->next_order++;
}

static sp_entity spawn(sp_world *world, sp_id id, const char *tag, uint64_t order, bool transient)
{
    node_index *index = sp_resource_modify(world, &index_resource);
    assert(id != 0 && !sp_map_find(&index->by_id, id));
    sp_entity entity = sp_world_new_entity(world);
    sp_add(world, entity, &sp_node_component,
           &(sp_node){.id = id, .tag = (char *)tag, .order = order, .transient = transient});
    sp_map_put(&index->by_id, id, sp_entity_pack(entity));
    if (!transient) {
        sp_tags_add(world, entity);
    }
    return entity;
}

sp_entity sp_node_spawn_with_id(sp_world *world, sp_id id, const char *tag)
{
    return spawn(world, id, tag, take_order(world), false);
}

sp_entity sp_node_spawn_in_order(sp_world *world, sp_id id, const char *tag, uint64_t order)
{
    return spawn(world, id, tag, order, false);
}

void sp_node_reindex(sp_world *world)
{
    node_index *index = sp_resource_modify(world, &index_resource);
    sp_map_reserve(&index->by_id, sp_count(world, &sp_node_component));
    for (sp_query q = SP_QUERY(world, &sp_node_component); sp_query_next(&q);) {
        const sp_node *node = q.items[0];
        sp_map_put(&index->by_id, node->id, sp_entity_pack(q.entity));
        index->next_order = node->order >= index->next_order ? node->order + 1 : index->next_order;
    }
    sp_tags_reindex(world);
}

sp_id sp_node_free_id(const sp_world *world, sp_id wanted)
{
    while (wanted == 0 || sp_node_id_is_taken(world, wanted)) {
        wanted = sp_hash_combine(wanted, 0);
    }
    return wanted;
}

sp_entity sp_node_spawn(sp_world *world, const char *tag)
{
    sp_simulation *simulation = sp_resource_modify(world, &sp_simulation_resource);
    sp_id id = 0;
    while (id == 0 || sp_node_id_is_taken(world, id)) {
        id = sp_random_bits(&simulation->ids);
    }
    return sp_node_spawn_with_id(world, id, tag);
}

sp_entity sp_node_spawn_transient(sp_world *world, sp_entity parent, const char *tag)
{
    sp_id id = sp_hash_combine(sp_node_id(world, parent), sp_hash_text(sp_or_empty(tag)));
    return sp_node_spawn_transient_as(world, parent, tag, id);
}

sp_entity sp_node_spawn_transient_as(sp_world *world, sp_entity parent, const char *tag, sp_id wanted)
{
    sp_entity entity = spawn(world, sp_node_free_id(world, wanted), tag, take_order(world), true);
    sp_node_link(world, entity, parent);
    return entity;
}

sp_id sp_node_id(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return node ? node->id : 0;
}

const char *sp_node_tag(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return node ? sp_or_empty(node->tag) : "";
}

void sp_node_set_tag(sp_world *world, sp_entity entity, const char *tag)
{
    sp_node *node = modify(world, entity);
    if (!node) {
        return;
    }
    char *copy = sp_strdup(tag);
    sp_tags_remove(world, entity);
    free(node->tag);
    node->tag = copy;
    if (!node->transient) {
        sp_tags_add(world, entity);
    }
}

sp_entity sp_node_find(const sp_world *world, sp_id id)
{
    const node_index *index = sp_resource_get(world, &index_resource);
    const uint64_t *packed = sp_map_find(&index->by_id, id);
    return packed ? sp_entity_unpack(*packed) : SP_NO_ENTITY;
}

sp_entity sp_node_find_anywhere(sp_world **world, sp_id id)
{
    sp_entity entity = sp_node_find(*world, id);
    if (!sp_entity_is_null(entity)) {
        return entity;
    }
    SP_EACH_WORLD (other, *world) {
        entity = other == *world ? SP_NO_ENTITY : sp_node_find(other, id);
        if (!sp_entity_is_null(entity)) {
            *world = other;
            break;
        }
    }
    return entity;
}

bool sp_node_id_is_taken(const sp_world *world, sp_id id)
{
    sp_world *exterior = sp_worlds_exterior(world);
    return !sp_entity_is_null(sp_node_find_anywhere(&exterior, id));
}

typedef struct ranked {
    uint64_t order;
    sp_entity entity;
} ranked;

static int compare_ranks(const void *a, const void *b)
{
    uint64_t first = ((const ranked *)a)->order;
    uint64_t second = ((const ranked *)b)->order;
    return (first > second) - (first < second);
}

void sp_node_sort(const sp_world *world, sp_entities *entities)
{
    ranked *ranks = sp_alloc(entities->count, sizeof *ranks);
    void **nodes = sp_alloc(entities->count, sizeof *nodes);
    sp_get_many(world, entities->items, entities->count, &sp_node_component, nodes);
    for (size_t i = 0; i < entities->count; i++) {
        ranks[i] = (ranked){((const sp_node *)nodes[i])->order, entities->items[i]};
    }
    free(nodes);
    qsort(ranks, entities->count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < entities->count; i++) {
        entities->items[i] = ranks[i].entity;
    }
    free(ranks);
}

void sp_node_list_with(const sp_world *world, const sp_component *const *components, sp_entities *entities)
{
    for (sp_query q = sp_query_begin(world, components); sp_query_next(&q);) {
        const sp_node *node = sp_node_of(world, q.entity);
        if (node && !node->transient) {
            sp_array_push(entities, q.entity);
        }
    }
    sp_node_sort(world, entities);
}

void sp_node_list(const sp_world *world, sp_entities *entities)
{
    sp_node_list_with(world, (const sp_component *const[]){&sp_node_component, NULL}, entities);
}

/// Puts a root among the parent's children, after `previous`; first if that is null.
static void insert_child(sp_world *world, sp_entity child, sp_entity parent, sp_entity previous)
{
    sp_node *node = modify(world, child);
    sp_node *parent_node = modify(world, parent);
    if (parent_node) {
        sp_node *before = modify(world, previous);
        sp_entity *link = before ? &before->next_sibling : &parent_node->first_child;
        sp_node *after = modify(world, *link);
        *(after ? &after->previous_sibling : &parent_node->last_child) = child;
        node->parent = parent;
        node->previous_sibling = previous;
        node->next_sibling = *link;
        *link = child;
    }
    sp_modify(world, child, &sp_transform_component);
}

static sp_entity last_child_of(const sp_world *world, sp_entity parent)
{
    const sp_node *node = sp_node_of(world, parent);
    return node ? node->last_child : SP_NO_ENTITY;
}

void sp_node_link(sp_world *world, sp_entity child, sp_entity parent)
{
    unlink_from_parent(world, modify(world, child));
    insert_child(world, child, parent, last_child_of(world, parent));
}

void sp_node_link_in_order(sp_world *world, sp_entity child, sp_entity parent)
{
    sp_node *node = modify(world, child);
    if (!node) {
        return;
    }
    unlink_from_parent(world, node);
    sp_entity previous = last_child_of(world, parent);
    for (const sp_node *other;
         (other = sp_node_of(world, previous)) && (other->transient || other->order > node->order);) {
        previous = other->previous_sibling;
    }
    insert_child(world, child, parent, previous);
}

/// The levels in the entity's own tree, itself included.
static int height_of(const sp_world *world, sp_entity entity)
{
    int tallest = 0;
    for (sp_entity child = sp_node_of(world, entity)->first_child; !sp_entity_is_null(child);
         child = sp_node_of(world, child)->next_sibling) {
        int height = height_of(world, child);
        tallest = height > tallest ? height : tallest;
    }
    return tallest + 1;
}

bool sp_node_set_parent(sp_world *world, sp_entity child, sp_entity parent, sp_error *err)
{
    if (!sp_node_of(world, child) || (!sp_entity_is_null(parent) && !sp_node_of(world, parent))) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
    }
    int depth = height_of(world, child);
    for (sp_entity above = parent; !sp_entity_is_null(above); above = sp_node_of(world, above)->parent, depth++) {
        if (sp_entity_equal(above, child)) {
            return sp_fail(err, SP_ERR_CONFLICT,
                           "that parent would make a cycle: the entity would be its own ancestor");
        }
    }
    if (depth > SP_MAX_HIERARCHY_DEPTH) {
        return sp_fail(err, SP_ERR_LIMIT, "the hierarchy would be too deep; the limit is %d levels",
                       SP_MAX_HIERARCHY_DEPTH);
    }
    sp_node_link(world, child, parent);
    return true;
}

bool sp_node_is_within(const sp_world *world, sp_entity entity, sp_entity root)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        if (sp_entity_equal(entity, root)) {
            return true;
        }
    }
    return false;
}

sp_entity sp_node_next(const sp_world *world, sp_entity root, sp_entity current)
{
    const sp_node *node = sp_node_of(world, current);
    if (node && !sp_entity_is_null(node->first_child)) {
        return node->first_child;
    }
    for (; node && !sp_entity_equal(current, root); current = node->parent, node = sp_node_of(world, current)) {
        if (!sp_entity_is_null(node->next_sibling)) {
            return node->next_sibling;
        }
    }
    return SP_NO_ENTITY;
}
