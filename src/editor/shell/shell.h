/// What the files of the shell share.
#pragma once

#include "editor/editor.h"

/// A command or a function that waits for the frame to end.
typedef struct sp_errand {
    const char *command;
    sp_value arguments;
    uint64_t gesture;
    void (*run)(sp_editor *editor, void *state, int parameter);
    void *state;
    int parameter;
} sp_errand;

void sp_errands_run(sp_editor *editor);

/// Takes the text over.
void sp_status_set(sp_editor *editor, sp_gui_tone tone, char *text);

/// The menu bar, the docks, the status bar and the panels that have no dock.
void sp_shell_draw(sp_editor *editor);
void sp_docks_draw(sp_editor *editor, sp_vec2 size);

bool sp_action_is_enabled(const sp_editor *editor, const sp_open_panel *owner, const sp_editor_action *action);

/// Has it run after this frame.
void sp_action_start(sp_editor *editor, const sp_open_panel *owner, const sp_editor_action *action);

/// The items of one of the menu bar's menus, which a context menu may show too.
void sp_menu_draw(sp_editor *editor, const char *menu);

/// $XDG_CONFIG_HOME/sprawl/editor.json. One that cannot be read is logged, and is kept aside by the next save.
void sp_settings_load(sp_editor *editor);
void sp_settings_save(sp_editor *editor);
extern const sp_type sp_editor_settings_type;

/// Makes each panel's state, from what the settings remember of it; and the reverse.
void sp_panels_open(sp_editor *editor);
void sp_panels_close(sp_editor *editor);
