#include "editor/map_tools.h"

#include "ecs/fields.h"
#include "editor/panels.h"

static const double furthest_ground = 3000;
static const double page_width = 300;
static const double button_gap = 4;
static const double downward_pitch_deg = -62;

void sp_map_show_own(sp_editor *editor, void *state, int parameter)
{
    editor->settings.left = fmax(editor->settings.left, page_width);
    if (state != sp_editor_state(editor, &sp_terrain_panel)) {
        // It would take the clicks that are meant to select.
        ((sp_viewport *)sp_editor_state(editor, &sp_viewport_panel))->brush.is_on = false;
    }
    sp_editor_show_own(editor, state, parameter);
}

bool sp_map_begin_page(sp_editor *editor)
{
    if (!sp_gui_begin_area("page", (sp_vec2){0}, SP_AREA_PADDED)) {
        return false;
    }
    const sp_viewport *viewport = sp_editor_state(editor, &sp_viewport_panel);
    if (!editor->document->play && !viewport->camera.is_flat) {
        return true;
    }
    sp_gui_paragraph(SP_TONE_DIM, editor->document->play ? "The game is playing. F8 stops it, and editing goes on."
                                                         : "This editor works in the 3D view. F4 switches to that.");
    sp_gui_end_area();
    return false;
}

bool sp_map_button(const char *label, const char *tooltip, sp_gui_button_style style)
{
    bool is_clicked = sp_gui_button(label, style, -1);
    sp_gui_tooltip(tooltip);
    return is_clicked;
}

bool sp_map_half_button(const char *label, const char *tooltip, sp_gui_button_style style, bool is_first)
{
    if (!is_first) {
        sp_gui_same_line_after(button_gap);
    }
    bool is_clicked = sp_gui_button(label, style, is_first ? floor((sp_gui_room().x - button_gap) / 2) : -1);
    sp_gui_tooltip(tooltip);
    return is_clicked;
}

bool sp_map_draw_modes(const sp_map_mode *modes, int count, int *chosen)
{
    bool is_clicked = false;
    for (int i = 0; i < count; i++) {
        if (sp_map_half_button(modes[i].label, modes[i].tooltip, i == *chosen ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN,
                               i % 2 == 0)) {
            *chosen = i;
            is_clicked = true;
        }
    }
    if (*chosen >= 0 && modes[*chosen].advice) {
        sp_gui_paragraph(SP_TONE_DIM, modes[*chosen].advice);
    }
    return is_clicked;
}

void sp_map_heading(const char *text)
{
    sp_gui_separator();
    sp_gui_push_font(SP_FONT_BOLD);
    sp_gui_caption(SP_TONE_TEXT, text, fmax(sp_gui_room().x, 1));
    sp_gui_name_item(text);
    sp_gui_pop_font();
}

void sp_map_number(const char *label, const char *tooltip, double *value, sp_gui_number style)
{
    sp_gui_caption(SP_TONE_DIM, label, 0.44 * sp_gui_room().x);
    sp_gui_tooltip(tooltip);
    sp_gui_same_line();
    sp_gui_next_width(-1);
    sp_gui_push_id(label);
    if (sp_gui_number_field("##number", value, &style)) {
        *value = sp_clamp(*value, style.min, style.max);
    }
    sp_gui_name_item(label);
    sp_gui_pop_id();
}

typedef struct entity_form {
    sp_form form;
    sp_id id;
} entity_form;

static void change_field(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    sp_value arguments = SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, ((const entity_form *)form)->id)},
                                  {"path", sp_value_text(path)});
    if (value) {
        sp_value_append(&editor->arena, &arguments, "value", *value);
    }
    sp_editor_ask(editor, value ? "field.set" : "field.reset", arguments, value ? sp_form_gesture(form, path) : 0);
}

void sp_map_draw_fields(sp_editor *editor, sp_form_memory *memory, sp_entity entity, const sp_component *component,
                        const char *const *names)
{
    const sp_world *world = editor->document->world;
    entity_form own = {{editor, memory, change_field}, sp_node_id(world, entity)};
    sp_gui_push_number(own.id);
    for (; *names; names++) {
        const sp_field *field = sp_type_field(&component->type, *names);
        sp_value value = sp_component_get_field(world, entity, component, field, &editor->arena);
        bool is_stated = sp_component_stated(world, entity, component) & sp_field_bit(&component->type, field);
        sp_form_field(&own.form, component->type.name, field, &value, is_stated);
    }
    sp_gui_pop_id();
}

void sp_map_look_down(sp_editor *editor, double height, bool only_if_low)
{
    sp_viewport *viewport = sp_editor_state(editor, &sp_viewport_panel);
    sp_vec3 target = sp_viewport_place_at(editor, viewport, sp_sight_middle(&viewport->sight), NULL);
    sp_editor_camera *camera = &viewport->camera;
    if (only_if_low && camera->position.y - target.y > height / 6) {
        return;
    }
    camera->pitch_deg = downward_pitch_deg;
    sp_vec3 back = sp_quat_rotate(sp_editor_camera_rotation(camera), (sp_vec3){0, 0, 1});
    camera->position = sp_vec3_add_scaled(target, back, height / back.y);
    sp_editor_wake(editor, 0);
}

void sp_map_draw_look_button(sp_editor *editor)
{
    if (sp_map_button("Look from Above", "Lift the camera over the middle of the view", SP_BUTTON_PLAIN)) {
        sp_map_look_down(editor, SP_MAP_HEIGHT, false);
    }
}

bool sp_map_find_ground(sp_editor *editor, const sp_view_hand *hand, sp_vec3 *place)
{
    const sp_sight *sight = &hand->viewport->sight;
    if (sight->is_flat || !(hand->is_hovered || hand->is_held)) {
        return false;
    }
    if (sp_brush_find_ground(editor->document->world, sight, place)) {
        return true;
    }
    sp_id hit = 0;
    *place = sp_viewport_place_at(editor, hand->viewport, sp_gui_mouse(), &hit);
    return hit || (sp_sight_meet(sight, sp_gui_mouse(), (sp_vec3){0}, SP_UP, place) &&
                   sp_vec3_distance(*place, sight->view.position) < furthest_ground);
}

bool sp_map_take_key(sp_editor *editor, const char *chord)
{
    bool is_pressed = !sp_gui_has_popup() && sp_gui_shortcut(chord, false);
    if (is_pressed) {
        editor->holds_shortcuts = true;
        sp_editor_wake(editor, 0);
    }
    return is_pressed;
}

bool sp_map_is_under_pointer(const sp_view_hand *hand, sp_vec3 place)
{
    sp_vec2 at;
    return (hand->is_hovered || hand->is_held) && sp_sight_project(&hand->viewport->sight, place, &at) &&
           sp_vec2_distance(at, sp_gui_mouse()) <= SP_GRAB_RADIUS;
}

void sp_map_draw_line(const sp_sight *sight, const sp_line *line, sp_color color, double thickness)
{
    for (size_t i = 1; i < line->count; i++) {
        sp_sight_draw_line(sight, line->items[i - 1].point, line->items[i].point, color, thickness);
    }
}

void sp_map_draw_arrow(const sp_sight *sight, sp_vec3 from, sp_vec3 to, sp_color color, double thickness)
{
    sp_sight_draw_line(sight, from, to, color, thickness);
    sp_vec3 tip = sp_vec3_lerp(from, to, 0.6);
    sp_vec3 along = sp_vec3_scale(sp_vec3_normalize(sp_vec3_sub(to, from)), 5 * thickness * sp_sight_unit(sight, tip));
    sp_vec3 across = sp_vec3_cross(along, SP_UP);
    for (int side = -1; side <= 1; side += 2) {
        sp_sight_draw_line(sight, tip, sp_vec3_add_scaled(sp_vec3_sub(tip, along), across, 0.6 * side), color,
                           thickness);
    }
}

void sp_map_draw_dot(const sp_sight *sight, sp_vec3 place, double radius, sp_color color, double thickness,
                     const char *name)
{
    sp_vec2 at;
    if (!sp_sight_project(sight, place, &at) || !sp_gui_box_holds(sight->box, at)) {
        return;
    }
    sp_gui_draw_circle(at, radius + 1.5, (sp_color){0.07, 0.08, 0.1, 0.6}, 0);
    sp_gui_draw_circle(at, radius, color, thickness);
    if (name) {
        sp_gui_name_point(name, at);
    }
}

void sp_map_draw_box(const sp_sight *sight, sp_vec3 foot, sp_vec3 size, double yaw, sp_color color)
{
    static const sp_vec2 corners[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}};
    sp_quat turn = sp_quat_from_axis(SP_UP, yaw);
    sp_vec3 rise = {0, size.y, 0};
    for (size_t i = 1; i < SP_COUNT(corners); i++) {
        sp_vec3 a = sp_vec3_add(foot, sp_quat_rotate(turn, sp_vec3_mul(size, sp_at_height(corners[i - 1], 0))));
        sp_vec3 b = sp_vec3_add(foot, sp_quat_rotate(turn, sp_vec3_mul(size, sp_at_height(corners[i], 0))));
        sp_sight_draw_line(sight, a, b, color, 2);
        sp_sight_draw_line(sight, a, sp_vec3_add(a, rise), color, 2);
        sp_sight_draw_line(sight, sp_vec3_add(a, rise), sp_vec3_add(b, rise), color, 2);
    }
}

void sp_map_draw_hint(const sp_view_hand *hand, const char *text)
{
    sp_gui_box box = hand->viewport->sight.box;
    sp_vec2 corner = sp_vec2_add(sp_gui_mouse(), (sp_vec2){18, 18});
    corner = (sp_vec2){fmin(corner.x, box.max.x - sp_gui_text_width(text) - 16), fmin(corner.y, box.max.y - 25)};
    sp_viewport_draw_label(corner, text);
    sp_gui_name_point(text, corner);
}
