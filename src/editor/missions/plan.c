// The scene from above, as a plan to draw on.
#include "editor/missions/map.h"

#include "building/building.h"
#include "ecs/query.h"
#include "editor/missions/triggers.h"
#include "game/gang/gang.h"
#include "game/minimap/minimap.h"
#include "game/player/player.h"
#include "game/zone/zone.h"
#include "road/network.h"
#include "scene/transform.h"

static const sp_color land = {0.12, 0.145, 0.15, 1};
static const sp_color street = {0.42, 0.45, 0.5, 1};
static const sp_color white = {1, 1, 1, 1};

sp_vec2 sp_map_to_window(const sp_map_editor *map, sp_vec2 place)
{
    return sp_vec2_add_scaled(sp_vec2_lerp(map->box.min, map->box.max, 0.5), sp_vec2_sub(place, map->centre),
                              map->scale);
}

sp_vec2 sp_map_to_world(const sp_map_editor *map, sp_vec2 point)
{
    return sp_vec2_add_scaled(map->centre, sp_vec2_sub(point, sp_vec2_lerp(map->box.min, map->box.max, 0.5)),
                              1 / map->scale);
}

sp_patch sp_map_shown(const sp_map_editor *map)
{
    return (sp_patch){sp_map_to_world(map, map->box.min), sp_map_to_world(map, map->box.max)};
}

void sp_map_fit(sp_map_editor *map, const sp_world *world)
{
    sp_patch all;
    sp_minimap_find_extent(world, &all.min, &all.max);
    sp_ring outline = {0};
    for (sp_query q = SP_QUERY(world, &sp_named_zone_component); sp_query_next(&q);) {
        sp_zone_outline(world, q.entity, &outline);
        SP_EACH (const sp_vec2, corner, &outline) {
            all = sp_patch_with(all, *corner);
        }
    }
    sp_array_deinit(&outline);
    const sp_gangs *gangs = sp_gangs_of(world);
    SP_EACH (const sp_gang_tile, tile, &gangs->tiles) {
        all = sp_patch_with(all, sp_hex_centre(gangs->tile_size, tile->hex));
    }
    all = sp_patch_grown(all, gangs->tile_size);
    sp_vec2 room = sp_vec2_sub(map->box.max, map->box.min);
    map->centre = sp_vec2_lerp(all.min, all.max, 0.5);
    map->scale = fmin(room.x / (all.max.x - all.min.x), room.y / (all.max.y - all.min.y));
}

/// In metres.
static double grid_step(const sp_map_editor *map)
{
    double least = 40 / map->scale;
    double decade = pow(10, floor(log10(least)));
    return decade * (least <= 2 * decade ? 2 : (least <= 5 * decade ? 5 : 10));
}

static void draw_grid(const sp_map_editor *map)
{
    double step = grid_step(map);
    sp_patch shown = sp_map_shown(map);
    sp_vec2 first = {ceil(shown.min.x / step), ceil(shown.min.y / step)};
    for (int i = 0; i * step < fmax(shown.max.x - shown.min.x, shown.max.y - shown.min.y); i++) {
        sp_vec2 at = sp_map_to_window(map, (sp_vec2){(first.x + i) * step, (first.y + i) * step});
        sp_gui_draw_line((sp_vec2){at.x, map->box.min.y}, (sp_vec2){at.x, map->box.max.y},
                         (sp_color){1, 1, 1, first.x + i == 0 ? 0.14 : 0.04}, 1);
        sp_gui_draw_line((sp_vec2){map->box.min.x, at.y}, (sp_vec2){map->box.max.x, at.y},
                         (sp_color){1, 1, 1, first.y + i == 0 ? 0.14 : 0.04}, 1);
    }
}

static void draw_street(const sp_map_editor *map, const sp_road_edge *edge)
{
    SP_ARRAY(sp_vec2) points = {0};
    for (size_t i = 0; i < edge->line.count; i++) {
        sp_vec2 at = sp_map_to_window(map, sp_on_plan(edge->line.items[i].point));
        if (i == 0 || i + 1 == edge->line.count || sp_vec2_distance(at, points.items[points.count - 1]) > 6) {
            sp_array_push(&points, at);
        }
    }
    sp_gui_draw_path(points.items, points.count, street,
                     fmax(2 * sp_road_half_width(&edge->profile) * map->scale, 1.2));
    sp_array_deinit(&points);
}

void sp_map_draw_ground(const sp_map_editor *map, const sp_world *world)
{
    sp_gui_draw_box(map->box, land, 0, 0);
    draw_grid(map);
    const sp_road_graph *graph = sp_roads_graph(world);
    for (size_t i = 0; graph && i < graph->edges.count; i++) {
        if (sp_patches_meet(graph->edges.items[i].patch, sp_patch_grown(sp_map_shown(map), 20))) {
            draw_street(map, &graph->edges.items[i]);
        }
    }
    double half = sp_clamp(3 * map->scale, 1, 12);
    for (sp_query q = SP_QUERY(world, &sp_building_component); sp_query_next(&q);) {
        sp_vec2 at = sp_map_to_window(map, sp_on_plan(sp_transform_world_position(world, q.entity)));
        if (sp_gui_box_holds(map->box, at)) {
            sp_gui_draw_box((sp_gui_box){{at.x - half, at.y - half}, {at.x + half, at.y + half}},
                            (sp_color){1, 1, 1, 0.16}, 0, 0);
        }
    }
}

static void draw_sign(const sp_map_editor *map, sp_vec3 place, sp_color color, const char *title)
{
    sp_vec2 at = sp_map_to_window(map, sp_on_plan(place));
    sp_gui_draw_circle(at, 5.5, (sp_color){0, 0, 0, 0.75}, 0);
    sp_gui_draw_circle(at, 4, color, 0);
    if (map->is_hovered && sp_vec2_distance(at, sp_gui_mouse()) < 10) {
        sp_viewport_draw_label(sp_vec2_add(at, (sp_vec2){14, -8}), title);
    }
}

void sp_map_draw_signs(sp_editor *editor, const sp_map_editor *map)
{
    const sp_world *world = editor->document->world;
    for (sp_query q = SP_QUERY(world, &sp_mission_trigger_component); sp_query_next(&q);) {
        draw_sign(map, sp_transform_world_position(world, q.entity), ((const sp_mission_trigger *)q.items[0])->color,
                  sp_trigger_title(world, q.entity));
    }
    for (sp_query q = SP_QUERY(world, &sp_player_component); sp_query_next(&q);) {
        draw_sign(map, sp_transform_world_position(world, q.entity), white, "The player");
    }
    sp_vec2 place = sp_map_to_world(map, sp_gui_mouse());
    const char *pointer = map->is_hovered ? sp_editor_format(editor, "    X %.0f, Z %.0f", place.x, place.y) : "";
    sp_viewport_draw_label((sp_vec2){map->box.min.x + 12, map->box.max.y - 28},
                           sp_editor_format(editor, "Grid %g m%s", grid_step(map), pointer));
}
