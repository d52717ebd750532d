/// The colours that the town's parts share.
#pragma once

#include <stdint.h>

/// sRGB, as 0xRRGGBB.
typedef uint32_t sp_rgb;

enum {
    SP_TOWN_WHITE = 0xffffff,
    SP_TOWN_CREAM = 0xf4ead6,
    SP_TOWN_STONE = 0xddd2bd,
    SP_TOWN_PAVING = 0xd8c8b4,
    SP_TOWN_ASPHALT = 0x62656e,
    SP_TOWN_SLATE = 0x6c7a8c,
    SP_TOWN_IRON = 0x2f4548,
    SP_TOWN_STEEL = 0xb4bcc2,
    SP_TOWN_WOOD = 0xb9814f,
    SP_TOWN_BARK = 0x7a5a42,
    SP_TOWN_GRASS = 0x8db560,
    SP_TOWN_HEDGE = 0x6ca456,
    SP_TOWN_WATER = 0x62bcd2,
    SP_TOWN_TERRACOTTA = 0xcf7150,
    SP_TOWN_RED = 0xc9503f,
    SP_TOWN_TEAL = 0x2f8f88,
    SP_TOWN_BLUE = 0x3f6ea6,
    SP_TOWN_GOLD = 0xe6a93c,
};
