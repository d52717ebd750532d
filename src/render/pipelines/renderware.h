/// What the renderware pipeline's two steps do besides the usual: night colours, and environment maps.
#pragma once

#include "render/pipelines/steps.h"

void sp_renderware_instance(sp_gpu_buffer *vertex_data, const sp_geometry *geometry);
void sp_renderware_render(sp_draw *draw);
