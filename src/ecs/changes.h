/// Following what changes, so that what does not change costs nothing.
///
/// A follower (physics, the renderer) keeps a cursor for each tracked component that it mirrors, and records of its
/// own by `entity.index`. For each entity that the cursor yields, it looks at the world and brings that index's record
/// up to date. The entity may have lost the component or be dead, its index may have a new owner, and it may come
/// more than once. A zeroed cursor, or one that has fallen far behind, yields every index once.
#pragma once

#include "ecs/pool.h"
#include "ecs/world.h"

typedef struct sp_change_cursor {
    uint64_t position;
    uint32_t sweep_next, sweep_end;
    const sp_change_log *log; ///< NULL until it has started, and while it sweeps.
} sp_change_cursor;

#define SP_NO_CHANGE UINT32_MAX

/// The rare half of sp_changes_next: starting, sweeping and ending. Returns an index, or SP_NO_CHANGE.
uint32_t sp_changes_catch_up(const sp_world *world, const sp_component *component, sp_change_cursor *cursor);

/// Pure, so that a follower that passes over an index does not pay for its generation.
__attribute__((pure)) uint32_t sp_changes_generation(const sp_world *world, uint32_t index);

/// Yields the handle of whatever now owns the changed index, which is not alive if the index is free.
static inline bool sp_changes_next(const sp_world *world, const sp_component *component, sp_change_cursor *cursor,
                                   sp_entity *entity)
{
    const sp_change_log *log = cursor->log;
    uint32_t index = 0;
    if (log && cursor->position - log->dropped < log->indices.count) { // One that has fallen behind wraps round.
        index = log->indices.items[cursor->position++ - log->dropped];
    } else {
        index = sp_changes_catch_up(world, component, cursor);
        if (index == SP_NO_CHANGE) {
            return false;
        }
    }
    *entity = (sp_entity){index, sp_changes_generation(world, index)};
    return true;
}

/// Moves the cursor past everything so far, for a follower that has just made changes itself.
void sp_changes_skip(const sp_world *world, const sp_component *component, sp_change_cursor *cursor);

/// The rare half of sp_changes_record.
void sp_changes_append_to_full(const sp_world *world, sp_change_log *log, uint32_t index);

/// Records a change made straight through a pool. sp_modify does this by itself.
static inline void sp_changes_record(const sp_world *world, sp_pool *pool, sp_entity entity)
{
    sp_change_log *log = &pool->changes;
    if (log->indices.count < log->indices.capacity) { // The log of a component that is not tracked has no room.
        log->indices.items[log->indices.count++] = entity.index;
    } else if (pool->component->tracked) {
        sp_changes_append_to_full(world, log, entity.index);
    }
}
