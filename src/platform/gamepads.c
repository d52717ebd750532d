#include "platform/gamepads.h"

#include "core/log.h"
#include "core/math.h"

/// Worn triggers do not quite return to rest.
#define TRIGGER_SLACK 0.02

void sp_gamepads_init(sp_gamepads *pads)
{
    // Pads that are already there are announced by the same event as those that come later.
    *pads = (sp_gamepads){.started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0};
    if (!pads->started) {
        sp_log_warn("INPUTS", "gamepads will not work: %s", SDL_GetError());
    }
}

void sp_gamepads_deinit(sp_gamepads *pads)
{
    SP_EACH (SDL_GameController *, pad, &pads->open) {
        SDL_GameControllerClose(*pad);
    }
    sp_array_deinit(&pads->open);
    if (pads->started) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

static void close_unplugged(sp_gamepads *pads)
{
    for (size_t i = pads->open.count; i-- > 0;) {
        if (!SDL_GameControllerGetAttached(pads->open.items[i])) {
            SDL_GameControllerClose(pads->open.items[i]);
            sp_array_erase(&pads->open, i, 1);
        }
    }
}

void sp_gamepads_handle(sp_gamepads *pads, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        close_unplugged(pads);
    }
    SDL_GameController *pad =
        event->type == SDL_CONTROLLERDEVICEADDED ? SDL_GameControllerOpen(event->cdevice.which) : NULL;
    if (pad) {
        sp_array_push(&pads->open, pad);
    }
}

static double raw_axis(SDL_GameController *pad, SDL_GameControllerAxis axis)
{
    return sp_clamp(SDL_GameControllerGetAxis(pad, axis) / (double)SDL_JOYSTICK_AXIS_MAX, -1, 1);
}

/// The dead zone is a disc, so that a stick near an axis is not snapped on to it.
static sp_vec2 read_stick(SDL_GameController *pad, SDL_GameControllerAxis x_axis, double dead_zone)
{
    sp_vec2 stick = {raw_axis(pad, x_axis), -raw_axis(pad, x_axis + 1)};
    double reach = hypot(stick.x, stick.y);
    double scale = reach > dead_zone ? (fmin(reach, 1) - dead_zone) / (1 - dead_zone) / reach : 0;
    return (sp_vec2){stick.x * scale, stick.y * scale};
}

static double read_axis(SDL_GameController *pad, SDL_GameControllerAxis axis, double dead_zone)
{
    switch (axis) {
    case SDL_CONTROLLER_AXIS_LEFTX:
    case SDL_CONTROLLER_AXIS_RIGHTX:
        return read_stick(pad, axis, dead_zone).x;
    case SDL_CONTROLLER_AXIS_LEFTY:
    case SDL_CONTROLLER_AXIS_RIGHTY:
        return read_stick(pad, axis - 1, dead_zone).y;
    default:
        return raw_axis(pad, axis) > TRIGGER_SLACK ? raw_axis(pad, axis) : 0;
    }
}

double sp_gamepads_axis(const sp_gamepads *pads, SDL_GameControllerAxis axis, double dead_zone)
{
    double furthest = 0;
    SP_EACH (SDL_GameController *const, pad, &pads->open) {
        double value = read_axis(*pad, axis, dead_zone);
        furthest = fabs(value) > fabs(furthest) ? value : furthest;
    }
    return furthest;
}
