// One widget for each kind of single value.
#include "editor/inspector/form.h"

#include "reflect/json.h"

#include <string.h>

enum {
    MOST_LINES = 5,
};

/// A range up to this wide is shown as a slider.
static const double widest_slider = 360;

static sp_gui_number style_for(const sp_field *field, double value)
{
    double span = field->has_range ? field->max - field->min : INFINITY;
    sp_gui_number style = {
        .unit = field->unit, .is_whole = field->kind == SP_KIND_INT, .is_slider = span > 0 && span <= widest_slider};
    if (field->has_range) {
        style.min = field->min;
        style.max = field->max;
    }
    bool is_coarse = style.is_whole || strcmp(sp_or_empty(field->unit), "px") == 0 ||
                     strcmp(sp_or_empty(field->unit), "degrees") == 0;
    style.speed = field->step > 0 ? field->step / 4 : is_coarse ? 0.5 : fmax(0.02, fabs(value) / 300);
    return style;
}

static bool draw_number(const sp_form *form, const sp_form_part *part, const sp_gui_number *style, double width,
                        double *number)
{
    *number = sp_value_as_number(part->value);
    sp_gui_next_width(width);
    bool changed = sp_gui_number_field(sp_form_label(form, part), number, style);
    if (changed && part->field->step > 0 && sp_gui_item_is_active()) {
        *number = round(*number / part->field->step) / (1 / part->field->step);
    }
    return changed;
}

static void scale_evenly(const sp_form *form, const sp_form_part *part, double from, double to)
{
    double numbers[3];
    for (size_t i = 0; i < 3; i++) {
        double old = sp_value_as_number(&part->value->items[i]);
        numbers[i] = old == from || from == 0 ? to : round(1e6 * old * to / from) / 1e6;
    }
    sp_form_set(form, part, sp_value_numbers(&form->editor->arena, numbers, 3));
}

static void draw_vector(const sp_form *form, const sp_form_part *part, double width)
{
    const double gap = 3;
    bool is_scale = strcmp(part->path, "Transform.Scale") == 0;
    bool *apart = &form->memory->scales_apart;
    if (is_scale) {
        sp_vec2 start = sp_gui_pen();
        sp_gui_set_pen((sp_vec2){start.x - sp_gui_row_height() - gap, start.y});
        *apart ^= sp_gui_tool(*apart ? SP_ICON_UNLINKED : SP_ICON_LINKED, "Uniform scale", false);
        sp_gui_same_line_after(gap);
    }
    uint32_t count = part->value->count;
    sp_field axis_field = {.kind = SP_KIND_NUMBER, .step = part->field->step};
    for (uint32_t i = 0; i < count; i++) {
        sp_form_part axis = {&axis_field, sp_editor_format(form->editor, "%s[%u]", part->path, i),
                             &part->value->items[i]};
        sp_gui_number style = style_for(part->field, 0);
        style.unit = NULL;
        style.is_slider = false;
        style.is_mixed = part->value == form->top_value && (form->mixed & 1U << i);
        double number = 0;
        bool changed = draw_number(form, &axis, &style, floor((width + gap) / count - gap), &number);
        sp_gui_box box = sp_gui_item_box();
        sp_gui_draw_box((sp_gui_box){{box.min.x, box.min.y + 4}, {box.min.x + 2, box.max.y - 4}},
                        sp_gui_color(i < 3 ? (sp_gui_tone)(SP_TONE_X + i) : SP_TONE_DIM), 1, 0);
        if (changed && is_scale && !*apart) {
            scale_evenly(form, part, sp_value_as_number(axis.value), number);
        } else if (changed) {
            sp_form_set(form, &axis, sp_value_number(number));
        }
        if (i + 1 < count) {
            sp_gui_same_line_after(gap);
        }
    }
}

static void draw_color(const sp_form *form, const sp_form_part *part, double width)
{
    const sp_value *items = part->value->items;
    sp_color color = {sp_value_as_number(&items[0]), sp_value_as_number(&items[1]), sp_value_as_number(&items[2]),
                      part->value->count > 3 ? sp_value_as_number(&items[3]) : 1};
    sp_gui_next_width(width);
    if (sp_gui_color_field(sp_form_label(form, part), &color)) {
        sp_form_set(form, part, sp_value_color(&form->editor->arena, color));
    }
}

static void draw_choices(const sp_form *form, const sp_form_part *part, double width)
{
    sp_gui_next_width(width);
    if (!sp_gui_begin_combo(sp_form_label(form, part), part->value->text)) {
        return;
    }
    for (const char *const *name = part->field->names; *name; name++) {
        if (sp_gui_choice(*name, NULL, strcmp(*name, part->value->text) == 0)) {
            sp_form_set(form, part, sp_value_text(*name));
        }
    }
    sp_gui_end_combo();
}

/// Returns what has just been typed in place of `text`, until the next call; or NULL.
static const char *draw_typing(const sp_form *form, const sp_form_part *part, const char *text, double width)
{
    int lines = part->field->flags & SP_FIELD_MENDS ? 2 : 1;
    for (const char *at = strchr(text, '\n'); at && lines < MOST_LINES; at = strchr(at + 1, '\n')) {
        lines++;
    }
    char **typed = &form->memory->typed;
    free(*typed);
    *typed = sp_strdup(text);
    sp_gui_next_width(width);
    bool is_finished = sp_gui_text_field(sp_form_label(form, part), typed, NULL, lines) >= SP_TYPING_ENTERED;
    return is_finished && strcmp(*typed, text) != 0 ? *typed : NULL;
}

static void draw_json(const sp_form *form, const sp_form_part *part, double width)
{
    sp_text text = {0};
    if (part->value->kind != SP_VALUE_NIL) {
        sp_json_append_line(&text, part->value);
    }
    const char *typed = draw_typing(form, part, sp_or_empty(text.chars), width);
    sp_text_deinit(&text);
    sp_value value = SP_NIL;
    sp_error err;
    if (typed && (!typed[0] || sp_json_parse(typed, strlen(typed), &form->editor->arena, &value, &err))) {
        sp_form_set(form, part, value);
    } else if (typed) {
        sp_editor_say(form->editor, SP_TONE_ERROR, "%s is JSON: %s", part->path, err.message);
    }
}

enum {
    LONGEST_WORD = 1024,
};

/// Packed data, such as a shape: one word, and too long to be shown or typed.
static bool is_packed(const sp_form_part *part)
{
    return part->value->kind == SP_VALUE_TEXT && strcspn(part->value->text, " \n") > LONGEST_WORD;
}

static void draw_plain(const sp_form *form, const sp_form_part *part, double width)
{
    if (part->value->kind == SP_VALUE_BOOL) {
        bool is_on = part->value->boolean;
        if (sp_gui_checkbox(sp_form_label(form, part), &is_on)) {
            sp_form_set(form, part, sp_value_bool(is_on));
        }
    } else if (sp_value_is_number(part->value)) {
        sp_gui_number style = style_for(part->field, sp_value_as_number(part->value));
        style.is_mixed = part->value == form->top_value && form->mixed;
        double number = 0;
        if (draw_number(form, part, &style, width, &number)) {
            sp_form_set(form, part, sp_value_number(number));
        }
    } else if (is_packed(part)) {
        sp_gui_text(SP_TONE_DIM, sp_editor_format(form->editor, "%.1f KB", (double)strlen(part->value->text) / 1000));
    } else {
        const char *typed = draw_typing(form, part, part->value->kind == SP_VALUE_TEXT ? part->value->text : "", width);
        if (typed) {
            sp_form_set(form, part, sp_value_text(typed));
        }
    }
}

void sp_form_scalar(const sp_form *form, const sp_form_part *part, double width)
{
    switch (part->field->kind) {
    case SP_KIND_VEC2:
    case SP_KIND_VEC3:
    case SP_KIND_QUAT:
        draw_vector(form, part, width);
        break;
    case SP_KIND_COLOR:
        draw_color(form, part, width);
        break;
    case SP_KIND_ENUM:
        draw_choices(form, part, width);
        break;
    case SP_KIND_ASSET:
        sp_form_pick_asset(form, part, width);
        break;
    case SP_KIND_ENTITY:
        sp_form_pick_entity(form, part, width);
        break;
    case SP_KIND_ANY:
        draw_json(form, part, width);
        break;
    default:
        draw_plain(form, part, width);
    }
}
