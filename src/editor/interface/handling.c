// The mouse on the UI's picture, and the outlines, handles and ghosts that it shows.
#include "editor/interface/designer.h"

#include "editor/entity_icon.h"

enum {
    LEFT = 1,
    RIGHT = 2,
    TOP = 4,
    BOTTOM = 8,
};

static const double reach = 5;
static const sp_color white = {1, 1, 1, 1};
static const sp_color dark = {0, 0, 0, 0.7};
static const sp_color blue = {0.1, 0.45, 1, 1};
static const sp_color pink = {1, 0.35, 0.7, 1};

sp_value sp_ui_pair(sp_editor *editor, double x, double y)
{
    return sp_value_numbers(&editor->arena, (const double[]){x, y}, 2);
}

void sp_ui_designer_ask(sp_editor *editor, const sp_ui_designer *designer, const char *command, sp_value arguments)
{
    sp_value_append(&editor->arena, &arguments, "window", sp_ui_pair(editor, designer->window.x, designer->window.y));
    sp_editor_ask(editor, command, arguments, editor->gesture);
}

const sp_ui_spot *sp_ui_designer_selected(const sp_editor *editor, const sp_ui_designer *designer)
{
    const sp_ids *selection = &editor->document->selection;
    return selection->count == 1 ? sp_ui_spots_find(&designer->spots, selection->items[0]) : NULL;
}

static sp_vec2 pointer_of(const sp_ui_designer *designer)
{
    sp_mapping back = sp_mapping_inverse(&designer->to_window);
    return sp_mapping_apply(&back, sp_gui_mouse());
}

static sp_vec2 shown(const sp_ui_designer *designer, double x, double y)
{
    return sp_mapping_apply(&designer->to_window, (sp_vec2){x, y});
}

static sp_gui_box box_of(const sp_ui_designer *designer, sp_rect rect, double spare)
{
    return (sp_gui_box){
        sp_vec2_sub(shown(designer, rect.x, rect.y), (sp_vec2){spare, spare}),
        sp_vec2_add(shown(designer, rect.x + rect.width, rect.y + rect.height), (sp_vec2){spare, spare})};
}

static const char *title_of(const sp_editor *editor, sp_id id)
{
    const sp_world *world = editor->document->world;
    return id ? sp_entity_title(world, sp_node_find(world, id)) : "the screen";
}

static bool is_under_pointer(const sp_ui_designer *designer, const sp_ui_spot *spot)
{
    return spot && spot->id != 0 && !spot->is_sheet &&
           sp_gui_box_holds(box_of(designer, spot->rect, 1.5), sp_gui_mouse());
}

static const sp_ui_spot *spot_at_pointer(const sp_ui_designer *designer)
{
    const sp_ui_spot *found = NULL;
    SP_EACH (const sp_ui_spot, spot, &designer->spots) {
        found = is_under_pointer(designer, spot) ? spot : found;
    }
    return found;
}

/// They are reached mostly from outside, so that a thin bar can still be dragged by its middle.
static unsigned edges_at_pointer(const sp_ui_designer *designer, const sp_ui_spot *spot)
{
    sp_vec2 at = sp_gui_mouse();
    if (!spot || spot->is_sheet || !sp_gui_box_holds(box_of(designer, spot->rect, reach + 2), at)) {
        return 0;
    }
    sp_gui_box box = box_of(designer, spot->rect, 0);
    double x = box.max.x - box.min.x > 16 ? 2 : -1;
    double y = box.max.y - box.min.y > 16 ? 2 : -1;
    return (at.x > box.max.x - x ? RIGHT : (at.x < box.min.x + x ? LEFT : 0U)) |
           (at.y > box.max.y - y ? BOTTOM : (at.y < box.min.y + y ? TOP : 0U));
}

static void ask_to_select(sp_editor *editor, const sp_ui_spot *spot)
{
    sp_editor_ask(editor, "selection.set",
                  SP_TABLE(&editor->arena, {"entities", spot ? sp_editor_one(editor, spot->id) : SP_EMPTY_LIST}), 0);
}

static void draw_outlines(sp_editor *editor, const sp_ui_designer *designer)
{
    SP_EACH (const sp_ui_spot, spot, &designer->spots) {
        if (spot->id == 0 || (spot->is_sheet && !sp_document_is_selected(editor->document, spot->id))) {
            continue;
        }
        sp_gui_box box = box_of(designer, spot->rect, 0);
        if (spot->is_blank && !spot->is_sheet) {
            sp_gui_draw_box(box, (sp_color){0, 0, 0, 0.3}, 0, 0);
            if (box.max.x - box.min.x > 36) {
                sp_gui_draw_text(sp_vec2_add(box.min, (sp_vec2){4, 2}), white, title_of(editor, spot->id),
                                 box.max.x - box.min.x - 6);
            }
        }
        if (sp_document_is_selected(editor->document, spot->id)) {
            sp_gui_draw_box(box_of(designer, spot->rect, 1), sp_gui_color(SP_TONE_ACCENT), 0, 1.5);
        } else if (spot->is_blank || spot->is_container) {
            sp_gui_draw_box(box, (sp_color){1, 1, 1, 0.3}, 0, 1);
        }
        sp_gui_name_point(sp_editor_format(editor, "Element %s", title_of(editor, spot->id)),
                          sp_vec2_lerp(box.min, box.max, 0.5));
    }
}

/// A pin on the parent, and a thread from that to the element.
static void draw_anchor(const sp_ui_designer *designer, sp_rect room, sp_rect rect, sp_ui_anchor anchor)
{
    unsigned row = anchor / 3;
    sp_vec2 share = {(anchor % 3) / 2.0, row / 2.0};
    sp_vec2 pin = shown(designer, room.x + share.x * room.width, room.y + share.y * room.height);
    sp_gui_draw_line(pin, shown(designer, rect.x + share.x * rect.width, rect.y + share.y * rect.height),
                     sp_gui_color(SP_TONE_ACCENT), 1);
    sp_gui_draw_circle(pin, 5, dark, 0);
    sp_gui_draw_circle(pin, 3.5, sp_gui_color(SP_TONE_ACCENT), 0);
}

static sp_ui_anchor anchor_of(const sp_editor *editor, const sp_ui_spot *spot)
{
    const sp_world *world = editor->document->world;
    return ((const sp_ui_element *)sp_get(world, sp_node_find(world, spot->id), &sp_ui_element_component))->anchor;
}

static void draw_handles(const sp_editor *editor, const sp_ui_designer *designer, const sp_ui_spot *spot, unsigned lit)
{
    static const unsigned handles[] = {LEFT,       RIGHT,       TOP,           BOTTOM,
                                       LEFT | TOP, RIGHT | TOP, LEFT | BOTTOM, RIGHT | BOTTOM};
    const sp_ui_spot *parent = sp_ui_spots_find(&designer->spots, spot->parent);
    if (parent->direction == SP_UI_FREE) {
        draw_anchor(designer, parent->room, spot->rect, anchor_of(editor, spot));
    }
    sp_gui_box box = box_of(designer, spot->rect, 3);
    sp_vec2 middle = sp_vec2_lerp(box.min, box.max, 0.5);
    for (size_t i = 0; i < SP_COUNT(handles); i++) {
        sp_vec2 at = {handles[i] & LEFT ? box.min.x : (handles[i] & RIGHT ? box.max.x : middle.x),
                      handles[i] & TOP ? box.min.y : (handles[i] & BOTTOM ? box.max.y : middle.y)};
        double half = handles[i] == lit ? 4.5 : 3;
        sp_gui_box handle = {{at.x - half, at.y - half}, {at.x + half, at.y + half}};
        sp_gui_draw_box(handle, handles[i] == lit ? sp_gui_color(SP_TONE_ACCENT) : white, 1, 0);
        sp_gui_draw_box(handle, dark, 1, 1);
    }
    sp_gui_name_point("Element's corner", box.max);
}

static void draw_ghost(const sp_ui_designer *designer, const sp_ui_landing *landing)
{
    sp_gui_box screen = box_of(designer, designer->spots.items[0].rect, 0);
    sp_vec2 guide = shown(designer, isnan(landing->guides[0]) ? 0 : landing->guides[0],
                          isnan(landing->guides[1]) ? 0 : landing->guides[1]);
    if (!isnan(landing->guides[0])) {
        sp_gui_draw_line((sp_vec2){guide.x, screen.min.y}, (sp_vec2){guide.x, screen.max.y}, pink, 1);
    }
    if (!isnan(landing->guides[1])) {
        sp_gui_draw_line((sp_vec2){screen.min.x, guide.y}, (sp_vec2){screen.max.x, guide.y}, pink, 1);
    }
    sp_gui_draw_box(box_of(designer, landing->rect, 0), (sp_color){1, 1, 1, 0.25}, 0, 0);
    sp_gui_draw_box(box_of(designer, landing->rect, 0), white, 0, 1.5);
}

/// Beside the pointer, on the side that has room.
static void say(const sp_ui_designer *designer, const char *text)
{
    sp_vec2 at = sp_vec2_add(sp_gui_mouse(), (sp_vec2){18, 20});
    sp_viewport_draw_label((sp_vec2){fmin(at.x, designer->box.max.x - sp_gui_text_width(text) - 8),
                                     at.y > designer->box.max.y - 20 ? at.y - 50 : at.y},
                           text);
}

static void draw_landing(sp_editor *editor, const sp_ui_designer *designer, const sp_ui_spot *moved,
                         const sp_ui_landing *landing)
{
    const sp_ui_spot *parent = landing->parent;
    draw_ghost(designer, landing);
    if (parent->id != 0 && !parent->is_sheet) {
        sp_gui_draw_box(box_of(designer, parent->rect, 1), blue, 0, 2);
    }
    if (parent->direction != SP_UI_FREE) {
        sp_gui_draw_line(shown(designer, landing->gap[0].x, landing->gap[0].y),
                         shown(designer, landing->gap[1].x, landing->gap[1].y), blue, 3);
    } else {
        bool keeps = moved && !designer->anchors_by_itself;
        draw_anchor(designer, parent->room, landing->rect,
                    keeps ? anchor_of(editor, moved) : sp_ui_nearest_anchor(parent->room, landing->rect));
    }
    if (parent->id != (moved ? moved->parent : 0)) {
        say(designer, sp_editor_format(editor, "Into %s", title_of(editor, parent->id)));
    }
}

static void add(sp_editor *editor, sp_ui_designer *designer, bool is_hovered)
{
    sp_vec2 at = pointer_of(designer);
    sp_vec2 size = designer->kind->size;
    bool is_let_go = designer->grip == SP_UI_GRIP_NEW && !sp_gui_mouse_down(0);
    designer->grip = is_hovered && sp_gui_mouse_pressed(0) ? SP_UI_GRIP_NEW : designer->grip;
    if (!(is_hovered || designer->grip == SP_UI_GRIP_NEW) || !sp_rect_holds(designer->spots.items[0].rect, at)) {
        return;
    }
    sp_ui_landing landing =
        sp_ui_landing_of_move(designer, NULL, (sp_rect){at.x - size.x / 2, at.y - size.y / 2, size.x, size.y}, at);
    draw_landing(editor, designer, NULL, &landing);
    if (is_let_go) {
        sp_ui_designer_ask(
            editor, designer, "ui.add",
            SP_TABLE(&editor->arena, {"kind", sp_value_text(designer->kind->name)},
                     {"at", sp_ui_pair(editor, landing.rect.x + size.x / 2, landing.rect.y + size.y / 2)},
                     {"parent", sp_value_entity(&editor->arena, landing.parent->id)},
                     {"before", sp_value_entity(&editor->arena, landing.before)}));
        designer->kind = NULL;
    }
}

static sp_value movement(sp_editor *editor, const sp_ui_spot *spot, sp_rect to)
{
    return SP_TABLE(&editor->arena, {"entity", sp_value_entity(&editor->arena, spot->id)},
                    {"by", sp_ui_pair(editor, to.x - spot->rect.x, to.y - spot->rect.y)});
}

static void move(sp_editor *editor, const sp_ui_designer *designer, const sp_ui_spot *spot)
{
    sp_arena *arena = &editor->arena;
    sp_vec2 by = sp_vec2_sub(pointer_of(designer), designer->start);
    sp_rect rect = {spot->rect.x + by.x, spot->rect.y + by.y, spot->rect.width, spot->rect.height};
    sp_ui_landing landing = sp_ui_landing_of_move(designer, spot, rect, pointer_of(designer));
    draw_landing(editor, designer, spot, &landing);
    if (sp_gui_mouse_down(0)) {
        return;
    }
    bool nests = landing.parent->id != spot->parent || landing.parent->direction != SP_UI_FREE;
    sp_value arguments = movement(editor, spot, landing.rect);
    sp_value_append(arena, &arguments, "anchor", sp_value_text(designer->anchors_by_itself ? "NEAREST" : "KEEP"));
    if (nests) {
        sp_value_append(arena, &arguments, "parent", sp_value_entity(arena, landing.parent->id));
        sp_value_append(arena, &arguments, "before", sp_value_entity(arena, landing.before));
    }
    sp_ui_designer_ask(editor, designer, nests ? "ui.nest" : "ui.place", arguments);
}

static void resize(sp_editor *editor, const sp_ui_designer *designer, const sp_ui_spot *spot)
{
    sp_ui_landing landing = sp_ui_landing_of_resize(designer, spot, sp_vec2_sub(pointer_of(designer), designer->start));
    draw_ghost(designer, &landing);
    say(designer, sp_editor_format(editor, "%.0f \u00d7 %.0f", landing.rect.width, landing.rect.height));
    if (!sp_gui_mouse_down(0)) {
        sp_value arguments = movement(editor, spot, landing.rect);
        sp_value_append(&editor->arena, &arguments, "size",
                        sp_ui_pair(editor, designer->edges & (LEFT | RIGHT) ? landing.rect.width : 0,
                                   designer->edges & (TOP | BOTTOM) ? landing.rect.height : 0));
        sp_ui_designer_ask(editor, designer, "ui.place", arguments);
    }
}

/// A drag takes what is selected, even by a child of that; a click takes what is on top.
static void press(sp_editor *editor, sp_ui_designer *designer, const sp_ui_spot *selected)
{
    designer->start = pointer_of(designer);
    designer->edges = edges_at_pointer(designer, selected);
    const sp_ui_spot *held =
        designer->edges || is_under_pointer(designer, selected) ? selected : spot_at_pointer(designer);
    if (held != selected || !held) {
        ask_to_select(editor, held);
    }
    designer->held = held ? held->id : 0;
    designer->grip = !held ? SP_UI_GRIP_NONE : (designer->edges ? SP_UI_GRIP_RESIZE : SP_UI_GRIP_MOVE);
}

static void hover(sp_editor *editor, const sp_ui_designer *designer, const sp_ui_spot *selected)
{
    unsigned edges = edges_at_pointer(designer, selected);
    const sp_ui_spot *spot = spot_at_pointer(designer);
    if (edges) {
        sp_gui_set_cursor(edges & (LEFT | RIGHT) ? SP_CURSOR_ACROSS : SP_CURSOR_UP_AND_DOWN);
    } else if (spot && spot != selected) {
        sp_gui_draw_box(box_of(designer, spot->rect, 1), white, 0, 1);
        say(designer, title_of(editor, spot->id));
    }
}

static void work(sp_editor *editor, sp_ui_designer *designer, bool is_hovered)
{
    const sp_ui_spot *selected = sp_ui_designer_selected(editor, designer);
    const sp_ui_spot *held =
        designer->grip && designer->held ? sp_ui_spots_find(&designer->spots, designer->held) : NULL;
    if (held && sp_gui_mouse_dragged(0)) {
        (designer->grip == SP_UI_GRIP_MOVE ? move : resize)(editor, designer, held);
        return;
    }
    if (selected && !selected->is_sheet) {
        draw_handles(editor, designer, selected, is_hovered ? edges_at_pointer(designer, selected) : 0);
    }
    if (held && !sp_gui_mouse_down(0) && spot_at_pointer(designer)) {
        ask_to_select(editor, spot_at_pointer(designer));
    } else if (is_hovered && sp_gui_mouse_pressed(0)) {
        press(editor, designer, selected);
    } else if (is_hovered && !held) {
        hover(editor, designer, selected);
    }
}

void sp_ui_designer_handle(sp_editor *editor, sp_ui_designer *designer, bool is_hovered)
{
    bool escapes = (designer->grip || designer->kind) && sp_gui_key_pressed("Escape");
    editor->holds_shortcuts = editor->holds_shortcuts || designer->grip || escapes;
    if (escapes) {
        designer->grip = SP_UI_GRIP_NONE;
        designer->kind = NULL;
    }
    draw_outlines(editor, designer);
    (designer->kind ? add : work)(editor, designer, is_hovered);
    designer->grip = sp_gui_mouse_down(0) ? designer->grip : SP_UI_GRIP_NONE;
}
