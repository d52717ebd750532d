#include "render/spatial.h"

#include "core/memory.h"

/// Half of a cube's side, in metres. Items beyond the root's cube are still found, since searches go by bounds.
static const double root_half_side = 1 << 30;
static const double smallest_half_side = 16;

static void destroy_cell(sp_spatial_cell *cell)
{
    if (!cell) {
        return;
    }
    for (size_t i = 0; i < SP_COUNT(cell->children); i++) {
        destroy_cell(cell->children[i]);
    }
    sp_array_deinit(&cell->items);
    free(cell);
}

void sp_spatial_deinit(sp_spatial *index)
{
    destroy_cell(index->root);
    sp_array_deinit(&index->entries);
    index->root = NULL;
}

static void mark_stale(sp_spatial_cell *cell)
{
    for (; cell && !cell->stale; cell = cell->parent) {
        cell->stale = true;
    }
}

/// Moves `middle` to that of the half that holds `at`, and tells which half that is.
static int halve(double *middle, double at, double step)
{
    bool upper = at >= *middle;
    *middle += upper ? step : -step;
    return upper;
}

static sp_spatial_cell *cell_for(sp_spatial *index, const sp_bounds *bounds)
{
    sp_vec3 centre = sp_bounds_centre(bounds);
    sp_vec3 half = sp_bounds_half_size(bounds);
    double needed = sp_greater(sp_greater(half.x, half.y), sp_greater(half.z, smallest_half_side));
    if (!index->root) {
        index->root = sp_new(sp_spatial_cell);
    }
    sp_spatial_cell *cell = index->root;
    sp_vec3 middle = {0, 0, 0};
    double step = root_half_side / 2;
    while (step >= needed) {
        int octant = halve(&middle.x, centre.x, step) + 2 * halve(&middle.y, centre.y, step) +
                     4 * halve(&middle.z, centre.z, step);
        if (!cell->children[octant]) {
            cell->children[octant] = sp_new(sp_spatial_cell);
            cell->children[octant]->parent = cell;
        }
        cell = cell->children[octant];
        step /= 2;
    }
    return cell;
}

void sp_spatial_remove(sp_spatial *index, uint32_t id)
{
    if (id >= index->entries.count || !index->entries.items[id].cell) {
        return;
    }
    sp_spatial_entry entry = index->entries.items[id];
    sp_spatial_item last = entry.cell->items.items[--entry.cell->items.count];
    entry.cell->items.items[entry.row] = last;
    index->entries.items[last.id].row = entry.row;
    index->entries.items[id].cell = NULL;
    mark_stale(entry.cell);
}

void sp_spatial_put(sp_spatial *index, uint32_t id, const sp_bounds *bounds)
{
    sp_spatial_remove(index, id);
    if (id >= index->entries.count) {
        sp_array_resize(&index->entries, (size_t)id + 1);
    }
    sp_spatial_cell *cell = cell_for(index, bounds);
    index->entries.items[id] = (sp_spatial_entry){cell, (uint32_t)cell->items.count};
    sp_array_push(&cell->items, (sp_spatial_item){*bounds, id});
    mark_stale(cell);
}

/// Returns the cell, or NULL if it was empty and is now gone.
static sp_spatial_cell *refit(sp_spatial_cell *cell)
{
    if (!cell || !cell->stale) {
        return cell;
    }
    cell->stale = false;
    cell->bounds = SP_BOUNDS_EMPTY;
    cell->branch_count = 0;
    for (size_t i = 0; i < SP_COUNT(cell->children); i++) {
        sp_spatial_cell *child = cell->children[i] = refit(cell->children[i]);
        if (child) {
            bool only_leads_on = child->items.count == 0 && child->branch_count == 1;
            cell->branches[cell->branch_count++] = only_leads_on ? child->branches[0] : child;
            cell->bounds = sp_bounds_join(cell->bounds, child->bounds);
        }
    }
    SP_EACH (sp_spatial_item, item, &cell->items) {
        cell->bounds = sp_bounds_join(cell->bounds, item->bounds);
    }
    if (cell->items.count == 0 && cell->branch_count == 0) {
        destroy_cell(cell);
        return NULL;
    }
    return cell;
}

void sp_spatial_refit(sp_spatial *index)
{
    index->root = refit(index->root);
}

static void find_in(const sp_spatial_cell *cell, sp_bounds_test *test, const void *context, sp_ids *found)
{
    if (!cell || !test(context, &cell->bounds)) {
        return;
    }
    SP_EACH (const sp_spatial_item, item, &cell->items) {
        if (test(context, &item->bounds)) {
            sp_array_push(found, item->id);
        }
    }
    for (int i = 0; i < cell->branch_count; i++) {
        find_in(cell->branches[i], test, context, found);
    }
}

void sp_spatial_find(const sp_spatial *index, sp_bounds_test *test, const void *context, sp_ids *found)
{
    find_in(index->root, test, context, found);
}
