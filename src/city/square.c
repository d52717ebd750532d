#include "city/square.h"

#include "city/props.h"

static void build_clock_tower(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    static const sp_fixture parts[] = {
        {"Plinth", {0, 0, 0}, {5, 3.5, 5}, SP_RGB_STONE, SP_PAINTING_MASONRY, .solid = true},
        {"Door", {0, 0, 2.5}, {2.2, 2.8, 0.12}, SP_RGB_TEAL, .texture = SP_PAINTING_DOOR},
        {"Ledge", {0, 3.5, 0}, {5.4, 0.3, 5.4}, .color = SP_RGB_CREAM},
        {"Shaft", {0, 3.8, 0}, {4, 8, 4}, 0xdc9070, SP_PAINTING_MASONRY, .solid = true},
        {"Slits", {0, 6, 0}, {0.6, 4, 4.04}, .color = SP_RGB_IRON},
        {"Slits", {0, 6, 0}, {4.04, 4, 0.6}, .color = SP_RGB_IRON},
        {"Ledge", {0, 11.8, 0}, {4.9, 0.4, 4.9}, .color = SP_RGB_CREAM},
        {"Clock", {0, 12.2, 0}, {4.2, 4.2, 4.2}, .texture = SP_PAINTING_CLOCK},
        {"Cornice", {0, 16.4, 0}, {5.1, 0.4, 5.1}, .color = SP_RGB_CREAM},
        {"Spire", {0, 16.8, 0}, {4.8, 5, 4.8}, 0x6cb4a0, SP_PAINTING_ROOF, .shape = SP_PRIMITIVE_PYRAMID},
        {"Finial", {0, 21.4, 0}, {0.7, 0.7, 0.7}, SP_RGB_GOLD, .shape = SP_PRIMITIVE_SPHERE, .glossy = true},
    };
    sp_entity tower = sp_build_group(builder, parent, "Clock tower", foot, 180);
    for (size_t i = 0; i < SP_COUNT(parts); i++) {
        sp_build_part(builder, tower, parts[i]);
    }
}

static void build_stall(sp_builder *builder, sp_entity square, sp_vec3 foot, double yaw_deg)
{
    static const sp_painting cloths[] = {SP_PAINTING_RED_AWNING, SP_PAINTING_TEAL_AWNING, SP_PAINTING_BLUE_AWNING,
                                         SP_PAINTING_GOLD_AWNING};
    static const sp_rgb produce[] = {0xe8583f, 0xf5a83c, 0x9cc257, 0xf2d455, 0xa070b8};
    sp_entity stall = sp_build_group(builder, square, "Stall", foot, yaw_deg);
    sp_build_part(builder, stall,
                  (sp_fixture){"Counter", {0, 0, 0}, {3, 0.85, 1.6}, SP_RGB_WOOD, SP_PAINTING_PLANKS, .solid = true});
    sp_build_part(builder, stall,
                  (sp_fixture){"Canopy",
                               {0, 2.3, 0},
                               {3.85, 1.1, 3.15},
                               .texture = SP_BUILD_PICK(builder, cloths),
                               .shape = SP_PRIMITIVE_PYRAMID});
    for (int side = -1; side <= 1; side += 2) {
        sp_build_part(builder, stall,
                      (sp_fixture){"Pole", {1.4 * side, 0.85, 0}, {0.08, 1.45, 0.08}, .color = SP_RGB_BARK});
        sp_build_part(builder, stall,
                      (sp_fixture){"Produce",
                                   {0.66 * side, 0.85, 0},
                                   {1.2, 0.2, 1.3},
                                   SP_BUILD_PICK(builder, produce),
                                   .texture = SP_PAINTING_FOLIAGE});
    }
}

void sp_town_square(sp_builder *builder, sp_entity block)
{
    // On the corner that the player sees from the start, far enough off for all of it to be in view.
    build_clock_tower(builder, block, (sp_vec3){12, 0, -10});
    for (int i = 0; i < 3; i++) {
        build_stall(builder, block, (sp_vec3){-11 + 6 * i, 0, -12}, 0);
        build_stall(builder, block, (sp_vec3){-11 + 6 * i, 0, -3}, 0);
        build_stall(builder, block, (sp_vec3){12, 0, 1 + 6 * i}, 90);
        sp_vec3 tree = {-13 + 8 * i, 0, 11};
        sp_prop_tree(builder, block, tree, sp_build_between(builder, 7, 9));
        sp_prop_bench(builder, block, (sp_vec3){tree.x, 0, tree.z - 1.2}, 180);
    }
}
