/// Animations, from ANPK, ANP2 or ANP3 files: Z up, with numbers that need not be finite, nor times in order.
#pragma once

#include "formats/renderware/dff.h"

/// A bone's whole local transform, in place of its frame's.
typedef struct sp_ifp_key {
    float seconds;
    float rotation[4]; ///< X, Y, Z and W, as it is to be applied.
    sp_rw_vec position, scale;
} sp_ifp_key;

typedef struct sp_ifp_track {
    const char *name;
    int32_t bone_id; ///< -1 if only the name tells which bone.
    bool has_position, has_scale;
    sp_ifp_key *keys;
    size_t key_count;
} sp_ifp_track;

typedef struct sp_ifp_animation {
    const char *name;
    sp_ifp_track *tracks;
    size_t track_count;
} sp_ifp_animation;

typedef struct sp_ifp {
    char magic[5];
    const char *name;
    sp_ifp_animation *animations;
    size_t count;
} sp_ifp;

/// All of it lives in the arena.
bool sp_ifp_read(const void *bytes, size_t size, sp_arena *arena, sp_ifp *ifp, sp_error *err);
