// What stands between the boulevard and the sea: a beach with a pier, and the docks.
#include "city/plan.h"

#include "city/props.h"

#define QUAY_DEPTH 125.0
#define PIER_LENGTH 170.0

static const sp_vec3 container_size = {2.5, 2.6, 12};

void sp_plan_stack_containers(sp_plan *plan, const sp_lot *lot, double y)
{
    static const sp_rgb paints[] = {SP_RGB_RED, SP_RGB_BLUE, SP_RGB_TEAL, SP_RGB_GOLD, 0xd8dce0, 0xa05a40};
    sp_builder *builder = &plan->town->builder;
    int columns = (int)fmin(lot->size.x / 3.2, 7);
    for (int i = 0; i < columns; i++) {
        sp_vec2 place = sp_lot_point(lot, 3.2 * (i - (columns - 1) / 2.0), 0);
        for (int level = sp_build_count(builder, -1, 2); level >= 0; level--) {
            sp_town_add_part(plan->town, (sp_fixture){"Container", sp_at_height(place, y + level * container_size.y),
                                                      container_size, SP_BUILD_PICK(builder, paints), SP_PAINTING_RIBS,
                                                      .solid = true, .turn_deg = {0, sp_lot_yaw_deg(lot), 0}});
        }
    }
}

/// A frame on the boulevard's centre line that faces the sea.
static sp_lot frame_at(const sp_plan *plan, double column)
{
    sp_vec2 along =
        sp_vec2_towards(sp_island_place(&plan->land, column - 0.02, 0), sp_island_place(&plan->land, column + 0.02, 0));
    return (sp_lot){sp_island_place(&plan->land, column, 0), sp_vec2_right(along)};
}

static void build_crane(sp_town *town, sp_vec3 foot, double yaw_deg)
{
    static const sp_fixture parts[] = {
        {"Leg", {-6, 0, -7}, {1, 24, 1}, SP_RGB_RED, .solid = true},
        {"Leg", {6, 0, -7}, {1, 24, 1}, SP_RGB_RED, .solid = true},
        {"Leg", {-6, 0, 7}, {1, 24, 1}, SP_RGB_RED, .solid = true},
        {"Leg", {6, 0, 7}, {1, 24, 1}, SP_RGB_RED, .solid = true},
        {"Brace", {-6, 10, 0}, {0.8, 0.9, 14}, .color = SP_RGB_RED},
        {"Brace", {6, 10, 0}, {0.8, 0.9, 14}, .color = SP_RGB_RED},
        {"Beam", {0, 24, -7}, {13, 1.3, 1.2}, .color = SP_RGB_RED},
        {"Beam", {0, 24, 7}, {13, 1.3, 1.2}, .color = SP_RGB_RED},
        {"Boom", {0, 25.3, 11}, {3, 1.7, 54}, .color = SP_RGB_CREAM},
        {"Winch house", {0, 27, -8}, {5, 3.4, 8}, .color = SP_RGB_RED},
        {"Cab", {0, 22.8, 18}, {2.4, 2.5, 3}, .color = SP_RGB_SLATE},
    };
    sp_entity crane = sp_town_place(town, "Crane", foot, yaw_deg);
    for (size_t i = 0; i < SP_COUNT(parts); i++) {
        sp_build_part(&town->builder, crane, parts[i]);
    }
}

static void build_docks(sp_plan *plan, double first, double last)
{
    const int berths = 4;
    const double y = SP_STREET_LEVEL + SP_KERB_HEIGHT - 0.03;
    sp_lot middle = frame_at(plan, (first + last) / 2);
    double half = sp_vec2_distance(frame_at(plan, first).centre, frame_at(plan, last).centre) / 2;
    sp_ring outline = {0};
    for (int i = 0; i <= 8; i++) {
        sp_lot frame = frame_at(plan, sp_lerp(first, last, i / 8.0));
        sp_array_push(&outline, sp_lot_point(&frame, 0, 12));
    }
    sp_array_push(&outline, sp_lot_point(&middle, half, QUAY_DEPTH));
    sp_array_push(&outline, sp_lot_point(&middle, -half, QUAY_DEPTH));
    sp_region quay = {0};
    sp_region_add_outline(&quay, outline.items, outline.count);
    sp_town_add_plots(plan->town, "Quay", &quay, y, SP_COVER_CONCRETE, 12);
    sp_ground_set(&plan->town->ground, &quay, 0, (sp_soil){-1, 0x8c8c8c, 0});
    for (int i = 0; i < berths; i++) {
        double x = half * (2 * (i + 0.5) / berths - 1);
        if (i > 0) {
            build_crane(plan->town, sp_at_height(sp_lot_point(&middle, x, QUAY_DEPTH - 10), y),
                        sp_lot_yaw_deg(&middle));
        }
        for (int row = 0; row < 2; row++) {
            sp_plan_stack_containers(
                plan, &(sp_lot){sp_lot_point(&middle, x, 58 + 26 * row), middle.forward, {half / 3, 12}}, y);
        }
    }
    sp_region_deinit(&quay);
    sp_array_deinit(&outline);
}

static void build_pier(sp_plan *plan, double column)
{
    static const sp_vec2 shape[] = {{-4, 12}, {4, 12}, {4, -36}, {16, -36}, {16, 0}, {-16, 0}, {-16, -36}, {-4, -36}};
    const double y = SP_STREET_LEVEL + SP_KERB_HEIGHT - 0.03;
    sp_town *town = plan->town;
    sp_lot frame = frame_at(plan, column);
    sp_vec2 outline[SP_COUNT(shape)];
    for (size_t i = 0; i < SP_COUNT(shape); i++) {
        outline[i] = sp_lot_point(&frame, shape[i].x, shape[i].y + (i < 2 ? 0 : PIER_LENGTH));
    }
    sp_region deck = {0};
    sp_region_add_outline(&deck, outline, SP_COUNT(outline));
    sp_town_add_plots(town, "Pier", &deck, y, SP_COVER_PLANKS, 0.5);
    sp_ground_set(&town->ground, &deck, 3, (sp_soil){-1, 0, 0});
    sp_region_deinit(&deck);
    for (int out = 42; out < PIER_LENGTH; out += 14) {
        for (int side = -1; side <= 1; side += 2) {
            sp_vec3 foot = sp_at_height(sp_lot_point(&frame, side * (out > PIER_LENGTH - 36 ? 15.4 : 3.4), out), y);
            sp_town_add_part(
                town, (sp_fixture){
                          "Pile", sp_vec3_add_scaled(foot, SP_UP, -10), {0.6, 9.8, 0.6}, SP_RGB_BARK, .solid = true});
            if (out / 14 % 2 == (side > 0)) {
                sp_entity group = sp_town_group_at(town, &foot);
                sp_prop_lamp(&town->builder, group, foot);
            }
        }
    }
    sp_building pavilion = sp_building_defaults;
    pavilion.style = SP_STYLE_SHOP;
    pavilion.footprint.size = (sp_vec2){15, 12};
    pavilion.storeys = 1;
    pavilion.roof = SP_ROOF_HIPPED;
    pavilion.foundation = 0;
    sp_town_add_building(town, "Pavilion", sp_at_height(sp_lot_point(&frame, 0, PIER_LENGTH - 14), y),
                         sp_vec2_scale(frame.forward, -1), &pavilion);
    sp_clearance_take(&town->clearance,
                      (sp_lot){sp_lot_point(&frame, 0, PIER_LENGTH / 2), frame.forward, {14, PIER_LENGTH}});
}

static void put_up_parasol(sp_plan *plan, sp_vec2 place)
{
    static const sp_painting cloths[] = {SP_PAINTING_RED_AWNING, SP_PAINTING_TEAL_AWNING, SP_PAINTING_BLUE_AWNING,
                                         SP_PAINTING_GOLD_AWNING};
    sp_town *town = plan->town;
    double y = sp_ground_height(&town->ground, place);
    if (y < 0.5 || sp_island_to_river(&plan->land, place) < 15 ||
        !sp_clearance_is_free(&town->clearance, &(sp_lot){place, {0, 1}, {4, 4}})) {
        return;
    }
    sp_clearance_take(&town->clearance, (sp_lot){place, {0, 1}, {4, 4}});
    sp_entity parasol = sp_town_place(town, "Parasol", sp_at_height(place, y), sp_build_count(&town->builder, -40, 40));
    sp_painting cloth = SP_BUILD_PICK(&town->builder, cloths);
    sp_build_part(&town->builder, parasol,
                  (sp_fixture){"Pole", {0, -0.3, 0}, {0.06, 2.6, 0.06}, .color = SP_RGB_CREAM});
    sp_build_part(
        &town->builder, parasol,
        (sp_fixture){"Shade", {0, 2.15, 0}, {2.8, 0.6, 2.8}, .texture = cloth, .shape = SP_PRIMITIVE_PYRAMID});
    sp_build_part(&town->builder, parasol,
                  (sp_fixture){"Lounger", {0.9, 0, 0.6}, {0.7, 0.28, 1.9}, .texture = cloth, .solid = true});
}

void sp_plan_shore(sp_plan *plan)
{
    const sp_island *land = &plan->land;
    sp_builder *builder = &plan->town->builder;
    build_pier(plan, land->downtown_column + 0.5 - 0.8 * land->towards_docks);
    for (int column = 0; column < land->columns; column++) {
        if (plan->quarters.items[column].kind != SP_DISTRICT_INDUSTRY) {
            for (int i = 0; i < 22; i++) {
                sp_lot frame = frame_at(plan, column + sp_random_unit(&builder->random));
                put_up_parasol(plan, sp_lot_point(&frame, 0, sp_build_between(builder, 38, 72)));
            }
        } else if (column != land->river_column) {
            build_docks(plan, column + 0.12, column + 0.88);
        }
    }
}
