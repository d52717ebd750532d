// Widths are settled first, so that text can wrap before heights are measured. On each axis, what a box wants is summed
// from the leaves up, and what it gets is shared out from the screen down.
#include "game/ui/layout.h"

#include "game/ui/gather.h"
#include "game/ui/parts.h"

static const sp_ui_layout *layout_of(const sp_ui_box *box)
{
    static const sp_ui_layout by_anchors = {.direction = SP_UI_FREE};
    return box->layout ? box->layout : &by_anchors;
}

static bool runs_along(const sp_ui_box *box, sp_ui_axis axis)
{
    return layout_of(box)->direction == (axis == SP_UI_X ? SP_UI_ROW : SP_UI_COLUMN);
}

static bool scrolls_along(const sp_ui_box *box, sp_ui_axis axis)
{
    return box->list && sp_ui_scroll_axis(box) == axis;
}

static bool fills(const sp_ui_box *box, sp_ui_axis axis)
{
    return axis == SP_UI_X ? box->element->fills_width : box->element->fills_height;
}

static bool is_sized(const sp_ui_box *box, sp_ui_axis axis)
{
    return sp_ui_along(box->element->size, axis) > 0;
}

static bool can_shrink(const sp_ui_box *box, sp_ui_axis axis)
{
    return !is_sized(box, axis) && (axis == SP_UI_X || box->yields);
}

static double wanted_with_margins(const sp_ui_box *box, sp_ui_axis axis)
{
    return box->wanted[axis] + 2 * box->element->margin;
}

/// What the children of a box want, on one axis.
typedef struct demand {
    double largest;
    double fixed;      ///< The gaps, and all who do not fill.
    double shrinkable; ///< A part of that.
    double largest_filler;
    int count, fillers;
} demand;

static demand demand_of(const sp_ui *ui, sp_ui_box *box, sp_ui_axis axis)
{
    demand d = {0};
    SP_UI_EACH_CHILD (child, ui, box) {
        double length = wanted_with_margins(child, axis);
        d.largest = fmax(d.largest, length);
        d.fixed += d.count++ > 0 ? layout_of(box)->gap : 0;
        if (fills(child, axis) && !scrolls_along(box, axis)) {
            d.fillers++;
            d.largest_filler = fmax(d.largest_filler, length);
        } else {
            d.fixed += length;
            d.shrinkable += can_shrink(child, axis) ? length : 0;
        }
    }
    return d;
}

static double content_length(const sp_ui *ui, sp_ui_box *box, sp_ui_axis axis)
{
    demand d = demand_of(ui, box, axis);
    double inner = runs_along(box, axis) ? d.fixed + d.fillers * d.largest_filler : d.largest;
    return inner + 2 * sp_ui_along(layout_of(box)->padding, axis);
}

static void measure(const sp_world *world, sp_ui *ui, sp_ui_axis axis)
{
    for (size_t i = ui->boxes.count; i-- > 1;) {
        sp_ui_box *box = &ui->boxes.items[i];
        box->yields = box->yields || box->list;
        ui->boxes.items[box->parent].yields |= box->yields && !is_sized(box, SP_UI_Y);
        box->wanted[axis] = is_sized(box, axis)
                                ? sp_ui_along(box->element->size, axis)
                                : fmax(content_length(ui, box, axis), sp_ui_own_length(world, box, axis));
    }
}

/// A stretch of one axis.
typedef struct span {
    double start, length;
} span;

/// `slot` includes the margins.
static void place(sp_ui_box *box, sp_ui_axis axis, span slot)
{
    double margin = box->element->margin;
    *(axis == SP_UI_X ? &box->rect.x : &box->rect.y) = slot.start + margin + sp_ui_along(box->element->offset, axis);
    *(axis == SP_UI_X ? &box->rect.width : &box->rect.height) = fmax(slot.length - 2 * margin, 0);
}

static void place_in_line(const sp_ui *ui, sp_ui_box *box, sp_ui_axis axis, span room)
{
    const sp_ui_layout *layout = layout_of(box);
    demand d = demand_of(ui, box, axis);
    double spare = fmax(room.length - d.fixed, 0);
    double lacking = scrolls_along(box, axis) ? 0 : fmax(d.fixed - room.length, 0);
    double shrinkage = d.shrinkable > 0 ? fmin(lacking / d.shrinkable, 1) : 0;
    double unused = d.fillers > 0 ? 0 : spare;
    bool spreads = layout->justify == SP_UI_STRETCH;
    double at = room.start + (spreads ? 0 : unused * (int)layout->justify / 2);
    SP_UI_EACH_CHILD (child, ui, box) {
        double length = wanted_with_margins(child, axis) * (can_shrink(child, axis) ? 1 - shrinkage : 1);
        length = fills(child, axis) && d.fillers > 0 ? spare / d.fillers : length;
        place(child, axis, (span){at, length});
        at += length + layout->gap + (spreads && d.count > 1 ? unused / (d.count - 1) : 0);
    }
}

static void place_alone(sp_ui_box *child, const sp_ui_box *parent, sp_ui_axis axis, span room)
{
    const sp_ui_layout *layout = layout_of(parent);
    bool is_free = layout->direction == SP_UI_FREE;
    bool stretches = !is_free && layout->align == SP_UI_STRETCH;
    double length = wanted_with_margins(child, axis);
    if (fills(child, axis) || (stretches && !is_sized(child, axis))) {
        length = room.length;
    } else if (can_shrink(child, axis) && !scrolls_along(parent, axis)) {
        length = fmin(length, room.length);
    }
    unsigned anchor = axis == SP_UI_X ? child->element->anchor % 3 : child->element->anchor / 3;
    unsigned halves = is_free ? anchor : (stretches ? SP_UI_MIDDLE : layout->align);
    place(child, axis, (span){room.start + (room.length - length) * halves / 2, length});
}

static void arrange(const sp_ui *ui, sp_ui_box *box, sp_ui_axis axis)
{
    sp_rect inner = sp_ui_inset(box->rect, layout_of(box)->padding.x, layout_of(box)->padding.y);
    span room = {sp_ui_start(inner, axis), sp_ui_length(inner, axis)};
    if (scrolls_along(box, axis)) {
        double excess = content_length(ui, box, axis) - sp_ui_length(box->rect, axis);
        box->most_scroll = excess > 0.01 ? excess : 0;
        box->scroll = fmin(box->list->scroll, box->most_scroll);
        room = (span){room.start - box->scroll, room.length + box->most_scroll};
    }
    if (runs_along(box, axis)) {
        place_in_line(ui, box, axis, room);
    }
    SP_UI_EACH_CHILD (child, ui, box) {
        child->clip = box->list ? sp_rect_common(box->clip, inner) : box->clip;
        if (!runs_along(box, axis)) {
            place_alone(child, box, axis, room);
        }
    }
}

void sp_ui_lay_out(sp_world *world, sp_ui *ui)
{
    sp_ui_gather(world, ui);
    sp_vec2 size = sp_ui_get_size(world);
    ui->boxes.items[0].rect = ui->boxes.items[0].clip = (sp_rect){0, 0, size.x, size.y};
    for (sp_ui_axis axis = SP_UI_X; axis <= SP_UI_Y; axis++) {
        measure(world, ui, axis);
        SP_EACH (sp_ui_box, box, &ui->boxes) {
            arrange(ui, box, axis);
        }
    }
}
