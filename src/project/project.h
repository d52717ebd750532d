/// A game's folder: project.json, the optional config, and where its scene is (docs/projects.md).
#pragma once

#include "canvas/canvas.h"
#include "platform/input_map.h"
#include "project/config.h"

enum {
    SP_PROJECT_VERSION = 1,
};

typedef struct sp_action_controls {
    char *key;
    SP_ARRAY(char *) controls;
} sp_action_controls;

#define SP_LEAST_RENDER_SCALE 0.25
#define SP_MOST_RENDER_SCALE 2

typedef struct sp_project_settings {
    int quality; ///< A position in sp_quality_names.
    double render_scale;
    int virtual_width, virtual_height;
    sp_scaling virtual_scaling;
    bool vsync;
    double dead_zone;
    bool pause_menu;
    SP_ARRAY(char *) rebindable;
} sp_project_settings;

extern const sp_project_settings sp_project_settings_defaults;

/// project.json.
typedef struct sp_manifest {
    int version;
    char *name;
    char *main_scene;
    SP_ARRAY(sp_action_controls) input;
    sp_project_settings settings;
} sp_manifest;

typedef struct sp_project {
    char *root;       ///< The folder that asset paths start from.
    char *scene_path; ///< The scene that was asked for, or else the main one.
    bool is_whole;    ///< The project was asked for, not one scene.
    sp_manifest manifest;
    sp_config config;
    sp_input_map input_map;
} sp_project;

extern const sp_type sp_manifest_type;

/// In the order of the renderer's sp_quality, and ending in NULL.
extern const char *const sp_quality_names[];

/// `path` is a project's folder (ours, Storming's or L-SIM's), or a scene file.
/// A scene under a project's scenes/ belongs to that project;
/// any other has its own folder as its project. What a run can go on in spite of is listed in `problems`.
/// With no `path`, it is a project with no scene and every default.
sp_project *sp_project_open(const char *path, sp_problems *problems, sp_error *err);
void sp_project_close(sp_project *project);

/// Writes a project.json that spells out the settings and the default controls. NULL gives the default settings.
bool sp_project_write_manifest(const char *root, const char *name, const sp_project_settings *settings, sp_error *err);

/// The path of a folder's project.json, or else of its .storm, which the caller frees; NULL if it has neither.
char *sp_project_find_manifest(const char *folder);

/// Checks new values for either, writes them to that file, and takes them in. On failure nothing changes.
bool sp_project_replace_manifest(sp_project *project, const sp_value *file, const char *path, sp_error *err);

/// The title for the game's window. The caller frees it.
char *sp_project_title(const sp_project *project);
