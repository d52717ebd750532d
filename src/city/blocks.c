#include "city/blocks.h"

#include "city/buildings.h"
#include "city/layout.h"
#include "city/park.h"
#include "city/props.h"
#include "city/square.h"
#include "city/streets.h"

#include <stdio.h>

typedef enum district {
    GARDENS,
    TERRACES,
    PARADE,
    CENTRE,
    PARK,
    SQUARE,
} district;

static const char *const district_names[] = {"Gardens", "Terraces", "Parade", "Centre", "Park", "Square"};

/// Rows run from -Z to +Z, and columns from -X to +X.
static const district plan[SP_TOWN_BLOCKS][SP_TOWN_BLOCKS] = {
    {GARDENS, TERRACES, TERRACES, GARDENS},
    {PARADE, PARK, CENTRE, TERRACES},
    {TERRACES, SQUARE, CENTRE, TERRACES},
    {GARDENS, PARADE, TERRACES, GARDENS},
};

static const struct zoning {
    int fewest_storeys, most_storeys;
    double shop_share;
} zonings[] = {
    [TERRACES] = {2, 3, 0.2},
    [PARADE] = {3, 5, 1},
    [CENTRE] = {3, 6, 1},
};

/// Each side of a block has a row this long and deep; the next side's row fills the rest of its length.
enum {
    ROW_BAYS = 8,
    ROW_DEPTH_BAYS = 4,
};

/// A lot in the row that faces `yaw_deg`, from `first_bay` on.
static sp_lot lot_in_row(double yaw_deg, int first_bay, int bays)
{
    bool on_corner = first_bay == 0;
    double setback = on_corner ? 0 : 0.4;
    sp_vec3 centre = {(first_bay + bays / 2.0) * SP_BAY - SP_TOWN_TO_FRONT, 0,
                      SP_TOWN_TO_FRONT - ROW_DEPTH_BAYS * SP_BAY / 2 - setback};
    return (sp_lot){sp_build_turned(centre, yaw_deg), yaw_deg, bays, ROW_DEPTH_BAYS, .on_corner = on_corner};
}

static void build_on(sp_builder *builder, sp_entity block, sp_lot lot, district kind)
{
    const struct zoning *zoning = &zonings[kind];
    lot.storeys = sp_build_count(builder, zoning->fewest_storeys, zoning->most_storeys);
    // Towers keep to the side away from the park, where they rise behind the shops.
    if (kind == CENTRE && lot.on_corner && lot.centre.x > 0) {
        lot.storeys += sp_build_count(builder, 6, 10);
        sp_building_tower(builder, block, &lot);
    } else if (sp_build_chance(builder, zoning->shop_share)) {
        sp_building_shop(builder, block, &lot);
    } else {
        sp_building_house(builder, block, &lot);
    }
}

static void build_rows(sp_builder *builder, sp_entity block, district kind)
{
    int number = sp_build_count(builder, 0, 999);
    for (int yaw = 0; yaw < 360; yaw += 90) {
        int split = sp_build_count(builder, 3, 5);
        sp_lot lots[] = {lot_in_row(yaw, 0, split), lot_in_row(yaw, split, ROW_BAYS - split)};
        for (size_t i = 0; i < SP_COUNT(lots); i++) {
            lots[i].number = number++;
            build_on(builder, block, lots[i], kind);
        }
    }
}

/// A quarter of a block, on the corner at -X and +Z before it is turned.
static void build_garden(sp_builder *builder, sp_entity block, double yaw_deg, int number)
{
    const double half = SP_TOWN_TO_FRONT / 2;
    sp_entity garden =
        sp_build_group(builder, block, "Garden", sp_build_turned((sp_vec3){-half, 0, half}, yaw_deg), yaw_deg);
    sp_lot lot = {.bays_wide = 3, .bays_deep = 3, .storeys = number % 3 ? 2 : 1, .number = number};
    sp_building_house(builder, garden, &lot);
    sp_build_part(
        builder, garden,
        (sp_part){
            "Path", {0, 0.03, 6.75}, {2.4, 0, 4.5}, SP_RGB_PAVING, SP_PAINTING_PAVING, .shape = SP_PRIMITIVE_PLANE});
    sp_prop_hedge(builder, garden, (sp_vec3){-5.2, 0, half - 0.4}, (sp_vec3){7.6, 1, 0.8});
    sp_prop_hedge(builder, garden, (sp_vec3){5.2, 0, half - 0.4}, (sp_vec3){7.6, 1, 0.8});
    sp_prop_hedge(builder, garden, (sp_vec3){0.4 - half, 0, -0.4}, (sp_vec3){0.8, 1, 2 * half - 0.8});
    sp_prop_tree(builder, garden, (sp_vec3){half - 0.5, 0, 4}, sp_build_between(builder, 6, 8.5));
}

static void build_gardens(sp_builder *builder, sp_entity block)
{
    sp_build_part(builder, block,
                  (sp_part){"Lawn",
                            {0, 0.015, 0},
                            {2 * SP_TOWN_TO_FRONT, 0, 2 * SP_TOWN_TO_FRONT},
                            SP_RGB_GRASS,
                            SP_PAINTING_GRASS,
                            .shape = SP_PRIMITIVE_PLANE});
    int number = sp_build_count(builder, 0, 999);
    for (int yaw = 0; yaw < 360; yaw += 90) {
        build_garden(builder, block, yaw, number++);
    }
}

static void build_block(sp_builder *builder, int column, int row)
{
    district kind = plan[row][column];
    char tag[32];
    snprintf(tag, sizeof tag, "%s %c%d", district_names[kind], 'A' + column, row + 1);
    sp_vec3 centre = {sp_town_block_centre(column), SP_TOWN_KERB_HEIGHT, sp_town_block_centre(row)};
    sp_entity block = sp_build_group(builder, SP_NO_ENTITY, tag, centre, 0);
    sp_town_pavement(builder, block);
    sp_town_furniture(builder, block, kind == PARADE || kind == CENTRE);
    if (kind == PARK) {
        sp_town_park(builder, block);
    } else if (kind == SQUARE) {
        sp_town_square(builder, block);
    } else if (kind == GARDENS) {
        build_gardens(builder, block);
    } else {
        build_rows(builder, block, kind);
    }
}

void sp_town_blocks(sp_builder *builder)
{
    for (int row = 0; row < SP_TOWN_BLOCKS; row++) {
        for (int column = 0; column < SP_TOWN_BLOCKS; column++) {
            build_block(builder, column, row);
        }
    }
}
