/// What traffic and people follow. Roads make their own, as transient entities; a user's are just the same.
#pragma once

#include "ecs/world.h"
#include "road/line.h"
#include "road/road.h"

/// Sidewalks join where the end of one is this near to another.
#define SP_SIDEWALK_JOIN_DISTANCE 3.0

/// Shares of a light's cycle.
#define SP_GREEN_UNTIL 0.36
#define SP_AMBER_UNTIL 0.45

typedef enum sp_light_color {
    SP_LIGHT_GREEN,
    SP_LIGHT_AMBER,
    SP_LIGHT_RED,
} sp_light_color;

extern const char *const sp_light_color_names[];

/// Tracked: write it through sp_modify. Traffic passes it along its entity's +Z.
typedef struct sp_waypoint {
    SP_ARRAY(sp_id) next;
    sp_points via;
    double speed_limit;
    bool is_intersection, has_traffic_light;
    double light_cycle_seconds, light_phase;
    sp_id road;
    sp_value *derived; ///< Always NULL: the place of the field that is worked out on demand.
} sp_waypoint;

extern const sp_component sp_waypoint_component;
extern const sp_waypoint sp_waypoint_defaults;

/// Lights have no state: the game's time tells their colour. Two that are half a cycle apart are never both passable.
sp_light_color sp_light_color_at(const sp_world *world, double cycle_seconds, double phase);

/// Appends the way from one waypoint to one of its next, in the world.
void sp_waypoint_path(const sp_world *world, sp_entity from, sp_entity to, sp_line *path);

typedef struct sp_sidewalk_segment {
    sp_points points;
    double width;
    bool is_crossing;
} sp_sidewalk_segment;

/// Tracked: write it through sp_modify.
typedef struct sp_sidewalk {
    SP_ARRAY(sp_sidewalk_segment) segments;
    sp_id road;
} sp_sidewalk;

extern const sp_component sp_sidewalk_component;
