/// The files that a game's Lua comes from, and loading them again when they change.
#pragma once

#include "script/source.h"

/// Finds or adds the record of a file.
sp_script_file *sp_files_get(sp_scripts *scripts, const char *name, bool is_module);

/// Notes where a module was looked for in vain, so that making it there counts as a change.
void sp_files_await(sp_scripts *scripts, const char *name);

/// Runs the file's top level. If that fails, whatever an earlier loading set up stays in force.
bool sp_files_load(sp_scripts *scripts, sp_script_file *file, const sp_source *source);

/// Loads the pipeline's files that are new or changed, and drops those that have gone. Returns how many there were.
int sp_files_refresh(sp_scripts *scripts);

void sp_files_deinit(sp_scripts *scripts);
