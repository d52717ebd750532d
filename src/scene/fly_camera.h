/// An eye that the player flies about, for scenes with no one to follow.
#pragma once

#include "ecs/schedule.h"

extern const sp_component sp_fly_camera_component;

/// A system, before the player's camera: moves each by the input, and offers its view.
void sp_fly_cameras_update(sp_world *world, const sp_tick *tick);
