/// Giving each element its rectangle.
#pragma once

#include "game/ui/state.h"

/// Replaces the boxes. It changes no component.
void sp_ui_lay_out(sp_world *world, sp_ui *ui);
