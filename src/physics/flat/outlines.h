/// Showing what collides in a 2D scene.
#pragma once

#include "canvas/plane.h"
#include "ecs/world.h"
#include "scene/debug_lines.h"

/// Appends the boxes of the colliders and tiles in view, in the world's pixels.
void sp_physics_2d_debug_lines(const sp_world *world, sp_debug_lines *lines);

/// The same for any part of the world.
void sp_physics_2d_debug_lines_in(const sp_world *world, sp_rect seen, sp_debug_lines *lines);
