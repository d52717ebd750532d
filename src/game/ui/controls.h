/// Working a control, whatever the device.
#pragma once

#include "game/ui/state.h"

/// Presses a button, switches a toggle, or takes a choice on to its next name.
void sp_ui_activate(sp_world *world, sp_ui *ui, const sp_ui_box *box);

/// One step right (1) or left (-1). A choice goes round.
void sp_ui_slider_nudge(sp_world *world, sp_ui *ui, const sp_ui_box *box, int way);

/// Puts the knob at a share of its track.
void sp_ui_slider_drag(sp_world *world, sp_ui *ui, const sp_ui_box *box, double share);

/// From 0 to 1.
double sp_ui_slider_share(const sp_ui_slider *slider);

/// A position among the names, of which there must be one.
size_t sp_ui_slider_choice(const sp_ui_slider *slider);

/// Returns whether the list moved.
bool sp_ui_scroll_by(sp_ui_box *box, double distance);
