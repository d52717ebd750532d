/// A window with an OpenGL 4.5 core context. With no display it is the same window, unseen.
#pragma once

#include "core/error.h"

typedef struct sp_window_desc {
    const char *title;
    int width, height;
    bool unseen; ///< Use no display even if there is one.
    bool vsync;
    bool fits_display; ///< It is made smaller if need be.
} sp_window_desc;

typedef struct sp_window sp_window;

/// Makes the context current. Unless `unseen` is set, it fails when there is no display to show the window on.
sp_window *sp_window_create(const sp_window_desc *desc, sp_error *err);
void sp_window_destroy(sp_window *window);

/// In pixels.
void sp_window_size(const sp_window *window, int *width, int *height);

/// To that size, or as near as its display has room for, and centres it.
void sp_window_resize(sp_window *window, int width, int height);

void sp_window_set_title(sp_window *window, const char *title);

/// Shows what was drawn to the window's framebuffer.
void sp_window_swap(sp_window *window);

bool sp_window_is_full_screen(const sp_window *window);
void sp_window_toggle_full_screen(sp_window *window);

/// The seconds between two pictures on the window's display.
double sp_window_refresh_period(const sp_window *window);

/// Whether this process could show a window at all.
bool sp_display_exists(void);
