/// Making a geometry, as a reader left it, fit to draw.
#pragma once

#include "model/model.h"

/// Welds equal vertices, fills in tangents and spans, adds coarser levels, and orders it all for the GPU's caches.
/// It must have passed sp_model_check. `bend` is from sp_bend_bones.
void sp_geometry_prepare(sp_geometry *geometry, const sp_affine *bend);
