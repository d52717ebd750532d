/// The render step for a project's default.* shaders, which expect what the L-SIM engine gives them: world
/// coordinates, plain uniforms, one draw for each mesh, and vertices that are bent already.
#pragma once

#include "render/pipelines/steps.h"

void sp_lsim_shaders_render(sp_draw *draw);
