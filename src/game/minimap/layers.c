// What lies flat on the map: zones, territories, streets, the route and the police's search.
#include "game/minimap/chart.h"

#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/gang/gang.h"
#include "game/wanted/wanted.h"
#include "game/zone/zone.h"
#include "road/graph.h"
#include "road/network.h"

/// In the units of the UI.
#define THINNEST_ROAD 1.6
#define THINNEST_ROUTE 4.5
#define SHORTEST_STROKE 5.0
#define BORDER_WIDTH 2.0
#define NAME_SIZE 14.0

#define TERRITORY_ALPHA 0.3

static sp_patch patch_of(sp_ring *outline)
{
    return sp_region_patch(&(sp_region){.raw = {outline, 1, 0}});
}

/// The other way round, a ring is a hole.
static void wind_as_outline(sp_ring *ring)
{
    size_t swaps = sp_ring_area(ring->items, ring->count) < 0 ? ring->count / 2 : 0;
    for (size_t i = 0; i < swaps; i++) {
        sp_vec2 first = ring->items[i];
        ring->items[i] = ring->items[ring->count - 1 - i];
        ring->items[ring->count - 1 - i] = first;
    }
}

void sp_chart_zones(const sp_chart *chart)
{
    sp_ring outline = {0};
    sp_ring triangles = {0};
    for (sp_query q = SP_QUERY(chart->world, &sp_named_zone_component); sp_query_next(&q);) {
        sp_color color = sp_zone_color(q.items[0]);
        sp_zone_outline(chart->world, q.entity, &outline);
        if (color.a == 0 || !sp_patches_meet(patch_of(&outline), sp_chart_patch(chart))) {
            continue;
        }
        wind_as_outline(&outline);
        triangles.count = 0;
        sp_region_triangulate(&(sp_region){.raw = {&outline, 1, 0}}, &triangles);
        for (size_t i = 0; i + 2 < triangles.count; i += 3) {
            sp_chart_fill(chart, &triangles.items[i], 3, color, false);
        }
    }
    sp_array_deinit(&outline);
    sp_array_deinit(&triangles);
}

void sp_chart_zone_names(const sp_chart *chart)
{
    const sp_color ink = {1, 1, 1, 0.92};
    sp_ring outline = {0};
    for (sp_query q = SP_QUERY(chart->world, &sp_named_zone_component); sp_query_next(&q);) {
        const sp_named_zone *zone = q.items[0];
        sp_zone_outline(chart->world, q.entity, &outline);
        sp_patch patch = patch_of(&outline);
        sp_vec2 spot = sp_chart_place(chart, sp_vec2_lerp(patch.min, patch.max, 0.5));
        double room = (patch.max.x - patch.min.x) * chart->scale;
        if (zone->type != SP_ZONE_INTERIOR && sp_chart_holds(chart, spot, 0) &&
            !sp_chart_write(chart, spot, sp_zone_get_name(chart->world, q.entity), NAME_SIZE, room, ink)) {
            sp_chart_write(chart, spot, sp_or_empty(zone->short_name), NAME_SIZE, room, ink);
        }
    }
    sp_array_deinit(&outline);
}

/// It is outlined where it borders on another's tile, or nobody's. One that is fought over flashes.
static void draw_tile(const sp_chart *chart, const sp_gangs *gangs, sp_hex hex, const sp_gang *gang)
{
    sp_vec2 corners[6];
    for (int i = 0; i < 6; i++) {
        corners[i] = sp_hex_corner(gangs->tile_size, hex, i);
    }
    bool is_at_war = gangs->war.stage != SP_WAR_NONE && sp_hex_equal(gangs->war.hex, hex);
    sp_color color = is_at_war ? (sp_color){1, 0.15, 0.1, 1} : gang->color;
    color.a = TERRITORY_ALPHA * (is_at_war ? 0.5 + 1.5 * sp_chart_pulse(chart) : 1);
    sp_chart_fill(chart, corners, 6, color, false);
    color.a = 0.8;
    for (int side = 0; side < 6; side++) {
        if (sp_gang_holding(gangs, sp_hex_neighbour(hex, side)) != gang) {
            sp_chart_stroke(chart, corners[side], corners[(side + 1) % 6], BORDER_WIDTH, color);
        }
    }
}

void sp_chart_territories(const sp_chart *chart)
{
    const sp_gangs *gangs = sp_gangs_of(chart->world);
    SP_EACH (const sp_gang_tile, tile, &gangs->tiles) {
        sp_patch patch = sp_patch_around(sp_hex_centre(gangs->tile_size, tile->hex), gangs->tile_size);
        const sp_gang *gang = sp_patches_meet(patch, sp_chart_patch(chart)) ? sp_gang_named(gangs, tile->owner) : NULL;
        if (gang) {
            draw_tile(chart, gangs, tile->hex, gang);
        }
    }
}

/// It passes over stations that would add nothing at this scale.
static void draw_line(const sp_chart *chart, const sp_line *line, double width, sp_color color)
{
    size_t from = 0;
    for (size_t to = 1; to < line->count; to++) {
        sp_vec2 start = sp_on_plan(line->items[from].point);
        sp_vec2 end = sp_on_plan(line->items[to].point);
        bool is_last = to + 1 == line->count;
        double bend = is_last ? 0
                              : sp_vec2_cross(sp_vec2_towards(start, end),
                                              sp_vec2_sub(sp_on_plan(line->items[to + 1].point), end));
        bool is_long = sp_vec2_distance(start, end) * chart->scale > SHORTEST_STROKE;
        if (is_last || fabs(bend) * chart->scale > (is_long ? 0.3 : 2)) {
            sp_chart_stroke(chart, start, end, width, color);
            from = to;
        }
    }
}

void sp_chart_roads(const sp_chart *chart)
{
    const sp_road_graph *graph = sp_roads_graph(chart->world);
    if (!graph) {
        return;
    }
    sp_patch shown = sp_patch_grown(sp_chart_patch(chart), 20);
    SP_EACH (const sp_road_edge, edge, &graph->edges) {
        if (sp_patches_meet(edge->patch, shown)) {
            double width = 1.7 * sp_road_half_width(&edge->profile) * chart->scale;
            draw_line(chart, &edge->line, fmax(width, THINNEST_ROAD), chart->settings->road);
        }
    }
}

void sp_chart_route(const sp_chart *chart)
{
    draw_line(chart, sp_minimap_route(chart->world), fmax(6 * chart->scale, THINNEST_ROUTE), chart->settings->route);
}

/// Red and blue in turn, for as long as the police have lost sight of the player.
void sp_chart_search(const sp_chart *chart)
{
    const sp_wanted *wanted = sp_wanted_of(chart->world);
    if (wanted->stars == 0 || sp_wanted_is_seen(wanted)) {
        return;
    }
    sp_vec2 corners[SP_CHART_SIDES];
    for (int i = 0; i < SP_CHART_SIDES; i++) {
        sp_vec2 out = {cos(2 * SP_PI * i / SP_CHART_SIDES), sin(2 * SP_PI * i / SP_CHART_SIDES)};
        corners[i] =
            sp_vec2_add_scaled(sp_on_plan(wanted->last_seen), out, sp_wanted_tier_of(chart->world)->search_radius);
    }
    double red = sp_chart_pulse(chart);
    sp_chart_fill(chart, corners, SP_CHART_SIDES, (sp_color){sp_lerp(0.2, 1, red), 0.25, sp_lerp(1, 0.2, red), 0.28},
                  true);
}
