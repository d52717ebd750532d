/// A flat square in the world of metres, where the other 2D components work in pixels.
#pragma once

#include "ecs/component.h"

typedef struct sp_sprite_renderer {
    sp_color color;
    char *texture;
} sp_sprite_renderer;

extern const sp_component sp_sprite_renderer_component;
