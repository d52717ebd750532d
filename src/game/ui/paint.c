#include "game/ui/paint.h"

#include "canvas/drawing.h"
#include "canvas/typesetting.h"
#include "core/text.h"
#include "game/ui/controls.h"
#include "game/ui/parts.h"

#include <stdio.h>

#define DISABLED_OPACITY 0.38
#define FOCUS_THICKNESS 3
#define ROUND 1e5

static const sp_color white = {1, 1, 1, 1};
static const sp_color black = {0, 0, 0, 1};

const sp_component sp_ui_painter_component = {.type = {.name = "UIPainter", .size = sizeof(sp_ui_painter)}};

typedef struct brush {
    sp_world *world;
    const sp_ui_theme *theme;
    const sp_ui_box *box;
    sp_rect clip;
    double opacity;
    bool focused, hovered, pressed;
} brush;

static sp_color mix(sp_color from, sp_color to, double share)
{
    return (sp_color){sp_lerp(from.r, to.r, share), sp_lerp(from.g, to.g, share), sp_lerp(from.b, to.b, share),
                      sp_lerp(from.a, to.a, share)};
}

static void add(const brush *b, sp_stroke *stroke)
{
    stroke->clips = true;
    stroke->clip = b->clip;
    sp_drawing_add(b->world, SP_PASS_UI, stroke);
}

/// With no thickness it is filled.
static void outline(const brush *b, sp_rect rect, double radius, double thickness, sp_color color)
{
    if (sp_rect_is_empty(rect) || color.a <= 0) {
        return;
    }
    color.a *= b->opacity;
    sp_shape_2d shape = {
        .width = rect.width, .height = rect.height, .thickness = thickness, .filled = thickness == 0, .color = color};
    shape.corner_radius = fmin(radius, fmin(rect.width, rect.height) / 2);
    add(b, &(sp_stroke){SP_STROKE_SHAPE, {rect.x, rect.y}, .shape = shape});
}

static void fill(const brush *b, sp_rect rect, double radius, sp_color color)
{
    outline(b, rect, radius, 0, color);
}

static void disc(const brush *b, double x, double y, double radius, sp_color color)
{
    fill(b, (sp_rect){x - radius, y - radius, 2 * radius, 2 * radius}, radius, color);
}

/// Centred from top to bottom.
static void write_in(const brush *b, sp_rect rect, sp_text_2d text)
{
    if (sp_is_empty(text.text)) {
        return;
    }
    text.color.a *= b->opacity;
    text.shadow_color.a *= b->opacity;
    double x = rect.x + (text.wrap_width > 0 ? 0 : rect.width * (int)text.alignment / 2);
    double y = rect.y + (rect.height - sp_text_lay_out(b->world, &text)->box.height) / 2;
    add(b, &(sp_stroke){SP_STROKE_TEXT, {x, y}, .text = text});
}

static void write_plain(const brush *b, sp_rect rect, const char *words, sp_alignment alignment, sp_color color)
{
    sp_text_2d text = sp_ui_plain_text(b->theme, words);
    text.alignment = alignment;
    text.color = color;
    write_in(b, rect, text);
}

static void paint_panel(const brush *b, const sp_ui_panel *panel)
{
    double radius = 1.5 * b->theme->corner_radius;
    if (panel->background) {
        fill(b, b->box->rect, radius, sp_ui_color_or(panel->color, b->theme->panel));
        outline(b, b->box->rect, radius, 1, b->theme->outline);
    }
}

static void paint_image(const brush *b, const sp_ui_image *image)
{
    sp_picture picture = sp_ui_picture(image);
    sp_rect own = sp_picture_measure(b->world, &picture);
    sp_rect rect = b->box->rect;
    if (sp_rect_is_empty(own) || sp_rect_is_empty(rect)) {
        return;
    }
    if (image->keeps_shape && image->border == 0) {
        double scale = fmin(rect.width / own.width, rect.height / own.height);
        rect = sp_ui_inset(rect, (rect.width - own.width * scale) / 2, (rect.height - own.height * scale) / 2);
    }
    picture.size = (sp_vec2){rect.width, rect.height};
    picture.tint.a *= b->opacity;
    add(b, &(sp_stroke){SP_STROKE_PICTURE, {rect.x, rect.y}, .picture = picture});
}

/// The filling is the whole shape, cut off, so that a sliver of it still follows the rounded end.
static void paint_bar(const brush *b, const sp_ui_bar *bar)
{
    sp_rect rect = b->box->rect;
    double share = bar->max > 0 ? sp_clamp(bar->value / bar->max, 0, 1) : 0;
    fill(b, rect, b->theme->corner_radius, mix(b->theme->panel, b->theme->outline, 0.12));
    sp_rect filled = rect.height > rect.width
                         ? (sp_rect){rect.x, rect.y + rect.height * (1 - share), rect.width, rect.height * share}
                         : (sp_rect){rect.x, rect.y, rect.width * share, rect.height};
    brush cut = *b;
    cut.clip = sp_rect_common(b->clip, filled);
    if (share > 0) {
        fill(&cut, rect, b->theme->corner_radius, sp_ui_color_or(bar->color, b->theme->accent));
    }
}

static void paint_plate(const brush *b, sp_color color, sp_color ring)
{
    double lift = (b->focused ? 0.06 : 0) + (b->hovered ? 0.06 : 0);
    fill(b, b->box->rect, b->theme->corner_radius, b->pressed ? mix(color, black, 0.25) : mix(color, white, lift));
    if (b->focused) {
        outline(b, b->box->rect, b->theme->corner_radius, FOCUS_THICKNESS, ring);
    }
}

static void paint_button(const brush *b, const sp_ui_button *button)
{
    const sp_ui_theme *theme = b->theme;
    paint_plate(b, sp_ui_color_or(button->color, button->primary ? theme->accent : theme->control),
                button->primary ? theme->text : theme->accent);
    sp_text_2d text = sp_ui_button_text(theme, button);
    text.alignment = SP_ALIGN_CENTER;
    text.color = button->primary ? theme->accent_text : theme->text;
    sp_rect rect = b->box->rect;
    rect.y += b->pressed;
    write_in(b, rect, text);
}

static void paint_choice(const brush *b, const sp_ui_slider *slider, sp_rect track)
{
    sp_color arrows = b->focused ? b->theme->accent : b->theme->muted_text;
    write_plain(b, track, "←", SP_ALIGN_LEFT, arrows);
    write_plain(b, track, slider->names.items[sp_ui_slider_choice(slider)], SP_ALIGN_CENTER, b->theme->text);
    write_plain(b, track, "→", SP_ALIGN_RIGHT, arrows);
}

static void paint_readout(const brush *b, const sp_ui_slider *slider, sp_rect rect)
{
    char words[32];
    if (slider->readout == SP_UI_PERCENT) {
        snprintf(words, sizeof words, "%.0f%%", round(slider->value * 100) + 0.0);
    } else {
        double places = slider->step > 0 ? 1e4 : 100;
        snprintf(words, sizeof words, "%.7g", round(slider->value * places) / places + 0.0);
    }
    write_plain(b, rect, words, SP_ALIGN_RIGHT, b->focused ? b->theme->text : b->theme->muted_text);
}

static void paint_slider(const brush *b, const sp_ui_slider *slider)
{
    const sp_ui_theme *theme = b->theme;
    sp_ui_row row = sp_ui_slider_row(b->world, b->box);
    paint_plate(b, theme->control, theme->accent);
    write_plain(b, row.caption, slider->text, SP_ALIGN_LEFT, theme->text);
    if (slider->names.count > 0) {
        paint_choice(b, slider, row.track);
        return;
    }
    sp_rect line = sp_ui_inset(row.track, 0, row.track.height / 2 - 0.15 * theme->font_size);
    fill(b, line, ROUND, theme->outline);
    line.width *= sp_ui_slider_share(slider);
    fill(b, line, ROUND, theme->accent);
    disc(b, line.x + line.width, line.y + line.height / 2, (b->focused ? 0.5 : 0.42) * theme->font_size, theme->text);
    if (slider->readout != SP_UI_NO_READOUT) {
        paint_readout(b, slider, row.readout);
    }
}

static void paint_toggle(const brush *b, const sp_ui_toggle *toggle)
{
    const sp_ui_theme *theme = b->theme;
    sp_ui_row row = sp_ui_toggle_row(b->world, b->box);
    paint_plate(b, theme->control, theme->accent);
    write_plain(b, row.caption, toggle->text, SP_ALIGN_LEFT, theme->text);
    double share = toggle->on ? 1 - toggle->slide : toggle->slide;
    double half = row.track.height / 2;
    fill(b, row.track, ROUND, mix(theme->outline, theme->accent, share));
    disc(b, row.track.x + sp_lerp(half, row.track.width - half, share), row.track.y + half, 0.76 * half,
         mix(theme->text, theme->accent_text, share));
}

static void paint_box(const brush *b, const sp_ui_box *box)
{
    if (box->panel) {
        paint_panel(b, box->panel);
    }
    if (box->slider) {
        paint_slider(b, box->slider);
    } else if (box->toggle) {
        paint_toggle(b, box->toggle);
    } else if (box->button) {
        paint_button(b, box->button);
    }
    if (box->image) {
        paint_image(b, box->image);
    }
    const sp_ui_painter *painter = sp_get(b->world, box->entity, &sp_ui_painter_component);
    if (painter && painter->paint) {
        painter->paint(b->world, box->rect, b->opacity);
    }
    if (box->bar) {
        paint_bar(b, box->bar);
    }
    if (box->label) {
        write_in(b, box->rect, sp_ui_label_text(b->theme, box->label, box->rect.width));
    }
    if (box->list) {
        sp_ui_scroll_bar bar = sp_ui_scroll_bar_of(box);
        fill(b, bar.track, ROUND, b->theme->outline);
        fill(b, bar.thumb, ROUND, b->pressed ? b->theme->accent : b->theme->muted_text);
    }
}

void sp_ui_paint(sp_world *world, const sp_ui *ui)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    sp_rect screen = ui->boxes.items[0].rect;
    for (size_t i = 1; i < ui->boxes.count; i++) {
        const sp_ui_box *box = &ui->boxes.items[i];
        if (box->panel && box->panel->modal && box->panel->dims) {
            fill(&(brush){world, .clip = screen, .opacity = box->opacity}, sp_ui_inset(screen, -2, -2), 0,
                 theme->backdrop);
        }
        brush b = {
            .world = world,
            .theme = theme,
            .box = box,
            .clip = box->clip,
            .opacity = box->opacity * (box->disabled ? DISABLED_OPACITY : 1),
            .focused = sp_entity_equal(box->entity, ui->focus),
            .hovered = sp_entity_equal(box->entity, ui->hovered),
            .pressed = sp_entity_equal(box->entity, ui->pressed) || sp_entity_equal(box->entity, ui->accepted),
        };
        if (b.opacity > 0 && !sp_rect_is_empty(sp_rect_common(box->rect, box->clip))) {
            paint_box(&b, box);
        }
    }
}
