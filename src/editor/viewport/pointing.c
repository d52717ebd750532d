// What the mouse does on the picture: clicks, boxes, handles, and things dropped there.
#include "editor/viewport/viewport.h"

#include "asset/kinds.h"
#include "core/rounding.h"
#include "ecs/query.h"
#include "editor/create_actions.h"
#include "editor/shell/shell.h"
#include "scene/mesh.h"
#include "scene/prefab.h"

enum {
    LEFT,
    RIGHT,
    MIDDLE,
};

/// The root of the outermost prefab instance that holds the entity; or else the entity.
static sp_entity whole_of(const sp_world *world, sp_entity entity)
{
    sp_entity whole = entity;
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        whole = sp_has(world, entity, &sp_prefab_component) && !node->transient ? entity : whole;
    }
    return whole;
}

/// The whole at first, and a step nearer to what was hit with each further click.
static sp_id meant_by_click(const sp_document *document, sp_id hit, bool goes_deeper)
{
    const sp_world *world = document->world;
    sp_entity part = sp_node_find(world, hit);
    sp_entity whole = whole_of(world, part);
    for (sp_entity at = part; goes_deeper && !sp_entity_equal(at, whole); at = sp_node_of(world, at)->parent) {
        if (sp_document_is_selected(document, sp_node_id(world, at)) ||
            sp_document_is_selected(document, sp_node_id(world, sp_node_of(world, at)->parent))) {
            return sp_node_id(world, at);
        }
    }
    return sp_node_id(world, whole);
}

static void click(sp_editor *editor, const sp_viewport *viewport)
{
    bool adds = sp_gui_shift() || sp_gui_ctrl();
    sp_id hit = sp_viewport_icon_at(viewport, viewport->grip_start);
    if (!hit) {
        sp_viewport_place_at(editor, viewport, viewport->grip_start, &hit);
    }
    if (hit) {
        sp_value one = sp_editor_one(editor, meant_by_click(editor->document, hit, !adds));
        sp_editor_ask_to_select(editor, one, sp_gui_ctrl() ? "toggle" : adds ? "add" : "replace");
    } else if (!adds) {
        sp_editor_ask_to_select(editor, SP_EMPTY_LIST, "replace");
    }
}

/// What a box has caught. Something is caught only if all of it is inside, so the ground seldom is.
typedef struct haul {
    sp_gui_box box;
    sp_map verdicts;
    sp_ids order;
} haul;

static void judge(haul *h, const sp_world *world, sp_entity part, bool is_inside)
{
    sp_id id = sp_node_id(world, whole_of(world, sp_node_find(world, sp_scene_id_of(world, part))));
    uint64_t *verdict = id ? sp_map_find(&h->verdicts, id) : NULL;
    if (verdict) {
        *verdict = *verdict && is_inside;
    } else if (id) {
        sp_map_put(&h->verdicts, id, is_inside);
        sp_array_push(&h->order, id);
    }
}

static void judge_meshes(haul *h, const sp_world *world, const sp_sight *sight)
{
    for (sp_query q = SP_QUERY(world, &sp_mesh_component); sp_query_next(&q);) {
        sp_bounds bounds = sp_mesh_bounds(world, q.entity);
        if (sp_bounds_is_empty(&bounds)) {
            continue;
        }
        bool is_inside = true;
        for (int i = 0; is_inside && i < 8; i++) {
            sp_vec3 corner = {i & 1 ? bounds.max.x : bounds.min.x, i & 2 ? bounds.max.y : bounds.min.y,
                              i & 4 ? bounds.max.z : bounds.min.z};
            sp_vec2 point;
            is_inside = sp_sight_project(sight, corner, &point) && sp_gui_box_holds(h->box, point);
        }
        judge(h, world, q.entity, is_inside);
    }
}

static void judge_flat_things(haul *h, const sp_world *world, const sp_viewport *viewport)
{
    sp_mapping from_canvas = sp_viewport_plane(viewport, world, SP_SPACE_SCREEN);
    SP_EACH (const sp_flat_thing, thing, &viewport->marks.things) {
        sp_mapping to_window = sp_mapping_combine(&from_canvas, &thing->to_canvas);
        sp_rect shown = sp_mapping_bound(&to_window, thing->box);
        judge(h, world, thing->entity,
              sp_gui_box_holds(h->box, (sp_vec2){shown.x, shown.y}) &&
                  sp_gui_box_holds(h->box, (sp_vec2){shown.x + shown.width, shown.y + shown.height}));
    }
}

static sp_gui_box dragged_box(const sp_viewport *viewport)
{
    sp_vec2 a = viewport->grip_start;
    sp_vec2 b = sp_gui_mouse();
    return (sp_gui_box){{fmin(a.x, b.x), fmin(a.y, b.y)}, {fmax(a.x, b.x), fmax(a.y, b.y)}};
}

static void select_in_box(sp_editor *editor, const sp_viewport *viewport)
{
    const sp_world *world = editor->document->world;
    haul h = {dragged_box(viewport)};
    if (viewport->sight.is_flat) {
        judge_flat_things(&h, world, viewport);
    } else {
        judge_meshes(&h, world, &viewport->sight);
    }
    SP_EACH (const sp_icon, icon, &viewport->marks.icons) {
        sp_vec2 point;
        if (sp_viewport_shows_icon(viewport, icon, &point)) {
            judge(&h, world, sp_node_find(world, icon->id), sp_gui_box_holds(h.box, point));
        }
    }
    sp_value caught = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, &h.order) {
        if (*sp_map_find(&h.verdicts, *id)) {
            sp_value_append(&editor->arena, &caught, NULL, sp_value_entity(&editor->arena, *id));
        }
    }
    sp_editor_ask_to_select(editor, caught, sp_gui_shift() || sp_gui_ctrl() ? "add" : "replace");
    sp_map_deinit(&h.verdicts);
    sp_array_deinit(&h.order);
}

static sp_handle handle_at(const sp_editor *editor, const sp_viewport *viewport, sp_vec2 point, sp_gizmo *gizmo)
{
    bool has_gizmo = !editor->document->play && sp_viewport_gizmo(editor, viewport, gizmo);
    return has_gizmo ? sp_gizmo_handle_at(gizmo, point) : SP_HANDLE_NONE;
}

static void press(sp_editor *editor, sp_viewport *viewport, int button)
{
    viewport->grip_button = button;
    viewport->grip_start = sp_gui_mouse();
    viewport->grip_eye = viewport->camera.position;
    if (button == MIDDLE || (viewport->sight.is_flat && (button == RIGHT || editor->document->play))) {
        viewport->grip = SP_GRIP_PAN;
        viewport->pivot = sp_viewport_place_at(editor, viewport, viewport->grip_start, NULL);
    } else if (sp_gui_alt() && !viewport->sight.is_flat) {
        viewport->grip = SP_GRIP_ORBIT;
        viewport->pivot = sp_viewport_place_at(editor, viewport, sp_sight_middle(&viewport->sight), NULL);
    } else if (button == LEFT && sp_lending_begin(editor, viewport)) {
        viewport->grip = SP_GRIP_LENT;
    } else if (button == LEFT && sp_brush_begin(editor, viewport)) {
        viewport->grip = SP_GRIP_BRUSH;
    } else if (button == LEFT && sp_road_points_begin(editor, viewport)) {
        viewport->grip = SP_GRIP_ROAD_POINT;
    } else {
        bool looks = button == RIGHT || editor->document->play || viewport->flight.is_under_way;
        viewport->grip = looks && !viewport->sight.is_flat ? SP_GRIP_LOOK : SP_GRIP_UNDECIDED;
    }
}

/// In 2D, what is selected can be dragged by any part of it.
static bool holds_selected_thing(sp_editor *editor, const sp_viewport *viewport)
{
    sp_id hit = 0;
    sp_viewport_place_at(editor, viewport, viewport->grip_start, &hit);
    return hit && (sp_document_is_selected(editor->document, hit) ||
                   sp_document_is_selected(editor->document, meant_by_click(editor->document, hit, false)));
}

/// The left button has begun to move.
static void decide(sp_editor *editor, sp_viewport *viewport)
{
    sp_gizmo gizmo;
    sp_handle handle = handle_at(editor, viewport, viewport->grip_start, &gizmo);
    bool boxes = viewport->selects_by_box || sp_gui_shift() || sp_gui_ctrl();
    if (handle != SP_HANDLE_NONE) {
        sp_viewport_begin_drag(editor, viewport, &gizmo, handle);
    } else if (!viewport->sight.is_flat) {
        viewport->grip = boxes ? SP_GRIP_BOX : SP_GRIP_LOOK;
    } else if (!boxes && holds_selected_thing(editor, viewport) && sp_viewport_gizmo(editor, viewport, &gizmo)) {
        gizmo.tool = SP_TOOL_MOVE;
        sp_viewport_begin_drag(editor, viewport, &gizmo, SP_HANDLE_MIDDLE);
    } else {
        viewport->grip = SP_GRIP_BOX;
    }
}

/// The button has neither turned the camera nor flown it.
static bool is_right_click(const sp_editor *editor, const sp_viewport *viewport)
{
    return viewport->grip_button == RIGHT && !editor->document->play && !sp_gui_mouse_dragged(RIGHT) &&
           sp_vec3_equal(viewport->camera.position, viewport->grip_eye);
}

static void release(sp_editor *editor, sp_viewport *viewport)
{
    if (viewport->grip == SP_GRIP_UNDECIDED) {
        click(editor, viewport);
    } else if (viewport->grip == SP_GRIP_BOX) {
        select_in_box(editor, viewport);
    } else if (is_right_click(editor, viewport)) {
        viewport->pivot = sp_viewport_place_at(editor, viewport, viewport->grip_start, NULL);
        sp_gui_open_popup("create here");
    }
    viewport->grip = SP_GRIP_NONE;
}

static void draw_create_menu(sp_editor *editor, sp_viewport *viewport)
{
    if (sp_gui_begin_popup("create here", 0)) {
        *sp_editor_creation_point(editor) = viewport->pivot;
        viewport->aimed = (sp_editor_camera){0}; // So that the point goes back to the middle of the view.
        sp_menu_draw(editor, "Create");
        sp_gui_end_popup();
    }
}

/// Escape takes a drag back, and F5 plays with it as far as it has got. Other shortcuts wait for its end.
static void take_keys_of_drag(sp_editor *editor, sp_viewport *viewport)
{
    editor->holds_shortcuts = true;
    if (sp_gui_key_pressed("Escape")) {
        viewport->grip = SP_GRIP_SPENT;
        sp_editor_later(editor, sp_viewport_cancel_drag, viewport, 0);
    } else if (sp_gui_key_pressed("F5")) {
        viewport->grip = SP_GRIP_SPENT;
        sp_editor_start_action(editor, "Start");
    }
}

void sp_viewport_point(sp_editor *editor, sp_viewport *viewport, bool is_hovered)
{
    for (int button = LEFT; button <= MIDDLE && is_hovered && viewport->grip == SP_GRIP_NONE; button++) {
        if (sp_gui_mouse_pressed(button)) {
            press(editor, viewport, button);
        }
    }
    if (viewport->grip == SP_GRIP_UNDECIDED && viewport->flight.is_under_way && !viewport->sight.is_flat) {
        viewport->grip = SP_GRIP_LOOK;
    } else if (viewport->grip == SP_GRIP_UNDECIDED && sp_gui_mouse_dragged(LEFT)) {
        decide(editor, viewport);
    }
    if (viewport->grip >= SP_GRIP_BOX && viewport->grip < SP_GRIP_SPENT) {
        take_keys_of_drag(editor, viewport);
    }
    if (viewport->borrower) {
        sp_lending_go_on(editor, viewport, is_hovered);
    } else if (viewport->grip == SP_GRIP_HANDLE) {
        sp_viewport_go_on_dragging(editor, viewport);
    } else if (viewport->grip == SP_GRIP_BRUSH) {
        sp_brush_go_on(editor, viewport);
    } else if (viewport->grip == SP_GRIP_ROAD_POINT) {
        sp_road_points_go_on(editor, viewport);
    }
    if (viewport->grip != SP_GRIP_NONE && !sp_gui_mouse_down(viewport->grip_button)) {
        release(editor, viewport);
        viewport->drag.gesture = 0;
    }
    draw_create_menu(editor, viewport);
}

void sp_viewport_draw_tools(sp_editor *editor, const sp_viewport *viewport, bool is_hovered)
{
    sp_lending_draw(editor, viewport, is_hovered);
    if (sp_brush_is_in_hand(editor, viewport)) {
        if (is_hovered || viewport->grip == SP_GRIP_BRUSH) {
            sp_brush_draw_ring(editor, viewport);
        }
        return;
    }
    sp_road_points_draw(editor, viewport);
    sp_gizmo gizmo;
    bool is_held = viewport->grip == SP_GRIP_HANDLE;
    if (sp_viewport_gizmo(editor, viewport, &gizmo)) {
        bool is_free = is_hovered && viewport->grip <= SP_GRIP_UNDECIDED;
        sp_handle lit = is_free ? sp_gizmo_handle_at(&gizmo, sp_gui_mouse()) : SP_HANDLE_NONE;
        sp_gizmo_draw(&gizmo, is_held ? viewport->drag.handle : lit, is_held);
    }
    if (is_held) {
        sp_viewport_draw_label(sp_vec2_add(sp_gui_mouse(), (sp_vec2){16, 16}), viewport->drag.reading);
    } else if (viewport->grip == SP_GRIP_BOX) {
        sp_color color = sp_gui_color(SP_TONE_ACCENT);
        sp_gui_draw_box(dragged_box(viewport), (sp_color){color.r, color.g, color.b, 0.15}, 0, 0);
        sp_gui_draw_box(dragged_box(viewport), color, 0, 1);
    }
}

void sp_viewport_take_drop(sp_editor *editor, sp_viewport *viewport)
{
    bool is_dropped = false;
    const char *path = sp_gui_drop_target(SP_DRAG_ASSET, &is_dropped);
    if (!path || !is_dropped) {
        return;
    }
    sp_arena *arena = &editor->arena;
    sp_id hit = 0;
    sp_vec3 place = sp_viewport_place_at(editor, viewport, sp_gui_mouse(), &hit);
    place = sp_vec3_round_to(place, 100);
    // In 2D there is nearly always a backdrop under the pointer, and an image is not meant to replace that.
    hit = viewport->sight.is_flat && sp_asset_fits(SP_ASSET_IMAGE, path) ? 0 : hit;
    sp_editor_ask(editor, "asset.place",
                  SP_TABLE(arena, {"path", sp_value_text(path)}, {"position", sp_value_vec3(arena, place)},
                           {"on", sp_value_entity(arena, hit)}),
                  0);
}
