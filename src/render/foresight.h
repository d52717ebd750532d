/// Compiling, while a scene loads, the variants that it may need later.
#pragma once

#include "render/painter.h"

/// Call it within a frame. From then on, the painter draws with the cheapest variant that will do.
void sp_foresee_shaders(sp_painter *painter, const sp_instances *instances, unsigned shadow_options, bool has_lamps);

/// Compiles just the variants that can draw anything, which between them use all of every shader file.
void sp_foresee_general_shaders(sp_shaders *shaders, unsigned shadow_options);
