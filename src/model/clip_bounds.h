/// How much room a model takes as it moves.
#pragma once

#include "model/model.h"

/// Holds the model throughout the clip, near enough: only some moments and vertices are looked at.
sp_bounds sp_clip_bounds(const sp_model *model, const sp_clip *clip);
