#include "terrain/plot.h"

#include "model/bounds.h"

#define ROAD_DEPTH 0.08 ///< How far under a grade the ground is meant to lie.

/// The least that it does, for each cell of the step: from further off, depths are told apart less finely.
#define CLEARANCE_A_STEP 0.05

#define SHOULDER_CELLS 0.8 ///< Level ground beside a road, which keeps most of a bank out of the triangles under it.
#define BANK_SLOPE 0.5
#define BANK_FOOT 2.5 ///< The width over which a bank takes on its slope.

/// Steeper than a road, so that past its ends a strip gives way to those that follow.
#define END_SLOPE 0.14

enum {
    MOST_CLIPPED_CORNERS = 8,
};

/// A plot's vertices, from the first to the last. They run from -1 to one past its last, since a vertex has a say in
/// the triangles on all sides of it.
typedef struct span {
    int first_column, first_row, last_column, last_row;
} span;

static size_t index_of(const sp_plot *plot, int column, int row)
{
    return (size_t)(row + 1) * (size_t)(plot->columns + 3) + (size_t)(column + 1);
}

static int cell_x(const sp_plot *plot, int column)
{
    return sp_clamp_index(plot->first_x + column * plot->step, plot->land->cells_x);
}

static int cell_z(const sp_plot *plot, int row)
{
    return sp_clamp_index(plot->first_z + row * plot->step, plot->land->cells_z);
}

static sp_vec2 place_of(const sp_plot *plot, int column, int row)
{
    return (sp_vec2){cell_x(plot, column) * plot->land->cell, cell_z(plot, row) * plot->land->cell};
}

static int line_before(const sp_plot *plot, double coordinate, int first, int count)
{
    double line = floor((coordinate / plot->land->cell - first) / plot->step);
    return (int)sp_greater(-1, sp_lesser(line, count));
}

/// The corners of the squares that an area meets. False if there are none.
static bool find_span(const sp_plot *plot, sp_patch area, span *found)
{
    if (!sp_patches_meet(area, (sp_patch){place_of(plot, -1, -1), place_of(plot, plot->columns + 1, plot->rows + 1)})) {
        return false;
    }
    *found = (span){
        line_before(plot, area.min.x, plot->first_x, plot->columns),
        line_before(plot, area.min.y, plot->first_z, plot->rows),
        line_before(plot, area.max.x, plot->first_x, plot->columns) + 1,
        line_before(plot, area.max.y, plot->first_z, plot->rows) + 1,
    };
    return true;
}

static double bank_reach(const sp_land *land)
{
    return SHOULDER_CELLS * land->cell + SP_WIDEST_BANK;
}

double sp_plot_strip_reach(const sp_land *land)
{
    return bank_reach(land) + SP_COARSEST_STEP * land->cell;
}

/// How far the ground may differ from a road's height, that far out. It grows without end towards the widest bank.
static double bank_height(double out)
{
    double share = out / SP_WIDEST_BANK;
    return BANK_SLOPE * out * out / (out + BANK_FOOT) / (1 - share * share * share);
}

/// Narrows the heights that one vertex may have.
static void bank_vertex(const sp_strip *strip, sp_vec2 place, double shoulder, double *least, double *most)
{
    double along = sp_greater(0, sp_lesser(place.x, strip->length));
    double past = fabs(place.x - along);
    double out = sp_greater(sqrt(past * past + place.y * place.y) - strip->half_width - shoulder, 0);
    if (out >= SP_WIDEST_BANK) {
        return;
    }
    double level = strip->height + strip->slope * along - ROAD_DEPTH;
    double bank = bank_height(out);
    double give = past * sp_greater(END_SLOPE, fabs(strip->slope));
    *most = sp_lesser(*most, level + bank + give);
    if (strip->flags & SP_STRIP_FILLS) {
        bool is_past_road = strip->flags & (place.x < 0 ? SP_STRIP_IS_FIRST : SP_STRIP_IS_LAST);
        *least = sp_greater(*least, level - bank - (is_past_road ? 0 : give));
    }
}

/// Raises the heights to each embankment, and lowers the ceilings to each cutting.
static void bank(const sp_plot *plot, const sp_strip *strip, double *ceilings)
{
    span s;
    if (!(strip->flags & SP_STRIP_CUTS) || !find_span(plot, sp_strip_patch(strip, bank_reach(plot->land)), &s)) {
        return;
    }
    for (int row = s.first_row; row <= s.last_row; row++) {
        for (int column = s.first_column; column <= s.last_column; column++) {
            size_t i = index_of(plot, column, row);
            bank_vertex(strip, sp_strip_place(strip, place_of(plot, column, row)), SHOULDER_CELLS * plot->land->cell,
                        &plot->heights[i], &ceilings[i]);
        }
    }
}

/// Corners as a strip sees them: x along it, z to its right, and y above what it allows.
typedef struct polygon {
    sp_vec3 corners[MOST_CLIPPED_CORNERS];
    int count;
} polygon;

/// Keeps what lies no further than `limit` in a direction.
static polygon clip(const polygon *whole, sp_vec2 direction, double limit)
{
    polygon kept = {.count = 0};
    for (int i = 0; i < whole->count && kept.count < MOST_CLIPPED_CORNERS; i++) {
        sp_vec3 a = whole->corners[i];
        sp_vec3 b = whole->corners[(i + 1) % whole->count];
        double a_out = sp_vec2_dot(sp_on_plan(a), direction) - limit;
        double b_out = sp_vec2_dot(sp_on_plan(b), direction) - limit;
        if (a_out <= 0) {
            kept.corners[kept.count++] = a;
        }
        if ((a_out <= 0) != (b_out <= 0) && kept.count < MOST_CLIPPED_CORNERS) {
            kept.corners[kept.count++] = sp_vec3_lerp(a, b, a_out / (a_out - b_out));
        }
    }
    return kept;
}

static bool is_all_beyond(double a, double b, double c, double from, double to)
{
    return sp_greater(a, sp_greater(b, c)) < from || sp_lesser(a, sp_lesser(b, c)) > to;
}

/// How far a triangle must sink to be under the strip wherever they overlap.
static double excess_of(const sp_strip *strip, sp_vec3 a, sp_vec3 b, sp_vec3 c)
{
    if (is_all_beyond(a.z, b.z, c.z, -strip->half_width, strip->half_width) ||
        is_all_beyond(a.x, b.x, c.x, -strip->lap_before, strip->length + strip->lap_after)) {
        return 0;
    }
    polygon shared = {{a, b, c}, 3};
    shared = clip(&shared, (sp_vec2){0, 1}, strip->half_width);
    shared = clip(&shared, (sp_vec2){0, -1}, strip->half_width);
    shared = clip(&shared, (sp_vec2){1, 0}, strip->length + strip->lap_after);
    shared = clip(&shared, (sp_vec2){-1, 0}, strip->lap_before);
    double excess = 0;
    for (int i = 0; i < shared.count; i++) {
        excess = sp_greater(excess, shared.corners[i].y);
    }
    return excess;
}

static void sink_square(const sp_plot *plot, const sp_strip *strip, int column, int row, double *sinkings)
{
    if (cell_x(plot, column) == cell_x(plot, column + 1) || cell_z(plot, row) == cell_z(plot, row + 1)) {
        return;
    }
    sp_vec3 corners[4];
    size_t indices[4];
    for (int i = 0; i < 4; i++) {
        indices[i] = index_of(plot, column + i % 2, row + i / 2);
        sp_vec2 place = sp_strip_place(strip, place_of(plot, column + i % 2, row + i / 2));
        double allowed = strip->height + strip->slope * place.x - CLEARANCE_A_STEP * plot->step;
        corners[i] = sp_at_height(place, plot->heights[indices[i]] - allowed);
    }
    for (int first = 0; first < 2; first++) {
        const sp_vec3 *three = &corners[first];
        const size_t *at = &indices[first];
        double settled = sp_lesser(sinkings[at[0]], sp_lesser(sinkings[at[1]], sinkings[at[2]]));
        if (three[0].y <= settled && three[1].y <= settled && three[2].y <= settled) {
            continue;
        }
        double excess = excess_of(strip, three[0], three[1], three[2]);
        for (int i = first; i < first + 3; i++) {
            sinkings[indices[i]] = sp_greater(sinkings[indices[i]], excess);
        }
    }
}

/// Banks settle only the vertices. A triangle between them can still cut through a road's edge, or span it whole.
static void sink(const sp_plot *plot, const sp_strip *strip, double *sinkings)
{
    span s;
    if (!find_span(plot, sp_strip_patch(strip, 0), &s)) {
        return;
    }
    for (int row = s.first_row; row < s.last_row; row++) {
        for (int column = s.first_column; column < s.last_column; column++) {
            sink_square(plot, strip, column, row, sinkings);
        }
    }
}

static void grade(const sp_plot *plot, const sp_strips *strips, size_t count)
{
    double *limits = sp_alloc(count, sizeof(double));
    for (size_t i = 0; i < count; i++) {
        limits[i] = INFINITY;
    }
    SP_EACH (const sp_strip, strip, strips) {
        bank(plot, strip, limits);
    }
    for (size_t i = 0; i < count; i++) {
        plot->heights[i] = sp_lesser(plot->heights[i], limits[i]);
        limits[i] = 0;
    }
    SP_EACH (const sp_strip, strip, strips) {
        sink(plot, strip, limits);
    }
    for (size_t i = 0; i < count; i++) {
        plot->heights[i] -= limits[i];
    }
    free(limits);
}

void sp_plot_measure(sp_plot *plot, const sp_land *land, const sp_strips *strips)
{
    size_t count = (size_t)(plot->columns + 3) * (size_t)(plot->rows + 3);
    plot->land = land;
    plot->heights = sp_alloc(count, sizeof(double));
    for (int row = -1; row <= plot->rows + 1; row++) {
        for (int column = -1; column <= plot->columns + 1; column++) {
            sp_vec2 place = {(double)cell_x(plot, column) / land->split, (double)cell_z(plot, row) / land->split};
            plot->heights[index_of(plot, column, row)] = sp_sheet_height_between(land->heights, place);
        }
    }
    if (strips->count > 0) {
        grade(plot, strips, count);
    }
}

void sp_plot_deinit(sp_plot *plot)
{
    free(plot->heights);
    plot->heights = NULL;
}

sp_vec3 sp_plot_vertex(const sp_plot *plot, int column, int row)
{
    return sp_at_height(place_of(plot, column, row), plot->heights[index_of(plot, column, row)]);
}

double sp_plot_height(const sp_plot *plot, sp_vec2 at)
{
    int column = sp_clamp_index(line_before(plot, at.x, plot->first_x, plot->columns), plot->columns - 1);
    int row = sp_clamp_index(line_before(plot, at.y, plot->first_z, plot->rows), plot->rows - 1);
    sp_vec3 a = sp_plot_vertex(plot, column, row);
    sp_vec3 b = sp_plot_vertex(plot, column + 1, row);
    sp_vec3 c = sp_plot_vertex(plot, column, row + 1);
    sp_vec3 d = sp_plot_vertex(plot, column + 1, row + 1);
    double u = d.x > a.x ? (at.x - a.x) / (d.x - a.x) : 0;
    double v = d.z > a.z ? (at.y - a.z) / (d.z - a.z) : 0;
    return u + v <= 1 ? a.y + u * (b.y - a.y) + v * (c.y - a.y) : d.y + (1 - u) * (c.y - d.y) + (1 - v) * (b.y - d.y);
}
