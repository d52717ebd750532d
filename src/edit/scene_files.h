/// A scene's values from a file, in the format that its extension names.
#pragma once

#include "core/error.h"
#include "reflect/value.h"

sp_value sp_empty_scene(sp_arena *arena);

/// By its extension.
bool sp_path_is_scene(const char *path);

bool sp_scene_file_read(const char *path, sp_arena *arena, sp_value *scene, sp_error *err);
