/// Flat pictures in the world, each lit as one: particles, skid marks and the like. A zeroed set is ready to use.
#pragma once

#include "render/effects/stage.h"

typedef struct sp_sprites {
    SP_ARRAY(struct sp_sprite) queue;
    SP_ARRAY(struct sp_sprite_rows) rows;
    sp_gpu_buffer table;
} sp_sprites;

/// A built-in shape, measured from the eye.
typedef struct sp_plain_sprite {
    sp_sprite_shape shape;
    sp_vec3 centre;
    sp_vec3 right, up; ///< To its edges.
    double nearness;   ///< The share of its distance at which its depth is tested.
    sp_vec3 color;     ///< Linear.
    double opacity;
    bool is_light; ///< It only adds its colour.
} sp_plain_sprite;

void sp_sprites_add(sp_sprites *sprites, const sp_plain_sprite *plain);

/// Draws what has been added, in that order, and forgets it.
void sp_sprites_flush(sp_sprites *sprites, sp_effect_stage *stage);

void sp_sprites_draw_particles(sp_sprites *sprites, sp_effect_stage *stage);
void sp_sprites_draw_skids(sp_sprites *sprites, sp_effect_stage *stage);
void sp_sprites_deinit(sp_sprites *sprites);
