// All that the viewport offers in menus and in the palette, and has a key for.
#include "editor/viewport/viewport.h"

#include "canvas/canvas.h"
#include "editor/interiors/interiors.h"
#include "editor/panels.h"
#include "scene/transform.h"

#include <stddef.h>

/// An action that flips one of the viewport's switches.
#define SWITCH(member) .run = flip, .parameter = offsetof(sp_viewport, member), .is_checked = is_on
#define TOOL(tool) .run = choose_tool, .parameter = (tool), .is_checked = has_tool
#define NUDGE(nudge) .run = sp_viewport_nudge, .parameter = (nudge), .is_enabled = can_change
#define MESH_TYPE(type) .run = sp_lineup_choose_type, .parameter = (type)

static const double least_focus_pixels = 96;

static void flip(sp_editor *editor, void *state, int offset)
{
    bool *value = (bool *)((char *)state + offset);
    *value = !*value;
    ((sp_viewport *)state)->picture.is_stale = true;
    sp_editor_wake(editor, 0);
}

static bool is_on(const sp_editor *editor, const void *state, int offset)
{
    (void)editor;
    return *(const bool *)((const char *)state + offset);
}

static void choose_tool(sp_editor *editor, void *state, int tool)
{
    ((sp_viewport *)state)->tool = (sp_tool)tool;
    ((sp_viewport *)state)->brush.is_on = false;
    sp_editor_wake(editor, 0);
}

static bool has_tool(const sp_editor *editor, const void *state, int tool)
{
    const sp_viewport *viewport = state;
    return viewport->tool == (sp_tool)tool && !sp_brush_is_in_hand(editor, viewport);
}

static bool is_editing(const sp_editor *editor, const void *state, int parameter)
{
    (void)state;
    (void)parameter;
    return !editor->document->play;
}

static bool can_change(const sp_editor *editor, const void *state, int parameter)
{
    return is_editing(editor, state, parameter) && sp_editor_has_selection(editor, state, parameter);
}

static sp_bounds with_point(sp_bounds bounds, sp_vec3 point)
{
    return sp_bounds_join(bounds, (sp_bounds){point, point});
}

static sp_bounds bounds_of(const sp_world *world, sp_entity entity)
{
    sp_bounds bounds = sp_tree_bounds(world, entity);
    sp_debug_lines kerbs = {0};
    sp_road_outline(world, entity, &kerbs);
    SP_EACH (const sp_debug_line, line, &kerbs) {
        bounds = with_point(with_point(bounds, line->from), line->to);
    }
    sp_array_deinit(&kerbs);
    return bounds;
}

static void focus_in_depth(const sp_document *document, sp_viewport *viewport)
{
    sp_bounds all = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_id, id, &document->selection) {
        sp_entity entity = sp_node_find(document->world, *id);
        sp_bounds own = bounds_of(document->world, entity);
        if (sp_bounds_is_empty(&own)) {
            own = sp_bounds_around(sp_transform_world_position(document->world, entity), (sp_vec3){1, 1, 1});
        }
        all = sp_bounds_join(all, own);
    }
    sp_editor_camera_frame(&viewport->camera, &all, viewport->sight.view.lens, sp_sight_size(&viewport->sight));
}

static void focus_flat(const sp_document *document, sp_viewport *viewport)
{
    sp_mapping through_camera = sp_canvas_from_pixels(document->world);
    sp_mapping from_canvas = sp_mapping_inverse(&through_camera);
    sp_bounds all = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_flat_thing, thing, &viewport->marks.things) {
        if (sp_document_selects_tree_of(document, thing->entity)) {
            sp_mapping to_world = sp_mapping_combine(&from_canvas, &thing->to_canvas);
            sp_rect own = sp_mapping_bound(&to_world, thing->box);
            all = with_point(with_point(all, (sp_vec3){own.x, own.y, 0}),
                             (sp_vec3){own.x + own.width, own.y + own.height, 0});
        }
    }
    if (sp_bounds_is_empty(&all)) {
        all = with_point(all, sp_transform_world_position(document->world, sp_document_active(document)));
    }
    sp_vec3 centre = sp_bounds_centre(&all);
    sp_vec2 size = {fmax(all.max.x - all.min.x, least_focus_pixels), fmax(all.max.y - all.min.y, least_focus_pixels)};
    sp_editor_camera_frame_flat(&viewport->camera,
                                (sp_rect){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y},
                                sp_sight_size(&viewport->sight));
}

static void focus(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_viewport *viewport = state;
    sp_document *document = editor->document;
    sp_document_settle(document);
    sp_marks_update(editor, viewport);
    viewport->camera.is_flat = sp_space_of(document->world, sp_document_active(document)) != SP_SPACE_3D;
    (viewport->camera.is_flat ? focus_flat : focus_in_depth)(document, viewport);
    sp_editor_show(editor, &sp_viewport_panel);
    sp_editor_wake(editor, 0);
}

static void reset_view(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_viewport *viewport = state;
    viewport->camera = sp_editor_camera_first(sp_document_shown(editor->document).world, viewport->sight.view.lens,
                                              sp_sight_size(&viewport->sight));
    if (editor->document->interior && !editor->document->play) {
        sp_interior_aim_camera(editor->document->world, &viewport->camera);
    }
    sp_editor_wake(editor, 0);
}

static bool is_of_kind(const sp_editor *editor, const void *state, int of_lights)
{
    (void)editor;
    return ((const sp_viewport *)state)->lineup.is_of_lights == (bool)of_lights;
}

const sp_editor_action sp_viewport_actions[] = {
    {"Edit", "Drop to Ground", "End", "entity.drop", .is_enabled = can_change, .starts_group = true},
    {"View", "Focus on Selection", "Shift+F", .run = focus, .is_enabled = can_change, .starts_group = true},
    {"View", "Back to the Start", "Home", .run = reset_view},
    {"View", "2D View", "F4", SWITCH(camera.is_flat)},
    {"View", "Grid", SWITCH(shows_grid), .starts_group = true},
    {"View", "Icons", SWITCH(shows_icons)},
    {"View", "Colliders and Joints", "F3", SWITCH(shows_colliders)},
    {"View", "Lanes", SWITCH(shows_overlay[SP_OVERLAY_LANES]), .starts_group = true},
    {"View", "Signals", SWITCH(shows_overlay[SP_OVERLAY_SIGNALS])},
    {"View", "Paths", SWITCH(shows_overlay[SP_OVERLAY_PATHS])},
    {"View", "Walkways", SWITCH(shows_overlay[SP_OVERLAY_WALKWAYS])},
    {"View", "Navigation Mesh", SWITCH(shows_overlay[SP_OVERLAY_NAV_MESH])},
    {"View", "Sight Cones", SWITCH(shows_overlay[SP_OVERLAY_SIGHT])},
    {NULL, "Move Tool", "G", TOOL(SP_TOOL_MOVE)},
    {NULL, "Rotate Tool", "R", TOOL(SP_TOOL_ROTATE)},
    {NULL, "Scale Tool", "N", TOOL(SP_TOOL_SCALE)},
    {NULL, "Box Selection", "B", SWITCH(selects_by_box)},
    {NULL, "Terrain Brush", "V", SWITCH(brush.is_on)},
    {NULL, "Local Axes", "T", SWITCH(is_local)},
    {NULL, "Snap", "Y", SWITCH(snaps)},
    {NULL, "Uniform Scale by Keys", "U", SWITCH(scales_uniformly)},
    {NULL, "Nudge Left", "Left", NUDGE(SP_NUDGE_LEFT)},
    {NULL, "Nudge Right", "Right", NUDGE(SP_NUDGE_RIGHT)},
    {NULL, "Nudge Forward", "Up", NUDGE(SP_NUDGE_FORWARD)},
    {NULL, "Nudge Back", "Down", NUDGE(SP_NUDGE_BACK)},
    {NULL, "Nudge Up", "PageUp", NUDGE(SP_NUDGE_UP)},
    {NULL, "Nudge Down", "PageDown", NUDGE(SP_NUDGE_DOWN)},
    {NULL, "Mesh Mode", "M", .run = sp_lineup_switch, .parameter = false, .is_checked = is_of_kind},
    {NULL, "Light Mode", "L", .run = sp_lineup_switch, .parameter = true, .is_checked = is_of_kind},
    {NULL, "Previous Mesh or Light", "[", .run = sp_lineup_step, .parameter = -1, .repeats = true},
    {NULL, "Next Mesh or Light", "]", .run = sp_lineup_step, .parameter = 1, .repeats = true},
    {NULL, "Add Mesh or Light", "F", .run = sp_lineup_add, .is_enabled = is_editing},
    {NULL, "Mesh Type: Cube", "0", MESH_TYPE(0)},
    {NULL, "Mesh Type: Plane", "1", MESH_TYPE(1)},
    {NULL, "Mesh Type: Pyramid", "2", MESH_TYPE(2)},
    {NULL, "Mesh Type: Sphere", "3", MESH_TYPE(3)},
    {NULL, "Mesh Type: Torus", "4", MESH_TYPE(4)},
    {NULL, "Mesh Type: Terrain", "5", MESH_TYPE(SP_MESH_TYPE_TERRAIN)},
    {0},
};
