/// What the scene knows by a name follows when that changes. See also edit/references.h, for files,
/// and edit/wide_renames.h.
#pragma once

#include "edit/command.h"

/// Sets a tag. The cutscenes that found the entity by the old one take the new, unless that finds another entity.
bool sp_edit_rename_entity(sp_edit *edit, sp_entity entity, const char *tag);

/// Call this once a created clip of the holder's Mesh has its new name. That Mesh follows, and so do the moves, the
/// weapon's offsets and the cutscene keys of the characters that it is the model of.
bool sp_edit_follow_clip(sp_edit *edit, sp_entity holder, const char *old, const char *name);
