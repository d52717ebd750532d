/// Visiting the entities that have some set of components.
///
///     for (sp_query q = SP_QUERY(world, &sp_siren_component, &sp_transform_component); sp_query_next(&q);) {
///         sp_siren *siren = q.items[0];
///     }
///
/// The order depends only on the world's history. To add or remove a queried component while visiting, use
/// ecs/defer.h; doing it directly is safe, but may skip an entity. To write a tracked component, use sp_modify.
#pragma once

#include "ecs/world.h"

enum {
    SP_QUERY_MAX = 6,
};

typedef struct sp_query {
    sp_entity entity;
    void *items[SP_QUERY_MAX]; ///< The entity's components, in the order asked for.

    const sp_world *world;
    const struct sp_pool *pools[SP_QUERY_MAX];
    const struct sp_pool *smallest; ///< NULL if nothing can match.
    size_t pool_count;
    uint32_t next_row;
} sp_query;

/// `components` ends in NULL.
sp_query sp_query_begin(const sp_world *world, const sp_component *const *components);
bool sp_query_next(sp_query *query);

#define SP_QUERY(world, ...) sp_query_begin(world, (const sp_component *const[]){__VA_ARGS__, NULL})

/// A group keeps the entities that have all of its components at the front of each pool, in the same order,
/// so that a hot join is a walk along plain arrays. A component can be in one group only.
typedef struct sp_group sp_group;

/// Finds or makes the group; it lasts as long as the world. `components` ends in NULL.
sp_group *sp_group_of(sp_world *world, const sp_component *const *components);

#define SP_GROUP(world, ...) sp_group_of(world, (const sp_component *const[]){__VA_ARGS__, NULL})

size_t sp_group_size(const sp_group *group);

/// The array of one of the group's components, borrowed like any component.
void *sp_group_column(const sp_group *group, const sp_component *component);

sp_entity sp_group_entity(const sp_group *group, size_t row);
