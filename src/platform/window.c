#include "platform/window.h"

#include "core/host.h"
#include "core/library.h"
#include "core/memory.h"
#include "core/text.h"
#include "platform/window_private.h"

static bool open_video(bool unseen, sp_error *err)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (unseen) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    bool opened = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (!opened) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "cannot start video: %s", SDL_GetError());
    }
    // With no display, SDL falls back on a driver that shows nothing, and does not say so.
    if (!unseen && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return sp_fail(err, SP_ERR_UNSUPPORTED, "there is no display to open a window on");
    }
    return true;
}

/// Once Mesa's driver is unloaded, the leak checker reports all that it held, and cannot tell whose it was.
static void keep_driver_for_leak_check(void)
{
#ifdef __SANITIZE_ADDRESS__
    sp_library_keep("libgallium_dri.so");
#endif
}

sp_window *sp_window_create(const sp_window_desc *desc, sp_error *err)
{
    if (!open_video(desc->unseen, err)) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    sp_window *window = sp_new(sp_window);
    window->handle = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, desc->width,
                                      desc->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (window->handle && desc->fits_display) {
        sp_window_resize(window, desc->width, desc->height);
    }
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context) {
        sp_error_set(err, SP_ERR_UNSUPPORTED, "cannot open a window with OpenGL 4.5: %s", SDL_GetError());
        sp_window_destroy(window);
        return NULL;
    }
    keep_driver_for_leak_check();
    SDL_GL_SetSwapInterval(desc->vsync ? 1 : 0);
    return window;
}

void sp_window_destroy(sp_window *window)
{
    if (!window) {
        return;
    }
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(window);
}

void sp_window_size(const sp_window *window, int *width, int *height)
{
    SDL_GL_GetDrawableSize(window->handle, width, height);
}

void sp_window_resize(sp_window *window, int width, int height)
{
    SDL_Rect room = {0, 0, width, height};
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->handle), &room);
    SDL_SetWindowSize(window->handle, SDL_min(width, room.w), SDL_min(height, room.h));
    SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

void sp_window_set_title(sp_window *window, const char *title)
{
    if (SDL_strcmp(title, SDL_GetWindowTitle(window->handle)) != 0) {
        SDL_SetWindowTitle(window->handle, title);
    }
}

void sp_window_swap(sp_window *window)
{
    SDL_GL_SwapWindow(window->handle);
}

bool sp_window_is_full_screen(const sp_window *window)
{
    return (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
}

void sp_window_toggle_full_screen(sp_window *window)
{
    SDL_SetWindowFullscreen(window->handle, sp_window_is_full_screen(window) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

double sp_window_refresh_period(const sp_window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

bool sp_display_exists(void)
{
    const char *driver = SDL_getenv("SDL_VIDEODRIVER");
    if (driver && (SDL_strcasecmp(driver, "offscreen") == 0 || SDL_strcasecmp(driver, "dummy") == 0)) {
        return false;
    }
    return !sp_is_empty(driver) || sp_host_has_desktop();
}
