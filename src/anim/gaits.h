/// The GAIT layer: what a character's body does by itself. Walks and runs are blended and retimed by how fast it
/// goes, so that planted feet keep pace with the ground.
#pragma once

#include "anim/animator.h"

enum {
    SP_MAX_GAITS = 3,
};

/// A clip, looked up for an animator. It holds until that animator's `binding` changes.
typedef struct sp_move {
    char *name;
    sp_cue cue; ///< Its motion is NULL if the model has nothing for this.
} sp_move;

/// Finds `name`; if that is empty or not there, the model's own clip for one of `keywords`, which are separated by
/// spaces; and failing that, the starter kit's clip that the first keyword names. The caller frees the name.
sp_move sp_move_find(sp_world *world, sp_entity entity, const char *name, const char *keywords);

/// Plays one move and no other, from its start if it was not the one before.
void sp_gaits_hold(sp_animator *animator, const sp_move *move, bool loops, double fade_seconds);

/// Whether it is the move that the layer is going to.
bool sp_gaits_show(const sp_animator *animator, const sp_move *move);

/// `gaits` go from slowest to fastest, and `speed` is in the model's own metres a second.
void sp_gaits_travel(sp_animator *animator, const sp_move *idle, const sp_move gaits[SP_MAX_GAITS], double speed,
                     double dt, double fade_seconds);
