#include "city/textures.h"

#include "city/facades.h"
#include "city/layout.h"
#include "city/lettering.h"
#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/random.h"

#define FOLDER "assets/textures"

static const sp_paint road_paint = {.color = 0xf0ece0};

/// Staggered rows of slabs in slightly different shades. `down` must be even for the image to repeat.
static void paint_courses(sp_easel *easel, int across, int down, sp_vec2 joint, sp_rgb joint_color)
{
    sp_random random = sp_random_stream(0, "courses");
    sp_vec2 slab = {easel->size.x / across, easel->size.y / down};
    sp_easel_fill(easel, (sp_paint){.color = joint_color});
    for (int row = 0; row < down; row++) {
        for (int i = 0; i < across; i++) {
            sp_paint paint = {.color = sp_rgb_shade(SP_TOWN_WHITE, sp_random_range(&random, 0.92, 1))};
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

static void paint_flowers(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = SP_TOWN_HEDGE});
    dapple(easel, 90, 0.14, 0x7fb552);
    dapple(easel, 45, 0.13, 0xff8ca4);
    dapple(easel, 20, 0.11, 0xffdc64);
    dapple(easel, 16, 0.09, SP_TOWN_WHITE);
}

static void paint_planks(sp_easel *easel)
{
    sp_easel_box(easel, 0, 0, easel->size.x, 0.02, (sp_paint){.color = 0x909090});
}

static void paint_crate(sp_easel *easel)
{
    const sp_paint shadow = {.color = 0x989898};
    const sp_paint batten = {.color = SP_TOWN_WHITE};
    sp_easel_box(easel, 0.12, 0.12, 0.76, 0.76, shadow);
    for (int i = 0; i < 4; i++) {
        sp_easel_box(easel, 0.14 + i * 0.184, 0.14, 0.168, 0.72, (sp_paint){.color = 0xdcdcdc});
    }
    sp_easel_line(easel, (sp_vec2){0.16, 0.16}, (sp_vec2){0.84, 0.84}, 0.15, shadow);
    sp_easel_line(easel, (sp_vec2){0.1, 0.1}, (sp_vec2){0.9, 0.9}, 0.12, batten);
}

static void paint_asphalt(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = SP_TOWN_ASPHALT});
    sp_easel_grain(easel, 0.05);
}

static void paint_dashes(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = SP_TOWN_ASPHALT});
    sp_easel_box(easel, 0, 0, easel->size.x, easel->size.y / 2, road_paint);
}

static void paint_zebra(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = SP_TOWN_ASPHALT});
    sp_easel_box(easel, easel->size.x / 4, 0, easel->size.x / 2, easel->size.y, road_paint);
}

static void paint_cone(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = 0xf5762e});
    sp_easel_box(easel, 0, 0.4, 1, 0.22, (sp_paint){.color = SP_TOWN_WHITE});
}

/// `hour` gives the direction from the middle of an easel 1 m square.
static sp_vec2 on_dial(double hour, double radius)
{
    return (sp_vec2){0.5 + radius * sin(hour * SP_PI / 6), 0.5 + radius * cos(hour * SP_PI / 6)};
}

static void paint_clock(sp_easel *easel)
{
    const sp_paint iron = {.color = SP_TOWN_IRON};
    const sp_vec2 middle = {0.5, 0.5};
    sp_easel_fill(easel, (sp_paint){.color = SP_TOWN_CREAM});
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
    sp_easel_fill(easel, (sp_paint){.color = SP_TOWN_IRON});
    sp_easel_box(easel, 0.04, 0.04, easel->size.x - 0.08, easel->size.y - 0.08, (sp_paint){.color = 0xfaf3e4});
}

#define WALL(painter) 512, 512, {4 * SP_TOWN_BAY, 4 * SP_TOWN_STOREY}, painter, .has_relief = true, .has_lights = true
#define AWNING 32, 4, {0.7, 100}, paint_cloth, .repeats = true
#define SIGN 256, 64, {2.8, 0.7}, paint_signboard

/// Stripes are given a great length: an image that hardly changes along them stays sharp when seen from low down.
static const sp_town_texture_info textures[SP_TEXTURE_COUNT] = {
    [SP_TEXTURE_PLASTER] = {"plaster", WALL(sp_paint_plaster_wall), .repeats = true},
    [SP_TEXTURE_BRICK] = {"brick", WALL(sp_paint_brick_wall), .repeats = true},
    [SP_TEXTURE_OFFICE] = {"office", WALL(sp_paint_office_wall), .repeats = true},
    [SP_TEXTURE_SHOPFRONT] = {"shopfront",
                              512,
                              256,
                              {2 * SP_TOWN_BAY, SP_TOWN_SHOP_HEIGHT},
                              sp_paint_shopfront,
                              .repeats = true,
                              .has_lights = true},
    [SP_TEXTURE_DOOR] = {"door", 128, 128, {2.2, 2.8}, sp_paint_door, .repeats = false},
    [SP_TEXTURE_ROOF] = {"roof", 128, 128, {3, 3}, paint_roof, .repeats = true},
    [SP_TEXTURE_PAVING] = {"paving", 256, 256, {3.6, 3.6}, paint_paving, .repeats = true},
    [SP_TEXTURE_MASONRY] = {"masonry", 128, 128, {2, 2}, paint_masonry, .repeats = true},
    [SP_TEXTURE_FOLIAGE] = {"foliage", 128, 128, {2, 2}, paint_foliage, .repeats = true},
    [SP_TEXTURE_GRASS] = {"grass", 64, 64, {3, 3}, paint_grass, .repeats = true},
    [SP_TEXTURE_PLANKS] = {"planks", 4, 32, {100, 0.15}, paint_planks, .repeats = true},
    [SP_TEXTURE_CRATE] = {"crate", 128, 128, {1, 1}, paint_crate, .repeats = false},
    [SP_TEXTURE_ASPHALT] = {"asphalt", 64, 64, {2, 2}, paint_asphalt, .repeats = true},
    [SP_TEXTURE_DASHES] = {"dashes", 4, 128, {100, 4}, paint_dashes, .repeats = true},
    [SP_TEXTURE_ZEBRA] = {"zebra", 128, 4, {1.2, 100}, paint_zebra, .repeats = true},
    [SP_TEXTURE_FLOWERS] = {"flowers", 128, 128, {2, 2}, paint_flowers, .repeats = true},
    [SP_TEXTURE_CONE] = {"cone", 4, 64, {1, 1}, paint_cone, .repeats = false},
    [SP_TEXTURE_CLOCK] = {"clock", 128, 128, {1, 1}, paint_clock, .repeats = false},
    [SP_TEXTURE_RED_AWNING] = {"awning_red", AWNING, .stripe = SP_TOWN_RED},
    [SP_TEXTURE_TEAL_AWNING] = {"awning_teal", AWNING, .stripe = SP_TOWN_TEAL},
    [SP_TEXTURE_BLUE_AWNING] = {"awning_blue", AWNING, .stripe = SP_TOWN_BLUE},
    [SP_TEXTURE_GOLD_AWNING] = {"awning_gold", AWNING, .stripe = SP_TOWN_GOLD},
    [SP_TEXTURE_CAFE_SIGN] = {"sign_cafe", SIGN, .word = "Cafe"},
    [SP_TEXTURE_BOOKS_SIGN] = {"sign_books", SIGN, .word = "Books"},
    [SP_TEXTURE_BAKERY_SIGN] = {"sign_bakery", SIGN, .word = "Bakery"},
    [SP_TEXTURE_DELI_SIGN] = {"sign_deli", SIGN, .word = "Deli"},
    [SP_TEXTURE_MARKET_SIGN] = {"sign_market", SIGN, .word = "Market"},
    [SP_TEXTURE_PIZZA_SIGN] = {"sign_pizza", SIGN, .word = "Pizza"},
    [SP_TEXTURE_FLORIST_SIGN] = {"sign_florist", SIGN, .word = "Florist"},
    [SP_TEXTURE_TOYS_SIGN] = {"sign_toys", SIGN, .word = "Toys"},
};

const sp_town_texture_info *sp_town_texture_info_of(sp_town_texture texture)
{
    return &textures[texture];
}

char *sp_town_texture_path(sp_town_texture texture, sp_easel_map map)
{
    static const char *const endings[] = {"", "_specular", "_normal", "_lights"};
    return sp_format(FOLDER "/%s%s.png", textures[texture].name, endings[map]);
}

static bool save_map(const sp_easel *easel, const char *root, sp_town_texture texture, sp_easel_map map, sp_error *err)
{
    char *name = sp_town_texture_path(texture, map);
    char *path = sp_path_join(root, name);
    bool ok = sp_easel_save(easel, map, path, err);
    free(path);
    free(name);
    return ok;
}

static bool write_texture(const char *root, sp_town_texture texture, sp_error *err)
{
    const sp_town_texture_info *info = &textures[texture];
    sp_easel easel = sp_easel_blank(info->columns, info->rows, info->size);
    info->paint(&easel);
    if (info->stripe) {
        sp_easel_box(&easel, 0, 0, info->size.x / 2, info->size.y, (sp_paint){.color = info->stripe});
    }
    if (info->word) {
        sp_easel_write(&easel, info->word, info->size.y / 2, (sp_paint){.color = SP_TOWN_IRON});
    }
    bool ok = save_map(&easel, root, texture, SP_EASEL_COLOR, err);
    if (ok && info->has_relief) {
        ok = save_map(&easel, root, texture, SP_EASEL_SPECULAR, err) &&
             save_map(&easel, root, texture, SP_EASEL_NORMAL, err);
    }
    ok = ok && (!info->has_lights || save_map(&easel, root, texture, SP_EASEL_LIGHTS, err));
    sp_easel_deinit(&easel);
    return ok;
}

bool sp_town_write_textures(const char *root, sp_error *err)
{
    char *folder = sp_path_join(root, FOLDER);
    bool ok = sp_folder_create(folder, err);
    free(folder);
    for (int texture = SP_TEXTURE_NONE + 1; ok && texture < SP_TEXTURE_COUNT; texture++) {
        ok = write_texture(root, (sp_town_texture)texture, err);
    }
    return ok;
}
