/// The colours that the built-in pictures, roads and buildings share.
#pragma once

#include <stdint.h>

/// sRGB, as 0xRRGGBB.
typedef uint32_t sp_rgb;

enum {
    SP_RGB_WHITE = 0xffffff,
    SP_RGB_CREAM = 0xf4ead6,
    SP_RGB_STONE = 0xddd2bd,
    SP_RGB_PAVING = 0xd8c8b4,
    SP_RGB_ASPHALT = 0x62656e,
    SP_RGB_SLATE = 0x6c7a8c,
    SP_RGB_IRON = 0x2f4548,
    SP_RGB_STEEL = 0xb4bcc2,
    SP_RGB_WOOD = 0xb9814f,
    SP_RGB_BARK = 0x7a5a42,
    SP_RGB_GRASS = 0x8db560,
    SP_RGB_HEDGE = 0x6ca456,
    SP_RGB_WATER = 0x62bcd2,
    SP_RGB_TERRACOTTA = 0xcf7150,
    SP_RGB_RED = 0xc9503f,
    SP_RGB_TEAL = 0x2f8f88,
    SP_RGB_BLUE = 0x3f6ea6,
    SP_RGB_GOLD = 0xe6a93c,
};
