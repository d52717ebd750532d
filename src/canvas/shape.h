/// Rectangles, circles, regular polygons and lines on the canvas.
#pragma once

#include "canvas/plane.h"
#include "ecs/component.h"

typedef enum sp_shape_2d_type {
    SP_SHAPE_2D_RECTANGLE,
    SP_SHAPE_2D_CIRCLE,
    SP_SHAPE_2D_POLYGON,
    SP_SHAPE_2D_LINE,
} sp_shape_2d_type;

enum {
    SP_MAX_POLYGON_SIDES = 256,
};

typedef struct sp_shape_2d {
    sp_shape_2d_type type;
    double width, height, corner_radius;
    double radius;
    int sides;
    sp_vec2 end_offset;
    double thickness;
    bool filled, flip_x;
    sp_color color;
} sp_shape_2d;

extern const sp_component sp_shape_2d_component;
extern const sp_shape_2d sp_shape_2d_defaults;

/// What it turns about, in its entity's pixels.
static inline sp_vec2 sp_shape_2d_pivot(const sp_shape_2d *shape)
{
    return shape->type == SP_SHAPE_2D_RECTANGLE ? (sp_vec2){shape->width / 2, shape->height / 2} : (sp_vec2){0, 0};
}

/// A box there that holds it, with the pivot in its middle.
sp_rect sp_shape_2d_box(const sp_shape_2d *shape);
