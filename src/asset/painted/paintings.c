#include "asset/painted/paintings.h"

#include "asset/painted/facades.h"
#include "asset/painted/lettering.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/text.h"

#include <stdio.h>

/// Staggered rows of slabs in slightly different shades. `down` must be even for the image to repeat.
static void paint_courses(sp_easel *easel, int across, int down, sp_vec2 joint, sp_rgb joint_color)
{
    sp_random random = sp_random_stream(0, "courses");
    sp_vec2 slab = {easel->size.x / across, easel->size.y / down};
    sp_easel_fill(easel, (sp_paint){.color = joint_color});
    for (int row = 0; row < down; row++) {
        for (int i = 0; i < across; i++) {
            sp_paint paint = {.color = sp_rgb_shade(SP_RGB_WHITE, sp_random_range(&random, 0.92, 1))};
            double left = (i + 0.5 * (row % 2)) * slab.x;
            double bottom = row * slab.y + joint.y;
            sp_easel_box(easel, left, bottom, slab.x - joint.x, slab.y - joint.y, paint);
            sp_easel_box(easel, left - easel->size.x, bottom, slab.x - joint.x, slab.y - joint.y, paint);
        }
    }
}

static void paint_roof(sp_easel *easel)
{
    paint_courses(easel, 6, 6, (sp_vec2){0.015, 0.07}, 0xb8b8b8);
}

static void paint_paving(sp_easel *easel)
{
    paint_courses(easel, 4, 6, (sp_vec2){0.02, 0.02}, 0xcccccc);
}

static void paint_slabs(sp_easel *easel)
{
    paint_courses(easel, 2, 2, (sp_vec2){0.06, 0.06}, 0xc4c4c4);
    sp_easel_grain(easel, 0.03);
}

static void paint_ribs(sp_easel *easel)
{
    sp_easel_box(easel, 0, 0, easel->size.x / 3, easel->size.y, (sp_paint){.color = 0xc8c8c8});
}

static void paint_masonry(sp_easel *easel)
{
    paint_courses(easel, 2, 4, (sp_vec2){0.025, 0.025}, 0xc8c8c8);
}

/// Short strokes in random places and shades, which wrap round the easel's edges.
static void dapple(sp_easel *easel, int count, double width, sp_rgb color)
{
    sp_random random = sp_random_stream(color, "dapples");
    for (int i = 0; i < count; i++) {
        double x = sp_random_unit(&random) * easel->size.x;
        double y = sp_random_unit(&random) * easel->size.y;
        double slant = sp_random_range(&random, -width / 2, width / 2);
        sp_paint paint = {.color = sp_rgb_shade(color, sp_random_range(&random, 0.84, 1))};
        for (int row = -1; row <= 1; row++) {
            for (int column = -1; column <= 1; column++) {
                sp_vec2 at = {x + column * easel->size.x, y + row * easel->size.y};
                sp_easel_line(easel, at, (sp_vec2){at.x + slant, at.y + width / 2}, width, paint);
            }
        }
    }
}

static void paint_foliage(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = 0xe4e8e0});
    dapple(easel, 260, 0.13, 0xfffff4);
}

/// Mown in stripes.
static void paint_grass(sp_easel *easel)
{
    sp_easel_box(easel, 0, 0, easel->size.x, easel->size.y / 2, (sp_paint){.color = 0xeef2ee});
    sp_easel_grain(easel, 0.06);
}

/// Faint enough to pass for turf, sand or rock.
static void paint_ground(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = 0xf6f6f6});
    sp_random random = sp_random_stream(0, "ground");
    for (int i = 0; i < 2400; i++) {
        double width = 0.04 + 0.5 * pow(1 - i / 2400.0, 6);
        double angle = sp_random_range(&random, 0, SP_PI);
        sp_vec2 at;
        at.x = sp_random_unit(&random) * easel->size.x;
        at.y = sp_random_unit(&random) * easel->size.y;
        sp_paint paint = {.color = sp_rgb_shade(SP_RGB_WHITE, sp_random_range(&random, width > 0.1 ? 0.94 : 0.89, 1))};
        for (int copy = 0; copy < 9; copy++) {
            int column = copy % 3 - 1;
            int row = copy / 3 - 1;
            sp_vec2 from = {at.x + column * easel->size.x, at.y + row * easel->size.y};
            sp_easel_line(easel, from, (sp_vec2){from.x + width * cos(angle), from.y + width * sin(angle)}, width,
                          paint);
        }
    }
    sp_easel_grain(easel, 0.025);
}

static void paint_flowers(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = SP_RGB_HEDGE});
    dapple(easel, 90, 0.14, 0x7fb552);
    dapple(easel, 45, 0.13, 0xff8ca4);
    dapple(easel, 20, 0.11, 0xffdc64);
    dapple(easel, 16, 0.09, SP_RGB_WHITE);
}

static void paint_planks(sp_easel *easel)
{
    sp_easel_box(easel, 0, 0, easel->size.x, 0.02, (sp_paint){.color = 0x909090});
}

static void paint_crate(sp_easel *easel)
{
    const sp_paint shadow = {.color = 0x989898};
    const sp_paint batten = {.color = SP_RGB_WHITE};
    sp_easel_box(easel, 0.12, 0.12, 0.76, 0.76, shadow);
    for (int i = 0; i < 4; i++) {
        sp_easel_box(easel, 0.14 + i * 0.184, 0.14, 0.168, 0.72, (sp_paint){.color = 0xdcdcdc});
    }
    sp_easel_line(easel, (sp_vec2){0.16, 0.16}, (sp_vec2){0.84, 0.84}, 0.15, shadow);
    sp_easel_line(easel, (sp_vec2){0.1, 0.1}, (sp_vec2){0.9, 0.9}, 0.12, batten);
}

static void paint_asphalt(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = SP_RGB_ASPHALT});
    sp_easel_grain(easel, 0.05);
}

/// Asphalt, and at night the pool under a lamp that is too far off to be a light of its own.
static void paint_lamplight(sp_easel *easel)
{
    const int rings = 14;
    const sp_vec2 middle = {0.5, 0.5};
    sp_easel_fill(easel, (sp_paint){.color = SP_RGB_ASPHALT});
    easel->room_light = 0x7c6c54;
    for (int i = 1; i <= rings; i++) {
        double share = (double)i / rings;
        sp_easel_line(easel, middle, middle, 0.95 - 0.85 * share, (sp_paint){SP_RGB_ASPHALT, .clarity = share});
    }
}

static void paint_cone(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = 0xf5762e});
    sp_easel_box(easel, 0, 0.4, 1, 0.22, (sp_paint){.color = SP_RGB_WHITE});
}

/// `hour` gives the direction from the middle of an easel 1 m square.
static sp_vec2 on_dial(double hour, double radius)
{
    return (sp_vec2){0.5 + radius * sin(hour * SP_PI / 6), 0.5 + radius * cos(hour * SP_PI / 6)};
}

static void paint_clock(sp_easel *easel)
{
    const sp_paint iron = {.color = SP_RGB_IRON};
    const sp_vec2 middle = {0.5, 0.5};
    sp_easel_fill(easel, (sp_paint){.color = SP_RGB_CREAM});
    sp_easel_line(easel, middle, middle, 0.8, iron);
    sp_easel_line(easel, middle, middle, 0.73, (sp_paint){.color = 0xfffcf2});
    for (int hour = 0; hour < 12; hour++) {
        sp_easel_line(easel, on_dial(hour, 0.28), on_dial(hour, 0.32), 0.025, iron);
    }
    sp_easel_line(easel, middle, on_dial(10.17, 0.17), 0.045, iron);
    sp_easel_line(easel, middle, on_dial(2, 0.25), 0.03, iron);
}

static void paint_cloth(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = 0xfaf3e4});
}

static void paint_signboard(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = SP_RGB_IRON});
    sp_easel_box(easel, 0.04, 0.04, easel->size.x - 0.08, easel->size.y - 0.08, (sp_paint){.color = 0xfaf3e4});
}

#define WALL(painter) 512, 512, {4 * SP_BAY, 4 * SP_STOREY}, painter, .has_relief = true, .has_lights = true
#define AWNING 32, 4, {0.7, 100}, paint_cloth, .repeats = true
#define SIGN 256, 64, {2.8, 0.7}, paint_signboard

/// Stripes are given a great length: an image that hardly changes along them stays sharp when seen from low down.
static const sp_painting_info paintings[SP_PAINTING_COUNT] = {
    [SP_PAINTING_PLASTER] = {"plaster", WALL(sp_paint_plaster_wall), .repeats = true},
    [SP_PAINTING_BRICK] = {"brick", WALL(sp_paint_brick_wall), .repeats = true},
    [SP_PAINTING_OFFICE] = {"office", WALL(sp_paint_office_wall), .repeats = true},
    [SP_PAINTING_GLASS] = {"glass", WALL(sp_paint_glass_wall), .repeats = true},
    [SP_PAINTING_BALCONIES] = {"balconies", WALL(sp_paint_balcony_wall), .repeats = true},
    [SP_PAINTING_BOARDS] = {"boards", WALL(sp_paint_board_wall), .repeats = true},
    [SP_PAINTING_SHED] = {"shed", 256, 256, {6, 7}, sp_paint_shed_wall, .repeats = true, .has_lights = true},
    [SP_PAINTING_SHUTTER] = {"shutter", 64, 128, {1, 1}, sp_paint_shutter_door, .repeats = false},
    [SP_PAINTING_SHOPFRONT] =
        {"shopfront", 512, 256, {2 * SP_BAY, SP_SHOP_HEIGHT}, sp_paint_shopfront, .repeats = true, .has_lights = true},
    [SP_PAINTING_DOOR] = {"door", 128, 128, {2.2, 2.8}, sp_paint_door, .repeats = false},
    [SP_PAINTING_ROOF] = {"roof", 128, 128, {3, 3}, paint_roof, .repeats = true},
    [SP_PAINTING_PAVING] = {"paving", 256, 256, {3.6, 3.6}, paint_paving, .repeats = true},
    [SP_PAINTING_SLABS] = {"slabs", 256, 256, {12, 12}, paint_slabs, .repeats = true},
    [SP_PAINTING_RIBS] = {"ribs", 32, 4, {0.4, 100}, paint_ribs, .repeats = true},
    [SP_PAINTING_MASONRY] = {"masonry", 128, 128, {2, 2}, paint_masonry, .repeats = true},
    [SP_PAINTING_FOLIAGE] = {"foliage", 128, 128, {2, 2}, paint_foliage, .repeats = true},
    [SP_PAINTING_GROUND] = {"ground", 256, 256, {8, 8}, paint_ground, .repeats = true},
    [SP_PAINTING_GRASS] = {"grass", 64, 64, {3, 3}, paint_grass, .repeats = true},
    [SP_PAINTING_PLANKS] = {"planks", 4, 32, {100, 0.15}, paint_planks, .repeats = true},
    [SP_PAINTING_CRATE] = {"crate", 128, 128, {1, 1}, paint_crate, .repeats = false},
    [SP_PAINTING_ASPHALT] = {"asphalt", 64, 64, {2, 2}, paint_asphalt, .repeats = true},
    [SP_PAINTING_LAMPLIGHT] = {"lamplight", 32, 32, {1, 1}, paint_lamplight, .has_lights = true},
    [SP_PAINTING_FLOWERS] = {"flowers", 128, 128, {2, 2}, paint_flowers, .repeats = true},
    [SP_PAINTING_CONE] = {"cone", 4, 64, {1, 1}, paint_cone, .repeats = false},
    [SP_PAINTING_CLOCK] = {"clock", 128, 128, {1, 1}, paint_clock, .repeats = false},
    [SP_PAINTING_RED_AWNING] = {"awning_red", AWNING, .stripe = SP_RGB_RED},
    [SP_PAINTING_TEAL_AWNING] = {"awning_teal", AWNING, .stripe = SP_RGB_TEAL},
    [SP_PAINTING_BLUE_AWNING] = {"awning_blue", AWNING, .stripe = SP_RGB_BLUE},
    [SP_PAINTING_GOLD_AWNING] = {"awning_gold", AWNING, .stripe = SP_RGB_GOLD},
    [SP_PAINTING_CAFE_SIGN] = {"sign_cafe", SIGN, .word = "Cafe"},
    [SP_PAINTING_BOOKS_SIGN] = {"sign_books", SIGN, .word = "Books"},
    [SP_PAINTING_BAKERY_SIGN] = {"sign_bakery", SIGN, .word = "Bakery"},
    [SP_PAINTING_DELI_SIGN] = {"sign_deli", SIGN, .word = "Deli"},
    [SP_PAINTING_MARKET_SIGN] = {"sign_market", SIGN, .word = "Market"},
    [SP_PAINTING_PIZZA_SIGN] = {"sign_pizza", SIGN, .word = "Pizza"},
    [SP_PAINTING_FLORIST_SIGN] = {"sign_florist", SIGN, .word = "Florist"},
    [SP_PAINTING_TOYS_SIGN] = {"sign_toys", SIGN, .word = "Toys"},
};

static const char *const endings[SP_EASEL_MAP_COUNT] = {"", "_specular", "_normal", "_lights"};

const sp_painting_info *sp_painting_info_of(sp_painting painting)
{
    return &paintings[painting];
}

char *sp_painting_path(sp_painting painting, sp_easel_map map)
{
    return sp_format("builtin:%s%s", paintings[painting].name, endings[map]);
}

bool sp_painting_has_map(sp_painting painting, sp_easel_map map)
{
    if (map == SP_EASEL_COLOR) {
        return painting != SP_PAINTING_NONE;
    }
    return map == SP_EASEL_LIGHTS ? paintings[painting].has_lights : paintings[painting].has_relief;
}

sp_painting sp_painting_find(const char *name, sp_easel_map *map)
{
    for (sp_painting painting = SP_PAINTING_NONE + 1; painting < SP_PAINTING_COUNT; painting++) {
        for (*map = SP_EASEL_COLOR; *map < SP_EASEL_MAP_COUNT; (*map)++) {
            char whole[64];
            snprintf(whole, sizeof whole, "%s%s", paintings[painting].name, endings[*map]);
            if (sp_painting_has_map(painting, *map) && sp_same_name(whole, name)) {
                return painting;
            }
        }
    }
    return SP_PAINTING_NONE;
}

sp_image sp_painting_paint(sp_painting painting, sp_easel_map map)
{
    const sp_painting_info *info = &paintings[painting];
    sp_easel easel = sp_easel_blank(info->columns, info->rows, info->size);
    info->paint(&easel);
    if (info->stripe) {
        sp_easel_box(&easel, 0, 0, info->size.x / 2, info->size.y, (sp_paint){.color = info->stripe});
    }
    if (info->word) {
        sp_easel_write(&easel, info->word, info->size.y / 2, (sp_paint){.color = SP_RGB_IRON});
    }
    sp_image image = sp_easel_image(&easel, map);
    sp_easel_deinit(&easel);
    return image;
}
