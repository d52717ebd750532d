/// New, Open, Save and Quit, none of which drops changes without asking.
#pragma once

#include "editor/editor.h"

/// `path` is absolute, or from the project's folder. It may be called from `draw`.
void sp_editor_open_scene(sp_editor *editor, const char *path);
