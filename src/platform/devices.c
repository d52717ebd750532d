#include "platform/devices.h"

#include "core/memory.h"
#include "platform/gamepads.h"

enum {
    MOUSE_BUTTON_COUNT = SDL_BUTTON_X2 + 1,
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES,
    FIRST_PAD_BUTTON = FIRST_MOUSE_BUTTON + MOUSE_BUTTON_COUNT,
    BUTTON_COUNT = FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    MAX_WAITING_PRESSES = 4,
};

typedef struct button {
    bool down;           ///< In the user's hand.
    bool shown_down;     ///< To the simulation.
    int waiting_presses; ///< That no tick has seen yet.
} button;

struct sp_devices {
    sp_devices_desc desc;
    sp_gamepads pads;
    button buttons[BUTTON_COUNT];
    sp_vec2 mouse_px;
    bool mouse_captured;
    bool mouse_settled; ///< The first movement after a capture is the pointer's jump into the window.
};

static void capture_mouse(sp_devices *devices, bool captured)
{
    // Where the system refuses, movement still arrives while the pointer is over the window.
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    devices->mouse_captured = captured;
    devices->mouse_settled = false;
}

sp_devices *sp_devices_create(const sp_devices_desc *desc)
{
    sp_devices *devices = sp_new(sp_devices);
    devices->desc = *desc;
    sp_gamepads_init(&devices->pads);
    SDL_StopTextInput(); // Or an input method would swallow held keys.
    capture_mouse(devices, true);
    return devices;
}

void sp_devices_destroy(sp_devices *devices)
{
    if (devices) {
        capture_mouse(devices, false);
        sp_gamepads_deinit(&devices->pads);
        free(devices);
    }
}

static void set_button(button *b, bool down)
{
    if (down && !b->down && b->waiting_presses < MAX_WAITING_PRESSES) {
        b->waiting_presses++;
    }
    b->down = down;
}

static bool is_quit_key(const SDL_KeyboardEvent *event)
{
    return event->keysym.sym == SDLK_q && (event->keysym.mod & KMOD_CTRL);
}

static void handle_key(sp_devices *devices, const SDL_KeyboardEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    SDL_Scancode code = event->keysym.scancode;
    if (event->repeat || code >= SDL_NUM_SCANCODES) {
        return;
    }
    if (down && (code == SDL_SCANCODE_F11 || (code == SDL_SCANCODE_RETURN && (event->keysym.mod & KMOD_ALT)))) {
        sp_window_toggle_full_screen(devices->desc.window);
        return;
    }
    if (down && code == SDL_SCANCODE_F3 && devices->desc.debug_switch) {
        *devices->desc.debug_switch = !*devices->desc.debug_switch;
    }
    if (down && code == SDL_SCANCODE_ESCAPE) {
        capture_mouse(devices, false);
    }
    set_button(&devices->buttons[code], down);
}

static void handle_mouse_button(sp_devices *devices, const SDL_MouseButtonEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    if (down && !devices->mouse_captured) {
        capture_mouse(devices, true); // This click is for the window, not for the game.
    } else if (event->button < MOUSE_BUTTON_COUNT) {
        set_button(&devices->buttons[FIRST_MOUSE_BUTTON + event->button], down);
    }
}

static void handle_mouse_motion(sp_devices *devices, const SDL_MouseMotionEvent *event)
{
    if (devices->mouse_captured && devices->mouse_settled) {
        devices->mouse_px.x += event->xrel * devices->desc.mouse_scale;
        devices->mouse_px.y -= event->yrel * devices->desc.mouse_scale;
    }
    devices->mouse_settled = true;
}

/// SDL itself sends the releases when the window loses focus or a pad is pulled out.
static void handle(sp_devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(devices, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_mouse_button(devices, &event->button);
        break;
    case SDL_MOUSEMOTION:
        handle_mouse_motion(devices, &event->motion);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
            set_button(&devices->buttons[FIRST_PAD_BUTTON + event->cbutton.button],
                       event->cbutton.state == SDL_PRESSED);
        }
        break;
    default:
        sp_gamepads_handle(&devices->pads, event);
    }
}

bool sp_devices_poll(sp_devices *devices)
{
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        quit = quit || event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && is_quit_key(&event.key));
        handle(devices, &event);
    }
    return !quit;
}

/// A button changes once a tick at most, so two quick presses reach the game as down, up, down.
static void advance_button(button *b)
{
    if (b->shown_down) {
        b->shown_down = b->down && b->waiting_presses == 0;
    } else if (b->waiting_presses > 0) {
        b->shown_down = true;
        b->waiting_presses--;
    }
}

static double read_control(const sp_devices *devices, const sp_binding *binding)
{
    switch (binding->kind) {
    case SP_CONTROL_KEY:
        return devices->buttons[binding->code].shown_down;
    case SP_CONTROL_MOUSE_BUTTON:
        return devices->buttons[FIRST_MOUSE_BUTTON + binding->code].shown_down;
    case SP_CONTROL_PAD_BUTTON:
        return devices->buttons[FIRST_PAD_BUTTON + binding->code].shown_down;
    default:
        return sp_gamepads_axis(&devices->pads, binding->code, devices->desc.dead_zone);
    }
}

sp_input sp_devices_take(sp_devices *devices, int ticks_due)
{
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        advance_button(&devices->buttons[i]);
    }
    sp_input input = {.look_px = {devices->mouse_px.x / ticks_due, devices->mouse_px.y / ticks_due}};
    devices->mouse_px.x -= input.look_px.x;
    devices->mouse_px.y -= input.look_px.y;
    SP_EACH (const sp_binding, binding, &devices->desc.map->bindings) {
        input.actions[binding->action] += binding->sign * read_control(devices, binding);
    }
    for (size_t action = 0; action < SP_MAX_ACTIONS; action++) {
        input.actions[action] = sp_action_clamp((sp_action)action, input.actions[action]);
    }
    return input;
}
