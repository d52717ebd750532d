/// The glow of the air round each point light, in fog, rain or smog.
#pragma once

#include "render/effects/sprites.h"
#include "render/lamps.h"

void sp_halos_draw(sp_sprites *sprites, sp_effect_stage *stage, const sp_lamps *lamps);
