/// Painting a surface's colour, gloss and relief together. Places are in metres from its bottom left corner.
#pragma once

#include "asset/painted/palette.h"
#include "core/math.h"
#include "model/image.h"

typedef struct sp_paint {
    sp_rgb color;
    double gloss;   ///< 0..1.
    double height;  ///< How far it stands out, in metres.
    double clarity; ///< How much of the light in the room behind it comes through.
} sp_paint;

typedef struct sp_easel {
    int columns, rows;
    sp_vec2 size;
    sp_vec2 origin;    ///< Added to the places that the functions below are given.
    sp_rgb room_light; ///< Behind what is painted now.
    struct sp_texel *texels;
} sp_easel;

typedef enum sp_easel_map {
    SP_EASEL_COLOR,
    SP_EASEL_SPECULAR,
    SP_EASEL_NORMAL,
    SP_EASEL_LIGHTS,
    SP_EASEL_MAP_COUNT,
} sp_easel_map;

/// A matte white easel.
sp_easel sp_easel_blank(int columns, int rows, sp_vec2 size);
void sp_easel_deinit(sp_easel *easel);

void sp_easel_fill(sp_easel *easel, sp_paint paint);
void sp_easel_box(sp_easel *easel, double left, double bottom, double width, double height, sp_paint paint);

/// A line with round ends; one of no length is a disc.
void sp_easel_line(sp_easel *easel, sp_vec2 from, sp_vec2 to, double width, sp_paint paint);

/// Lightens or darkens each texel by up to the share `amount`.
void sp_easel_grain(sp_easel *easel, double amount);

sp_image sp_easel_image(const sp_easel *easel, sp_easel_map map);

/// Each channel times `factor`, up to white.
sp_rgb sp_rgb_shade(sp_rgb color, double factor);

/// Channels from 0 to 1.
sp_vec3 sp_rgb_channels(sp_rgb color);
