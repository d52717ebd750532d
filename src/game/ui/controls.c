#include "game/ui/controls.h"

#define NUDGES_WITHOUT_STEP 20

/// Steps are rounded to this, so that three tenths read as 0.3.
#define PRECISION 1e9

double sp_ui_slider_share(const sp_ui_slider *slider)
{
    return slider->max == slider->min ? 0 : sp_clamp((slider->value - slider->min) / (slider->max - slider->min), 0, 1);
}

size_t sp_ui_slider_choice(const sp_ui_slider *slider)
{
    return (size_t)sp_clamp(round(slider->value), 0, (double)slider->names.count - 1);
}

static void set_value(sp_world *world, sp_ui *ui, const sp_ui_box *box, double value)
{
    if (value != box->slider->value) {
        box->slider->value = value;
        sp_ui_announce(world, ui, &sp_ui_changed_event, box);
    }
}

void sp_ui_slider_drag(sp_world *world, sp_ui *ui, const sp_ui_box *box, double share)
{
    const sp_ui_slider *slider = box->slider;
    double distance = sp_clamp(share, 0, 1) * (slider->max - slider->min);
    if (slider->step * PRECISION >= 1 && share < 1) {
        distance = round(distance / slider->step) * slider->step;
    }
    double value = round((slider->min + distance) * PRECISION) / PRECISION + 0.0;
    set_value(world, ui, box, sp_clamp(value, fmin(slider->min, slider->max), fmax(slider->min, slider->max)));
}

void sp_ui_slider_nudge(sp_world *world, sp_ui *ui, const sp_ui_box *box, int way)
{
    const sp_ui_slider *slider = box->slider;
    size_t count = slider->names.count;
    double range = fabs(slider->max - slider->min);
    if (count > 0) {
        set_value(world, ui, box, (double)((sp_ui_slider_choice(slider) + (way > 0 ? 1 : count - 1)) % count));
    } else if (range > 0) {
        double stride = slider->step > 0 ? slider->step / range : 1.0 / NUDGES_WITHOUT_STEP;
        sp_ui_slider_drag(world, ui, box, sp_ui_slider_share(slider) + way * stride);
    }
    if (sp_ui_was_changed(world, box->entity)) {
        sp_ui_play(world, "builtin:ui_move");
    }
}

void sp_ui_activate(sp_world *world, sp_ui *ui, const sp_ui_box *box)
{
    if (box->slider) {
        if (box->slider->names.count > 0) {
            sp_ui_slider_nudge(world, ui, box, 1);
        }
        return;
    }
    if (box->toggle) {
        box->toggle->on = !box->toggle->on;
        box->toggle->slide = 1 - box->toggle->slide;
    }
    sp_ui_announce(world, ui, box->toggle ? &sp_ui_changed_event : &sp_ui_clicked_event, box);
    sp_ui_play(world, "builtin:ui_accept");
}

bool sp_ui_scroll_by(sp_ui_box *box, double distance)
{
    double before = box->scroll;
    box->scroll = box->list->scroll = sp_clamp(before + distance, 0, box->most_scroll);
    return box->scroll != before;
}
