/// What the window shows while no project is open.
#pragma once

#include "editor/editor.h"

void sp_launcher_draw(sp_editor *editor);

/// Frees what it holds, if anything; the next draw looks for projects afresh.
void sp_launcher_close(sp_editor *editor);

/// Puts the open project first among the recent ones.
void sp_launcher_note_project(sp_editor *editor);

/// Keeps the open project's last picture, if it has one, to show it by.
void sp_launcher_take_thumbnail(sp_editor *editor);

/// Names a project's folder among the user's data, whatever path it is reached by.
uint64_t sp_project_key(const char *root);
