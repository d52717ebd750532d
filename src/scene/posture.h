/// What one entity's copy of a model has of its own: where its frames are, its morph weights, and which lamps are lit.
/// Animation and gameplay write it, and the renderer reads it. An entity with none shows its model at rest.
#pragma once

#include "ecs/schedule.h"
#include "model/model.h"

/// Tracked, and unregistered. Whoever reads it first checks that `model` is the one that they have in hand.
typedef struct sp_posture {
    const sp_model *model;
    sp_affine *frames;   ///< In model space, one for each of the model's.
    sp_affine *previous; ///< Where they were before the tick `moved_tick`.
    float *weights;      ///< One for each of the model's.
    float *glow;         ///< One for each material: what its emissive colour is multiplied by.
    int moved_tick;      ///< As in sp_placement.
    void *memory;        ///< Holds the four arrays.
} sp_posture;

extern const sp_component sp_posture_component;

/// The entity's posture, first made, at rest, if it has none for this model. The change is recorded.
sp_posture *sp_posture_modify(sp_world *world, sp_entity entity, const sp_model *model);

/// Call it before writing all of `frames`: the first time in a tick, it makes them `previous`.
/// `moved_tick` is what the world's tick count will be once this tick has finished.
void sp_posture_begin_move(sp_posture *posture, int moved_tick);

/// Declares the move just made a jump, so that no frame shows the way there.
void sp_posture_jump(sp_posture *posture);

/// The frames of the entity's posture, or the model's at rest if it has none for this model.
const sp_affine *sp_posture_frames(const sp_world *world, sp_entity entity, const sp_model *model);

/// The frame to draw, `alpha` (0..1) of the way through the last of the world's `finished_ticks`.
sp_affine sp_posture_blend(const sp_posture *posture, int frame, int finished_ticks, double alpha);
