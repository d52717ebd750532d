/// A game that only shows one model: lit, framed and standing on a floor, with its clips playing.
#pragma once

#include "app/game.h"

typedef struct sp_viewer sp_viewer;

/// Whether the path names a model, and so not a project or a scene.
bool sp_viewer_takes(const char *path);

/// `desc->path` is the model, whose folder lends its images and nothing else. `clip` may be NULL for the first that
/// moves anything. The game owns its viewer.
sp_game *sp_viewer_create_game(const sp_game_desc *desc, sp_screen_desc screen, const char *clip, sp_error *err);
void sp_viewer_destroy(sp_viewer *viewer);

/// After each tick, when animation has seen any reload: takes the game's input, to orbit, zoom and change the clip.
void sp_viewer_update(sp_viewer *viewer, sp_game *game);

/// For straight after a reload, which may have taken the clip away. The next update chooses again. `viewer` may be
/// NULL.
void sp_viewer_drop_clip(const sp_viewer *viewer, sp_world *world);
