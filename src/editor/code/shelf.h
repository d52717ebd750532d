/// The files of code that are open, for whichever editor shows them. Unsaved text lasts while its tab is closed.
#pragma once

#include "editor/code/api.h"
#include "editor/code/drafts.h"
#include "editor/editor.h"

/// NULL if it is not open. The pointer lasts until the next update.
sp_code_file *sp_shelf_find(const sp_editor *editor, const char *path);

/// The same, but it opens the file if need be.
sp_code_file *sp_shelf_open(sp_editor *editor, const char *path, sp_error *err);

const sp_code_files *sp_shelf_files(const sp_editor *editor);
const sp_api *sp_shelf_api(const sp_editor *editor);

/// Saves it and reloads the scripts, or says why not. Not for `draw`.
bool sp_shelf_save(sp_editor *editor, sp_code_file *file);
bool sp_shelf_save_all(sp_editor *editor, sp_code_language language);

/// An action that starts the game, with the code that is on show: what is unsaved is saved first.
void sp_shelf_play(sp_editor *editor, void *state, int parameter);

/// For a tab: a dot while a file in that language is unsaved.
const char *sp_shelf_badge(const sp_editor *editor, sp_code_language language, sp_gui_tone *tone);

/// Call it before leaving the project. If there is unsaved code it returns true and asks; unless that is cancelled,
/// `again` is then called, and its call to this returns false.
bool sp_shelf_asks_first(sp_editor *editor, void (*again)(sp_editor *editor, void *state, int parameter), void *state,
                         int parameter);

#define SP_DIRTY_MARK "\u2022"
