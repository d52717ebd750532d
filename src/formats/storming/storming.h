/// Storming's scenes and projects, to and from the values of ours (docs/protocol.md).
/// Results borrow from the arguments. What Storming has no place for goes under keys that it ignores.
#pragma once

#include "core/error.h"
#include "reflect/value.h"

#define SP_STORMING_SCENE ".storm_scene"
#define SP_STORMING_PROJECT ".storm"

/// One with no entities, over Storming's background.
sp_value sp_storming_empty_scene(sp_arena *arena);

/// Only the outline is checked here; values keep their lines, for the scene's reader to check.
bool sp_storming_scene_read(const sp_value *file, sp_arena *arena, sp_value *scene, sp_error *err);
sp_value sp_storming_scene_write(const sp_value *scene, sp_arena *arena);

/// The `components` of one of our entities.
sp_value sp_storming_components(const sp_value *row, sp_arena *arena);

/// To and from project.json. A `file` that is no object is left for the reader of that to refuse.
sp_value sp_storming_project_read(const sp_value *file, sp_arena *arena);
sp_value sp_storming_project_write(const sp_value *manifest, sp_arena *arena);
