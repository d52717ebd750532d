#include "scene/tags.h"

#include "core/hash.h"
#include "core/map.h"
#include "core/text.h"
#include "ecs/query.h"

static void deinit_rings(void *resource)
{
    sp_map_deinit(resource);
}

static const sp_map no_rings = {0};

/// From a tag's key to the first entity of its ring.
static const sp_resource rings_resource = {.type = {.size = sizeof(sp_map), .defaults = &no_rings},
                                           .deinit = deinit_rings};

static uint64_t key_of(const char *tag)
{
    return sp_hash_text(sp_or_empty(tag)) | 1;
}

static sp_entity first_in_ring(const sp_world *world, const char *tag)
{
    const uint64_t *packed = sp_map_find(sp_resource_get(world, &rings_resource), key_of(tag));
    return packed ? sp_entity_unpack(*packed) : SP_NO_ENTITY;
}

static sp_node *node_of(sp_world *world, sp_entity entity)
{
    return sp_modify(world, entity, &sp_node_component);
}

void sp_tags_add(sp_world *world, sp_entity entity)
{
    sp_node *node = node_of(world, entity);
    sp_entity first = first_in_ring(world, node->tag);
    const sp_node *first_node = sp_node_of(world, first);
    if (!first_node || node->order < first_node->order) {
        sp_map_put(sp_resource_modify(world, &rings_resource), key_of(node->tag), sp_entity_pack(entity));
    }
    if (!first_node) {
        node->previous_tagged = node->next_tagged = entity;
        return;
    }
    // From the end, where a new entity belongs.
    sp_entity before = first_node->previous_tagged;
    while (node->order > first_node->order && sp_node_of(world, before)->order > node->order) {
        before = sp_node_of(world, before)->previous_tagged;
    }
    node->previous_tagged = before;
    node->next_tagged = node_of(world, before)->next_tagged;
    node_of(world, before)->next_tagged = entity;
    node_of(world, node->next_tagged)->previous_tagged = entity;
}

void sp_tags_reindex(sp_world *world)
{
    sp_map *rings = sp_resource_modify(world, &rings_resource);
    sp_map_reserve(rings, sp_count(world, &sp_node_component));
    for (sp_query q = SP_QUERY(world, &sp_node_component); sp_query_next(&q);) {
        const sp_node *node = q.items[0];
        const sp_node *before = sp_node_of(world, node->previous_tagged);
        if (before && before->order >= node->order) {
            sp_map_put(rings, key_of(node->tag), sp_entity_pack(q.entity));
        }
    }
}

void sp_tags_remove(sp_world *world, sp_entity entity)
{
    sp_node *node = node_of(world, entity);
    if (sp_entity_is_null(node->next_tagged)) {
        return;
    }
    sp_map *rings = sp_resource_modify(world, &rings_resource);
    if (sp_entity_equal(node->next_tagged, entity)) {
        sp_map_remove(rings, key_of(node->tag));
    } else if (sp_entity_equal(first_in_ring(world, node->tag), entity)) {
        sp_map_put(rings, key_of(node->tag), sp_entity_pack(node->next_tagged));
    }
    node_of(world, node->previous_tagged)->next_tagged = node->next_tagged;
    node_of(world, node->next_tagged)->previous_tagged = node->previous_tagged;
    node->previous_tagged = node->next_tagged = SP_NO_ENTITY;
}

/// The first entity with exactly this tag from `from` on, before the ring comes round to `first`.
static sp_entity find_from(const sp_world *world, const char *tag, sp_entity from, sp_entity first)
{
    while (!sp_entity_is_null(from) && strcmp(sp_node_tag(world, from), tag) != 0) {
        from = sp_node_of(world, from)->next_tagged;
        from = sp_entity_equal(from, first) ? SP_NO_ENTITY : from;
    }
    return from;
}

sp_entity sp_node_find_tag(const sp_world *world, const char *tag)
{
    sp_entity first = first_in_ring(world, tag);
    return find_from(world, tag, first, first);
}

void sp_node_list_tagged(const sp_world *world, const char *tag, sp_entities *entities)
{
    sp_entity first = first_in_ring(world, tag);
    for (sp_entity at = find_from(world, tag, first, first); !sp_entity_is_null(at);) {
        sp_array_push(entities, at);
        at = sp_node_of(world, at)->next_tagged;
        at = sp_entity_equal(at, first) ? SP_NO_ENTITY : find_from(world, tag, at, first);
    }
}
