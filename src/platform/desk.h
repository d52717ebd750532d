/// The desktop as a tool sees it: events one by one, the clipboard, the cursor and the screen's density.
/// Games use platform/devices.h in its place. A window must be open.
#pragma once

#include "platform/window.h"

enum {
    SP_KEY_COUNT = 512,
};

typedef enum sp_desk_event_kind {
    SP_DESK_REDRAW, ///< Anything else that concerns the window.
    SP_DESK_KEY,
    SP_DESK_TEXT,
    SP_DESK_MOTION,
    SP_DESK_BUTTON,
    SP_DESK_WHEEL,
    SP_DESK_DROP,  ///< Of a file on the window.
    SP_DESK_CLOSE, ///< By the window's own button.
    SP_DESK_END,   ///< The program is told to end, as by SIGTERM.
} sp_desk_event_kind;

typedef struct sp_desk_event {
    sp_desk_event_kind kind;
    bool is_down;
    int button;     ///< 0 is left, 1 right and 2 middle.
    int place;      ///< Of a key on the keyboard.
    int key;        ///< The place of the key that has the same symbol on a US keyboard.
    sp_vec2 amount; ///< The pointer's place in the window's pixels, or the wheel's notches.
    char *text;     ///< What was typed, or a dropped file's path. The caller frees it.
    double seconds; ///< When it happened, on a clock of its own.
} sp_desk_event;

/// False if there was none within that time.
bool sp_desk_wait(sp_window *window, double seconds, sp_desk_event *event);

/// A key's place by its name, such as "W", "Left Shift" or "PageUp"; 0 if there is none.
int sp_key_named(const char *name);

/// The caller frees it.
char *sp_clipboard_get(void);
void sp_clipboard_set(const char *text);

/// Hands a file to the program that the desktop has for its kind.
bool sp_desk_open_file(const char *path, sp_error *err);

typedef enum sp_cursor {
    SP_CURSOR_ARROW,
    SP_CURSOR_TEXT,
    SP_CURSOR_ACROSS,
    SP_CURSOR_UP_AND_DOWN,
    SP_CURSOR_HAND,
} sp_cursor;

void sp_desk_set_cursor(sp_cursor cursor);

/// Whether keys also give SP_DESK_TEXT.
void sp_desk_take_text(bool takes);

/// How many pixels suit one of an ordinary screen's: 1, 1.5, 2 and so on.
double sp_desk_density(const sp_window *window);
