/// Coarser levels of detail.
#pragma once

#include "model/affine.h"
#include "model/geometry.h"

/// Gives each section of triangles as many levels as pay their way. It may add vertices.
/// `bend` is from sp_bend_bones.
void sp_geometry_add_levels(sp_geometry *geometry, const sp_affine *bend);

/// A hash, for each vertex, of how bones and morph targets move it. The caller frees them.
uint64_t *sp_geometry_motions(const sp_geometry *geometry);
