#include "model/region/grid.h"

#include <stdlib.h>

typedef struct sp_grid_entry {
    uint32_t number;
    uint32_t previous; ///< The entry before it in its cell, counted from 1; or 0.
} entry;

static int cell_of(const sp_grid *grid, double coordinate)
{
    return (int)sp_clamp(floor(coordinate / grid->cell_size), -1e9, 1e9);
}

static uint64_t key_of(int x, int y)
{
    const int offset = 1 << 30;
    return (uint64_t)(x + offset) << 32 | (uint32_t)(y + offset);
}

void sp_grid_add(sp_grid *grid, sp_patch patch, uint32_t number)
{
    for (int y = cell_of(grid, patch.min.y); y <= cell_of(grid, patch.max.y); y++) {
        for (int x = cell_of(grid, patch.min.x); x <= cell_of(grid, patch.max.x); x++) {
            const uint64_t *last = sp_map_find(&grid->last_entry_by_cell, key_of(x, y));
            if (!last || grid->entries.items[*last - 1].number != number) {
                sp_array_push(&grid->entries, (entry){number, last ? (uint32_t)*last : 0});
                sp_map_put(&grid->last_entry_by_cell, key_of(x, y), grid->entries.count);
            }
        }
    }
}

static int compare_numbers(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void sp_grid_find(const sp_grid *grid, sp_patch patch, sp_numbers *found)
{
    found->count = 0;
    for (int y = cell_of(grid, patch.min.y); y <= cell_of(grid, patch.max.y); y++) {
        for (int x = cell_of(grid, patch.min.x); x <= cell_of(grid, patch.max.x); x++) {
            const uint64_t *last = sp_map_find(&grid->last_entry_by_cell, key_of(x, y));
            for (uint64_t at = last ? *last : 0; at > 0; at = grid->entries.items[at - 1].previous) {
                sp_array_push(found, grid->entries.items[at - 1].number);
            }
        }
    }
    if (found->count < 2) {
        return;
    }
    qsort(found->items, found->count, sizeof *found->items, compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < found->count; i++) {
        if (found->items[i] != found->items[kept - 1]) {
            found->items[kept++] = found->items[i];
        }
    }
    found->count = kept;
}

void sp_grid_deinit(sp_grid *grid)
{
    sp_map_deinit(&grid->last_entry_by_cell);
    sp_array_deinit(&grid->entries);
}
