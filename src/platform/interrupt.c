#include "platform/interrupt.h"

#include <SDL.h>

void sp_interrupt_watch_begin(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "0");
    SDL_InitSubSystem(SDL_INIT_EVENTS);
}

void sp_interrupt_watch_end(void)
{
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
}

bool sp_interrupt_requested(void)
{
    return SDL_QuitRequested();
}
