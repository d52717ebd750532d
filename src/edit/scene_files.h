/// A scene's values from and to a file, in the format that its extension names.
#pragma once

#include "core/error.h"
#include "reflect/value.h"

sp_value sp_empty_scene(sp_arena *arena);

bool sp_scene_file_read(const char *path, sp_arena *arena, sp_value *scene, sp_error *err);

/// Atomically, and making any folders that it needs.
bool sp_scene_file_write(const char *path, const sp_value *scene, sp_error *err);
