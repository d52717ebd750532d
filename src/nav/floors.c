#include "nav/floors.h"

#include "nav/survey.h"

/// Less than the headroom over any floor that is walked on, and more than a step.
#define HEIGHT_REACH 1.0

/// Of a triangle's size: closes the cracks that rounding leaves between two.
#define OVERLAP 1e-4

static sp_vec3 corner_of(const sp_floor *floor, int i)
{
    return (sp_vec3){floor->x[i], floor->y[i], floor->z[i]};
}

static sp_bounds bounds_of(const sp_floor *floor)
{
    const sp_vec3 corners[] = {corner_of(floor, 0), corner_of(floor, 1), corner_of(floor, 2)};
    return sp_bounds_of_points(corners, 3);
}

static int cell_of(double coordinate)
{
    return (int)sp_lesser(sp_greater(coordinate * (SP_FLOOR_CELLS / SP_NAV_TILE_SIZE), 0), SP_FLOOR_CELLS - 1);
}

/// Roads are made of long slivers, whose bounds take in many cells that they miss.
static bool may_reach(const sp_floor *floor, int x, int z)
{
    const double size = SP_NAV_TILE_SIZE / SP_FLOOR_CELLS;
    sp_vec2 centre = {(x + 0.5) * size, (z + 0.5) * size};
    for (int i = 0; i < 3; i++) {
        sp_vec2 corner = sp_on_plan(corner_of(floor, i));
        sp_vec2 edge = sp_vec2_sub(sp_on_plan(corner_of(floor, (i + 1) % 3)), corner);
        double inwards =
            copysign(1, sp_vec2_cross(edge, sp_vec2_sub(sp_on_plan(corner_of(floor, (i + 2) % 3)), corner)));
        if (inwards * sp_vec2_cross(edge, sp_vec2_sub(centre, corner)) < -0.51 * size * (fabs(edge.x) + fabs(edge.y))) {
            return false;
        }
    }
    return true;
}

void sp_floors_index(sp_floors *floors)
{
    sp_numbers cells[SP_FLOOR_CELLS * SP_FLOOR_CELLS] = {0};
    for (uint32_t i = 0; i < floors->list.count; i++) {
        sp_bounds bounds = bounds_of(&floors->list.items[i]);
        for (int z = cell_of(bounds.min.z); z <= cell_of(bounds.max.z); z++) {
            for (int x = cell_of(bounds.min.x); x <= cell_of(bounds.max.x); x++) {
                if (may_reach(&floors->list.items[i], x, z)) {
                    sp_array_push(&cells[z * SP_FLOOR_CELLS + x], i);
                }
            }
        }
    }
    for (int cell = 0; cell < SP_FLOOR_CELLS * SP_FLOOR_CELLS; cell++) {
        SP_EACH (const uint32_t, number, &cells[cell]) {
            sp_array_push(&floors->by_cell, *number);
        }
        floors->cell_starts[cell + 1] = (uint32_t)floors->by_cell.count;
        sp_array_deinit(&cells[cell]);
    }
}

void sp_floors_deinit(sp_floors *floors)
{
    sp_array_deinit(&floors->list);
    sp_array_deinit(&floors->by_cell);
}

/// NAN if the point is not over the triangle.
static double height_on(const sp_floor *floor, sp_vec3 point)
{
    sp_vec3 first = corner_of(floor, 0);
    sp_vec3 a = sp_vec3_sub(corner_of(floor, 1), first);
    sp_vec3 b = sp_vec3_sub(corner_of(floor, 2), first);
    sp_vec2 offset = sp_on_plan(sp_vec3_sub(point, first));
    double per_area = 1 / sp_vec2_cross(sp_on_plan(a), sp_on_plan(b));
    double u = sp_vec2_cross(offset, sp_on_plan(b)) * per_area;
    double v = sp_vec2_cross(sp_on_plan(a), offset) * per_area;
    return u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP ? first.y + u * a.y + v * b.y : NAN;
}

double sp_floors_height(const sp_floors *floors, sp_vec3 point)
{
    int cell = cell_of(point.z) * SP_FLOOR_CELLS + cell_of(point.x);
    double highest = NAN;
    for (uint32_t i = floors->cell_starts[cell]; i < floors->cell_starts[cell + 1]; i++) {
        double y = height_on(&floors->list.items[floors->by_cell.items[i]], point);
        if (fabs(y - point.y) <= HEIGHT_REACH && !(y <= highest)) {
            highest = y;
        }
    }
    return highest;
}

double sp_floors_level(const sp_floors *floors, const sp_bounds *within)
{
    sp_bounds all = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_floor, floor, &floors->list) {
        sp_bounds bounds = bounds_of(floor);
        if (sp_bounds_meet_on_plan(&bounds, within) && bounds.min.y <= within->max.y + HEIGHT_REACH &&
            bounds.max.y >= within->min.y - HEIGHT_REACH) {
            all = sp_bounds_join(all, bounds);
        }
    }
    return fabs(all.max.y - all.min.y) < 1e-4 ? all.max.y : NAN;
}
