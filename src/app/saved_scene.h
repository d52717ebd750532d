/// Finding the scene of a save once its file has another name.
#pragma once

#include "reflect/value.h"

struct sp_game;

/// The path of the project's one scene that is most like the save's, from `arena`. NULL if none is much like it, or if
/// two are equally so.
const char *sp_saved_scene_find(const struct sp_game *game, const sp_value *save, sp_arena *arena);
