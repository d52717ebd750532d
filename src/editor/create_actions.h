/// Where the Create menu puts things.
#pragma once

#include "editor/editor.h"

/// The viewport keeps this at the point that it looks at.
sp_vec3 *sp_editor_creation_point(const sp_editor *editor);

/// Puts one of the project's files there after this frame; or, unless `entity` is 0, on that or below it.
void sp_editor_ask_to_place(sp_editor *editor, const char *path, sp_id entity);
