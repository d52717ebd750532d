// The row of tools over the picture.
#include "editor/viewport/viewport.h"

#include <string.h>

static const double group_gap = 12;
static const double lineup_width = 250;

/// A button for the action of that title.
static void draw_tool(sp_editor *editor, sp_viewport *viewport, const char *icon, const char *title, double gap)
{
    const sp_editor_action *action = sp_viewport_actions;
    while (strcmp(action->title, title) != 0) {
        action++;
    }
    sp_gui_push_disabled(action->is_enabled && !action->is_enabled(editor, viewport, action->parameter));
    const char *label = action->shortcut ? sp_editor_format(editor, "%s (%s)", title, action->shortcut) : title;
    if (sp_gui_tool(icon, label, action->is_checked && action->is_checked(editor, viewport, action->parameter))) {
        sp_editor_start_action(editor, title);
    }
    sp_gui_pop_disabled();
    sp_gui_same_line_after(gap);
}

static void draw_step(const char *label, double *step, const char *unit, double least, double most)
{
    sp_gui_caption(SP_TONE_DIM, label, 110);
    sp_gui_same_line();
    sp_gui_next_width(-1);
    sp_gui_push_id(label);
    if (sp_gui_number_field("##step", step, &(sp_gui_number){least, most, *step / 100, unit})) {
        *step = sp_clamp(*step, least, most);
    }
    sp_gui_name_item(label);
    sp_gui_pop_id();
}

static void draw_steps(sp_viewport *viewport)
{
    if (sp_gui_tool(SP_ICON_OPEN, "Steps", false)) {
        sp_gui_open_popup("steps");
    }
    if (sp_gui_begin_popup("steps", 250)) {
        draw_step("Move step", &viewport->move_step, "m", SP_LEAST_STEP, SP_MOST_STEP);
        draw_step("Move step in 2D", &viewport->pixel_step, "px", 1, SP_MOST_STEP);
        draw_step("Rotate step", &viewport->angle_step_deg, "\u00b0", SP_LEAST_STEP, 180);
        draw_step("Scale step", &viewport->scale_step, NULL, SP_LEAST_STEP, 10);
        sp_gui_checkbox("Uniform scale by keys", &viewport->scales_uniformly);
        sp_gui_end_popup();
    }
    sp_gui_same_line_after(group_gap);
}

static void draw_brush(sp_editor *editor, sp_viewport *viewport)
{
    draw_tool(editor, viewport, SP_ICON_PENCIL, "Terrain Brush", 0);
    sp_gui_push_id("brush");
    if (sp_gui_tool(SP_ICON_OPEN, "Brush Settings", false)) {
        sp_gui_open_popup("settings");
    }
    if (sp_gui_begin_popup("settings", 250)) {
        sp_brush_draw_settings(&viewport->brush);
        sp_gui_end_popup();
    }
    sp_gui_pop_id();
    sp_gui_same_line_after(group_gap);
}

static void draw_mesh_types(sp_editor *editor, sp_viewport *viewport)
{
    const sp_lineup *lineup = &viewport->lineup;
    sp_gui_next_width(100);
    sp_gui_push_disabled(lineup->is_of_lights);
    if (sp_gui_begin_combo("##Mesh type", lineup->is_of_lights ? "Light" : sp_mesh_type_names[lineup->mesh_type])) {
        for (int type = 0; type < SP_MESH_TYPE_COUNT; type++) {
            if (sp_gui_choice(sp_mesh_type_names[type], sp_editor_format(editor, "%d", type),
                              type == lineup->mesh_type)) {
                sp_editor_later(editor, sp_lineup_choose_type, viewport, type);
            }
        }
        sp_gui_end_combo();
    }
    sp_gui_pop_disabled();
    sp_gui_same_line_after(2);
}

static void draw_index(sp_editor *editor, sp_viewport *viewport)
{
    const double width = 52;
    const sp_lineup *lineup = &viewport->lineup;
    double index = lineup->index;
    if (index < 0) {
        if (sp_gui_button("None##Index", SP_BUTTON_PLAIN, width)) {
            sp_editor_later(editor, sp_lineup_step, viewport, 1);
        }
    } else {
        sp_gui_next_width(width);
        sp_gui_number style = {0, (double)lineup->ids.count, 0.1, .is_whole = true};
        if (sp_gui_number_field("##Index", &index, &style)) {
            sp_editor_later(editor, sp_lineup_select, viewport, (int)sp_clamp(index, 0, style.max));
        }
    }
    sp_gui_tooltip(sp_editor_format(editor, "Which of the %zu %s is selected, from 0. [ and ] step through them.",
                                    lineup->ids.count, lineup->is_of_lights ? "lights" : "meshes"));
    sp_gui_same_line_after(4);
}

static void draw_lineup(sp_editor *editor, sp_viewport *viewport)
{
    sp_lineup_update(editor->document, &viewport->lineup);
    draw_tool(editor, viewport, SP_ICON_CUBE, "Mesh Mode", 2);
    draw_tool(editor, viewport, SP_ICON_LAMP, "Light Mode", 4);
    draw_index(editor, viewport);
    draw_mesh_types(editor, viewport);
    draw_tool(editor, viewport, SP_ICON_ADD, "Add Mesh or Light", 0);
}

/// For a bar that has no room for it.
static void draw_folded_lineup(sp_editor *editor, sp_viewport *viewport)
{
    if (sp_gui_tool(SP_ICON_MORE, "Meshes and Lights", false)) {
        sp_gui_open_popup("lineup");
    }
    if (sp_gui_begin_popup("lineup", 0)) {
        draw_lineup(editor, viewport);
        sp_gui_end_popup();
    }
}

void sp_viewport_draw_toolbar(sp_editor *editor, sp_viewport *viewport, sp_gui_box bar)
{
    sp_gui_set_pen((sp_vec2){bar.min.x + 4, bar.min.y + 4});
    draw_tool(editor, viewport, SP_ICON_MOVE, "Move Tool", 2);
    draw_tool(editor, viewport, SP_ICON_ROTATE, "Rotate Tool", 2);
    draw_tool(editor, viewport, SP_ICON_SCALE, "Scale Tool", 2);
    draw_tool(editor, viewport, SP_ICON_SELECT, "Box Selection", 2);
    draw_brush(editor, viewport);
    draw_tool(editor, viewport, SP_ICON_AXES, "Local Axes", 2);
    draw_tool(editor, viewport, SP_ICON_MAGNET, "Snap", 0);
    draw_steps(viewport);
    draw_tool(editor, viewport, SP_ICON_TARGET, "Focus on Selection", 2);
    draw_tool(editor, viewport, SP_ICON_FALL, "Drop to Ground", group_gap);
    draw_tool(editor, viewport, "2D", "2D View", 2);
    draw_tool(editor, viewport, SP_ICON_GRID, "Grid", 2);
    draw_tool(editor, viewport, SP_ICON_BOX, "Colliders and Joints", group_gap);
    if (viewport->camera.is_flat) {
        return;
    }
    if (sp_gui_pen().x <= bar.max.x - lineup_width) {
        sp_gui_set_pen((sp_vec2){bar.max.x - lineup_width, bar.min.y + 4});
        draw_lineup(editor, viewport);
    } else {
        draw_folded_lineup(editor, viewport);
    }
}
