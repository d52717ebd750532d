#include "road/road.h"

#include "scene/transform.h"

/// Between the outer lanes and the kerbs, where no one parks.
#define GUTTER_WIDTH 0.3

static const char *const type_names[] = {"STRAIGHT", "CORNER_90", "T_JUNCTION", "CROSSROAD", "SPLINE", NULL};
static const char *const side_names[] = {"BOTH", "LEFT", "RIGHT", "NONE", NULL};
static const char *const tree_names[] = {"ROUND", "TALL", "PALM", NULL};
static const char *const keep_names[] = {"RIGHT", "LEFT", NULL};

const sp_field sp_point_item = {
    .kind = SP_KIND_VEC3, .size = sizeof(sp_vec3), SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)};

static const sp_field road_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_road, type, "Type", .names = type_names,
                .doc = "A piece that starts at -Z and fills a square about the entity. With Points, it is a SPLINE."),
    SP_FIELD(sp_road, length, "Length", .doc = "The side of a piece's square.", .unit = "m", SP_RANGE(2, 10000)),
    SP_LIST_FIELD(sp_road, points, "Points", .item = &sp_point_item, .max_count = SP_MAX_ROAD_POINTS,
                  .doc = "What its centre line passes through, in the entity's space."),
    SP_FIELD(sp_road, is_smooth, "Smooth", .doc = "It curves through its Points, and does not run straight between."),
    SP_FIELD(sp_road, profile.lanes, "Lanes", SP_RANGE(1, SP_MAX_LANES),
             .doc = "In all. Of an odd number on a two-way road, the extra one runs forwards."),
    SP_FIELD(sp_road, profile.one_way, "OneWay", .doc = "Traffic runs only from its start to its end."),
    SP_FIELD(sp_road, profile.width, "Width", .doc = "From kerb to kerb; 0 for what its lanes need.", .unit = "m",
             SP_RANGE(0, 60)),
    SP_FIELD(sp_road, profile.has_parking, "Parking", .doc = "There is room to park along both kerbs."),
    SP_FIELD(sp_road, profile.has_markings, "Markings", .doc = "Its lanes, stop lines and crossings are painted."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_road, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "An image of 2 m of its surface, in place of asphalt."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_road, profile.sidewalks, "Sidewalks", .names = side_names,
                .doc = "Which sides have one, as seen from its start."),
    SP_FIELD(sp_road, profile.sidewalk_width, "SidewalkWidth", .doc = "With the kerb.", .unit = "m", SP_RANGE(0.5, 15)),
    SP_FIELD(sp_road, profile.sidewalk_height, "SidewalkHeight", .doc = "Above the road.", .unit = "m",
             SP_RANGE(0, 0.5)),
    SP_FIELD_AS(SP_KIND_ASSET, sp_road, sidewalk_texture, "SidewalkTexture", .asset = SP_ASSET_IMAGE,
                .doc = "An image of 3.6 m of sidewalk, in place of paving."),
    SP_FIELD(sp_road, profile.speed_limit, "SpeedLimit", .doc = "That of its waypoints.", .unit = "m/s",
             SP_RANGE(1, 100)),
    SP_FIELD(sp_road, profile.has_priority, "Priority",
             .doc = "Others give way to it, as to a roundabout, however fast or straight they are."),
    SP_FIELD(sp_road, profile.has_waypoints, "Waypoints", .doc = "Its lanes get waypoints, for traffic to follow."),
    SP_FIELD(sp_road, profile.is_bridge, "Bridge", .doc = "It has a deck, parapets and piers, and raises no ground."),
    SP_FIELD(sp_road, profile.layer, "Layer", .doc = "A bridge that passes over another needs a higher one.",
             SP_RANGE(1, 5)),
    SP_FIELD(sp_road, profile.lamp_spacing, "LampSpacing", .unit = "m", SP_RANGE(0, 1000),
             .doc = "Between the lamps on one sidewalk; 0 for none."),
    SP_FIELD(sp_road, profile.tree_spacing, "TreeSpacing", .doc = "The same for trees.", .unit = "m",
             SP_RANGE(0, 1000)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_road, profile.tree, "Tree", .names = tree_names, .doc = "What kind they are."),
};

const sp_road sp_road_defaults = {
    .length = 30,
    .is_smooth = true,
    .profile = {.lanes = 2,
                .has_markings = true,
                .has_waypoints = true,
                .sidewalk_width = 3,
                .sidewalk_height = 0.15,
                .speed_limit = 15,
                .layer = 1,
                .lamp_spacing = 40},
};

static bool validate_road(const void *object, sp_error *err)
{
    double width = ((const sp_road *)object)->profile.width;
    return width == 0 || width >= 2 || sp_fail(err, SP_ERR_RANGE, "Width is %g; it must be 0, or at least 2", width);
}

const sp_component sp_road_component = {
    .type = SP_TYPE(sp_road, "Road", road_fields, .defaults = &sp_road_defaults, .validate = validate_road,
                    .doc = "A road, with its collider, sidewalks, lanes and junctions."),
    .tracked = true,
};

static const sp_field junction_fields[] = {
    SP_FIELD(sp_junction, has_signals, "Signals", .doc = "It has traffic lights."),
    SP_FIELD(sp_junction, light_cycle_seconds, "LightCycleTime", .unit = "s", SP_RANGE(1, 3600),
             .doc = "From one green to the next on the same road."),
    SP_FIELD(sp_junction, light_phase, "LightPhase", .doc = "How far through that it starts.", SP_RANGE(0, 1)),
    SP_FIELD(sp_junction, has_crossings, "Crossings", .doc = "Zebra crossings join its sidewalks."),
};

static const sp_junction junction_defaults = {.has_signals = true, .has_crossings = true, .light_cycle_seconds = 30};
const sp_junction sp_plain_junction = {.has_crossings = true, .light_cycle_seconds = 30};

const sp_component sp_junction_component = {
    .type = SP_TYPE(sp_junction, "Junction", junction_fields, .defaults = &junction_defaults,
                    .doc = "Describes the nearest place within 12 m where three or more roads meet."),
    .tracked = true,
};

static const sp_field settings_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_road_settings, traffic_keeps, "TrafficKeeps", .names = keep_names,
                .doc = "The side of the road that is driven on."),
};

static const sp_road_settings settings_defaults = {SP_KEEP_RIGHT};

const sp_resource sp_road_settings_resource = {
    .type = SP_TYPE(sp_road_settings, "roads", settings_fields, .defaults = &settings_defaults,
                    .doc = "The rules of the road."),
};

static int all_lanes(const sp_road_profile *profile)
{
    return sp_road_lane_count(profile, false) + sp_road_lane_count(profile, true);
}

static double verge_of(const sp_road_profile *profile)
{
    return profile->has_parking ? SP_PARKING_WIDTH : GUTTER_WIDTH;
}

double sp_road_half_width(const sp_road_profile *profile)
{
    if (profile->width > 0) {
        return profile->width / 2;
    }
    bool is_shared = profile->lanes < all_lanes(profile); // Then two cars can just squeeze past.
    return (is_shared ? 1.3 : profile->lanes) * SP_LANE_WIDTH / 2 + verge_of(profile);
}

double sp_road_sidewalk_width(const sp_road_profile *profile, int side)
{
    bool has = profile->sidewalks == SP_SIDES_BOTH || profile->sidewalks == (side > 0 ? SP_SIDES_RIGHT : SP_SIDES_LEFT);
    return has ? profile->sidewalk_width : 0;
}

double sp_road_reach(const sp_road_profile *profile)
{
    return sp_road_half_width(profile) + (profile->sidewalks == SP_SIDES_NONE ? 0 : profile->sidewalk_width);
}

int sp_road_lane_count(const sp_road_profile *profile, bool backwards)
{
    if (profile->one_way) {
        return backwards ? 0 : profile->lanes;
    }
    return backwards && profile->lanes > 1 ? profile->lanes / 2 : (profile->lanes + 1) / 2;
}

double sp_road_lane_width(const sp_road_profile *profile)
{
    double half_width = sp_road_half_width(profile);
    return 2 * fmax(half_width - verge_of(profile), half_width / 2) / all_lanes(profile);
}

double sp_road_lane_offset(const sp_road_profile *profile, int lane)
{
    return (all_lanes(profile) / 2.0 - lane - 0.5) * sp_road_lane_width(profile);
}
