// Putting the gizmo on the selection, and turning its drags into commands.
#include "editor/viewport/viewport.h"

#include "canvas/canvas.h"
#include "game/ui/elements.h"
#include "scene/transform.h"

#include <stdio.h>

static const double least_factor = 0.01;

sp_mapping sp_viewport_plane(const sp_viewport *viewport, const sp_world *world, sp_space space)
{
    if (space == SP_SPACE_PIXELS || space == SP_SPACE_3D) {
        return viewport->sight.plane;
    }
    sp_mapping through_camera = sp_canvas_from_pixels(world);
    sp_mapping to_world = sp_mapping_inverse(&through_camera);
    sp_mapping from_canvas = sp_mapping_combine(&viewport->sight.plane, &to_world);
    if (space == SP_SPACE_SCREEN) {
        return from_canvas;
    }
    sp_mapping to_canvas = space == SP_SPACE_UI ? sp_canvas_from_ui(world) : sp_canvas_from_metres(world);
    return sp_mapping_combine(&from_canvas, &to_canvas);
}

static bool find_element(const sp_viewport *viewport, sp_entity entity, sp_vec3 *centre)
{
    SP_EACH (const sp_flat_thing, thing, &viewport->marks.things) {
        if (sp_entity_equal(thing->entity, entity)) {
            *centre = (sp_vec3){thing->box.x + thing->box.width / 2, thing->box.y + thing->box.height / 2, 0};
            return true;
        }
    }
    return false;
}

bool sp_viewport_gizmo(const sp_editor *editor, const sp_viewport *viewport, sp_gizmo *gizmo)
{
    const sp_world *world = editor->document->world;
    sp_entity entity = sp_document_active(editor->document);
    if (sp_entity_is_null(entity) || sp_lending_hides_gizmo(editor)) {
        return false;
    }
    sp_space space = sp_space_of(world, entity);
    sp_pose pose = sp_transform_world_pose(world, entity);
    *gizmo = (sp_gizmo){viewport->sight, space == SP_SPACE_UI ? SP_TOOL_MOVE : viewport->tool, pose.position};
    gizmo->sight.plane = sp_viewport_plane(viewport, world, space);
    bool is_local = space != SP_SPACE_UI && (viewport->is_local || gizmo->tool == SP_TOOL_SCALE);
    for (int i = 0; i < 3; i++) {
        gizmo->axes[i] = sp_quat_rotate(is_local ? pose.rotation : SP_QUAT_IDENTITY, (sp_vec3){i == 0, i == 1, i == 2});
    }
    return (space != SP_SPACE_3D) == viewport->sight.is_flat &&
           (space != SP_SPACE_UI || find_element(viewport, entity, &gizmo->centre)) &&
           sp_sight_project(&gizmo->sight, gizmo->centre, &(sp_vec2){0});
}

/// Their layout places them, and their Offset shifts them from there.
static void shift_elements(sp_editor *editor, sp_vec3 by, uint64_t gesture)
{
    const sp_document *document = editor->document;
    sp_arena *arena = &editor->arena;
    SP_EACH (const sp_id, id, &document->selection) {
        sp_entity entity = sp_node_find(document->world, *id);
        const sp_ui_element *element = sp_get(document->world, entity, &sp_ui_element_component);
        sp_id parent = sp_node_id(document->world, sp_node_of(document->world, entity)->parent);
        if (element && !sp_document_is_selected(document, parent)) {
            double offset[] = {element->offset.x + by.x, element->offset.y + by.y};
            sp_editor_ask(editor, "field.set",
                          SP_TABLE(arena, {"entities", sp_editor_one(editor, *id)},
                                   {"path", sp_value_text("UIElement.Offset")},
                                   {"value", sp_value_numbers(arena, offset, 2)}),
                          gesture);
        }
    }
}

void sp_viewport_ask_move(sp_editor *editor, sp_vec3 by, uint64_t gesture)
{
    if (sp_space_of(editor->document->world, sp_document_active(editor->document)) == SP_SPACE_UI) {
        shift_elements(editor, by, gesture);
    } else {
        sp_editor_ask(editor, "entity.move", SP_TABLE(&editor->arena, {"by", sp_value_vec3(&editor->arena, by)}),
                      gesture);
    }
}

void sp_viewport_ask_turn(sp_editor *editor, sp_vec3 axis, double degrees, uint64_t gesture)
{
    const sp_document *document = editor->document;
    sp_arena *arena = &editor->arena;
    sp_vec3 pivot = sp_transform_world_position(document->world, sp_document_active(document));
    sp_editor_ask(editor, "entity.rotate",
                  SP_TABLE(arena, {"axis", sp_value_vec3(arena, axis)}, {"degrees", sp_value_number(degrees)},
                           {"usePivot", sp_value_bool(document->selection.count > 1)},
                           {"pivot", sp_value_vec3(arena, pivot)}),
                  gesture);
}

void sp_viewport_ask_scale(sp_editor *editor, sp_vec3 by, uint64_t gesture)
{
    sp_editor_ask(editor, "entity.scale", SP_TABLE(&editor->arena, {"by", sp_value_vec3(&editor->arena, by)}), gesture);
}

void sp_viewport_begin_drag(sp_editor *editor, sp_viewport *viewport, const sp_gizmo *gizmo, sp_handle handle)
{
    viewport->grip = SP_GRIP_HANDLE;
    viewport->drag = (sp_handle_drag){
        .gizmo = *gizmo,
        .handle = handle,
        .gesture = sp_document_new_gesture(editor->document),
        .selection_revision = editor->document->selection_revision,
        .pointer = viewport->grip_start,
        .factor = 1,
    };
}

static bool is_snapping(const sp_viewport *viewport)
{
    return viewport->snaps != sp_gui_ctrl();
}

/// With no snapping, a drag still gives numbers that are fit to read.
static double rounded(const sp_viewport *viewport, double value, double step, double finest)
{
    step = is_snapping(viewport) ? step : finest;
    return round(value / step) * step + 0.0;
}

static void drag_to_move(sp_editor *editor, sp_viewport *viewport)
{
    sp_handle_drag *drag = &viewport->drag;
    double distances[3];
    if (!sp_gizmo_distances(&drag->gizmo, drag->handle, viewport->grip_start, sp_gui_mouse(), distances)) {
        return;
    }
    sp_space space = sp_space_of(editor->document->world, sp_document_active(editor->document));
    bool in_pixels = sp_space_is_in_pixels(space);
    // The grid is the world's, so along an entity's own axes, or in a layout, there are only whole steps.
    bool lands_on_grid = is_snapping(viewport) && !viewport->is_local && space != SP_SPACE_UI;
    sp_vec3 moved = {0};
    for (int axis = 0; axis < 3; axis++) {
        double start = lands_on_grid && sp_gizmo_uses_axis(&drag->gizmo, drag->handle, axis)
                           ? sp_vec3_dot(drag->gizmo.centre, drag->gizmo.axes[axis])
                           : 0;
        double end = in_pixels ? rounded(viewport, start + distances[axis], viewport->pixel_step, 1)
                               : rounded(viewport, start + distances[axis], viewport->move_step, 0.01);
        moved = sp_vec3_add_scaled(moved, drag->gizmo.axes[axis], end - start);
    }
    if (!sp_vec3_equal(moved, drag->moved)) {
        sp_viewport_ask_move(editor, sp_vec3_sub(moved, drag->moved), drag->gesture);
        drag->moved = moved;
    }
    snprintf(drag->reading, sizeof drag->reading, in_pixels ? "%.0f px" : "%.2f m", sp_vec3_length(moved));
}

static void drag_to_turn(sp_editor *editor, sp_viewport *viewport)
{
    sp_handle_drag *drag = &viewport->drag;
    drag->swept += sp_gizmo_angle(&drag->gizmo, drag->handle, drag->pointer, sp_gui_mouse());
    drag->pointer = sp_gui_mouse();
    double degrees = rounded(viewport, sp_degrees(drag->swept), viewport->angle_step_deg, 0.5);
    if (degrees != drag->turned_deg) {
        sp_viewport_ask_turn(editor, drag->gizmo.axes[drag->handle], degrees - drag->turned_deg, drag->gesture);
        drag->turned_deg = degrees;
    }
    snprintf(drag->reading, sizeof drag->reading, "%g\u00b0", degrees);
}

static void drag_to_scale(sp_editor *editor, sp_viewport *viewport)
{
    sp_handle_drag *drag = &viewport->drag;
    double factor = sp_gizmo_factor(&drag->gizmo, drag->handle, viewport->grip_start, sp_gui_mouse());
    factor = fmax(1 + rounded(viewport, factor - 1, viewport->scale_step, least_factor), least_factor);
    if (factor != drag->factor) {
        double by[3];
        for (int axis = 0; axis < 3; axis++) {
            by[axis] = sp_gizmo_uses_axis(&drag->gizmo, drag->handle, axis) ? factor / drag->factor : 1;
        }
        sp_viewport_ask_scale(editor, (sp_vec3){by[0], by[1], by[2]}, drag->gesture);
        drag->factor = factor;
    }
    snprintf(drag->reading, sizeof drag->reading, "\u00d7 %.2f", factor);
}

void sp_viewport_go_on_dragging(sp_editor *editor, sp_viewport *viewport)
{
    static void (*const drags[])(sp_editor *, sp_viewport *) = {drag_to_move, drag_to_turn, drag_to_scale};
    if (viewport->drag.selection_revision != editor->document->selection_revision) {
        viewport->grip = SP_GRIP_SPENT;
    } else if (sp_gui_mouse_dragged(0)) {
        drags[viewport->drag.gizmo.tool](editor, viewport);
    }
}

void sp_viewport_cancel_drag(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_document_cancel_gesture(editor->document, ((const sp_viewport *)state)->drag.gesture);
}
