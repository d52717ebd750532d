/// Choosing a file or a folder.
#pragma once

#include "editor/editor.h"

typedef enum sp_file_dialog_kind {
    SP_DIALOG_OPEN,
    SP_DIALOG_SAVE, ///< It asks before it gives a file that exists.
    SP_DIALOG_FOLDER,
} sp_file_dialog_kind;

/// `folder` and `name` are copied, and may be NULL; the rest must last.
typedef struct sp_file_dialog_desc {
    sp_file_dialog_kind kind;
    const char *title, *verb;
    const char *folder, *name;
    bool (*accepts)(const char *path);
    const char *extension; ///< Added to a name to save under that is not accepted.

    /// Runs between frames, with an absolute path; not at all if the user cancels.
    void (*chosen)(sp_editor *editor, void *state, const char *path);
    void *state;
} sp_file_dialog_desc;

/// In place of any that is open.
void sp_file_dialog_open(sp_editor *editor, const sp_file_dialog_desc *desc);

/// For the shell.
void sp_file_dialog_draw(sp_editor *editor);

/// From when it is asked for until it is a popup.
bool sp_file_dialog_is_opening(const sp_editor *editor);
void sp_file_dialog_close(sp_editor *editor);
