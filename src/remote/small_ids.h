/// The small numbers by which clients know entities. They count from 0, and none is used twice while a scene is open.
#pragma once

#include "edit/document.h"

/// A zeroed one is empty.
typedef struct sp_small_ids {
    sp_ids persistent;
    sp_map small;
} sp_small_ids;

/// Starts afresh, in the scene's order.
void sp_small_ids_reset(sp_small_ids *ids, const sp_world *world);
void sp_small_ids_deinit(sp_small_ids *ids);

/// Gives it one if it has none yet.
int64_t sp_small_id_of(sp_small_ids *ids, sp_id id);

/// 0 if that number has not been given out. The entity may have been deleted since.
sp_id sp_small_id_find(const sp_small_ids *ids, int64_t small);

/// Puts persistent ids in place of the small ones among a command's arguments.
bool sp_small_ids_expand(const sp_small_ids *ids, const sp_document *document, const char *command, sp_value *arguments,
                         sp_arena *arena, sp_error *err);
