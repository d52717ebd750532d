/// A spatial index: a loose octree of boxes, each known by a small id. A zeroed one is empty.
#pragma once

#include "core/array.h"
#include "model/bounds.h"

typedef SP_ARRAY(uint32_t) sp_ids;

typedef struct sp_spatial_item {
    sp_bounds bounds;
    uint32_t id;
} sp_spatial_item;

/// Holds the items that have their centre in its cube and are too large for a smaller cube.
typedef struct sp_spatial_cell {
    sp_bounds bounds; ///< Tight around all that is in and below it.
    SP_ARRAY(sp_spatial_item) items;
    struct sp_spatial_cell *branches[8]; ///< The cells to visit next: its children, less those that only lead on.
    int branch_count;

    struct sp_spatial_cell *parent, *children[8];
    bool stale;
} sp_spatial_cell;

typedef struct sp_spatial_entry {
    sp_spatial_cell *cell;
    uint32_t row;
} sp_spatial_entry;

typedef struct sp_spatial {
    sp_spatial_cell *root;              ///< NULL while it is empty, as of the last refit.
    SP_ARRAY(sp_spatial_entry) entries; ///< By id.
} sp_spatial;

void sp_spatial_deinit(sp_spatial *index);

/// Adds the id, or moves it.
void sp_spatial_put(sp_spatial *index, uint32_t id, const sp_bounds *bounds);

/// Does nothing if the id is not there.
void sp_spatial_remove(sp_spatial *index, uint32_t id);

/// Must come between changes and the next search. It costs only as much as has changed.
void sp_spatial_refit(sp_spatial *index);

/// Must accept any box that contains one that it accepts.
typedef bool sp_bounds_test(const void *context, const sp_bounds *bounds);

/// Appends the ids whose boxes pass the test.
void sp_spatial_find(const sp_spatial *index, sp_bounds_test *test, const void *context, sp_ids *found);
