// The frames of a preview's clip: a ruler to scrub, handles to cut by, and buttons to play.
#include "editor/clips/preview.h"

static const double ruler_height = 36;
static const double handle_width = 9;
static const double least_label_gap = 40;

typedef struct ruler {
    double left, top, width;
    double last_frame;
} ruler;

static double x_of(const ruler *r, double frame)
{
    return r->left + r->width * sp_clamp(frame / r->last_frame, 0, 1);
}

static double frame_at(const ruler *r, double x)
{
    return round(sp_clamp((x - r->left) / r->width, 0, 1) * r->last_frame);
}

static void draw_ticks(sp_editor *editor, const ruler *r)
{
    static const double factors[] = {2, 2.5, 2};
    double step = 1;
    for (size_t i = 0; step * r->width / r->last_frame < least_label_gap; i++) {
        step *= factors[i % SP_COUNT(factors)];
    }
    for (int i = 0; i * step <= r->last_frame; i++) {
        double x = x_of(r, i * step);
        const char *label = sp_editor_format(editor, "%g", i * step);
        sp_gui_draw_line((sp_vec2){x, r->top}, (sp_vec2){x, r->top + 14}, sp_gui_color(SP_TONE_DIM), 1);
        if (x + sp_gui_text_width(label) < r->left + r->width) {
            sp_gui_draw_text((sp_vec2){x + 3, r->top}, sp_gui_color(SP_TONE_DIM), label, 0);
        }
    }
}

/// It stands outside the range, on that side. Returns whether it is being dragged, and if so to which frame.
static bool draw_handle(const ruler *r, const char *label, double side, double *frame)
{
    double middle = x_of(r, *frame) + side * handle_width / 2;
    sp_gui_set_pen((sp_vec2){middle - handle_width / 2, r->top + ruler_height / 2});
    sp_gui_hot_spot(label, (sp_vec2){handle_width, ruler_height / 2});
    bool is_lit = sp_gui_item_is_hovered() || sp_gui_item_is_active();
    sp_gui_draw_box(sp_gui_item_box(), sp_gui_color(is_lit ? SP_TONE_TEXT : SP_TONE_ACCENT), 2, 0);
    sp_gui_tooltip(side < 0 ? "Drag to set the first frame" : "Drag to set the last frame");
    if (is_lit) {
        sp_gui_set_cursor(SP_CURSOR_ACROSS);
    }
    bool is_dragged = sp_gui_item_is_active() && sp_gui_mouse_dragged(0);
    *frame = is_dragged ? frame_at(r, sp_gui_mouse().x - side * handle_width / 2) : *frame;
    return is_dragged;
}

static void draw_handles(const ruler *r, sp_clip_preview *preview, sp_frame_range *range)
{
    sp_gui_box band = {{x_of(r, range->start), r->top + ruler_height / 2},
                       {x_of(r, range->end), r->top + ruler_height}};
    sp_gui_draw_box(band, (sp_color){0.96, 0.65, 0.14, 0.3}, 0, 0);
    SP_EACH (const sp_created_event, event, &range->cut->events) {
        sp_gui_draw_circle((sp_vec2){x_of(r, event->frame), band.max.y - 9}, 3.5, sp_gui_color(SP_TONE_GOOD), 0);
    }
    if (draw_handle(r, "Start handle", -1, &range->start)) {
        preview->frame = range->start = fmax(fmin(range->start, range->end - 1), 0);
        preview->is_playing = false;
    }
    if (draw_handle(r, "End handle", 1, &range->end)) {
        preview->frame = range->end = fmax(range->end, range->start + 1);
        preview->is_playing = false;
    }
}

static void draw_ruler(sp_editor *editor, sp_clip_preview *preview, sp_frame_range *range)
{
    sp_vec2 corner = sp_gui_pen();
    ruler r = {corner.x + handle_width, corner.y, fmax(sp_gui_room().x - 2 * handle_width, 1),
               fmax(preview->last_frame, 1)};
    sp_gui_draw_box((sp_gui_box){corner, {r.left + r.width + handle_width, r.top + ruler_height}},
                    sp_gui_color(SP_TONE_FIELD), 4, 0);
    draw_ticks(editor, &r);
    if (range->cut) {
        draw_handles(&r, preview, range);
    }
    sp_gui_set_pen((sp_vec2){r.left, r.top});
    sp_gui_hot_spot("Timeline", (sp_vec2){r.width, range->cut ? ruler_height / 2 : ruler_height});
    sp_gui_tooltip("Drag to scrub");
    if (sp_gui_item_is_active() && sp_gui_mouse_down(0)) {
        preview->frame = frame_at(&r, sp_gui_mouse().x);
        preview->is_playing = false;
    }
    double x = x_of(&r, preview->frame);
    sp_gui_draw_line((sp_vec2){x, r.top}, (sp_vec2){x, r.top + ruler_height}, sp_gui_color(SP_TONE_TEXT), 2);
    sp_gui_set_pen((sp_vec2){corner.x, r.top + ruler_height + 4});
}

static void draw_buttons(sp_editor *editor, sp_clip_preview *preview)
{
    preview->is_playing ^= sp_gui_tool(preview->is_playing ? SP_ICON_PAUSE : SP_ICON_PLAY,
                                       preview->is_playing ? "Pause the clip" : "Play the clip", preview->is_playing);
    sp_gui_same_line_after(0);
    int step = -(int)sp_gui_tool(SP_ICON_BACK, "One frame back", false);
    sp_gui_same_line_after(0);
    step += sp_gui_tool(SP_ICON_ONWARD, "One frame on", false);
    if (step != 0) {
        preview->frame = sp_clamp(round(preview->frame) + step, 0, preview->last_frame);
        preview->is_playing = false;
    }
    sp_gui_same_line();
    const char *reading = sp_editor_format(editor, "Frame %.0f of %.0f", preview->frame, preview->last_frame);
    sp_gui_caption(SP_TONE_DIM, reading, sp_gui_text_width(reading) + 4);
    sp_gui_name_item(reading);
}

bool sp_preview_draw_timeline(sp_editor *editor, sp_clip_preview *preview, sp_frame_range *range)
{
    sp_frame_range before = *range;
    draw_ruler(editor, preview, range);
    draw_buttons(editor, preview);
    double length = range->end - range->start;
    if (preview->is_playing && length > 0) {
        double into = preview->frame - range->start + range->speed * preview->frame_rate * sp_gui_frame_seconds();
        preview->frame = range->start + into - length * floor(into / length);
    }
    if (preview->frame != preview->posed_frame) {
        sp_editor_wake(editor, preview->is_playing ? 1.0 / 60 : 0);
    }
    return range->start != before.start || range->end != before.end;
}
