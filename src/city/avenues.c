// The avenues that part the districts, their bridges, and the traffic lights on them.
#include "city/plan.h"

#include "city/names.h"

enum {
    POINTS_TO_A_DISTRICT = 8,
};

/// A bridge reaches this far past each bank.
#define ABUTMENT 24.0
#define BRIDGE_RISE 1.6

static sp_road_profile avenue_profile(bool is_by_the_sea)
{
    sp_road_profile profile = sp_road_defaults.profile;
    profile.lanes = 4;
    profile.sidewalk_width = 4;
    profile.speed_limit = 17;
    profile.lamp_spacing = 32;
    profile.tree_spacing = 16;
    profile.tree = is_by_the_sea ? SP_STREET_TREE_PALM : SP_STREET_TREE_TALL;
    profile.has_parking = is_by_the_sea;
    return profile;
}

static void add_stretch(sp_plan *plan, const char *name, const sp_line *line, double from, double to,
                        const sp_road_profile *profile)
{
    const double least_gap = 8;
    sp_line stretch = {0};
    sp_line_add(&stretch, sp_line_point(line, from));
    SP_EACH (const sp_station, station, line) {
        if (station->along > from + least_gap && station->along < to - least_gap) {
            sp_line_add(&stretch, station->point);
        }
    }
    sp_line_add(&stretch, sp_line_point(line, to));
    sp_town_add_street(plan->town, name, &stretch, profile, true);
    sp_array_deinit(&stretch);
}

static void add_bridge(sp_plan *plan, const char *name, const sp_line *line, double from, double to,
                       sp_road_profile profile)
{
    const int spans = 8;
    sp_line deck = {0};
    for (int i = 0; i <= spans; i++) {
        double rise = BRIDGE_RISE * pow(sin(SP_PI * i / spans), 2);
        sp_line_add(&deck, sp_vec3_add_scaled(sp_line_point(line, sp_lerp(from, to, (double)i / spans)), SP_UP, rise));
    }
    profile.is_bridge = true;
    profile.tree_spacing = 0;
    profile.lamp_spacing = 20;
    sp_town_add_street(plan->town, name, &deck, &profile, true);
    sp_array_deinit(&deck);
}

/// False if it never comes to the river.
static bool find_crossing(const sp_plan *plan, const sp_line *line, double *from, double *to)
{
    *from = INFINITY;
    for (int along = 0; along < sp_line_length(line); along += 2) {
        if (sp_island_to_river(&plan->land, sp_on_plan(sp_line_point(line, along))) < 0) {
            *from = fmin(*from, along - ABUTMENT);
            *to = along + ABUTMENT;
        }
    }
    return isfinite(*from);
}

/// From one point of the lattice to another.
static void add_avenue(sp_plan *plan, sp_vec2 first, sp_vec2 last, const char *ending)
{
    sp_avenue avenue = {0};
    int steps = POINTS_TO_A_DISTRICT * (int)fmax(fabs(last.x - first.x), fabs(last.y - first.y));
    for (int i = 0; i <= steps; i++) {
        sp_vec2 at = sp_vec2_lerp(first, last, (double)i / steps);
        sp_vec2 point = sp_island_place(&plan->land, at.x, at.y);
        sp_line_add(&avenue.line, sp_at_height(point, sp_island_level(&plan->land, point)));
        if (i % POINTS_TO_A_DISTRICT == 0) {
            sp_array_push(&plan->junctions, point);
        }
    }
    avenue.patch = sp_line_patch(&avenue.line);
    sp_road_profile profile = avenue_profile(first.y == 0 && last.y == 0);
    char *name = sp_street_name(plan->land.seed, (int)plan->avenues.count, ending);
    double from = 0;
    double to = 0;
    if (find_crossing(plan, &avenue.line, &from, &to)) {
        add_stretch(plan, name, &avenue.line, 0, from, &profile);
        add_bridge(plan, name, &avenue.line, from, to, profile);
        add_stretch(plan, name, &avenue.line, to, sp_line_length(&avenue.line), &profile);
    } else {
        sp_town_add_street(plan->town, name, &avenue.line, &profile, true);
    }
    free(name);
    sp_array_push(&plan->avenues, avenue);
}

void sp_plan_avenues(sp_plan *plan)
{
    const sp_island *land = &plan->land;
    for (int row = 0; row <= land->rows; row++) {
        add_avenue(plan, (sp_vec2){0, row}, (sp_vec2){land->columns, row}, row == 0 ? "Boulevard" : "Avenue");
    }
    for (int column = 0; column <= land->columns; column++) {
        add_avenue(plan, (sp_vec2){column, 0}, (sp_vec2){column, land->rows}, "Avenue");
    }
    // One runs across the grain, from downtown's corner away from the river and up into the hills.
    int away = -land->towards_docks;
    sp_vec2 corner = {land->downtown_column + (away > 0), 1};
    if (corner.x + away >= 0 && corner.x + away <= land->columns) {
        add_avenue(plan, corner, (sp_vec2){corner.x + away, 2}, "Parkway");
    }
}

void sp_plan_signals(sp_plan *plan)
{
    const sp_road_graph *roads = plan->town->roads;
    SP_EACH (const sp_road_node, node, &roads->nodes) {
        size_t avenue_arms = 0;
        SP_EACH (const sp_road_arm, arm, &node->arms) {
            avenue_arms += sp_arm_edge(roads, arm)->profile.lanes > 2;
        }
        const sp_quarter *quarter = sp_plan_quarter_at(plan, sp_on_plan(node->position));
        bool is_downtown = quarter && quarter->kind == SP_DISTRICT_DOWNTOWN;
        if (avenue_arms >= 3 || (node->arms.count >= 4 && (avenue_arms > 0 || is_downtown))) {
            sp_town_add_signals(plan->town, node->position, sp_random_unit(&plan->town->builder.random));
        }
    }
}
