/// Passes over the whole picture: ambient occlusion and bloom. A zeroed set is ready to use.
#pragma once

#include "render/eye.h"
#include "render/gl/target.h"
#include "render/painter.h"

enum {
    SP_BLOOM_LEVELS = 5,
};

typedef struct sp_post {
    sp_gpu_buffer uniforms;
    sp_gpu_layer occlusion;
    sp_gpu_layer glows[SP_BLOOM_LEVELS]; ///< The first is a quarter of the picture's width, and each next one half.
} sp_post;

/// Darkens the creases of what has been drawn so far, which should be all that is opaque.
void sp_post_occlude(sp_post *post, sp_painter *painter, const sp_gpu_target *target, const sp_eye *eye,
                     double fog_density);

/// Spreads the glow that a finished picture's alpha tells of.
void sp_post_bloom(sp_post *post, sp_painter *painter, const sp_gpu_layer *picture, double strength);

void sp_post_deinit(sp_post *post);
