/// Roads as their authors describe them. Wherever two meet or cross at one height, there is a junction.
#pragma once

#include "ecs/component.h"

enum {
    SP_MAX_LANES = 12,
    SP_MAX_ROAD_POINTS = 10000,
};

#define SP_LANE_WIDTH 3.5
#define SP_PARKING_WIDTH 2.3

typedef enum sp_road_type {
    SP_ROAD_STRAIGHT,
    SP_ROAD_CORNER_90,
    SP_ROAD_T_JUNCTION,
    SP_ROAD_CROSSROAD,
    SP_ROAD_SPLINE,
} sp_road_type;

/// As seen from a road's first point.
typedef enum sp_road_sides {
    SP_SIDES_BOTH,
    SP_SIDES_LEFT,
    SP_SIDES_RIGHT,
    SP_SIDES_NONE,
} sp_road_sides;

typedef enum sp_street_tree {
    SP_STREET_TREE_ROUND,
    SP_STREET_TREE_TALL,
    SP_STREET_TREE_PALM,
} sp_street_tree;

/// All about a road but its course and its images. It holds no pointers.
typedef struct sp_road_profile {
    int lanes;
    bool one_way;
    double width; ///< 0 for what its lanes need.
    bool has_parking, has_markings, has_waypoints, has_priority;
    sp_road_sides sidewalks;
    double sidewalk_width, sidewalk_height;
    double speed_limit;
    bool is_bridge;
    int layer;
    double lamp_spacing, tree_spacing;
    sp_street_tree tree;
} sp_road_profile;

typedef SP_ARRAY(sp_vec3) sp_points;

/// Tracked: write it through sp_modify.
typedef struct sp_road {
    sp_road_type type;
    double length;
    sp_points points;
    bool is_smooth;
    sp_road_profile profile;
    char *texture, *sidewalk_texture;
} sp_road;

extern const sp_component sp_road_component;
extern const sp_road sp_road_defaults;

/// A list's item that is a point.
extern const sp_field sp_point_item;

/// Tracked: write it through sp_modify.
typedef struct sp_junction {
    bool has_signals, has_crossings;
    double light_cycle_seconds, light_phase;
} sp_junction;

extern const sp_component sp_junction_component;
extern const sp_junction sp_plain_junction; ///< How one is that no entity describes.

typedef enum sp_traffic_side {
    SP_KEEP_RIGHT,
    SP_KEEP_LEFT,
} sp_traffic_side;

typedef struct sp_road_settings {
    sp_traffic_side traffic_keeps;
} sp_road_settings;

/// The "roads" section of a scene.
extern const sp_resource sp_road_settings_resource;

/// From the centre line to a kerb.
double sp_road_half_width(const sp_road_profile *profile);

/// `side` is 1 for the right and -1 for the left. 0 if there is no sidewalk there.
double sp_road_sidewalk_width(const sp_road_profile *profile, int side);

/// From the centre line to the further edge of all that is paved.
double sp_road_reach(const sp_road_profile *profile);

/// How many lanes run from the first point to the last, or `backwards`. A single two-way lane counts both ways.
int sp_road_lane_count(const sp_road_profile *profile, bool backwards);

double sp_road_lane_width(const sp_road_profile *profile);

/// How far the middle of a lane is from the centre line, towards its drivers' own kerb. Lane 0 is by that kerb.
double sp_road_lane_offset(const sp_road_profile *profile, int lane);

/// 0 on the ground. Roads of different layers pass each other without joining, unless one ends on the other.
static inline int sp_road_layer(const sp_road_profile *profile)
{
    return profile->is_bridge ? profile->layer : 0;
}
