// What is paved, on the plan.
#include "road/tile.h"

/// Outlines are worked out this far beyond the tile, so that their own ends leave no mark in it.
#define MARGIN 24.0

/// A sidewalk that is narrower than twice this is a sliver that rounding has left.
#define SLIVER 0.12

#define FAN_STEP 0.3

bool sp_tile_stretch(const sp_road_tile *tile, const sp_road_edge *edge, double *from, double *to)
{
    sp_patch square = {{0, 0}, {SP_ROAD_TILE_SIZE, SP_ROAD_TILE_SIZE}};
    sp_patch near = sp_patch_grown(square, MARGIN + sp_road_reach(&edge->profile));
    *from = INFINITY;
    for (const sp_station *a = edge->line.items; a + 1 < edge->line.items + edge->line.count; a++) {
        if (sp_patches_meet(near, sp_patch_between(sp_tile_point(tile, a[0].point), sp_tile_point(tile, a[1].point)))) {
            *from = fmin(*from, a[0].along);
            *to = a[1].along;
        }
    }
    return isfinite(*from);
}

/// How far an edge's paving reaches to its left and to its right.
typedef struct breadth {
    double left, right;
} breadth;

static breadth breadth_of(const sp_road_edge *edge, bool with_sidewalks)
{
    double half_width = sp_road_half_width(&edge->profile);
    return (breadth){half_width + (with_sidewalks ? sp_road_sidewalk_width(&edge->profile, -1) : 0),
                     half_width + (with_sidewalks ? sp_road_sidewalk_width(&edge->profile, 1) : 0)};
}

static void add_stretch(const sp_road_tile *tile, sp_region *region, const sp_road_edge *edge, double from, double to,
                        breadth wide)
{
    sp_line line = {0};
    sp_ring points = {0};
    sp_line_copy(&edge->line, from, to, (wide.right - wide.left) / 2, &line);
    SP_EACH (const sp_station, station, &line) {
        sp_array_push(&points, sp_tile_point(tile, station->point));
    }
    sp_region_add_stroke(region, points.items, points.count, (wide.right + wide.left) / 2);
    sp_array_deinit(&points);
    sp_array_deinit(&line);
}

sp_region sp_tile_edge_outline(const sp_road_tile *tile, const sp_road_edge *edge, double margin)
{
    sp_region region = {0};
    double from = 0;
    double to = 0;
    double reach = sp_road_reach(&edge->profile) + margin;
    if (sp_tile_stretch(tile, edge, &from, &to)) {
        add_stretch(tile, &region, edge, from, to, (breadth){reach, reach});
    }
    return region;
}

static void add_stub(const sp_road_tile *tile, sp_region *region, const sp_road_arm *arm, double beyond_setback,
                     bool with_sidewalks)
{
    const sp_road_edge *edge = sp_arm_edge(tile->graph, arm);
    double length = fmin(edge->ends[arm->end].setback + beyond_setback, sp_line_length(&edge->line));
    add_stretch(tile, region, edge, sp_edge_along(edge, arm->end, 0), sp_edge_along(edge, arm->end, length),
                breadth_of(edge, with_sidewalks));
}

/// The point on one hand of an arm where its paving starts.
static sp_vec2 shoulder_of(const sp_road_tile *tile, const sp_road_arm *arm, int hand, bool with_sidewalks)
{
    const sp_road_edge *edge = sp_arm_edge(tile->graph, arm);
    breadth wide = breadth_of(edge, with_sidewalks);
    const sp_station *first = &edge->line.items[arm->end == 0 ? 0 : edge->line.count - 2];
    sp_vec2 right = sp_vec2_right(sp_vec2_towards(sp_on_plan(first[0].point), sp_on_plan(first[1].point)));
    return sp_vec2_scale(right, hand * sp_arm_right(arm) > 0 ? wide.right : -wide.left);
}

/// Fills the wedge that opens on the outside of a bend. It overlaps both arms a little, so that no crack is left.
static void add_fan(const sp_road_tile *tile, sp_region *region, sp_vec2 centre, const sp_road_arm *arm,
                    const sp_road_arm *next, bool with_sidewalks)
{
    sp_vec2 from = shoulder_of(tile, arm, 1, with_sidewalks);
    sp_vec2 to = shoulder_of(tile, next, -1, with_sidewalks);
    double sweep = atan2(sp_vec2_cross(from, to), sp_vec2_dot(from, to));
    sweep += sweep < -1 && sp_arm_gap(arm, next) > 1.5 * SP_PI ? 2 * SP_PI : 0;
    if (sweep < -0.01) {
        return;
    }
    int steps = 1 + (int)(sweep / FAN_STEP);
    sp_ring fan = {0};
    sp_array_push(&fan, centre);
    for (int i = 0; i <= steps; i++) {
        double angle = atan2(from.y, from.x) + sp_lerp(-0.02, sweep + 0.02, (double)i / steps);
        double radius = sp_lerp(sp_vec2_length(from), sp_vec2_length(to), (double)i / steps);
        sp_array_push(&fan, sp_vec2_add_scaled(centre, (sp_vec2){cos(angle), sin(angle)}, radius));
    }
    sp_region_add_outline(region, fan.items, fan.count);
    sp_array_deinit(&fan);
}

/// Where a narrow road carries straight on from a wide one, the wide one's edge runs in to meet it.
static void add_taper(const sp_road_tile *tile, sp_region *region, sp_vec2 centre, const sp_road_arm *wide,
                      const sp_road_arm *narrow, int hand, bool with_sidewalks)
{
    const sp_road_edge *edge = sp_arm_edge(tile->graph, narrow);
    sp_vec2 shoulder = shoulder_of(tile, wide, hand, with_sidewalks);
    double width = sp_vec2_length(shoulder_of(tile, narrow, -hand, with_sidewalks));
    if (sp_vec2_length(shoulder) <= width) {
        return;
    }
    double along = sp_edge_along(edge, narrow->end, edge->ends[narrow->end].setback);
    const sp_vec2 corners[] = {
        sp_vec2_add_scaled(centre, wide->direction, 0.1),
        sp_vec2_add_scaled(sp_vec2_add(centre, shoulder), wide->direction, 0.1),
        sp_tile_point(tile, sp_line_beside(&edge->line, along, -hand * sp_arm_right(narrow) * width)),
        sp_tile_point(tile, sp_line_point(&edge->line, along)),
    };
    sp_region_add_outline(region, corners, SP_COUNT(corners));
}

/// Growing the arms and shrinking them again rounds the corners between them.
static void add_junction(const sp_road_tile *tile, sp_region *region, const sp_road_node *node, bool with_sidewalks)
{
    sp_region arms = {0};
    sp_vec2 centre = sp_tile_point(tile, node->position);
    double radius = with_sidewalks ? SP_KERB_RADIUS / 4 : SP_KERB_RADIUS;
    for (size_t i = 0; i < node->arms.count; i++) {
        const sp_road_arm *arm = &node->arms.items[i];
        const sp_road_arm *next = &node->arms.items[(i + 1) % node->arms.count];
        add_stub(tile, &arms, arm, 1, with_sidewalks);
        if (sp_arm_gap(arm, next) > 0.75 * SP_PI) {
            add_fan(tile, &arms, centre, arm, next, with_sidewalks);
        }
        if (fabs(sp_arm_gap(arm, next) - SP_PI) < SP_PI / 6) {
            add_taper(tile, &arms, centre, arm, next, 1, with_sidewalks);
            add_taper(tile, &arms, centre, next, arm, -1, with_sidewalks);
        }
    }
    sp_region_replace(&arms, sp_region_combine(SP_REGION_OR, &arms, NULL));
    sp_region_replace(&arms, sp_region_grown(&arms, radius, SP_CORNER_ROUND));
    sp_region_replace(&arms, sp_region_grown(&arms, -radius, SP_CORNER_ROUND));
    sp_region_take(region, &arms);
}

/// A node is paved by the lowest layer that meets there.
static void add_node(sp_road_tile *tile, const sp_road_node *node)
{
    bool is_lowest = true;
    SP_EACH (const sp_road_arm, arm, &node->arms) {
        int layer = sp_road_layer(&sp_arm_edge(tile->graph, arm)->profile);
        is_lowest &= layer >= tile->layer;
    }
    add_junction(tile, is_lowest ? &tile->carriageway : &tile->approach_lanes, node, false);
    add_junction(tile, is_lowest ? &tile->paved : &tile->approaches, node, true);
    SP_EACH (const sp_road_arm, arm, &node->arms) {
        if (!sp_tile_owns(tile, sp_arm_edge(tile->graph, arm))) {
            add_stub(tile, &tile->approaches, arm, MARGIN / 2, true);
            add_stub(tile, &tile->approach_lanes, arm, MARGIN / 2, false);
        }
    }
}

static void add_edge(sp_road_tile *tile, const sp_road_edge *edge, sp_map *seen_nodes)
{
    double from = 0;
    double to = 0;
    if (!sp_tile_stretch(tile, edge, &from, &to)) {
        return;
    }
    add_stretch(tile, &tile->carriageway, edge, from, to, breadth_of(edge, false));
    add_stretch(tile, &tile->paved, edge, from, to, breadth_of(edge, true));
    for (int end = 0; end < 2; end++) {
        const sp_road_node *node = &tile->graph->nodes.items[edge->ends[end].node];
        sp_patch reach = sp_patch_around(sp_tile_point(tile, node->position),
                                         edge->ends[end].setback + sp_road_reach(&edge->profile) + MARGIN / 2);
        bool is_near = sp_patches_meet(reach, (sp_patch){{0, 0}, {SP_ROAD_TILE_SIZE, SP_ROAD_TILE_SIZE}});
        if (is_near && node->arms.count > 1 && !sp_map_find(seen_nodes, edge->ends[end].node + 1)) {
            sp_map_put(seen_nodes, edge->ends[end].node + 1, 1);
            add_node(tile, node);
        }
    }
}

void sp_tile_outline(sp_road_tile *tile)
{
    sp_map seen_nodes = {0};
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        if (sp_tile_owns(tile, *edge)) {
            add_edge(tile, *edge, &seen_nodes);
        }
    }
    sp_map_deinit(&seen_nodes);
    sp_region_replace(&tile->paved, sp_region_combine(SP_REGION_OR, &tile->paved, &tile->carriageway));
    tile->sidewalk = sp_region_combine(SP_REGION_MINUS, &tile->paved, &tile->carriageway);
    if (tile->approach_lanes.count > 0) {
        sp_region_replace(&tile->sidewalk, sp_region_combine(SP_REGION_MINUS, &tile->sidewalk, &tile->approach_lanes));
    }
    sp_region_replace(&tile->sidewalk, sp_region_grown(&tile->sidewalk, -SLIVER, SP_CORNER_SHARP));
    sp_region_replace(&tile->sidewalk, sp_region_grown(&tile->sidewalk, SLIVER, SP_CORNER_SHARP));
    sp_region_replace(&tile->carriageway, sp_region_combine(SP_REGION_MINUS, &tile->paved, &tile->sidewalk));
}

void sp_road_add_paving(const sp_road_graph *graph, const sp_road_edge *edge, sp_region *region)
{
    const sp_road_tile whole_plan = {.graph = graph};
    add_stretch(&whole_plan, region, edge, 0, sp_line_length(&edge->line), breadth_of(edge, true));
    for (int end = 0; end < 2; end++) {
        const sp_road_node *node = &graph->nodes.items[edge->ends[end].node];
        if (node->arms.count > 1) {
            add_junction(&whole_plan, region, node, true);
            add_junction(&whole_plan, region, node, false);
        }
    }
}
