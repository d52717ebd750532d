/// Finds the boxes near a place among many. Each box is in one cell, that of its top left corner, of the finest of
/// several grids whose cells are as large as it is. A zeroed grid is empty.
#pragma once

#include "canvas/plane.h"
#include "core/map.h"

enum {
    SP_BOX_GRID_LEVELS = 15,
};

typedef struct sp_box_grid {
    SP_ARRAY(struct sp_box_slot) slots; ///< By the boxes' numbers, which should be small.
    sp_map first_in_cell;
    size_t counts[SP_BOX_GRID_LEVELS];
} sp_box_grid;

typedef SP_ARRAY(uint32_t) sp_box_numbers;

/// Adds the box of that number, or moves it.
void sp_box_grid_put(sp_box_grid *grid, uint32_t number, sp_rect box);
void sp_box_grid_remove(sp_box_grid *grid, uint32_t number);

/// Appends those that overlap or touch the area, in no useful order.
void sp_box_grid_find(const sp_box_grid *grid, sp_rect area, sp_box_numbers *found);

void sp_box_grid_deinit(sp_box_grid *grid);
