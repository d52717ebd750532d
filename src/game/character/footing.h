/// What a character stands on. Private to this folder.
#pragma once

#include "game/character/character.h"
#include "physics/shape.h"

typedef struct sp_footing {
    bool found, walkable;
    double rise; ///< How far above the feet it is.
    sp_hit hit;
} sp_footing;

/// How the ground will take a character along in the coming step.
typedef struct sp_carriage {
    sp_vec3 velocity;
    double turn; ///< Radians about Y.
    double lead; ///< How much of the footing's rise is that movement, made already.
} sp_carriage;

/// The first surface straight below `at`, from `above` over it to `below` under it. Its rise is measured from `at`.
sp_footing sp_footing_probe(const sp_world *world, sp_entity entity, const sp_character *character, sp_vec3 at,
                            double above, double below);

/// What lies at most `reach` below the feet. Over a gap or just past an edge, it stands on the rim.
/// The bottom of a groove between two steep slopes is walkable.
sp_footing sp_footing_find(const sp_world *world, sp_entity entity, const sp_character *character, double reach);

/// Between the physics sync and the step. Zero for ground that is still, or too light to carry the character.
sp_carriage sp_footing_carriage(const sp_world *world, const sp_character *character, const sp_footing *footing,
                                double dt);

/// Puts the character's weight on a dynamic body under it, for the coming step.
void sp_footing_press(sp_world *world, const sp_character *character, const sp_footing *footing);
