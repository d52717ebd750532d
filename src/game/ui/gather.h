/// Finding the elements that are shown.
#pragma once

#include "game/ui/state.h"

/// Replaces the boxes, all but their sizes and places, and finds the menu.
void sp_ui_gather(sp_world *world, sp_ui *ui);
