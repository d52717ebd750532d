/// Draws the sky behind all that is opaque: its gradient, the sun, the moon, stars, clouds and lightning.
/// A zeroed pass is ready to use.
#pragma once

#include "render/eye.h"
#include "render/painter.h"
#include "scene/sky.h"

typedef struct sp_sky_pass {
    sp_gpu_buffer uniforms;
    sp_gpu_texture noise;
} sp_sky_pass;

void sp_sky_pass_draw(sp_sky_pass *pass, sp_painter *painter, const sp_sky *sky, const sp_eye *eye);
void sp_sky_pass_deinit(sp_sky_pass *pass);
