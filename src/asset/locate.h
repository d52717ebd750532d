/// Finding a project's file, and explaining why it is not there.
#pragma once

#include "core/error.h"

/// The path on disk of `path` inside the project at `root`, which the caller frees. NULL if there is no such file;
/// the message then starts with `path`, and names the file if only its letter case differs. What an archive has
/// is told only by reading it.
char *sp_asset_locate(const char *root, const char *path, sp_error *err);
