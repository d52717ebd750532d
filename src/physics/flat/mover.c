#include "physics/flat/mover.h"

typedef struct extent {
    double low, high;
} extent;

static extent extent_of(sp_rect box, sp_axis axis)
{
    return axis == SP_AXIS_X ? (extent){box.x, box.x + box.width} : (extent){box.y, box.y + box.height};
}

static sp_rect shifted(sp_rect box, sp_axis axis, double distance)
{
    *(axis == SP_AXIS_X ? &box.x : &box.y) += distance;
    return box;
}

sp_rect sp_box_swept(sp_rect box, sp_axis axis, double distance)
{
    *(axis == SP_AXIS_X ? &box.width : &box.height) += fabs(distance);
    return shifted(box, axis, fmin(distance, 0));
}

/// How much of two boxes face each other, for a move along the axis.
static double facing(sp_rect a, sp_rect b, sp_axis axis)
{
    sp_axis across = axis == SP_AXIS_X ? SP_AXIS_Y : SP_AXIS_X;
    extent first = extent_of(a, across);
    extent second = extent_of(b, across);
    return fmin(first.high, second.high) - fmax(first.low, second.low);
}

/// How far `box` can go that way before it meets `other`; below 0 if it is past its near edge.
static double gap_to(sp_rect box, sp_rect other, sp_axis axis, double way)
{
    extent own = extent_of(box, axis);
    extent theirs = extent_of(other, axis);
    return way > 0 ? theirs.low - own.high : own.low - theirs.high;
}

static bool is_solid_to(const sp_mover *mover, const sp_obstacle *obstacle, bool from_above)
{
    const sp_hit_2d *what = &obstacle->what;
    if (mover->passes_bodies && sp_has(mover->world, what->entity, mover->bodies)) {
        return false;
    }
    return what->collision == SP_COLLISION_2D_SOLID ||
           (what->collision == SP_COLLISION_2D_ONE_WAY && from_above && !mover->drops);
}

static const sp_obstacle *slide_past(sp_mover *mover, sp_axis axis, double distance, sp_entity except)
{
    if (distance == 0) {
        return NULL;
    }
    sp_obstacles_find(mover->world, sp_box_swept(mover->box, axis, distance), mover->entity, &mover->near);
    const sp_obstacle *stop = NULL;
    double reach = fabs(distance);
    double widest = 0;
    SP_EACH (const sp_obstacle, obstacle, &mover->near) {
        double gap = gap_to(mover->box, obstacle->box, axis, distance);
        double width = facing(mover->box, obstacle->box, axis);
        bool is_first = stop && fabs(gap - reach) <= SP_SKIN_2D ? width > widest : gap < reach;
        if (is_first && gap >= -SP_SKIN_2D && width > SP_SKIN_2D && !sp_entity_equal(obstacle->what.entity, except) &&
            is_solid_to(mover, obstacle, axis == SP_AXIS_Y && distance > 0)) {
            stop = obstacle;
            reach = gap;
            widest = width;
        }
    }
    mover->box = shifted(mover->box, axis, distance > 0 ? reach : -reach);
    return stop;
}

const sp_obstacle *sp_mover_slide(sp_mover *mover, sp_axis axis, double distance)
{
    return slide_past(mover, axis, distance, SP_NO_ENTITY);
}

const sp_obstacle *sp_mover_touching(sp_mover *mover, sp_axis axis, double side)
{
    sp_rect box = mover->box;
    const sp_obstacle *touched = sp_mover_slide(mover, axis, side * 2 * SP_SKIN_2D);
    mover->box = box;
    return touched;
}

static sp_rect box_before(const sp_obstacle *obstacle)
{
    return shifted(shifted(obstacle->box, SP_AXIS_X, -obstacle->shift.x), SP_AXIS_Y, -obstacle->shift.y);
}

static void ride(sp_mover *mover, const sp_obstacles *platforms, sp_entity ground)
{
    SP_EACH (const sp_obstacle, platform, platforms) {
        sp_rect before = box_before(platform);
        if (sp_entity_equal(platform->what.entity, ground) && facing(mover->box, before, SP_AXIS_Y) > SP_SKIN_2D &&
            fabs(gap_to(mover->box, before, SP_AXIS_Y, 1)) <= SP_SKIN_2D) {
            slide_past(mover, SP_AXIS_X, platform->shift.x, ground);
            slide_past(mover, SP_AXIS_Y, platform->shift.y, ground);
            return;
        }
    }
}

/// `from` is where the platform begins that part of its move.
static void yield(sp_mover *mover, const sp_obstacle *platform, sp_rect from, sp_axis axis, double shift)
{
    double gap = gap_to(from, mover->box, axis, shift);
    if (gap >= -SP_SKIN_2D && gap < fabs(shift) && facing(from, mover->box, axis) > SP_SKIN_2D &&
        is_solid_to(mover, platform, axis == SP_AXIS_Y && shift < 0)) {
        slide_past(mover, axis, copysign(fabs(shift) - gap, shift), platform->what.entity);
    }
}

void sp_mover_follow_platforms(sp_mover *mover, sp_entity ground)
{
    double reach = sp_obstacles_longest_shift(mover->world);
    if (reach == 0) {
        return;
    }
    sp_obstacles platforms = {0};
    sp_obstacles_find(mover->world, sp_box_grown(mover->box, reach), mover->entity, &mover->near);
    SP_EACH (const sp_obstacle, obstacle, &mover->near) {
        if (obstacle->shift.x != 0 || obstacle->shift.y != 0) {
            sp_array_push(&platforms, *obstacle);
        }
    }
    ride(mover, &platforms, ground);
    SP_EACH (const sp_obstacle, platform, &platforms) {
        sp_rect before = box_before(platform);
        bool has_carried =
            sp_entity_equal(platform->what.entity, ground) && !sp_boxes_overlap(platform->box, mover->box);
        if (!has_carried && !sp_has(mover->world, platform->what.entity, mover->bodies)) {
            yield(mover, platform, before, SP_AXIS_X, platform->shift.x);
            yield(mover, platform, shifted(before, SP_AXIS_X, platform->shift.x), SP_AXIS_Y, platform->shift.y);
        }
    }
    sp_array_deinit(&platforms);
}

static bool is_clear(const sp_mover *mover, sp_rect box)
{
    SP_EACH (const sp_obstacle, obstacle, &mover->near) {
        if (sp_boxes_overlap(box, obstacle->box) && is_solid_to(mover, obstacle, false)) {
            return false;
        }
    }
    return true;
}

bool sp_mover_get_free(sp_mover *mover)
{
    static const struct way_out {
        sp_axis axis;
        double way;
    } ways[] = {{SP_AXIS_Y, -1}, {SP_AXIS_X, -1}, {SP_AXIS_X, 1}, {SP_AXIS_Y, 1}};
    sp_rect stuck = mover->box;
    sp_obstacles_find(mover->world, stuck, mover->entity, &mover->near);
    if (is_clear(mover, stuck)) {
        return true;
    }
    double shortest = fmax(stuck.width, stuck.height) / 2 + SP_SKIN_2D;
    sp_obstacles_find(mover->world, sp_box_grown(stuck, shortest), mover->entity, &mover->near);
    SP_EACH (const sp_obstacle, obstacle, &mover->near) {
        for (size_t i = 0; i < SP_COUNT(ways) && sp_boxes_overlap(stuck, obstacle->box); i++) {
            double depth = -gap_to(obstacle->box, stuck, ways[i].axis, ways[i].way);
            sp_rect out = shifted(stuck, ways[i].axis, depth * ways[i].way);
            if (depth < shortest && is_clear(mover, out)) {
                shortest = depth;
                mover->box = out;
            }
        }
    }
    return is_clear(mover, mover->box);
}
