/// Exporting the game from the editor.
#pragma once

#include "editor/editor.h"

extern const sp_panel sp_exporting_panel;

/// An action that asks for the folder, unless an export is under way. Any panel may have it.
void sp_exporting_ask(sp_editor *editor, void *state, int parameter);
