/// What the physics step alone would get wrong when a character meets something. Private to this folder.
#pragma once

#include "game/character/footing.h"

/// Before the step: takes away the level velocity that leads onto too steep a slope, or into a parked vehicle.
void sp_obstacles_stop_short(const sp_world *world, sp_entity entity, sp_character *character, const sp_footing *below,
                             double dt);

/// After the step: puts feet that have been pressed through static or kinematic ground back on it, and says if it did.
bool sp_obstacles_keep_above_ground(sp_world *world, sp_entity entity, const sp_character *character, double dt);

/// After the step: sends a character out, by the shortest way, from under a heavy body that lies on its head.
void sp_obstacles_squeeze_out(const sp_world *world, sp_entity entity, sp_character *character);

/// After the step: notes whether a character that has no ground under its feet is kept from falling all the same.
void sp_obstacles_note_wedging(const sp_world *world, sp_entity entity, sp_character *character, double dt);

/// Whether it is held fast enough to jump from where it is.
bool sp_obstacles_is_wedged(const sp_character *character);

/// After the step: throws a character up and aside if a blow has sped it up sharply from its velocity `before`.
void sp_obstacles_throw_clear(sp_character *character, sp_vec3 before);
