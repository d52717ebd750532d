#include "game/ui/focus.h"

#include "game/ui/controls.h"
#include "game/ui/layout.h"
#include "game/ui/parts.h"

/// How much further a control may be, to be preferred for lying straight ahead.
#define SIDEWAYS_COST 10
#define OFF_CENTRE_COST 0.01
#define KEY_SCROLL 60

/// So much shows beyond a control that is scrolled to, as a sign that there is more.
#define GLIMPSE 30

static bool scroll_into_sight(sp_ui *ui, const sp_ui_box *box)
{
    bool moved = false;
    sp_rect rect = box->rect;
    for (size_t i = box->parent; i > 0; i = ui->boxes.items[i].parent) {
        sp_ui_box *list = &ui->boxes.items[i];
        if (list->list) {
            sp_ui_axis axis = sp_ui_scroll_axis(list);
            sp_rect inner = sp_ui_inset(list->rect, list->layout->padding.x, list->layout->padding.y);
            double slack = sp_ui_length(inner, axis) - sp_ui_length(rect, axis);
            double glimpse = sp_clamp(slack / 2, 0, GLIMPSE);
            double offset = sp_ui_start(rect, axis) - sp_ui_start(inner, axis);
            double before = list->scroll;
            moved = sp_ui_scroll_by(list, offset - fmax(fmin(offset, slack - glimpse), glimpse)) || moved;
            *(axis == SP_UI_X ? &rect.x : &rect.y) -= list->scroll - before;
        }
    }
    return moved;
}

static bool set_focus(sp_world *world, sp_ui *ui, const sp_ui_box *box)
{
    bool moves = !sp_entity_equal(box->entity, ui->focus);
    ui->focus = box->entity;
    if (moves) {
        sp_ui_announce(world, ui, &sp_ui_focused_event, box);
    }
    return moves;
}

void sp_ui_give_focus(sp_world *world, sp_ui *ui, const sp_ui_box *box)
{
    if (set_focus(world, ui, box)) {
        sp_ui_play(world, "builtin:ui_move");
    }
}

static const sp_ui_box *first_focus(const sp_ui *ui)
{
    const sp_ui_box *first = NULL;
    SP_EACH (const sp_ui_box, box, &ui->boxes) {
        if (sp_ui_can_focus(ui, box) && box->button && box->button->primary) {
            return box;
        }
        first = !first && sp_ui_can_focus(ui, box) ? box : first;
    }
    return first;
}

/// Forgets those of menus that have gone, and returns the present menu's.
static sp_ui_bookmark *bookmark_of_menu(sp_ui *ui)
{
    for (size_t i = ui->bookmarks.count; i-- > 0;) {
        if (!sp_entity_is_null(ui->bookmarks.items[i].menu) && !sp_ui_box_of(ui, ui->bookmarks.items[i].menu)) {
            sp_array_erase(&ui->bookmarks, i, 1);
        }
    }
    sp_entity menu = ui->boxes.items[ui->menu].entity;
    SP_EACH (sp_ui_bookmark, bookmark, &ui->bookmarks) {
        if (sp_entity_equal(bookmark->menu, menu)) {
            return bookmark;
        }
    }
    sp_array_push(&ui->bookmarks, (sp_ui_bookmark){menu});
    return &ui->bookmarks.items[ui->bookmarks.count - 1];
}

void sp_ui_settle_focus(sp_world *world, sp_ui *ui)
{
    SP_EACH (sp_ui_bookmark, bookmark, &ui->bookmarks) {
        bookmark->focus = bookmark->is_present ? ui->focus : bookmark->focus;
        bookmark->is_present = false;
    }
    sp_ui_bookmark *present = bookmark_of_menu(ui);
    present->is_present = true;
    const sp_ui_box *box = sp_ui_box_of(ui, ui->wanted_focus);
    bool is_asked_for = sp_ui_can_focus(ui, box);
    ui->wanted_focus = SP_NO_ENTITY;
    box = is_asked_for ? box : sp_ui_box_of(ui, present->focus);
    box = sp_ui_can_focus(ui, box) ? box : first_focus(ui);
    if (!box) {
        ui->focus = SP_NO_ENTITY;
        return;
    }
    set_focus(world, ui, box);
    if (is_asked_for && scroll_into_sight(ui, box)) {
        sp_ui_lay_out(world, ui);
    }
}

static double centre(sp_rect rect, sp_ui_axis axis)
{
    return sp_ui_start(rect, axis) + sp_ui_length(rect, axis) / 2;
}

static double half_lengths(sp_rect a, sp_rect b, sp_ui_axis axis)
{
    return (sp_ui_length(a, axis) + sp_ui_length(b, axis)) / 2;
}

typedef struct search {
    const sp_ui_box *from;
    sp_ui_axis axis;
    int way;
} search;

/// Lower is better; infinite for one that is not that way at all.
static double cost_ahead(const search *s, const sp_ui_box *box, bool even_out_of_sight)
{
    sp_ui_axis across = s->axis == SP_UI_X ? SP_UI_Y : SP_UI_X;
    sp_rect from = s->from->rect;
    sp_rect rect = even_out_of_sight ? box->rect : sp_rect_common(box->rect, box->clip);
    double gap = s->way * (centre(rect, s->axis) - centre(from, s->axis)) - half_lengths(rect, from, s->axis);
    if (sp_rect_is_empty(rect) || gap <= -fmin(sp_ui_length(rect, s->axis), sp_ui_length(from, s->axis)) / 2) {
        return INFINITY;
    }
    double aside = fabs(centre(rect, across) - centre(from, across));
    return gap + SIDEWAYS_COST * fmax(aside - half_lengths(rect, from, across), 0) + OFF_CENTRE_COST * aside;
}

/// The same for coming round from the other side. What a list hides counts as lying at the list's edge.
static double cost_behind(const search *s, const sp_ui_box *box)
{
    sp_ui_axis across = s->axis == SP_UI_X ? SP_UI_Y : SP_UI_X;
    double start = sp_ui_start(box->clip, s->axis);
    double place = centre(box->rect, s->axis);
    double seen = sp_clamp(place, start, start + sp_ui_length(box->clip, s->axis));
    double ahead = s->way * (seen + OFF_CENTRE_COST * (place - seen) - centre(s->from->rect, s->axis));
    double aside = fabs(centre(box->rect, across) - centre(s->from->rect, across));
    return ahead < -1 ? ahead + OFF_CENTRE_COST * aside : INFINITY;
}

/// The best among the descendants of `within`.
static const sp_ui_box *nearest(const sp_ui *ui, const search *s, const sp_ui_box *within, bool behind)
{
    const sp_ui_box *best = NULL;
    double least = INFINITY;
    for (const sp_ui_box *box = within + 1; box < ui->boxes.items + within->end; box++) {
        double cost = behind ? cost_behind(s, box) : cost_ahead(s, box, within->list != NULL);
        if (box != s->from && sp_ui_can_focus(ui, box) && cost < least) {
            best = box;
            least = cost;
        }
    }
    return best;
}

/// Those of the lists that hold the focus come first, in or out of sight.
static const sp_ui_box *next_control(const sp_ui *ui, const search *s)
{
    for (size_t i = s->from->parent; i > ui->menu; i = ui->boxes.items[i].parent) {
        const sp_ui_box *found = ui->boxes.items[i].list ? nearest(ui, s, &ui->boxes.items[i], false) : NULL;
        if (found) {
            return found;
        }
    }
    return nearest(ui, s, &ui->boxes.items[ui->menu], false);
}

static bool holds_control(const sp_ui *ui, const sp_ui_box *list)
{
    for (const sp_ui_box *box = list + 1; box < ui->boxes.items + list->end; box++) {
        if (sp_ui_can_focus(ui, box)) {
            return true;
        }
    }
    return false;
}

/// A list of plain text has no control for the focus to pull along.
static bool scroll_text(sp_ui *ui, sp_ui_axis axis, int way)
{
    SP_EACH (sp_ui_box, box, &ui->boxes) {
        if (box->list && box->focusable && !box->disabled && sp_ui_is_in_menu(ui, box) &&
            sp_ui_scroll_axis(box) == axis && !holds_control(ui, box) && sp_ui_scroll_by(box, way * KEY_SCROLL)) {
            return true;
        }
    }
    return false;
}

void sp_ui_move_focus(sp_world *world, sp_ui *ui, sp_ui_axis axis, int way, bool wraps)
{
    search s = {sp_ui_box_of(ui, ui->focus), axis, way};
    const sp_ui_box *next = s.from ? next_control(ui, &s) : NULL;
    if (!next && !scroll_text(ui, axis, way) && s.from && wraps) {
        next = nearest(ui, &s, &ui->boxes.items[ui->menu], true);
    }
    if (next) {
        sp_ui_give_focus(world, ui, next);
        scroll_into_sight(ui, next);
    }
}
