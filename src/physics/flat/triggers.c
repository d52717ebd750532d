// Which triggers each body is in.
#include "physics/flat/platformer.h"

#include "core/text.h"
#include "scene/node.h"

#include <string.h>

enum {
    MOST_TRIGGERS = 256, ///< That one body can be in at once; the lists are compared item by item.
};

static bool is_listed(const sp_spot_2d *spots, size_t count, const sp_spot_2d *spot)
{
    for (size_t i = 0; i < count; i++) {
        if (spots[i].entity == spot->entity && spots[i].column == spot->column && spots[i].row == spot->row &&
            strcmp(sp_or_empty(spots[i].key), sp_or_empty(spot->key)) == 0) {
            return true;
        }
    }
    return false;
}

/// Makes the body's list a copy of `now`.
static void change_triggers(sp_world *world, sp_entity entity, const sp_spot_2d *now, size_t count)
{
    sp_platformer *body = sp_modify(world, entity, &sp_platformer_component);
    size_t kept = 0;
    SP_EACH (sp_spot_2d, spot, &body->triggers) {
        if (is_listed(now, count, spot)) {
            body->triggers.items[kept++] = *spot;
        } else {
            sp_event_emit(world, &sp_trigger_exit_2d_event, &(sp_crossing_2d){*spot, sp_node_id(world, entity)});
            free(spot->key);
        }
    }
    body->triggers.count = kept;
    for (size_t i = 0; i < count; i++) {
        if (!is_listed(body->triggers.items, kept, &now[i])) {
            sp_spot_2d spot = now[i];
            spot.key = sp_strdup(spot.key);
            sp_array_push(&body->triggers, spot);
            sp_event_emit(world, &sp_trigger_enter_2d_event, &(sp_crossing_2d){spot, sp_node_id(world, entity)});
        }
    }
}

typedef struct leg {
    sp_rect swept;
    sp_rect before; ///< What the body had covered already. A trigger there has been dealt with, or came after it.
    sp_rect end;    ///< Of the whole stride.
} leg;

static void pass_through(sp_world *world, sp_entity entity, const leg *part, sp_obstacles *near)
{
    const sp_platformer *body = sp_get(world, entity, &sp_platformer_component);
    sp_obstacles_find(world, part->swept, entity, near);
    SP_EACH (const sp_obstacle, obstacle, near) {
        if (obstacle->what.collision != SP_COLLISION_2D_TRIGGER || !sp_boxes_overlap(part->swept, obstacle->box) ||
            sp_boxes_overlap(part->before, obstacle->box) || sp_boxes_overlap(part->end, obstacle->box)) {
            continue;
        }
        sp_crossing_2d crossing = {sp_spot_2d_of(world, &obstacle->what), sp_node_id(world, entity)};
        if (!is_listed(body->triggers.items, body->triggers.count, &crossing.trigger)) {
            sp_event_emit(world, &sp_trigger_enter_2d_event, &crossing);
            sp_event_emit(world, &sp_trigger_exit_2d_event, &crossing);
        }
    }
}

void sp_platformer_cross_triggers(sp_world *world, sp_entity entity, sp_stride_2d stride, sp_obstacles *near)
{
    sp_rect box = sp_collider_2d_box(world, entity, sp_get(world, entity, &sp_collider_2d_component));
    sp_rect across = sp_box_swept(stride.from, SP_AXIS_X, stride.way.x);
    sp_rect corner = stride.from;
    corner.x += stride.way.x;
    if (stride.way.x != 0) {
        pass_through(world, entity, &(leg){across, stride.from, box}, near);
    }
    if (stride.way.y != 0) {
        pass_through(world, entity, &(leg){sp_box_swept(corner, SP_AXIS_Y, stride.way.y), across, box}, near);
    }

    sp_obstacles_find(world, box, entity, near);
    sp_spot_2d now[MOST_TRIGGERS];
    size_t count = 0;
    SP_EACH (const sp_obstacle, obstacle, near) {
        if (obstacle->what.collision == SP_COLLISION_2D_TRIGGER && sp_boxes_overlap(box, obstacle->box) &&
            count < MOST_TRIGGERS) {
            now[count++] = sp_spot_2d_of(world, &obstacle->what);
        }
    }
    change_triggers(world, entity, count > 0 ? now : NULL, count);
}

void sp_platformer_leave_triggers(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    change_triggers(world, entity, NULL, 0);
}
