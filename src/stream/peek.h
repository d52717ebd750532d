/// Reading what a cell holds without loading it: into a world of one's own, on any thread.
#pragma once

#include "core/array.h"
#include "ecs/world.h"
#include "stream/ledger.h"

/// It owns all that it refers to.
typedef struct sp_cell_peek {
    char *project, *path;
    sp_cell_account account;
} sp_cell_peek;

/// Of the file at `path`, as the account amends it. Both may be NULL, and both are copied.
void sp_cell_peek_init(sp_cell_peek *peek, const char *project, const char *path, const sp_cell_account *account);
void sp_cell_peek_deinit(sp_cell_peek *peek);

/// Adds the cell's trees to a world, which need know only the components that matter to the caller, and places them.
/// Faults are left to be reported when the cell itself loads.
void sp_cell_peek_fill(const sp_cell_peek *peek, sp_world *world);

typedef SP_ARRAY(sp_cell_peek) sp_cell_peeks;

/// Appends one for each cell. Together they hold every tree that is not in the world now.
void sp_stream_list_peeks(const sp_world *world, sp_cell_peeks *peeks);
