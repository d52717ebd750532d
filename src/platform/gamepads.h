/// All connected gamepads, read as one. For platform/ alone.
#pragma once

#include "core/array.h"

#include <SDL.h>
#include <stdbool.h>

typedef struct sp_gamepads {
    SP_ARRAY(SDL_GameController *) open;
    bool started;
} sp_gamepads;

void sp_gamepads_init(sp_gamepads *pads);
void sp_gamepads_deinit(sp_gamepads *pads);

/// Follows pads as they are plugged in and pulled out.
void sp_gamepads_handle(sp_gamepads *pads, const SDL_Event *event);

/// The furthest that any pad has moved the axis: 0..1 for a trigger; -1..1 for a stick, with up positive.
/// A stick reads 0 within `dead_zone` of its centre, and rises smoothly from there.
double sp_gamepads_axis(const sp_gamepads *pads, SDL_GameControllerAxis axis, double dead_zone);
