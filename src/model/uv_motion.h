/// How a material's texture coordinates move, round and round, with the game's time.
#pragma once

#include "core/array.h"

#include <stdbool.h>

enum {
    SP_UV_KEY_WIDTH = 6,
};

typedef struct sp_uv_key {
    float seconds;
    float values[SP_UV_KEY_WIDTH];
} sp_uv_key;

typedef struct sp_uv_motion {
    SP_ARRAY(sp_uv_key) keys; ///< At least one, in order of time.
    float seconds;            ///< It starts again after this; at 0 it stands still.
    /// A key is then where the u axis goes, where the v axis goes, and a shift. Otherwise it is a turn about the
    /// image's middle, the scales of u and v, how much of u is added to v, and a shift.
    bool is_matrix;
} sp_uv_motion;

/// Gives two rows, which make u and v from (u, v, 1).
void sp_uv_motion_sample(const sp_uv_motion *motion, double seconds, float rows[2][3]);
