/// Scene.Load: asking for another scene, and going there after the tick.
#pragma once

#include "ecs/function.h"

typedef struct sp_scene_change sp_scene_change;

void sp_scene_change_destroy(sp_scene_change *change);

/// Asks for the scene that a save names, with the save's changes made to it. It copies the save.
bool sp_game_load_saved_scene(struct sp_game *game, const sp_value *save, int slot, sp_error *err);

/// A scene and its interiors as their files have them, in worlds that the caller destroys. `path` is from the project's
/// folder, or NULL for the scene that the game started in.
sp_world *sp_game_read_shipped(const struct sp_game *game, const char *path, sp_error *err);

/// Goes to the scene that was last asked for, if any. Call it between ticks, with no script running.
void sp_game_change_scene(struct sp_game *game);

extern const sp_type sp_scene_loaded_event;
extern const sp_function *const sp_scene_change_functions[];
