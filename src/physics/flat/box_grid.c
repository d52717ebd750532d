#include "physics/flat/box_grid.h"

#include "core/hash.h"

#define FINEST_CELL 32.0
#define NO_BOX UINT32_MAX

typedef struct cell {
    int level, x, y;
} cell;

typedef struct sp_box_slot {
    sp_rect box;
    cell home;
    uint32_t previous, next; ///< Among those whose cells have the same key.
    bool is_used;
} slot;

static double cell_size(int level)
{
    return FINEST_CELL * (double)(UINT64_C(1) << 2 * level);
}

static cell cell_at(int level, double x, double y)
{
    double size = cell_size(level);
    return (cell){level, (int)sp_clamp(floor(x / size), -1e9, 1e9), (int)sp_clamp(floor(y / size), -1e9, 1e9)};
}

static bool same_cell(cell a, cell b)
{
    return a.level == b.level && a.x == b.x && a.y == b.y;
}

static uint64_t key_of(cell c)
{
    return sp_hash_combine((uint64_t)(uint32_t)c.x << 32 | (uint32_t)c.y, (uint64_t)c.level) | 1;
}

static uint32_t first_in(const sp_box_grid *grid, cell c)
{
    const uint64_t *first = sp_map_find(&grid->first_in_cell, key_of(c));
    return first ? (uint32_t)*first : NO_BOX;
}

void sp_box_grid_remove(sp_box_grid *grid, uint32_t number)
{
    if (number >= grid->slots.count || !grid->slots.items[number].is_used) {
        return;
    }
    slot *s = &grid->slots.items[number];
    if (s->next != NO_BOX) {
        grid->slots.items[s->next].previous = s->previous;
    }
    if (s->previous != NO_BOX) {
        grid->slots.items[s->previous].next = s->next;
    } else if (s->next != NO_BOX) {
        sp_map_put(&grid->first_in_cell, key_of(s->home), s->next);
    } else {
        sp_map_remove(&grid->first_in_cell, key_of(s->home));
    }
    grid->counts[s->home.level]--;
    s->is_used = false;
}

void sp_box_grid_put(sp_box_grid *grid, uint32_t number, sp_rect box)
{
    int level = 0;
    while (level < SP_BOX_GRID_LEVELS - 1 && cell_size(level) < fmax(box.width, box.height)) {
        level++;
    }
    if (number >= grid->slots.count) {
        sp_array_resize(&grid->slots, (size_t)number + 1);
    }
    slot *s = &grid->slots.items[number];
    cell home = cell_at(level, box.x, box.y);
    if (s->is_used && same_cell(s->home, home)) {
        s->box = box;
        return;
    }
    sp_box_grid_remove(grid, number);
    *s = (slot){box, home, NO_BOX, first_in(grid, home), true};
    if (s->next != NO_BOX) {
        grid->slots.items[s->next].previous = number;
    }
    sp_map_put(&grid->first_in_cell, key_of(home), number);
    grid->counts[level]++;
}

static bool meet(sp_rect a, sp_rect b)
{
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

static void find_in_cell(const sp_box_grid *grid, cell c, sp_rect area, sp_box_numbers *found)
{
    for (uint32_t number = first_in(grid, c); number != NO_BOX; number = grid->slots.items[number].next) {
        const slot *s = &grid->slots.items[number];
        if (same_cell(s->home, c) && meet(s->box, area)) {
            sp_array_push(found, number);
        }
    }
}

static void find_by_scan(const sp_box_grid *grid, int level, sp_rect area, sp_box_numbers *found)
{
    for (uint32_t number = 0; number < grid->slots.count; number++) {
        const slot *s = &grid->slots.items[number];
        if (s->is_used && s->home.level == level && meet(s->box, area)) {
            sp_array_push(found, number);
        }
    }
}

static void find_in_level(const sp_box_grid *grid, int level, sp_rect area, sp_box_numbers *found)
{
    cell first = cell_at(level, area.x - cell_size(level), area.y - cell_size(level));
    cell last = cell_at(level, area.x + area.width, area.y + area.height);
    if (((double)last.x - first.x + 1) * ((double)last.y - first.y + 1) > (double)grid->slots.count) {
        find_by_scan(grid, level, area, found);
        return;
    }
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            find_in_cell(grid, (cell){level, x, y}, area, found);
        }
    }
}

void sp_box_grid_find(const sp_box_grid *grid, sp_rect area, sp_box_numbers *found)
{
    for (int level = 0; level < SP_BOX_GRID_LEVELS; level++) {
        if (grid->counts[level] > 0) {
            find_in_level(grid, level, area, found);
        }
    }
}

void sp_box_grid_deinit(sp_box_grid *grid)
{
    sp_array_deinit(&grid->slots);
    sp_map_deinit(&grid->first_in_cell);
}
