/// What `info` and `convert` do with .lsim files.
#pragma once

#include "app/command.h"
#include "scene/lsim/folder.h"

sp_exit sp_lsim_print_info(const char *path);

/// `from` is any scene.
sp_exit sp_convert_to_lsim(const char *from, const char *to);
