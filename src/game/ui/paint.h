/// How the elements look.
#pragma once

#include "game/ui/state.h"

/// Adds the boxes' strokes to the UI pass.
void sp_ui_paint(sp_world *world, const sp_ui *ui);
