/// What the commands do with RenderWare's maps.
#pragma once

#include "app/command.h"
#include "asset/copy_in.h"
#include "city/renderware/import.h"

sp_exit sp_map_print_info(const char *path);

/// As sp_copy_asset_in, with progress on standard error.
char *sp_map_copy_in(const sp_copy_request *request, sp_problems *warnings, sp_error *err);

/// The assets go to the project that `to` is in.
sp_exit sp_map_convert(const char *from, const char *to);

/// Whether `play` takes it for a map. A project is never one.
bool sp_map_is_playable(const char *path);

/// Imports the map that is the first operand into a temporary folder, and runs the command on its scene.
sp_exit sp_map_run_on_scene(const sp_arguments *arguments, sp_exit (*run)(const sp_arguments *arguments));
