/// The view over the shoulder, and help with aiming a stick. Private to this folder.
#pragma once

#include "game/player/boom.h"

/// Eases the camera in or out, and lets recoil and tremors die away.
void sp_aiming_follow(const sp_world *world, sp_entity player, sp_follow_camera *camera, double dt);

/// Moves a character's focus to beside its shoulder, and brings the camera nearer.
void sp_aiming_frame(const sp_follow_camera *camera, sp_subject *subject);

/// Draws the view towards someone near its middle. Returns the share of its usual rate at which a stick turns it.
double sp_aiming_assist(const sp_world *world, sp_entity player, sp_follow_camera *camera, const sp_tick *tick);

/// Adds the recoil and the tremor.
void sp_aiming_jolt(const sp_world *world, const sp_follow_camera *camera, sp_view *view);
