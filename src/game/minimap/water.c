// Shores, by marching squares. The map is traced a tile at a time, when that first shows, and kept.
#include "game/minimap/chart.h"

#include "core/hash.h"
#include "core/map.h"
#include "ecs/query.h"
#include "game/force_field/force_field.h"
#include "terrain/terrain.h"

#define FINEST_TILE 128.0 // m

/// A tile is doubled in size until it is at least this wide on the screen.
#define LEAST_TILE_UNITS 64.0

enum {
    CELLS = 8, ///< Along a tile's side.
    HALVINGS = 4,
    MOST_TILES = 8192,
    TICKS_KEPT = 3600, ///< Brushes may change the ground.
};

typedef struct piece {
    sp_vec2 corners[8];
    size_t count; ///< 0 ends a tile's pieces.
} piece;

typedef struct waters {
    SP_ARRAY(piece) pieces;
    sp_map first_by_tile;
    uint64_t source;
} waters;

static void deinit_waters(void *resource)
{
    sp_array_deinit(&((waters *)resource)->pieces);
    sp_map_deinit(&((waters *)resource)->first_by_tile);
}

static const sp_resource waters_resource = {.type = {.size = sizeof(waters)}, .deinit = deinit_waters};

typedef struct survey {
    const sp_world *world;
    waters *found;
    bool has_sea; ///< Beyond the terrain.
} survey;

static bool is_wet(const survey *s, sp_vec2 point)
{
    double ground;
    sp_water water;
    return sp_terrain_height_at(s->world, point, &ground)
               ? sp_water_at(s->world, sp_at_height(point, ground + 0.01), &water)
               : s->has_sea;
}

static sp_vec2 find_shore(const survey *s, sp_vec2 wet, sp_vec2 dry)
{
    for (int i = 0; i < HALVINGS; i++) {
        sp_vec2 middle = sp_vec2_lerp(wet, dry, 0.5);
        *(is_wet(s, middle) ? &wet : &dry) = middle;
    }
    return sp_vec2_lerp(wet, dry, 0.5);
}

static piece square(sp_vec2 least, sp_vec2 most)
{
    return (piece){{least, {most.x, least.y}, most, {least.x, most.y}}, 4};
}

static void trace_cell(const survey *s, const piece *cell, const bool wet[4])
{
    piece p = {0};
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        if (wet[i]) {
            p.corners[p.count++] = cell->corners[i];
        }
        if (wet[i] != wet[next]) {
            p.corners[p.count++] = find_shore(s, cell->corners[wet[i] ? i : next], cell->corners[wet[i] ? next : i]);
        }
    }
    if (p.count > 0) {
        sp_array_push(&s->found->pieces, p);
    }
}

static void trace_tile(const survey *s, sp_vec2 corner, double size)
{
    const double step = size / CELLS;
    bool wet[CELLS + 1][CELLS + 1];
    size_t wet_count = 0;
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            wet[row][column] = is_wet(s, (sp_vec2){corner.x + column * step, corner.y + row * step});
            wet_count += wet[row][column];
        }
    }
    if (wet_count == sizeof wet / sizeof wet[0][0]) {
        sp_array_push(&s->found->pieces, square(corner, sp_vec2_add(corner, (sp_vec2){size, size})));
        return;
    }
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            sp_vec2 least = {corner.x + column * step, corner.y + row * step};
            piece cell = square(least, sp_vec2_add(least, (sp_vec2){step, step}));
            trace_cell(
                s, &cell,
                (bool[]){wet[row][column], wet[row][column + 1], wet[row + 1][column + 1], wet[row + 1][column]});
        }
    }
}

static const piece *pieces_of(const survey *s, int64_t column, int64_t row, double size)
{
    waters *w = s->found;
    uint64_t key = sp_hash_number(sp_hash_number(sp_hash_number(SP_HASH_START, size), (double)column), (double)row) | 1;
    if (!sp_map_find(&w->first_by_tile, key)) {
        sp_map_put(&w->first_by_tile, key, w->pieces.count);
        trace_tile(s, (sp_vec2){(double)column * size, (double)row * size}, size);
        sp_array_push(&w->pieces, (piece){0});
    }
    return &w->pieces.items[*sp_map_find(&w->first_by_tile, key)];
}

static survey begin_survey(const sp_chart *chart)
{
    survey s = {chart->world, sp_resource_modify(chart->page, &waters_resource)};
    uint64_t source = (uint64_t)(sp_simulation_of(chart->page)->tick / TICKS_KEPT);
    source = sp_hash_mix(source) + sp_count(s.world, &sp_buoyancy_volume_component);
    for (sp_query q = SP_QUERY(s.world, &sp_terrain_component); sp_query_next(&q);) {
        s.has_sea = s.has_sea || ((const sp_terrain *)q.items[0])->has_water;
        source = sp_hash_mix(source) + q.entity.index + ((uint64_t)q.entity.generation << 32);
    }
    if (s.found->source != source || s.found->first_by_tile.count > MOST_TILES) {
        deinit_waters(s.found);
        *s.found = (waters){.source = source};
    }
    return s;
}

void sp_chart_water(const sp_chart *chart)
{
    if (sp_count(chart->world, &sp_terrain_component) == 0) {
        return;
    }
    survey s = begin_survey(chart);
    double size = FINEST_TILE * exp2(fmax(ceil(log2(LEAST_TILE_UNITS / (FINEST_TILE * chart->scale))), 0));
    sp_patch patch = sp_chart_patch(chart);
    for (int64_t row = (int64_t)floor(patch.min.y / size); (double)row * size < patch.max.y; row++) {
        for (int64_t column = (int64_t)floor(patch.min.x / size); (double)column * size < patch.max.x; column++) {
            for (const piece *p = pieces_of(&s, column, row, size); p->count > 0; p++) {
                sp_chart_fill(chart, p->corners, p->count, chart->settings->water, false);
            }
        }
    }
}
