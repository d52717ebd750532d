/// Which control the keys and the gamepad work.
#pragma once

#include "game/ui/state.h"

/// After laying out: sees that a control of the menu has the focus if any can. It may lay out again.
void sp_ui_settle_focus(sp_world *world, sp_ui *ui);

/// The player moves it to a control.
void sp_ui_give_focus(sp_world *world, sp_ui *ui, const sp_ui_box *box);

/// The player moves it right or down (1), or back (-1). With no control that way a list scrolls; or else, if `wraps`,
/// the focus comes round from the other side.
void sp_ui_move_focus(sp_world *world, sp_ui *ui, sp_ui_axis axis, int way, bool wraps);
