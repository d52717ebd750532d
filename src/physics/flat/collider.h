/// Boxes that collide on the canvas's plane.
#pragma once

#include "canvas/plane.h"
#include "ecs/component.h"

typedef struct sp_collider_2d {
    sp_vec2 size;
    sp_vec2 offset; ///< From its entity to its top left corner.
} sp_collider_2d;

extern const sp_component sp_collider_2d_component;
