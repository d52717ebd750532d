// A corner shop: shelves along the walls, fruit and an aisle in the middle, and the counter at the back.
#include "city/rooms/furnishing.h"

#define HALF_WIDTH 5.0
#define HALF_DEPTH 5.5

enum {
    FITTINGS = 0xf0ece4,
    TUBE = 0xfff6e4,
};

static const sp_rgb labels[] = {SP_RGB_RED, SP_RGB_TEAL, SP_RGB_BLUE, SP_RGB_GOLD,
                                0xe8844c,   0x8c64b4,    0x78b050,    0xe87890};

/// Each shelf has two lines of goods, in rows of boxes or of bottles.
static void stock_goods(sp_builder *builder, sp_entity shelves, double level)
{
    for (int side = -1; side <= 1; side += 2) {
        bool are_bottles = sp_build_chance(builder, 0.3);
        sp_rgb color = SP_BUILD_PICK(builder, labels);
        double height = sp_build_count(builder, 18, are_bottles ? 24 : 33) / 100.0;
        int count = are_bottles ? 4 : sp_build_count(builder, 3, 4);
        double pitch = 0.8 / count;
        sp_vec3 size = {are_bottles ? 0.11 : pitch - 0.04, height, are_bottles ? 0.11 : 0.22};
        for (int i = 0; i < count; i++) {
            sp_vec3 foot = {side * (0.03 + pitch * (i + 0.5)), level, 0.08};
            sp_build_part(builder, shelves,
                          (sp_fixture){are_bottles ? "Bottle" : "Box", foot, size, color, .glossy = are_bottles});
            sp_fixture neck = {"Neck", {foot.x, level + height, foot.z}, {0.045, 0.1, 0.045}, color};
            sp_fixture label = {
                "Label", {foot.x, level + 0.4 * height, 0.19}, {0.7 * size.x, 0.35 * height, 0.006}, SP_RGB_CREAM};
            sp_build_part(builder, shelves, are_bottles ? neck : label);
        }
    }
}

static void add_counter(sp_builder *builder, sp_vec3 place)
{
    static const sp_fixture parts[] = {
        {"Plinth", {0, 0, 0}, {3.5, 0.1, 0.66}, SP_RGB_CHARCOAL},
        {"Body", {0, 0.1, 0}, {3.6, 0.85, 0.74}, SP_RGB_TEAL, SP_PAINTING_PLANKS},
        {"Top", {0, 0.95, 0}, {3.76, 0.07, 0.9}, SP_RGB_OAK},
        {"Till", {-0.7, 1.02, 0}, {0.46, 0.14, 0.4}, SP_RGB_CHARCOAL},
        {"Keys", {-0.7, 1.16, 0.04}, {0.38, 0.2, 0.14}, SP_RGB_SLATE},
        {"Jar", {0.9, 1.01, 0.1}, {0.24, 0.26, 0.24}, 0xe87890, .shape = SP_PRIMITIVE_SPHERE, .glossy = true},
        {"Jar", {1.2, 1.01, 0.1}, {0.24, 0.26, 0.24}, SP_RGB_GOLD, .shape = SP_PRIMITIVE_SPHERE, .glossy = true},
        {"Jar", {1.5, 1.01, 0.1}, {0.24, 0.26, 0.24}, 0x78b050, .shape = SP_PRIMITIVE_SPHERE, .glossy = true},
        {"Papers", {-1.45, 1.02, 0.1}, {0.34, 0.09, 0.44}, SP_RGB_CREAM, .turn_deg = {0, 10, 0}},
        {0},
    };
    sp_entity counter = sp_room_piece(builder, "Counter", place, 180, parts, &(sp_vec3){3.7, 1.02, 0.85});
    sp_fixture display = {"Display", {-0.7, 1.24, 0.115}, {0.3, 0.08, 0.01}, SP_RGB_CHARCOAL};
    sp_room_glow(builder, sp_build_part(builder, counter, display), 0x70f0a0, 1);
    sp_vec3 behind = sp_vec3_add(place, (sp_vec3){-0.3, 0, 0.95});
    sp_entity keeper = sp_build_model(builder, SP_NO_ENTITY, "Shopkeeper", "pedestrian_4", behind, 180);
    sp_build_component(builder, keeper, "GtaCharacter");
}

static void add_fruit(sp_builder *builder, sp_vec3 place)
{
    static const sp_rgb fruits[] = {0xd84038, 0xf09030, 0x90c048, 0xf0d048};
    static const sp_fixture parts[] = {{"Stand", {0, 0, 0}, {1.3, 0.62, 1.3}, SP_RGB_WOOD, SP_PAINTING_PLANKS}, {0}};
    sp_entity stand = sp_room_piece(builder, "Fruit stand", place, 0, parts, &(sp_vec3){1.4, 0.9, 1.4});
    for (size_t i = 0; i < SP_COUNT(fruits); i++) {
        sp_vec3 tray = {i % 2 ? 0.35 : -0.35, 0.62, i < 2 ? -0.35 : 0.35};
        sp_build_part(builder, stand, (sp_fixture){"Tray", tray, {0.66, 0.14, 0.66}, SP_RGB_OAK});
        for (int row = -1; row <= 1; row++) {
            for (int column = -1; column <= 1; column++) {
                sp_vec3 foot =
                    sp_vec3_add(tray, (sp_vec3){0.19 * column, row == 0 && column == 0 ? 0.15 : 0.09, 0.19 * row});
                sp_build_part(builder, stand,
                              (sp_fixture){"Fruit", foot, {0.19, 0.18, 0.19}, fruits[i], .shape = SP_PRIMITIVE_SPHERE});
            }
        }
    }
}

static void add_strip_light(sp_builder *builder, double x, double z)
{
    static const sp_fixture parts[] = {{"Housing", {0, -0.08, 0}, {0.36, 0.08, 1.9}, SP_RGB_STEEL}, {0}};
    sp_entity light = sp_room_piece(builder, "Strip light", (sp_vec3){x, SP_ROOM_HEIGHT, z}, 0, parts, NULL);
    sp_room_glow(builder, sp_build_part(builder, light, (sp_fixture){"Tube", {0, -0.12, 0}, {0.26, 0.04, 1.8}, TUBE}),
                 TUBE, 2);
    sp_room_light(builder, light, (sp_vec3){0, -1.1, 0}, TUBE, 0.6, 7.5);
}

static void add_sign(sp_builder *builder, sp_vec3 place, double yaw_deg, sp_painting painting)
{
    sp_vec2 size = sp_painting_info_of(painting)->size;
    const sp_fixture parts[] = {{"Board", {0, 2.65, 0.03}, {0.7 * size.x / size.y, 0.7, 0.06}, .texture = painting},
                                {0}};
    sp_room_piece(builder, "Sign", place, yaw_deg, parts, NULL);
}

void sp_room_furnish_shop(sp_builder *builder)
{
    sp_room_build_shell(
        builder, &(sp_room_shell){2 * HALF_WIDTH, 2 * HALF_DEPTH, 0xd8ccb8, 0xb8d8c8, SP_RGB_TEAL, SP_PAINTING_PAVING});
    add_counter(builder, (sp_vec3){0, 0, HALF_DEPTH - 2.2});
    for (int i = -1; i <= 1; i++) {
        sp_room_shelves(builder, (sp_vec3){1.82 * i, 0, HALF_DEPTH - 0.25}, 180, 5, SP_RGB_WALNUT, stock_goods);
        sp_room_shelves(builder, (sp_vec3){HALF_WIDTH - 0.25, 0, 1.2 + 1.82 * i}, -90, 5, FITTINGS, stock_goods);
        sp_room_shelves(builder, (sp_vec3){-HALF_WIDTH + 0.25, 0, 1.2 + 1.82 * i}, 90, 5, FITTINGS, stock_goods);
    }
    sp_room_shelves(builder, (sp_vec3){-2.2, 0, 0.4}, 90, 3, FITTINGS, stock_goods);
    sp_room_shelves(builder, (sp_vec3){-2.65, 0, 0.4}, -90, 3, FITTINGS, stock_goods);
    add_fruit(builder, (sp_vec3){2.3, 0, 0.6});
    add_sign(builder, (sp_vec3){0, 0, HALF_DEPTH}, 180, SP_PAINTING_MARKET_SIGN);
    add_sign(builder, (sp_vec3){HALF_WIDTH, 0, 1.2}, -90, SP_PAINTING_DELI_SIGN);
    add_sign(builder, (sp_vec3){-HALF_WIDTH, 0, 1.2}, 90, SP_PAINTING_BAKERY_SIGN);
    sp_room_rug(builder, (sp_vec3){0, 0, 1.4}, (sp_vec2){2.2, 2.4}, 0x9c4438, SP_RGB_RED);
    for (int side = -1; side <= 1; side += 2) {
        sp_room_window(builder, (sp_vec3){side * 2.8, 0, -HALF_DEPTH}, 0, 2.8, 0);
        sp_room_plant(builder, (sp_vec3){side * (HALF_WIDTH - 1.1), 0, HALF_DEPTH - 0.8});
        add_strip_light(builder, side * 2.2, 2.4);
        add_strip_light(builder, side * 2.2, -2.4);
    }
    sp_room_picture(builder, (sp_vec3){HALF_WIDTH, 0, -3.4}, -90, 0xf0c890, SP_RGB_HEDGE);
    sp_room_picture(builder, (sp_vec3){-HALF_WIDTH, 0, -3.4}, 90, 0x9cc8e0, SP_RGB_TERRACOTTA);
}
