#include "terrain/tile.h"

#include "terrain/cover.h"
#include "terrain/woods.h"

#define SKIRT_OVERLAP 0.15 ///< For each cell of the step.
#define RIM_DEPTH 2.0      ///< How far the land's own edges reach below its lowest point.

/// Gentler ground shades nothing until the sun is almost down.
#define LEAST_SHADING_SLOPE 0.35

enum {
    COARSEST_SHADING_STEP = 2,
    BLOCK_SIDE = 4, ///< In squares. The renderer culls triangles in runs, so those of a run should lie together.
};

static int cells_within(int first, int cells, int limit)
{
    return first + cells < limit ? cells : limit - first;
}

static int squares_for(int cells, int step)
{
    return (cells + step - 1) / step;
}

sp_patch sp_tile_patch(const sp_tile *tile)
{
    const sp_land *land = &tile->land;
    sp_vec2 first = {tile->first_x, tile->first_z};
    sp_vec2 cells = {cells_within(tile->first_x, tile->cells, land->cells_x),
                     cells_within(tile->first_z, tile->cells, land->cells_z)};
    return (sp_patch){sp_vec2_scale(first, land->cell), sp_vec2_scale(sp_vec2_add(first, cells), land->cell)};
}

static sp_plot plot_at_step(const sp_tile *tile, int step)
{
    return (sp_plot){
        .first_x = tile->first_x,
        .first_z = tile->first_z,
        .columns = squares_for(cells_within(tile->first_x, tile->cells, tile->land.cells_x), step),
        .rows = squares_for(cells_within(tile->first_z, tile->cells, tile->land.cells_z), step),
        .step = step,
    };
}

static sp_vec3 normal_at(const sp_plot *plot, int column, int row)
{
    sp_vec3 across = sp_vec3_sub(sp_plot_vertex(plot, column + 1, row), sp_plot_vertex(plot, column - 1, row));
    sp_vec3 along = sp_vec3_sub(sp_plot_vertex(plot, column, row + 1), sp_plot_vertex(plot, column, row - 1));
    return sp_vec3_normalize(sp_vec3_cross(along, across));
}

static void join_square(sp_shaper *shaper, const sp_plot *plot, int column, int row)
{
    uint32_t stride = (uint32_t)plot->columns + 1;
    uint32_t a = (uint32_t)row * stride + (uint32_t)column;
    sp_shaper_triangle(shaper, a, a + stride, a + 1);
    sp_shaper_triangle(shaper, a + 1, a + stride, a + stride + 1);
}

/// Whether a road covers a square. Further off than the finest step, the road may be too coarse for that.
/// `wide` has one more square all round than the tile.
static bool is_covered(const sp_tile *tile, const sp_plot *wide, int column, int row)
{
    if (wide->step > 1) {
        return false;
    }
    double lowest = INFINITY;
    for (int i = 0; i < 4; i++) {
        lowest = sp_lesser(lowest, sp_plot_vertex(wide, column + 1 + i % 2, row + 1 + i / 2).y);
    }
    sp_vec2 corner = {tile->first_x + column, tile->first_z + row};
    sp_patch square = {sp_vec2_scale(corner, tile->land.cell),
                       sp_vec2_scale(sp_vec2_add(corner, (sp_vec2){1, 1}), tile->land.cell)};
    return sp_strips_hide(&tile->strips, square, lowest);
}

static void join_block(const sp_tile *tile, const sp_plot *plot, const sp_plot *wide, int first_column, int first_row,
                       sp_shaper *shaper)
{
    for (int row = first_row; row < first_row + BLOCK_SIDE && row < plot->rows; row++) {
        for (int column = first_column; column < first_column + BLOCK_SIDE && column < plot->columns; column++) {
            if (!is_covered(tile, wide, column, row)) {
                join_square(shaper, plot, column, row);
            }
        }
    }
}

/// `wide` is the tile's plot with one more square all round, for the normals. Returns the steepest slope.
static double add_ground(const sp_tile *tile, const sp_plot *plot, const sp_plot *wide, sp_shaper *shaper)
{
    double least_up = 1;
    for (int row = 0; row <= plot->rows; row++) {
        for (int column = 0; column <= plot->columns; column++) {
            sp_vec3 position = sp_plot_vertex(wide, column + 1, row + 1);
            sp_vec3 normal = normal_at(wide, column + 1, row + 1);
            least_up = sp_lesser(least_up, normal.y);
            sp_shaper_tint(shaper, sp_cover_color(tile, position, normal));
            sp_shaper_vertex(shaper, position, normal, (sp_vec2){position.x, -position.z});
        }
    }
    for (int row = 0; row < plot->rows; row += BLOCK_SIDE) {
        for (int column = 0; column < plot->columns; column += BLOCK_SIDE) {
            join_block(tile, plot, wide, column, row, shaper);
        }
    }
    return sqrt(1 - least_up * least_up) / least_up;
}

static void add_solid(const sp_plot *plot, const sp_plot *wide, sp_shaper *shaper)
{
    for (int row = 0; row <= plot->rows; row++) {
        for (int column = 0; column <= plot->columns; column++) {
            sp_shaper_vertex(shaper, sp_plot_vertex(wide, column + 1, row + 1), SP_UP, (sp_vec2){0, 0});
        }
    }
    for (int row = 0; row < plot->rows; row++) {
        for (int column = 0; column < plot->columns; column++) {
            join_square(shaper, plot, column, row);
        }
    }
}

/// One of a tile's sides.
typedef struct side {
    bool runs_along_x, is_far;
} side;

static int squares_along(const sp_plot *plot, side s)
{
    return s.runs_along_x ? plot->columns : plot->rows;
}

static uint32_t vertex_on(const sp_plot *plot, side s, int i)
{
    int far_row = s.is_far ? plot->rows : 0;
    int far_column = s.is_far ? plot->columns : 0;
    return (uint32_t)(s.runs_along_x ? far_row * (plot->columns + 1) + i : i * (plot->columns + 1) + far_column);
}

/// The side alone, as a plot with no width.
static sp_plot plot_of_side(const sp_tile *tile, side s, int step)
{
    sp_plot line = plot_at_step(tile, step);
    if (s.runs_along_x) {
        line.first_z += s.is_far ? line.rows * step : 0;
        line.rows = 0;
    } else {
        line.first_x += s.is_far ? line.columns * step : 0;
        line.columns = 0;
    }
    sp_plot_measure(&line, &tile->land, &tile->strips);
    return line;
}

/// That many cells along a side's plot.
static double height_along(const sp_plot *line, side s, int cells, int length)
{
    int square = sp_clamp_index(cells / line->step, squares_along(line, s) - 1);
    double from = sp_plot_vertex(line, s.runs_along_x ? square : 0, s.runs_along_x ? 0 : square).y;
    double to = sp_plot_vertex(line, s.runs_along_x ? square + 1 : 0, s.runs_along_x ? 0 : square + 1).y;
    int start = square * line->step;
    return sp_lerp(from, to, (double)(cells - start) / cells_within(start, line->step, length));
}

/// For each of the side's vertices, how far a neighbour of any detail can lie below the squares beside it.
static void measure_gaps(const sp_tile *tile, side s, double *gaps)
{
    sp_plot finest = plot_at_step(tile, 1);
    int length = squares_along(&finest, s);
    sp_plot own = plot_of_side(tile, s, tile->step);
    for (int step = 1; step <= SP_COARSEST_STEP; step *= 2) {
        sp_plot other = plot_of_side(tile, s, step);
        for (int cells = 0; cells <= length; cells++) {
            double gap = height_along(&own, s, cells, length) - height_along(&other, s, cells, length);
            int last = sp_clamp_index(cells / tile->step + 1, squares_along(&own, s));
            for (int i = sp_clamp_index((cells - 1) / tile->step, last); i <= last; i++) {
                gaps[i] = sp_greater(gaps[i], gap);
            }
        }
        sp_plot_deinit(&other);
    }
    sp_plot_deinit(&own);
}

static bool is_rim(const sp_tile *tile, side s)
{
    int first = s.runs_along_x ? tile->first_z : tile->first_x;
    return s.is_far ? first + tile->cells >= (s.runs_along_x ? tile->land.cells_z : tile->land.cells_x) : first == 0;
}

/// A wall down from the side, lit and coloured as the ground is, which closes the gap to the next tile.
static void add_skirt(const sp_tile *tile, const sp_plot *plot, side s, sp_shaper *shaper)
{
    int squares = squares_along(plot, s);
    double *gaps = sp_alloc((size_t)squares + 1, sizeof(double));
    if (!tile->is_remote) {
        measure_gaps(tile, s, gaps);
    }
    double overlap = tile->step * (tile->is_remote ? tile->land.cell : SKIRT_OVERLAP);
    uint32_t hem = (uint32_t)shaper->vertices.count;
    for (int i = 0; i <= squares; i++) {
        sp_vertex vertex = shaper->vertices.items[vertex_on(plot, s, i)];
        vertex.position[1] -= (float)(gaps[i] + overlap);
        sp_array_push(&shaper->vertices, vertex);
    }
    for (int i = 0; i < squares; i++) {
        int left = s.runs_along_x == s.is_far ? i : i + 1;
        int right = 2 * i + 1 - left;
        sp_shaper_triangle(shaper, hem + (uint32_t)left, hem + (uint32_t)right, vertex_on(plot, s, right));
        sp_shaper_triangle(shaper, hem + (uint32_t)left, vertex_on(plot, s, right), vertex_on(plot, s, left));
    }
    free(gaps);
}

/// A face of bare earth where the land ends.
static void add_rim(const sp_tile *tile, const sp_plot *plot, side s, sp_shaper *shaper)
{
    sp_shaper_tint(shaper, sp_rgb_channels(sp_rgb_shade(SP_RGB_BARK, 1.25)));
    double floor = tile->land.lowest - RIM_DEPTH;
    for (int i = 0; i < squares_along(plot, s); i++) {
        int left = s.runs_along_x == s.is_far ? i : i + 1;
        const float *a = shaper->vertices.items[vertex_on(plot, s, left)].position;
        const float *b = shaper->vertices.items[vertex_on(plot, s, 2 * i + 1 - left)].position;
        const sp_vec3 corners[] = {
            {a[0], fmin(floor, a[1] - RIM_DEPTH), a[2]},
            {b[0], fmin(floor, b[1] - RIM_DEPTH), b[2]},
            {b[0], b[1], b[2]},
            {a[0], a[1], a[2]},
        };
        sp_shaper_face(shaper, corners, SP_COUNT(corners));
    }
}

static void build(const sp_blueprint *blueprint, sp_structure *structure)
{
    const sp_tile *tile = (const sp_tile *)blueprint;
    int step = tile->step;
    if (step == 0) {
        return;
    }
    sp_plot plot = plot_at_step(tile, step);
    sp_plot wide = {plot.first_x - step, plot.first_z - step, plot.columns + 2, plot.rows + 2, step};
    sp_plot_measure(&wide, &tile->land, &tile->strips);

    sp_shaper_use(&structure->drawn, (sp_finish){SP_PAINTING_GROUND});
    double steepest = add_ground(tile, &plot, &wide, &structure->drawn);
    for (int i = 0; i < 4; i++) {
        side s = {i % 2, i / 2};
        (is_rim(tile, s) ? add_rim : add_skirt)(tile, &plot, s, &structure->drawn);
    }
    if (step == 1) {
        add_solid(&plot, &wide, &structure->solid[SP_SURFACE_GRASS]);
    }
    size_t bare = structure->drawn.vertices.count;
    sp_woods_plant(tile, &wide, structure);
    bool has_trees = structure->drawn.vertices.count > bare;
    structure->casts_shadows = step <= COARSEST_SHADING_STEP && (has_trees || steepest > LEAST_SHADING_SLOPE);
    sp_plot_deinit(&wide);
}

static void destroy(sp_blueprint *blueprint)
{
    sp_tile *tile = (sp_tile *)blueprint;
    sp_land_deinit(&tile->land);
    sp_array_deinit(&tile->strips);
    sp_array_deinit(&tile->marks);
    free(tile);
}

sp_tile *sp_tile_create(const sp_land *land)
{
    sp_tile *tile = sp_new(sp_tile);
    tile->blueprint = (sp_blueprint){build, destroy};
    tile->land = sp_land_hold(land);
    return tile;
}
