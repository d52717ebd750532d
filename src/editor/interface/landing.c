// Where a dragged element would go: into which parent, at which gap of a row, and in line with what.
#include "editor/interface/designer.h"

/// In points.
static const double snap_reach = 5;

/// In the UI's units.
static const double screen_margin = 24;
static const double least_size = 4;

static double start_of(sp_rect rect, int axis)
{
    return axis == 0 ? rect.x : rect.y;
}

static double length_of(sp_rect rect, int axis)
{
    return axis == 0 ? rect.width : rect.height;
}

static bool is_within(const sp_ui_spots *spots, const sp_ui_spot *spot, const sp_ui_spot *root)
{
    while (root && spot && spot != root && spot->id != 0) {
        spot = sp_ui_spots_find(spots, spot->parent);
    }
    return root && spot == root;
}

static const sp_ui_spot *container_at(const sp_ui_spots *spots, const sp_ui_spot *moved, sp_vec2 pointer)
{
    const sp_ui_spot *found = spots->items;
    SP_EACH (const sp_ui_spot, spot, spots) {
        bool is_own = moved && spot->id == moved->parent;
        if ((spot->is_container || is_own) && sp_rect_holds(spot->rect, pointer) && !is_within(spots, spot, moved)) {
            found = spot;
        }
    }
    return found;
}

static void find_gap(const sp_ui_spots *spots, const sp_ui_spot *moved, sp_vec2 pointer, sp_ui_landing *landing)
{
    sp_rect room = landing->parent->room;
    int axis = landing->parent->direction == SP_UI_COLUMN;
    double at = start_of(room, axis);
    SP_EACH (const sp_ui_spot, spot, spots) {
        if (spot->parent != landing->parent->id || spot == moved || landing->before) {
            continue;
        }
        bool is_next =
            (axis == 0 ? pointer.x : pointer.y) < start_of(spot->rect, axis) + length_of(spot->rect, axis) / 2;
        landing->before = is_next ? spot->id : 0;
        at = start_of(spot->rect, axis) + (is_next ? -2 : length_of(spot->rect, axis) + 2);
    }
    landing->gap[0] = axis == 0 ? (sp_vec2){at, room.y} : (sp_vec2){room.x, at};
    landing->gap[1] = axis == 0 ? (sp_vec2){at, room.y + room.height} : (sp_vec2){room.x + room.width, at};
}

typedef struct snapping {
    int axis;
    double reach; ///< It shrinks to the best so far.
    double by, guide;
} snapping;

/// Both its ends, and its middle.
static void try_rect(snapping *s, sp_rect rect, double edge)
{
    for (int half = 0; half <= 2; half++) {
        double line = start_of(rect, s->axis) + length_of(rect, s->axis) * half / 2;
        if (fabs(line - edge) < s->reach) {
            *s = (snapping){s->axis, fabs(line - edge), line - edge, line};
        }
    }
}

static void try_edge(snapping *s, const sp_ui_spots *spots, const sp_ui_spot *parent, const sp_ui_spot *moved,
                     double edge)
{
    sp_rect room = parent->room;
    try_rect(s, room, edge);
    if (parent->id == 0 || parent->is_sheet) {
        try_rect(s,
                 (sp_rect){room.x + screen_margin, room.y + screen_margin, room.width - 2 * screen_margin,
                           room.height - 2 * screen_margin},
                 edge);
    }
    SP_EACH (const sp_ui_spot, spot, spots) {
        if (spot->parent == parent->id && spot != moved) {
            try_rect(s, spot->rect, edge);
        }
    }
}

static snapping begin_snapping(const sp_ui_designer *designer, int axis)
{
    return (snapping){axis, sp_gui_ctrl() ? 0 : snap_reach / designer->to_window.right.x, 0, NAN};
}

sp_ui_landing sp_ui_landing_of_move(const sp_ui_designer *designer, const sp_ui_spot *moved, sp_rect rect,
                                    sp_vec2 pointer)
{
    const sp_ui_spots *spots = &designer->spots;
    sp_ui_landing landing = {rect, .guides = {NAN, NAN}};
    landing.parent =
        sp_gui_alt() ? sp_ui_spots_find(spots, moved ? moved->parent : 0) : container_at(spots, moved, pointer);
    if (landing.parent->direction != SP_UI_FREE) {
        find_gap(spots, moved, pointer, &landing);
        return landing;
    }
    for (int axis = 0; axis < 2; axis++) {
        snapping s = begin_snapping(designer, axis);
        for (int half = 0; half <= 2; half++) {
            try_edge(&s, spots, landing.parent, moved, start_of(rect, axis) + length_of(rect, axis) * half / 2);
        }
        *(axis == 0 ? &landing.rect.x : &landing.rect.y) += s.by;
        landing.guides[axis] = s.guide;
    }
    return landing;
}

sp_ui_landing sp_ui_landing_of_resize(const sp_ui_designer *designer, const sp_ui_spot *resized, sp_vec2 by)
{
    sp_ui_landing landing = {resized->rect, sp_ui_spots_find(&designer->spots, resized->parent), .guides = {NAN, NAN}};
    for (int axis = 0; axis < 2; axis++) {
        unsigned ends = designer->edges >> 2 * axis & 3;
        if (ends == 0) {
            continue;
        }
        double start = start_of(resized->rect, axis);
        double end = start + length_of(resized->rect, axis);
        double edge = (ends == 1 ? start : end) + (axis == 0 ? by.x : by.y);
        snapping s = begin_snapping(designer, axis);
        try_edge(&s, &designer->spots, landing.parent, resized, edge);
        double length = round(fmax(ends == 1 ? end - edge - s.by : edge + s.by - start, least_size));
        *(axis == 0 ? &landing.rect.x : &landing.rect.y) = ends == 1 ? end - length : start;
        *(axis == 0 ? &landing.rect.width : &landing.rect.height) = length;
        landing.guides[axis] = s.guide;
    }
    return landing;
}
