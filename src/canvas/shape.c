#include "canvas/shape.h"

#define SIZE .unit = "px", SP_RANGE(0, SP_PLANE_LIMIT)

static const char *const type_names[] = {"RECTANGLE", "CIRCLE", "POLYGON", "LINE", NULL};

static const sp_field shape_fields[] = {
    SP_FIELD_AS(
        SP_KIND_ENUM, sp_shape_2d, type, "type", .names = type_names,
        .doc = "A rectangle is placed by its top left corner, a line by its start, and the rest by their centres."),
    SP_FIELD(sp_shape_2d, width, "width", .doc = "Of a rectangle, which turns about its centre.", SIZE),
    SP_FIELD(sp_shape_2d, height, "height", .doc = "Of a rectangle.", SIZE),
    SP_FIELD(sp_shape_2d, corner_radius, "cornerRadius", .doc = "Rounds a rectangle's corners.", SIZE),
    SP_FIELD(sp_shape_2d, radius, "radius", .doc = "Of a circle, or to a polygon's corners.", SIZE),
    SP_FIELD(sp_shape_2d, sides, "sides", .doc = "Of a polygon, whose first corner lies along +x.",
             SP_RANGE(3, SP_MAX_POLYGON_SIDES)),
    SP_FIELD(sp_shape_2d, end_offset, "endOffset", .doc = "From a line's start to its end.", .unit = "px",
             SP_RANGE(-SP_PLANE_LIMIT, SP_PLANE_LIMIT)),
    SP_FIELD(sp_shape_2d, thickness, "thickness", .doc = "Of a line, or of an outline, which lies inside the edge.",
             SIZE),
    SP_FIELD(sp_shape_2d, filled, "filled", .doc = "If false, only its outline is drawn."),
    SP_FIELD(sp_shape_2d, flip_x, "flipX", .doc = "Mirrors it about the point that it turns about."),
    SP_FIELD(sp_shape_2d, color, "color", .doc = "Its colour."),
};

const sp_shape_2d sp_shape_2d_defaults = {
    .width = 50,
    .height = 50,
    .radius = 25,
    .sides = 3,
    .end_offset = {50, 50},
    .thickness = 1,
    .filled = true,
    .color = {1, 1, 1, 1},
};

const sp_component sp_shape_2d_component = {
    .type = SP_TYPE(sp_shape_2d, "Shape", shape_fields, .defaults = &sp_shape_2d_defaults,
                    .doc = "A rectangle, circle, regular polygon or line on the canvas."),
};

sp_rect sp_shape_2d_box(const sp_shape_2d *shape)
{
    if (shape->type == SP_SHAPE_2D_RECTANGLE) {
        return (sp_rect){0, 0, shape->width, shape->height};
    }
    double reach =
        shape->type == SP_SHAPE_2D_LINE ? sp_vec2_length(shape->end_offset) + shape->thickness : shape->radius;
    return (sp_rect){-reach, -reach, 2 * reach, 2 * reach};
}
