/// What a text editor of our own needs of Dear ImGui, beyond gui.h.
#pragma once

#include "editor/ui/gui.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Whether the current area has the keyboard. If so, it counts as a text field in the next frame, and shortcuts wait.
/// With `takes`, it gets the keyboard unless a popup is open.
bool sp_gui_claim_keys(bool takes);

/// Whether the last click was in the current area or one inside it, and no popup is open.
bool sp_gui_is_in_focus(void);

/// In this frame; "" if there is none.
const char *sp_gui_typed_text(void);

/// As sp_gui_shortcut, whatever has the keyboard. It repeats.
bool sp_gui_chord(const char *chord);

/// The sideways wheel, or with Shift the other.
double sp_gui_wheel_across(void);

/// The one character that `text` starts with.
void sp_gui_draw_letter(sp_vec2 corner, sp_color color, const char *text);

/// Wrapped, and cut off at the box.
void sp_gui_draw_paragraph(sp_gui_box box, sp_color color, const char *text);

#ifdef __cplusplus
}
#endif
