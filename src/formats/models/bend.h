/// A pose with every joint bent. A straight limb simplifies to a stick with no knee, so skins are simplified in this.
#pragma once

#include "model/model.h"

/// For each bone of the geometry's skin, where the pose takes a vertex, in the geometry's own space. NULL if it has
/// no skin. The model need not be measured. The caller frees them.
sp_affine *sp_bend_bones(const sp_model *model, int geometry);

/// Three floats for each vertex; as they are at rest if `bones` is NULL. The caller frees them.
float *sp_bend_vertices(const sp_geometry *geometry, const sp_affine *bones);
