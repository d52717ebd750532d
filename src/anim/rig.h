/// What animation knows of a model: its body parts, and the clips that have been fitted to it. Each world keeps
/// one rig for each model, until assets are reloaded.
#pragma once

#include "anim/stride.h"
#include "scene/mesh.h"

/// Where a person finds the clips that its own file lacks.
#define SP_KIT_MOVES "builtin:moves"

/// A clip, fitted to a rig.
typedef struct sp_fitted_clip {
    const sp_clip *keys;   ///< On the rig's frames.
    const sp_clip *source; ///< Has its name and events.
    bool morphs;

    sp_clip fitted; ///< What `keys` is, unless the clip is the model's own.
    SP_ARRAY(struct sp_gait *) gaits;
} sp_fitted_clip;

/// A stretch of a motion, made fit for walking or running with.
typedef struct sp_gait {
    double start, seconds;
    sp_clip in_place;
    sp_stride stride;
} sp_gait;

typedef struct sp_rig {
    const sp_model *model;
    char *path;
    sp_humanoid humanoid;
    sp_trs *rest;
    int waist; ///< The upper body is this frame and all under it; the whole model's if it is no person.
    SP_ARRAY(int) upper_body;
    SP_ARRAY(struct sp_rig_entry) entries;
    sp_pose grip; ///< On its right hand; zeroed until it is first wanted.
} sp_rig;

/// A clip's name, looked up: the stretch to play, and how its author wants it played.
typedef struct sp_cue {
    sp_fitted_clip *motion; ///< NULL if there is no such clip.
    double start, seconds;
    double speed;
    bool may_loop;
    int created; ///< Its place in the Mesh's CreatedClips, or -1.
} sp_cue;

/// NULL for an empty path.
sp_rig *sp_rig_of(sp_world *world, const char *path);

/// Drops every rig if assets have been reloaded, and tells whether it did.
bool sp_rigs_refresh(sp_world *world);

/// A number that no earlier call in this world has given.
uint32_t sp_rigs_next_binding(sp_world *world);

/// Looks a name up as docs/animation.md says. `mesh` gives the CreatedClips.
bool sp_rig_find_cue(sp_world *world, sp_rig *rig, const sp_mesh *mesh, const char *name, sp_cue *cue, sp_error *err);

/// Narrows a cue to those frames of its clip. An end of 0 is the clip's.
void sp_cue_set_range(sp_cue *cue, double start_frame, double end_frame);

/// Made on first use. It lasts as long as the rig.
const sp_gait *sp_rig_gait(const sp_rig *rig, const sp_cue *cue);

/// A place on a frame.
typedef struct sp_socket {
    int frame;      ///< SP_NO_FRAME if there is no such place.
    sp_pose offset; ///< In metres, along the frame's axes.
} sp_socket;

/// A frame by its name. On a person, a part of the body will do ("RightHand" finds "hand.R"), and "Grip" is where the
/// starter kit's people hold a weapon.
sp_socket sp_rig_find_socket(const sp_world *world, sp_rig *rig, const char *name);
