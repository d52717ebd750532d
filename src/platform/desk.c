#include "platform/desk.h"

#include "core/disk.h"
#include "core/file.h"
#include "core/math.h"
#include "core/memory.h"
#include "platform/window_private.h"

static const double ordinary_dpi = 96;

static sp_vec2 in_pixels(const sp_window *window, int x, int y)
{
    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(window->handle, &points, NULL);
    SDL_GL_GetDrawableSize(window->handle, &pixels, NULL);
    double scale = points > 0 ? (double)pixels / points : 1;
    return (sp_vec2){x * scale, y * scale};
}

static sp_desk_event of_key(const SDL_KeyboardEvent *key)
{
    int place = key->keysym.scancode < SDL_NUM_SCANCODES ? (int)key->keysym.scancode : 0;
    SDL_Keycode symbol = key->keysym.sym;
    bool is_letter = symbol >= SDLK_a && symbol <= SDLK_z;
    return (sp_desk_event){SP_DESK_KEY, key->state == SDL_PRESSED, .place = place,
                           .key = is_letter ? SDL_SCANCODE_A + (symbol - SDLK_a) : place};
}

static sp_desk_event of_button(const sp_window *window, const SDL_MouseButtonEvent *button)
{
    if (button->button > SDL_BUTTON_RIGHT) {
        return (sp_desk_event){SP_DESK_REDRAW};
    }
    int number = button->button == SDL_BUTTON_LEFT ? 0 : button->button == SDL_BUTTON_RIGHT ? 1 : 2;
    return (sp_desk_event){SP_DESK_BUTTON, button->state == SDL_PRESSED, number,
                           .amount = in_pixels(window, button->x, button->y)};
}

static sp_desk_event translate(const sp_window *window, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event->key.repeat ? (sp_desk_event){SP_DESK_REDRAW} : of_key(&event->key);
    case SDL_TEXTINPUT:
        return (sp_desk_event){SP_DESK_TEXT, .text = sp_strdup(event->text.text)};
    case SDL_MOUSEMOTION:
        return (sp_desk_event){SP_DESK_MOTION, .amount = in_pixels(window, event->motion.x, event->motion.y)};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return of_button(window, &event->button);
    case SDL_MOUSEWHEEL:
        return (sp_desk_event){SP_DESK_WHEEL, .amount = {event->wheel.x, event->wheel.y}};
    case SDL_DROPFILE: {
        sp_desk_event drop = {SP_DESK_DROP, .text = sp_path_from_system(event->drop.file)};
        SDL_free(event->drop.file);
        return drop;
    }
    case SDL_WINDOWEVENT:
        return (sp_desk_event){event->window.event == SDL_WINDOWEVENT_CLOSE ? SP_DESK_CLOSE : SP_DESK_REDRAW};
    case SDL_QUIT:
        return (sp_desk_event){SP_DESK_END};
    default:
        return (sp_desk_event){SP_DESK_REDRAW};
    }
}

bool sp_desk_wait(sp_window *window, double seconds, sp_desk_event *event)
{
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_Event found;
    if (!(seconds > 0 ? SDL_WaitEventTimeout(&found, (int)ceil(1000 * seconds)) : SDL_PollEvent(&found))) {
        return false;
    }
    *event = translate(window, &found);
    event->seconds = found.common.timestamp / 1000.0;
    return true;
}

int sp_key_named(const char *name)
{
    return (int)SDL_GetScancodeFromName(name);
}

char *sp_clipboard_get(void)
{
    char *text = SDL_GetClipboardText();
    char *copy = sp_strdup(text);
    SDL_free(text);
    return copy;
}

void sp_clipboard_set(const char *text)
{
    SDL_SetClipboardText(text);
}

bool sp_desk_open_file(const char *path, sp_error *err)
{
    char *whole = sp_file_real_path(path);
    bool ok = whole && SDL_OpenURL(whole) == 0; // It starts with a slash, and so is taken for no option.
    free(whole);
    return ok || sp_fail(err, SP_ERR_UNSUPPORTED, "%s: the desktop has no program to open it with", path);
}

void sp_desk_set_cursor(sp_cursor cursor)
{
    static const SDL_SystemCursor shapes[] = {SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_IBEAM,
                                              SDL_SYSTEM_CURSOR_SIZEWE, SDL_SYSTEM_CURSOR_SIZENS,
                                              SDL_SYSTEM_CURSOR_HAND};
    SDL_Cursor *old = SDL_GetCursor();
    SDL_Cursor *fresh = SDL_CreateSystemCursor(shapes[cursor]);
    if (fresh) {
        SDL_SetCursor(fresh);
        SDL_FreeCursor(old); // It leaves the default one alone.
    }
}

void sp_desk_take_text(bool takes)
{
    if (takes && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!takes) {
        SDL_StopTextInput();
    }
}

double sp_desk_density(const sp_window *window)
{
    double stated = SDL_atof(SDL_getenv("GDK_SCALE") ? SDL_getenv("GDK_SCALE") : "0");
    float dpi = 0;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window->handle), NULL, &dpi, NULL);
    // In halves, and rounded down a little, since a small screen is also held nearer.
    double measured = floor(2 * dpi / ordinary_dpi + 0.1) / 2;
    return sp_clamp(fmax(stated > 0 ? stated : measured, in_pixels(window, 1, 1).x), 1, 4);
}
