/// Writing a model out for other tools, in metres with Y up, and with its import settings applied.
#pragma once

#include "core/error.h"
#include "core/problems.h"

/// `to` ends in .glb or .gltf, which hold everything, or in .obj or .dff, which get their textures beside them.
/// What could not be carried over is added to `warnings`.
bool sp_convert_model(const char *from, const char *to, sp_problems *warnings, sp_error *err);
