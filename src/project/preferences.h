/// What a player has chosen on the settings page, and the file that keeps it (docs/ui.md).
/// None of it may reach the simulation, other than through the input that the devices give.
#pragma once

#include "project/project.h"

typedef struct sp_choices {
    int version;
    double master_volume, sfx_volume, music_volume, voice_volume, ambiance_volume;
    int quality; ///< A position in sp_quality_names.
    double render_scale;
    bool full_screen;
    double mouse_sensitivity;
    bool inverts_look;
    SP_ARRAY(sp_action_controls) input; ///< As the file had it; the map is what counts.
} sp_choices;

extern const sp_type sp_choices_type;

typedef struct sp_preferences {
    sp_choices choices;
    sp_input_map map; ///< The project's actions, in its order, with the player's controls.

    const sp_project *project;
    char *path;        ///< NULL if nothing is to be written.
    sp_value *as_read; ///< The file, for the keys that this version does not know; or NULL.
    sp_value *as_saved;
    bool is_damaged; ///< The file must be set aside before it is replaced.
} sp_preferences;

/// The project's own settings and controls. The project must outlast them.
void sp_preferences_init(sp_preferences *preferences, const sp_project *project);
void sp_preferences_deinit(sp_preferences *preferences);

/// What the choices are until the player changes them. It owns nothing.
sp_choices sp_choices_of_project(const sp_project *project);

/// The project's file in the user's data folder. The caller frees it; NULL if there is no such folder.
char *sp_preferences_path(const sp_project *project);

/// Reads the file, if there is one, and saves there from now on. One that will not do is logged, and changes nothing.
void sp_preferences_load(sp_preferences *preferences, const char *path);

/// Writes the file if something has changed. A failure is logged.
void sp_preferences_save(sp_preferences *preferences);
