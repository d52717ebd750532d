/// Debug lines for force fields.
#pragma once

#include "ecs/world.h"
#include "scene/debug_lines.h"

/// Appends each field's bounds, and a line from a wind's middle along the way that it blows.
void sp_force_field_debug_lines(const sp_world *world, sp_debug_lines *lines);
