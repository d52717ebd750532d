#include "game/overlay/overlay.h"

#include "built/works.h"
#include "core/hash.h"
#include "ecs/query.h"
#include "game/npc/npc.h"
#include "game/traffic/traffic.h"
#include "nav/nav.h"
#include "nav/walkways.h"
#include "road/waypoint.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "terrain/terrain.h"

#define REACH 160.0
#define SIGHT_REACH 40.0 ///< Cones are wide, and many would hide each other.
#define FURTHEST_FOCUS 120.0
#define LEVEL_FOCUS 20.0 ///< How far ahead of a view that does not look down.

#define LANE_LIFT 0.15
#define ARROW_SIZE 0.9
#define SIGNAL_HEIGHT 3.0

const char *const sp_overlay_names[SP_OVERLAY_COUNT] = {"Lanes", "Signals", "Paths", "Walkways", "NavMesh", "Sight"};

static bool shows(sp_overlays overlays, sp_overlay overlay)
{
    return (overlays >> overlay & 1) != 0;
}

sp_vec3 sp_overlay_focus(const sp_world *world, sp_vec3 eye, sp_quat rotation)
{
    sp_vec3 forward = sp_quat_rotate(rotation, (sp_vec3){0, 0, -1});
    double ground = 0;
    if (!sp_terrain_height_at(world, sp_on_plan(eye), &ground)) {
        ground = fmin(eye.y, 0);
    }
    double height = fmax(eye.y - ground, 0);
    double most = fmin(LEVEL_FOCUS + 3 * height, FURTHEST_FOCUS);
    double ahead = forward.y < 0 ? fmin(height * sp_vec2_length(sp_on_plan(forward)) / -forward.y, most) : LEVEL_FOCUS;
    sp_vec2 place = sp_vec2_add_scaled(sp_on_plan(eye), sp_vec2_normalize(sp_on_plan(forward)), ahead);
    return sp_at_height(place, ground == 0 && height > REACH ? eye.y : ground);
}

static void add_lane(const sp_line *way, sp_color color, sp_debug_lines *lines)
{
    const sp_vec3 lift = {0, LANE_LIFT, 0};
    for (size_t i = 1; i < way->count; i++) {
        sp_debug_add_line(lines, sp_vec3_add(way->items[i - 1].point, lift), sp_vec3_add(way->items[i].point, lift),
                          color);
    }
    double middle = sp_line_length(way) / 2;
    sp_vec3 tip = sp_vec3_add(sp_line_point(way, middle), lift);
    for (int side = -1; side <= 1; side += 2) {
        sp_vec3 barb = sp_line_beside(way, middle - ARROW_SIZE, side * ARROW_SIZE / 2);
        sp_debug_add_line(lines, sp_vec3_add(barb, lift), tip, color);
    }
}

static void add_lanes(const sp_world *world, sp_entity entity, const sp_waypoint *waypoint, sp_debug_lines *lines)
{
    const sp_color lane_color = {0.2, 0.9, 1, 1};
    const sp_color turn_color = {0.8, 0.55, 1, 1};
    SP_EACH (const sp_id, id, &waypoint->next) {
        sp_entity next = sp_node_find(world, *id);
        sp_line way = {0};
        if (!sp_entity_is_null(next)) {
            sp_waypoint_path(world, entity, next, &way);
        }
        if (way.count > 1) {
            bool is_turn = waypoint->is_intersection || waypoint->has_traffic_light || waypoint->next.count > 1;
            add_lane(&way, is_turn ? turn_color : lane_color, lines);
        }
        sp_array_deinit(&way);
    }
}

/// A light is a ball on a post, over a stop line; a place to give way is a triangle on the road.
static void add_signal(const sp_world *world, sp_pose pose, const sp_waypoint *waypoint, sp_debug_lines *lines)
{
    static const sp_color colors[] = {{0.1, 1, 0.3, 1}, {1, 0.7, 0, 1}, {1, 0.1, 0.1, 1}};
    const sp_color yield_color = {1, 1, 1, 1};
    pose.scale = (sp_vec3){1, 1, 1};
    sp_vec3 left = sp_pose_apply(&pose, (sp_vec3){1.3, LANE_LIFT, 0});
    sp_vec3 right = sp_pose_apply(&pose, (sp_vec3){-1.3, LANE_LIFT, 0});
    if (waypoint->has_traffic_light) {
        sp_color color = colors[sp_light_color_at(world, waypoint->light_cycle_seconds, waypoint->light_phase)];
        sp_vec3 lamp = sp_vec3_add_scaled(pose.position, SP_UP, SIGNAL_HEIGHT);
        sp_debug_add_line(lines, left, right, color);
        sp_debug_add_line(lines, pose.position, lamp, color);
        sp_debug_add_sphere(lines, lamp, pose.rotation, 0.5, color);
    } else if (waypoint->is_intersection) {
        sp_vec3 point = sp_pose_apply(&pose, (sp_vec3){0, LANE_LIFT, -2.5});
        sp_debug_add_line(lines, left, right, yield_color);
        sp_debug_add_line(lines, left, point, yield_color);
        sp_debug_add_line(lines, right, point, yield_color);
    }
}

static void add_waypoints(const sp_world *world, sp_overlays overlays, sp_vec3 focus, sp_debug_lines *lines)
{
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        double distance = sp_vec2_distance(sp_on_plan(pose.position), sp_on_plan(focus));
        if (shows(overlays, SP_OVERLAY_LANES) && distance < 2 * REACH) { // A lane may start far from where it leads.
            add_lanes(world, q.entity, q.items[0], lines);
        }
        if (shows(overlays, SP_OVERLAY_SIGNALS) && distance < REACH) {
            add_signal(world, pose, q.items[0], lines);
        }
    }
}

void sp_overlay_lines(const sp_world *world, sp_overlays overlays, sp_vec3 focus, sp_debug_lines *lines)
{
    if (shows(overlays, SP_OVERLAY_LANES) || shows(overlays, SP_OVERLAY_SIGNALS)) {
        add_waypoints(world, overlays, focus, lines);
    }
    if (shows(overlays, SP_OVERLAY_WALKWAYS)) {
        sp_walkways_debug_lines(world, focus, REACH, lines);
    }
    if (shows(overlays, SP_OVERLAY_NAV_MESH)) {
        sp_nav_debug_lines(world, focus, REACH, lines);
    }
    if (shows(overlays, SP_OVERLAY_PATHS)) {
        sp_npc_debug_lines(world, focus, REACH, SP_NPC_PATHS, lines);
        sp_traffic_debug_lines(world, focus, REACH, lines);
    }
    if (shows(overlays, SP_OVERLAY_SIGHT)) {
        sp_npc_debug_lines(world, focus, SIGHT_REACH, SP_NPC_SIGHT, lines);
    }
}

void sp_overlay_prepare(sp_world *world, sp_overlays overlays, sp_vec3 focus, uint64_t revision)
{
    if (shows(overlays, SP_OVERLAY_WALKWAYS)) {
        sp_walkways_update(world, NULL);
    }
    if (shows(overlays, SP_OVERLAY_NAV_MESH)) {
        sp_nav_preview(world, focus, sp_hash_combine(revision, sp_works_stats_of(world).raised));
    }
}
