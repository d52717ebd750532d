/// Reaching the entities of cells that are not loaded.
#pragma once

#include "edit/command.h"

/// Loads those whose component has that name in a field, so that the command can change them. In a script it does
/// nothing, since that would take them for its own making.
void sp_edit_fetch_naming(sp_edit *edit, const char *component, const char *field, const char *name);
