/// Working the UI with the mouse.
#pragma once

#include "game/ui/state.h"

/// Returns whether a click has just come down on the UI.
bool sp_ui_follow_pointer(sp_world *world, sp_ui *ui, const sp_input *input, const sp_input *previous);
