#include "game/minimap/chart.h"

#include "canvas/drawing.h"
#include "canvas/typesetting.h"
#include "game/ui/elements.h"

#include <string.h>

typedef struct loop {
    sp_vec2 corners[2 * SP_CHART_SIDES + 4];
    size_t count;
} loop;

sp_vec2 sp_chart_turn(const sp_chart *chart, sp_vec2 direction)
{
    return (sp_vec2){sp_vec2_dot(direction, sp_vec2_right(chart->up)), -sp_vec2_dot(direction, chart->up)};
}

sp_vec2 sp_chart_place(const sp_chart *chart, sp_vec2 point)
{
    return sp_vec2_add_scaled(sp_chart_middle(chart), sp_chart_turn(chart, sp_vec2_sub(point, chart->centre)),
                              chart->scale);
}

sp_patch sp_chart_patch(const sp_chart *chart)
{
    sp_vec2 half = sp_vec2_scale((sp_vec2){chart->rect.width, chart->rect.height}, 0.5 / chart->scale);
    return (sp_patch){sp_vec2_sub(chart->centre, half), sp_vec2_add(chart->centre, half)};
}

/// 1 on the line that runs `margin` inside the frame, and 0 in the middle.
static double share_out(const sp_chart *chart, sp_vec2 spot, double margin)
{
    sp_vec2 gap = sp_vec2_sub(spot, sp_chart_middle(chart));
    double across = gap.x / fmax(chart->rect.width / 2 - margin, 1);
    double down = gap.y / fmax(chart->rect.height / 2 - margin, 1);
    return chart->is_round ? sqrt(across * across + down * down) : fmax(fabs(across), fabs(down));
}

bool sp_chart_holds(const sp_chart *chart, sp_vec2 spot, double margin)
{
    return share_out(chart, spot, margin) <= 1;
}

sp_vec2 sp_chart_keep_in(const sp_chart *chart, sp_vec2 spot, double margin)
{
    return sp_vec2_lerp(sp_chart_middle(chart), spot, 1 / fmax(share_out(chart, spot, margin), 1));
}

/// Keeps what is no further than `limit` from `middle` in a direction.
static void cut(loop *l, sp_vec2 middle, sp_vec2 outwards, double limit)
{
    limit += sp_vec2_dot(middle, outwards);
    size_t inside = 0;
    while (inside < l->count && sp_vec2_dot(l->corners[inside], outwards) <= limit) {
        inside++;
    }
    if (inside == l->count) {
        return;
    }
    sp_vec2 kept[SP_COUNT(l->corners)];
    size_t count = 0;
    for (size_t i = 0; i < l->count && count + 2 <= SP_COUNT(kept); i++) {
        sp_vec2 from = l->corners[i];
        sp_vec2 to = l->corners[(i + 1) % l->count];
        double from_beyond = sp_vec2_dot(from, outwards) - limit;
        double to_beyond = sp_vec2_dot(to, outwards) - limit;
        if (from_beyond <= 0) {
            kept[count++] = from;
        }
        if ((from_beyond <= 0) != (to_beyond <= 0)) {
            kept[count++] = sp_vec2_lerp(from, to, from_beyond / (from_beyond - to_beyond));
        }
    }
    memcpy(l->corners, kept, count * sizeof *kept);
    l->count = count;
}

static void cut_to_frame(const sp_chart *chart, loop *l)
{
    const int sides = chart->is_round ? SP_CHART_SIDES : 4;
    const sp_vec2 step = {cos(2 * SP_PI / sides), sin(2 * SP_PI / sides)};
    sp_vec2 outwards = {1, 0};
    for (int side = 0; side < sides && l->count > 0; side++) {
        cut(l, sp_chart_middle(chart), outwards, (side % 2 ? chart->rect.height : chart->rect.width) / 2);
        outwards = (sp_vec2){outwards.x * step.x - outwards.y * step.y, outwards.x * step.y + outwards.y * step.x};
    }
}

static void add_polygon(const sp_chart *chart, const sp_vec2 *corners, size_t count, sp_color color, bool soft)
{
    color.a *= chart->opacity;
    if (count >= 3 && color.a > 0) {
        sp_drawing_add(chart->page, SP_PASS_UI,
                       &(sp_stroke){SP_STROKE_POLYGON, .polygon = {corners, count, color, soft}});
    }
}

void sp_chart_fill(const sp_chart *chart, const sp_vec2 *corners, size_t count, sp_color color, bool soft)
{
    loop l;
    l.count = count;
    sp_patch patch = SP_PATCH_EMPTY;
    bool is_within = true;
    for (size_t i = 0; i < count; i++) {
        l.corners[i] = sp_chart_place(chart, corners[i]);
        patch = sp_patch_with(patch, l.corners[i]);
        is_within = is_within && sp_chart_holds(chart, l.corners[i], 0);
    }
    sp_patch frame = {{chart->rect.x, chart->rect.y},
                      {chart->rect.x + chart->rect.width, chart->rect.y + chart->rect.height}};
    if (!sp_patches_meet(patch, frame)) {
        return;
    }
    if (!is_within) {
        cut_to_frame(chart, &l);
    }
    add_polygon(chart, l.corners, l.count, color, soft);
}

void sp_chart_stroke(const sp_chart *chart, sp_vec2 from, sp_vec2 to, double width, sp_color color)
{
    sp_vec2 along = sp_vec2_scale(sp_vec2_towards(from, to), width / 2 / chart->scale);
    sp_vec2 right = sp_vec2_right(along);
    // Its ends are pointed, which closes the gap at a bend and leaves no corner standing out.
    const sp_vec2 corners[] = {
        sp_vec2_add_scaled(from, along, -0.7), sp_vec2_sub(from, right), sp_vec2_sub(to, right),
        sp_vec2_add_scaled(to, along, 0.7),    sp_vec2_add(to, right),   sp_vec2_add(from, right)};
    sp_chart_fill(chart, corners, SP_COUNT(corners), color, true);
}

void sp_chart_polygon(const sp_chart *chart, const sp_vec2 *corners, size_t count, sp_color color)
{
    add_polygon(chart, corners, count, color, true);
}

static void add_shape(const sp_chart *chart, sp_rect rect, double radius, double thickness, sp_color color)
{
    color.a *= chart->opacity;
    sp_shape_2d shape = {.width = rect.width,
                         .height = rect.height,
                         .corner_radius = radius,
                         .thickness = thickness,
                         .filled = thickness == 0,
                         .color = color};
    sp_drawing_add(chart->page, SP_PASS_UI, &(sp_stroke){SP_STROKE_SHAPE, {rect.x, rect.y}, .shape = shape});
}

void sp_chart_disc(const sp_chart *chart, sp_vec2 spot, double radius, double thickness, sp_color color)
{
    add_shape(chart, (sp_rect){spot.x - radius, spot.y - radius, 2 * radius, 2 * radius}, radius, thickness, color);
}

void sp_chart_box(const sp_chart *chart, sp_rect rect, sp_color color)
{
    add_shape(chart, rect, 0.5, 0, color); // A box with square corners would jump from pixel to pixel.
}

bool sp_chart_write(const sp_chart *chart, sp_vec2 spot, const char *words, double size, double room, sp_color color)
{
    sp_stroke stroke = {SP_STROKE_TEXT, .text = sp_text_2d_defaults};
    stroke.text.text = (char *)words;
    stroke.text.font = sp_ui_theme_of(chart->page)->bold_font;
    stroke.text.size = size;
    stroke.text.color = color;
    stroke.text.color.a *= chart->opacity;
    stroke.text.shadow_color = (sp_color){0, 0, 0, 0.7 * chart->opacity};
    stroke.text.shadow_offset = (sp_vec2){1, 1};
    sp_rect box = sp_text_lay_out(chart->page, &stroke.text)->box;
    stroke.position = (sp_vec2){spot.x - box.width / 2, spot.y - box.height / 2};
    stroke.clips = !chart->is_round;
    stroke.clip = chart->rect;
    if (box.width <= room && !chart->is_round && strlen(words) > 1) { // Streets would run through the letters.
        sp_stroke plate = {
            SP_STROKE_SHAPE, {stroke.position.x - 5, stroke.position.y - 1}, .clips = true, .clip = chart->rect};
        plate.shape = (sp_shape_2d){.width = box.width + 10,
                                    .height = box.height + 2,
                                    .corner_radius = 5,
                                    .filled = true,
                                    .color = {0.05, 0.06, 0.09, 0.72}};
        sp_drawing_add(chart->page, SP_PASS_UI, &plate);
    }
    if (box.width <= room) {
        sp_drawing_add(chart->page, SP_PASS_UI, &stroke);
    }
    return box.width <= room;
}

double sp_chart_pulse(const sp_chart *chart)
{
    return 0.5 + 0.5 * sin(2 * SP_PI * SP_TICK_SECONDS * sp_simulation_of(chart->page)->tick);
}
