/// The camera of the canvas's world pass.
#pragma once

#include <sprawl/canvas.h>

#include "canvas/plane.h"
#include "ecs/function.h"
#include "ecs/schedule.h"

typedef struct sp_camera_2d {
    double zoom;
    bool primary;
    sp_id target;
    sp_vec2 follow_offset;
    double follow_speed;
    bool clamps;
    sp_rect bounds;
    double trauma, shake_magnitude, shake_decay;
    sp_vec2 shake;
} sp_camera_2d;

extern const sp_component sp_camera_2d_component;

typedef struct sp_view_2d {
    sp_vec2 centre; ///< The point of the world in the middle of the canvas, after clamping and shaking.
    double zoom, angle;
} sp_view_2d;

/// Through the first primary camera, `alpha` (0..1) of the way through the last tick; at 1, as its transform is now.
/// With none, the world's pixels are the canvas's.
sp_view_2d sp_camera_2d_view(const sp_world *world, double alpha);

/// From the world to a canvas of that size.
sp_mapping sp_view_2d_mapping(const sp_view_2d *view, sp_vec2 size);

/// A system, after all that moves things and before placement: each camera follows, and shakes.
void sp_camera_2d_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_camera_2d_functions[];
