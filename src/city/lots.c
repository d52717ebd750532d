// Lining the streets with buildings. Each goes on the first lot along the frontage that is free.
#include "city/plan.h"

#include "asset/painted/facades.h"
#include "city/props.h"

#define SEARCH_STEP 0.5
#define RIVER_CLEARANCE 17.0

/// Towers are tallest in the middle of downtown, and half as tall this far out, in a city of the usual size.
#define SKYLINE_SPREAD 280.0

/// Round the start there are only low shops, which let the sun in.
#define OLD_TOWN_RADIUS 95.0

typedef struct range {
    int least, most;
} range;

/// One thing that a district may put on a lot. Widths and depths are in bays.
typedef struct use {
    double weight;
    sp_building_style style;
    range width, depth, storeys;
    double gap, setback;
} use;

enum {
    MOST_USES = 4,
};

static const use main_street[MOST_USES] = {
    {3, SP_STYLE_SHOP, {3, 5}, {4, 4}, {2, 3}, 0, 1.5},
    {2, SP_STYLE_APARTMENTS, {5, 8}, {4, 4}, {3, 4}, 5, 4},
};

static const use old_town[MOST_USES] = {{1, SP_STYLE_SHOP, {3, 5}, {4, 6}, {3, 5}, 0, 0.3}};

static const use zoning[][MOST_USES] = {
    [SP_DISTRICT_HOUSING] = {{5, SP_STYLE_HOUSE, {3, 5}, {3, 4}, {2, 2}, 5, 6},
                             {3, SP_STYLE_HOUSE, {4, 5}, {3, 4}, {1, 1}, 5, 7}},
    [SP_DISTRICT_MIDTOWN] = {{5, SP_STYLE_SHOP, {3, 5}, {4, 6}, {3, 5}, 0, 0.3},
                             {4, SP_STYLE_APARTMENTS, {4, 7}, {4, 6}, {3, 6}, 0, 0.3},
                             {0.7, SP_STYLE_OFFICE, {6, 8}, {5, 6}, {5, 9}, 0, 0.3}},
    [SP_DISTRICT_DOWNTOWN] = {{6, SP_STYLE_TOWER, {7, 9}, {7, 8}, {16, 44}, 0, 0.3},
                              {2, SP_STYLE_OFFICE, {5, 8}, {5, 8}, {6, 13}, 0, 0.3},
                              {4, SP_STYLE_SHOP, {4, 6}, {5, 7}, {4, 7}, 0, 0.3}},
    [SP_DISTRICT_SEAFRONT] = {{4, SP_STYLE_APARTMENTS, {6, 9}, {5, 6}, {5, 12}, 4, 2},
                              {4, SP_STYLE_SHOP, {3, 5}, {4, 5}, {2, 4}, 0, 0.3}},
    [SP_DISTRICT_INDUSTRY] = {{5, SP_STYLE_WAREHOUSE, {7, 14}, {8, 13}, {2, 3}, 9, 8},
                              {1, SP_STYLE_OFFICE, {5, 6}, {4, 5}, {2, 3}, 9, 5}},
};

static const char *const style_tags[] = {"House", "Shop", "Apartments", "Offices", "Tower", "Warehouse"};

/// One side of one edge.
typedef struct frontage {
    sp_plan *plan;
    const sp_road_edge *edge;
    int side;
    const sp_quarter *quarter; ///< NULL on the outside of the city's last avenue.
} frontage;

static sp_lot lot_at(const frontage *f, double along, sp_vec2 size, double setback)
{
    const sp_line *line = &f->edge->line;
    double offset = f->side * (sp_road_reach(&f->edge->profile) + setback);
    sp_vec2 first = sp_on_plan(sp_line_beside(line, along, offset));
    sp_vec2 direction = sp_vec2_towards(first, sp_on_plan(sp_line_beside(line, along + size.x, offset)));
    sp_vec2 inwards = sp_vec2_scale(sp_vec2_right(direction), f->side);
    sp_vec2 centre = sp_vec2_add_scaled(sp_vec2_add_scaled(first, direction, size.x / 2), inwards, size.y / 2);
    return (sp_lot){centre, sp_vec2_scale(inwards, -1), size};
}

/// With its front garden, and half of the gap to each neighbour.
static sp_lot grounds_of(const sp_lot *lot, const use *u)
{
    double garden = fmax(u->setback - 0.6, 0);
    return (sp_lot){sp_lot_point(lot, 0, (garden - u->gap / 2) / 2),
                    lot->forward,
                    {lot->size.x + u->gap, lot->size.y + garden + u->gap / 2}};
}

static bool is_buildable(const frontage *f, const sp_lot *lot)
{
    const sp_plan *plan = f->plan;
    if (!sp_clearance_is_free(&plan->town->clearance, lot) || sp_region_contains(&plan->kept_open, lot->centre)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        sp_vec2 corner = sp_lot_point(lot, (i & 1 ? 0.5 : -0.5) * lot->size.x, (i & 2 ? 0.5 : -0.5) * lot->size.y);
        if (sp_island_to_river(&plan->land, corner) < RIVER_CLEARANCE ||
            sp_ground_height(&plan->town->ground, corner) < 2) {
            return false;
        }
    }
    return true;
}

static const use *choose_use(const frontage *f, double along)
{
    sp_builder *builder = &f->plan->town->builder;
    const use *uses = zoning[f->quarter ? f->quarter->kind : SP_DISTRICT_HOUSING];
    sp_vec2 place = sp_on_plan(sp_line_point(&f->edge->line, along));
    // A suburb's shops gather on stretches of its avenues.
    if (f->quarter && f->quarter->kind == SP_DISTRICT_HOUSING && f->edge->profile.lanes > 2 &&
        sp_island_noise(&f->plan->land, place, 260, 40) > 0.05) {
        uses = main_street;
    }
    if (sp_vec2_distance(place, f->plan->town->start) < OLD_TOWN_RADIUS) {
        uses = old_town;
    }
    double left =
        sp_random_unit(&builder->random) * (uses[0].weight + uses[1].weight + uses[2].weight + uses[3].weight);
    while (uses[1].weight > 0 && left >= uses->weight) {
        left -= uses++->weight;
    }
    return uses;
}

static int pick(sp_builder *builder, range among)
{
    return sp_build_count(builder, among.least, among.most);
}

static int choose_storeys(const frontage *f, const use *u, sp_vec2 place)
{
    int storeys = pick(&f->plan->town->builder, u->storeys);
    if (u->style != SP_STYLE_TOWER) {
        return storeys;
    }
    double out = sp_vec2_distance(place, f->plan->downtown) / (SKYLINE_SPREAD * sqrt(f->plan->land.radius / 1000));
    double in_the_sun = place.x < f->plan->town->start.x ? sp_vec2_distance(place, f->plan->town->start) / 6 : INFINITY;
    return (int)fmax(fmin(storeys / (0.8 + out * out), in_the_sun), 10);
}

static void add_hedge(sp_town *town, const sp_lot *lot, double from, double to, double z, double y, bool is_fence)
{
    if (to - from > 1.5) {
        sp_fixture hedge = {"Hedge",
                            sp_at_height(sp_lot_point(lot, (from + to) / 2, z), y - 0.6),
                            {to - from, 1.5, 0.7},
                            SP_RGB_HEDGE,
                            SP_PAINTING_FOLIAGE,
                            .solid = true,
                            .turn_deg = {0, sp_lot_yaw_deg(lot), 0}};
        if (is_fence) {
            hedge = (sp_fixture){"Fence",
                                 hedge.foot,
                                 {to - from, 1.4, 0.1},
                                 SP_RGB_CREAM,
                                 SP_PAINTING_PLANKS,
                                 .solid = true,
                                 .turn_deg = hedge.turn_deg};
        }
        sp_town_add_part(town, hedge);
    }
}

/// A path from the door to the sidewalk, and perhaps a hedge or a fence on each side of it.
static void lay_out_garden(sp_town *town, const sp_lot *lot, const sp_building *house, const use *u, double y)
{
    sp_vec2 door = {0, 0};
    sp_vec2 outwards;
    sp_building_entrance(house, &door, &outwards);
    double front = lot->size.y / 2 + u->setback;
    sp_town_add_part(town, (sp_fixture){"Path",
                                        sp_at_height(sp_lot_point(lot, door.x, (door.y + front) / 2), y - 0.57),
                                        {2, 0.55, front - door.y + 0.6},
                                        SP_RGB_PAVING,
                                        SP_PAINTING_PAVING,
                                        .solid = true,
                                        .no_shadow = true,
                                        .turn_deg = {0, sp_lot_yaw_deg(lot), 0}});
    int boundary = sp_build_count(&town->builder, 0, 3);
    double half = (lot->size.x + u->gap) / 2 - 0.3;
    if (boundary < 2) {
        add_hedge(town, lot, -half, door.x - 1.3, front - 1, y, boundary);
        add_hedge(town, lot, door.x + 1.3, half, front - 1, y, boundary);
    }
}

static void build_on(const frontage *f, const sp_lot *lot, const use *u, double along)
{
    sp_town *town = f->plan->town;
    double y = sp_line_point(&f->edge->line, along + lot->size.x / 2).y + SP_KERB_HEIGHT;
    sp_lot grounds = grounds_of(lot, u);
    sp_region region = sp_lot_region(&grounds);
    sp_ground_set(&town->ground, &region, 1, (sp_soil){(float)(y - SP_KERB_HEIGHT - 0.02), 0, 0});
    sp_region_deinit(&region);
    sp_clearance_take(&town->clearance, grounds);
    if (u->style == SP_STYLE_WAREHOUSE && sp_build_chance(&town->builder, 0.22)) {
        sp_plan_stack_containers(f->plan, lot, y - 0.05);
        return;
    }
    sp_building building = sp_building_defaults;
    building.style = u->style;
    building.footprint.size = lot->size;
    building.storeys = choose_storeys(f, u, lot->centre);
    building.variant = sp_build_count(&town->builder, 0, 9999);
    building.foundation = y > SP_STREET_LEVEL + 0.5 ? 3 : 1;
    sp_town_add_building(town, style_tags[u->style], sp_at_height(lot->centre, y), lot->forward, &building);
    if (u->style == SP_STYLE_HOUSE) {
        lay_out_garden(town, lot, &building, u, y);
    }
}

/// Tries smaller and smaller buildings. Returns the frontage that it has used; 0 if none fits.
static double try_lot(const frontage *f, const use *u, double along, sp_vec2 bays)
{
    int narrowest = u->style == SP_STYLE_TOWER || u->style == SP_STYLE_WAREHOUSE ? u->width.least - 1 : 3;
    for (int depth = (int)bays.y; depth >= u->depth.least - (u->depth.least > 3); depth -= 1 + (depth > 7)) {
        for (int width = (int)bays.x; width >= narrowest; width -= 1 + (width > 7)) {
            sp_lot lot = lot_at(f, along, (sp_vec2){width * SP_BAY, depth * SP_BAY}, u->setback);
            sp_lot grounds = grounds_of(&lot, u);
            if (along + lot.size.x <= sp_line_length(&f->edge->line) && is_buildable(f, &grounds)) {
                build_on(f, &lot, u, along);
                return lot.size.x + u->gap;
            }
        }
    }
    return 0;
}

static bool has_room(const frontage *f, double along)
{
    sp_lot smallest = lot_at(f, along, (sp_vec2){3 * SP_BAY, 3 * SP_BAY}, 0.5);
    return sp_clearance_is_free(&f->plan->town->clearance, &smallest);
}

static void build_frontage(const frontage *f)
{
    sp_builder *builder = &f->plan->town->builder;
    for (double along = 0; along + 3 * SP_BAY < sp_line_length(&f->edge->line);) {
        double used = 0;
        for (int attempt = 0; attempt < 2 && used == 0 && has_room(f, along); attempt++) {
            const use *u = choose_use(f, along);
            sp_vec2 bays = {pick(builder, u->width), 0};
            bays.y = pick(builder, u->depth);
            used = try_lot(f, u, along, bays);
        }
        along += used > 0 ? used + 0.03 : SEARCH_STEP;
        along += used > 0 && !f->quarter ? sp_build_between(builder, 0, 45) : 0;
    }
}

static void furnish_sidewalk(const frontage *f)
{
    sp_town *town = f->plan->town;
    double room = sp_line_length(&f->edge->line) - f->edge->ends[0].stop - f->edge->ends[1].stop;
    int what = sp_build_count(&town->builder, 0, 4);
    if (room < 20 || what > 2) {
        return;
    }
    // By the stop line, where no lamp or tree stands.
    double along = f->edge->ends[0].stop + 2.2;
    double offset = sp_road_half_width(&f->edge->profile) + 0.7;
    sp_vec3 foot = sp_vec3_add_scaled(sp_line_beside(&f->edge->line, along, f->side * offset), SP_UP, SP_KERB_HEIGHT);
    double yaw_deg =
        sp_degrees(sp_yaw_of(sp_vec2_scale(sp_vec2_right(sp_line_direction(&f->edge->line, along)), f->side)));
    sp_entity group = sp_town_group_at(town, &foot);
    if (what == 0) {
        sp_prop_bin(&town->builder, group, foot);
    } else {
        (what == 1 ? sp_prop_hydrant : sp_prop_bench)(&town->builder, group, foot, round(yaw_deg));
    }
}

static void build_side(sp_plan *plan, const sp_road_edge *edge, int side)
{
    sp_vec2 behind = sp_on_plan(sp_line_beside(&edge->line, sp_line_length(&edge->line) / 2, side * 20));
    frontage f = {plan, edge, side, sp_plan_quarter_at(plan, behind)};
    bool is_beach = !f.quarter && behind.y > sp_island_shore(&plan->land, behind.x) - SP_BEACH_DEPTH;
    if (f.quarter && f.quarter->kind != SP_DISTRICT_HOUSING && f.quarter->kind != SP_DISTRICT_INDUSTRY) {
        furnish_sidewalk(&f);
    }
    if (!is_beach && !(f.quarter && f.quarter->kind == SP_DISTRICT_PARK)) {
        build_frontage(&f);
    }
}

void sp_plan_buildings(sp_plan *plan)
{
    // Avenues come first in the graph, and so get the corners.
    SP_EACH (const sp_road_edge, edge, &plan->town->roads->edges) {
        for (int side = -1; side <= 1 && !edge->profile.is_bridge; side += 2) {
            build_side(plan, edge, side);
        }
    }
}
