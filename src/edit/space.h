/// What an entity's place is measured in.
#pragma once

#include "ecs/world.h"

typedef enum sp_space {
    SP_SPACE_3D,
    SP_SPACE_FLAT_METRES, ///< A SpriteRenderer in a 2D scene.
    SP_SPACE_PIXELS,      ///< Of the 2D world.
    SP_SPACE_SCREEN,      ///< The canvas's own pixels, which no camera moves.
    SP_SPACE_UI,
} sp_space;

sp_space sp_space_of(const sp_world *world, sp_entity entity);

static inline bool sp_space_is_in_pixels(sp_space space)
{
    return space >= SP_SPACE_PIXELS;
}
