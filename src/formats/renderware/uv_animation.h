/// UV animations, which a DFF keeps among its unread chunks: a dictionary before a clump, and names on materials.
#pragma once

#include "formats/renderware/dff.h"
#include "model/material.h"
#include "model/uv_motion.h"

enum {
    SP_RW_ANIMATION_NAME_SIZE = 32,
    SP_RW_UV_SLOTS = 8,
};

typedef struct sp_rw_uv_animation {
    const char *name;
    sp_uv_motion layers[SP_TEXTURE_LAYER_COUNT]; ///< One that it does not move has no keys.
} sp_rw_uv_animation;

typedef SP_ARRAY(sp_rw_uv_animation) sp_rw_uv_animations;

/// Adds those of the dictionaries among the chunks. Names live in the arena; the caller owns the keys, in any case.
bool sp_rw_read_uv_animations(const sp_rw_extras *chunks, sp_arena *arena, sp_rw_uv_animations *found, sp_error *err);

/// Gives how many the material names.
size_t sp_rw_read_uv_names(const sp_rw_material *material, char names[SP_RW_UV_SLOTS][SP_RW_ANIMATION_NAME_SIZE + 1]);

/// Each appends a chunk. An animation must have keys in one layer alone, and a name may be NULL.
void sp_rw_put_uv_animations(const sp_rw_writer *writer, const sp_rw_uv_animation *animations, size_t count);
void sp_rw_put_uv_names(const sp_rw_writer *writer, const char *const names[SP_TEXTURE_LAYER_COUNT]);
