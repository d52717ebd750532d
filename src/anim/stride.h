/// Measuring how far a walk or a run carries its model, so that it can be played at the pace of the ground.
#pragma once

#include "anim/humanoid.h"

typedef struct sp_stride {
    double length; ///< The metres of ground that one loop covers; 0 if its feet go nowhere.
    double phase;  ///< 0..1: when its left foot is furthest forward.
} sp_stride;

/// Of a stretch of a clip that stays in place.
sp_stride sp_stride_measure(const sp_model *model, const sp_humanoid *humanoid, const sp_clip *clip, double start,
                            double seconds);

/// A copy of a clip with whatever travel it makes over that stretch taken out. The caller deinits it.
sp_clip sp_clip_in_place(const sp_clip *clip, double start, double seconds);
