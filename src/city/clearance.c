#include "city/clearance.h"

#include "core/memory.h"

#define CELL_SIZE 32.0
#define TOUCHING 0.02

static const sp_vec2 round_it[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};

sp_vec2 sp_lot_point(const sp_lot *lot, double x, double z)
{
    return sp_vec2_add_scaled(sp_vec2_add_scaled(lot->centre, lot->forward, z), sp_vec2_right(lot->forward), -x);
}

static sp_vec2 corner_of(const sp_lot *lot, size_t i)
{
    return sp_lot_point(lot, round_it[i].x * lot->size.x, round_it[i].y * lot->size.y);
}

sp_region sp_lot_region(const sp_lot *lot)
{
    const sp_vec2 corners[] = {corner_of(lot, 0), corner_of(lot, 1), corner_of(lot, 2), corner_of(lot, 3)};
    sp_region region = {0};
    sp_region_add_outline(&region, corners, SP_COUNT(corners));
    return region;
}

static sp_patch patch_of(const sp_lot *lot)
{
    sp_patch patch = SP_PATCH_EMPTY;
    for (size_t i = 0; i < SP_COUNT(round_it); i++) {
        patch = sp_patch_with(patch, corner_of(lot, i));
    }
    return patch;
}

void sp_clearance_take(sp_clearance *clearance, sp_lot lot)
{
    clearance->grid.cell_size = CELL_SIZE;
    sp_grid_add(&clearance->grid, patch_of(&lot), (uint32_t)clearance->taken.count);
    sp_array_push(&clearance->taken, lot);
}

void sp_clearance_take_roads(sp_clearance *clearance, const sp_road_graph *graph)
{
    SP_EACH (const sp_road_edge, edge, &graph->edges) {
        for (const sp_station *a = edge->line.items; a + 1 < edge->line.items + edge->line.count; a++) {
            sp_vec2 from = sp_on_plan(a[0].point);
            sp_vec2 to = sp_on_plan(a[1].point);
            sp_vec2 size = {2 * sp_road_reach(&edge->profile), a[1].along - a[0].along + 1};
            sp_clearance_take(clearance, (sp_lot){sp_vec2_lerp(from, to, 0.5), sp_vec2_towards(from, to), size});
        }
    }
    // Between two roads that part at a sharp angle, the paving runs on further than either.
    SP_EACH (const sp_road_node, node, &graph->nodes) {
        for (size_t i = 0; node->arms.count > 1 && i < node->arms.count; i++) {
            const sp_road_arm *arm = &node->arms.items[i];
            sp_clearance_take(clearance, (sp_lot){sp_on_plan(arm->corner), arm->direction, {2.5, 2.5}});
        }
    }
}

static double reach_along(const sp_lot *lot, sp_vec2 axis)
{
    return (lot->size.y * fabs(sp_vec2_dot(lot->forward, axis)) +
            lot->size.x * fabs(sp_vec2_cross(lot->forward, axis))) /
           2;
}

static bool overlap(const sp_lot *a, const sp_lot *b)
{
    const sp_vec2 axes[] = {a->forward, sp_vec2_right(a->forward), b->forward, sp_vec2_right(b->forward)};
    for (size_t i = 0; i < SP_COUNT(axes); i++) {
        double apart = fabs(sp_vec2_dot(sp_vec2_sub(a->centre, b->centre), axes[i]));
        if (apart > reach_along(a, axes[i]) + reach_along(b, axes[i]) - TOUCHING) {
            return false;
        }
    }
    return true;
}

bool sp_clearance_is_free(sp_clearance *clearance, const sp_lot *lot)
{
    clearance->grid.cell_size = CELL_SIZE;
    sp_grid_find(&clearance->grid, patch_of(lot), &clearance->near);
    SP_EACH (const uint32_t, number, &clearance->near) {
        if (overlap(lot, &clearance->taken.items[*number])) {
            return false;
        }
    }
    return true;
}

void sp_clearance_deinit(sp_clearance *clearance)
{
    sp_array_deinit(&clearance->taken);
    sp_array_deinit(&clearance->near);
    sp_grid_deinit(&clearance->grid);
}
