/// Drawing shapes as quads. Upright boxes keep to whole pixels; all else has an edge that fades over one pixel.
#pragma once

#include "canvas/drawing.h"
#include "render/canvas/batch.h"

/// `white` is such a point of the batch's current image. The mapping is from the entity's pixels to the layer's.
void sp_shapes_draw(sp_batch *batch, sp_vec2 white, const sp_shape_2d *shape, const sp_mapping *mapping,
                    double opacity);

void sp_shapes_draw_polygon(sp_batch *batch, sp_vec2 white, const sp_polygon_2d *polygon, const sp_mapping *mapping);
