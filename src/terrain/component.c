#include "terrain/terrain.h"

#include "asset/locate.h"
#include "core/text.h"
#include "formats/images/height_map.h"
#include "terrain/defaults.h"

#define MOST_STROKED_VERTICES 5e8

static const sp_field band_fields[] = {
    SP_FIELD(sp_terrain_band, limit, "Limit", SP_RANGE(0, 1),
             .doc = "The level at which it ends. The shore is at 0.4, and the beach ends at 0.5."),
    SP_FIELD(sp_terrain_band, color, "Color", .doc = "The ground's colour."),
};

static const sp_terrain_band band_defaults = {1, {1, 1, 1, 1}};
static const sp_type band_type = SP_TYPE(sp_terrain_band, "TerrainBand", band_fields, .defaults = &band_defaults,
                                         .doc = "The colour of the ground between two levels.");
static const sp_field band_item = SP_STRUCT_ITEM(sp_terrain_band, &band_type);

const char *const sp_terrain_tool_names[] = {"Raise", "Lower", "Smooth", "Flatten", "Paint", "Scatter", NULL};

static const sp_field stroke_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_terrain_stroke, tool, "Tool", .names = sp_terrain_tool_names, .doc = "What it does."),
    SP_FIELD(sp_terrain_stroke, at, "At", .doc = "X and Z of its middle, from the terrain's corner.", .unit = "m",
             SP_RANGE(-1e9, 1e9)),
    SP_FIELD(sp_terrain_stroke, radius, "Radius", .doc = "Where it has faded to nothing.", .unit = "m",
             SP_RANGE(0.01, SP_MAX_STROKE_RADIUS)),
    SP_FIELD(sp_terrain_stroke, amount, "Amount", SP_RANGE(-1e5, 1e5),
             .doc = "Metres to raise or lower by, the height to flatten to, trees a hectare to scatter, or from 0 to 1 "
                    "how much to smooth or paint."),
    SP_FIELD(sp_terrain_stroke, color, "Color", .doc = "What to paint with."),
};

const sp_terrain_stroke sp_terrain_stroke_defaults = {.radius = 10, .amount = 1, .color = {1, 1, 1, 1}};
static const sp_type stroke_type =
    SP_TYPE(sp_terrain_stroke, "TerrainStroke", stroke_fields, .defaults = &sp_terrain_stroke_defaults,
            .doc = "One touch of a round brush.");
static const sp_field stroke_item = SP_STRUCT_ITEM(sp_terrain_stroke, &stroke_type);

static bool check_height_map(const char *root, const char *path, sp_error *err)
{
    sp_height_map map = {0};
    char *file = sp_asset_locate(root, path, err);
    bool ok = file && sp_height_map_load(file, &map, err);
    sp_height_map_deinit(&map);
    free(file);
    return ok;
}

static const sp_field terrain_fields[] = {
    SP_FIELD(sp_terrain, size, "Size", .doc = "Vertices along each side.", SP_RANGE(2, SP_MAX_HEIGHT_MAP_SIDE)),
    SP_FIELD(sp_terrain, grid_scale, "GridScale", .doc = "From one vertex to the next.", .unit = "m",
             SP_RANGE(0.01, 1000)),
    SP_FIELD(sp_terrain, height_scale, "HeightScale", .unit = "m", SP_RANGE(0, 1e5),
             .doc = "The height of the highest peak, or of white in the HeightMap."),
    SP_FIELD(sp_terrain, scale, "Scale", SP_RANGE(0.1, 1000),
             .doc = "The broadest hills are about its square apart, in vertices."),
    SP_FIELD(sp_terrain, octaves, "Octaves", .doc = "Layers of noise, each finer than the last.", SP_RANGE(1, 16)),
    SP_FIELD(sp_terrain, persistence, "Persistence", .doc = "Each layer's strength, as a share of the last's.",
             SP_RANGE(0, 2)),
    SP_FIELD(sp_terrain, lacunarity, "Lacunarity", .doc = "How many times finer each layer is.", SP_RANGE(0.1, 16)),
    SP_FIELD(sp_terrain, seed, "Seed", .doc = "The same seed gives the same hills and trees."),
    SP_LIST_FIELD(sp_terrain, bands, "Bands", .item = &band_item, .max_count = SP_MAX_TERRAIN_BANDS,
                  .doc = "The ground's colours, from the lowest up."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_terrain, height_map, "HeightMap", .check_asset = check_height_map,
                .doc = "An 8- or 16-bit grey PNG, in place of the noise and Size. Its top row is at Z = 0."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_terrain, color_map, "ColorMap", .asset = SP_ASSET_IMAGE,
                .doc = "Stretched over the whole terrain, and laid over the bands by its alpha."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_terrain, tree_map, "TreeMap", .asset = SP_ASSET_IMAGE,
                .doc = "A grey image, stretched likewise, that scales TreeDensity."),
    SP_FIELD(sp_terrain, tree_density, "TreeDensity", .doc = "Trees a hectare.", SP_RANGE(0, SP_MAX_TREE_DENSITY)),
    SP_FIELD(sp_terrain, has_water, "Water", .doc = "A sea to swim in, out to the horizon."),
    SP_FIELD(sp_terrain, water_level, "WaterLevel", .doc = "The sea's height above the entity.", .unit = "m",
             SP_RANGE(-1e5, 1e5)),
    SP_LIST_FIELD(sp_terrain, strokes, "Strokes", .item = &stroke_item, .max_count = SP_MAX_TERRAIN_STROKES,
                  .doc = "What has been sculpted, painted and planted, in order."),
};

static const sp_terrain_band default_bands[] = {
    {0.3, {0.16, 0.42, 0.6, 1}},   // Deep water
    {0.4, {0.33, 0.66, 0.74, 1}},  // Shallows
    {0.5, {0.89, 0.82, 0.64, 1}},  // Sand
    {0.7, {0.55, 0.71, 0.38, 1}},  // Grass
    {0.8, {0.38, 0.58, 0.33, 1}},  // Forest
    {0.95, {0.58, 0.56, 0.53, 1}}, // Rock
    {1, {0.96, 0.97, 1, 1}},       // Snow
};

static const sp_terrain terrain_defaults = {
    .size = 256,
    .grid_scale = 2,
    .height_scale = 80,
    .scale = 15,
    .octaves = 8,
    .persistence = 0.5,
    .lacunarity = 2,
    .bands = {.items = (sp_terrain_band *)default_bands, .count = SP_COUNT(default_bands)},
};

/// Loading makes every stroke again, so all of them together must not take for ever.
static bool check_strokes(const sp_terrain *terrain, sp_error *err)
{
    double side = sp_is_empty(terrain->height_map) ? terrain->size : SP_MAX_HEIGHT_MAP_SIDE;
    double covered = 0;
    SP_EACH (const sp_terrain_stroke, stroke, &terrain->strokes) {
        double across = fmin(2 * stroke->radius / terrain->grid_scale, side);
        covered += across * across;
    }
    return covered <= MOST_STROKED_VERTICES ||
           sp_fail(err, SP_ERR_LIMIT, "the Strokes cover %.0f vertices in all; the limit is %.0f", covered,
                   MOST_STROKED_VERTICES);
}

static bool validate(const void *object, sp_error *err)
{
    const sp_terrain *terrain = object;
    for (size_t i = 1; i < terrain->bands.count; i++) {
        if (terrain->bands.items[i].limit < terrain->bands.items[i - 1].limit) {
            return sp_fail(err, SP_ERR_RANGE, "Bands[%zu].Limit (%g) must not be less than the one before (%g)", i,
                           terrain->bands.items[i].limit, terrain->bands.items[i - 1].limit);
        }
    }
    return check_strokes(terrain, err);
}

const sp_component sp_terrain_component = {
    .type = SP_TYPE(sp_terrain, "Terrain", terrain_fields, .defaults = &terrain_defaults, .validate = validate,
                    .doc = "Solid ground, from noise or a height map, with its corner at the entity."),
    .tracked = true,
    .inherited = sp_terrain_inherited,
};
