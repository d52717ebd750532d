#include "asset/painted/facades.h"

#include "core/memory.h"
#include "core/random.h"

static const sp_paint trim = {SP_RGB_WHITE, 0.1, 0.04};
static const sp_paint glazing_bar = {SP_RGB_WHITE, 0.2, -0.02};
static const sp_paint dark_frame = {0x3c464e, 0.3, -0.02};

static sp_paint glass(sp_rgb color)
{
    return (sp_paint){color, 1, -0.05, .clarity = 0.55};
}

/// Paler towards the top, where it mirrors the sky, with the lintel's shadow across it.
static void paint_pane(sp_easel *easel, double left, double bottom, double width, double height, sp_rgb color)
{
    const int bands = 16;
    for (int i = 0; i < bands; i++) {
        double share = (double)i / bands;
        sp_paint band = glass(sp_rgb_shade(color, 0.8 + 0.55 * share));
        band.clarity = 0.72 + 0.28 * share; // A room is brightest by its ceiling.
        sp_easel_box(easel, left, bottom + height * share, width, height * (1 - share), band);
    }
    sp_easel_box(easel, left, bottom + height - 0.1, width, 0.1, glass(sp_rgb_shade(color, 0.62)));
}

/// A sash window in the middle of a bay. Its blind hangs `blind` metres down.
static void paint_sash(sp_easel *easel, double width, double blind, sp_rgb wall)
{
    const double sill = 0.8;
    const double height = 1.65;
    double left = (SP_BAY - width) / 2;
    sp_easel_box(easel, left - 0.1, sill, width + 0.2, height + 0.1, trim);
    paint_pane(easel, left, sill, width, height, 0x4874a4);
    sp_easel_box(easel, left, sill + height - 0.1 - blind, width, blind, (sp_paint){0xb4c4d4, 0.6, -0.05, 0.7});
    sp_easel_box(easel, SP_BAY / 2 - 0.03, sill, 0.06, height, glazing_bar);
    sp_easel_box(easel, left, sill + 1.02, width, 0.06, glazing_bar);
    sp_easel_box(easel, left - 0.16, sill - 0.2, width + 0.32, 0.08, (sp_paint){.color = sp_rgb_shade(wall, 0.76)});
    sp_easel_box(easel, left - 0.2, sill - 0.12, width + 0.4, 0.12, (sp_paint){SP_RGB_WHITE, 0.1, 0.08});
}

static void paint_shutter(sp_easel *easel, double left)
{
    sp_easel_box(easel, left, 0.82, 0.44, 1.68, (sp_paint){0x86a09e, 0.1, 0.04});
    for (int slat = 0; slat < 10; slat++) {
        sp_easel_box(easel, left + 0.07, 0.92 + slat * 0.155, 0.3, 0.06, (sp_paint){0x688280, 0.1, 0.025});
    }
}

static double blind_length(int window)
{
    static const double lengths[] = {0, 0.4, 0.75, 0, 0.2};
    return lengths[(size_t)window % SP_COUNT(lengths)];
}

/// Most rooms are dark; the rest have a warm lamp or a cold screen.
static sp_rgb room_light(int bay)
{
    static const sp_rgb lights[] = {0xffd890, 0, 0, 0xffc070, 0,        0,        0xffe4b0, 0,
                                    0,        0, 0, 0xb0ccf0, 0xffd088, 0xe0a860, 0,        0};
    return lights[(size_t)bay % SP_COUNT(lights)];
}

/// Calls `paint` with the easel's origin at the corner of each bay of each storey.
static void paint_bays(sp_easel *easel, void (*paint)(sp_easel *easel, int bay))
{
    int across = (int)lround(easel->size.x / SP_BAY);
    int up = (int)lround(easel->size.y / SP_STOREY);
    for (int storey = 0; storey < up; storey++) {
        for (int bay = 0; bay < across; bay++) {
            easel->origin = (sp_vec2){bay * SP_BAY, storey * SP_STOREY};
            easel->room_light = room_light(storey * across + bay);
            paint(easel, storey * across + bay);
        }
    }
    easel->origin = (sp_vec2){0, 0};
}

static void paint_plaster_bay(sp_easel *easel, int bay)
{
    const sp_rgb wall = 0xe8e8e8;
    sp_easel_box(easel, 0, 0, SP_BAY, SP_STOREY, (sp_paint){.color = wall});
    sp_easel_box(easel, 0, 0, SP_BAY, 0.12, (sp_paint){0xf4f4f4, 0, 0.03});
    paint_shutter(easel, 0.39);
    paint_shutter(easel, 2.17);
    paint_sash(easel, 1.1, blind_length(bay), wall);
}

void sp_paint_plaster_wall(sp_easel *easel)
{
    paint_bays(easel, paint_plaster_bay);
}

static void paint_brick_bay(sp_easel *easel, int bay)
{
    const sp_rgb wall = 0xdcd0cc;
    const sp_vec2 brick = {0.5, 0.1875};
    sp_random random = sp_random_stream((uint64_t)bay, "bricks");
    sp_easel_box(easel, 0, 0, SP_BAY, SP_STOREY, (sp_paint){0xe8e2de, 0, -0.008});
    for (int course = 0; course < 16; course++) {
        for (int i = -1; i < 6; i++) {
            // A brick that crosses into the next bay is painted twice, so it keeps the wall's own colour.
            double shade = i < 0 || i == 5 ? 1 : sp_random_range(&random, 0.94, 1.05);
            sp_easel_box(easel, (i + 0.5 * (course % 2)) * brick.x, course * brick.y, brick.x - 0.025, brick.y - 0.025,
                         (sp_paint){.color = sp_rgb_shade(wall, shade)});
        }
    }
    paint_sash(easel, 1.4, blind_length(bay + 1), wall);
    sp_easel_box(easel, 0.6, 2.48, 1.8, 0.22, trim);
}

void sp_paint_brick_wall(sp_easel *easel)
{
    paint_bays(easel, paint_brick_bay);
}

static void paint_office_bay(sp_easel *easel, int bay)
{
    sp_easel_box(easel, 0, 0, SP_BAY, SP_STOREY, (sp_paint){0xf2f2f2, 0.1, 0.04});
    sp_easel_box(easel, 0.25, 0, 2.5, SP_STOREY, (sp_paint){0xc4ccd2, 0.3, 0});
    paint_pane(easel, 0.25, 0.75, 2.5, 2.05, bay % 3 ? 0x5a8cb4 : 0x6c9ec0);
    sp_easel_box(easel, 1.46, 0.75, 0.08, 2.05, glazing_bar);
}

void sp_paint_office_wall(sp_easel *easel)
{
    paint_bays(easel, paint_office_bay);
}

static void paint_glass_bay(sp_easel *easel, int bay)
{
    static const sp_rgb tints[] = {0x90b4cc, 0x98bcd0, 0x8caec8};
    sp_easel_box(easel, 0, 0, SP_BAY, SP_STOREY, (sp_paint){0x7890a4, 0.8, 0});
    paint_pane(easel, 0, 0.7, SP_BAY, 2.3, tints[(size_t)bay % SP_COUNT(tints)]);
    sp_easel_box(easel, 0, 0.66, SP_BAY, 0.06, (sp_paint){0xc8d0d8, 0.3, 0.02});
    for (int i = 0; i < 2; i++) {
        sp_easel_box(easel, i * SP_BAY / 2, 0, 0.07, SP_STOREY, (sp_paint){0xc8d0d8, 0.3, 0.02});
    }
}

void sp_paint_glass_wall(sp_easel *easel)
{
    paint_bays(easel, paint_glass_bay);
}

static void paint_balcony_bay(sp_easel *easel, int bay)
{
    const sp_rgb wall = 0xececec;
    sp_easel_box(easel, 0, 0, SP_BAY, SP_STOREY, (sp_paint){.color = wall});
    if (bay % 2) {
        paint_sash(easel, 1.7, blind_length(bay), wall);
        return;
    }
    sp_easel_box(easel, 0.2, 0.15, 2.6, 2.5, (sp_paint){sp_rgb_shade(wall, 0.6), 0, -0.1});
    paint_pane(easel, 0.55, 0.2, 1.9, 2.2, 0x426a98);
    sp_easel_box(easel, 1.47, 0.2, 0.06, 2.2, glazing_bar);
    sp_easel_box(easel, 0.1, 0, 2.8, 0.2, trim);
    sp_easel_box(easel, 0.2, 0.28, 2.6, 0.7, (sp_paint){0xb0c0c4, 0.2, 0.05});
    sp_easel_box(easel, 0.15, 1.05, 2.7, 0.07, trim);
}

void sp_paint_balcony_wall(sp_easel *easel)
{
    paint_bays(easel, paint_balcony_bay);
}

static void paint_board_bay(sp_easel *easel, int bay)
{
    const sp_rgb wall = 0xececec;
    sp_easel_box(easel, 0, 0, SP_BAY, SP_STOREY, (sp_paint){.color = wall});
    for (int board = 0; board < 12; board++) {
        sp_easel_box(easel, 0, board * SP_STOREY / 12, SP_BAY, 0.03, (sp_paint){sp_rgb_shade(wall, 0.84), 0, -0.01});
    }
    paint_sash(easel, 1.2, blind_length(bay + 2), wall);
}

void sp_paint_board_wall(sp_easel *easel)
{
    paint_bays(easel, paint_board_bay);
}

void sp_paint_shed_wall(sp_easel *easel)
{
    const double rib_spacing = 0.375;
    sp_easel_fill(easel, (sp_paint){.color = 0xe8e8e8});
    for (int rib = 0; rib * rib_spacing < easel->size.x; rib++) {
        sp_easel_box(easel, rib * rib_spacing, 0, 0.1, easel->size.y, (sp_paint){0xcacaca, 0, -0.02});
    }
    sp_easel_box(easel, 0, 0, easel->size.x, 1, (sp_paint){0xa8a8a4, 0, 0.03});
    easel->room_light = 0x8098a0;
    double sill = easel->size.y - 1.9;
    sp_easel_box(easel, 0.9, sill - 0.1, easel->size.x - 1.8, 1.2, trim);
    for (int pane = 0; pane < 4; pane++) {
        double width = (easel->size.x - 2) / 4;
        paint_pane(easel, 1.04 + pane * width, sill, width - 0.08, 1, 0x587c9c);
    }
}

void sp_paint_shutter_door(sp_easel *easel)
{
    sp_easel_fill(easel, (sp_paint){.color = 0x909090});
    for (int slat = 0; slat < 8; slat++) {
        sp_easel_box(easel, 0.04, slat * 0.12, 0.92, 0.108, (sp_paint){.color = 0xf0f0f0});
    }
}

static void paint_shelf(sp_easel *easel, double level, sp_random *random)
{
    static const sp_rgb goods[] = {0xd8b070, 0xc47c6c, 0x86b4ac, 0xdcd8c8, 0x8ca4c8};
    sp_easel_box(easel, 0.4, level - 0.04, 2.2, 0.04, glass(0x9aa4a8));
    for (int i = 0; i < 6; i++) {
        sp_rgb color = goods[sp_random_below(random, SP_COUNT(goods))];
        double width = sp_random_range(random, 0.14, 0.28);
        double height = sp_random_range(random, 0.15, 0.36);
        sp_easel_box(easel, 0.62 + i * 0.35 - width / 2, level, width, height,
                     (sp_paint){sp_rgb_shade(color, 0.88), 1, -0.05, 0.25});
    }
}

static void paint_shop_bay(sp_easel *easel, int bay)
{
    sp_random random = sp_random_stream((uint64_t)bay, "goods");
    easel->room_light = bay % 2 ? 0xc89c60 : 0xb8a078;
    sp_easel_box(easel, 0, 0, SP_BAY, SP_SHOP_HEIGHT, (sp_paint){.color = 0xf0f0f0});
    sp_easel_box(easel, 0, 0, SP_BAY, 0.4, (sp_paint){0xb8b4b0, 0, 0.03});
    sp_easel_box(easel, 0.32, 0.55, 2.36, 2.8, dark_frame);
    paint_pane(easel, 0.4, 0.63, 2.2, 2.64, 0x5880a4);
    paint_shelf(easel, 0.75, &random);
    if (bay % 2) {
        paint_shelf(easel, 1.35, &random);
    }
    sp_easel_box(easel, 0.4, 2.75, 2.2, 0.1, dark_frame);
    sp_easel_box(easel, 0.26, 0.47, 2.48, 0.09, trim);
}

void sp_paint_shopfront(sp_easel *easel)
{
    paint_bays(easel, paint_shop_bay);
}

void sp_paint_door(sp_easel *easel)
{
    const sp_paint groove = {.color = 0x9c9c9c};
    double middle = easel->size.x / 2;
    double leaf = middle - 0.2;
    sp_easel_box(easel, 0.16, 0, 2 * leaf + 0.08, 2.64, groove);
    paint_pane(easel, 0.2, 2.26, 2 * leaf, 0.34, 0x587088);
    for (int i = 0; i < 2; i++) {
        double left = i ? middle + 0.015 : 0.2;
        sp_easel_box(easel, left, 0.03, leaf - 0.015, 2.17, (sp_paint){.color = 0xe4e4e4});
        paint_pane(easel, left + 0.15, 1, leaf - 0.315, 1.05, 0x587088);
        sp_easel_box(easel, left + 0.15, 0.2, leaf - 0.315, 0.6, (sp_paint){.color = 0xc4c4c4});
        sp_easel_box(easel, middle + (i ? 0.06 : -0.1), 0.95, 0.04, 0.3, dark_frame);
    }
}
