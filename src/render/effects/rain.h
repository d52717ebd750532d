/// The sky's rain. A shader places every drop from its number and the time. A zeroed one is ready to use.
#pragma once

#include "render/effects/stage.h"
#include "render/instances.h"

typedef struct sp_rain {
    sp_gpu_target overhead; ///< The view from above, which tells where drops land.
    sp_vec3 centre;         ///< Of that view, from the eye.
    sp_ids found;
} sp_rain;

/// Draws the view from above, into a target of its own and with its own pass uniforms.
void sp_rain_find_roofs(sp_rain *rain, sp_effect_stage *stage, const sp_instances *instances);

void sp_rain_draw(sp_rain *rain, sp_effect_stage *stage);
void sp_rain_deinit(sp_rain *rain);
