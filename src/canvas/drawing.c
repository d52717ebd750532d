#include "canvas/drawing.h"

#include "canvas/typesetting.h"
#include "core/log.h"
#include "core/path.h"
#include "core/text.h"
#include "ecs/worlds.h"

#include <string.h>

enum {
    MAX_STRING_BYTES = 16 << 20, ///< In one pass of one tick.
};

typedef struct sheet {
    sp_strokes strokes;
    sp_arena strings;
    size_t string_bytes;
} sheet;

typedef struct drawing {
    sheet passes[SP_PASS_COUNT];
    sp_stroke_source source;
    bool told_of_limit;
} drawing;

static void deinit_drawing(void *resource)
{
    drawing *d = resource;
    for (size_t pass = 0; pass < SP_PASS_COUNT; pass++) {
        sp_array_deinit(&d->passes[pass].strokes);
        sp_arena_deinit(&d->passes[pass].strings);
    }
}

static const drawing no_drawing = {0};
static const sp_resource drawing_resource = {.type = {.size = sizeof(drawing), .defaults = &no_drawing},
                                             .deinit = deinit_drawing};

static char *keep(sheet *s, const char *text)
{
    size_t length = strnlen(sp_or_empty(text), SP_MAX_TEXT_BYTES);
    s->string_bytes += length;
    return length > 0 ? sp_arena_strndup(&s->strings, text, length) : NULL;
}

static void add_to_sheet(sheet *s, sp_stroke stroke, sp_stroke_source source)
{
    stroke.source = source;
    if (stroke.kind == SP_STROKE_PICTURE) {
        stroke.picture.path = keep(s, stroke.picture.path);
    } else if (stroke.kind == SP_STROKE_TEXT) {
        stroke.text.text = keep(s, stroke.text.text);
        stroke.text.font = keep(s, stroke.text.font);
    } else if (stroke.kind == SP_STROKE_POLYGON) {
        sp_vec2 *corners = sp_arena_alloc(&s->strings, stroke.polygon.count * sizeof *corners);
        stroke.polygon.corners = memcpy(corners, stroke.polygon.corners, stroke.polygon.count * sizeof *corners);
    }
    sp_array_push(&s->strokes, stroke);
}

void sp_drawing_add(sp_world *world, sp_pass pass, const sp_stroke *stroke)
{
    drawing *d = sp_resource_modify(world, &drawing_resource);
    if (pass != SP_PASS_WORLD && sp_worlds_shown(world) != world && d->source != SP_DRAWN_BY_UI) {
        d = sp_resource_modify(sp_worlds_shown(world), &drawing_resource);
    }
    sheet *s = &d->passes[pass];
    if (s->strokes.count >= SP_MAX_STROKES || s->string_bytes >= MAX_STRING_BYTES) {
        if (!d->told_of_limit) {
            sp_log_warn("CANVAS", "too much was drawn in one tick, and the rest is left out");
        }
        d->told_of_limit = true;
        return;
    }
    bool is_in_pause = d->source == SP_DRAWN_IN_PLAY && sp_simulation_of(world)->stands_still;
    add_to_sheet(s, *stroke, is_in_pause ? SP_DRAWN_ALWAYS : d->source);
}

const sp_strokes *sp_drawing_strokes(const sp_world *world, sp_pass pass)
{
    const drawing *d = sp_resource_get(world, &drawing_resource);
    return &d->passes[pass].strokes;
}

void sp_drawing_clear(sp_world *world, sp_pass pass)
{
    sheet *s = &((drawing *)sp_resource_modify(world, &drawing_resource))->passes[pass];
    s->strokes.count = s->string_bytes = 0;
    sp_arena_reset(&s->strings);
}

void sp_drawing_set_source(sp_world *world, sp_stroke_source source)
{
    ((drawing *)sp_resource_modify(world, &drawing_resource))->source = source;
}

void sp_drawing_remove_from(sp_world *world, sp_pass pass, sp_stroke_source source)
{
    sheet *s = &((drawing *)sp_resource_modify(world, &drawing_resource))->passes[pass];
    bool has_any = false;
    SP_EACH (const sp_stroke, stroke, &s->strokes) {
        has_any = has_any || stroke->source >= source;
    }
    if (!has_any) {
        return;
    }
    sheet rest = {0};
    SP_EACH (const sp_stroke, stroke, &s->strokes) {
        if (stroke->source < source) {
            add_to_sheet(&rest, *stroke, stroke->source);
        }
    }
    sp_array_deinit(&s->strokes);
    sp_arena_deinit(&s->strings);
    *s = rest;
}

void sp_drawing_carry(const sp_world *from, sp_world *to)
{
    drawing *d = sp_resource_modify(to, &drawing_resource);
    for (sp_pass pass = SP_PASS_SCREEN; pass <= SP_PASS_UI; pass++) {
        sp_drawing_clear(to, pass);
        SP_EACH (const sp_stroke, stroke, sp_drawing_strokes(from, pass)) {
            add_to_sheet(&d->passes[pass], *stroke, stroke->source);
        }
    }
}

void sp_drawing_begin(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    for (sp_pass pass = 0; pass <= SP_PASS_UI; pass++) {
        if (sp_simulation_of(world)->stands_still) {
            sp_drawing_remove_from(world, pass, SP_DRAWN_ALWAYS);
        } else {
            sp_drawing_clear(world, pass);
        }
    }
}

/// For the public calls, whose numbers no table has checked.
static void add_if_sane(sp_world *world, sp_pass pass, const sp_stroke *stroke, sp_vec2 extent, double size)
{
    double total = fabs(stroke->position.x) + fabs(stroke->position.y) + fabs(extent.x) + fabs(extent.y) + fabs(size);
    if (pass <= SP_PASS_UI && size >= 0 && total <= SP_PLANE_LIMIT) {
        sp_drawing_add(world, pass, stroke);
    }
}

static sp_stroke shape_stroke(sp_shape_2d_type type, sp_vec2 position, sp_color color)
{
    sp_stroke stroke = {SP_STROKE_SHAPE, position, .shape = sp_shape_2d_defaults};
    stroke.shape.type = type;
    stroke.shape.color = color;
    return stroke;
}

void sp_draw_rect(sp_world *world, sp_pass pass, sp_vec2 corner, sp_vec2 size, sp_color color)
{
    sp_stroke stroke = shape_stroke(SP_SHAPE_2D_RECTANGLE, corner, color);
    stroke.shape.width = size.x;
    stroke.shape.height = size.y;
    add_if_sane(world, pass, &stroke, size, fmin(size.x, size.y));
}

void sp_draw_circle(sp_world *world, sp_pass pass, sp_vec2 centre, double radius, sp_color color)
{
    sp_stroke stroke = shape_stroke(SP_SHAPE_2D_CIRCLE, centre, color);
    stroke.shape.radius = radius;
    add_if_sane(world, pass, &stroke, (sp_vec2){0}, radius);
}

void sp_draw_line(sp_world *world, sp_pass pass, sp_vec2 from, sp_vec2 to, double thickness, sp_color color)
{
    sp_stroke stroke = shape_stroke(SP_SHAPE_2D_LINE, from, color);
    stroke.shape.end_offset = sp_vec2_sub(to, from);
    stroke.shape.thickness = thickness;
    add_if_sane(world, pass, &stroke, to, thickness);
}

void sp_draw_text(sp_world *world, sp_pass pass, sp_vec2 corner, const char *text, double size, sp_color color)
{
    sp_stroke stroke = {SP_STROKE_TEXT, corner, .text = sp_text_2d_defaults};
    stroke.text.text = (char *)text;
    stroke.text.size = size;
    stroke.text.color = color;
    add_if_sane(world, pass, &stroke, (sp_vec2){0}, size);
}

void sp_draw_sprite(sp_world *world, sp_pass pass, sp_vec2 corner, const char *path, sp_vec2 size, sp_color tint)
{
    sp_stroke stroke = {SP_STROKE_PICTURE, corner, .picture = {SP_PICTURE_VALUES, .size = size}};
    stroke.picture.path = sp_path_in_project(sp_or_empty(path));
    stroke.picture.tint = tint;
    add_if_sane(world, pass, &stroke, size, 0);
    free(stroke.picture.path);
}
