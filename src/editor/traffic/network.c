// Waypoints, links and preview cars, over the picture.
#include "editor/traffic/traffic.h"

#include "core/system.h"
#include "ecs/query.h"
#include "road/waypoint.h"
#include "scene/transform.h"

static const double longest_step = 0.1;
static const double frame_seconds = 1.0 / 30;
static const sp_color lane_color = {0.45, 0.75, 1, 0.75};

bool sp_traffic_is_own(const sp_world *world, sp_entity waypoint)
{
    return sp_has(world, waypoint, &sp_waypoint_component) && !sp_node_of(world, waypoint)->transient;
}

bool sp_traffic_is_near(const sp_sight *sight, sp_vec3 place)
{
    double height = fabs(sight->view.position.y - place.y);
    return sp_vec3_distance(place, sight->view.position) < fmin(70 + 2.5 * height, 500);
}

static bool is_shown(const sp_world *world, const sp_sight *sight, sp_entity waypoint)
{
    return sp_traffic_is_own(world, waypoint) ||
           sp_traffic_is_near(sight, sp_transform_world_position(world, waypoint));
}

sp_entity sp_traffic_waypoint_at(const sp_world *world, const sp_view_hand *hand)
{
    const sp_sight *sight = &hand->viewport->sight;
    sp_entity found = SP_NO_ENTITY;
    double least = INFINITY;
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        sp_vec3 place = sp_transform_world_position(world, q.entity);
        sp_vec2 at;
        if (!sp_map_is_under_pointer(hand, place) || !is_shown(world, sight, q.entity) ||
            !sp_sight_project(sight, place, &at)) {
            continue;
        }
        double distance = sp_vec2_distance(at, sp_gui_mouse()) + SP_GRAB_RADIUS * !sp_traffic_is_own(world, q.entity);
        if (distance < least) {
            least = distance;
            found = q.entity;
        }
    }
    return found;
}

static void draw_links(const sp_world *world, const sp_sight *sight, sp_entity from, const sp_waypoint *waypoint)
{
    bool is_own = sp_traffic_is_own(world, from);
    sp_color color = is_own ? sp_gui_color(SP_TONE_ACCENT) : lane_color;
    double thickness = is_own ? 2.2 : 1.2;
    SP_EACH (const sp_id, id, &waypoint->next) {
        sp_entity to = sp_node_find(world, *id);
        sp_line path = {0};
        if (sp_has(world, to, &sp_waypoint_component)) {
            sp_waypoint_path(world, from, to, &path);
        }
        sp_map_draw_line(sight, &path, color, thickness);
        if (path.count >= 2 && (is_own || sp_line_length(&path) > 25)) {
            double along = 0.6 * sp_line_length(&path);
            sp_map_draw_arrow(sight, sp_line_point(&path, along - 0.5), sp_line_point(&path, along), color, thickness);
        }
        sp_array_deinit(&path);
    }
}

static void draw_node(sp_editor *editor, const sp_traffic_editor *traffic, const sp_sight *sight, sp_entity entity,
                      const sp_waypoint *waypoint)
{
    const sp_world *world = editor->document->world;
    sp_vec3 place = sp_transform_world_position(world, entity);
    bool is_own = sp_traffic_is_own(world, entity);
    bool is_selected = sp_document_is_selected(editor->document, sp_node_id(world, entity));
    sp_color color = is_own ? sp_gui_color(is_selected ? SP_TONE_TEXT : SP_TONE_ACCENT) : lane_color;
    if (waypoint->has_traffic_light) {
        sp_gui_tone light = sp_traffic_preview_light(&traffic->preview, world, entity);
        sp_map_draw_dot(sight, place, is_own ? 10 : 5, sp_gui_color(light), 2.5, NULL);
    }
    sp_map_draw_dot(sight, place, is_own ? 6 : 2, color, is_own && waypoint->next.count == 0 ? 2 : 0,
                    is_own ? sp_editor_format(editor, "Node %s", sp_node_tag(world, entity)) : "Lane node");
}

void sp_traffic_draw_network(sp_editor *editor, const sp_traffic_editor *traffic, const sp_view_hand *hand)
{
    const sp_world *world = editor->document->world;
    const sp_sight *sight = &hand->viewport->sight;
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        if (is_shown(world, sight, q.entity)) {
            draw_links(world, sight, q.entity, q.items[0]);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        if (is_shown(world, sight, q.entity)) {
            draw_node(editor, traffic, sight, q.entity, q.items[0]);
        }
    }
}

void sp_traffic_draw_preview(sp_editor *editor, sp_traffic_editor *traffic, const sp_sight *sight)
{
    sp_traffic_preview *preview = &traffic->preview;
    if (!preview->start) {
        return;
    }
    double seconds = fmin(sp_time_now() - preview->clock, longest_step);
    preview->clock = sp_time_now();
    sp_traffic_preview_advance(preview, editor->document->world, seconds);
    for (int i = 0; i < preview->count; i++) {
        const sp_preview_car *car = &preview->cars[i];
        sp_map_draw_box(sight, car->position, (sp_vec3){1.8, 1.3, 4.4}, sp_yaw_of(car->heading),
                        sp_gui_color(car->speed < 0.5 ? SP_TONE_ERROR : SP_TONE_WARNING));
    }
    sp_vec2 at;
    if (preview->has_dead_end && sp_sight_project(sight, preview->dead_end, &at)) {
        sp_map_draw_dot(sight, preview->dead_end, 12, sp_gui_color(SP_TONE_ERROR), 3, "Dead end");
        sp_viewport_draw_label(sp_vec2_add(at, (sp_vec2){16, -10}), "Dead end");
    }
    sp_editor_wake(editor, frame_seconds);
}
