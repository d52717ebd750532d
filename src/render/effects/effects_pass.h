/// Draws particles, rain, decals, skid marks and water, in the steps below, which come in this order.
#pragma once

#include "render/effects/decals.h"
#include "render/effects/rain.h"
#include "render/effects/sprites.h"
#include "render/effects/waters.h"
#include "render/lamps.h"

/// Set `stage.painter` and `stage.share` in a zeroed one.
typedef struct sp_effects_pass {
    sp_effect_stage stage;
    sp_sprites sprites;
    sp_rain rain;
    sp_decals decals;
    sp_waters waters;
} sp_effects_pass;

/// Borrows the eye for the frame, and draws into targets of its own. Posing must have begun.
void sp_effects_pass_begin(sp_effects_pass *pass, const sp_world *world, const sp_eye *eye, double alpha,
                           const sp_instances *instances);

/// Adds the light of fires and explosions to the chosen lamps, while they are fewer than a `limit` of 0 or more.
void sp_effects_pass_add_lamps(const sp_effects_pass *pass, sp_lamps *lamps, int limit);

/// Decals, skid marks, shades and water: after all that is opaque.
void sp_effects_pass_draw_surfaces(sp_effects_pass *pass, const sp_gpu_target *target);

/// The halos of the chosen lamps, particles, rain and the murk under water: after all that is translucent.
void sp_effects_pass_draw_air(sp_effects_pass *pass, const sp_lamps *lamps);

void sp_effects_pass_deinit(sp_effects_pass *pass);
