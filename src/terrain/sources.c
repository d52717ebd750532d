#include "terrain/sources.h"

#include "asset/locate.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/path.h"
#include "core/stamp.h"
#include "core/text.h"
#include "formats/images/height_map.h"
#include "terrain/noise.h"

static const sp_patch everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
static const sp_patch nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static uint64_t hash_of_numbers(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = sp_hash_number(hash, numbers[i]);
    }
    return hash;
}

static uint64_t hash_of_original(const sp_assets *assets, const sp_terrain *t)
{
    if (sp_is_empty(t->height_map)) {
        const double numbers[] = {t->size,        t->height_scale, t->scale, t->octaves,
                                  t->persistence, t->lacunarity,   t->seed,  t->has_water};
        return hash_of_numbers(SP_HASH_START, numbers, SP_COUNT(numbers));
    }
    char *file = sp_path_join(sp_assets_root(assets), t->height_map);
    uint64_t hash = sp_hash_combine(sp_hash_text(t->height_map), sp_file_stamp_of(file).version);
    free(file);
    return sp_hash_number(hash, t->height_scale);
}

/// 0 for no image.
static uint64_t hash_of_image(sp_assets *assets, const char *path)
{
    sp_asset_id id = sp_assets_request_image(assets, path);
    return id == SP_NO_ASSET ? 0 : sp_hash_combine(id, sp_assets_image_revision(assets, id));
}

bool sp_sources_files_changed(const sp_sources *sources, sp_assets *assets, const sp_terrain *terrain)
{
    return sources->original != hash_of_original(assets, terrain) ||
           sources->colors != hash_of_image(assets, terrain->color_map) ||
           sources->trees != hash_of_image(assets, terrain->tree_map);
}

/// NULL if it does not load.
static sp_sheet *load_heights(const sp_assets *assets, const sp_terrain *terrain)
{
    sp_error err;
    sp_height_map map = {0};
    char *file = sp_asset_locate(sp_assets_root(assets), terrain->height_map, &err);
    bool ok = file && sp_height_map_load(file, &map, &err);
    free(file);
    if (!ok) {
        sp_log_error("Terrain", "%s", err.message);
        return NULL;
    }
    sp_sheet *sheet = sp_sheet_create(map.width, map.height, NULL);
    for (int i = 0; i < map.width * map.height; i++) {
        sheet->heights[i] = (float)(map.values[i] * terrain->height_scale / UINT16_MAX);
    }
    sp_height_map_deinit(&map);
    return sheet;
}

static void make_original(const sp_assets *assets, const sp_terrain *terrain, sp_land *land)
{
    if (sp_is_empty(terrain->height_map)) {
        sp_land_set_original(land, sp_noise_heights(terrain), true);
        return;
    }
    sp_sheet *loaded = load_heights(assets, terrain);
    if (loaded || !land->original) {
        sp_land_set_original(land, loaded ? loaded : sp_sheet_create(terrain->size, terrain->size, NULL), false);
    }
}

static void follow_image(sp_assets *assets, const char *path, uint64_t *known, sp_sheet **sheet)
{
    if (*known == hash_of_image(assets, path)) {
        return;
    }
    sp_sheet_release(*sheet);
    *sheet = NULL;
    sp_asset_id id = sp_assets_request_image(assets, path);
    if (id != SP_NO_ASSET && !sp_assets_image_is_missing(assets, id)) {
        const sp_image *image = sp_assets_image(assets, id);
        *sheet = sp_sheet_create(image->width, image->height, image->pixels);
    }
    *known = hash_of_image(assets, path);
}

static uint64_t hash_of_strokes(const sp_terrain *terrain, size_t count)
{
    uint64_t hash = sp_hash_number(SP_HASH_START, terrain->grid_scale);
    for (size_t i = 0; i < count; i++) {
        hash = sp_stroke_hash(hash, &terrain->strokes.items[i]);
    }
    return hash;
}

static sp_patch grown(sp_patch area, const sp_terrain_stroke *stroke)
{
    return (sp_patch){
        {fmin(area.min.x, stroke->at.x - stroke->radius), fmin(area.min.y, stroke->at.y - stroke->radius)},
        {fmax(area.max.x, stroke->at.x + stroke->radius), fmax(area.max.y, stroke->at.y + stroke->radius)}};
}

/// Strokes that were only added to are not made again.
static sp_patch follow_strokes(sp_sources *sources, const sp_terrain *terrain, sp_land *land, bool starts_afresh)
{
    sp_patch changed = nowhere;
    if (starts_afresh || sources->stroke_count > terrain->strokes.count ||
        sources->strokes != hash_of_strokes(terrain, sources->stroke_count)) {
        sp_land_forget_strokes(land);
        sources->stroke_count = 0;
        sources->strokes = hash_of_strokes(terrain, 0);
        changed = everywhere;
    }
    for (; sources->stroke_count < terrain->strokes.count; sources->stroke_count++) {
        const sp_terrain_stroke *stroke = &terrain->strokes.items[sources->stroke_count];
        sources->strokes = sp_stroke_hash(sources->strokes, stroke);
        if (sp_stroke_sculpts(stroke)) {
            sp_stroke_sculpt(stroke, land);
            changed = grown(changed, stroke);
        }
    }
    return changed;
}

static uint64_t hash_of_looks(const sp_sources *sources, const sp_land *land)
{
    const double numbers[] = {land->cell,         land->height_scale, land->lowest,    land->is_noise,
                              (double)land->seed, land->tree_density, land->has_water, land->water_level};
    uint64_t hash = hash_of_numbers(sp_hash_combine(sources->colors, sources->trees), numbers, SP_COUNT(numbers));
    hash = sp_hash_combine(hash, land->is_noise ? sources->original : 0);
    return sp_hash_bytes(hash, land->bands, land->band_count * sizeof(sp_terrain_band));
}

sp_patch sp_sources_follow(sp_sources *sources, sp_assets *assets, const sp_terrain *terrain, sp_land *land)
{
    uint64_t original = hash_of_original(assets, terrain);
    bool is_new = original != sources->original || !land->original;
    if (is_new) {
        make_original(assets, terrain, land);
        sources->original = original;
    }
    sp_land_describe(land, terrain);
    follow_image(assets, terrain->color_map, &sources->colors, &land->colors);
    follow_image(assets, terrain->tree_map, &sources->trees, &land->trees);
    sources->looks = hash_of_looks(sources, land);
    return follow_strokes(sources, terrain, land, is_new);
}
