// The districts of a generated city, and the order in which it is made.
#include "city/plan.h"

#include "city/names.h"

enum {
    STEPS_TO_A_SIDE = 8,
};

static sp_district_kind kind_of(sp_plan *plan, int column, int row)
{
    const sp_island *land = &plan->land;
    int to_docks = (column - land->downtown_column) * land->towards_docks;
    int past_river = (column - land->river_column) * land->towards_docks;
    double from_centre = hypot(1.0 * to_docks / land->columns, 0.9 * row / land->rows);
    double chance = sp_random_unit(&plan->town->builder.random);
    if (column == land->river_column && row == land->lake_row) {
        return SP_DISTRICT_PARK;
    }
    if (from_centre < 0.13 || (to_docks == 0 && row == 1 && land->rows > 3)) {
        return SP_DISTRICT_DOWNTOWN;
    }
    if ((past_river > 0 || (past_river == 0 && land->columns < 5)) && row < 0.45 * land->rows) {
        return SP_DISTRICT_INDUSTRY;
    }
    if (row == 0 && to_docks < 0 && to_docks >= -land->columns / 4 - 1) {
        return to_docks == -2 && land->columns < 7 ? SP_DISTRICT_HOUSING : SP_DISTRICT_SEAFRONT;
    }
    if (from_centre < 0.3 + 0.08 * chance) {
        return SP_DISTRICT_MIDTOWN;
    }
    return row > land->rows / 2 && chance < 0.13 ? SP_DISTRICT_PARK : SP_DISTRICT_HOUSING;
}

static void add_quarter(sp_plan *plan, int column, int row)
{
    static const sp_vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    sp_quarter quarter = {column, row, kind_of(plan, column, row),
                          .centre = sp_island_place(&plan->land, column + 0.5, row + 0.5)};
    sp_vec2 outline[4 * STEPS_TO_A_SIDE];
    for (size_t i = 0; i < SP_COUNT(outline); i++) {
        size_t side = i / STEPS_TO_A_SIDE;
        sp_vec2 at =
            sp_vec2_lerp(corners[side], corners[(side + 1) % 4], (double)(i % STEPS_TO_A_SIDE) / STEPS_TO_A_SIDE);
        outline[i] = sp_island_place(&plan->land, column + at.x, row + at.y);
    }
    sp_region_add_outline(&quarter.region, outline, SP_COUNT(outline));
    char *name = sp_district_name(plan->land.seed, (int)plan->quarters.count, quarter.kind);
    sp_town_add_district(plan->town, name, quarter.kind, quarter.region.items);
    free(name);
    sp_array_push(&plan->quarters, quarter);
}

static void add_beach(sp_plan *plan)
{
    sp_ring outline = {0};
    int steps = plan->land.columns * STEPS_TO_A_SIDE;
    for (int i = 0; i <= 2 * steps + 1; i++) {
        sp_vec2 point = sp_island_place(&plan->land, (double)(i <= steps ? i : 2 * steps + 1 - i) / STEPS_TO_A_SIDE, 0);
        sp_array_push(&outline, (sp_vec2){point.x, point.y + (i <= steps ? 0 : 2 * SP_BEACH_DEPTH)});
    }
    char *name = sp_district_name(plan->land.seed, (int)plan->quarters.count, SP_DISTRICT_BEACH);
    sp_town_add_district(plan->town, name, SP_DISTRICT_BEACH, &outline);
    free(name);
    sp_array_deinit(&outline);
}

static void plan_districts(sp_plan *plan)
{
    for (int row = 0; row < plan->land.rows; row++) {
        for (int column = 0; column < plan->land.columns; column++) {
            add_quarter(plan, column, row);
        }
    }
    add_beach(plan);
    plan->downtown = sp_island_place(&plan->land, plan->land.downtown_column + 0.6, 0.7);
}

const sp_quarter *sp_plan_quarter_at(const sp_plan *plan, sp_vec2 point)
{
    double reach = 4 * plan->land.radius / plan->land.columns;
    SP_EACH (const sp_quarter, quarter, &plan->quarters) {
        if (fabs(quarter->centre.x - point.x) < reach && sp_region_contains(&quarter->region, point)) {
            return quarter;
        }
    }
    return NULL;
}

static void deinit_plan(sp_plan *plan)
{
    SP_EACH (sp_quarter, quarter, &plan->quarters) {
        sp_region_deinit(&quarter->region);
    }
    SP_EACH (sp_avenue, avenue, &plan->avenues) {
        sp_array_deinit(&avenue->line);
    }
    sp_array_deinit(&plan->quarters);
    sp_array_deinit(&plan->avenues);
    sp_array_deinit(&plan->junctions);
    sp_region_deinit(&plan->kept_open);
    sp_island_deinit(&plan->land);
}

void sp_plan_city(sp_town *town)
{
    sp_town_step(town, "Raising the land", 0);
    sp_plan plan = {.town = town, .land = sp_island_of(town->desc->seed, town->desc->size)};
    town->ground = sp_island_ground(&plan.land);
    plan_districts(&plan);

    sp_town_step(town, "Laying streets", 0.3);
    sp_plan_avenues(&plan);
    SP_EACH (const sp_quarter, quarter, &plan.quarters) {
        sp_plan_side_streets(&plan, quarter);
    }
    sp_town_survey(town);
    sp_plan_signals(&plan);
    sp_clearance_take_roads(&town->clearance, town->roads);

    sp_town_step(town, "Putting up buildings", 0.4);
    sp_plan_blocks(&plan);
    sp_plan_shore(&plan);
    sp_plan_buildings(&plan);
    deinit_plan(&plan);
}
