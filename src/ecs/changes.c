#include "ecs/changes.h"

#include "ecs/world_private.h"

#include <assert.h>

enum {
    MIN_LOG_LENGTH = 4096,
};

void sp_changes_append_to_full(const sp_world *world, sp_change_log *log, uint32_t index)
{
    // For a follower this far behind, a sweep of all entities is no more work than the entries that it missed.
    if (log->indices.count >= MIN_LOG_LENGTH + 4 * world->slots.count) {
        size_t half = log->indices.count / 2;
        sp_array_erase(&log->indices, 0, half);
        log->dropped += half;
    }
    sp_array_push(&log->indices, index);
}

void sp_changes_skip(const sp_world *world, const sp_component *component, sp_change_cursor *cursor)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    *cursor = (sp_change_cursor){0};
    if (pool) {
        cursor->position = pool->changes.dropped + pool->changes.indices.count;
        cursor->log = &pool->changes;
    }
}

uint32_t sp_changes_generation(const sp_world *world, uint32_t index)
{
    return world->slots.items[index].generation;
}

uint32_t sp_changes_catch_up(const sp_world *world, const sp_component *component, sp_change_cursor *cursor)
{
    assert(component->tracked);
    if (cursor->log && cursor->position >= cursor->log->dropped) {
        return SP_NO_CHANGE;
    }
    const sp_pool *pool = sp_world_find_pool(world, component);
    if (!pool || world->slots.count == 0) {
        return SP_NO_CHANGE;
    }
    if (cursor->sweep_end == 0 || cursor->position < pool->changes.dropped) {
        sp_changes_skip(world, component, cursor);
        cursor->sweep_end = (uint32_t)world->slots.count;
    }
    uint32_t index = cursor->sweep_next++;
    cursor->log = cursor->sweep_next == cursor->sweep_end ? &pool->changes : NULL;
    return index;
}
