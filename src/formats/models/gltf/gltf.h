/// glTF 2.0, as text (.gltf) or binary (.glb).
#pragma once

#include "formats/models/source.h"
#include "model/model.h"

/// Fills an empty model, which the caller deinits even on failure. It is not yet checked, prepared or measured, and
/// its textures' paths are as the file gives them.
bool sp_gltf_read(sp_model_source *source, sp_model *model, sp_error *err);

/// Appends one file that holds the finest level of everything. Embedded textures must be PNG or JPEG.
void sp_gltf_write(const sp_model *model, bool is_binary, sp_text *file);
