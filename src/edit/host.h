/// What a document needs of the program that it is part of. app/ fills it in.
#pragma once

#include "project/project.h"
#include "render/renderer.h"
#include "script/scripts.h"

typedef struct sp_game sp_game;

/// All of it lasts as long as the game.
typedef struct sp_game_parts {
    sp_world *world;
    sp_project *project;
    sp_scripts *scripts;
    sp_profiler *profiler;
} sp_game_parts;

typedef struct sp_game_start {
    const char *project; ///< As for sp_project_open.
    const sp_value *scene;
    const char *name; ///< Stands for the scene in messages.
    bool editing;
} sp_game_start;

/// A game's own means of drawing, in the one OpenGL context that all of a host's games share.
typedef struct sp_game_easel {
    sp_renderer *renderer;
    sp_debug_lines *lines; ///< Drawn over its pictures.
} sp_game_easel;

typedef struct sp_edit_host {
    void *context;
    sp_game *(*start)(void *context, const sp_game_start *start, sp_error *err);
    void (*stop)(sp_game *game);
    sp_game_parts (*parts)(sp_game *game);

    /// Brings what is derived from an edited world up to date. No time passes, and no script runs.
    void (*settle)(sp_game *game);
    void (*step)(sp_game *game, const sp_input *input);

    /// Takes in the scripts, shaders and assets that have changed on disk, and returns whether any had.
    bool (*reload)(sp_game *game);

    /// Opens an unseen window first, if the host has none.
    bool (*easel)(sp_game *game, sp_game_easel *easel, sp_error *err);

    /// Appends the outlines of colliders, joints and the like.
    void (*outline)(const sp_world *world, sp_debug_lines *lines);

    /// Holds an action at a value, as a device would.
    bool (*hold)(sp_game *game, const char *action, double value, sp_error *err);
} sp_edit_host;
