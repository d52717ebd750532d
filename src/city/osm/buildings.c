// A map's buildings, cut back where the roads have turned out wider than the real ones.
#include "city/osm/rules.h"

#include "asset/painted/facades.h"
#include "core/hash.h"

#define SMALLEST_AREA 8.0

/// A building of which the roads leave less than this share is left out.
#define LEAST_SHARE 0.3

/// The ground is paved this far round all but houses.
#define FORECOURT 9.0

static bool is_building(sp_osm_tags tags)
{
    return sp_osm_has(tags, "building");
}

static sp_building_style style_of(sp_osm_tags tags, double area, double height, bool is_on_main_street)
{
    if (sp_osm_is(tags, "building",
                  "industrial warehouse garage garages parking hangar shed service barn roof carport stadium")) {
        return SP_STYLE_WAREHOUSE;
    }
    if (sp_osm_is(tags, "building", "house detached semidetached_house terrace bungalow cabin church chapel")) {
        return SP_STYLE_HOUSE;
    }
    if (height > 42) {
        return SP_STYLE_TOWER;
    }
    if (sp_osm_has(tags, "shop") || sp_osm_is(tags, "building", "retail supermarket kiosk") ||
        sp_osm_is(tags, "amenity", "restaurant cafe pub bar fast_food bank")) {
        return SP_STYLE_SHOP;
    }
    if (sp_osm_is(tags, "building", "apartments residential dormitory hotel")) {
        return SP_STYLE_APARTMENTS;
    }
    if (area > 900 || sp_osm_is(tags, "building", "office commercial government hospital university")) {
        return SP_STYLE_OFFICE;
    }
    if (is_on_main_street && area > 40) {
        return SP_STYLE_SHOP;
    }
    return area < 260 && height < 9.5 ? SP_STYLE_HOUSE : SP_STYLE_APARTMENTS;
}

static sp_roof roof_of(sp_osm_tags tags)
{
    if (sp_osm_is(tags, "roof:shape", "gabled gambrel saltbox round")) {
        return SP_ROOF_GABLED;
    }
    if (sp_osm_is(tags, "roof:shape", "hipped half-hipped pyramidal mansard dome")) {
        return SP_ROOF_HIPPED;
    }
    return sp_osm_is(tags, "roof:shape", "flat") ? SP_ROOF_FLAT : SP_ROOF_AUTO;
}

/// Where the map gives no height, a larger building is taken to be a taller one.
static sp_building building_of(const sp_osm_group *source, double area, bool is_on_main_street, uint64_t seed)
{
    sp_building building = sp_building_defaults;
    uint64_t chance = sp_hash_combine(seed, (uint64_t)source->id);
    double guess = area < 40 ? 1 : 1.6 + fmin(sqrt(area) / 14, 2.4) + (double)(chance % 100) / 100 + is_on_main_street;
    double height = sp_clamp(sp_osm_metres(source->tags, "height", 0), 0, 1000);
    double storeys = sp_osm_number(source->tags, "building:levels", height > 0 ? height / SP_STOREY : floor(guess));
    building.storeys = (int)sp_clamp(round(storeys), 1, SP_MAX_STOREYS);
    building.height = height > 0 ? round(100 * fmax(height, 2.5)) / 100 : 0;
    building.style = style_of(source->tags, area, sp_building_height(&building), is_on_main_street);
    building.roof = roof_of(source->tags);
    building.variant = (int)(chance % 10000);
    building.foundation = 3;
    return building;
}

/// Square to its longest wall, and as nearly as that allows towards the street.
static sp_vec2 front_of(const sp_ring *outline, sp_vec2 to_street)
{
    sp_vec2 longest = {0, 0};
    for (size_t i = 0; i < outline->count; i++) {
        sp_vec2 side = sp_vec2_sub(outline->items[(i + 1) % outline->count], outline->items[i]);
        longest = sp_vec2_length(side) > sp_vec2_length(longest) ? side : longest;
    }
    sp_vec2 best = sp_vec2_normalize(longest);
    sp_vec2 turned = best;
    for (int i = 0; i < 3; i++) {
        turned = sp_vec2_right(turned);
        best = sp_vec2_dot(turned, to_street) > sp_vec2_dot(best, to_street) ? turned : best;
    }
    return best;
}

typedef struct raising {
    sp_atlas *atlas;
    const sp_osm_group *source;
    int pieces;
} raising;

static void add_piece(void *context, const sp_region *piece)
{
    raising *r = context;
    sp_town *town = r->atlas->town;
    double area = sp_region_area(piece);
    if (area < SMALLEST_AREA) {
        return;
    }
    sp_patch patch = sp_region_patch(piece);
    sp_vec2 middle = {round((patch.min.x + patch.max.x) / 2), round((patch.min.y + patch.max.y) / 2)};
    sp_nearest nearest = {0};
    const sp_road_edge *street =
        sp_road_graph_nearest(town->roads, sp_at_height(middle, SP_MAP_LEVEL), 40 + sqrt(area), &nearest);
    sp_vec2 to_street =
        street ? sp_vec2_sub(sp_on_plan(sp_line_point(&street->line, nearest.along)), middle) : (sp_vec2){0, 1};
    bool is_on_main_street = street && street->profile.has_markings && !street->profile.has_parking &&
                             nearest.distance < sp_road_reach(&street->profile) + 0.7 * sqrt(area);
    sp_building building = building_of(r->source, area, is_on_main_street, town->desc->seed);
    sp_vec2 forward = front_of(piece->items, to_street);
    building.footprint = sp_town_footprint(piece, middle, forward);
    const char *name = sp_map_name(r->source->tags, "Building");
    if (building.footprint.outline.count >= 3) {
        sp_town_add_building(town, name, sp_at_height(middle, SP_MAP_LEVEL + SP_KERB_HEIGHT), forward, &building);
        r->pieces++;
    }
    sp_ground_set(&town->ground, piece, 3.5, (sp_soil){-1, 0, 0});
    sp_region forecourt = sp_region_grown(piece, building.style == SP_STYLE_HOUSE ? 0.8 : FORECOURT, SP_CORNER_SHARP);
    sp_region_take(&r->atlas->paved, &forecourt);
    sp_object_deinit(&sp_building_component.type, &building);
}

static void add_building(sp_atlas *atlas, const sp_osm_group *source, bool is_relation, const sp_region *region)
{
    const double thinnest_half = 0.6;
    raising r = {atlas, source};
    if (region->count > 0 && !sp_osm_is(source->tags, "location", "underground")) {
        sp_region roads = sp_atlas_roads_near(atlas, sp_region_patch(region), 0.15);
        sp_region left = sp_region_combine(SP_REGION_MINUS, region, &roads);
        if (sp_region_area(&left) < sp_region_area(region) - 0.01) { // The cut may leave slivers.
            sp_region_replace(&left, sp_region_grown(&left, -thinnest_half, SP_CORNER_SHARP));
            sp_region_replace(&left, sp_region_grown(&left, thinnest_half, SP_CORNER_SHARP));
            sp_region_replace(&left, sp_region_combine(SP_REGION_MINUS, &left, &roads));
        }
        if (sp_region_area(&left) >= LEAST_SHARE * sp_region_area(region)) {
            sp_region_each_piece(&left, add_piece, &r);
        }
        sp_region_deinit(&left);
        sp_region_deinit(&roads);
    }
    sp_map_count(is_relation ? &atlas->tally.building_relations : &atlas->tally.buildings, r.pieces > 0);
}

void sp_atlas_add_buildings(sp_atlas *atlas)
{
    sp_atlas_each_area(atlas, is_building, add_building);
}
