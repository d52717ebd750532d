// Draw and DrawScreen, for scripts. Each call fills in a component through its table, so all of its fields can be
// given.
#include "canvas/drawing.h"

#include "canvas/typesetting.h"
#include "core/text.h"
#include "reflect/set.h"

typedef struct order {
    sp_call *call;
    sp_stroke stroke;
    sp_value fields;
} order;

static void give(order *o, const char *field, sp_value value)
{
    sp_value_append(o->call->arena, &o->fields, field, value);
}

/// `style` is a colour, or a table of fields with `angle` among them, or nil.
static void give_style(order *o, const sp_value *style, const char *color_field)
{
    if (style->kind != SP_VALUE_TABLE || sp_value_find(style, "r")) {
        if (style->kind != SP_VALUE_NIL && !(style->kind == SP_VALUE_LIST && style->count == 0)) {
            give(o, color_field, *style);
        }
        return;
    }
    for (uint32_t i = 0; i < style->count; i++) {
        const sp_value *item = &style->items[i];
        if (!sp_same_name(item->key, "angle")) {
            give(o, item->key, *item);
        } else if (sp_value_is_number(item) && isfinite(sp_value_as_number(item))) {
            o->stroke.angle = sp_radians(sp_value_as_number(item));
        } else {
            sp_error_set(o->call->err, SP_ERR_TYPE, "angle must be a number of degrees");
        }
    }
}

static order begin(sp_call *call, sp_stroke_kind kind)
{
    return (order){call, {kind, {call->in[0].number, call->in[1].number}}, SP_EMPTY_TABLE};
}

/// `object` starts as the component's defaults; the caller deinits it.
static bool fill(order *o, const sp_component *component, void *object)
{
    sp_object_init(&component->type, object, NULL);
    return o->call->err->status == SP_OK &&
           sp_object_set(&component->type, object, &o->fields, NULL, NULL, o->call->err);
}

static void draw_shape(order *o, sp_pass pass, const char *type, const sp_value *style)
{
    give(o, "type", sp_value_text(type));
    give_style(o, style, "color");
    if (fill(o, &sp_shape_2d_component, &o->stroke.shape)) {
        sp_drawing_add(o->call->world, pass, &o->stroke);
    }
}

static void draw_rect(sp_call *call, sp_pass pass)
{
    order o = begin(call, SP_STROKE_SHAPE);
    o.stroke.position.x += fmin(call->in[2].number, 0);
    o.stroke.position.y += fmin(call->in[3].number, 0);
    give(&o, "width", sp_value_number(fabs(call->in[2].number)));
    give(&o, "height", sp_value_number(fabs(call->in[3].number)));
    draw_shape(&o, pass, "RECTANGLE", &call->in[4].value);
}

static void draw_circle(sp_call *call, sp_pass pass)
{
    order o = begin(call, SP_STROKE_SHAPE);
    give(&o, "radius", sp_value_number(fmax(call->in[2].number, 0)));
    draw_shape(&o, pass, "CIRCLE", &call->in[3].value);
}

static void draw_polygon(sp_call *call, sp_pass pass)
{
    order o = begin(call, SP_STROKE_SHAPE);
    give(&o, "radius", sp_value_number(fmax(call->in[2].number, 0)));
    give(&o, "sides", sp_value_int(call->in[3].integer));
    draw_shape(&o, pass, "POLYGON", &call->in[4].value);
}

static void draw_line(sp_call *call, sp_pass pass)
{
    order o = begin(call, SP_STROKE_SHAPE);
    const double offset[] = {call->in[2].number - call->in[0].number, call->in[3].number - call->in[1].number};
    give(&o, "endOffset", sp_value_numbers(call->arena, offset, 2));
    draw_shape(&o, pass, "LINE", &call->in[4].value);
}

static void draw_sprite(sp_call *call, sp_pass pass)
{
    order o = begin(call, SP_STROKE_PICTURE);
    give(&o, "assetPath", sp_value_text(call->in[2].text));
    give_style(&o, &call->in[3].value, "tint");
    sp_sprite sprite;
    if (fill(&o, &sp_sprite_component, &sprite)) {
        o.stroke.picture = sprite.picture;
        sp_drawing_add(call->world, pass, &o.stroke);
    }
    sp_object_deinit(&sp_sprite_component.type, &sprite);
}

static bool fill_text(order *o, const char *text, const sp_value *style)
{
    give(o, "text", sp_value_text(text));
    give_style(o, style, "color");
    return fill(o, &sp_text_2d_component, &o->stroke.text);
}

static void draw_text(sp_call *call, sp_pass pass)
{
    order o = begin(call, SP_STROKE_TEXT);
    if (fill_text(&o, call->in[2].text, &call->in[3].value)) {
        sp_drawing_add(call->world, pass, &o.stroke);
    }
    sp_object_deinit(&sp_text_2d_component.type, &o.stroke.text);
}

static void measure_text(sp_call *call)
{
    order o = {call, .fields = SP_EMPTY_TABLE};
    if (fill_text(&o, call->in[0].text, &call->in[1].value)) {
        const sp_layout *layout = sp_text_lay_out(call->world, &o.stroke.text);
        call->out[0].number = layout->box.width;
        call->out[1].number = layout->box.height;
        call->cost += 10 * layout->glyphs.count;
    }
    sp_object_deinit(&sp_text_2d_component.type, &o.stroke.text);
}

// clang-format off
#define NUMBER(name) {name, SP_SLOT_NUMBER}
#define STYLE {"style", SP_SLOT_VALUE, .optional = true}

/// Declares a call for each of the two passes.
#define DRAWS(thing, title, words, component, ...)                                                                     \
    SP_FUNCTION(world_##thing, draw_##thing(call, SP_PASS_WORLD), .name = "Draw." title, .cost = 20,                   \
                .doc = "Draws " words " in the world, for one tick. The style is a colour, or a table of " component    \
                       "'s fields and `angle`.",                                                                       \
                .params = {NUMBER("x"), NUMBER("y"), __VA_ARGS__, STYLE});                                             \
    SP_FUNCTION(screen_##thing, draw_##thing(call, SP_PASS_SCREEN), .name = "DrawScreen." title, .cost = 20,           \
                .doc = "Draw." title " in the screen pass.", .params = {NUMBER("x"), NUMBER("y"), __VA_ARGS__, STYLE})
// clang-format on

DRAWS(rect, "Rect", "a rectangle", "Shape", NUMBER("width"), NUMBER("height"));
DRAWS(circle, "Circle", "a circle", "Shape", NUMBER("radius"));
DRAWS(polygon, "Polygon", "a regular polygon", "Shape", NUMBER("radius"), {"sides", SP_SLOT_INT});
DRAWS(line, "Line", "a line", "Shape", NUMBER("toX"), NUMBER("toY"));
DRAWS(sprite, "Sprite", "an image", "Sprite", {"path", SP_SLOT_TEXT});
DRAWS(text, "Text", "text", "Text", {"text", SP_SLOT_TEXT});

SP_FUNCTION(measure, measure_text(call), .name = "Text.Measure", .doc = "The size that Draw.Text would give it.",
            .params = {{"text", SP_SLOT_TEXT}, STYLE}, .results = {NUMBER("width"), NUMBER("height")}, .cost = 20);

const sp_function *const sp_drawing_functions[] = {
    &world_rect,    &world_circle,   &world_polygon, &world_line,    &world_sprite, &world_text, &screen_rect,
    &screen_circle, &screen_polygon, &screen_line,   &screen_sprite, &screen_text,  &measure,    NULL,
};
