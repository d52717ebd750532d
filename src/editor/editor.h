/// The editor's window, as its panels see it. A panel reads the document, and changes it only by asking for commands.
#pragma once

#include "edit/command.h"
#include "editor/launch.h"
#include "editor/ui/gui.h"
#include "reflect/table.h"

typedef struct sp_editor sp_editor;

/// What can be dragged between panels, and the bytes that go with each.
#define SP_DRAG_ENTITY "entity" ///< An sp_id. If that is selected, the whole selection is meant.
#define SP_DRAG_ASSET "asset"   ///< A path inside the project, with its NUL.

/// Something that a menu, a shortcut and the palette all offer. It runs between frames.
typedef struct sp_editor_action {
    const char *menu; ///< Such as "File"; or NULL for the palette alone.
    const char *title;
    const char *shortcut; ///< A chord, as for sp_gui_shortcut; or NULL.
    const char *command;  ///< Run with no arguments, in place of `run`.
    void (*run)(sp_editor *editor, void *state, int parameter);
    int parameter;
    bool starts_group;
    bool repeats;                                                                  ///< While its shortcut is held.
    bool (*is_enabled)(const sp_editor *editor, const void *state, int parameter); ///< Either may be NULL.
    bool (*is_checked)(const sp_editor *editor, const void *state, int parameter);
} sp_editor_action;

typedef enum sp_dock {
    SP_DOCK_LEFT,
    SP_DOCK_MIDDLE,
    SP_DOCK_RIGHT,
    SP_DOCK_BOTTOM,
    SP_DOCK_NONE, ///< It has no tab, and is drawn in every frame: for dialogs, and for what has only actions.
} sp_dock;

/// Each document gets a new state for it. Every function may be NULL.
typedef struct sp_panel {
    const char *name, *icon;
    sp_dock dock;

    /// Its state: zeroed, or from the type's defaults. The fields that the type lists are remembered between runs.
    sp_type state;
    void (*init)(sp_editor *editor, void *state);
    void (*deinit)(sp_editor *editor, void *state);

    /// Lays out its widgets, in an area with no padding that does not scroll. Many frames are never shown.
    void (*draw)(sp_editor *editor, void *state);

    /// Between frames, seen or not, and at least twice a second. It may run commands.
    void (*update)(sp_editor *editor, void *state);

    /// Just before a frame in which it was drawn is shown: the time to fill the textures that it has used.
    void (*render)(sp_editor *editor, void *state);

    const sp_editor_action *actions; ///< Ends with a zeroed one.

    /// A few letters for its tab while another is in front; or NULL.
    const char *(*badge)(sp_editor *editor, sp_gui_tone *tone);

    /// A specialist editor has a tab only from when it is shown until that is closed. Each dock but the middle one has
    /// room for one.
    bool is_specialist;
    const struct sp_view_tool *tool; ///< See editor/view_tool.h.
} sp_panel;

typedef struct sp_open_panel {
    const sp_panel *panel;
    void *state;
    bool was_drawn;
    uint64_t turn; ///< Rises each time that a tab is shown. A specialist with 0 has none, unless it is in front.
} sp_open_panel;

typedef struct sp_editor_settings {
    int version;
    double scale; ///< 0 follows the screen.
    int width, height;
    double left, right, bottom; ///< Of the docks, in points.
    char *tabs[SP_DOCK_NONE];
    char *working_folder;
    SP_ARRAY(char *) recent_projects; ///< Newest first.
    sp_value *panels;
} sp_editor_settings;

struct sp_editor {
    sp_editor_desc desc;
    sp_gui *gui;
    sp_editor_settings settings;
    sp_document *document; ///< NULL while the launcher shows.
    SP_ARRAY(sp_open_panel) panels;
    sp_arena arena; ///< Emptied after each frame's requests have run.

    /// The same for as long as a key or button stays down; ask with it, and a drag is one step.
    uint64_t gesture;

    /// While a panel sets this, as the viewport does for a game that is played, the window's events are all its own.
    bool lends_input;
    bool holds_shortcuts;     ///< In this frame: the keys mean something else, as while the camera flies.
    bool middle_fills_window; ///< The panel in the middle sets this in each frame, to have the other docks' room.

    SP_ARRAY(char *) dropped_files; ///< On the window, since the last update.
    bool is_asked_to_close;         ///< By its close button; a panel may clear it, to ask about changes first.
    bool is_done;

    // The shell's own.
    SP_ARRAY(struct sp_errand) errands;
    double next_frame, last_reload;
    char *status;
    sp_gui_tone status_tone;
    double status_time;
    struct sp_log_book *log;
    struct sp_launcher *launcher;
    struct sp_file_dialog *file_dialog;
    sp_value *settings_as_read;
};

/// Runs a command after this frame. The arguments must last until then, as those in `editor->arena` do.
/// If it fails, the status bar and the console say why.
void sp_editor_ask(sp_editor *editor, const char *command, sp_value arguments, uint64_t gesture);

/// sp_editor_ask for the two commonest commands. `mode` is that of selection.set.
void sp_editor_ask_to_set(sp_editor *editor, sp_id id, const char *path, sp_value value, uint64_t gesture);
void sp_editor_ask_to_select(sp_editor *editor, sp_value entities, const char *mode);

/// sp_editor_ask at once, which is not for `draw`. `result`, in `editor->arena`, may be NULL.
bool sp_editor_run(sp_editor *editor, const char *command, sp_value arguments, sp_value *result);

/// Calls a function after this frame.
void sp_editor_later(sp_editor *editor, void (*run)(sp_editor *editor, void *state, int parameter), void *state,
                     int parameter);

/// Starts any panel's action by its title, if there is one and it is enabled.
void sp_editor_start_action(sp_editor *editor, const char *title);

/// Shows a line in the status bar for a while, and logs it unless it is plain.
void sp_editor_say(sp_editor *editor, sp_gui_tone tone, const char *format, ...) SP_PRINTF(3, 4);

/// Asks for a frame within this many seconds. There is one after each event and command, and otherwise none.
void sp_editor_wake(sp_editor *editor, double seconds);

/// Text that lasts as long as `editor->arena`'s contents.
const char *sp_editor_format(sp_editor *editor, const char *format, ...) SP_PRINTF(2, 3);

/// A list of one id, for a command's `entities`.
sp_value sp_editor_one(sp_editor *editor, sp_id id);

void *sp_editor_state(const sp_editor *editor, const sp_panel *panel);

/// Brings its tab to the front.
void sp_editor_show(sp_editor *editor, const sp_panel *panel);
bool sp_editor_is_in_front(const sp_editor *editor, const sp_panel *panel);

/// An action that shows the panel whose own it is: {"Tools", "Road Editor", .run = sp_editor_show_own}.
void sp_editor_show_own(sp_editor *editor, void *state, int parameter);

/// Closes the document, with no question, and opens another; with NULL, the launcher. Not for `draw`, nor for an
/// action to go on after: every panel's state is freed. On failure nothing changes.
bool sp_editor_open(sp_editor *editor, const char *path, sp_error *err);

/// For an action's `is_enabled`.
bool sp_editor_has_selection(const sp_editor *editor, const void *state, int parameter);
