/// Making a town of an OpenStreetMap extract (docs/cities.md). Private to src/city/.
#pragma once

#include "city/town.h"
#include "formats/osm/osm.h"

/// Maps have no heights. The town lies high enough for a road in a cutting to stay above the sea.
#define SP_MAP_LEVEL 14.0

/// A point of a street.
typedef struct sp_map_point {
    sp_vec2 place;
    double height; ///< Above the town's level.
} sp_map_point;

/// All of a way that lies in one piece inside the map.
typedef struct sp_map_street {
    const char *name;
    sp_road_profile profile;
    sp_numbers points; ///< In the way that one-way traffic goes. Streets that meet share a point.
    bool sinks;        ///< It goes down under a bridge, which then need not go up.
    bool may_park;
} sp_map_street;

typedef struct sp_atlas {
    sp_town *town;
    sp_osm_map map;
    sp_map_tally tally;
    double latitude, longitude; ///< Of the world's origin. North is -Z.
    sp_vec2 metres_per_degree;
    sp_patch area;

    SP_ARRAY(sp_map_point) points;
    SP_ARRAY(sp_map_street) streets;
    SP_ARRAY(sp_region) paving_by_edge;         ///< Each is made when it is first wanted.
    sp_region paved, unpaved, car_parks, water; ///< What lies between the streets, as it is found.
} sp_atlas;

sp_vec2 sp_atlas_place(const sp_atlas *atlas, const sp_osm_node *node);

static inline bool sp_atlas_holds(const sp_atlas *atlas, sp_vec2 point)
{
    return sp_patches_meet(atlas->area, (sp_patch){point, point});
}

/// The nodes of a way that the file has.
sp_ring sp_atlas_line(const sp_atlas *atlas, const sp_osm_group *way);

typedef void sp_area_fn(sp_atlas *atlas, const sp_osm_group *source, bool is_relation, const sp_region *region);

/// Visits each closed way and multipolygon whose tags are `wanted`. The region is empty if none of it is in the map.
void sp_atlas_each_area(sp_atlas *atlas, bool (*wanted)(sp_osm_tags tags), sp_area_fn *visit);

bool sp_atlas_is_drivable(sp_osm_tags tags);
sp_traffic_side sp_atlas_traffic_side(const sp_atlas *atlas);

/// Fills in the points and streets.
void sp_atlas_read_streets(sp_atlas *atlas);

/// Lifts bridges over the roads that they cross, or sinks those roads, with ramps on each side.
void sp_atlas_grade_streets(sp_atlas *atlas);

void sp_atlas_lay_streets(sp_atlas *atlas);
void sp_atlas_add_signals(sp_atlas *atlas);

/// What the roads pave near a patch, and `margin` more.
sp_region sp_atlas_roads_near(sp_atlas *atlas, sp_patch patch, double margin);

void sp_atlas_add_districts(sp_atlas *atlas);
void sp_atlas_add_buildings(sp_atlas *atlas);
void sp_atlas_raise_land(sp_atlas *atlas);
void sp_atlas_cover_land(sp_atlas *atlas);

/// Fails through the town's builder.
void sp_atlas_town(sp_town *town);
