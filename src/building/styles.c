// What each style of building is made of.
#include "building/masonry.h"

#include "asset/painted/facades.h"

#define FASCIA_HEIGHT 1.0
#define PLINTH_HEIGHT 0.12

static const sp_vec2 street_side = {0, 1};

static const struct livery {
    sp_rgb paint;
    sp_painting awning;
} liveries[] = {
    {SP_RGB_RED, SP_PAINTING_RED_AWNING},   {SP_RGB_TEAL, SP_PAINTING_TEAL_AWNING},
    {SP_RGB_GOLD, SP_PAINTING_GOLD_AWNING}, {SP_RGB_BLUE, SP_PAINTING_BLUE_AWNING},
    {SP_RGB_IRON, SP_PAINTING_NONE},        {0x8a4458, SP_PAINTING_NONE},
};

static const sp_finish town_walls[] = {
    {SP_PAINTING_PLASTER, 0xffe2a0}, {SP_PAINTING_BRICK, 0xf8b094},   {SP_PAINTING_PLASTER, 0xc4e4d4},
    {SP_PAINTING_PLASTER, 0xfff4e0}, {SP_PAINTING_PLASTER, 0xffc4ac}, {SP_PAINTING_PLASTER, 0xcce0f0},
    {SP_PAINTING_BRICK, 0xffdcb4},   {SP_PAINTING_PLASTER, 0xf4d0d4}, {SP_PAINTING_BRICK, 0xe89c88},
    {SP_PAINTING_BRICK, 0xd08870},   {SP_PAINTING_BRICK, 0xf4ecdc},
};

static const sp_finish house_walls[] = {
    {SP_PAINTING_BOARDS, 0xffffff}, {SP_PAINTING_BOARDS, 0xc8e0f0},  {SP_PAINTING_BOARDS, 0xffecb0},
    {SP_PAINTING_BOARDS, 0xc8e0c0}, {SP_PAINTING_PLASTER, 0xfff4e0}, {SP_PAINTING_PLASTER, 0xffd0b8},
    {SP_PAINTING_BRICK, 0xf0ac90},  {SP_PAINTING_BOARDS, 0xe8b4a8},  {SP_PAINTING_PLASTER, 0xffffff},
};

static const sp_finish apartment_walls[] = {
    {SP_PAINTING_BALCONIES, 0xfff4e0}, {SP_PAINTING_BALCONIES, 0xffd4b8}, {SP_PAINTING_BALCONIES, 0xdce8f0},
    {SP_PAINTING_BRICK, 0xe8a088},     {SP_PAINTING_BALCONIES, 0xffe8b4}, {SP_PAINTING_PLASTER, 0xf0e4d0},
};

static const sp_finish office_walls[] = {
    {SP_PAINTING_OFFICE, 0xffffff}, {SP_PAINTING_OFFICE, 0xfff0dc}, {SP_PAINTING_OFFICE, 0xdcf0f4},
    {SP_PAINTING_GLASS, 0xffffff},  {SP_PAINTING_GLASS, 0xd4fcec},  {SP_PAINTING_GLASS, 0xffe4c4},
    {SP_PAINTING_BRICK, 0xf0d0b0},  {SP_PAINTING_OFFICE, 0xe8c4b0},
};

static sp_finish painted(const sp_masonry *m, sp_finish finish)
{
    finish.color = sp_rgb_or(m->building->color, finish.color);
    return finish;
}

static int storeys_in(double height)
{
    return (int)fmax(round(height / SP_STOREY), 1);
}

/// A pitched roof if it is asked for, or left to chance and `usually`; a flat one otherwise. Returns the ridge's rise.
static double add_roof(sp_masonry *m, const sp_region *plan, double y, bool usually_pitched, sp_rgb walls)
{
    static const sp_rgb tiles[] = {SP_RGB_TERRACOTTA, 0xb85f48, 0xd98a5c, SP_RGB_SLATE, 0x7c6c68, 0x5c6c74};
    sp_roof roof = m->building->roof;
    if (roof == SP_ROOF_AUTO) {
        roof = sp_masonry_choose(m, "hips", 2) ? SP_ROOF_HIPPED : SP_ROOF_GABLED;
        roof = usually_pitched ? roof : SP_ROOF_FLAT;
    }
    sp_finish cover = {SP_PAINTING_ROOF, sp_rgb_or(m->building->roof_color, SP_MASONRY_PICK(m, "tiles", tiles))};
    double pitch = 0.5 + 0.08 * (double)sp_masonry_choose(m, "pitch", 4);
    double rise =
        roof == SP_ROOF_FLAT ? 0 : sp_masonry_pitched_roof(m, plan, y, roof, pitch, cover, sp_rgb_shade(walls, 0.92));
    if (rise == 0) {
        sp_masonry_flat_roof(m, plan, y, SP_RGB_CREAM);
        sp_masonry_roof_clutter(m, plan, y);
    }
    return rise;
}

static void add_chimney(sp_masonry *m, const sp_region *plan, double y, double rise)
{
    sp_patch patch = sp_region_patch(plan);
    sp_vec2 place = {sp_lerp(patch.min.x, patch.max.x, sp_masonry_choose(m, "chimney", 2) ? 0.3 : 0.7),
                     sp_lerp(patch.min.y, patch.max.y, 0.42)};
    if (rise > 0 && m->detail != SP_BUILDING_FAR && sp_region_contains(plan, place)) {
        sp_masonry_box(m, sp_at_height(place, y), (sp_vec3){0.8, rise + 0.5, 1}, (sp_finish){.color = 0xc08870});
    }
}

static double door_place(const sp_front *front)
{
    return sp_front_bay(front, (uint64_t)(front->length / SP_BAY / 2));
}

/// A door in one bay of a front, under a canopy that is so deep.
static void add_entrance(sp_masonry *m, const sp_front *front, double canopy_depth, sp_rgb color)
{
    double along = door_place(front);
    sp_masonry_plate(m, front, along, 0, (sp_vec2){2.4, 2.85}, 0.06, (sp_finish){SP_PAINTING_DOOR, color});
    if (m->detail == SP_BUILDING_NEAR && canopy_depth > 0 && front->length > SP_BAY) {
        const sp_vec3 underside[] = {sp_front_point(front, along - 1.5, 2.85, 0),
                                     sp_front_point(front, along + 1.5, 2.85, 0),
                                     sp_front_point(front, along + 1.5, 2.85, canopy_depth),
                                     sp_front_point(front, along - 1.5, 2.85, canopy_depth)};
        sp_shaper_use(m->shaper, (sp_finish){.color = SP_RGB_CREAM});
        sp_shaper_box(m->shaper, sp_front_point(front, along, 2.85, canopy_depth / 2), (sp_vec3){3, 0.15, canopy_depth},
                      front->outwards);
        sp_shaper_face(m->shaper, underside, SP_COUNT(underside));
    }
}

static void add_awning(sp_masonry *m, const sp_front *front, double from, double to, sp_painting awning)
{
    static const sp_vec2 profile[] = {{1.35, 2.9}, {1.35, 3.1}, {0, SP_SHOP_HEIGHT}}; // Out, and up.
    sp_shaper_use(m->shaper, (sp_finish){awning});
    for (size_t i = 0; i + 1 < SP_COUNT(profile); i++) {
        sp_vec3 a = sp_front_point(front, from, profile[i].y, profile[i].x);
        sp_vec3 b = sp_front_point(front, to, profile[i].y, profile[i].x);
        sp_vec3 c = sp_front_point(front, to, profile[i + 1].y, profile[i + 1].x);
        sp_vec3 d = sp_front_point(front, from, profile[i + 1].y, profile[i + 1].x);
        sp_shaper_face(m->shaper, (sp_vec3[]){a, b, c, d}, 4);
        sp_shaper_face(m->shaper, (sp_vec3[]){b, a, d, c}, 4);
    }
}

/// A long front holds several shops.
static void dress_shops(sp_masonry *m, const sp_front *front, struct livery livery)
{
    int shops = m->detail == SP_BUILDING_NEAR && front->length > 4 ? (int)fmax(front->length / 13, 1) : 0;
    for (int i = 0; i < shops; i++) {
        double from = front->length * i / shops;
        double to = front->length * (i + 1) / shops;
        uint64_t trade = (sp_masonry_choose(m, "trade", SP_SIGN_COUNT) + (uint64_t)i * 3) % SP_SIGN_COUNT;
        sp_masonry_plate(m, front, (from + to) / 2, SP_SHOP_HEIGHT + 0.15, (sp_vec2){2.8, 0.7}, 0.14,
                         (sp_finish){(sp_painting)(SP_PAINTING_CAFE_SIGN + trade)});
        if (livery.awning != SP_PAINTING_NONE) {
            add_awning(m, front, from + 0.45, to - 0.45, livery.awning);
        }
    }
}

/// A glazed ground floor. Returns the height that it reaches.
static double add_shop_floor(sp_masonry *m, const sp_region *plan, double height, sp_rgb fascia)
{
    double top = fmin(SP_SHOP_HEIGHT + FASCIA_HEIGHT, height);
    double glass = top * SP_SHOP_HEIGHT / (SP_SHOP_HEIGHT + FASCIA_HEIGHT);
    sp_masonry_walls(m, plan, 0, glass, 1, (sp_finish){SP_PAINTING_SHOPFRONT, SP_RGB_CREAM});
    sp_masonry_band(m, plan, glass, top, 0.1, fascia);
    return top;
}

/// Walls from `bottom` up to `top`, if there is room for a storey. Returns the height reached.
static double add_storeys(sp_masonry *m, const sp_region *plan, double bottom, double top, sp_finish walls)
{
    if (top - bottom < SP_STOREY / 2) {
        return bottom;
    }
    sp_masonry_walls(m, plan, bottom, top, storeys_in(top - bottom), walls);
    return top;
}

static void build_shop(sp_masonry *m, const sp_region *plan, double height)
{
    struct livery livery = SP_MASONRY_PICK(m, "livery", liveries);
    sp_finish walls = painted(m, SP_MASONRY_PICK(m, "walls", town_walls));
    sp_front front = sp_masonry_front(plan, street_side);
    double top = add_storeys(m, plan, add_shop_floor(m, plan, height, livery.paint), height, walls);
    bool is_homely = height < 15 && height > 6 && sp_region_area(plan) < 400 && sp_masonry_choose(m, "roof", 3) > 0;
    add_chimney(m, plan, top, add_roof(m, plan, top, is_homely, walls.color));
    add_entrance(m, &front, 0, livery.paint);
    if (height >= SP_SHOP_HEIGHT + FASCIA_HEIGHT) {
        dress_shops(m, &front, livery);
    }
}

static void add_house_mass(sp_masonry *m, const sp_region *plan, double height, bool is_main)
{
    sp_finish walls = painted(m, SP_MASONRY_PICK(m, "walls", house_walls));
    sp_front front = sp_masonry_front(plan, street_side);
    sp_masonry_walls(m, plan, 0, height, storeys_in(height), walls);
    double rise = add_roof(m, plan, height, sp_region_area(plan) < 600, walls.color);
    if (is_main) {
        add_chimney(m, plan, height, rise);
        add_entrance(m, &front, 1.1, SP_MASONRY_PICK(m, "door", liveries).paint);
    } else if (sp_masonry_choose(m, "garage", 2)) {
        sp_masonry_plate(m, &front, front.length / 2, 0, (sp_vec2){front.length - 0.8, 2.6}, 0.06,
                         (sp_finish){SP_PAINTING_SHUTTER});
    }
}

/// A wide house on a plain rectangle may give one end of it to a lower wing. False if it does not.
static bool split_house(const sp_masonry *m, sp_patch *body, sp_patch *wing)
{
    const double wing_width = 4;
    const sp_footprint *footprint = &m->building->footprint;
    uint64_t side = sp_masonry_choose(m, "wing", 3);
    if (m->building->style != SP_STYLE_HOUSE || footprint->outline.count >= 3 || footprint->holes.count > 0 ||
        footprint->size.x < 12 || footprint->size.y < 7 || side == 2) {
        return false;
    }
    sp_vec2 half = sp_vec2_scale(footprint->size, 0.5);
    double seam = side ? half.x - wing_width : wing_width - half.x;
    *wing = (sp_patch){{side ? seam : -half.x, 1.2 - half.y}, {side ? half.x : seam, half.y}};
    *body = (sp_patch){{side ? -half.x : seam, -half.y}, {side ? seam : half.x, half.y - 1}};
    return true;
}

static void build_house(sp_masonry *m, const sp_region *plan, double height)
{
    sp_patch patches[2];
    if (!split_house(m, &patches[0], &patches[1])) {
        add_house_mass(m, plan, height, true);
        return;
    }
    for (int i = 0; i < 2; i++) {
        sp_region mass = sp_region_of_patch(patches[i]);
        add_house_mass(m, &mass, i == 0 ? height : fmin(SP_STOREY, height), i == 0);
        sp_region_deinit(&mass);
    }
}

bool sp_building_entrance(const sp_building *building, sp_vec2 *place, sp_vec2 *outwards)
{
    sp_patch body;
    sp_patch wing;
    bool is_split = split_house(&(sp_masonry){building}, &body, &wing);
    sp_region plan = is_split ? sp_region_of_patch(body) : sp_footprint_region(&building->footprint);
    sp_front front = sp_masonry_front(&plan, street_side);
    *place = sp_on_plan(sp_front_point(&front, door_place(&front), 0, 0));
    *outwards = front.outwards;
    sp_region_deinit(&plan);
    return front.length > 0;
}

static void build_apartments(sp_masonry *m, const sp_region *plan, double height)
{
    sp_finish walls = painted(m, SP_MASONRY_PICK(m, "walls", apartment_walls));
    sp_front front = sp_masonry_front(plan, street_side);
    double ground_floor = height / storeys_in(height);
    sp_masonry_walls(m, plan, 0, ground_floor, 1, (sp_finish){SP_PAINTING_BRICK, sp_rgb_shade(walls.color, 0.8)});
    add_storeys(m, plan, ground_floor, height, walls);
    bool is_low = height < 13 && sp_region_area(plan) < 500;
    add_roof(m, plan, height, is_low && sp_masonry_choose(m, "roof", 2), walls.color);
    add_entrance(m, &front, 1.4, SP_MASONRY_PICK(m, "door", liveries).paint);
}

static void build_office(sp_masonry *m, const sp_region *plan, double height)
{
    sp_finish walls = painted(m, SP_MASONRY_PICK(m, "walls", office_walls));
    sp_front front = sp_masonry_front(plan, street_side);
    double top = add_storeys(m, plan, add_shop_floor(m, plan, height, SP_RGB_SLATE), height, walls);
    add_roof(m, plan, top, false, walls.color);
    add_entrance(m, &front, 1.8, SP_RGB_STEEL);
}

static void add_crown(sp_masonry *m, const sp_region *plan, double y)
{
    sp_patch patch = sp_region_patch(plan);
    sp_vec2 middle = sp_vec2_lerp(patch.min, patch.max, 0.5);
    uint64_t crown = m->building->roof == SP_ROOF_AUTO ? sp_masonry_choose(m, "crown", 4) : 3;
    sp_finish copper = {.color = sp_rgb_or(m->building->roof_color, 0x6cb4a0)};
    if (crown == 0 && sp_masonry_pitched_roof(m, plan, y, SP_ROOF_HIPPED, 1.2, copper, copper.color) > 0) {
        return;
    }
    add_roof(m, plan, y, false, SP_RGB_CREAM);
    if (crown <= 2 && sp_region_contains(plan, middle)) {
        double mast = 8 + y / 8;
        sp_masonry_box(m, sp_at_height(middle, y), (sp_vec3){5, 3.5, 5}, (sp_finish){.color = SP_RGB_STEEL});
        sp_masonry_box(m, sp_at_height(middle, y), (sp_vec3){0.4, mast, 0.4}, (sp_finish){.color = SP_RGB_STEEL});
        sp_masonry_box(m, sp_at_height(middle, y + mast), (sp_vec3){0.8, 0.8, 0.8},
                       (sp_finish){.color = SP_RGB_RED, .glows = true});
    }
}

/// It steps back, or has its corners cut, at these shares of its height.
static void build_tower(sp_masonry *m, const sp_region *plan, double height)
{
    static const double tiers[][3] = {{0.15, 0.85, 1}, {0.5, 0.8, 1}, {0.12, 1, 1}, {0.9, 1, 1}, {0.3, 0.65, 1}};
    const double *shares = SP_MASONRY_PICK(m, "tiers", tiers);
    sp_finish walls = painted(m, SP_MASONRY_PICK(m, "walls", office_walls));
    sp_front front = sp_masonry_front(plan, street_side);
    double lobby = add_shop_floor(m, plan, height, SP_RGB_SLATE);
    double y = lobby;
    sp_region tier = sp_region_combine(SP_REGION_OR, plan, NULL);
    add_entrance(m, &front, 2, SP_RGB_STEEL);
    for (int i = 0; i < 3 && y < height; i++) {
        sp_region next = sp_region_grown(&tier, -SP_BAY * 0.75, SP_CORNER_SHARP);
        bool is_last = shares[i] == 1 || sp_region_area(&next) < 100;
        double ceiling = is_last ? height : lobby + SP_STOREY * floor((height - lobby) * shares[i] / SP_STOREY);
        y = add_storeys(m, &tier, y, ceiling, walls);
        if (is_last || y >= height) {
            sp_region_deinit(&next);
            break;
        }
        sp_masonry_flat_roof(m, &tier, y, SP_RGB_CREAM);
        sp_region_replace(&tier, next);
    }
    add_crown(m, &tier, y);
    sp_region_deinit(&tier);
}

static void build_warehouse(sp_masonry *m, const sp_region *plan, double height)
{
    static const sp_rgb sheets[] = {0xdce0e0, 0xa8c4d8, 0xe8dcc0, 0xd09078, 0xa8c4b0, 0xc4c8cc};
    static const sp_rgb roofs[] = {0xb8c0c4, 0x98a4ac, 0xb07c64, 0xd0d4d4};
    sp_finish walls = painted(m, (sp_finish){SP_PAINTING_SHED, SP_MASONRY_PICK(m, "walls", sheets)});
    sp_finish cover = {.color = sp_rgb_or(m->building->roof_color, SP_MASONRY_PICK(m, "sheets", roofs))};
    sp_roof roof = m->building->roof;
    bool is_pitched = roof == SP_ROOF_AUTO ? sp_masonry_choose(m, "roof", 3) > 0 : roof != SP_ROOF_FLAT;
    sp_masonry_walls(m, plan, 0, height, 1, walls);
    if (!is_pitched ||
        sp_masonry_pitched_roof(m, plan, height, roof, 0.22, cover, sp_rgb_shade(walls.color, 0.9)) == 0) {
        sp_masonry_flat_roof(m, plan, height, sp_rgb_shade(walls.color, 0.8));
        sp_masonry_roof_clutter(m, plan, height);
    }
    sp_front front = sp_masonry_front(plan, street_side);
    int doors = (int)fmax(front.length / 11, 1);
    for (int i = 0; i < doors; i++) {
        sp_masonry_plate(m, &front, front.length * (i + 0.5) / doors, 0, (sp_vec2){4.2, fmin(4.2, 0.62 * height)}, 0.06,
                         (sp_finish){SP_PAINTING_SHUTTER, SP_MASONRY_PICK(m, "door", liveries).paint});
    }
}

static void add_foundation(sp_masonry *m, const sp_region *plan)
{
    sp_shaper_use(m->shaper, (sp_finish){.color = 0xb8b0a4});
    if (m->detail != SP_BUILDING_NEAR) {
        sp_shaper_sides(m->shaper, plan, -m->building->foundation, 0);
        return;
    }
    sp_region outer = sp_region_grown(plan, 0.04, SP_CORNER_SHARP);
    m->shaper->twin = m->solid;
    sp_shaper_sides(m->shaper, &outer, -m->building->foundation, PLINTH_HEIGHT);
    sp_shaper_floor(m->shaper, &outer, PLINTH_HEIGHT);
    m->shaper->twin = NULL;
    sp_region_deinit(&outer);
}

void sp_masonry_build(sp_masonry *m)
{
    static void (*const builders[])(sp_masonry *, const sp_region *, double) = {
        build_house, build_shop, build_apartments, build_office, build_tower, build_warehouse,
    };
    sp_region plan = sp_footprint_region(&m->building->footprint);
    if (plan.count > 0) {
        add_foundation(m, &plan);
        builders[m->building->style](m, &plan, sp_building_height(m->building));
    }
    sp_region_deinit(&plan);
}
