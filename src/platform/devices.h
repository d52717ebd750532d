/// Turns the keyboard, the mouse and gamepads into one sp_input a tick.
#pragma once

#include "platform/input_map.h"
#include "platform/window.h"

typedef struct sp_devices_desc {
    sp_window *window;       ///< Borrowed.
    const sp_input_map *map; ///< Borrowed.
    double dead_zone;        ///< The share of a stick's travel that counts as rest; below 1.
    double mouse_scale;
    bool *debug_switch; ///< Borrowed; F3 flips it. May be NULL.
} sp_devices_desc;

typedef struct sp_devices sp_devices;

/// The mouse starts free. F11 and Alt+Enter switch to full screen and back.
sp_devices *sp_devices_create(const sp_devices_desc *desc);
void sp_devices_destroy(sp_devices *devices);

/// The part of an editor's window that a game plays in.
typedef struct sp_lodging {
    sp_vec2 corner, size;

    /// Polling sets this, and stops, at an event that is the editor's, which it leaves in the queue: F1, F5 to F8, F11,
    /// a click outside with a free mouse, or the closing of the window.
    bool is_interrupted;
} sp_lodging;

/// Borrows it.
void sp_devices_lodge(sp_devices *devices, sp_lodging *lodging);

/// A captured mouse is hidden, and gives sp_input.look_px; a free one gives pointer_px.
void sp_devices_capture_mouse(sp_devices *devices, bool captured);

/// Replaces the description's `mouse_scale`. Inverting turns looking up and down round, by mouse and by stick.
void sp_devices_set_look(sp_devices *devices, double mouse_scale, bool inverted);

/// While the devices listen, they give no actions. The first key, button or trigger that is pressed is kept for
/// sp_devices_heard, and reaches the game only as a press of MenuBack.
void sp_devices_listen(sp_devices *devices, bool listens);

typedef enum sp_hearing {
    SP_HEARD_NOTHING,
    SP_HEARD_CONTROL,
    SP_HEARD_ERASE, ///< Backspace or Delete.
} sp_hearing;

/// Tells of each press once. Escape is heard as nothing.
sp_hearing sp_devices_heard(sp_devices *devices, sp_binding *control);

/// Takes in what has happened since the last call. Returns false once the user has asked to quit.
bool sp_devices_poll(sp_devices *devices);

/// The input for the next tick, when `ticks_due` (at least 1, this one included) are to run before the next poll.
/// The mouse's movement is shared among them, and every press is seen by some tick, however brief it was.
sp_input sp_devices_take(sp_devices *devices, int ticks_due);
