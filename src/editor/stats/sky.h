/// The control for the hour and the weather.
#pragma once

#include "editor/editor.h"

/// A button for the menu bar, with its popup.
void sp_sky_control_draw(sp_editor *editor);
