/// Images that are projected onto whatever is there.
#pragma once

#include "scene/particles.h"

/// It is projected along its entity's -Y.
typedef struct sp_decal {
    sp_sprite_shape shape;
    char *texture;
    sp_color color;
    sp_vec2 size;
    double depth, glow;
} sp_decal;

extern const sp_component sp_decal_component;
