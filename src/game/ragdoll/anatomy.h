/// Fitting limbs to a humanoid rig, and bodies to the limbs. Private to this folder.
#pragma once

#include "anim/rig.h"
#include "game/ragdoll/ragdoll.h"

/// Each comes after the one that it hangs from.
typedef enum sp_limb_number {
    SP_LIMB_PELVIS,
    SP_LIMB_TRUNK,
    SP_LIMB_HEAD,
    SP_LIMB_LEFT_ARM,
    SP_LIMB_LEFT_FOREARM,
    SP_LIMB_RIGHT_ARM,
    SP_LIMB_RIGHT_FOREARM,
    SP_LIMB_LEFT_THIGH,
    SP_LIMB_LEFT_SHIN,
    SP_LIMB_RIGHT_THIGH,
    SP_LIMB_RIGHT_SHIN,
    SP_LIMB_COUNT,
} sp_limb_number;

/// Where one of a model's frames is on the limb that moves it.
typedef struct sp_mount {
    sp_limb_number limb;
    sp_affine offset;
} sp_mount;

typedef SP_ARRAY(sp_mount) sp_mounts;

typedef struct sp_anatomy {
    sp_pose limbs[SP_LIMB_COUNT];   ///< In model space, as it was when it was measured.
    sp_bounds flesh[SP_LIMB_COUNT]; ///< In each limb's space, in the model's units.
    sp_mounts mounts;               ///< One for each frame. Its owner deinits them.
} sp_anatomy;

/// Fits limbs to a whole humanoid as `frames` pose it.
sp_anatomy sp_anatomy_of(const sp_rig *rig, const sp_affine *frames);

/// Spawns the bodies and their joints. `stance` is the character's pose, and `scale` its model's.
void sp_anatomy_embody(sp_world *world, sp_id character, const sp_anatomy *anatomy, const sp_limb *limbs,
                       const sp_pose *stance, double scale, double mass, sp_entity *bodies);
