#include "terrain/strokes.h"

#include "core/hash.h"

#define HIGHEST 1e6

double sp_stroke_weight(const sp_terrain_stroke *stroke, sp_vec2 at)
{
    // A hill is round on top, but the other brushes are for areas.
    bool makes_hills = stroke->tool == SP_TERRAIN_RAISE || stroke->tool == SP_TERRAIN_LOWER;
    return 1 - sp_ease_between(sp_vec2_distance(at, stroke->at) / stroke->radius, makes_hills ? 0 : 0.5, 1);
}

uint64_t sp_stroke_hash(uint64_t hash, const sp_terrain_stroke *stroke)
{
    const double numbers[] = {stroke->tool,    stroke->at.x,    stroke->at.y,    stroke->radius, stroke->amount,
                              stroke->color.r, stroke->color.g, stroke->color.b, stroke->color.a};
    for (size_t i = 0; i < SP_COUNT(numbers); i++) {
        hash = sp_hash_number(hash, numbers[i]);
    }
    return hash;
}

/// Of samples that spread with the brush, so that a wide one smooths away wide bumps.
static double mean_around(const sp_sheet *sheet, int x, int z, int spread)
{
    double sum = 0;
    for (int row = -2; row <= 2; row++) {
        for (int column = -2; column <= 2; column++) {
            sum += sp_sheet_height(sheet, x + column * spread / 2, z + row * spread / 2);
        }
    }
    return sum / 25;
}

static double sculpted(const sp_terrain_stroke *stroke, const sp_land *land, int x, int z)
{
    double height = sp_sheet_height(land->heights, x, z);
    double weight = sp_stroke_weight(stroke, (sp_vec2){x * land->grid_scale, z * land->grid_scale});
    if (stroke->tool == SP_TERRAIN_SMOOTH) {
        int spread = (int)sp_clamp(stroke->radius / land->grid_scale / 4, 2, 8);
        return sp_lerp(height, mean_around(land->heights, x, z, spread), weight * sp_clamp(stroke->amount, 0, 1));
    }
    if (stroke->tool == SP_TERRAIN_FLATTEN) {
        return sp_lerp(height, stroke->amount, weight);
    }
    return height + weight * (stroke->tool == SP_TERRAIN_RAISE ? stroke->amount : -stroke->amount);
}

static int vertex_near(const sp_land *land, double coordinate, int count)
{
    return (int)sp_clamp(round(coordinate / land->grid_scale), 0, count - 1);
}

void sp_stroke_sculpt(const sp_terrain_stroke *stroke, sp_land *land)
{
    sp_sheet_unshare(&land->heights);
    sp_sheet *sheet = land->heights;
    int first_x = vertex_near(land, stroke->at.x - stroke->radius, sheet->width);
    int first_z = vertex_near(land, stroke->at.y - stroke->radius, sheet->height);
    int columns = vertex_near(land, stroke->at.x + stroke->radius, sheet->width) - first_x + 1;
    int rows = vertex_near(land, stroke->at.y + stroke->radius, sheet->height) - first_z + 1;

    // Smoothing reads its neighbours as they were.
    float *fresh = sp_alloc((size_t)columns * (size_t)rows, sizeof(float));
    for (int i = 0; i < columns * rows; i++) {
        double height = sculpted(stroke, land, first_x + i % columns, first_z + i / columns);
        fresh[i] = (float)sp_clamp(height, -HIGHEST, HIGHEST);
    }
    for (int i = 0; i < columns * rows; i++) {
        sheet->heights[(first_z + i / columns) * sheet->width + first_x + i % columns] = fresh[i];
    }
    free(fresh);
}
