/// A character in water, and on its way out. Private to this folder.
#pragma once

#include "game/character/footing.h"

typedef struct sp_wetness {
    double depth;    ///< How far the feet are under the surface of a BuoyancyVolume; 0 if they are dry.
    sp_vec3 current; ///< The level part of its Flow.
} sp_wetness;

sp_wetness sp_swim_wetness(const sp_world *world, sp_entity entity, const sp_character *character);

/// Whether the water is too deep to stand in.
bool sp_swim_is_afloat(const sp_character *character, double depth, const sp_footing *below);

/// The share of its speed on land that a character keeps while it wades.
double sp_swim_wading_share(const sp_character *character, double depth);

/// Changes the character's vertical speed as the water does in `dt`. Unless it dives, it comes up.
void sp_swim_float(sp_character *character, double depth, double diving_speed, double dt);

/// Begins a climb if there is a ledge that way, low enough to reach and with room to stand. `way` has unit length.
void sp_swim_seek_ledge(const sp_world *world, sp_entity entity, sp_character *character, double depth, sp_vec3 way);

/// Sets the character's velocity for the next `dt` of its climb. False once the climb is over, or if there is none.
bool sp_swim_climb(const sp_world *world, sp_entity entity, sp_character *character, double dt);
