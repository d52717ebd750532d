#include "game/ui/layout.h"

#include "canvas/canvas.h"
#include "scene/node.h"

static bool happened(const sp_world *world, const sp_type *type, sp_entity entity)
{
    const sp_ui *ui = sp_resource_get(world, &sp_ui_resource);
    SP_EACH (const sp_ui_happening, happening, &ui->happenings) {
        if (happening->type == type && sp_entity_equal(happening->entity, entity)) {
            return true;
        }
    }
    return false;
}

bool sp_ui_was_clicked(const sp_world *world, sp_entity button)
{
    return happened(world, &sp_ui_clicked_event, button);
}

bool sp_ui_was_changed(const sp_world *world, sp_entity slider_or_toggle)
{
    return happened(world, &sp_ui_changed_event, slider_or_toggle);
}

bool sp_ui_was_backed_out_of(const sp_world *world, sp_entity modal_panel)
{
    return happened(world, &sp_ui_back_event, modal_panel);
}

sp_entity sp_ui_get_focus(const sp_world *world)
{
    const sp_ui *ui = sp_resource_get(world, &sp_ui_resource);
    sp_entity focus = sp_entity_is_null(ui->wanted_focus) ? ui->focus : ui->wanted_focus;
    const sp_node *node = sp_node_of(world, focus);
    return node && !node->transient ? focus : SP_NO_ENTITY;
}

bool sp_ui_set_focus(sp_world *world, sp_entity control, sp_error *err)
{
    if (!sp_has(world, control, &sp_ui_button_component) && !sp_has(world, control, &sp_ui_slider_component) &&
        !sp_has(world, control, &sp_ui_toggle_component)) {
        return sp_fail(err, SP_ERR_TYPE, "\"%.60s\" has no UIButton, UISlider or UIToggle",
                       sp_node_tag(world, control));
    }
    ((sp_ui *)sp_resource_modify(world, &sp_ui_resource))->wanted_focus = control;
    return true;
}

bool sp_ui_get_rect(sp_world *world, sp_entity element, sp_vec2 *corner, sp_vec2 *size)
{
    sp_ui fresh = {0};
    sp_ui_lay_out(world, &fresh);
    const sp_ui_box *box = sp_ui_box_of(&fresh, element);
    bool is_shown = box != NULL;
    if (is_shown) {
        *corner = (sp_vec2){box->rect.x, box->rect.y};
        *size = (sp_vec2){box->rect.width, box->rect.height};
    }
    sp_array_deinit(&fresh.boxes);
    return is_shown;
}

sp_vec2 sp_ui_get_size(const sp_world *world)
{
    return sp_ui_fit(world, sp_display_of(world)->window).size;
}

sp_vec2 sp_ui_to_window(const sp_world *world, sp_vec2 point)
{
    sp_fit fit = sp_ui_fit(world, sp_display_of(world)->window);
    return sp_vec2_add(fit.offset, sp_vec2_scale(point, fit.scale));
}

static void give_pair(sp_slot *out, sp_vec2 pair)
{
    out[0].number = pair.x;
    out[1].number = pair.y;
}

static void give_rect(sp_call *call, sp_entity element)
{
    sp_vec2 corner = {0};
    sp_vec2 size = {0};
    call->cost += 50 * sp_count(call->world, &sp_ui_element_component);
    if (!sp_ui_get_rect(call->world, element, &corner, &size)) {
        sp_error_set(call->err, SP_ERR_NOT_FOUND, "\"%.60s\" is hidden, or is no part of the UI",
                     sp_node_tag(call->world, element));
    }
    give_pair(&call->out[0], corner);
    give_pair(&call->out[2], size);
}

SP_FUNCTION(get_focus, out[0].entity = sp_ui_get_focus(call->world), .name = "UI.GetFocus",
            .doc = "The control that keys and gamepads work.",
            .results = {{"control", SP_SLOT_ENTITY, .optional = true}});

SP_FUNCTION(set_focus, sp_ui_set_focus(call->world, in[0].entity, call->err), .name = "UI.SetFocus",
            .doc = "Moves the focus to a button, slider or toggle, and scrolls it into sight.",
            .params = {{"control", SP_SLOT_ENTITY}});

SP_FUNCTION(get_rect, give_rect(call, in[0].entity), .name = "UI.GetRect",
            .doc = "Where an element that is shown lies now, in the UI's units.",
            .params = {{"element", SP_SLOT_ENTITY}},
            .results = {
                {"x", SP_SLOT_NUMBER}, {"y", SP_SLOT_NUMBER}, {"width", SP_SLOT_NUMBER}, {"height", SP_SLOT_NUMBER}});

SP_FUNCTION(get_size, give_pair(out, sp_ui_get_size(call->world)), .name = "UI.GetSize",
            .doc = "The screen in those units: 1280 by 720, or more on one side.",
            .results = {{"width", SP_SLOT_NUMBER}, {"height", SP_SLOT_NUMBER}});

SP_FUNCTION(to_window, give_pair(out, sp_ui_to_window(call->world, (sp_vec2){in[0].number, in[1].number})),
            .name = "UI.ToWindow", .doc = "A point of the UI in the window's pixels, as Input.SetPointer takes them.",
            .params = {{"x", SP_SLOT_NUMBER}, {"y", SP_SLOT_NUMBER}},
            .results = {{"x", SP_SLOT_NUMBER}, {"y", SP_SLOT_NUMBER}});

const sp_function *const sp_ui_functions[] = {&get_focus, &set_focus, &get_rect, &get_size, &to_window, NULL};
