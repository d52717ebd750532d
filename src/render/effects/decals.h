/// Decals and marks. Each covers its part of the picture, and finds from the depths what lies inside its box.
#pragma once

#include "render/effects/stage.h"

/// A zeroed set is empty.
typedef struct sp_decals {
    SP_ARRAY(struct sp_seen_decal) seen;
} sp_decals;

/// Returns whether any is in view.
bool sp_decals_gather(sp_decals *decals, const sp_effect_stage *stage);

/// The stage's depths must be this frame's.
void sp_decals_draw(const sp_decals *decals, sp_effect_stage *stage);

void sp_decals_deinit(sp_decals *decals);
