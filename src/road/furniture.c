// Lamps, trees and traffic lights. From afar they are a few faces of the tile's own mesh.
#include "road/tile.h"

#include "built/plant.h"
#include "core/hash.h"
#include "road/lamps.h"

#define LAMP_FROM_KERB 0.55
#define TREE_FROM_KERB 0.9
#define CLOSEST_SPACING 5.0
#define LAMP_HEIGHT 4.0
#define POOL_RADIUS 7.0

/// Nothing stands this near to the side of a bridge above it.
#define BRIDGE_CLEARANCE 3.0

/// False unless the place is in the tile, on a sidewalk, and open to the sky.
static bool find_footing(sp_road_tile *tile, sp_vec3 place, sp_vec3 *foot)
{
    sp_vec2 point = sp_tile_point(tile, place);
    if (!sp_tile_holds(point) || !sp_region_contains(&tile->sidewalk, point)) {
        return false;
    }
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        if (sp_road_layer(&(*edge)->profile) > tile->layer &&
            sp_line_nearest(&(*edge)->line, sp_on_plan(place)).distance <
                sp_road_reach(&(*edge)->profile) + BRIDGE_CLEARANCE) {
            return false;
        }
    }
    sp_road_level level = sp_tile_level(tile, point);
    *foot = sp_at_height(point, level.road + level.kerb);
    return true;
}

static void add_lamplight(sp_road_tile *tile, const sp_road_edge *edge, double along)
{
    static const sp_vec2 round_it[] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    double half_width = sp_road_half_width(&edge->profile);
    sp_vec3 corners[4];
    for (size_t i = 0; i < 4; i++) {
        sp_vec2 point = sp_tile_point(
            tile, sp_line_beside(&edge->line, along + round_it[i].x * POOL_RADIUS, round_it[i].y * half_width));
        corners[i] = sp_at_height(point, sp_tile_level(tile, point).road + 0.04);
    }
    sp_shaper_use(&tile->structure->drawn, (sp_finish){SP_PAINTING_LAMPLIGHT});
    sp_shaper_panel(&tile->structure->drawn, corners, (sp_patch){{0, 0}, {1, 1}});
}

static void add_lamp(sp_road_tile *tile, const sp_road_edge *edge, double along, sp_vec3 foot)
{
    sp_shaper *drawn = &tile->structure->drawn;
    if (tile->detail == SP_ROAD_NEAR) {
        sp_array_push(&tile->structure->props,
                      (sp_prop){"Lamp", "builtin:street_lamp", foot, 0, 1, {0.16, 3.8}, sp_furnish_street_lamp});
        return;
    }
    if (tile->detail == SP_ROAD_MIDDLE) {
        sp_shaper_use(drawn, (sp_finish){.color = SP_RGB_IRON});
        sp_shaper_box(drawn, foot, (sp_vec3){0.14, LAMP_HEIGHT, 0.14}, (sp_vec2){0, 1});
        sp_shaper_use(drawn, (sp_finish){.color = SP_RGB_CREAM, .glows = true});
        sp_shaper_box(drawn, sp_vec3_add_scaled(foot, SP_UP, LAMP_HEIGHT - 0.2), (sp_vec3){0.45, 0.5, 0.45},
                      (sp_vec2){0, 1});
    }
    if (edge->texture[0] == '\0') {
        add_lamplight(tile, edge, along);
    }
}

static void add_tree(sp_road_tile *tile, const sp_road_edge *edge, double along, sp_vec3 foot)
{
    static const sp_species kinds[] = {SP_SPECIES_BROAD, SP_SPECIES_TALL, SP_SPECIES_PALM};
    static const sp_tree_detail details[] = {SP_TREES_AS_PROPS, SP_TREES_ROUND, SP_TREES_PLAIN};
    uint64_t chance = sp_hash_number(sp_hash_number(edge->key, along), foot.x);
    sp_plant tree = sp_plant_by_chance(kinds[edge->profile.tree], foot, chance);
    sp_shaper_use(&tile->structure->drawn, (sp_finish){0});
    sp_plant_add(&tree, details[tile->detail], tile->structure);
}

static int count_row(const sp_road_edge *edge, double spacing)
{
    double room = sp_line_length(&edge->line) - edge->ends[0].stop - edge->ends[1].stop;
    return spacing > 0 && room > CLOSEST_SPACING ? (int)(room / fmax(spacing, CLOSEST_SPACING)) + 1 : 0;
}

static double place_in_row(const sp_road_edge *edge, double place, int count)
{
    return sp_lerp(edge->ends[0].stop, sp_edge_along(edge, 1, edge->ends[1].stop), place / count);
}

/// The first is just past the junction that this side's traffic comes from, and the two sides take turns.
static double lamp_place(const sp_road_tile *tile, const sp_road_edge *edge, int side, int lamp, int lamps)
{
    int from_end = side == tile->graph->kerb_side ? 0 : 1;
    double room = sp_line_length(&edge->line) - edge->ends[0].stop - edge->ends[1].stop - 1;
    return sp_edge_along(edge, from_end, edge->ends[from_end].stop + 0.5 + room * lamp / (lamps - 0.5));
}

static bool is_by_lamp(const sp_road_tile *tile, const sp_road_edge *edge, double along, int side)
{
    int lamps = count_row(edge, edge->profile.lamp_spacing);
    double first = lamp_place(tile, edge, side, 0, lamps);
    return lamps > 0 && fabs(remainder(along - first, lamp_place(tile, edge, side, 1, lamps) - first)) < 3;
}

static void line_side(sp_road_tile *tile, const sp_road_edge *edge, int side)
{
    double half_width = sp_road_half_width(&edge->profile);
    sp_vec3 foot;
    int lamps = count_row(edge, edge->profile.lamp_spacing);
    for (int i = 0; i < lamps; i++) {
        double along = lamp_place(tile, edge, side, i, lamps);
        if (find_footing(tile, sp_line_beside(&edge->line, along, side * (half_width + LAMP_FROM_KERB)), &foot)) {
            add_lamp(tile, edge, along, foot);
        }
    }
    int trees = count_row(edge, edge->profile.tree_spacing);
    for (int i = 0; i < trees; i++) {
        double along = place_in_row(edge, i + 0.5, trees);
        if (!is_by_lamp(tile, edge, along, side) &&
            find_footing(tile, sp_line_beside(&edge->line, along, side * (half_width + TREE_FROM_KERB)), &foot)) {
            add_tree(tile, edge, along, foot);
        }
    }
}

/// It stands by the stop line, at the drivers' own kerb.
static void add_traffic_light(sp_road_tile *tile, const sp_road_edge *edge, int end)
{
    const sp_road_end *here = &edge->ends[end];
    double onwards = end == 1 ? 1 : -1;
    double along = sp_edge_along(edge, end, here->stop);
    double offset = onwards * tile->graph->kerb_side * (sp_road_half_width(&edge->profile) + LAMP_FROM_KERB);
    sp_vec2 point = sp_tile_point(tile, sp_line_beside(&edge->line, along, offset));
    if (!sp_tile_holds(point) || sp_region_contains(&tile->carriageway, point)) {
        return;
    }
    double yaw = sp_yaw_of(sp_vec2_scale(sp_line_direction(&edge->line, along), -onwards));
    sp_prop light = {
        "Traffic light", "builtin:traffic_light", sp_at_height(point, sp_tile_level(tile, point).road), yaw, 1.15,
        {0.16, 3.4},     sp_furnish_traffic_light};
    light.numbers[0] = tile->graph->nodes.items[here->node].junction.light_cycle_seconds;
    light.numbers[1] = here->light_phase;
    sp_array_push(&tile->structure->props, light);
}

void sp_tile_furnish(sp_road_tile *tile)
{
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        for (int i = 0; i < 2 && sp_tile_owns(tile, *edge); i++) {
            if (sp_road_sidewalk_width(&(*edge)->profile, 2 * i - 1) > 0) {
                line_side(tile, *edge, 2 * i - 1);
            }
            if (tile->detail == SP_ROAD_NEAR && (*edge)->ends[i].has_signal) {
                add_traffic_light(tile, *edge, i);
            }
        }
    }
}
