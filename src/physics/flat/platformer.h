/// A box that runs, jumps and falls among colliders and tiles (docs/2d-collision.md).
#pragma once

#include "ecs/schedule.h"
#include "physics/flat/mover.h"

/// A collider or a tile, as fields and events name one.
typedef struct sp_spot_2d {
    sp_id entity;
    int column, row;
    char *key;
} sp_spot_2d;

typedef struct sp_platformer {
    double gravity, max_fall_speed;
    double run_speed, acceleration, air_acceleration;
    double jump_height, hop_height, coyote_time, jump_buffer;
    bool player_controlled;

    sp_vec2 move;
    bool jump, drop;

    sp_vec2 velocity;
    bool on_ground, on_ceiling, crushed;
    int wall;
    sp_id ground;
    double coyote_left, buffer_left;
    bool jump_was_held, jumping;
    SP_ARRAY(sp_spot_2d) triggers;
} sp_platformer;

extern const sp_component sp_platformer_component;

/// In pixels a second.
#define SP_PLATFORMER_TOP_SPEED 1e6

typedef enum sp_side_2d {
    SP_SIDE_FLOOR,
    SP_SIDE_CEILING,
    SP_SIDE_LEFT,
    SP_SIDE_RIGHT,
} sp_side_2d;

typedef struct sp_platformer_hit {
    sp_id entity;
    sp_spot_2d other;
    sp_side_2d side;
    double speed;
} sp_platformer_hit;

typedef struct sp_platformer_jump {
    sp_id entity;
} sp_platformer_jump;

typedef struct sp_crossing_2d {
    sp_spot_2d trigger;
    sp_id other;
} sp_crossing_2d;

extern const sp_type sp_platformer_hit_event;
extern const sp_type sp_platformer_jumped_event;
extern const sp_type sp_trigger_enter_2d_event;
extern const sp_type sp_trigger_exit_2d_event;

/// It borrows the key.
sp_spot_2d sp_spot_2d_of(const sp_world *world, const sp_hit_2d *hit);

/// A system, after all that moves platforms: moves each body, and then finds the triggers that it is in.
/// With no `tick`, it only notes where the platforms start.
void sp_platformers_update(sp_world *world, const sp_tick *tick);

/// What a body did under its own speed in one tick: across first, and then down.
typedef struct sp_stride_2d {
    sp_rect from;
    sp_vec2 way;
} sp_stride_2d;

/// Sends the events for the triggers that the body has passed through, left and entered. `near` is working room.
void sp_platformer_cross_triggers(sp_world *world, sp_entity entity, sp_stride_2d stride, sp_obstacles *near);

/// The component's removal hook: it leaves every trigger.
void sp_platformer_leave_triggers(sp_world *world, sp_entity entity, const sp_component *component);
