/// The soft dark patch under a vehicle or a character. Without it they seem to float wherever the sun casts no shadow:
/// under cloud, at night, and in the shade.
#pragma once

#include "render/effects/sprites.h"

void sp_shades_draw(sp_sprites *sprites, sp_effect_stage *stage);
