/// What a body is like to touch, and what touches it. Both components are tracked.
#pragma once

#include "ecs/world.h"

enum {
    SP_LAYER_COUNT = 32,
};

typedef enum sp_surface_material {
    SP_SURFACE_CONCRETE,
    SP_SURFACE_GRASS,
    SP_SURFACE_GRAVEL,
    SP_SURFACE_WOOD,
    SP_SURFACE_METAL,
} sp_surface_material;

typedef struct sp_surface {
    double grip;
    sp_surface_material material;
} sp_surface;

extern const sp_component sp_surface_component;

typedef struct sp_collision_layer {
    int layer;
    SP_ARRAY(int) ignores;
} sp_collision_layer;

extern const sp_component sp_collision_layer_component;
