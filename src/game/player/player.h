/// The player: controls that write intents, and the camera that follows.
#pragma once

#include "ecs/schedule.h"

/// How far the camera may look up (below 0) and down, in degrees.
#define SP_LEAST_CAMERA_PITCH (-45.0)
#define SP_MOST_CAMERA_PITCH 75.0

typedef struct sp_follow_camera {
    double distance, height, sensitivity, speed_fov_deg;

    bool placed;
    double yaw_deg, pitch_deg;
    sp_vec3 focus;
    double reach;
    double swing_deg; ///< How far the boom is turned from the line of sight, to keep off a wall.
    double look_hold_seconds, reverse_seconds;
    double rush; ///< 0..1

    double aim_distance, aim_shoulder, aim_zoom, aim_assist;
    double aiming;   ///< 0..1: how far it has closed in over the shoulder.
    double kick_deg; ///< Recoil, which lifts the view and dies away.
    double tremor;   ///< 0..1, after a wound or a blast.
    bool uses_stick; ///< A stick turned it last, and not the mouse.
    sp_id mark;      ///< Whom aim help has settled on.
} sp_follow_camera;

/// Both are an sp_follow_camera. The first is on a character, and the second on a vehicle.
extern const sp_component sp_player_component;
extern const sp_component sp_chase_camera_component;

/// The first character that is a player; the null entity if this world has none.
sp_entity sp_player_find(const sp_world *world);

/// A system, first in the tick: turns the input into intents and boarding requests.
void sp_player_controls(sp_world *world, const sp_tick *tick);

/// The scene's first vehicle with UseKeyboardInput, or the null entity.
sp_entity sp_player_remote_vehicle(sp_world *world);

/// A system, after everything has moved: offers the view. `tick` may be NULL between ticks.
void sp_player_camera(sp_world *world, const sp_tick *tick);

/// Jolt a player's view, with recoil and with a tremor from 0 to 1. Both die away. Neither does anything to others.
void sp_player_kick(sp_world *world, sp_entity player, double degrees);
void sp_player_shake(sp_world *world, sp_entity player, double strength);
