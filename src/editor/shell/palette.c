// The command palette: every action and editor script, by a few letters of its name.
#include "editor/panels.h"

#include "core/file.h"
#include "editor/search.h"
#include "editor/shell/shell.h"

#include <string.h>

#define TITLE "Command Palette"

typedef struct palette {
    bool opens;
    sp_chooser chooser;
    sp_names scripts;
} palette;

static void open_palette(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    palette *p = state;
    p->opens = true;
    sp_names_deinit(&p->scripts);
    sp_folder_find(editor->document->project->root, "editor", ".lua", &p->scripts);
}

static void offer_actions(sp_editor *editor, palette *p, const sp_open_panel *open)
{
    for (const sp_editor_action *action = open->panel->actions; action && action->title; action++) {
        const char *text =
            sp_editor_format(editor, "%s: %s", action->menu ? action->menu : open->panel->name, action->title);
        const char *keys = action->shortcut;
        if (keys && action[1].shortcut && strcmp(action[1].title, action->title) == 0) {
            action++; // The same action, under a second shortcut.
            keys = sp_editor_format(editor, "%s or %s", keys, action->shortcut);
        }
        if (sp_action_is_enabled(editor, open, action) && sp_search_matches(p->chooser.query, text) &&
            sp_chooser_offer(&p->chooser, text, keys)) {
            sp_action_start(editor, open, action);
        }
    }
    const char *text = sp_editor_format(editor, "Show: %s", open->panel->name);
    if (open->panel->dock != SP_DOCK_NONE && sp_search_matches(p->chooser.query, text) &&
        sp_chooser_offer(&p->chooser, text, NULL)) {
        sp_editor_show(editor, open->panel);
    }
}

static void offer_all(sp_editor *editor, palette *p)
{
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        offer_actions(editor, p, open);
    }
    SP_EACH (char *, path, &p->scripts) {
        const char *text = sp_editor_format(editor, "Run: %s", *path);
        if (sp_search_matches(p->chooser.query, text) && sp_chooser_offer(&p->chooser, text, NULL)) {
            sp_editor_ask(editor, "script.run", SP_TABLE(&editor->arena, {"path", sp_value_text(*path)}), 0);
        }
    }
}

static void draw(sp_editor *editor, void *state)
{
    palette *p = state;
    if (p->opens) {
        sp_gui_open_popup(TITLE);
        p->opens = false;
    }
    if (!sp_gui_begin_dialog(TITLE, (sp_vec2){520, 420})) {
        return;
    }
    sp_chooser_begin(&p->chooser, "Type a command");
    if (sp_gui_key_pressed("Escape")) {
        sp_gui_close_popup();
    }
    if (sp_gui_begin_area("actions", (sp_vec2){0}, SP_AREA_PADDED)) {
        offer_all(editor, p);
        sp_gui_end_area();
    }
    sp_gui_end_popup();
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    palette *p = state;
    free(p->chooser.query);
    sp_names_deinit(&p->scripts);
}

static const sp_editor_action actions[] = {{"View", TITLE, "Ctrl+P", .run = open_palette}, {0}};

const sp_panel sp_palette_panel = {"Palette",        .dock = SP_DOCK_NONE, .state.size = sizeof(palette),
                                   .deinit = deinit, .draw = draw,         .actions = actions};
