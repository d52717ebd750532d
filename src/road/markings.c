// The paint on roads.
#include "road/tile.h"

#define PAINT_LIFT 0.02
#define LINE_WIDTH 0.14
#define SHORTEST_LINE 3.0
#define DASH_LENGTH 3.0
#define DASH_PERIOD 7.0
#define STRIPE_WIDTH 0.55
#define STOP_LINE_WIDTH 0.45

/// Lanes are kept apart by solid lines this far before a junction.
#define NO_CHANGING 12.0

static const sp_finish white = {.color = 0xf0ece0};
static const sp_finish yellow = {.color = 0xecc850};

typedef struct painter {
    sp_road_tile *tile;
    const sp_road_edge *edge;
    double from, to; ///< The stretch that is near the tile.
} painter;

static bool is_on_another_road(const painter *p, sp_vec2 point)
{
    SP_EACH (const sp_road_edge *, other, &p->tile->edges) {
        double half_width = sp_road_half_width(&(*other)->profile);
        if (*other == p->edge || !sp_tile_owns(p->tile, *other) ||
            !sp_patches_meet((*other)->patch, sp_patch_around(point, half_width))) {
            continue;
        }
        sp_nearest nearest = sp_line_nearest(&(*other)->line, point);
        if (nearest.distance < half_width && nearest.along > 0 && nearest.along < sp_line_length(&(*other)->line)) {
            return true;
        }
    }
    return false;
}

/// A four-sided mark between two distances along the road, and two offsets to its right.
static void paint_mark(const painter *p, double from, double to, double left, double right)
{
    const sp_line *line = &p->edge->line;
    sp_vec3 middle = sp_line_beside(line, (from + to) / 2, (left + right) / 2);
    if (!sp_tile_holds(sp_tile_point(p->tile, middle)) || is_on_another_road(p, sp_on_plan(middle))) {
        return;
    }
    const sp_vec2 corners[] = {sp_tile_point(p->tile, sp_line_beside(line, from, left)),
                               sp_tile_point(p->tile, sp_line_beside(line, to, left)),
                               sp_tile_point(p->tile, sp_line_beside(line, to, right)),
                               sp_tile_point(p->tile, sp_line_beside(line, from, right))};
    sp_tile_paint(p->tile, corners, SP_COUNT(corners), PAINT_LIFT * (p->tile->detail == SP_ROAD_NEAR ? 1 : 3));
}

static void paint_solid(const painter *p, double from, double to, double offset)
{
    int steps = to - from < SHORTEST_LINE ? 0 : (int)ceil((to - from) / p->tile->step);
    for (int i = 0; i < steps; i++) {
        double start = sp_lerp(from, to, (double)i / steps);
        if (start >= p->from && start <= p->to) {
            paint_mark(p, start, sp_lerp(from, to, (double)(i + 1) / steps), offset - LINE_WIDTH / 2,
                       offset + LINE_WIDTH / 2);
        }
    }
}

static void paint_dashed(const painter *p, double from, double to, double offset)
{
    int dashes = (int)lround((to - from) / DASH_PERIOD);
    for (int i = 0; i < dashes; i++) {
        double middle = sp_lerp(from, to, (i + 0.5) / dashes);
        if (middle >= p->from && middle <= p->to) {
            paint_mark(p, middle - DASH_LENGTH / 2, middle + DASH_LENGTH / 2, offset - LINE_WIDTH / 2,
                       offset + LINE_WIDTH / 2);
        }
    }
}

static bool ends_at_junction(const painter *p, int end)
{
    return p->tile->graph->nodes.items[p->edge->ends[end].node].arms.count >= 3;
}

/// From the edge's start to where its lines begin or end.
static double line_limit(const painter *p, int end)
{
    const sp_road_end *here = &p->edge->ends[end];
    return sp_edge_along(p->edge, end, ends_at_junction(p, end) || here->setback > 1 ? here->stop : 0);
}

/// The offset to the edge's right of the line on the far side of a lane from its kerb; lane -1 gives the near one of 0.
static double lane_line(const painter *p, int from_end, int lane)
{
    const sp_road_profile *profile = &p->edge->profile;
    double offset = sp_road_lane_offset(profile, lane) - sp_road_lane_width(profile) / 2;
    return offset * p->tile->graph->kerb_side * (from_end == 0 ? 1 : -1);
}

static void paint_lanes(const painter *p, int from_end)
{
    int lanes = sp_road_lane_count(&p->edge->profile, from_end == 1);
    const sp_road_end *arrival = &p->edge->ends[1 - from_end];
    double limits[] = {line_limit(p, 0), line_limit(p, 1)};
    double end = limits[1 - from_end];
    double onwards = from_end == 0 ? 1 : -1;
    bool stops = lanes > 0 && (arrival->has_signal || arrival->yields) && limits[1] - limits[0] > 2;
    double solid_from = stops ? end - onwards * fmin(NO_CHANGING, limits[1] - limits[0]) : end;
    for (int lane = 0; lane + 1 < lanes; lane++) {
        double offset = lane_line(p, from_end, lane);
        paint_dashed(p, fmin(limits[from_end], solid_from), fmax(limits[from_end], solid_from), offset);
        paint_solid(p, fmin(solid_from, end), fmax(solid_from, end), offset);
    }
    if (stops) {
        paint_mark(p, end, end + onwards * STOP_LINE_WIDTH, lane_line(p, from_end, -1),
                   lane_line(p, from_end, lanes - 1));
    }
}

static void paint_centre(const painter *p)
{
    const sp_road_profile *profile = &p->edge->profile;
    double middle = lane_line(p, 0, sp_road_lane_count(profile, false) - 1);
    if (profile->lanes == 2) {
        paint_dashed(p, line_limit(p, 0), line_limit(p, 1), middle);
    } else if (profile->lanes > 2) {
        sp_shaper_use(&p->tile->structure->drawn, p->tile->graph->kerb_side > 0 ? yellow : white);
        paint_solid(p, line_limit(p, 0), line_limit(p, 1), middle - LINE_WIDTH);
        paint_solid(p, line_limit(p, 0), line_limit(p, 1), middle + LINE_WIDTH);
    }
}

static void paint_zebra(const painter *p, int end)
{
    double setback = p->edge->ends[end].setback;
    double half_width = sp_road_half_width(&p->edge->profile) - 0.2;
    int stripes = (int)(half_width / STRIPE_WIDTH);
    for (int i = 0; i < stripes; i++) {
        double middle = sp_lerp(-half_width, half_width, (i + 0.5) / stripes);
        paint_mark(p, sp_edge_along(p->edge, end, setback), sp_edge_along(p->edge, end, setback + SP_CROSSING_WIDTH),
                   middle - STRIPE_WIDTH / 2, middle + STRIPE_WIDTH / 2);
    }
}

static void paint_edge(const painter *p)
{
    const sp_road_profile *profile = &p->edge->profile;
    bool has_edge_lines = profile->has_parking || profile->sidewalks == SP_SIDES_NONE;
    sp_shaper_use(&p->tile->structure->drawn, white);
    for (int end = 0; end < 2; end++) {
        paint_lanes(p, end);
        if (p->edge->ends[end].has_crossing) {
            paint_zebra(p, end);
        }
        if (has_edge_lines && p->tile->detail == SP_ROAD_NEAR) {
            paint_solid(p, line_limit(p, 0), line_limit(p, 1), lane_line(p, end, -1));
        }
    }
    if (!profile->one_way) {
        paint_centre(p);
    }
}

void sp_tile_mark(sp_road_tile *tile)
{
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        painter p = {.tile = tile, .edge = *edge};
        if (tile->detail != SP_ROAD_FAR && sp_tile_owns(tile, *edge) && (*edge)->profile.has_markings &&
            sp_tile_stretch(tile, *edge, &p.from, &p.to)) {
            paint_edge(&p);
        }
    }
}
