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
    unsigned *overlays; ///< The sp_overlays that `show` draws, besides those that its scripts ask for.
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

/// One frame of a game that is played in real time.
typedef struct sp_game_turn {
    sp_vec2 corner, size; ///< Of its picture, in the window's pixels.
    bool is_paused;

    /// It reads the window's events. It clears this when the user wants them back (see sp_lodging).
    bool has_devices;

    bool has_quit; ///< This and the next are the outcome.
    double alpha;  ///< For `show`.
} sp_game_turn;

typedef struct sp_edit_host {
    void *context;
    sp_game *(*start)(void *context, const sp_game_start *start, sp_error *err);
    void (*stop)(sp_game *game);
    sp_game_parts (*parts)(sp_game *game);

    /// Brings what is derived from an edited world up to date. No time passes, and no script runs.
    void (*settle)(sp_game *game);
    void (*browse)(sp_game *game); ///< The same, but it leaves what is being built for later calls.
    void (*step)(sp_game *game, const sp_input *input);

    /// Takes in the scripts, shaders and assets that have changed on disk, and returns whether any had.
    bool (*reload)(sp_game *game);

    /// Opens an unseen window first, if the host has none.
    bool (*easel)(sp_game *game, sp_game_easel *easel, sp_error *err);

    /// Appends the outlines of colliders, joints and the like.
    void (*outline)(const sp_world *world, sp_debug_lines *lines);

    /// Holds an action at a value, as a device would.
    bool (*hold)(sp_game *game, const char *action, double value, sp_error *err);

    /// As `outline`, for an entity of a world that is being edited; with the null entity, for all.
    void (*sketch)(sp_world *world, sp_entity entity, sp_debug_lines *lines);

    /// Runs the ticks that have fallen due since the last turn, and plays their sound.
    void (*run)(sp_game *game, sp_game_turn *turn);

    /// Draws it as its player would see it.
    bool (*show)(sp_game *game, double alpha, const struct sp_gpu_layer *layer, sp_error *err);
} sp_edit_host;
