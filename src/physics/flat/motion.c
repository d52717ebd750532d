// One tick of each PlatformerBody.
#include "physics/flat/platformer.h"

#include "canvas/tile_map.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/transform.h"

/// A sum of ticks may fall just short of a time that is a whole number of them.
#define TIME_SLACK 1e-9

static void read_controls(sp_platformer *body, const sp_input *input)
{
    body->move = (sp_vec2){input->actions[SP_ACTION_MOVE_X], 0 - input->actions[SP_ACTION_MOVE_Y]};
    body->jump = sp_input_held(input, SP_ACTION_JUMP);
    body->drop = body->jump && body->move.y >= 0.5 && (body->drop || !body->jump_was_held);
}

static sp_vec2 toward(sp_vec2 from, sp_vec2 to, double most)
{
    sp_vec2 way = sp_vec2_sub(to, from);
    double length = sp_vec2_length(way);
    return length <= most ? to : sp_vec2_add(from, sp_vec2_scale(way, most / length));
}

static void steer(sp_platformer *body, double dt)
{
    if (body->gravity == 0) {
        sp_vec2 wanted = sp_vec2_scale(body->move, body->run_speed / fmax(1, sp_vec2_length(body->move)));
        body->velocity = toward(body->velocity, wanted, body->acceleration * dt);
        return;
    }
    double most = (body->on_ground ? body->acceleration : body->air_acceleration) * dt;
    body->velocity.x += sp_clamp(body->move.x * body->run_speed - body->velocity.x, -most, most);
}

static double speed_to_rise(const sp_platformer *body, double height)
{
    return fmin(sqrt(2 * body->gravity * height), SP_PLATFORMER_TOP_SPEED);
}

static void jump_if_wanted(sp_platformer *body, sp_mover *mover, double dt)
{
    bool pressed = body->jump && !body->jump_was_held;
    bool wants = pressed || body->buffer_left > TIME_SLACK;
    bool can = body->gravity > 0 && (body->on_ground || body->coyote_left > TIME_SLACK);
    body->jump_was_held = body->jump;
    body->buffer_left = pressed ? body->jump_buffer : fmax(0, body->buffer_left - dt);
    body->coyote_left = body->on_ground ? body->coyote_time : fmax(0, body->coyote_left - dt);
    if (body->drop && body->on_ground && !sp_mover_touching(mover, SP_AXIS_Y, 1)) {
        body->buffer_left = body->coyote_left = 0; // The press has gone into dropping.
    } else if (wants && can) {
        body->velocity.y = -speed_to_rise(body, body->jump_height);
        body->buffer_left = body->coyote_left = 0;
        body->jumping = true;
        sp_event_emit(mover->world, &sp_platformer_jumped_event,
                      &(sp_platformer_jump){sp_node_id(mover->world, mover->entity)});
    }
    if (body->jumping && !body->jump) {
        body->velocity.y = fmax(body->velocity.y, -speed_to_rise(body, body->hop_height));
    }
}

static void report_hit(const sp_mover *mover, const sp_obstacle *obstacle, sp_side_2d side, double speed)
{
    sp_platformer_hit hit = {sp_node_id(mover->world, mover->entity), sp_spot_2d_of(mover->world, &obstacle->what),
                             side, fabs(speed)};
    sp_event_emit(mover->world, &sp_platformer_hit_event, &hit);
}

static void move_across(sp_platformer *body, sp_mover *mover, double dt)
{
    const sp_obstacle *stop = sp_mover_slide(mover, SP_AXIS_X, body->velocity.x * dt);
    int wall = stop ? (int)copysign(1, body->velocity.x) : 0;
    if (stop && wall != body->wall) {
        report_hit(mover, stop, wall < 0 ? SP_SIDE_LEFT : SP_SIDE_RIGHT, body->velocity.x);
    }
    body->wall = wall;
    body->velocity.x = stop ? 0 : body->velocity.x;
}

/// By the mean of the speeds before and after, which puts it exactly on the parabola.
static void move_down(sp_platformer *body, sp_mover *mover, double dt)
{
    double before = body->velocity.y;
    double after = body->gravity > 0 ? fmin(before + body->gravity * dt, body->max_fall_speed) : before;
    double distance = (before + after) / 2 * dt;
    const sp_obstacle *stop = sp_mover_slide(mover, SP_AXIS_Y, distance);
    bool lands = stop && distance > 0;
    bool bumps = stop && distance < 0;
    if ((lands && !body->on_ground) || (bumps && !body->on_ceiling)) {
        report_hit(mover, stop, lands ? SP_SIDE_FLOOR : SP_SIDE_CEILING, after);
    }
    body->on_ground = lands;
    body->on_ceiling = bumps;
    body->ground = lands ? sp_node_id(mover->world, stop->what.entity) : 0;
    body->velocity.y = stop ? 0 : after;
    body->jumping = body->jumping && body->velocity.y < 0;
    body->coyote_left = body->velocity.y < 0 ? 0 : body->coyote_left; // One that was thrown has left no edge.
}

static sp_stride_2d step(sp_mover *mover, const sp_tick *tick)
{
    sp_world *world = mover->world;
    sp_platformer *body = sp_modify(world, mover->entity, &sp_platformer_component);
    const sp_collider_2d *collider = sp_get(world, mover->entity, &sp_collider_2d_component);
    if (body->player_controlled) {
        read_controls(body, tick->input);
    }
    sp_rect start = mover->box = sp_collider_2d_box(world, mover->entity, collider);
    mover->passes_bodies = collider->collision == SP_COLLISION_2D_TRIGGER;
    mover->drops = body->drop;
    sp_mover_follow_platforms(mover, sp_node_find(world, body->ground));
    body->crushed = !sp_mover_get_free(mover);
    steer(body, tick->dt);
    jump_if_wanted(body, mover, tick->dt);
    sp_rect from = mover->box;
    move_across(body, mover, tick->dt);
    move_down(body, mover, tick->dt);

    sp_vec3 way = {mover->box.x - start.x, mover->box.y - start.y, 0};
    if (way.x != 0 || way.y != 0) {
        sp_vec3 position = sp_vec3_add(sp_transform_world_position(world, mover->entity), way);
        sp_transform_set_world_position(world, mover->entity, sp_vec3_limit(position, SP_WORLD_LIMIT));
    }
    return (sp_stride_2d){from, {mover->box.x - from.x, mover->box.y - from.y}};
}

typedef struct turn {
    sp_entity entity;
    double top;
    uint64_t order;
    sp_stride_2d stride;
} turn;

typedef SP_ARRAY(turn) turns;

static int compare_turns(const void *first, const void *second)
{
    const turn *a = first;
    const turn *b = second;
    if (a->top != b->top) {
        return a->top > b->top ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/// Lowest first, so that a body moves before any that rides on it.
static void list_turns(const sp_world *world, turns *list)
{
    for (sp_query q = SP_QUERY(world, &sp_platformer_component, &sp_collider_2d_component, &sp_node_component);
         sp_query_next(&q);) {
        const sp_node *node = q.items[2];
        sp_array_push(list, (turn){q.entity, sp_collider_2d_box(world, q.entity, q.items[1]).y, node->order});
    }
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare_turns);
    }
}

static void move_bodies(sp_world *world, const sp_tick *tick)
{
    turns list = {0};
    list_turns(world, &list);
    sp_mover mover = {.world = world, .bodies = &sp_platformer_component};
    SP_EACH (turn, next, &list) {
        mover.entity = next->entity;
        next->stride = step(&mover, tick);
    }
    SP_EACH (const turn, next, &list) {
        sp_platformer_cross_triggers(world, next->entity, next->stride, &mover.near);
    }
    sp_array_deinit(&mover.near);
    sp_array_deinit(&list);
}

void sp_platformers_update(sp_world *world, const sp_tick *tick)
{
    if (sp_count(world, &sp_collider_2d_component) + sp_count(world, &sp_tile_map_component) == 0) {
        return;
    }
    if (tick && tick->dt > 0) {
        move_bodies(world, tick);
    }
    sp_obstacles_settle(world);
}
