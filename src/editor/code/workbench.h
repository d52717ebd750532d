/// What the Lua and the C editors share around the code itself: the list of files, and the bar of the one in hand.
#pragma once

#include "core/file.h"
#include "editor/code/view.h"

/// A heading in the list. A file goes under the first that fits it.
typedef struct sp_code_group {
    const char *title;
    const char *folder; ///< "" for anywhere.
    const char *kind;   ///< For script.create; or NULL if none can be made here.
} sp_code_group;

typedef struct sp_workbench {
    const sp_code_group *groups; ///< Ends with a zeroed one.
    sp_code_language language;
    void (*has_made)(sp_editor *editor, const char *kind, const char *name); ///< A new file. It may be NULL.
    char *path;                                                              ///< Of the file in hand; or NULL.
    char *fault;                                                             ///< Why that cannot be opened.
    bool fills_window;
    sp_code_view view;

    sp_names paths;
    double listed_time;
    uint64_t listed_revision;

    /// The dialog that asks for a name, for a new file of this kind or else for `subject`.
    const char *title, *kind;
    char *subject, *name, *refusal;
    bool name_wants_keys;
} sp_workbench;

void sp_workbench_deinit(sp_workbench *bench);
void sp_workbench_update(sp_editor *editor, sp_workbench *bench);

/// Takes a file in hand. NULL if it cannot be opened.
sp_code_file *sp_workbench_open(sp_editor *editor, sp_workbench *bench, const char *path);

/// The left column, with its menu and its dialog. The pen is left to the right of it.
void sp_workbench_draw_list(sp_editor *editor, sp_workbench *bench);

/// Asks for the name of a new file.
void sp_workbench_start_new(sp_workbench *bench, const char *kind);

/// Ends the current row with the file's name and buttons, leaving `spare` points, and takes Ctrl+S.
void sp_workbench_draw_tools(sp_editor *editor, sp_workbench *bench, sp_code_file *file, double spare);

/// A row that says so if the file has changed on disk.
void sp_workbench_draw_notice(sp_editor *editor, sp_workbench *bench, sp_code_file *file);
