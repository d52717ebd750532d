#include "project/preferences.h"

#include "core/file.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/path.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/set.h"
#include "reflect/version.h"

#include <inttypes.h>

enum {
    PREFERENCES_VERSION = 1,
    LONGEST_FOLDER_NAME = 40,
};

#define VOLUME(member, name, words)                                                                                    \
    SP_FIELD(sp_choices, member, name, .doc = "Of " words ".", SP_RANGE(0, 1), .step = 0.05)

static const sp_field controls_field =
    SP_LIST_FIELD(sp_action_controls, controls, "controls", .max_count = 128, .item = &(const sp_field)SP_ITEM(char *));

static const sp_field choices_fields[] = {
    SP_FIELD(sp_choices, version, "version", .doc = "The version of this file's format."),
    VOLUME(master_volume, "masterVolume", "all sound"),
    VOLUME(sfx_volume, "sfxVolume", "effects"),
    VOLUME(music_volume, "musicVolume", "music"),
    VOLUME(voice_volume, "voiceVolume", "voices"),
    VOLUME(ambiance_volume, "ambianceVolume", "the surroundings"),
    SP_FIELD_AS(SP_KIND_ENUM, sp_choices, quality, "quality", .names = sp_quality_names, .doc = "Of the picture."),
    SP_FIELD(sp_choices, render_scale, "renderScale", .doc = "As the project's setting of that name.",
             SP_RANGE(SP_LEAST_RENDER_SCALE, SP_MOST_RENDER_SCALE), .step = 0.05),
    SP_FIELD(sp_choices, full_screen, "fullScreen", .doc = "The window fills its display."),
    SP_FIELD(sp_choices, mouse_sensitivity, "mouseSensitivity", .doc = "Multiplies the project's.", SP_RANGE(0.1, 3),
             .step = 0.1),
    SP_FIELD(sp_choices, inverts_look, "invertLook", .doc = "Pushing forward looks down."),
    SP_MAP_FIELD(sp_choices, input, "input", .item = &controls_field,
                 .doc = "The actions that the player has rebound."),
};

const sp_type sp_choices_type = SP_TYPE(sp_choices, "settings.json", choices_fields, .doc = "A player's settings.");

sp_choices sp_choices_of_project(const sp_project *project)
{
    return (sp_choices){
        .version = PREFERENCES_VERSION,
        .master_volume = 1,
        .sfx_volume = 1,
        .music_volume = 1,
        .voice_volume = 1,
        .ambiance_volume = 1,
        .quality = project->manifest.settings.quality,
        .render_scale = project->manifest.settings.render_scale,
        .mouse_sensitivity = 1,
    };
}

static void take_defaults(sp_preferences *preferences)
{
    sp_object_deinit(&sp_choices_type, &preferences->choices);
    preferences->choices = sp_choices_of_project(preferences->project);
    sp_input_map_copy(&preferences->map, &preferences->project->input_map);
}

void sp_preferences_init(sp_preferences *preferences, const sp_project *project)
{
    *preferences = (sp_preferences){.project = project};
    take_defaults(preferences);
}

void sp_preferences_deinit(sp_preferences *preferences)
{
    sp_object_deinit(&sp_choices_type, &preferences->choices);
    sp_input_map_deinit(&preferences->map);
    free(preferences->path);
    free(preferences->as_read);
    free(preferences->as_saved);
}

/// A game with a name keeps its settings wherever it is moved. The hash tells apart names that are spelt alike here.
static char *folder_name(const sp_project *project)
{
    const char *name = project->manifest.name;
    char *root = sp_file_real_path(project->root);
    const char *identity = sp_is_empty(name) ? sp_or_empty(root) : name;
    sp_text text = {0};
    for (const char *c = sp_is_empty(name) ? sp_path_name(identity) : name; *c && text.length < LONGEST_FOLDER_NAME;
         c++) {
        bool is_plain = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || (*c >= '0' && *c <= '9');
        sp_text_append_bytes(&text, is_plain ? c : "_", 1);
    }
    sp_text_printf(&text, "-%08" PRIx32, (uint32_t)sp_hash_text(identity));
    free(root);
    return text.chars;
}

char *sp_preferences_path(const sp_project *project)
{
    char *folder = folder_name(project);
    char *name = sp_path_join(folder, "settings.json");
    char *path = sp_user_path(SP_USER_DATA, name);
    free(name);
    free(folder);
    return path;
}

static sp_value controls_of(const sp_input_map *map, sp_action action, sp_arena *arena)
{
    sp_value controls = SP_EMPTY_LIST;
    SP_EACH (const sp_binding, binding, &map->bindings) {
        if (binding->action == action) {
            char *name = sp_binding_name(binding);
            sp_value_append(arena, &controls, NULL, sp_value_text(sp_arena_strdup(arena, name)));
            free(name);
        }
    }
    return controls;
}

/// An action that the game does not have may be another version's, and is kept.
static sp_value rebound_actions(const sp_preferences *preferences, sp_arena *arena)
{
    const sp_input_map *usual = &preferences->project->input_map;
    sp_value table = SP_EMPTY_TABLE;
    for (sp_action action = 0; action < SP_BUILTIN_ACTION_COUNT + usual->own_actions.count; action++) {
        sp_value controls = controls_of(&preferences->map, action, arena);
        sp_value usual_controls = controls_of(usual, action, arena);
        if (!sp_value_equal(&controls, &usual_controls)) {
            sp_value_append(arena, &table, sp_input_map_name(usual, action), controls);
        }
    }
    const sp_value *read = sp_value_find(preferences->as_read, "input");
    for (uint32_t i = 0; read && read->kind == SP_VALUE_TABLE && i < read->count; i++) {
        if (!sp_input_map_find(usual, read->items[i].key, &(sp_action){0}, NULL)) {
            sp_value_append(arena, &table, read->items[i].key, read->items[i]);
        }
    }
    return table;
}

/// Only what differs from the project's, so that the rest follows a new version of the game.
static sp_value file_contents(const sp_preferences *preferences, sp_arena *arena)
{
    sp_choices usual = sp_choices_of_project(preferences->project);
    sp_choices choices = preferences->choices;
    choices.input = usual.input;
    sp_field_mask version = sp_field_bit(&sp_choices_type, &choices_fields[0]);
    sp_value table = sp_object_get_authored(&sp_choices_type, &choices, &usual, version, arena);
    sp_value input = rebound_actions(preferences, arena);
    if (input.count > 0) {
        sp_value_append(arena, &table, "input", input);
    }
    sp_value unknown =
        preferences->as_read ? sp_object_leftovers(&sp_choices_type, preferences->as_read, arena) : SP_NIL;
    sp_value_merge(arena, &table, &unknown);
    return table;
}

static bool bind_input(sp_preferences *preferences, const sp_value *root, sp_error *err)
{
    SP_EACH (const sp_action_controls, entry, &preferences->choices.input) {
        const char *const *controls = (const char *const *)entry->controls.items;
        if (sp_input_map_find(&preferences->map, entry->key, &(sp_action){0}, NULL) &&
            !sp_input_map_bind(&preferences->map, entry->key, controls, entry->controls.count, err)) {
            sp_place place = {.parent = &(sp_place){.key = "input"}, .key = entry->key};
            return sp_error_at(err, &place, sp_value_find(sp_value_find(root, "input"), entry->key));
        }
    }
    return true;
}

static bool take_in(sp_preferences *preferences, const sp_value *root, sp_error *err)
{
    return sp_check_format_version(root, PREFERENCES_VERSION, err) &&
           sp_object_set(&sp_choices_type, &preferences->choices, root, NULL, &(sp_unknown_keys){0}, err) &&
           bind_input(preferences, root, err);
}

static void read_file(sp_preferences *preferences, sp_arena *arena)
{
    sp_value root = SP_NIL;
    sp_error err;
    if (sp_json_load(preferences->path, arena, &root, &err) &&
        (take_in(preferences, &root, &err) || sp_error_in_file(&err, preferences->path))) {
        preferences->as_read = sp_value_clone(&root);
        return;
    }
    take_defaults(preferences);
    const sp_value *version = sp_value_find(&root, "version");
    bool is_newer = version && sp_value_is_number(version) && sp_value_as_number(version) > PREFERENCES_VERSION;
    preferences->is_damaged = !is_newer;
    sp_log_warn("SETTINGS", "%s; the usual settings apply, and %s", err.message,
                is_newer ? "changes will not be saved" : "the file will be set aside before they are saved");
    if (is_newer) {
        free(preferences->path);
        preferences->path = NULL;
    }
}

void sp_preferences_load(sp_preferences *preferences, const char *path)
{
    sp_arena arena = {0};
    preferences->path = sp_strdup(path);
    if (sp_file_kind_of(path) != SP_FILE_MISSING) {
        read_file(preferences, &arena);
    }
    sp_value contents = file_contents(preferences, &arena);
    preferences->as_saved = sp_value_clone(&contents);
    sp_arena_deinit(&arena);
}

static bool set_aside(const char *path, sp_error *err)
{
    char *copy = NULL;
    for (int number = 1; !copy || sp_file_kind_of(copy) != SP_FILE_MISSING; number++) {
        free(copy);
        copy = sp_format("%s.damaged-%d", path, number);
    }
    sp_text bytes = {0};
    bool ok =
        sp_file_kind_of(path) == SP_FILE_MISSING || (sp_file_read(path, SP_JSON_MAX_SIZE, &bytes, err) &&
                                                     sp_file_write(copy, sp_or_empty(bytes.chars), bytes.length, err));
    sp_text_deinit(&bytes);
    free(copy);
    return ok;
}

static bool write_file(sp_preferences *preferences, const sp_value *contents, sp_error *err)
{
    if (preferences->is_damaged && !set_aside(preferences->path, err)) {
        return false;
    }
    preferences->is_damaged = false;
    char *folder = sp_path_parent(preferences->path);
    bool ok = sp_folder_create(folder, err) && sp_json_save(preferences->path, contents, err);
    free(folder);
    return ok;
}

void sp_preferences_save(sp_preferences *preferences)
{
    if (!preferences->path) {
        return;
    }
    sp_arena arena = {0};
    sp_value contents = file_contents(preferences, &arena);
    sp_error err;
    if (!sp_value_equal(&contents, preferences->as_saved)) {
        if (write_file(preferences, &contents, &err)) {
            free(preferences->as_saved);
            preferences->as_saved = sp_value_clone(&contents);
        } else {
            sp_log_warn("SETTINGS", "the settings were not saved: %s", err.message);
        }
    }
    sp_arena_deinit(&arena);
}
