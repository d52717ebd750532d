/// Renames that reach beyond the world that is being edited. Each must be the last thing that its command does.
#pragma once

#include "edit/command.h"

/// Rewrites the entities that have a script's component, in every scene and prefab of the project. `fields`, which may
/// be NULL, is a table of new names by the old. Values are kept until the script is loaded anew, and claims them.
/// Fails if an entity of the open scene has both components; one in another file is left as it is.
bool sp_edit_follow_component(sp_edit *edit, const char *old, const char *name, const sp_value *fields);

/// Rewrites the doors that lead there from the exterior, and from interiors that are embedded or have been opened.
void sp_edit_follow_interior(sp_edit *edit, const char *old, const char *name);
