// Where a map lies, its areas, and the order in which a town is made of it.
#include "city/osm/atlas.h"

#include "core/file.h"

#include <string.h>

/// Ways are kept this far beyond a map's stated bounds, so that a junction on the line is whole.
#define BOUNDS_MARGIN 30.0

#define CREDIT "© OpenStreetMap contributors"

static const char credits[] =
    "# Credits\n\nThe streets, buildings and land of this project's city come from map data " CREDIT
    ",\nwhich is available under the Open Database License: "
    "https://www.openstreetmap.org/copyright\n\n"
    "A game that shows them must show that credit too. The entity \"Map credit\" does.\n";

sp_vec2 sp_atlas_place(const sp_atlas *atlas, const sp_osm_node *node)
{
    return (sp_vec2){remainder(node->longitude - atlas->longitude, 360) * atlas->metres_per_degree.x,
                     (atlas->latitude - node->latitude) * atlas->metres_per_degree.y};
}

static void centre_on(sp_atlas *atlas, double latitude, double longitude)
{
    const double equator_radius = 6378137;
    const double eccentricity_squared = 0.00669438;
    double flattening = 1 - eccentricity_squared * pow(sin(sp_radians(latitude)), 2);
    double across = equator_radius / sqrt(flattening);
    atlas->latitude = latitude;
    atlas->longitude = longitude;
    atlas->metres_per_degree = (sp_vec2){sp_radians(across * fmax(cos(sp_radians(latitude)), 1e-4)),
                                         sp_radians(across * (1 - eccentricity_squared) / flattening)};
}

sp_ring sp_atlas_line(const sp_atlas *atlas, const sp_osm_group *way)
{
    sp_ring line = {0};
    for (size_t i = 0; i < way->count; i++) {
        if (way->members[i].index != SP_OSM_MISSING) {
            sp_array_push(&line, sp_atlas_place(atlas, &atlas->map.nodes.items[way->members[i].index]));
        }
    }
    return line;
}

/// Round the streets and buildings. Railways and boundaries often run on far beyond an extract.
static sp_patch measure_area(const sp_atlas *atlas)
{
    sp_patch area = SP_PATCH_EMPTY;
    SP_EACH (const sp_osm_group, way, &atlas->map.ways) {
        if (sp_atlas_is_drivable(way->tags) || sp_osm_has(way->tags, "building")) {
            sp_ring line = sp_atlas_line(atlas, way);
            SP_EACH (const sp_vec2, point, &line) {
                area = sp_patch_with(area, *point);
            }
            sp_array_deinit(&line);
        }
    }
    area = sp_patch_grown(area, 1);
    const sp_osm_box *box = &atlas->map.bounds;
    sp_patch stated = {sp_atlas_place(atlas, &(sp_osm_node){box->north, box->west}),
                       sp_atlas_place(atlas, &(sp_osm_node){box->south, box->east})};
    if (atlas->map.has_bounds && stated.min.x < stated.max.x && stated.min.y < stated.max.y &&
        sp_patches_meet(area, stated)) {
        stated = sp_patch_grown(stated, BOUNDS_MARGIN);
        area = (sp_patch){{fmax(area.min.x, stated.min.x), fmax(area.min.y, stated.min.y)},
                          {fmin(area.max.x, stated.max.x), fmin(area.max.y, stated.max.y)}};
    }
    return area;
}

static const sp_osm_node *first_street_node(const sp_osm_map *map)
{
    SP_EACH (const sp_osm_group, way, &map->ways) {
        for (size_t i = 0; i < way->count && sp_atlas_is_drivable(way->tags); i++) {
            if (way->members[i].index != SP_OSM_MISSING) {
                return &map->nodes.items[way->members[i].index];
            }
        }
    }
    return NULL;
}

static bool refuse_as_roadless(const sp_atlas *atlas)
{
    return sp_fail(atlas->town->builder.err, SP_ERR_NOT_FOUND,
                   "%s: there is no street to drive on among its %zu ways and %zu nodes", atlas->town->desc->osm_file,
                   atlas->map.ways.count, atlas->map.nodes.count);
}

static bool locate(sp_atlas *atlas)
{
    const sp_osm_node *first = first_street_node(&atlas->map);
    if (!first) {
        return refuse_as_roadless(atlas);
    }
    centre_on(atlas, first->latitude, first->longitude);
    sp_patch area = measure_area(atlas);
    sp_vec2 middle = sp_vec2_lerp(area.min, area.max, 0.5);
    centre_on(atlas, atlas->latitude - middle.y / atlas->metres_per_degree.y,
              remainder(atlas->longitude + middle.x / atlas->metres_per_degree.x, 360));
    atlas->area = measure_area(atlas);
    sp_vec2 size = sp_vec2_sub(atlas->area.max, atlas->area.min);
    if (fmax(size.x, size.y) > SP_LARGEST_CITY + 2 * BOUNDS_MARGIN) {
        return sp_fail(atlas->town->builder.err, SP_ERR_LIMIT,
                       "%s: the map is %.1f by %.1f km; a side may be %d km at most", atlas->town->desc->osm_file,
                       size.x / 1000, size.y / 1000, SP_LARGEST_CITY / 1000);
    }
    return true;
}

static int64_t end_id(const sp_osm_group *way, bool is_last)
{
    return way->members[is_last ? way->count - 1 : 0].id;
}

/// Joins ways end to end from one of them on, and ticks them off. A ring that the extract cuts is closed straight.
static sp_ring join_ring(const sp_atlas *atlas, const sp_osm_group *relation, size_t first, bool *is_used)
{
    sp_ring ring = {0};
    const sp_osm_group *way = &atlas->map.ways.items[relation->members[first].index];
    int64_t start = end_id(way, false);
    is_used[first] = true;
    for (bool is_reversed = false; way;) {
        sp_ring line = sp_atlas_line(atlas, way);
        for (size_t i = 0; i < line.count; i++) {
            sp_array_push(&ring, line.items[is_reversed ? line.count - 1 - i : i]);
        }
        sp_array_deinit(&line);
        int64_t reached = end_id(way, !is_reversed);
        way = NULL;
        for (size_t i = first + 1; i < relation->count && reached != start && !way; i++) {
            const sp_osm_group *other = is_used[i] ? NULL : &atlas->map.ways.items[relation->members[i].index];
            if (other && (end_id(other, false) == reached || end_id(other, true) == reached)) {
                way = other;
                is_reversed = end_id(other, false) != reached;
                is_used[i] = true;
            }
        }
    }
    return ring;
}

static sp_region region_of_relation(const sp_atlas *atlas, const sp_osm_group *relation)
{
    sp_region rings[2] = {0};
    bool *is_used = sp_alloc(relation->count, sizeof *is_used);
    for (size_t i = 0; i < relation->count; i++) {
        uint32_t index = relation->members[i].index;
        is_used[i] = index == SP_OSM_MISSING || atlas->map.ways.items[index].count < 2;
    }
    for (size_t i = 0; i < relation->count; i++) {
        if (!is_used[i]) {
            sp_ring ring = join_ring(atlas, relation, i, is_used);
            sp_region_add_outline(&rings[relation->members[i].is_inner], ring.items, ring.count);
            sp_array_deinit(&ring);
        }
    }
    free(is_used);
    sp_region_replace(&rings[0], sp_region_combine(SP_REGION_MINUS, &rings[0], &rings[1]));
    sp_region_deinit(&rings[1]);
    return rings[0];
}

/// Takes over the region.
static void visit_area(sp_atlas *atlas, const sp_osm_group *source, bool is_relation, sp_region region,
                       sp_area_fn *visit)
{
    const double overhang = 120;
    bool is_in_map = sp_patches_meet(atlas->area, sp_region_patch(&region));
    sp_region_replace(&region,
                      is_in_map ? sp_region_within(&region, sp_patch_grown(atlas->area, overhang)) : (sp_region){0});
    visit(atlas, source, is_relation, &region);
    sp_region_deinit(&region);
}

void sp_atlas_each_area(sp_atlas *atlas, bool (*wanted)(sp_osm_tags tags), sp_area_fn *visit)
{
    const size_t most_members = 2000; // As many as the map's own servers allow a way.
    SP_EACH (const sp_osm_group, way, &atlas->map.ways) {
        if (way->count >= 4 && way->count <= most_members && end_id(way, false) == end_id(way, true) &&
            wanted(way->tags)) {
            sp_ring line = sp_atlas_line(atlas, way);
            sp_region region = {0};
            sp_region_add_outline(&region, line.items, line.count);
            sp_array_deinit(&line);
            visit_area(atlas, way, false, region, visit);
        }
    }
    SP_EACH (const sp_osm_group, relation, &atlas->map.relations) {
        if (sp_osm_is(relation->tags, "type", "multipolygon") && relation->count <= most_members &&
            wanted(relation->tags)) {
            visit_area(atlas, relation, true, region_of_relation(atlas, relation), visit);
        }
    }
}

static void give_credit(sp_town *town)
{
    sp_builder *builder = &town->builder;
    builder->failed =
        builder->failed || !sp_file_write_under(town->root, "CREDITS.md", credits, strlen(credits), builder->err);
    sp_entity label = sp_build_group(builder, SP_NO_ENTITY, "Map credit", (sp_vec3){0, 0, 0}, 0);
    SP_BUILD_FIELDS(builder, label, "UIElement", {"Anchor", sp_value_text("BOTTOM_RIGHT")},
                    {"Offset", sp_value_numbers(&builder->arena, (double[]){-10, -6}, 2)});
    SP_BUILD_FIELDS(builder, label, "UILabel", {"Text", sp_value_text(CREDIT)}, {"FontSize", sp_value_int(13)});
}

static bool build(sp_atlas *atlas)
{
    sp_town *town = atlas->town;
    sp_town_step(town, "Laying streets", 0.15);
    sp_town_set_section(town, "roads", "TrafficKeeps",
                        sp_value_text(sp_atlas_traffic_side(atlas) == SP_KEEP_LEFT ? "LEFT" : "RIGHT"));
    sp_atlas_read_streets(atlas);
    sp_atlas_grade_streets(atlas);
    sp_atlas_lay_streets(atlas);
    sp_town_survey(town);
    if (town->roads->edges.count == 0) {
        return refuse_as_roadless(atlas);
    }
    sp_atlas_add_signals(atlas);
    sp_clearance_take_roads(&town->clearance, town->roads);
    sp_town_step(town, "Raising the land", 0.25);
    sp_atlas_raise_land(atlas);
    sp_atlas_add_districts(atlas);
    sp_town_step(town, "Putting up buildings", 0.4);
    sp_atlas_add_buildings(atlas);
    sp_atlas_cover_land(atlas);
    give_credit(town);
    return true;
}

void sp_atlas_town(sp_town *town)
{
    sp_atlas atlas = {.town = town};
    sp_town_step(town, "Reading the map", 0);
    bool ok = sp_osm_load(town->desc->osm_file, &atlas.map, town->builder.err) && locate(&atlas) && build(&atlas);
    town->builder.failed |= !ok;
    if (town->desc->tally) {
        *town->desc->tally = atlas.tally;
    }
    SP_EACH (sp_map_street, street, &atlas.streets) {
        sp_array_deinit(&street->points);
    }
    SP_EACH (sp_region, paving, &atlas.paving_by_edge) {
        sp_region_deinit(paving);
    }
    sp_array_deinit(&atlas.paving_by_edge);
    sp_array_deinit(&atlas.streets);
    sp_array_deinit(&atlas.points);
    sp_region_deinit(&atlas.paved);
    sp_region_deinit(&atlas.unpaved);
    sp_region_deinit(&atlas.car_parks);
    sp_region_deinit(&atlas.water);
    sp_osm_deinit(&atlas.map);
}
