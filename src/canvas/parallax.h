/// Scenery that slides by more slowly than the world, or faster.
#pragma once

#include "canvas/plane.h"
#include "ecs/component.h"

typedef struct sp_parallax {
    sp_vec2 factor;
    double repeat;
} sp_parallax;

extern const sp_component sp_parallax_component;

/// Where a thing is drawn, as shifts from its own place: `first`, and then on rightwards by its `repeat`.
typedef struct sp_copies {
    sp_vec2 first;
    int count;
} sp_copies;

/// For a thing whose entity is at `x`, when the part of the world in view is `seen`.
sp_copies sp_parallax_copies(const sp_parallax *parallax, double x, sp_rect seen);
