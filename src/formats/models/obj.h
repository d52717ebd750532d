/// Writing Wavefront OBJ, which has no place for nodes, skins, morph targets or clips: it gets the model at rest.
#pragma once

#include "core/text.h"
#include "model/model.h"

/// Appends the two files. The OBJ refers to the other as `mtl_name`, and that to each texture by its path.
void sp_obj_write(const sp_model *model, const char *mtl_name, sp_text *obj, sp_text *mtl);
