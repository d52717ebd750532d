/// What a body is like to touch, and what touches it. Both components are tracked.
#pragma once

#include "ecs/world.h"

enum {
    SP_LAYER_COUNT = 32,
};

typedef struct sp_surface {
    double grip;
} sp_surface;

extern const sp_component sp_surface_component;

typedef struct sp_collision_layer {
    int layer;
    SP_ARRAY(int) ignores;
} sp_collision_layer;

extern const sp_component sp_collision_layer_component;
