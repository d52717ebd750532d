/// Painting a surface's colour, gloss and relief together. Places are in metres from its bottom left corner.
#pragma once

#include "city/palette.h"
#include "core/error.h"
#include "core/math.h"

typedef struct sp_paint {
    sp_rgb color;
    double gloss;   ///< 0..1.
    double height;  ///< How far it stands out, in metres.
    double clarity; ///< How much of the light in the room behind it comes through.
} sp_paint;

typedef struct sp_canvas {
    int columns, rows;
    sp_vec2 size;
    sp_vec2 origin;    ///< Added to the places that the functions below are given.
    sp_rgb room_light; ///< Behind what is painted now.
    struct sp_texel *texels;
} sp_canvas;

typedef enum sp_canvas_map {
    SP_CANVAS_COLOR,
    SP_CANVAS_SPECULAR,
    SP_CANVAS_NORMAL,
    SP_CANVAS_LIGHTS,
} sp_canvas_map;

/// A matte white canvas.
sp_canvas sp_canvas_blank(int columns, int rows, sp_vec2 size);
void sp_canvas_deinit(sp_canvas *canvas);

void sp_canvas_fill(sp_canvas *canvas, sp_paint paint);
void sp_canvas_box(sp_canvas *canvas, double left, double bottom, double width, double height, sp_paint paint);

/// A line with round ends; one of no length is a disc.
void sp_canvas_line(sp_canvas *canvas, sp_vec2 from, sp_vec2 to, double width, sp_paint paint);

/// Lightens or darkens each texel by up to the share `amount`.
void sp_canvas_grain(sp_canvas *canvas, double amount);

bool sp_canvas_save(const sp_canvas *canvas, sp_canvas_map map, const char *path, sp_error *err);

/// Each channel times `factor`, up to white.
sp_rgb sp_rgb_shade(sp_rgb color, double factor);

/// Channels from 0 to 1.
sp_vec3 sp_rgb_channels(sp_rgb color);
