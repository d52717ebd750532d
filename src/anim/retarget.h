/// Fitting one model's clip to another model. Both ways keep the target's bones at their own lengths.
#pragma once

#include "anim/humanoid.h"

/// Whether the frames that the clip moves are in `target` too, with the same names, parents and axes.
bool sp_is_same_rig(const sp_model *source, const sp_clip *clip, const sp_model *target);

/// For such a pair: the clip's own keys, on the target's frames. It has no name or events; the caller deinits it.
sp_clip sp_clip_rebind(const sp_model *source, const sp_clip *clip, const sp_model *target);

/// For two whole humanoids: where a frame that hangs from one of the source's limbs would be on the target's limb,
/// in metres along that limb's axes. Both must have the role.
sp_pose sp_retarget_frame(const sp_model *source, int frame, sp_role role, const sp_model *target);

/// For two whole humanoids of any build, rest pose and bone axes. It leaves out fingers, and is otherwise as above.
sp_clip sp_clip_retarget(const sp_model *source, const sp_clip *clip, const sp_model *target);
