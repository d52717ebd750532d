/// Scene.Load: asking for another scene, and going there after the tick.
#pragma once

#include "ecs/function.h"

typedef struct sp_scene_change sp_scene_change;

void sp_scene_change_destroy(sp_scene_change *change);

/// Goes to the scene that was last asked for, if any. Call it between ticks, with no script running.
void sp_game_change_scene(struct sp_game *game);

extern const sp_type sp_scene_loaded_event;
extern const sp_function *const sp_scene_change_functions[];
