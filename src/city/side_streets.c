// Each district's own streets: a grid at its own angle, bent and thinned out in the suburbs, and joined to the
// avenues wherever that makes a sound junction.
#include "city/plan.h"

#include "city/names.h"

/// A crossing keeps this far from avenues and from water.
#define AVENUE_CLEARANCE 40.0
#define WATER_CLEARANCE 24.0

/// A street that would meet an avenue this near to another is bent to meet that one; or else must keep this far off.
#define SNAP_REACH 20.0
#define JUNCTION_SPACING 42.0

/// The sine of the sharpest angle at which a street may meet an avenue.
#define SHARPEST_MEETING 0.78

enum {
    BEND_NOISE = 20,
};

static const struct pattern {
    sp_vec2 spacing;
    double most_turn, bend, share_dropped;
    double sidewalk_width, tree_spacing;
    const char *ending;
} patterns[] = {
    [SP_DISTRICT_HOUSING] = {{76, 110}, 0.7, 62, 0.12, 2.5, 22, "Road"},
    [SP_DISTRICT_MIDTOWN] = {{66, 92}, 0.45, 14, 0.05, 3.2, 24, "Street"},
    [SP_DISTRICT_DOWNTOWN] = {{72, 78}, 0, 0, 0, 4, 30, "Street"},
    [SP_DISTRICT_SEAFRONT] = {{78, 88}, 0.1, 8, 0, 3.2, 18, "Way"},
    [SP_DISTRICT_INDUSTRY] = {{112, 128}, 0.15, 0, 0, 2.5, 0, "Lane"},
};

/// The ways out of a crossing: the two along the grid's first axis, then the two along its second.
static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

typedef struct crossing {
    sp_vec2 point;
    bool is_usable, is_reached;
    bool leads[4];   ///< To the next crossing, or else to an avenue.
    bool exits[4];   ///< That way is to an avenue,
    sp_vec2 ends[4]; ///< which it meets here.
} crossing;

typedef struct layout {
    sp_plan *plan;
    const sp_quarter *quarter;
    const struct pattern *pattern;
    int side;
    crossing *crossings;
} layout;

/// NULL beyond the grid.
static crossing *crossing_at(const layout *l, int x, int y)
{
    return x >= 0 && y >= 0 && x < l->side && y < l->side ? &l->crossings[y * l->side + x] : NULL;
}

static crossing *neighbour(const layout *l, const crossing *from, int way)
{
    int index = (int)(from - l->crossings);
    return crossing_at(l, index % l->side + steps[way][0], index / l->side + steps[way][1]);
}

static double distance_to_avenues(const sp_plan *plan, sp_vec2 point)
{
    double least = INFINITY;
    SP_EACH (const sp_avenue, avenue, &plan->avenues) {
        if (sp_patches_meet(avenue->patch, sp_patch_around(point, 2 * AVENUE_CLEARANCE))) {
            least = fmin(least, sp_line_nearest(&avenue->line, point).distance);
        }
    }
    return least;
}

static void place_crossings(layout *l)
{
    const sp_island *land = &l->plan->land;
    sp_random *random = &l->plan->town->builder.random;
    sp_vec2 along = sp_vec2_towards(sp_island_place(land, l->quarter->column, l->quarter->row + 0.5),
                                    sp_island_place(land, l->quarter->column + 1, l->quarter->row + 0.5));
    double angle = atan2(along.y, along.x) + l->pattern->most_turn * sp_random_range(random, -1, 1);
    angle += l->pattern->most_turn > 0.2 && sp_random_below(random, 2) ? SP_PI / 2 : 0;
    sp_vec2 axis = {cos(angle), sin(angle)};
    sp_vec2 shift = {sp_random_unit(random), 0};
    shift.y = sp_random_unit(random);
    for (int i = 0; i < l->side * l->side; i++) {
        int row = i / l->side;
        sp_vec2 place = {i % l->side - l->side / 2.0 + shift.x, row - l->side / 2.0 + shift.y};
        sp_vec2 point = sp_vec2_add_scaled(l->quarter->centre, axis, place.x * l->pattern->spacing.x);
        point = sp_vec2_add_scaled(point, sp_vec2_right(axis), place.y * l->pattern->spacing.y);
        sp_vec2 bend = {sp_island_noise(land, point, 330, BEND_NOISE),
                        sp_island_noise(land, point, 330, BEND_NOISE + 1)};
        point = sp_vec2_add_scaled(point, bend, l->pattern->bend);
        l->crossings[i].point = point;
        l->crossings[i].is_usable = sp_region_contains(&l->quarter->region, point) &&
                                    distance_to_avenues(l->plan, point) > AVENUE_CLEARANCE &&
                                    sp_island_to_river(land, point) > WATER_CLEARANCE;
    }
}

static bool is_dry(const sp_plan *plan, sp_vec2 from, sp_vec2 to)
{
    for (int i = 0; i <= 12; i++) {
        if (sp_island_to_river(&plan->land, sp_vec2_lerp(from, to, i / 12.0)) < WATER_CLEARANCE) {
            return false;
        }
    }
    return true;
}

/// The first avenue on the way from one point to another, with the sine of the angle at which it is met.
static bool meet_avenue(const sp_plan *plan, sp_vec2 from, sp_vec2 to, sp_vec2 *met, double *sine)
{
    double least = 1;
    sp_vec2 way = sp_vec2_sub(to, from);
    SP_EACH (const sp_avenue, avenue, &plan->avenues) {
        for (size_t i = 1; sp_patches_meet(avenue->patch, sp_patch_between(from, to)) && i < avenue->line.count; i++) {
            sp_vec2 start = sp_on_plan(avenue->line.items[i - 1].point);
            sp_vec2 run = sp_vec2_sub(sp_on_plan(avenue->line.items[i].point), start);
            double turn = sp_vec2_cross(way, run);
            double share = sp_vec2_cross(sp_vec2_sub(start, from), run) / turn;
            double on_avenue = sp_vec2_cross(sp_vec2_sub(start, from), way) / turn;
            if (share > 0 && share < least && on_avenue >= 0 && on_avenue <= 1) {
                least = share;
                *met = sp_vec2_lerp(from, to, share);
                *sine = fabs(turn) / (sp_vec2_length(way) * sp_vec2_length(run));
            }
        }
    }
    return least < 1;
}

static void link_crossings(layout *l)
{
    for (crossing *c = l->crossings; c < l->crossings + (ptrdiff_t)l->side * l->side; c++) {
        for (int way = 0; c->is_usable && way < 4; way += 2) {
            crossing *next = neighbour(l, c, way);
            sp_vec2 met;
            double sine = 0;
            if (next && next->is_usable && is_dry(l->plan, c->point, next->point) &&
                !meet_avenue(l->plan, c->point, next->point, &met, &sine) &&
                !sp_build_chance(&l->plan->town->builder, l->pattern->share_dropped)) {
                c->leads[way] = next->leads[way + 1] = true;
            }
        }
    }
}

/// Whether a street from `from` to `to` would come too near to one of this district's that it does not start on.
static bool is_crowded(const layout *l, const crossing *from, sp_vec2 to)
{
    for (const crossing *c = l->crossings; c < l->crossings + (ptrdiff_t)l->side * l->side; c++) {
        for (int way = 0; c != from && c->is_usable && way < 4; way++) {
            for (int i = 1; c->exits[way] && i <= 8; i++) {
                if (sp_vec2_distance_to_segment(c->point, c->ends[way], sp_vec2_lerp(from->point, to, i / 8.0)) < 30) {
                    return true;
                }
            }
        }
    }
    return false;
}

/// Moves a meeting point on to a lone junction close by. False if it is too near to one that it cannot share.
static bool settle_meeting(const sp_plan *plan, sp_vec2 *met)
{
    int shared = 0;
    sp_vec2 wanted = *met;
    SP_EACH (const sp_vec2, junction, &plan->junctions) {
        double distance = sp_vec2_distance(*junction, wanted);
        if (distance < SNAP_REACH) {
            *met = *junction;
            shared++;
        } else if (distance < JUNCTION_SPACING) {
            return false;
        }
    }
    return shared < 2; // Where avenues cross, each has listed the place.
}

static void try_exit(layout *l, crossing *c, int way)
{
    const crossing *next = neighbour(l, c, way);
    sp_vec2 met = {0, 0};
    double sine = 0;
    if (!next ||
        !meet_avenue(l->plan, c->point, sp_vec2_lerp(c->point, next->point, next->is_usable ? 1 : 1.8), &met, &sine)) {
        return;
    }
    if (sine > SHARPEST_MEETING && settle_meeting(l->plan, &met) && is_dry(l->plan, c->point, met) &&
        sp_island_to_river(&l->plan->land, met) > 2.2 * WATER_CLEARANCE && !is_crowded(l, c, met)) {
        c->leads[way] = c->exits[way] = true;
        c->ends[way] = met;
        sp_array_push(&l->plan->junctions, met);
    }
}

static int count_ways(const crossing *c)
{
    return c->leads[0] + c->leads[1] + c->leads[2] + c->leads[3];
}

/// Takes away a dead end, and so on back along its street.
static void prune(const layout *l, crossing *c)
{
    for (int way = 0; way < 4 && count_ways(c) == 1; way++) {
        crossing *next = c->leads[way] && !c->exits[way] ? neighbour(l, c, way) : NULL;
        c->leads[way] = false;
        if (next) {
            next->leads[way ^ 1] = false;
            prune(l, next);
        }
    }
}

static void reach(const layout *l, crossing *c)
{
    if (c && !c->is_reached) {
        c->is_reached = true;
        for (int way = 0; way < 4; way++) {
            reach(l, c->leads[way] && !c->exits[way] ? neighbour(l, c, way) : NULL);
        }
    }
}

static void add_point(const layout *l, sp_line *line, sp_vec2 point)
{
    sp_line_add(line, sp_at_height(point, sp_island_level(&l->plan->land, point)));
}

/// From a crossing that it starts at, or enters by, to the end.
static void add_street(const layout *l, const crossing *c, int way)
{
    sp_line line = {0};
    if (c->leads[way + 1]) {
        add_point(l, &line, c->ends[way + 1]);
    }
    for (; c; c = c->leads[way] && !c->exits[way] ? neighbour(l, c, way) : NULL) {
        add_point(l, &line, c->point);
        if (c->leads[way] && c->exits[way]) {
            add_point(l, &line, c->ends[way]);
        }
    }
    sp_road_profile profile = sp_road_defaults.profile;
    profile.has_parking = true;
    profile.speed_limit = 11;
    profile.sidewalk_width = l->pattern->sidewalk_width;
    profile.tree_spacing = l->pattern->tree_spacing;
    profile.tree = l->quarter->kind == SP_DISTRICT_SEAFRONT ? SP_STREET_TREE_PALM : SP_STREET_TREE_ROUND;
    char *name = sp_street_name(l->plan->land.seed, l->plan->street_count++, l->pattern->ending);
    sp_town_add_street(l->plan->town, name, &line, &profile, true);
    free(name);
    sp_array_deinit(&line);
}

static void keep_what_leads_out(const layout *l)
{
    const crossing *end = l->crossings + (ptrdiff_t)l->side * l->side;
    for (crossing *c = l->crossings; c < end; c++) {
        prune(l, c);
    }
    for (crossing *c = l->crossings; c < end; c++) {
        for (int way = 0; way < 4; way++) {
            reach(l, c->leads[way] && c->exits[way] ? c : NULL);
        }
    }
}

void sp_plan_side_streets(sp_plan *plan, const sp_quarter *quarter)
{
    if (quarter->kind == SP_DISTRICT_PARK) {
        return;
    }
    layout l = {plan, quarter, &patterns[quarter->kind], .side = 16};
    l.crossings = sp_alloc((size_t)l.side * (size_t)l.side, sizeof(crossing));
    const crossing *end = l.crossings + (ptrdiff_t)l.side * l.side;
    place_crossings(&l);
    link_crossings(&l);
    for (crossing *c = l.crossings; c < end; c++) {
        for (int way = 0; c->is_usable && way < 4; way++) {
            if (!c->leads[way]) {
                try_exit(&l, c, way);
            }
        }
    }
    keep_what_leads_out(&l);
    for (const crossing *c = l.crossings; c < end; c++) {
        for (int way = 0; c->is_reached && way < 4; way += 2) {
            bool enters = c->leads[way + 1] && c->exits[way + 1];
            if (enters || (c->leads[way] && !c->leads[way + 1])) {
                add_street(&l, c, way);
            }
        }
    }
    free(l.crossings);
}
