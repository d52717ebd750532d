#include "ecs/changes.h"

#include "ecs/world_private.h"

#include <assert.h>

enum {
    MIN_LOG_LENGTH = 4096,
};

void sp_changes_record(const sp_world *world, sp_pool *pool, sp_entity entity)
{
    if (!pool->component->tracked) {
        return;
    }
    sp_change_log *log = &pool->changes;
    // For a follower this far behind, a sweep of all entities is no more work than the entries that it missed.
    if (log->indices.count >= MIN_LOG_LENGTH + 4 * world->slots.count) {
        size_t half = log->indices.count / 2;
        sp_array_erase(&log->indices, 0, half);
        log->dropped += half;
    }
    sp_array_push(&log->indices, entity.index);
}

void sp_changes_skip(const sp_world *world, const sp_component *component, sp_change_cursor *cursor)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    uint64_t end = pool ? pool->changes.dropped + pool->changes.indices.count : 0;
    *cursor = (sp_change_cursor){.position = end, .pool = pool};
}

bool sp_changes_next(const sp_world *world, const sp_component *component, sp_change_cursor *cursor, sp_entity *entity)
{
    assert(component->tracked);
    const sp_pool *pool = cursor->pool ? cursor->pool : sp_world_find_pool(world, component);
    if (!pool) {
        return false;
    }
    const sp_change_log *log = &pool->changes;
    if (!cursor->pool || cursor->position < log->dropped) {
        sp_changes_skip(world, component, cursor);
        cursor->sweep_end = (uint32_t)world->slots.count;
    }
    uint32_t index = 0;
    if (cursor->sweep_next < cursor->sweep_end) {
        index = cursor->sweep_next++;
    } else if (cursor->position - log->dropped < log->indices.count) {
        index = log->indices.items[cursor->position++ - log->dropped];
    } else {
        return false;
    }
    *entity = (sp_entity){index, world->slots.items[index].generation};
    return true;
}
