/// Where the Create menu puts things.
#pragma once

#include "editor/editor.h"

/// The viewport keeps this at the point that it looks at.
sp_vec3 *sp_editor_creation_point(const sp_editor *editor);
