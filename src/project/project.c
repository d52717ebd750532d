#include "project/project.h"

#include "core/encoding.h"
#include "core/file.h"
#include "core/path.h"
#include "formats/storming/storming.h"
#include "model/image.h"
#include "project/root.h"
#include "project/storming_project.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/set.h"
#include "reflect/version.h"
#include "scene/lsim/folder.h"

#define MANIFEST_NAME "project.json"
#define SETTINGS_DEFAULTS .render_scale = 1, .vsync = true, .dead_zone = 0.15, .pause_menu = true

const char *const sp_quality_names[] = {"auto", "low", "medium", "high", NULL};

static const sp_field settings_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_project_settings, quality, "quality", .names = sp_quality_names,
                .doc = "How good the picture is; auto is low without a GPU, and high with one."),
    SP_FIELD(sp_project_settings, render_scale, "renderScale", SP_RANGE(SP_LEAST_RENDER_SCALE, SP_MOST_RENDER_SCALE),
             .doc = "Draws the view this many times as large as the window, and stretches it to fit."),
    SP_FIELD(sp_project_settings, virtual_width, "virtualWidth", .unit = "px", SP_RANGE(0, SP_MAX_IMAGE_SIDE),
             .doc = "Of the 2D canvas; 0 is the window's at the start."),
    SP_FIELD(sp_project_settings, virtual_height, "virtualHeight", .unit = "px", SP_RANGE(0, SP_MAX_IMAGE_SIDE),
             .doc = "The same downwards."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_project_settings, virtual_scaling, "virtualScaling", .names = sp_scaling_names,
                .doc =
                    "How a canvas of that size is stretched to the window; native draws at the window's resolution."),
    SP_FIELD(sp_project_settings, vsync, "vsync", .doc = "Waits for the display before showing a frame."),
    SP_FIELD(sp_project_settings, dead_zone, "gamepadDeadZone", .doc = "The share of a stick's travel that is rest.",
             SP_RANGE(0, 0.9)),
    SP_FIELD(sp_project_settings, pause_menu, "pauseMenu", .doc = "The Pause action opens the built-in menu."),
    SP_LIST_FIELD(sp_project_settings, rebindable, "rebindable", .item = &(const sp_field)SP_ITEM(char *),
                  .max_count = SP_MAX_ACTIONS, .doc = "The actions that the settings page lists; if empty, all."),
};

const sp_project_settings sp_project_settings_defaults = {SETTINGS_DEFAULTS};

static const sp_type settings_type =
    SP_TYPE(sp_project_settings, "settings", settings_fields, .defaults = &sp_project_settings_defaults,
            .doc = "How the game is shown and played.");

static const sp_field controls_field =
    SP_LIST_FIELD(sp_action_controls, controls, "controls", .max_count = 64, .item = &(const sp_field)SP_ITEM(char *));

static const sp_field manifest_fields[] = {
    SP_FIELD(sp_manifest, version, "version", .doc = "The version of this file's format."),
    SP_FIELD(sp_manifest, name, "name", .doc = "The game's name."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_manifest, main_scene, "mainScene", .doc = "The scene that the game starts in."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_manifest, settings, "settings", .type = &settings_type,
                .doc = "How the game is shown and played."),
    SP_MAP_FIELD(sp_manifest, input, "input", .item = &controls_field,
                 .doc = "Each action's controls. An action that is left out keeps its usual ones."),
};

static const sp_manifest manifest_defaults = {
    .version = SP_PROJECT_VERSION,
    .main_scene = (char *)"scenes/main.json",
    .settings = {SETTINGS_DEFAULTS},
};

const sp_type sp_manifest_type = SP_TYPE(sp_manifest, MANIFEST_NAME, manifest_fields, .defaults = &manifest_defaults,
                                         .doc = "A project's own file.");

char *sp_project_find_manifest(const char *folder)
{
    char *path = sp_folder_child(folder, MANIFEST_NAME);
    if (sp_file_kind_of(path) != SP_FILE_MISSING) {
        return path;
    }
    free(path);
    return sp_storming_project_find(folder);
}

static bool is_storming_project(const char *path)
{
    return sp_path_has_extension(path, SP_STORMING_PROJECT) && sp_file_kind_of(path) == SP_FILE_REGULAR;
}

static bool holds_manifest(const char *folder)
{
    char *path = sp_project_find_manifest(folder);
    bool holds = path != NULL;
    free(path);
    return holds;
}

static bool is_project(const char *folder)
{
    return holds_manifest(folder) || sp_folder_is_lsim_project(folder);
}

/// The project whose scenes/ holds the folder, at any depth; or NULL.
static char *project_above(const char *folder)
{
    char *at = sp_file_real_path(folder);
    while (at && sp_path_name(at)[0] != '\0') {
        bool is_scenes = sp_same_name(sp_path_name(at), "scenes");
        char *parent = sp_path_parent(at);
        free(at);
        at = parent;
        if (is_scenes && is_project(at)) {
            return at;
        }
    }
    free(at);
    return NULL;
}

char *sp_project_root_for(const char *folder)
{
    char *root = project_above(folder);
    return root ? root : sp_file_real_path(folder);
}

static bool locate(sp_project *project, const char *path, sp_error *err)
{
    sp_file_kind kind = sp_file_kind_of(path);
    if (kind == SP_FILE_MISSING) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no such project or scene", path);
    }
    if (kind == SP_FILE_FOLDER && !is_project(path)) {
        return sp_fail(err, SP_ERR_NOT_FOUND,
                       "%s: this folder is not a project, since it has no " MANIFEST_NAME "; 'sprawl new' makes one",
                       path);
    }
    project->is_whole =
        kind == SP_FILE_FOLDER || sp_same_name(sp_path_name(path), MANIFEST_NAME) || is_storming_project(path);
    project->root = kind == SP_FILE_FOLDER ? sp_strdup(path) : sp_path_parent(path);
    if (!project->is_whole) {
        project->scene_path = sp_strdup(path);
        char *above = holds_manifest(project->root) ? NULL : project_above(project->root);
        above = !above && sp_path_is_lsim(path) ? sp_lsim_project_of(path) : above;
        if (above) {
            free(project->root);
            project->root = above;
        }
    }
    return true;
}

static void warn_of_slip(const sp_unknown_keys *unknown, const sp_value *action)
{
    const char *meant = NULL;
    for (sp_action known = 0; known < SP_BUILTIN_ACTION_COUNT; known++) {
        if (sp_same_name(action->key, sp_action_name(known))) {
            return;
        }
        meant = sp_is_misspelling(action->key, sp_action_name(known)) ? sp_action_name(known) : meant;
    }
    if (meant) {
        sp_problems_warn(unknown->warnings, "%s:%u: input.%s adds an action; did you mean %s?", unknown->file,
                         action->line, action->key, meant);
    }
}

static bool bind_input(sp_project *project, const sp_value *root, const sp_unknown_keys *unknown, sp_error *err)
{
    SP_EACH (const sp_action_controls, entry, &project->manifest.input) {
        const sp_value *action = sp_value_find(sp_value_find(root, "input"), entry->key);
        warn_of_slip(unknown, action);
        const char *const *controls = (const char *const *)entry->controls.items;
        if (!sp_input_map_bind(&project->input_map, entry->key, controls, entry->controls.count, err)) {
            sp_place place = {.parent = &(sp_place){.key = "input"}, .key = entry->key};
            return sp_error_at(err, &place, action);
        }
    }
    return true;
}

static void check_rebindable(const sp_project *project, const sp_unknown_keys *unknown)
{
    SP_EACH (char *const, name, &project->manifest.settings.rebindable) {
        sp_error err;
        if (!sp_input_map_find(&project->input_map, sp_or_empty(*name), &(sp_action){0}, &err)) {
            sp_problems_warn(unknown->warnings, "%s: settings.rebindable: %s", unknown->file, err.message);
        }
    }
}

static bool read_manifest(sp_project *project, const char *path, sp_problems *problems, sp_error *err)
{
    sp_arena arena = {0};
    sp_value root = SP_NIL;
    sp_unknown_keys unknown = {.warnings = problems, .file = path};
    bool ok = sp_json_load(path, &arena, &root, err);
    if (ok) {
        root = is_storming_project(path) ? sp_storming_project_read(&root, &arena) : root;
        ok = sp_check_format_version(&root, SP_PROJECT_VERSION, err) &&
             sp_object_set(&sp_manifest_type, &project->manifest, &root, NULL, &unknown, err) &&
             bind_input(project, &root, &unknown, err);
        ok = ok || sp_error_in_file(err, path);
    }
    if (ok) {
        check_rebindable(project, &unknown);
    }
    sp_arena_deinit(&arena);
    return ok;
}

static bool check_main_scene(const sp_project *project, const char *manifest, sp_error *err)
{
    const char *name = sp_or_empty(project->manifest.main_scene);
    char *path = sp_path_join(project->root, name);
    bool exists = sp_file_kind_of(path) == SP_FILE_REGULAR;
    free(path);
    return exists ||
           sp_fail(err, SP_ERR_NOT_FOUND, "%s: mainScene is \"%s\", but there is no such file", manifest, name);
}

bool sp_project_replace_manifest(sp_project *project, const sp_value *file, const char *path, sp_error *err)
{
    sp_project trial = {.root = project->root};
    sp_unknown_keys unknown = {.file = path};
    sp_object_init(&sp_manifest_type, &trial.manifest, NULL);
    sp_input_map_init(&trial.input_map);
    sp_arena arena = {0};
    sp_value ours = is_storming_project(path) ? sp_storming_project_read(file, &arena) : *file;
    const sp_value *root = &ours;
    bool ok = sp_check_format_version(root, SP_PROJECT_VERSION, err) &&
              sp_object_set(&sp_manifest_type, &trial.manifest, root, NULL, &unknown, err) &&
              bind_input(&trial, root, &unknown, err) && check_main_scene(&trial, path, err) &&
              sp_json_save(path, file, err);
    sp_arena_deinit(&arena);
    sp_project *dropped = ok ? project : &trial;
    sp_object_deinit(&sp_manifest_type, &dropped->manifest);
    sp_input_map_deinit(&dropped->input_map);
    if (ok) {
        project->manifest = trial.manifest;
        project->input_map = trial.input_map;
    }
    return ok;
}

/// Such a project has no manifest, and goes by its folder's name.
static void describe_lsim_project(sp_project *project)
{
    char *scene = sp_lsim_main_scene(project->root);
    char *folder = scene ? sp_file_real_path(project->root) : NULL;
    if (scene) {
        free(project->manifest.main_scene);
        project->manifest.main_scene = scene;
        project->manifest.name = sp_utf8_mended(sp_path_name(sp_or_empty(folder)));
    }
    free(folder);
}

static bool read_files(sp_project *project, const char *path, sp_problems *problems, sp_error *err)
{
    char *manifest = is_storming_project(path) ? sp_strdup(path) : sp_project_find_manifest(project->root);
    char *config_folder = sp_folder_child(project->root, "config");
    char *config = sp_folder_child(config_folder, "config.json");
    free(config_folder);
    bool ok = (!manifest || read_manifest(project, manifest, problems, err)) &&
              (sp_file_kind_of(config) == SP_FILE_MISSING || sp_config_load(&project->config, config, problems, err));
    if (!manifest) {
        describe_lsim_project(project);
    }
    if (ok && project->is_whole) {
        project->scene_path = sp_path_join(project->root, sp_or_empty(project->manifest.main_scene));
        ok = check_main_scene(project, sp_or_empty(manifest), err);
    }
    free(config);
    free(manifest);
    return ok;
}

sp_project *sp_project_open(const char *path, sp_problems *problems, sp_error *err)
{
    sp_project *project = sp_new(sp_project);
    sp_object_init(&sp_manifest_type, &project->manifest, NULL);
    sp_config_init(&project->config);
    sp_input_map_init(&project->input_map);
    if (!path) {
        project->root = sp_strdup(".");
    } else if (!locate(project, path, err) || !read_files(project, path, problems, err)) {
        sp_project_close(project);
        return NULL;
    }
    return project;
}

void sp_project_close(sp_project *project)
{
    if (!project) {
        return;
    }
    sp_input_map_deinit(&project->input_map);
    sp_config_deinit(&project->config);
    sp_object_deinit(&sp_manifest_type, &project->manifest);
    free(project->scene_path);
    free(project->root);
    free(project);
}

bool sp_project_write_manifest(const char *root, const char *name, const sp_project_settings *settings, sp_error *err)
{
    sp_arena arena = {0};
    sp_manifest manifest = manifest_defaults;
    manifest.settings = settings ? *settings : manifest.settings;
    manifest.name = sp_arena_strdup(&arena, name);
    sp_value table = sp_object_get(&sp_manifest_type, &manifest, &arena);
    for (sp_action action = 0; action < SP_ACTION_MENU_UP; action++) {
        sp_value controls = SP_EMPTY_LIST;
        for (const char *const *control = sp_action_default_controls(action); *control; control++) {
            sp_value_append(&arena, &controls, NULL, sp_value_text(*control));
        }
        sp_value_append(&arena, sp_value_find(&table, "input"), sp_action_name(action), controls);
    }
    char *path = sp_path_join(root, MANIFEST_NAME);
    bool ok = sp_json_save(path, &table, err);
    free(path);
    sp_arena_deinit(&arena);
    return ok;
}

char *sp_project_title(const sp_project *project)
{
    const sp_defaults *defaults = &project->config.defaults;
    const char *caption = sp_is_empty(defaults->caption) ? project->manifest.name : defaults->caption;
    return sp_format("%s%s%s", sp_is_empty(caption) ? "Sprawl" : caption, sp_is_empty(defaults->version) ? "" : " ",
                     sp_or_empty(defaults->version));
}
