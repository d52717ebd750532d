/// Flat pictures in the world, each lit as one: particles, and skid marks. A zeroed set is ready to use.
#pragma once

#include "render/effects/stage.h"

typedef struct sp_sprites {
    SP_ARRAY(struct sp_sprite) queue;
    SP_ARRAY(struct sp_sprite_rows) rows;
    sp_gpu_buffer table;
} sp_sprites;

void sp_sprites_draw_particles(sp_sprites *sprites, sp_effect_stage *stage);
void sp_sprites_draw_skids(sp_sprites *sprites, sp_effect_stage *stage);
void sp_sprites_deinit(sp_sprites *sprites);
