/// What the window shows while no project is open.
#pragma once

#include "editor/editor.h"

void sp_launcher_draw(sp_editor *editor);

/// Puts the open project first among the recent ones.
void sp_launcher_note_project(sp_editor *editor);

/// Frees what it holds, if anything.
void sp_launcher_close(sp_editor *editor);
