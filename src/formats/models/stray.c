#include "formats/models/stray.h"

#include "core/array.h"
#include "core/memory.h"
#include "model/affine.h"

typedef SP_ARRAY(uint32_t) cell;

/// For each cell of a box, the triangles near it, by their first index.
typedef struct grid {
    const float *points;
    const uint32_t *indices;
    sp_vec3 origin;
    double cell_size;
    int side;
    cell *cells;
} grid;

static sp_vec3 point_at(const grid *g, size_t point)
{
    return sp_vec3_of_floats(&g->points[3 * point]);
}

static double distance_to_edge(sp_vec3 point, sp_vec3 from, sp_vec3 to)
{
    sp_vec3 edge = sp_vec3_sub(to, from);
    double squared = sp_vec3_dot(edge, edge);
    double along = squared > 0 ? sp_clamp(sp_vec3_dot(sp_vec3_sub(point, from), edge) / squared, 0, 1) : 0;
    return sp_vec3_distance(point, sp_vec3_add_scaled(from, edge, along));
}

static double distance_to_triangle(const grid *g, sp_vec3 point, size_t first)
{
    sp_vec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        corners[i] = point_at(g, g->indices[first + i]);
    }
    sp_vec3 normal = sp_vec3_cross(sp_vec3_sub(corners[1], corners[0]), sp_vec3_sub(corners[2], corners[0]));
    double nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        sp_vec3 to = corners[(i + 1) % 3];
        sp_vec3 turn = sp_vec3_cross(sp_vec3_sub(to, corners[i]), sp_vec3_sub(point, corners[i]));
        if (sp_vec3_dot(turn, normal) <= 0) {
            nearest = sp_lesser(nearest, distance_to_edge(point, corners[i], to));
        }
    }
    bool is_over_face = isinf(nearest);
    return is_over_face ? fabs(sp_vec3_dot(sp_vec3_sub(point, corners[0]), normal)) / sp_vec3_length(normal) : nearest;
}

static int slice(const grid *g, double offset)
{
    return (int)sp_clamp(offset / g->cell_size, 0, g->side - 1);
}

static cell *cell_at(const grid *g, int x, int y, int z)
{
    return &g->cells[(z * g->side + y) * g->side + x];
}

static const cell *cell_around(const grid *g, sp_vec3 point)
{
    sp_vec3 offset = sp_vec3_sub(point, g->origin);
    return cell_at(g, slice(g, offset.x), slice(g, offset.y), slice(g, offset.z));
}

static void file_triangle(const grid *g, uint32_t first, double margin)
{
    sp_bounds box = SP_BOUNDS_EMPTY;
    for (uint32_t i = first; i < first + 3; i++) {
        sp_vec3 corner = sp_vec3_sub(point_at(g, g->indices[i]), g->origin);
        box = sp_bounds_join(box, sp_bounds_around(corner, (sp_vec3){margin, margin, margin}));
    }
    for (int z = slice(g, box.min.z); z <= slice(g, box.max.z); z++) {
        for (int y = slice(g, box.min.y); y <= slice(g, box.max.y); y++) {
            for (int x = slice(g, box.min.x); x <= slice(g, box.max.x); x++) {
                sp_array_push(cell_at(g, x, y, z), first);
            }
        }
    }
}

/// Stops looking once it finds a triangle that is near enough.
static double distance_to_surface(const grid *g, sp_vec3 point, size_t index_count, double near_enough)
{
    const cell *near = cell_around(g, point);
    double nearest = INFINITY;
    for (size_t i = 0; i < near->count && nearest > near_enough; i++) {
        nearest = sp_lesser(nearest, distance_to_triangle(g, point, near->items[i]));
    }
    for (size_t first = 0; first < index_count && nearest > near_enough; first += 3) {
        nearest = sp_lesser(nearest, distance_to_triangle(g, point, first));
    }
    return nearest;
}

static size_t count_cells(const grid *g)
{
    return (size_t)g->side * (size_t)g->side * (size_t)g->side;
}

static grid make_grid(const float *points, size_t point_count, const uint32_t *indices, size_t index_count,
                      double reach)
{
    grid g = {.points = points, .indices = indices, .side = (int)sp_clamp(sqrt((double)index_count / 48), 1, 64)};
    sp_bounds box = SP_BOUNDS_EMPTY;
    for (size_t i = 0; i < point_count; i++) {
        box = sp_bounds_join(box, (sp_bounds){point_at(&g, i), point_at(&g, i)});
    }
    sp_vec3 size = sp_vec3_sub(box.max, box.min);
    g.origin = box.min;
    g.cell_size = fmax(fmax(size.x, size.y), fmax(size.z, 1e-30)) / g.side;
    g.cells = sp_alloc(count_cells(&g), sizeof *g.cells);
    for (uint32_t first = 0; first < index_count; first += 3) {
        file_triangle(&g, first, fmin(reach, g.cell_size));
    }
    return g;
}

static void deinit_grid(grid *g)
{
    for (size_t i = 0; i < count_cells(g); i++) {
        sp_array_deinit(&g->cells[i]);
    }
    free(g->cells);
}

double sp_measure_stray(const float *points, size_t point_count, const uint32_t *indices, size_t index_count,
                        double at_least)
{
    grid g = make_grid(points, point_count, indices, index_count, 2 * at_least);
    double furthest = at_least;
    double rounding = 1e-6 * g.cell_size;
    for (size_t i = 0; i < point_count; i++) {
        furthest = fmax(furthest, distance_to_surface(&g, point_at(&g, i), index_count, furthest + rounding));
    }
    deinit_grid(&g);
    return furthest;
}

static void settle_probe(const grid *g, sp_probe *probe)
{
    double nearest = INFINITY;
    SP_EACH (const uint32_t, first, cell_around(g, probe->point)) {
        sp_vec3 corner = point_at(g, g->indices[*first]);
        sp_vec3 normal = sp_vec3_cross(sp_vec3_sub(point_at(g, g->indices[*first + 1]), corner),
                                       sp_vec3_sub(point_at(g, g->indices[*first + 2]), corner));
        double distance =
            sp_vec3_dot(normal, probe->facing) > 0 ? distance_to_triangle(g, probe->point, *first) : INFINITY;
        if (distance < nearest) {
            nearest = distance;
            probe->first_index = *first;
        }
    }
}

void sp_settle_probes(const float *points, size_t point_count, const uint32_t *indices, size_t index_count,
                      double reach, sp_probe *probes, size_t probe_count)
{
    grid g = make_grid(points, point_count, indices, index_count, reach);
    for (size_t i = 0; i < probe_count; i++) {
        settle_probe(&g, &probes[i]);
    }
    deinit_grid(&g);
}
