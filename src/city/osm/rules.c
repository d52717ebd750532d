// What a way's tags say about its road, and which side of it a country drives on.
#include "city/osm/rules.h"

#include <string.h>

/// Real lanes are narrower than the engine's own, and the buildings stand close.
#define LANE_WIDTH 3.15
#define GUTTERS 0.6

static const struct road_class {
    const char *names;
    int lanes_each_way, speed_kmh;
    bool has_sidewalks, has_markings, may_park;
} classes[] = {
    {"motorway", 2, 100, false, true},
    {"trunk", 2, 70, true, true},
    {"motorway_link trunk_link", 1, 60, false, true},
    {"primary", 2, 50, true, true},
    {"secondary tertiary", 1, 50, true, true, true},
    {"primary_link secondary_link tertiary_link busway", 1, 40, true, true},
    {"residential unclassified road", 1, 30, true, true, true},
    {"living_street", 1, 15, true},
    {"service", 0, 15},
};

/// NULL if cars do not drive on it.
static const struct road_class *class_of(sp_osm_tags tags)
{
    for (size_t i = 0; i < SP_COUNT(classes) && !sp_osm_is(tags, "area", "yes"); i++) {
        if (sp_osm_is(tags, "highway", classes[i].names)) {
            return &classes[i];
        }
    }
    return NULL;
}

bool sp_atlas_is_drivable(sp_osm_tags tags)
{
    return class_of(tags) != NULL;
}

static bool is_roundabout(sp_osm_tags tags)
{
    return sp_osm_is(tags, "junction", "roundabout circular");
}

bool sp_way_runs_backwards(sp_osm_tags tags)
{
    return sp_osm_is(tags, "oneway", "-1 reverse");
}

static bool is_one_way(sp_osm_tags tags)
{
    bool is_by_nature = is_roundabout(tags) || sp_osm_is(tags, "highway", "motorway");
    return sp_osm_is(tags, "oneway", "yes true 1 -1 reverse") ||
           (is_by_nature && !sp_osm_is(tags, "oneway", "no false 0"));
}

/// One half of a dual carriageway has a sidewalk only on its outer side.
static sp_road_sides sidewalks_of(sp_osm_tags tags, const struct road_class *kind)
{
    if (is_one_way(tags) && sp_osm_is(tags, "sidewalk", "left right")) {
        return sp_osm_is(tags, "sidewalk", "left") != sp_way_runs_backwards(tags) ? SP_SIDES_LEFT : SP_SIDES_RIGHT;
    }
    bool has = kind->has_sidewalks ? !sp_osm_is(tags, "sidewalk", "no none") : sp_osm_is(tags, "sidewalk", "both yes");
    return has ? SP_SIDES_BOTH : SP_SIDES_NONE;
}

static sp_road_profile profile_of(sp_osm_tags tags, const struct road_class *kind)
{
    sp_road_profile profile = sp_road_defaults.profile;
    profile.one_way = is_one_way(tags);
    double both_ways = sp_osm_number(tags, "lanes:forward", 0) + sp_osm_number(tags, "lanes:backward", 0);
    double usual = both_ways >= 2 ? both_ways : kind->lanes_each_way * (profile.one_way ? 1 : 2);
    profile.lanes = (int)sp_clamp(round(sp_osm_number(tags, "lanes", usual)), 1, SP_MAX_LANES);
    double needed = LANE_WIDTH * (profile.lanes == 1 ? 1.3 : profile.lanes) + GUTTERS;
    profile.width = round(10 * sp_clamp(sp_osm_metres(tags, "width", needed), 0.85 * needed, needed + 6)) / 10;
    profile.speed_limit =
        round(100 * sp_clamp(sp_osm_metres_a_second(tags, "maxspeed", kind->speed_kmh / 3.6), 1, 100)) / 100;
    profile.has_priority = is_roundabout(tags);
    profile.has_markings = kind->has_markings;
    profile.sidewalks = sidewalks_of(tags, kind);
    profile.sidewalk_width = 2.5;
    profile.is_bridge = sp_osm_has(tags, "bridge");
    profile.layer = profile.is_bridge ? (int)sp_clamp(sp_osm_number(tags, "layer", 1), 1, 5) : 1;
    return profile;
}

const char *sp_map_name(sp_osm_tags tags, const char *otherwise)
{
    const char *name = sp_osm_get(tags, "name");
    bool is_of_the_cast = strcmp(name, "Player") == 0 || strcmp(name, "Taxi") == 0;
    return name[0] && !is_of_the_cast ? name : otherwise;
}

sp_map_street sp_way_street(sp_osm_tags tags)
{
    const struct road_class *kind = class_of(tags);
    const char *name = sp_map_name(tags, sp_osm_get(tags, "ref"));
    sp_map_street street = {.name = name[0] ? name : "Road", .profile = profile_of(tags, kind)};
    street.sinks = sp_osm_is(tags, "highway", "motorway motorway_link") || sp_osm_has(tags, "tunnel") ||
                   sp_osm_has(tags, "cutting") || sp_osm_get(tags, "layer")[0] == '-';
    street.may_park = kind->may_park && street.profile.sidewalks == SP_SIDES_BOTH && !street.profile.is_bridge &&
                      street.profile.lanes <= 3 && !is_roundabout(tags);
    return street;
}

/// Rough boxes round the larger countries that keep left.
static const sp_osm_box left_hand_countries[] = {
    {51.1, -11, 61, 2},          {49.8, -6.5, 51.1, 1.45}, {35.7, 14.1, 36.1, 14.6}, {34.5, 32.2, 35.8, 34.7},
    {-48, 112, -9, 179},         {30, 129.5, 41.6, 143},   {41.3, 139.3, 45.6, 146}, {5.8, 68, 30.5, 92.3},
    {23.5, 66, 35, 78},          {-11, 95, 6.5, 119},      {-11, 119, 2, 156},       {5.6, 98.3, 17.8, 102.5},
    {22.1, 113.8, 22.52, 114.5}, {-35, 11.5, -17.4, 41},   {-18, 24, -8.3, 41},      {-9, 31, 4.2, 41.5},
    {17.6, -78.5, 18.6, -76.1},
};

/// A map's own roundabouts and tags know best.
sp_traffic_side sp_atlas_traffic_side(const sp_atlas *atlas)
{
    int for_left = 0;
    SP_EACH (const sp_osm_group, way, &atlas->map.ways) {
        if (is_roundabout(way->tags) && way->count >= 3) {
            sp_ring line = sp_atlas_line(atlas, way);
            double area = sp_ring_area(line.items, line.count); // Above 0 if it runs clockwise on the map.
            for_left += ((area > 1) - (area < -1)) * (sp_way_runs_backwards(way->tags) ? -1 : 1);
            sp_array_deinit(&line);
        }
    }
    SP_EACH (const sp_osm_group, relation, &atlas->map.relations) {
        for_left +=
            sp_osm_is(relation->tags, "driving_side", "left") - sp_osm_is(relation->tags, "driving_side", "right");
    }
    for (const sp_osm_box *box = left_hand_countries;
         for_left == 0 && box < left_hand_countries + SP_COUNT(left_hand_countries); box++) {
        for_left = atlas->latitude >= box->south && atlas->latitude <= box->north && atlas->longitude >= box->west &&
                   atlas->longitude <= box->east;
    }
    return for_left > 0 ? SP_KEEP_LEFT : SP_KEEP_RIGHT;
}
