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
    const sp_pool *pool; ///< NULL until it has started.
} sp_change_cursor;

/// Yields the handle of whatever now owns the changed index, which is not alive if the index is free.
bool sp_changes_next(const sp_world *world, const sp_component *component, sp_change_cursor *cursor, sp_entity *entity);

/// Moves the cursor past everything so far, for a follower that has just made changes itself.
void sp_changes_skip(const sp_world *world, const sp_component *component, sp_change_cursor *cursor);

/// Records a change made straight through a pool. sp_modify does this by itself.
void sp_changes_record(const sp_world *world, struct sp_pool *pool, sp_entity entity);
