// The ground of a mapped town: parks, woods, water, paving, and the country round it.
#include "city/osm/rules.h"

#include "city/props.h"
#include "terrain/noise.h"

/// From the map's edge to the terrain's.
#define COUNTRY 520.0

#define WATER_LEVEL (SP_MAP_LEVEL - 1.3)
#define WATER_BED (SP_MAP_LEVEL - 3.2)
#define WATER_TILE 32.0
#define PLOT_TILE 125.0
#define FOOTPATH_HALF_WIDTH 1.2

/// No paving lies this near to a road that leaves the town's level, since the ground slopes there.
#define BANK 14.0

static const sp_rgb sand = 0xe8d8a8;

static sp_soil country_at(const sp_atlas *atlas, sp_vec2 point)
{
    sp_bounds area = {sp_at_height(atlas->area.min, 0), sp_at_height(atlas->area.max, 0)};
    double out = sp_bounds_distance(&area, sp_at_height(point, 0));
    sp_rgb grass = sp_rgb_mix(0x82ae5a, 0x9ec068, 0.5 + sp_noise_at(sp_vec2_scale(point, 1 / 90.0), 1));
    if (out == 0) {
        return (sp_soil){(float)(SP_MAP_LEVEL - 0.02), grass, 0.2F};
    }
    double rough = sp_noise_at(sp_vec2_scale(point, 1 / 260.0), atlas->town->desc->seed);
    double height = SP_MAP_LEVEL - 0.02 + sp_ease_between(out, 120, 300) * (26 + 44 * rough);
    height = sp_lerp(height, -12, sp_ease_between(out - 90 * rough, 290, COUNTRY - 50));
    double woods = sp_ease_between(out + 160 * rough, 30, 110);
    double beach = 1 - sp_ease_between(height, 0.6, 4);
    return (sp_soil){(float)height, sp_rgb_mix(sp_rgb_mix(grass, 0x628f52, woods), sand, beach),
                     (float)(fmax(woods, 0.2) * (1 - beach))};
}

void sp_atlas_raise_land(sp_atlas *atlas)
{
    double half = fmax(atlas->area.max.x, atlas->area.max.y) + COUNTRY;
    sp_ground *ground = &atlas->town->ground;
    *ground = sp_ground_blank(half, ceil(half / 600));
    for (int z = 0; z < ground->side; z++) {
        for (int x = 0; x < ground->side; x++) {
            ground->soil[(size_t)z * (size_t)ground->side + (size_t)x] =
                country_at(atlas, sp_ground_place(ground, x, z));
        }
    }
}

static bool is_park(sp_osm_tags tags)
{
    return sp_osm_is(tags, "leisure", "park garden common nature_reserve") ||
           sp_osm_is(tags, "landuse", "cemetery village_green orchard");
}

static bool is_named_place(sp_osm_tags tags)
{
    return sp_osm_has(tags, "name") &&
           (is_park(tags) || sp_osm_has(tags, "landuse") ||
            sp_osm_is(tags, "place", "suburb quarter neighbourhood village town city square"));
}

static sp_district_kind district_kind_of(sp_osm_tags tags)
{
    if (is_park(tags) || sp_osm_is(tags, "landuse", "grass forest meadow")) {
        return SP_DISTRICT_PARK;
    }
    if (sp_osm_is(tags, "landuse", "industrial port")) {
        return SP_DISTRICT_INDUSTRY;
    }
    return sp_osm_is(tags, "landuse", "residential") ? SP_DISTRICT_HOUSING : SP_DISTRICT_MIDTOWN;
}

static void add_district(sp_atlas *atlas, const sp_osm_group *source, bool is_relation, const sp_region *region)
{
    (void)is_relation;
    if (region->count > 0) {
        sp_town_add_district(atlas->town, sp_map_name(source->tags, "District"), district_kind_of(source->tags),
                             region->items);
    }
}

void sp_atlas_add_districts(sp_atlas *atlas)
{
    sp_atlas_each_area(atlas, is_named_place, add_district);
    // A place that is only a point is taken to be the square round it.
    SP_EACH (const sp_osm_node, node, &atlas->map.nodes) {
        if (sp_osm_has(node->tags, "place") && is_named_place(node->tags)) {
            double reach = sp_osm_is(node->tags, "place", "village town city") ? SP_LARGEST_CITY : 400;
            sp_region square = sp_region_of_patch(sp_patch_around(sp_atlas_place(atlas, node), reach));
            sp_region_replace(&square, sp_region_within(&square, atlas->area));
            add_district(atlas, &(sp_osm_group){.tags = node->tags}, false, &square);
            sp_region_deinit(&square);
        }
    }
}

static bool is_wood(sp_osm_tags tags)
{
    return sp_osm_is(tags, "landuse", "forest") || sp_osm_is(tags, "natural", "wood scrub");
}

static bool is_green(sp_osm_tags tags)
{
    return is_park(tags) || is_wood(tags) ||
           sp_osm_is(tags, "landuse", "grass meadow farmland recreation_ground allotments") ||
           sp_osm_is(tags, "leisure", "pitch golf_course playground") ||
           sp_osm_is(tags, "natural", "grassland beach sand");
}

typedef struct planting {
    sp_rgb color;
    float trees;
} planting;

/// Where a building has cleared the trees, they stay cleared.
static void plant(void *context, sp_vec2 place, sp_soil *soil)
{
    (void)place;
    const planting *p = context;
    soil->color = p->color;
    soil->trees = soil->trees > 0 ? p->trees : 0;
}

static void add_green(sp_atlas *atlas, const sp_osm_group *source, bool is_relation, const sp_region *region)
{
    (void)is_relation;
    planting p = {SP_RGB_GRASS, is_park(source->tags) ? 0.4F : 0.03F};
    if (is_wood(source->tags)) {
        p = (planting){0x628f52, 1};
    } else if (sp_osm_is(source->tags, "natural", "beach sand")) {
        p = (planting){sand, 0};
    }
    sp_ground_work(&atlas->town->ground, region, plant, &p);
    sp_region copy = sp_region_combine(SP_REGION_OR, region, NULL);
    sp_region_take(&atlas->unpaved, &copy);
}

static bool is_water(sp_osm_tags tags)
{
    return sp_osm_is(tags, "natural", "water bay") || sp_osm_is(tags, "waterway", "riverbank dock") ||
           sp_osm_is(tags, "landuse", "reservoir basin");
}

static void note_water(sp_atlas *atlas, const sp_osm_group *source, bool is_relation, const sp_region *region)
{
    (void)source, (void)is_relation;
    sp_region copy = sp_region_combine(SP_REGION_OR, region, NULL);
    sp_region_take(&atlas->water, &copy);
}

static bool is_paved(sp_osm_tags tags)
{
    bool is_open_air = !sp_osm_has(tags, "building") && !sp_osm_is(tags, "parking", "underground multi-storey");
    return is_open_air &&
           (sp_osm_is(tags, "amenity", "parking") || sp_osm_is(tags, "place", "square") ||
            (sp_osm_has(tags, "highway") && (sp_osm_is(tags, "area", "yes") || sp_osm_has(tags, "type"))));
}

static void note_paved(sp_atlas *atlas, const sp_osm_group *source, bool is_relation, const sp_region *region)
{
    (void)is_relation;
    sp_region copy = sp_region_combine(SP_REGION_OR, region, NULL);
    sp_region_take(sp_osm_is(source->tags, "amenity", "parking") ? &atlas->car_parks : &atlas->paved, &copy);
}

/// Streams, and the paths that are no sidewalks of the roads.
static void note_lines(sp_atlas *atlas, sp_region *paths)
{
    SP_EACH (const sp_osm_group, way, &atlas->map.ways) {
        bool is_stream = sp_osm_is(way->tags, "waterway", "river canal stream");
        bool is_path = sp_osm_is(way->tags, "highway", "footway path pedestrian cycleway steps") &&
                       !sp_osm_is(way->tags, "footway", "crossing");
        if ((is_stream || is_path) && !sp_osm_has(way->tags, "tunnel")) {
            double usual = sp_osm_is(way->tags, "waterway", "stream") ? 6 : 20;
            double half_width =
                is_path ? FOOTPATH_HALF_WIDTH : sp_clamp(sp_osm_metres(way->tags, "width", usual), 5, 300) / 2;
            sp_ring line = sp_atlas_line(atlas, way);
            sp_region_add_stroke(is_path ? paths : &atlas->water, line.items, line.count, half_width);
            sp_array_deinit(&line);
        }
    }
}

static void add_water_box(sp_town *town, sp_patch patch)
{
    sp_builder *builder = &town->builder;
    sp_vec3 half = sp_at_height(sp_vec2_scale(sp_vec2_sub(patch.max, patch.min), 0.5), (WATER_LEVEL - WATER_BED) / 2);
    sp_vec3 middle = sp_at_height(sp_vec2_lerp(patch.min, patch.max, 0.5), WATER_LEVEL - half.y);
    sp_entity water = sp_build_group(builder, SP_NO_ENTITY, "Water", middle, 0);
    sp_build_field(builder, water, "BuoyancyVolume", "Size", sp_build_vector(builder, half));
    SP_BUILD_FIELDS(builder, water, "Water", {"WaveHeight", sp_value_number(0.03)}, {"Clarity", sp_value_int(1)});
}

/// Water is a level box, which the ground hides but for the bed that is dug. Each row of tiles gets as few as will do.
static void fill_water(sp_atlas *atlas)
{
    sp_region_replace(&atlas->water, sp_region_within(&atlas->water, sp_patch_grown(atlas->area, 100)));
    sp_ground *ground = &atlas->town->ground;
    sp_ground_set(ground, &atlas->water, 1.5 * ground->step, (sp_soil){(float)(SP_MAP_LEVEL - 0.7), 0x94a868, 0});
    sp_ground_set(ground, &atlas->water, 0, (sp_soil){(float)WATER_BED, 0x8c9470, 0});
    sp_ground_soften(ground);
    sp_region_replace(&atlas->water, sp_region_grown(&atlas->water, 2 * ground->step, SP_CORNER_SHARP));
    sp_patch whole = sp_region_patch(&atlas->water);
    for (int row = 0; atlas->water.count > 0 && whole.min.y + row * WATER_TILE < whole.max.y; row++) {
        double top = round(whole.min.y) + row * WATER_TILE;
        sp_region strip =
            sp_region_within(&atlas->water, (sp_patch){{whole.min.x, top}, {whole.max.x, top + WATER_TILE}});
        sp_region boxes = {0};
        SP_EACH (sp_ring, ring, &strip) {
            sp_patch patch = sp_region_patch(&(sp_region){.raw = {ring, 1, 0}});
            sp_region box =
                sp_region_of_patch((sp_patch){{floor(patch.min.x), top}, {ceil(patch.max.x), top + WATER_TILE}});
            sp_region_take(&boxes, &box);
        }
        sp_region_replace(&boxes, sp_region_combine(SP_REGION_OR, &boxes, NULL));
        SP_EACH (sp_ring, ring, &boxes) {
            add_water_box(atlas->town, sp_region_patch(&(sp_region){.raw = {ring, 1, 0}}));
        }
        sp_region_deinit(&boxes);
        sp_region_deinit(&strip);
    }
}

static sp_region banks_of_ramps(const sp_atlas *atlas)
{
    sp_region banks = {0};
    SP_EACH (const sp_road_edge, edge, &atlas->town->roads->edges) {
        for (const sp_station *a = edge->line.items; a + 1 < edge->line.items + edge->line.count; a++) {
            const sp_vec2 ends[] = {sp_on_plan(a[0].point), sp_on_plan(a[1].point)};
            if (a->point.y < SP_MAP_LEVEL - 0.01) {
                sp_region_add_stroke(&banks, ends, SP_COUNT(ends), sp_road_reach(&edge->profile) + BANK);
            }
        }
    }
    sp_region_replace(&banks, sp_region_combine(SP_REGION_OR, &banks, NULL));
    sp_region_replace(&banks, sp_region_grown(&banks, 1, SP_CORNER_SHARP));
    return banks;
}

/// It is halved until it is small, so that no plot is much larger than a streamed group, and no cut has much to do.
static void lay_plots(sp_atlas *atlas, const sp_region *region, sp_patch patch, sp_plot_cover cover)
{
    sp_region part = sp_region_within(region, patch);
    sp_vec2 size = sp_vec2_sub(patch.max, patch.min);
    if (part.count > 0 && fmax(size.x, size.y) > PLOT_TILE) {
        sp_vec2 half = size.x > size.y ? (sp_vec2){size.x / 2, 0} : (sp_vec2){0, size.y / 2};
        lay_plots(atlas, &part, (sp_patch){patch.min, sp_vec2_sub(patch.max, half)}, cover);
        lay_plots(atlas, &part, (sp_patch){sp_vec2_add(patch.min, half), patch.max}, cover);
    } else if (part.count > 0) {
        sp_region roads = sp_atlas_roads_near(atlas, patch, -0.1);
        sp_region_replace(&part, sp_region_combine(SP_REGION_MINUS, &part, &roads));
        bool is_car_park = cover == SP_COVER_ASPHALT;
        sp_town_add_plots(atlas->town, is_car_park ? "Car park" : "Paving", &part,
                          SP_MAP_LEVEL + (is_car_park ? 0.06 : 0.12), cover, 0.5);
        sp_ground_set(&atlas->town->ground, &part, 0, (sp_soil){-1, 0, 0});
        sp_region_deinit(&roads);
    }
    sp_region_deinit(&part);
}

static void plant_mapped_trees(sp_atlas *atlas)
{
    sp_town *town = atlas->town;
    SP_EACH (const sp_osm_node, node, &atlas->map.nodes) {
        sp_vec2 place = sp_atlas_place(atlas, node);
        if (sp_osm_is(node->tags, "natural", "tree") && sp_atlas_holds(atlas, place) &&
            sp_clearance_is_free(&town->clearance, &(sp_lot){place, {0, 1}, {0.5, 0.5}})) {
            sp_vec3 foot = sp_at_height(place, sp_ground_height(&town->ground, place));
            sp_entity group = sp_town_group_at(town, &foot);
            sp_prop_tree(&town->builder, group, foot, sp_build_between(&town->builder, 6, 10));
        }
    }
}

static void subtract(sp_region *region, const sp_region *other)
{
    sp_region_replace(region, sp_region_combine(SP_REGION_MINUS, region, other));
}

void sp_atlas_cover_land(sp_atlas *atlas)
{
    sp_region paths = {0};
    sp_atlas_each_area(atlas, is_green, add_green);
    sp_atlas_each_area(atlas, is_water, note_water);
    sp_atlas_each_area(atlas, is_paved, note_paved);
    note_lines(atlas, &paths);
    fill_water(atlas);
    sp_region uneven = banks_of_ramps(atlas);
    sp_region_replace(&uneven, sp_region_combine(SP_REGION_OR, &uneven, &atlas->water));
    subtract(&atlas->paved, &atlas->unpaved);
    sp_region_take(&atlas->paved, &paths);
    subtract(&atlas->paved, &atlas->car_parks);
    subtract(&atlas->paved, &uneven);
    subtract(&atlas->car_parks, &uneven);
    sp_region_deinit(&uneven);
    const double side = 128 * PLOT_TILE;
    sp_region_replace(&atlas->paved, sp_region_within(&atlas->paved, sp_patch_grown(atlas->area, 60)));
    lay_plots(atlas, &atlas->paved, sp_patch_around((sp_vec2){0, 0}, side / 2), SP_COVER_PAVING);
    lay_plots(atlas, &atlas->car_parks, sp_patch_around((sp_vec2){0, 0}, side / 2), SP_COVER_ASPHALT);
    plant_mapped_trees(atlas);
}
