#include "platform/devices.h"

#include "core/memory.h"
#include "platform/gamepads.h"

enum {
    MOUSE_BUTTON_COUNT = SDL_BUTTON_X2 + 1,
    FIRST_MOUSE_BUTTON = SDL_NUM_SCANCODES,
    FIRST_PAD_BUTTON = FIRST_MOUSE_BUTTON + MOUSE_BUTTON_COUNT,
    BUTTON_COUNT = FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    MAX_WAITING_PRESSES = 4,
    MAX_WAITING_NOTCHES = 8,
};

typedef struct button {
    bool down;           ///< In the user's hand.
    bool shown_down;     ///< To the simulation.
    int waiting_presses; ///< That no tick has seen yet.
} button;

struct sp_devices {
    sp_devices_desc desc;
    sp_lodging *lodging; ///< Or NULL.
    sp_gamepads pads;
    button buttons[BUTTON_COUNT];
    sp_vec2 mouse_px, pointer_px;
    int wheel_notches; ///< That no tick has seen yet.
    bool look_inverted;
    bool mouse_captured;
    bool mouse_settled; ///< The first movement after a capture is the pointer's jump into the window.

    bool listens, has_heard;
    sp_hearing hearing;
    sp_binding heard;
    bool triggers_down[2];
};

void sp_devices_capture_mouse(sp_devices *devices, bool captured)
{
    if (captured == devices->mouse_captured) {
        return;
    }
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
    return devices;
}

void sp_devices_destroy(sp_devices *devices)
{
    if (devices) {
        sp_devices_capture_mouse(devices, false);
        sp_gamepads_deinit(&devices->pads);
        free(devices);
    }
}

void sp_devices_set_look(sp_devices *devices, double mouse_scale, bool inverted)
{
    devices->desc.mouse_scale = mouse_scale;
    devices->look_inverted = inverted;
}

void sp_devices_listen(sp_devices *devices, bool listens)
{
    devices->has_heard = devices->has_heard && listens;
    devices->listens = listens;
}

sp_hearing sp_devices_heard(sp_devices *devices, sp_binding *control)
{
    sp_hearing hearing = devices->hearing;
    devices->hearing = SP_HEARD_NOTHING;
    *control = devices->heard;
    return hearing;
}

static sp_hearing hearing_of_key(SDL_Scancode code)
{
    if (code == SDL_SCANCODE_BACKSPACE || code == SDL_SCANCODE_DELETE) {
        return SP_HEARD_ERASE;
    }
    // A key with no name of its own could not be written to a file.
    bool has_name = code != SDL_SCANCODE_UNKNOWN && SDL_GetScancodeFromName(SDL_GetScancodeName(code)) == code;
    return has_name && code != SDL_SCANCODE_ESCAPE ? SP_HEARD_CONTROL : SP_HEARD_NOTHING;
}

/// Returns whether the press is kept from the game.
static bool hear(sp_devices *devices, sp_control_kind kind, int code)
{
    if (devices->listens && !devices->has_heard) {
        devices->has_heard = true;
        devices->hearing = kind == SP_CONTROL_KEY ? hearing_of_key((SDL_Scancode)code) : SP_HEARD_CONTROL;
        devices->heard = (sp_binding){.kind = kind, .code = code, .sign = 1};
    }
    return devices->listens;
}

static void hear_triggers(sp_devices *devices)
{
    for (int i = 0; i < 2; i++) {
        bool down = sp_gamepads_axis(&devices->pads, SDL_CONTROLLER_AXIS_TRIGGERLEFT + i, 0) >= 0.5;
        if (down && !devices->triggers_down[i]) {
            hear(devices, SP_CONTROL_PAD_AXIS, SDL_CONTROLLER_AXIS_TRIGGERLEFT + i);
        }
        devices->triggers_down[i] = down;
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
    if (down && !devices->lodging &&
        (code == SDL_SCANCODE_F11 || (code == SDL_SCANCODE_RETURN && (event->keysym.mod & KMOD_ALT)))) {
        sp_window_toggle_full_screen(devices->desc.window);
        return;
    }
    if (down && code == SDL_SCANCODE_F3 && devices->desc.debug_switch) {
        *devices->desc.debug_switch = !*devices->desc.debug_switch;
    }
    set_button(&devices->buttons[code], down && !hear(devices, SP_CONTROL_KEY, (int)code));
}

static void handle_mouse_button(sp_devices *devices, const SDL_MouseButtonEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    if (!devices->mouse_captured) {
        devices->pointer_px = (sp_vec2){event->x, event->y};
    }
    if (event->button >= SDL_BUTTON_LEFT && event->button < MOUSE_BUTTON_COUNT) {
        set_button(&devices->buttons[FIRST_MOUSE_BUTTON + event->button],
                   down && !hear(devices, SP_CONTROL_MOUSE_BUTTON, event->button));
    }
}

static void handle_mouse_motion(sp_devices *devices, const SDL_MouseMotionEvent *event)
{
    if (devices->mouse_captured && devices->mouse_settled) {
        devices->mouse_px.x += event->xrel * devices->desc.mouse_scale;
        devices->mouse_px.y -= event->yrel * devices->desc.mouse_scale;
    }
    // A pointer that only appears, as when a menu opens, must not take the focus from the keys.
    if (!devices->mouse_captured && (event->xrel != 0 || event->yrel != 0)) {
        devices->pointer_px = (sp_vec2){event->x, event->y};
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
    case SDL_MOUSEWHEEL:
        devices->wheel_notches =
            (int)sp_clamp((double)devices->wheel_notches + event->wheel.y, -MAX_WAITING_NOTCHES, MAX_WAITING_NOTCHES);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
            set_button(&devices->buttons[FIRST_PAD_BUTTON + event->cbutton.button],
                       event->cbutton.state == SDL_PRESSED &&
                           !hear(devices, SP_CONTROL_PAD_BUTTON, event->cbutton.button));
        }
        break;
    default:
        sp_gamepads_handle(&devices->pads, event);
    }
}

void sp_devices_lodge(sp_devices *devices, sp_lodging *lodging)
{
    devices->lodging = lodging;
}

static bool is_for_editor(const sp_devices *devices, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN) {
        SDL_Scancode code = event->key.keysym.scancode;
        return !event->key.repeat && (code == SDL_SCANCODE_F1 || code == SDL_SCANCODE_F11 ||
                                      (code >= SDL_SCANCODE_F5 && code <= SDL_SCANCODE_F8));
    }
    if (event->type == SDL_MOUSEBUTTONDOWN && !devices->mouse_captured) {
        const sp_lodging *lodging = devices->lodging;
        sp_vec2 at = {event->button.x - lodging->corner.x, event->button.y - lodging->corner.y};
        return at.x < 0 || at.y < 0 || at.x >= lodging->size.x || at.y >= lodging->size.y;
    }
    return event->type == SDL_QUIT || (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE);
}

static bool take_event(sp_devices *devices, SDL_Event *event)
{
    if (!devices->lodging) {
        return SDL_PollEvent(event);
    }
    SDL_PumpEvents();
    if (SDL_PeepEvents(event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) != 1) {
        return false;
    }
    devices->lodging->is_interrupted = is_for_editor(devices, event);
    return !devices->lodging->is_interrupted &&
           SDL_PeepEvents(event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
}

bool sp_devices_poll(sp_devices *devices)
{
    bool quit = false;
    for (SDL_Event event; take_event(devices, &event);) {
        quit = quit || event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && is_quit_key(&event.key));
        handle(devices, &event);
    }
    hear_triggers(devices);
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

static void take_mouse(sp_devices *devices, int ticks_due, sp_input *input)
{
    input->look_px = (sp_vec2){devices->mouse_px.x / ticks_due, devices->mouse_px.y / ticks_due};
    devices->mouse_px.x -= input->look_px.x;
    devices->mouse_px.y -= input->look_px.y;
    input->pointer_px = devices->pointer_px;
    int notch = (devices->wheel_notches > 0) - (devices->wheel_notches < 0);
    devices->wheel_notches -= notch;
    input->actions[SP_ACTION_MENU_WHEEL] = notch;
}

static void take_actions(const sp_devices *devices, sp_input *input)
{
    SP_EACH (const sp_binding, binding, &devices->desc.map->bindings) {
        input->actions[binding->action] += binding->sign * read_control(devices, binding);
    }
    for (size_t action = 0; action < SP_MAX_ACTIONS; action++) {
        input->actions[action] = sp_action_clamp((sp_action)action, input->actions[action]);
    }
}

sp_input sp_devices_take(sp_devices *devices, int ticks_due)
{
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        advance_button(&devices->buttons[i]);
    }
    sp_input input = {0};
    take_mouse(devices, ticks_due, &input);
    if (devices->listens) {
        input.actions[SP_ACTION_MENU_BACK] = devices->has_heard;
    } else {
        take_actions(devices, &input);
    }
    if (devices->look_inverted) {
        input.look_px.y = -input.look_px.y;
        input.actions[SP_ACTION_LOOK_Y] = -input.actions[SP_ACTION_LOOK_Y];
    }
    if (devices->desc.window) {
        int width = 0;
        int height = 0;
        sp_window_size(devices->desc.window, &width, &height);
        input.window_px = (sp_vec2){width, height};
    }
    return input;
}
