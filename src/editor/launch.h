/// Starting the editor.
#pragma once

#include "edit/host.h"
#include "platform/window.h"

typedef struct sp_editor_desc {
    sp_edit_host host;
    sp_window **window;   ///< Where the host keeps the window that its games draw in. The editor opens it.
    const char *path;     ///< A project or a scene; with NULL, the launcher shows.
    int width, height;    ///< 0 for the size that it last had.
    bool shows_one_frame; ///< And ends, remembering nothing.

    const char *const *templates; ///< Their names, ending in NULL.

    /// `is_plain` asks for a city without the demo game.
    bool (*make_project)(const char *folder, int template, bool is_plain, uint64_t seed, sp_error *err);
} sp_editor_desc;

/// Returns once the window has been closed.
bool sp_editor_launch(const sp_editor_desc *desc, sp_error *err);
