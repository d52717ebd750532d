#include "city/buildings.h"

#include "city/layout.h"

#define FASCIA_HEIGHT 1.0
#define CORNICE_HEIGHT 0.4

/// A building as it goes up, one layer on another.
typedef struct building_site {
    sp_builder *builder;
    sp_entity building;
    double width, depth;
    double top; ///< The height reached so far.
} building_site;

typedef struct building_livery {
    sp_rgb paint;
    sp_painting awning;
} building_livery;

static const building_livery liveries[] = {
    {SP_RGB_RED, SP_PAINTING_RED_AWNING},
    {SP_RGB_TEAL, SP_PAINTING_TEAL_AWNING},
    {SP_RGB_GOLD, SP_PAINTING_GOLD_AWNING},
    {SP_RGB_BLUE, SP_PAINTING_BLUE_AWNING},
};

/// More than a block has lots, so that no two on one block are alike.
static const struct wall {
    sp_rgb color;
    sp_painting texture;
} walls[] = {
    {0xffe2a0, SP_PAINTING_PLASTER}, {0xf8b094, SP_PAINTING_BRICK},   {0xc4e4d4, SP_PAINTING_PLASTER},
    {0xfff4e0, SP_PAINTING_PLASTER}, {0xffc4ac, SP_PAINTING_PLASTER}, {0xcce0f0, SP_PAINTING_PLASTER},
    {0xffdcb4, SP_PAINTING_BRICK},   {0xf4d0d4, SP_PAINTING_PLASTER}, {0xe89c88, SP_PAINTING_BRICK},
};

static building_site open_site(sp_builder *builder, sp_entity block, const char *tag, const sp_lot *lot)
{
    return (building_site){
        .builder = builder,
        .building = sp_build_group(builder, block, tag, lot->centre, lot->yaw_deg),
        .width = lot->bays_wide * SP_BAY,
        .depth = lot->bays_deep * SP_BAY,
    };
}

static void add(const building_site *site, sp_part part)
{
    sp_build_part(site->builder, site->building, part);
}

/// Lays a slab on what has been built. It juts out past the walls by `overhang`.
static void stack(building_site *site, double height, double overhang, sp_part part)
{
    part.foot = (sp_vec3){0, site->top, 0};
    part.size = (sp_vec3){site->width + 2 * overhang, height, site->depth + 2 * overhang};
    add(site, part);
    site->top += height;
}

static void stack_storeys(building_site *site, int storeys, struct wall wall)
{
    stack(site, storeys * SP_STOREY, 0,
          (sp_part){"Walls", .color = wall.color, .texture = wall.texture, .solid = true});
    stack(site, CORNICE_HEIGHT, 0.35, (sp_part){"Cornice", .color = SP_RGB_CREAM, .solid = true});
}

static void add_pitched_roof(building_site *site)
{
    static const sp_rgb tiles[] = {SP_RGB_TERRACOTTA, 0xb85f48, 0xd98a5c, SP_RGB_SLATE};
    double height = 0.33 * fmin(site->width, site->depth);
    double side = sp_build_chance(site->builder, 0.5) ? 1 : -1;
    add(site, (sp_part){"Chimney",
                        {side * site->width / 4, site->top, 1},
                        {0.8, 0.95 * height, 1.1},
                        0xc99078,
                        .texture = SP_PAINTING_MASONRY});
    sp_rgb color = SP_BUILD_PICK(site->builder, tiles);
    stack(site, height, 0.55,
          (sp_part){"Roof", .color = color, .texture = SP_PAINTING_ROOF, .shape = SP_PRIMITIVE_PYRAMID});
}

static void add_water_tank(const building_site *site, double x, double z)
{
    add(site, (sp_part){"Tank stand", {x, site->top, z}, {1.4, 1, 1.4}, SP_RGB_IRON, .solid = true});
    add(site,
        (sp_part){"Water tank", {x, site->top + 1, z}, {2, 2, 2}, SP_RGB_WOOD, SP_PAINTING_PLANKS, .solid = true});
    add(site,
        (sp_part){"Tank lid", {x, site->top + 3, z}, {2.4, 0.9, 2.4}, SP_RGB_SLATE, .shape = SP_PRIMITIVE_PYRAMID});
}

static void add_flat_roof(building_site *site)
{
    stack(site, 0.1, -0.2, (sp_part){"Roof", .color = 0x9a9ca0, .solid = true});
    double x = (sp_build_chance(site->builder, 0.5) ? 1 : -1) * site->width / 4;
    double z = sp_build_between(site->builder, -2, 2);
    add(site,
        (sp_part){"Stairhead", {x, site->top, z}, {2.6, 2.2, 3.4}, SP_RGB_STONE, SP_PAINTING_MASONRY, .solid = true});
    if (sp_build_chance(site->builder, 0.4)) {
        add_water_tank(site, -x, -z);
    } else {
        add(site,
            (sp_part){"Vent", {-x, site->top, -z}, {1.8, 0.9, 1.2}, SP_RGB_STEEL, SP_PAINTING_PLANKS, .solid = true});
    }
}

/// It takes the place of the window in one bay of the front, and returns that bay's X.
static double add_door(const building_site *site, int bay, double width, sp_rgb color)
{
    double x = (bay + 0.5) * SP_BAY - site->width / 2;
    add(site, (sp_part){"Door", {x, 0, site->depth / 2}, {width, 2.85, 0.12}, color, .texture = SP_PAINTING_DOOR});
    return x;
}

/// Dresses the side that faces `yaw_deg`, which is `length` long and `distance` from the building's middle.
static void add_frontage(const building_site *site, double yaw_deg, double length, double distance, sp_painting awning,
                         sp_painting sign)
{
    add(site, (sp_part){"Sign",
                        sp_build_turned((sp_vec3){0, SP_SHOP_HEIGHT + 0.17, distance + 0.1}, yaw_deg),
                        {2.8, 0.7, 0.08},
                        .texture = sign,
                        .turn_deg = {0, yaw_deg, 0}});
    if (awning == SP_PAINTING_NONE) {
        return;
    }
    add(site, (sp_part){"Awning",
                        sp_build_turned((sp_vec3){0, SP_SHOP_HEIGHT - 0.26, distance + 0.65}, yaw_deg),
                        {length - 0.95, 0.04, 1.4},
                        .texture = awning,
                        .turn_deg = {21, yaw_deg, 0}});
    add(site, (sp_part){"Valance",
                        sp_build_turned((sp_vec3){0, SP_SHOP_HEIGHT - 0.7, distance + 1.3}, yaw_deg),
                        {length - 0.95, 0.22, 0.03},
                        .texture = awning,
                        .turn_deg = {0, yaw_deg, 0}});
}

void sp_building_shop(sp_builder *builder, sp_entity block, const sp_lot *lot)
{
    sp_painting sign = (sp_painting)(SP_PAINTING_CAFE_SIGN + lot->number % SP_SIGN_COUNT);
    building_livery livery = liveries[(size_t)lot->number % SP_COUNT(liveries)];
    struct wall wall = walls[(size_t)lot->number % SP_COUNT(walls)];
    building_site site = open_site(builder, block, sp_painting_info_of(sign)->word, lot);
    stack(&site, SP_SHOP_HEIGHT, 0,
          (sp_part){"Shopfront", .color = SP_RGB_CREAM, .texture = SP_PAINTING_SHOPFRONT, .solid = true});
    // Two heights, so that where neighbours' fascias overlap, their tops are not in one plane.
    stack(&site, FASCIA_HEIGHT + 0.1 * lot->on_corner, 0.1, (sp_part){"Fascia", .color = livery.paint, .solid = true});
    stack_storeys(&site, lot->storeys - 1, wall);
    if (lot->storeys <= 4 && sp_build_chance(builder, 0.75)) {
        add_pitched_roof(&site);
    } else {
        add_flat_roof(&site);
    }
    add_door(&site, sp_build_count(builder, 1, lot->bays_wide - 2), 2.5, livery.paint);
    add_frontage(&site, 0, site.width, site.depth / 2, livery.awning, sign);
    if (lot->on_corner) {
        add_frontage(&site, -90, site.depth, site.width / 2,
                     sp_build_chance(builder, 0.6) ? livery.awning : SP_PAINTING_NONE, sign);
    }
}

void sp_building_house(sp_builder *builder, sp_entity block, const sp_lot *lot)
{
    building_site site = open_site(builder, block, "House", lot);
    stack_storeys(&site, lot->storeys, walls[(size_t)lot->number % SP_COUNT(walls)]);
    add_pitched_roof(&site);
    double x = add_door(&site, lot->bays_wide / 2, 2.3, SP_BUILD_PICK(builder, liveries).paint);
    add(&site,
        (sp_part){"Canopy", {x, 2.85, site.depth / 2}, {2.9, 0.7, 1.8}, SP_RGB_SLATE, .shape = SP_PRIMITIVE_PYRAMID});
}

void sp_building_tower(sp_builder *builder, sp_entity block, const sp_lot *lot)
{
    static const sp_rgb claddings[] = {0xffffff, 0xfff0dc, 0xdcf0f4};
    struct wall wall = {SP_BUILD_PICK(builder, claddings), SP_PAINTING_OFFICE};
    building_site site = open_site(builder, block, "Tower", lot);
    stack(&site, SP_SHOP_HEIGHT, 0,
          (sp_part){"Lobby", .color = SP_RGB_STONE, .texture = SP_PAINTING_SHOPFRONT, .solid = true});
    stack(&site, FASCIA_HEIGHT + 0.2, 0.2, (sp_part){"Fascia", .color = SP_RGB_SLATE, .solid = true});
    add_door(&site, lot->bays_wide / 2, 2.5, SP_RGB_STEEL);
    stack_storeys(&site, lot->storeys - 3, wall);
    site.width -= SP_BAY;
    site.depth -= SP_BAY;
    stack_storeys(&site, 2, wall);
    if (sp_build_chance(builder, 0.5)) {
        stack(&site, 6, 0, (sp_part){"Spire", .color = 0x6cb4a0, .shape = SP_PRIMITIVE_PYRAMID});
    } else {
        add_flat_roof(&site);
        add(&site, (sp_part){"Mast", {0, site.top, 0}, {0.2, 8, 0.2}, .color = SP_RGB_STEEL});
    }
}
