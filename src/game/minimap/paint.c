// The radar and the full map: what each shows, and in which order.
#include "game/minimap/chart.h"

#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/heading.h"
#include "game/common/seat.h"
#include "game/door/passage.h"
#include "game/player/player.h"
#include "game/ui/elements.h"
#include "game/zone/zone.h"
#include "road/graph.h"
#include "road/network.h"
#include "scene/camera.h"
#include "scene/transform.h"

/// In the units of the UI.
#define RIM 4.0
#define SIGN_MARGIN 7.0
#define LABEL_SIZE 12.0
#define LABEL_DROP 19.0

/// Of the radar's range, indoors.
#define INDOOR_SHARE 0.15

/// The full map names blips, and shows the small ones, once it is this close, in units to a metre.
#define CLOSE_SCALE 0.6

static const sp_vec2 north = {0, -1};

static sp_vec2 heading_of_player(const sp_world *world)
{
    sp_entity player = sp_player_find(world);
    sp_entity vehicle = sp_seat_vehicle_of(world, player);
    sp_pose pose = sp_transform_world_pose(world, sp_entity_is_null(vehicle) ? player : vehicle);
    return sp_on_plan(sp_heading_forward(sp_heading_of(pose.rotation)));
}

sp_vec3 sp_minimap_player_position(const sp_world *world)
{
    const sp_world *shown = sp_worlds_shown(world);
    return sp_world_is_interior(shown) ? sp_passage_of(shown)->way_out.position
                                       : sp_transform_world_position(shown, sp_player_find(shown));
}

static void draw_ground(const sp_chart *chart)
{
    if (sp_world_is_interior(chart->world)) {
        return;
    }
    if (chart->settings->shows_zones) {
        sp_chart_zones(chart);
    }
    sp_chart_water(chart);
    if (chart->settings->shows_territories) {
        sp_chart_territories(chart);
    }
    sp_chart_roads(chart);
    sp_chart_search(chart);
    sp_chart_route(chart);
}

static void draw_marks(const sp_chart *chart)
{
    bool is_close = chart->is_round || chart->scale >= CLOSE_SCALE;
    sp_marks marks = {0};
    sp_marks_gather(chart->world, &marks);
    SP_EACH (const sp_mark, mark, &marks) {
        sp_vec2 spot = sp_chart_place(chart, sp_on_plan(mark->position));
        bool is_small = mark->kind == SP_BLIP_PICKUP || mark->kind == SP_BLIP_VEHICLE;
        bool is_in_range = sp_chart_holds(chart, spot, SIGN_MARGIN);
        if (sp_mark_leads(mark) || (is_in_range && (is_close || !is_small))) {
            spot = sp_chart_keep_in(chart, spot, chart->is_round ? 0 : 2 * SIGN_MARGIN);
            sp_chart_sign(chart, mark->kind, spot, mark->color, north);
        }
        if (!chart->is_round && is_in_range && (is_close || sp_mark_leads(mark)) && !sp_is_empty(mark->label)) {
            sp_chart_write(chart, (sp_vec2){spot.x, spot.y + LABEL_DROP}, mark->label, LABEL_SIZE, INFINITY,
                           (sp_color){1, 1, 1, 1});
        }
    }
    sp_array_deinit(&marks);
}

static sp_chart radar_of(sp_world *world, sp_rect rect, double opacity)
{
    const sp_minimap *settings = sp_minimap_of(world);
    double radius = fmin(rect.width, rect.height) / 2 - RIM;
    double range = settings->range / settings->zoom * sp_lerp(1, settings->speed_zoom, settings->haste);
    sp_vec2 looking = sp_on_plan(sp_quat_rotate(sp_view_blend(world, 1).rotation, (sp_vec3){0, 0, -1}));
    return (sp_chart){
        .page = world,
        .world = world,
        .settings = settings,
        .rect = {rect.x + rect.width / 2 - radius, rect.y + rect.height / 2 - radius, 2 * radius, 2 * radius},
        .is_round = true,
        .opacity = opacity,
        .centre = sp_on_plan(sp_transform_world_position(world, sp_player_find(world))),
        .up = settings->is_north_up || sp_vec2_length(looking) < 1e-6 ? north : sp_vec2_normalize(looking),
        .scale = radius / range / (sp_world_is_interior(world) ? INDOOR_SHARE : 1),
    };
}

void sp_minimap_paint_radar(sp_world *world, sp_rect rect, double opacity)
{
    sp_chart chart = radar_of(world, rect, opacity);
    double radius = chart.rect.width / 2;
    if (radius < SIGN_MARGIN) {
        return;
    }
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    sp_vec2 middle = sp_chart_middle(&chart);
    sp_chart_disc(&chart, middle, radius, 0, chart.settings->land);
    draw_ground(&chart);
    sp_chart_disc(&chart, middle, radius + RIM, RIM + 1, theme->panel);
    sp_vec2 pole = sp_vec2_add_scaled(middle, sp_chart_turn(&chart, north), radius + RIM / 2);
    sp_chart_disc(&chart, pole, 9, 0, theme->panel);
    sp_chart_write(&chart, pole, "N", 12, INFINITY, theme->text);
    draw_marks(&chart);
    sp_chart_sign(&chart, SP_BLIP_PLAYER, middle, (sp_color){0}, sp_chart_turn(&chart, heading_of_player(world)));
}

void sp_minimap_paint_map(sp_world *world, sp_rect rect, const sp_map_view *view)
{
    sp_chart chart = {world,      sp_worlds_exterior(world), sp_minimap_of(world), rect, false, 1, view->centre, north,
                      view->scale};
    sp_color land = chart.settings->land;
    sp_chart_box(&chart, rect, (sp_color){land.r, land.g, land.b, 1});
    draw_ground(&chart);
    if (chart.settings->shows_zones) {
        sp_chart_zone_names(&chart);
    }
    draw_marks(&chart);
    sp_vec2 player = sp_chart_place(&chart, sp_on_plan(sp_minimap_player_position(world)));
    sp_chart_sign(&chart, SP_BLIP_PLAYER, sp_chart_keep_in(&chart, player, 2 * SIGN_MARGIN), (sp_color){0},
                  sp_chart_turn(&chart, heading_of_player(world)));
}

bool sp_minimap_has_content(const sp_world *world)
{
    const sp_road_graph *graph = sp_roads_graph(world);
    return (graph && graph->edges.count > 0) || sp_minimap_of(world)->has_waypoint ||
           sp_count(world, &sp_blip_component) + sp_count(world, &sp_named_zone_component) > 0;
}

void sp_minimap_find_extent(const sp_world *world, sp_vec2 *least, sp_vec2 *most)
{
    const sp_world *exterior = sp_worlds_exterior(world);
    const sp_road_graph *graph = sp_roads_graph(exterior);
    sp_patch patch = sp_patch_around(sp_on_plan(sp_minimap_player_position(world)), sp_minimap_of(world)->range);
    for (size_t i = 0; graph && i < graph->edges.count; i++) {
        patch = sp_patch_with(sp_patch_with(patch, graph->edges.items[i].patch.min), graph->edges.items[i].patch.max);
    }
    sp_marks marks = {0};
    sp_marks_gather(exterior, &marks);
    SP_EACH (const sp_mark, mark, &marks) {
        patch = sp_patch_with(patch, sp_on_plan(mark->position));
    }
    sp_array_deinit(&marks);
    *least = patch.min;
    *most = patch.max;
}
