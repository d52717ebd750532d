// A loft: a kitchen and a table on one side, and a sitting area and a bed on the other.
#include "city/rooms/furnishing.h"

#define HALF_WIDTH 5.5
#define HALF_DEPTH 5.5

enum {
    LINEN = 0xf8f4ec,
    UPHOLSTERY = 0x3f7f88,
    CUSHION = 0x4c949c,
    CABINET = 0x5c8474,
};

static void add_lamp(sp_builder *builder, sp_vec3 place, double height, double radius)
{
    const sp_fixture parts[] = {
        {"Foot", {0, 0, 0}, {0.24, 0.04, 0.24}, SP_RGB_CHARCOAL},
        {"Stem", {0, 0, 0}, {0.035, height, 0.035}, SP_RGB_CHARCOAL},
        {0},
    };
    sp_entity lamp = sp_room_piece(builder, "Lamp", place, 0, parts, NULL);
    double size = 0.24 + height / 10;
    sp_fixture globe = {"Globe", {0, height, 0}, {size, size, size}, SP_RGB_LAMP, .shape = SP_PRIMITIVE_SPHERE};
    sp_room_glow(builder, sp_build_part(builder, lamp, globe), SP_RGB_LAMP, 1.4);
    sp_room_light(builder, lamp, (sp_vec3){0, height + size / 2, 0}, SP_RGB_LAMP, 0.6, radius);
}

static void add_pendant(sp_builder *builder, double x, double z)
{
    static const sp_fixture parts[] = {
        {"Cord", {0, -0.7, 0}, {0.02, 0.7, 0.02}, SP_RGB_CHARCOAL},
        {"Shade", {0, -0.92, 0}, {0.6, 0.3, 0.6}, SP_RGB_GOLD, .shape = SP_PRIMITIVE_PYRAMID},
        {0},
    };
    sp_entity pendant = sp_room_piece(builder, "Pendant", (sp_vec3){x, SP_ROOM_HEIGHT, z}, 0, parts, NULL);
    sp_fixture bulb = {"Bulb", {0, -1.02, 0}, {0.2, 0.2, 0.2}, SP_RGB_LAMP, .shape = SP_PRIMITIVE_SPHERE};
    sp_room_glow(builder, sp_build_part(builder, pendant, bulb), SP_RGB_LAMP, 2);
    sp_room_light(builder, pendant, (sp_vec3){0, -1.15, 0}, 0xffe4bc, 0.75, 7.5);
}

static void add_bed(sp_builder *builder, sp_vec3 place)
{
    static const sp_fixture bed[] = {
        {"Frame", {0, 0.08, 0}, {1.95, 0.26, 2.25}, SP_RGB_WALNUT},
        {"Headboard", {0, 0, -1.12}, {2.05, 1.25, 0.1}, SP_RGB_WALNUT},
        {"Footboard", {0, 0, 1.12}, {2.05, 0.5, 0.08}, SP_RGB_WALNUT},
        {"Mattress", {0, 0.34, 0}, {1.8, 0.24, 2.12}, LINEN},
        {"Duvet", {0, 0.3, 0.36}, {1.88, 0.33, 1.42}, SP_RGB_BLUE},
        {"Fold", {0, 0.3, -0.36}, {1.9, 0.35, 0.24}, LINEN},
        {"Blanket", {0, 0.28, 0.72}, {1.92, 0.37, 0.45}, SP_RGB_GOLD},
        {"Pillow", {-0.45, 0.55, -0.8}, {0.78, 0.24, 0.5}, LINEN, .shape = SP_PRIMITIVE_SPHERE},
        {"Pillow", {0.45, 0.55, -0.8}, {0.78, 0.24, 0.5}, LINEN, .shape = SP_PRIMITIVE_SPHERE},
        {0},
    };
    static const sp_fixture table[] = {
        {"Case", {0, 0, 0}, {0.55, 0.58, 0.45}, SP_RGB_WALNUT},
        {"Drawer", {0, 0.34, 0.225}, {0.47, 0.18, 0.02}, SP_RGB_OAK},
        {"Drawer", {0, 0.1, 0.225}, {0.47, 0.18, 0.02}, SP_RGB_OAK},
        {0},
    };
    sp_room_piece(builder, "Bed", place, 180, bed, &(sp_vec3){2, 0.65, 2.3});
    for (int side = -1; side <= 1; side += 2) {
        sp_vec3 beside = sp_vec3_add(place, (sp_vec3){side * 1.45, 0, 0.85});
        sp_room_piece(builder, "Bedside table", beside, 180, table, &(sp_vec3){0.55, 0.58, 0.45});
        add_lamp(builder, sp_vec3_add(beside, (sp_vec3){0, 0.58, -0.05}), 0.22, 3);
    }
}

static void add_sofa(sp_builder *builder, sp_vec3 place, double yaw_deg, int seats)
{
    double width = 0.75 * seats;
    const sp_fixture parts[] = {
        {"Plinth", {0, 0, 0}, {width + 0.2, 0.1, 0.75}, SP_RGB_CHARCOAL},
        {"Base", {0, 0.1, 0}, {width, 0.22, 0.88}, UPHOLSTERY},
        {"Back", {0, 0.1, -0.38}, {width, 0.75, 0.16}, UPHOLSTERY},
        {"Arm", {-width / 2 - 0.1, 0.1, 0}, {0.2, 0.55, 0.92}, UPHOLSTERY},
        {"Arm", {width / 2 + 0.1, 0.1, 0}, {0.2, 0.55, 0.92}, UPHOLSTERY},
        {"Pillow", {0.28 - width / 2, 0.48, -0.04}, {0.38, 0.38, 0.12}, SP_RGB_GOLD, .turn_deg = {-20, 20, 0}},
        {0},
    };
    sp_entity sofa = sp_room_piece(builder, seats > 1 ? "Sofa" : "Armchair", place, yaw_deg, parts,
                                   &(sp_vec3){width + 0.4, 0.85, 0.92});
    for (int i = 0; i < seats; i++) {
        double x = 0.75 * (i + 0.5) - width / 2;
        sp_build_part(builder, sofa, (sp_fixture){"Seat", {x, 0.32, 0.08}, {0.72, 0.16, 0.76}, CUSHION});
        sp_build_part(builder, sofa,
                      (sp_fixture){"Rest", {x, 0.46, -0.24}, {0.72, 0.48, 0.16}, CUSHION, .turn_deg = {-10, 0, 0}});
    }
}

static sp_entity add_table(sp_builder *builder, const char *tag, sp_vec3 place, double yaw_deg, sp_vec3 size)
{
    const sp_fixture top[] = {{"Top", {0, size.y - 0.06, 0}, {size.x, 0.06, size.z}, SP_RGB_OAK}, {0}};
    sp_entity table = sp_room_piece(builder, tag, place, yaw_deg, top, &size);
    for (int leg = 0; leg < 4; leg++) {
        sp_vec3 foot = {(leg % 2 - 0.5) * (size.x - 0.1), 0, (leg < 2 ? -0.5 : 0.5) * (size.z - 0.1)};
        sp_build_part(builder, table, (sp_fixture){"Leg", foot, {0.055, size.y - 0.06, 0.055}, SP_RGB_WALNUT});
    }
    return table;
}

static void add_dining_area(sp_builder *builder, sp_vec3 place)
{
    sp_entity table = add_table(builder, "Table", place, 0, (sp_vec3){1.7, 0.78, 1});
    sp_build_part(builder, table, (sp_fixture){"Runner", {0, 0.78, 0}, {1.5, 0.005, 0.36}, LINEN});
    sp_build_part(builder, table,
                  (sp_fixture){"Bowl", {0, 0.78, 0}, {0.4, 0.09, 0.4}, SP_RGB_BLUE, .shape = SP_PRIMITIVE_TORUS});
    sp_build_part(builder, table,
                  (sp_fixture){"Orange", {0, 0.8, 0}, {0.16, 0.15, 0.16}, 0xf09030, .shape = SP_PRIMITIVE_SPHERE});
    for (int i = 0; i < 4; i++) {
        sp_vec3 beside = sp_vec3_add(place, (sp_vec3){i % 2 ? 0.42 : -0.42, 0, i < 2 ? -0.7 : 0.7});
        sp_entity chair = add_table(builder, "Chair", beside, i < 2 ? 0 : 180, (sp_vec3){0.46, 0.47, 0.46});
        sp_build_part(builder, chair, (sp_fixture){"Back", {0, 0.47, -0.21}, {0.46, 0.46, 0.04}, SP_RGB_TERRACOTTA});
    }
}

static void add_sitting_area(sp_builder *builder)
{
    static const sp_fixture television[] = {
        {"Cabinet", {0, 0, 0}, {2.2, 0.5, 0.45}, SP_RGB_WALNUT},
        {"Front", {-0.54, 0.07, 0.225}, {1, 0.36, 0.02}, SP_RGB_OAK},
        {"Front", {0.54, 0.07, 0.225}, {1, 0.36, 0.02}, SP_RGB_OAK},
        {"Stand", {0, 0.5, 0}, {0.4, 0.14, 0.1}, SP_RGB_CHARCOAL},
        {"Set", {0, 0.62, 0}, {1.6, 0.92, 0.06}, SP_RGB_CHARCOAL},
        {0},
    };
    sp_room_rug(builder, (sp_vec3){-3.3, 0, 0.2}, (sp_vec2){3.2, 3.4}, 0x9c4438, SP_RGB_TERRACOTTA);
    add_sofa(builder, (sp_vec3){-HALF_WIDTH + 0.75, 0, 0.2}, 90, 3);
    add_sofa(builder, (sp_vec3){-2.7, 0, 1.75}, 195, 1);
    add_lamp(builder, (sp_vec3){-HALF_WIDTH + 0.7, 0, 2}, 1.5, 4.5);
    sp_entity table = add_table(builder, "Coffee table", (sp_vec3){-3.3, 0, 0.1}, 0, (sp_vec3){0.7, 0.42, 1.3});
    sp_build_part(builder, table,
                  (sp_fixture){"Book", {0, 0.42, 0.25}, {0.24, 0.04, 0.32}, SP_RGB_RED, .turn_deg = {0, 20, 0}});
    sp_build_part(builder, table, (sp_fixture){"Mug", {0.1, 0.42, -0.3}, {0.09, 0.1, 0.09}, LINEN});
    sp_entity set = sp_room_piece(builder, "Television", (sp_vec3){-3.3, 0, -HALF_DEPTH + 0.3}, 0, television,
                                  &(sp_vec3){2.2, 1.5, 0.45});
    sp_fixture screen = {"Screen", {0, 0.67, 0.03}, {1.5, 0.82, 0.01}, SP_RGB_CHARCOAL};
    sp_room_glow(builder, sp_build_part(builder, set, screen), 0x3870a8, 1);
}

static void add_kitchen(sp_builder *builder, sp_vec3 place)
{
    static const sp_fixture parts[] = {
        {"Plinth", {0, 0, -0.04}, {3.6, 0.1, 0.54}, SP_RGB_CHARCOAL},
        {"Units", {0, 0.1, 0}, {3.6, 0.78, 0.6}, 0x486a5c},
        {"Worktop", {0, 0.88, 0.02}, {3.64, 0.05, 0.66}, LINEN, .glossy = true},
        {"Tiles", {0, 0.93, -0.29}, {3.6, 0.72, 0.02}, 0xe8f0ec, SP_PAINTING_MASONRY},
        {"Cupboards", {0.6, 1.65, -0.13}, {2.4, 0.8, 0.34}, 0x486a5c},
        {"Hood", {-1.2, 1.7, -0.06}, {0.9, 0.3, 0.5}, SP_RGB_STEEL, .shape = SP_PRIMITIVE_PYRAMID},
        {"Flue", {-1.2, 1.8, -0.18}, {0.28, 2, 0.24}, SP_RGB_STEEL},
        {"Hob", {-1.2, 0.93, 0.02}, {0.75, 0.015, 0.5}, SP_RGB_CHARCOAL, .glossy = true},
        {"Pan", {-1.35, 0.945, 0.05}, {0.26, 0.16, 0.26}, SP_RGB_RED, .glossy = true},
        {"Oven", {-1.2, 0.14, 0.3}, {1.14, 0.7, 0.03}, SP_RGB_STEEL},
        {"Oven glass", {-1.2, 0.24, 0.315}, {0.85, 0.4, 0.02}, SP_RGB_CHARCOAL, .glossy = true},
        {"Sink", {0.7, 0.93, 0.04}, {0.7, 0.008, 0.42}, SP_RGB_SLATE, .glossy = true},
        {"Tap", {0.7, 0.93, -0.22}, {0.04, 0.3, 0.04}, SP_RGB_STEEL},
        {"Spout", {0.7, 1.2, -0.13}, {0.04, 0.04, 0.22}, SP_RGB_STEEL},
        {"Kettle", {1.5, 0.92, -0.05}, {0.22, 0.24, 0.22}, SP_RGB_GOLD, .shape = SP_PRIMITIVE_SPHERE, .glossy = true},
        {0},
    };
    static const sp_fixture fridge[] = {
        {"Case", {0, 0, 0}, {0.8, 1.9, 0.66}, SP_RGB_SLATE},
        {"Door", {0, 0.05, 0.34}, {0.8, 1.2, 0.05}, LINEN, .glossy = true},
        {"Door", {0, 1.28, 0.34}, {0.8, 0.62, 0.05}, LINEN, .glossy = true},
        {"Handle", {0.3, 0.8, 0.38}, {0.04, 0.85, 0.04}, SP_RGB_STEEL},
        {0},
    };
    sp_entity kitchen = sp_room_piece(builder, "Kitchen", place, 180, parts, &(sp_vec3){3.6, 0.93, 0.62});
    for (int i = 0; i < 4; i++) {
        double x = 0.6 * i - 0.3;
        sp_build_part(builder, kitchen, (sp_fixture){"Front", {x, 0.13, 0.3}, {0.56, 0.72, 0.03}, CABINET});
        sp_build_part(builder, kitchen, (sp_fixture){"Handle", {x, 0.74, 0.33}, {0.22, 0.025, 0.03}, SP_RGB_GOLD});
        sp_build_part(builder, kitchen, (sp_fixture){"Front", {x, 1.67, 0.04}, {0.56, 0.76, 0.03}, CABINET});
    }
    sp_room_piece(builder, "Fridge", sp_vec3_add(place, (sp_vec3){-2.26, 0, -0.04}), 180, fridge,
                  &(sp_vec3){0.8, 1.9, 0.7});
}

static void stock_books(sp_builder *builder, sp_entity shelves, double level)
{
    static const sp_rgb covers[] = {SP_RGB_RED, SP_RGB_TEAL, SP_RGB_BLUE, SP_RGB_GOLD, SP_RGB_CREAM, SP_RGB_SLATE};
    int count = sp_build_count(builder, 8, 14);
    double side = sp_build_chance(builder, 0.5) ? 1 : -1;
    for (int i = 0; i < count; i++) {
        double height = sp_build_count(builder, 22, 34) / 100.0;
        sp_rgb cover = SP_BUILD_PICK(builder, covers);
        sp_build_part(builder, shelves,
                      (sp_fixture){"Book", {side * (0.8 - 0.1 * i), level, 0.04}, {0.09, height, 0.24}, cover});
    }
}

void sp_room_furnish_safe_house(sp_builder *builder)
{
    sp_room_build_shell(builder, &(sp_room_shell){2 * HALF_WIDTH, 2 * HALF_DEPTH, 0xc89868, 0xe8d8c0, SP_RGB_WHITE,
                                                  SP_PAINTING_PLANKS});
    sp_build_part(builder, SP_NO_ENTITY,
                  (sp_fixture){"Painted wall",
                               {-2.9, 0.16, HALF_DEPTH},
                               {5.2, SP_ROOM_HEIGHT - 0.3, 0.02},
                               0xc07858,
                               SP_PAINTING_MASONRY});
    add_bed(builder, (sp_vec3){-2.9, 0, HALF_DEPTH - 1.2});
    sp_room_picture(builder, (sp_vec3){-2.9, 0, HALF_DEPTH - 0.01}, 180, 0xf0c890, SP_RGB_TEAL);
    add_sitting_area(builder);
    add_kitchen(builder, (sp_vec3){HALF_WIDTH - 1.85, 0, HALF_DEPTH - 0.31});
    sp_room_rug(builder, (sp_vec3){3, 0, 1.6}, (sp_vec2){3.2, 2.8}, 0x34588c, 0x7ca0c0);
    add_dining_area(builder, (sp_vec3){3, 0, 1.6});
    sp_room_shelves(builder, (sp_vec3){HALF_WIDTH - 0.25, 0, -1.2}, -90, 5, SP_RGB_OAK, stock_books);
    sp_room_window(builder, (sp_vec3){HALF_WIDTH, 0, 2.2}, -90, 2, SP_RGB_GOLD);
    sp_room_window(builder, (sp_vec3){-HALF_WIDTH, 0, 0.2}, 90, 2, SP_RGB_GOLD);
    sp_room_window(builder, (sp_vec3){3, 0, -HALF_DEPTH}, 0, 2, SP_RGB_GOLD);
    sp_room_picture(builder, (sp_vec3){-HALF_WIDTH, 0, 3.6}, 90, 0x9cc8e0, SP_RGB_HEDGE);
    sp_room_picture(builder, (sp_vec3){-HALF_WIDTH, 0, -3.2}, 90, 0xe8a088, SP_RGB_SLATE);
    sp_room_plant(builder, (sp_vec3){0.2, 0, HALF_DEPTH - 0.7});
    sp_room_plant(builder, (sp_vec3){HALF_WIDTH - 0.8, 0, -HALF_DEPTH + 0.9});
    add_pendant(builder, 3, 1.6);
    add_pendant(builder, -3.3, 0.1);
    add_pendant(builder, 3, -3);
    sp_build_component(builder, sp_build_group(builder, SP_NO_ENTITY, "Save point", (sp_vec3){-0.6, 0, 1.6}, 0),
                       "SavePoint");
}
