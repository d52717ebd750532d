/// Water: its surfaces, and the murk when the eye is in it. A zeroed set is empty.
#pragma once

#include "render/effects/stage.h"

typedef struct sp_waters {
    SP_ARRAY(struct sp_seen_water) seen; ///< Farthest first.
} sp_waters;

/// Returns whether any is in view.
bool sp_waters_gather(sp_waters *waters, const sp_effect_stage *stage);

/// For both, the stage's depths must be this frame's.
void sp_waters_draw_surfaces(const sp_waters *waters, sp_effect_stage *stage);
void sp_waters_draw_murk(const sp_waters *waters, sp_effect_stage *stage);

bool sp_waters_hold_eye(const sp_waters *waters);

void sp_waters_deinit(sp_waters *waters);
