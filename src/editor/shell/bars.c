// The menu bar with its buttons, the status bar, and shortcuts.
#include "editor/shell/shell.h"

#include "core/path.h"
#include "core/system.h"
#include "editor/stats/sky.h"

#include <string.h>

static const double status_height = 26;
static const double status_seconds = 8;

static const char *const menus[] = {"File", "Edit", "Create", "View", "Tools", "Play", "Help"};

/// A text field has no use for these, so they take what has been typed, and then do their work.
static const char *const chords_that_leave_fields[] = {"Ctrl+S", "Ctrl+P", "Ctrl+Q", "F5"};

bool sp_action_is_enabled(const sp_editor *editor, const sp_open_panel *owner, const sp_editor_action *action)
{
    return !action->is_enabled || action->is_enabled(editor, owner->state, action->parameter);
}

void sp_action_start(sp_editor *editor, const sp_open_panel *owner, const sp_editor_action *action)
{
    if (action->command) {
        sp_editor_ask(editor, action->command, SP_EMPTY_TABLE, 0);
    } else {
        sp_editor_later(editor, action->run, owner->state, action->parameter);
    }
}

void sp_editor_start_action(sp_editor *editor, const char *title)
{
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        for (const sp_editor_action *action = open->panel->actions; action && action->title; action++) {
            if (strcmp(action->title, title) == 0 && sp_action_is_enabled(editor, open, action)) {
                sp_action_start(editor, open, action);
                return;
            }
        }
    }
}

static const char *title_of(sp_editor *editor, const sp_editor_action *action)
{
    const char *step = NULL;
    if (strcmp(sp_or_empty(action->command), "edit.undo") == 0) {
        step = sp_document_undo_title(editor->document);
    } else if (strcmp(sp_or_empty(action->command), "edit.redo") == 0) {
        step = sp_document_redo_title(editor->document);
    }
    return step ? sp_editor_format(editor, "%s %.*s##%s", action->title, (int)strcspn(step, "#"), step, action->title)
                : action->title;
}

void sp_menu_draw(sp_editor *editor, const char *menu)
{
    bool is_empty = true;
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        for (const sp_editor_action *action = open->panel->actions; action && action->title; action++) {
            if (strcmp(sp_or_empty(action->menu), menu) != 0) {
                continue;
            }
            if (action->starts_group && !is_empty) {
                sp_gui_separator();
            }
            is_empty = false;
            bool is_checked = action->is_checked && action->is_checked(editor, open->state, action->parameter);
            if (sp_gui_menu_item(title_of(editor, action), action->shortcut, is_checked,
                                 sp_action_is_enabled(editor, open, action))) {
                sp_action_start(editor, open, action);
            }
        }
    }
}

static void take_shortcuts(sp_editor *editor)
{
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        for (const sp_editor_action *action = open->panel->actions; action && action->title; action++) {
            if (action->shortcut && sp_gui_shortcut(action->shortcut, action->repeats) &&
                sp_action_is_enabled(editor, open, action)) {
                sp_action_start(editor, open, action);
            }
        }
    }
}

static void draw_buttons(sp_editor *editor)
{
    const sp_document *document = editor->document;
    bool plays = document->play != NULL;
    if (sp_gui_tool(plays ? SP_ICON_STOP : SP_ICON_PLAY, plays ? "Stop" : "Play scene", plays)) {
        sp_editor_start_action(editor, plays ? "Stop" : "Start");
    }
    sp_gui_push_disabled(!plays);
    if (sp_gui_tool(SP_ICON_PAUSE, "Pause", document->is_paused)) {
        sp_editor_ask(editor, "play.pause", SP_TABLE(&editor->arena, {"paused", sp_value_bool(!document->is_paused)}),
                      0);
    }
    sp_gui_pop_disabled();
    if (sp_gui_tool(SP_ICON_STEP, "Step", false)) {
        sp_editor_ask(editor, "play.step", SP_EMPTY_TABLE, 0);
    }
    if (sp_gui_tool(SP_ICON_CODE, "Open the Lua Pipeline", false)) {
        sp_editor_start_action(editor, "Lua Pipeline");
    }
    if (sp_gui_tool(SP_ICON_GAMEPAD, "Export the game", false)) {
        sp_editor_start_action(editor, "Export Game...");
    }
}

static const char *scene_title(sp_editor *editor)
{
    const sp_document *document = editor->document;
    const char *project = sp_or_empty(document->project->manifest.name);
    const char *mark = sp_document_is_saved_in_part(document) ? " * (saved in part)" : " *";
    return sp_editor_format(editor, "%s%s%s%s", project, project[0] ? " / " : "",
                            document->path ? sp_path_name(document->path) : "Untitled",
                            sp_document_has_changes(document) ? mark : "");
}

static void draw_menu_bar(sp_editor *editor, double width)
{
    for (size_t i = 0; i < SP_COUNT(menus); i++) {
        if (sp_gui_begin_menu(menus[i])) {
            sp_menu_draw(editor, menus[i]);
            sp_gui_end_menu();
        }
    }
    sp_gui_set_pen((sp_vec2){fmax(sp_gui_pen().x, width / 2 - 50), sp_gui_pen().y});
    draw_buttons(editor);
    sp_sky_control_draw(editor);
    const char *title = scene_title(editor);
    sp_gui_set_pen((sp_vec2){fmax(sp_gui_pen().x, width - sp_gui_text_width(title) - 8), sp_gui_pen().y});
    sp_gui_text(SP_TONE_DIM, title);
    sp_window_set_title(*editor->desc.window, sp_editor_format(editor, "%s - Sprawl", title));
}

static void draw_status_bar(sp_editor *editor, double width)
{
    const sp_document *document = editor->document;
    const char *summary = "";
    if (document->play) {
        summary = document->is_paused ? "Paused. Edits show the next time that you play." : "Playing";
    } else if (document->selection.count > 0) {
        summary = sp_editor_format(editor, "%zu selected", document->selection.count);
    }
    sp_vec2 at = {sp_gui_pen().x + 8, sp_gui_pen().y + 5};
    double room = width - sp_gui_text_width(summary) - 16;
    sp_gui_draw_text((sp_vec2){at.x + room, at.y}, sp_gui_color(SP_TONE_DIM), summary, 0);
    double seconds_left = editor->status_time + status_seconds - sp_time_now();
    if (editor->status && seconds_left > 0) {
        sp_gui_caption(editor->status_tone, "", 1);
        sp_gui_name_item(editor->status);
        sp_gui_draw_text(at, sp_gui_color(editor->status_tone), editor->status, fmax(room - 16, 1));
        sp_editor_wake(editor, seconds_left);
    }
}

void sp_shell_draw(sp_editor *editor)
{
    sp_vec2 room = sp_gui_room();
    bool had_popup = sp_gui_has_popup();
    editor->holds_shortcuts = false;
    for (size_t i = 0; !had_popup && i < SP_COUNT(chords_that_leave_fields); i++) {
        sp_gui_leave_field_on(chords_that_leave_fields[i]);
    }
    SP_EACH (sp_open_panel, open, &editor->panels) {
        open->was_drawn = open->panel->dock == SP_DOCK_NONE;
    }
    if (sp_gui_begin_menu_bar()) {
        draw_menu_bar(editor, room.x);
        sp_gui_end_menu_bar();
    }
    sp_docks_draw(editor, (sp_vec2){room.x, room.y - status_height});
    draw_status_bar(editor, room.x);
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        if (open->panel->dock == SP_DOCK_NONE && open->panel->draw) {
            open->panel->draw(editor, open->state);
        }
    }
    if (!had_popup && !editor->holds_shortcuts) {
        take_shortcuts(editor);
    }
}
