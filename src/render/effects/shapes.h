/// The built-in images of particles and decals.
#pragma once

#include "model/image.h"

enum {
    SP_SHAPE_CELLS = 16,
};

/// A row of square cells. Each sp_sprite_shape follows an empty one, which keeps them apart in small mipmaps.
/// The caller deinits it.
sp_image sp_paint_shapes(void);
