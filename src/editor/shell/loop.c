// The window's life. It sleeps until there is an event or a panel wants a frame.
#include "editor/shell/shell.h"

#include "core/system.h"
#include "editor/console/log_book.h"
#include "editor/files/dialog.h"
#include "editor/launcher/launcher.h"
#include "editor/shell/handshake.h"
#include "render/gl/program.h"
#include "render/gl/quads.h"
#include "render/gl/target.h"

enum {
    /// Frames that follow a command at once, so that what is shown is its outcome.
    MOST_FOLLOWING_FRAMES = 2,
};

static const double seconds_between_updates = 0.5;
static const double tooltip_seconds = 0.5;
static const sp_vec2 first_size = {1440, 860};

bool sp_editor_open(sp_editor *editor, const char *path, sp_error *err)
{
    sp_document *document = path ? sp_document_open(&editor->desc.host, path, err) : NULL;
    if (path && !document) {
        return false;
    }
    sp_file_dialog_close(editor);
    sp_panels_close(editor);
    sp_document_close(editor->document);
    editor->document = document;
    editor->lends_input = false;
    if (document) {
        sp_panels_open(editor);
        sp_launcher_note_project(editor);
        sp_settings_save(editor); // So that the launcher has it even after a crash.
    }
    sp_editor_wake(editor, 0);
    return true;
}

static void take_events(sp_editor *editor, double longest_wait)
{
    double wait = fmin(editor->next_frame - sp_time_now(), fmin(longest_wait, seconds_between_updates));
    for (sp_desk_event event; !editor->lends_input && sp_desk_wait(*editor->desc.window, wait, &event); wait = 0) {
        sp_editor_wake(editor, 0);
        if (event.kind == SP_DESK_DROP) {
            sp_array_push(&editor->dropped_files, event.text);
        } else if (event.kind == SP_DESK_CLOSE) {
            editor->is_asked_to_close = true;
        } else if (event.kind == SP_DESK_END) {
            editor->is_done = true;
        } else {
            sp_gui_hear(editor->gui, &event);
        }
    }
}

/// An error shows in the status bar too, since the console is often behind another tab.
static void follow_log(sp_editor *editor)
{
    char *error = NULL;
    if (sp_log_book_has_news(editor->log, &error)) {
        sp_editor_wake(editor, 0);
    }
    if (error) {
        sp_status_set(editor, SP_TONE_ERROR, error);
    }
}

static void update(sp_editor *editor)
{
    sp_document *document = editor->document;
    if (document && sp_time_now() - editor->last_reload >= seconds_between_updates) {
        editor->last_reload = sp_time_now();
        if (sp_document_reload(document)) {
            sp_editor_wake(editor, 0);
        }
    }
    for (size_t i = 0; i < editor->panels.count; i++) {
        const sp_open_panel *open = &editor->panels.items[i];
        if (open->panel->update) {
            open->panel->update(editor, open->state);
        }
    }
    sp_errands_run(editor);
    SP_EACH (char *, path, &editor->dropped_files) {
        free(*path);
    }
    editor->dropped_files.count = 0;
    editor->is_done = editor->is_done || editor->is_asked_to_close;
    follow_log(editor);
}

static void build_frame(sp_editor *editor)
{
    sp_arena_reset(&editor->arena);
    double scale = editor->settings.scale;
    sp_gui_set_scale(editor->gui, scale > 0 ? fmax(scale, 0.5) : sp_desk_density(*editor->desc.window));
    sp_gui_begin_frame(editor->gui, editor->document != NULL);
    if (editor->document) {
        sp_document_settle(editor->document);
        sp_shell_draw(editor);
    } else {
        sp_launcher_draw(editor);
    }
    sp_file_dialog_draw(editor);
    sp_gui_end_frame(editor->gui);
}

static void show_frame(sp_editor *editor)
{
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        if (open->was_drawn && open->panel->render) {
            open->panel->render(editor, open->state);
        }
    }
    int width = 0;
    int height = 0;
    sp_window_size(*editor->desc.window, &width, &height);
    sp_gpu_layer_draw_into(&(sp_gpu_layer){width, height});
    sp_gpu_clear(0, 0, 0);
    sp_gpu_program_use(&(sp_gpu_program){0}); // ImGui puts the current one back, even if that has been deleted.
    sp_gui_draw(editor->gui);
    sp_window_swap(*editor->desc.window);
}

/// The frame that is shown must be the last built, with no command after it: that might free a texture that it uses.
static void play_frames(sp_editor *editor)
{
    bool had_events = sp_gui_has_backlog(editor->gui);
    bool is_last = false;
    for (int following = 0; !is_last; following += !sp_gui_has_backlog(editor->gui)) {
        editor->next_frame = INFINITY;
        build_frame(editor);
        is_last =
            !sp_gui_has_backlog(editor->gui) && (editor->errands.count == 0 || following >= MOST_FOLLOWING_FRAMES);
        if (is_last) {
            show_frame(editor);
        }
        sp_errands_run(editor);
        if (editor->document && !sp_gui_is_busy()) {
            editor->gesture = sp_document_new_gesture(editor->document);
        }
    }
    if (sp_gui_is_busy() || had_events) {
        sp_editor_wake(editor, sp_gui_is_busy() ? sp_window_refresh_period(*editor->desc.window) / 2 : tooltip_seconds);
    }
}

static bool open_window(sp_editor *editor, sp_error *err)
{
    const sp_editor_desc *given = &editor->desc;
    sp_window_desc desc = {"Sprawl", given->width > 0 ? given->width : editor->settings.width,
                           given->height > 0 ? given->height : editor->settings.height, .vsync = true,
                           .fits_display = true};
    bool is_new = desc.width <= 0 || desc.height <= 0;
    desc.width = is_new ? (int)first_size.x : desc.width;
    desc.height = is_new ? (int)first_size.y : desc.height;
    *given->window = sp_window_create(&desc, err);
    double density = *given->window ? sp_desk_density(*given->window) : 1;
    if (is_new && density > 1) {
        sp_window_resize(*given->window, (int)(density * first_size.x), (int)(density * first_size.y));
    }
    return *given->window != NULL;
}

static void run(sp_editor *editor)
{
    // The first frame only measures what the second lays out by.
    build_frame(editor);
    sp_handshake handshake = sp_handshake_make();
    while (!editor->is_done) {
        take_events(editor, sp_handshake_turn(&handshake, editor));
        update(editor);
        if (editor->next_frame <= sp_time_now()) {
            play_frames(editor);
            editor->is_done = editor->is_done || editor->desc.shows_one_frame;
        }
    }
    sp_handshake_deinit(&handshake);
    sp_window_size(*editor->desc.window, &editor->settings.width, &editor->settings.height);
}

bool sp_editor_launch(const sp_editor_desc *desc, sp_error *err)
{
    sp_editor editor = {*desc, .log = sp_log_book_create()};
    sp_settings_load(&editor);
    bool ok = open_window(&editor, err);
    if (ok) {
        editor.gui = sp_gui_create(*desc->window);
        ok = sp_editor_open(&editor, desc->path, err);
    }
    if (ok) {
        run(&editor);
        sp_editor_open(&editor, NULL, NULL);
        sp_settings_save(&editor);
    }
    sp_launcher_close(&editor);
    sp_gui_destroy(editor.gui);
    sp_log_book_destroy(editor.log);
    sp_object_deinit(&sp_editor_settings_type, &editor.settings);
    sp_array_deinit(&editor.errands);
    sp_array_deinit(&editor.dropped_files);
    sp_arena_deinit(&editor.arena);
    free(editor.settings_as_read);
    free(editor.status);
    return ok;
}
