/// Copying an .lsim scene into a project, with its textures.
#pragma once

#include "asset/copy_in.h"

/// As sp_copy_asset_in. The scene goes into scenes/ unless a folder is given, and its textures into resources/.
char *sp_lsim_copy_in(const sp_copy_request *request, sp_problems *warnings, sp_error *err);
