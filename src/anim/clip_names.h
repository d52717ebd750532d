/// Finding a clip by what a user calls it. Private to this folder.
#pragma once

#include "anim/rig.h"

typedef struct sp_found_clip {
    const sp_model *model;
    const sp_clip *clip;
} sp_found_clip;

/// "Walk" or "#2" is one of the rig's own; "assets/run.fbx" is that file's longest; "assets/all.glb#Walk" is one of
/// that file's. A name that a person's own file lacks is looked for among the starter kit's moves.
bool sp_find_clip(sp_world *world, const sp_rig *rig, const char *name, sp_found_clip *found, sp_error *err);

/// The model's clip that is most plainly named for one of `keywords`, which are separated by spaces; or NULL.
const sp_clip *sp_guess_clip(const sp_model *model, const char *keywords);
