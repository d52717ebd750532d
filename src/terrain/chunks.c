#include "terrain/chunks.h"

#include "core/digest.h"
#include "core/hash.h"

/// Squares, or vertices, from the first to the last.
typedef struct range {
    int first_x, first_z, last_x, last_z;
} range;

void sp_tier_init(sp_tier *tier, const sp_land *land, int cells)
{
    *tier = (sp_tier){cells, (land->cells_x + cells - 1) / cells, (land->cells_z + cells - 1) / cells};
    sp_array_resize(&tier->squares, (size_t)tier->columns * (size_t)tier->rows);
}

void sp_tier_deinit(sp_tier *tier)
{
    SP_EACH (sp_chunk, square, &tier->squares) {
        sp_array_deinit(&square->strips);
        sp_array_deinit(&square->marks);
    }
    sp_array_deinit(&tier->squares);
}

static sp_chunk *square_at(const sp_tier *tier, int x, int z)
{
    return &tier->squares.items[z * tier->columns + x];
}

/// Empty if the area is off the land.
static range squares_in(const sp_tier *tier, const sp_land *land, sp_patch area, double margin)
{
    double width = tier->cells * land->cell;
    return (range){
        (int)sp_clamp(floor((area.min.x - margin) / width), 0, tier->columns),
        (int)sp_clamp(floor((area.min.y - margin) / width), 0, tier->rows),
        (int)sp_clamp(floor((area.max.x + margin) / width), -1, tier->columns - 1),
        (int)sp_clamp(floor((area.max.y + margin) / width), -1, tier->rows - 1),
    };
}

/// How many of the grid's vertices beyond a square bear on it, through its normals and the curves between heights.
static int vertex_margin(const sp_land *land)
{
    return SP_COARSEST_STEP / land->split + 2;
}

static void measure_square(const sp_tier *tier, const sp_land *land, int x, int z)
{
    const sp_sheet *sheet = land->heights;
    int margin = vertex_margin(land);
    range vertices = {
        sp_clamp_index(x * tier->cells / land->split - margin, sheet->width - 1),
        sp_clamp_index(z * tier->cells / land->split - margin, sheet->height - 1),
        sp_clamp_index((x + 1) * tier->cells / land->split + margin, sheet->width - 1),
        sp_clamp_index((z + 1) * tier->cells / land->split + margin, sheet->height - 1),
    };
    size_t count = (size_t)(vertices.last_x - vertices.first_x) + 1;
    double lowest = INFINITY;
    double highest = -INFINITY;
    uint64_t hash = SP_HASH_START;
    for (int row = vertices.first_z; row <= vertices.last_z; row++) {
        const float *heights = &sheet->heights[row * sheet->width + vertices.first_x];
        hash = sp_hash_combine(hash, sp_digest_of(heights, count * sizeof(float)).low);
        for (size_t i = 0; i < count; i++) {
            lowest = sp_lesser(lowest, heights[i]);
            highest = sp_greater(highest, heights[i]);
        }
    }
    sp_chunk *square = square_at(tier, x, z);
    square->heights_hash = hash;
    square->lowest = lowest;
    square->highest = highest;
}

void sp_tier_measure_heights(sp_tier *tier, const sp_land *land, sp_patch changed)
{
    range r = squares_in(tier, land, changed, (vertex_margin(land) + 1) * land->grid_scale);
    for (int z = r.first_z; z <= r.last_z; z++) {
        for (int x = r.first_x; x <= r.last_x; x++) {
            measure_square(tier, land, x, z);
        }
    }
}

void sp_tier_index_strips(sp_tier *tier, const sp_land *land, const sp_strips *strips)
{
    SP_EACH (sp_chunk, square, &tier->squares) {
        square->strips.count = 0;
        square->strips_hash = 0;
    }
    for (uint32_t i = 0; i < strips->count; i++) {
        uint64_t hash = sp_digest_of(&strips->items[i], sizeof(sp_strip)).low;
        range r = squares_in(tier, land, sp_strip_patch(&strips->items[i], 0), sp_plot_strip_reach(land));
        for (int z = r.first_z; z <= r.last_z; z++) {
            for (int x = r.first_x; x <= r.last_x; x++) {
                sp_chunk *square = square_at(tier, x, z);
                sp_array_push(&square->strips, i);
                square->strips_hash += hash; // Their order does not matter.
            }
        }
    }
}

void sp_tier_index_marks(sp_tier *tier, const sp_land *land, const sp_terrain *terrain)
{
    SP_EACH (sp_chunk, square, &tier->squares) {
        square->marks.count = 0;
        square->marks_hash = 0;
    }
    for (uint32_t i = 0; i < terrain->strokes.count; i++) {
        const sp_terrain_stroke *stroke = &terrain->strokes.items[i];
        if (sp_stroke_sculpts(stroke)) {
            continue;
        }
        uint64_t hash = sp_stroke_hash(SP_HASH_START, stroke);
        range r = squares_in(tier, land, (sp_patch){stroke->at, stroke->at}, stroke->radius);
        for (int z = r.first_z; z <= r.last_z; z++) {
            for (int x = r.first_x; x <= r.last_x; x++) {
                sp_chunk *square = square_at(tier, x, z);
                sp_array_push(&square->marks, i);
                square->marks_hash = sp_hash_combine(square->marks_hash, hash);
            }
        }
    }
}

sp_bounds sp_tier_bounds(const sp_tier *tier, const sp_land *land, size_t index)
{
    const sp_chunk *square = &tier->squares.items[index];
    int x = (int)index % tier->columns;
    int z = (int)index / tier->columns;
    double width = tier->cells * land->cell;
    sp_vec2 size = sp_land_size(land);
    return (sp_bounds){{x * width, square->lowest, z * width},
                       {fmin((x + 1) * width, size.x), square->highest, fmin((z + 1) * width, size.y)}};
}

double sp_tier_height(const sp_tier *tier, const sp_land *land, const sp_strips *strips, sp_vec2 at)
{
    int x = sp_clamp_index((int)(at.x / land->cell), land->cells_x - 1);
    int z = sp_clamp_index((int)(at.y / land->cell), land->cells_z - 1);
    sp_strips near = {0};
    SP_EACH (const uint32_t, index, &square_at(tier, x / tier->cells, z / tier->cells)->strips) {
        const sp_strip *strip = &strips->items[*index];
        if (sp_patches_meet(sp_strip_patch(strip, SP_WIDEST_BANK + 3 * land->cell), (sp_patch){at, at})) {
            sp_array_push(&near, *strip);
        }
    }
    sp_plot plot = {x, z, 1, 1, 1};
    sp_plot_measure(&plot, land, &near);
    double height = sp_plot_height(&plot, at);
    sp_plot_deinit(&plot);
    sp_array_deinit(&near);
    return height;
}
