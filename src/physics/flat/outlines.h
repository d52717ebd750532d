/// Showing what collides in a 2D scene.
#pragma once

#include "ecs/world.h"
#include "scene/debug_lines.h"

/// Appends the boxes of the colliders and tiles in view, in the world's pixels.
void sp_physics_2d_debug_lines(const sp_world *world, sp_debug_lines *lines);
