/// What a ragdoll has while it plays, all of which can be made again from its fields. Private to this folder.
#pragma once

#include "game/ragdoll/anatomy.h"

#define SP_FASTEST_THROW 60.0

typedef struct sp_doll {
    sp_entity holder; ///< Of the model.
    uint32_t binding; ///< Its animator's, when the anatomy was measured.
    sp_anatomy anatomy;
    sp_entity bodies[SP_LIMB_COUNT]; ///< Null unless it is falling.
    sp_vec3 position;                ///< The character's, when the bodies last agreed with it.
    sp_entity support;               ///< What it has come to rest on, if that can move.
    sp_vec3 support_position;
    bool knows_support;
    bool is_shown; ///< The posture is up to date.
} sp_doll;

/// Unregistered.
extern const sp_component sp_doll_component;

/// The character's doll, first fitted to its model if need be. A ragdoll that has no limbs yet takes them from the
/// pose. NULL if the character cannot be one. It must have a Ragdoll.
sp_doll *sp_doll_of(sp_world *world, sp_entity character);

/// The character's pose in the world, without its scale.
sp_pose sp_doll_stance(const sp_world *world, sp_entity character);

void sp_doll_embody(sp_world *world, sp_entity character);
void sp_doll_disembody(sp_world *world, sp_doll *doll);

/// Writes the limbs to the posture. `share` is how much they count against what it holds already.
void sp_doll_pose(sp_world *world, sp_entity character, double share, const sp_tick *tick);
