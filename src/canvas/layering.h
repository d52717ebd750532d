/// What an entity passes down to the 2D things on it and below it.
#pragma once

#include "ecs/world.h"

/// No data: they are drawn in the screen pass.
extern const sp_component sp_screen_space_component;

typedef struct sp_opacity {
    double value;
} sp_opacity;

extern const sp_component sp_opacity_component;

typedef struct sp_layering {
    bool on_screen;
    double opacity;
} sp_layering;

sp_layering sp_layering_of(const sp_world *world, sp_entity entity);
