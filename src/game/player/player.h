/// The player: controls that write intents, and the camera that follows.
#pragma once

#include "ecs/schedule.h"

/// How far the camera may look up (below 0) and down, in degrees.
#define SP_LEAST_CAMERA_PITCH (-45.0)
#define SP_MOST_CAMERA_PITCH 75.0

typedef struct sp_player {
    double camera_distance, camera_height, camera_sensitivity;

    bool camera_placed;
    double camera_yaw_deg, camera_pitch_deg;
    sp_vec3 camera_focus;
    double camera_reach;
    double look_hold_seconds;
} sp_player;

extern const sp_component sp_player_component;

/// A system, first in the tick: turns the input into intents and boarding requests.
void sp_player_controls(sp_world *world, const sp_tick *tick);

/// A system, after everything has moved: offers the view. `tick` may be NULL between ticks.
void sp_player_camera(sp_world *world, const sp_tick *tick);
