#include "game/ui/parts.h"

#include "canvas/typesetting.h"
#include "core/text.h"

// In ems of the theme's font.
#define CONTROL_HEIGHT 2.4
#define CONTROL_PADDING 0.9
#define BUTTON_PADDING 1.3
#define TRACK_WIDTH 10
#define READOUT_WIDTH 3.8
#define SWITCH_WIDTH 2.4
#define SWITCH_HEIGHT 1.3
#define BAR_WIDTH 11
#define BAR_HEIGHT 0.7

/// Of a slider's width; so the tracks of sliders in a column line up.
#define CAPTION_SHARE 0.42

#define SCROLL_BAR_WIDTH 6
#define SCROLL_BAR_DISTANCE 5
#define LEAST_THUMB 28

sp_text_2d sp_ui_plain_text(const sp_ui_theme *theme, const char *words)
{
    return (sp_text_2d){
        .text = (char *)words, .font = theme->font, .size = theme->font_size, .line_spacing = 1, .color = theme->text};
}

sp_text_2d sp_ui_button_text(const sp_ui_theme *theme, const sp_ui_button *button)
{
    sp_text_2d text = sp_ui_plain_text(theme, button->text);
    text.font = theme->bold_font;
    text.size = button->font_size > 0 ? button->font_size : text.size;
    return text;
}

sp_text_2d sp_ui_label_text(const sp_ui_theme *theme, const sp_ui_label *label, double wrap_width)
{
    static const double scales[] = {[SP_UI_BODY] = 1, [SP_UI_MUTED] = 0.85, [SP_UI_HEADING] = 1.5, [SP_UI_TITLE] = 3};
    sp_text_2d text = sp_ui_plain_text(theme, label->text);
    text.font = label->style >= SP_UI_HEADING ? theme->bold_font : text.font;
    text.font = sp_is_empty(label->font) ? text.font : label->font;
    text.size = label->font_size > 0 ? label->font_size : text.size * scales[label->style];
    text.color = sp_ui_color_or(label->color, label->style == SP_UI_MUTED ? theme->muted_text : theme->text);
    text.alignment = label->alignment;
    text.wrap_width = wrap_width;
    text.shadow_color.a = label->shadow ? 0.7 : 0;
    text.shadow_offset = (sp_vec2){fmax(text.size / 24, 1), fmax(text.size / 16, 1.5)};
    return text;
}

sp_picture sp_ui_picture(const sp_ui_image *image)
{
    sp_picture picture = {SP_PICTURE_VALUES, .path = image->path, .smooth = image->smooth, .region = image->region,
                          .border = image->border};
    picture.tint = image->tint;
    return picture;
}

static double text_length(const sp_world *world, sp_text_2d text, sp_ui_axis axis)
{
    return sp_ui_length(sp_text_lay_out(world, &text)->box, axis);
}

static double caption_width(const sp_world *world, const char *caption)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    return sp_is_empty(caption) ? 0 : text_length(world, sp_ui_plain_text(theme, caption), SP_UI_X) + theme->font_size;
}

static double readout_width(const sp_ui_theme *theme, const sp_ui_slider *slider)
{
    return slider->readout == SP_UI_NO_READOUT || slider->names.count > 0 ? 0 : READOUT_WIDTH * theme->font_size;
}

static double control_length(const sp_world *world, const sp_ui_box *box, sp_ui_axis axis)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    double em = theme->font_size;
    if (box->button) {
        sp_text_2d text = sp_ui_button_text(theme, box->button);
        double length = text_length(world, text, axis);
        return axis == SP_UI_X ? length + 2 * BUTTON_PADDING * text.size
                               : fmax(length + text.size, CONTROL_HEIGHT * text.size);
    }
    if (axis == SP_UI_Y) {
        return CONTROL_HEIGHT * em;
    }
    if (box->slider) {
        return caption_width(world, box->slider->text) + readout_width(theme, box->slider) +
               (TRACK_WIDTH + 2 * CONTROL_PADDING) * em;
    }
    return caption_width(world, box->toggle->text) + (SWITCH_WIDTH + 2 * CONTROL_PADDING) * em;
}

static double image_length(const sp_world *world, const sp_ui_box *box, sp_ui_axis axis)
{
    sp_picture picture = sp_ui_picture(box->image);
    sp_rect own = sp_picture_measure(world, &picture);
    if (!box->image->keeps_shape || box->image->border > 0 || sp_rect_is_empty(own)) {
        return sp_ui_length(own, axis);
    }
    sp_vec2 size = box->element->size;
    if (axis == SP_UI_X) {
        return size.y > 0 ? own.width * size.y / own.height : own.width;
    }
    double height = own.height * box->rect.width / own.width;
    return size.x > 0 ? height : fmin(height, own.height);
}

double sp_ui_own_length(const sp_world *world, const sp_ui_box *box, sp_ui_axis axis)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    double length = sp_ui_is_control(box) ? control_length(world, box, axis) : 0;
    if (box->label) {
        sp_text_2d text = sp_ui_label_text(theme, box->label, axis == SP_UI_X ? 0 : box->rect.width);
        length = fmax(length, text_length(world, text, axis));
    }
    if (box->image) {
        length = fmax(length, image_length(world, box, axis));
    }
    if (box->bar) {
        length = fmax(length, (axis == SP_UI_X ? BAR_WIDTH : BAR_HEIGHT) * theme->font_size);
    }
    return length;
}

static sp_ui_row divide(sp_rect inner, double caption, double readout)
{
    caption = sp_clamp(caption, 0, inner.width);
    double track = fmax(inner.width - caption - readout, 0);
    return (sp_ui_row){
        {inner.x, inner.y, caption, inner.height},
        {inner.x + caption, inner.y, track, inner.height},
        {inner.x + caption + track, inner.y, readout, inner.height},
    };
}

sp_ui_row sp_ui_slider_row(const sp_world *world, const sp_ui_box *box)
{
    const sp_ui_theme *theme = sp_ui_theme_of(world);
    sp_rect inner = sp_ui_inset(box->rect, CONTROL_PADDING * theme->font_size, 0);
    double caption = caption_width(world, box->slider->text);
    return divide(inner, caption > 0 ? fmax(caption, CAPTION_SHARE * inner.width) : 0,
                  readout_width(theme, box->slider));
}

sp_ui_row sp_ui_toggle_row(const sp_world *world, const sp_ui_box *box)
{
    double em = sp_ui_theme_of(world)->font_size;
    sp_rect inner = sp_ui_inset(box->rect, CONTROL_PADDING * em, 0);
    sp_ui_row row = divide(inner, inner.width - SWITCH_WIDTH * em, 0);
    row.track = sp_ui_inset(row.track, 0, (inner.height - SWITCH_HEIGHT * em) / 2);
    return row;
}

sp_ui_scroll_bar sp_ui_scroll_bar_of(const sp_ui_box *box)
{
    if (box->most_scroll <= 0) {
        return (sp_ui_scroll_bar){0};
    }
    sp_rect inner = sp_ui_inset(box->rect, box->layout->padding.x, box->layout->padding.y);
    double length = sp_ui_length(inner, sp_ui_scroll_axis(box));
    double thumb = fmin(fmax(length * length / (length + box->most_scroll), LEAST_THUMB), length);
    double travel = (length - thumb) * box->scroll / box->most_scroll;
    if (sp_ui_scroll_axis(box) == SP_UI_X) {
        double y = inner.y + inner.height + SCROLL_BAR_DISTANCE;
        return (sp_ui_scroll_bar){{inner.x, y, length, SCROLL_BAR_WIDTH},
                                  {inner.x + travel, y, thumb, SCROLL_BAR_WIDTH}};
    }
    double x = inner.x + inner.width + SCROLL_BAR_DISTANCE;
    return (sp_ui_scroll_bar){{x, inner.y, SCROLL_BAR_WIDTH, length}, {x, inner.y + travel, SCROLL_BAR_WIDTH, thumb}};
}
