/// From an animator's tracks to a posture. Private to this folder.
#pragma once

#include "anim/animator.h"
#include "scene/posture.h"

/// Room that one thread uses again and again. A zeroed one is ready.
typedef struct sp_pose_scratch {
    SP_ARRAY(sp_trs) frames;
    SP_ARRAY(float) weights;
} sp_pose_scratch;

void sp_pose_scratch_deinit(sp_pose_scratch *scratch);

/// Writes all of the posture's frames and morph weights. It touches nothing else, so it may run on any thread.
void sp_pose_tracks(const sp_animator *animator, const sp_mesh *mesh, sp_posture *posture, sp_pose_scratch *scratch);

/// Gives the entity's posture the weights in its Mesh's Morphs, and warns of names that its model lacks.
void sp_show_morphs(sp_world *world, sp_entity entity, const sp_mesh *mesh);
