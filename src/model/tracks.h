/// Some files of clips hold no skeleton: each track only names or numbers a bone. Such a model is marked
/// `is_bare_tracks`, and has a frame for each bone, in no hierarchy.
#pragma once

#include "model/model.h"

/// The clip's keys as they are, on the target's frames of the same numbers, or else names. Tracks with no such frame
/// are left out. It has no name; the caller deinits it.
sp_clip sp_tracks_bind(const sp_model *tracks, const sp_clip *clip, const sp_model *target);
