/// Room for one pose of a model, for code that studies a clip.
#pragma once

#include "model/model.h"

typedef struct sp_sampler {
    const sp_model *model;
    sp_trs *local;
    sp_affine *placed;
} sp_sampler;

/// At rest. The caller deinits it.
sp_sampler sp_sampler_of(const sp_model *model);
void sp_sampler_deinit(sp_sampler *sampler);

/// What the clip does not move stays as it was.
void sp_sampler_play(sp_sampler *sampler, const sp_clip *clip, double seconds);
