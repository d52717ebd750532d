/// Finding things by where they are on a plan. A zeroed grid with its `cell_size` set is empty.
#pragma once

#include "core/map.h"
#include "model/region/region.h"

typedef SP_ARRAY(uint32_t) sp_numbers;

typedef struct sp_grid {
    double cell_size;
    sp_map last_entry_by_cell;
    SP_ARRAY(struct sp_grid_entry) entries;
} sp_grid;

/// A patch should cover only a few cells.
void sp_grid_add(sp_grid *grid, sp_patch patch, uint32_t number);

/// Replaces `found` with the numbers that share a cell with the patch, each once, in rising order.
void sp_grid_find(const sp_grid *grid, sp_patch patch, sp_numbers *found);

void sp_grid_deinit(sp_grid *grid);

static inline sp_patch sp_patch_around(sp_vec2 point, double reach)
{
    return sp_patch_grown((sp_patch){point, point}, reach);
}

static inline sp_patch sp_patch_between(sp_vec2 a, sp_vec2 b)
{
    return sp_patch_with((sp_patch){a, a}, b);
}
