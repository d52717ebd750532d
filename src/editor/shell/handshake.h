/// Lets a test know when its input has been shown, however slow the machine. With SPRAWL_WIDGET_MAP set, it makes the
/// file MAP.wait once it has sent the input, and the editor deletes that when a frame has followed.
#pragma once

#include "editor/editor.h"

typedef struct sp_handshake {
    char *path; ///< NULL unless a test is at work.
    int turns;  ///< Of the loop, since the file was seen.
} sp_handshake;

sp_handshake sp_handshake_make(void);

/// Once before each turn of the loop. Returns how long that turn may wait for events.
double sp_handshake_turn(sp_handshake *handshake, sp_editor *editor);

void sp_handshake_deinit(sp_handshake *handshake);
