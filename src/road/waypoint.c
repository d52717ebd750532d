#include "road/waypoint.h"

#include "ecs/schedule.h"
#include "road/network.h"
#include "scene/transform.h"

enum {
    MOST_NEXT = 256,
    MOST_SEGMENTS = 1024,
    MOST_PATH_POINTS = 100000,
    TURN_STEPS = 8,
};

#define TURN_RADIUS 6.5

const char *const sp_light_color_names[] = {"GREEN", "AMBER", "RED", NULL};

sp_light_color sp_light_color_at(const sp_world *world, double cycle_seconds, double phase)
{
    double share = fmod(sp_simulation_of(world)->seconds / cycle_seconds + phase, 1);
    if (share < SP_GREEN_UNTIL) {
        return SP_LIGHT_GREEN;
    }
    return share < SP_AMBER_UNTIL ? SP_LIGHT_AMBER : SP_LIGHT_RED;
}

static sp_value light_of(const sp_world *world, sp_entity entity, sp_arena *arena)
{
    (void)arena;
    const sp_waypoint *w = sp_get(world, entity, &sp_waypoint_component);
    sp_light_color color = sp_light_color_at(world, w->light_cycle_seconds, w->light_phase);
    return sp_value_text(sp_light_color_names[w->has_traffic_light ? color : SP_LIGHT_GREEN]);
}

static const sp_field next_item = SP_ITEM(sp_id);

static const sp_field waypoint_fields[] = {
    SP_LIST_FIELD(sp_waypoint, next, "NextWaypoints", .item = &next_item, .max_count = MOST_NEXT,
                  .flags = SP_FIELD_LOOSE, .doc = "Where traffic may go from here."),
    SP_LIST_FIELD(sp_waypoint, via, "Via", .item = &sp_point_item, .max_count = MOST_PATH_POINTS,
                  .doc = "Points on the way to them, in the entity's space."),
    SP_FIELD(sp_waypoint, speed_limit, "SpeedLimit", .doc = "On that way.", .unit = "m/s", SP_RANGE(0, 100)),
    SP_FIELD(sp_waypoint, is_intersection, "IsIntersection", .doc = "Traffic gives way here."),
    SP_FIELD(sp_waypoint, has_traffic_light, "HasTrafficLight", .doc = "Traffic waits here for green."),
    SP_FIELD(sp_waypoint, light_cycle_seconds, "LightCycleTime", .doc = "From one green to the next.", .unit = "s",
             SP_RANGE(1, 3600)),
    SP_FIELD(sp_waypoint, light_phase, "LightPhase", SP_RANGE(0, 1),
             .doc = "How far through that it starts. Give the road across 0.5 more."),
    SP_FIELD(sp_waypoint, road, "Road", .flags = SP_FIELD_STATE, .doc = "The road that made it, if one did."),
    SP_FIELD(sp_waypoint, derived, "Light", .flags = SP_FIELD_STATE, .derive = light_of,
             .doc = "GREEN, AMBER or RED. It can only be read."),
};

const sp_waypoint sp_waypoint_defaults = {.speed_limit = 15, .light_cycle_seconds = 8};

const sp_component sp_waypoint_component = {
    .type = SP_TYPE(sp_waypoint, "TrafficWaypoint", waypoint_fields, .defaults = &sp_waypoint_defaults,
                    .doc = "A node of the network that traffic follows."),
    .tracked = true,
};

/// A turn from one edge on to another.
typedef struct turning {
    const sp_road_edge *edges[2]; ///< Either may be NULL.
    bool is_gentle;
    sp_line *path;
} turning;

/// At the road's height. A gentle turn is also kept between the kerbs, since its roads may curve inside the junction.
static void add_point(const turning *t, sp_vec3 point)
{
    sp_vec3 best = point;
    double least = INFINITY;
    for (size_t i = 0; i < SP_COUNT(t->edges) && t->edges[i]; i++) {
        sp_nearest nearest = sp_line_nearest(&t->edges[i]->line, sp_on_plan(point));
        sp_vec3 middle = sp_line_point(&t->edges[i]->line, nearest.along);
        double room = sp_road_half_width(&t->edges[i]->profile) - 0.9;
        double share = t->is_gentle && nearest.distance > room ? room / nearest.distance : 1;
        if (nearest.distance - room < least) {
            least = nearest.distance - room;
            best = sp_at_height(sp_vec2_lerp(sp_on_plan(middle), sp_on_plan(point), share), middle.y);
        }
    }
    sp_line_add(t->path, best);
}

static void add_run(const turning *t, sp_vec3 from, sp_vec3 to)
{
    int steps = (int)fmin(ceil(sp_vec3_distance(from, to) / 3), 20);
    for (int i = 1; i <= steps; i++) {
        add_point(t, sp_vec3_lerp(from, to, (double)i / steps));
    }
}

static const sp_road_edge *edge_under(const sp_road_graph *graph, const sp_pose *pose)
{
    return graph ? sp_road_graph_nearest(graph, pose->position, 30, &(sp_nearest){0}) : NULL;
}

/// Between a road's waypoints, which face the way that traffic goes, the way is a curve.
static void add_turn(const sp_road_graph *graph, const sp_pose *from, const sp_pose *to, sp_line *path)
{
    const sp_vec3 ahead = {0, 0, 1};
    sp_vec3 out = sp_quat_rotate(from->rotation, ahead);
    sp_vec3 in = sp_quat_rotate(to->rotation, ahead);
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(to->position, from->position));
    double turn = sp_vec2_cross(sp_on_plan(out), sp_on_plan(in));
    double angle = atan2(turn, sp_vec3_dot(out, in));
    sp_vec3 start = from->position;
    sp_vec3 end = to->position;
    // Where the two lanes point at one spot, they are followed until they are near it, which keeps wide of the kerb.
    double legs[] = {sp_vec2_cross(gap, sp_on_plan(in)) / turn, sp_vec2_cross(sp_on_plan(out), gap) / turn};
    if (fabs(turn) > 0.25 && legs[0] > 0 && legs[1] > 0) {
        double rounded = fmin(fmin(legs[0], legs[1]), TURN_RADIUS * fmax(tan(fabs(angle) / 2), 0.7));
        start = sp_vec3_add_scaled(start, out, legs[0] - rounded);
        end = sp_vec3_add_scaled(end, in, rounded - legs[1]);
    }
    double reach = sp_vec3_distance(start, end) / (3 * pow(cos(angle / 4), 2)); // That of a circle's arc.
    const sp_vec3 controls[] = {start, sp_vec3_add_scaled(start, out, reach), sp_vec3_add_scaled(end, in, -reach), end};
    turning t = {{edge_under(graph, from), edge_under(graph, to)}, fabs(angle) < 1.3, path};
    add_run(&t, from->position, start);
    for (int i = 1; i <= TURN_STEPS; i++) {
        add_point(&t, sp_curve_point(controls, (double)i / TURN_STEPS));
    }
    add_run(&t, end, to->position);
}

void sp_waypoint_path(const sp_world *world, sp_entity from, sp_entity to, sp_line *path)
{
    const sp_waypoint *start = sp_get(world, from, &sp_waypoint_component);
    const sp_waypoint *end = sp_get(world, to, &sp_waypoint_component);
    sp_pose start_pose = sp_transform_world_pose(world, from);
    sp_pose end_pose = sp_transform_world_pose(world, to);
    sp_line_add(path, start_pose.position);
    if (start && end && start->via.count == 0 && start->road && end->road) {
        add_turn(sp_roads_graph(world), &start_pose, &end_pose, path);
    }
    for (size_t i = 0; start && i < start->via.count; i++) {
        sp_line_add(path, sp_pose_apply(&start_pose, start->via.items[i]));
    }
    sp_line_add(path, end_pose.position);
}

static const sp_field segment_fields[] = {
    SP_LIST_FIELD(sp_sidewalk_segment, points, "Points", .item = &sp_point_item, .max_count = MOST_PATH_POINTS,
                  .doc = "Along its middle, in the entity's space."),
    SP_FIELD(sp_sidewalk_segment, width, "Width", .doc = "How far people spread out on it.", .unit = "m",
             SP_RANGE(0.1, 100)),
    SP_FIELD(sp_sidewalk_segment, is_crossing, "IsCrossing", .doc = "It leads across a road."),
};

static const sp_sidewalk_segment segment_defaults = {.width = 3};
static const sp_type segment_type = SP_TYPE(sp_sidewalk_segment, "SidewalkSegment", segment_fields,
                                            .defaults = &segment_defaults, .doc = "One stretch to walk along.");
static const sp_field segment_item = SP_STRUCT_ITEM(sp_sidewalk_segment, &segment_type);

static const sp_field sidewalk_fields[] = {
    SP_LIST_FIELD(sp_sidewalk, segments, "Segments", .item = &segment_item, .max_count = MOST_SEGMENTS,
                  .doc = "One joins any other that comes within 3 m of its ends."),
    SP_FIELD(sp_sidewalk, road, "Road", .flags = SP_FIELD_STATE, .doc = "The road that made it, if one did."),
};

const sp_component sp_sidewalk_component = {
    .type = SP_TYPE(sp_sidewalk, "Sidewalk", sidewalk_fields, .doc = "Where people stroll. It draws nothing."),
    .tracked = true,
};
