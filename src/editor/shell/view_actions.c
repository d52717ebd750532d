// The part of the View menu that is about the window.
#include "editor/panels.h"

#include "editor/shell/shell.h"

static void zoom(sp_editor *editor, void *state, int quarters)
{
    (void)state;
    editor->settings.scale = quarters == 0 ? 0 : sp_clamp(sp_gui_scale() + quarters / 4.0, 0.75, 4);
}

static void reset_layout(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    const sp_editor_settings *usual = sp_editor_settings_type.defaults;
    editor->settings.left = usual->left;
    editor->settings.right = usual->right;
    editor->settings.bottom = usual->bottom;
}

static void fill_screen(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    sp_window_toggle_full_screen(*editor->desc.window);
}

static const sp_editor_action actions[] = {
    {"View", "Larger Interface", "Ctrl+=", .run = zoom, .parameter = 1, .starts_group = true},
    {"View", "Smaller Interface", "Ctrl+-", .run = zoom, .parameter = -1},
    {"View", "Interface to Suit the Screen", "Ctrl+0", .run = zoom},
    {"View", "Reset Layout", .run = reset_layout},
    {"View", "Full Screen", "F11", .run = fill_screen},
    {0},
};

const sp_panel sp_view_actions_panel = {"View", .dock = SP_DOCK_NONE, .actions = actions};
