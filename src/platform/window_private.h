/// The inside of a window, for the files of platform/ alone.
#pragma once

#include "platform/window.h"

#include <SDL.h>

struct sp_window {
    SDL_Window *handle;
    SDL_GLContext context;
};
