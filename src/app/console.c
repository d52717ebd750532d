#include "app/console.h"

#include "app/menus/menus.h"
#include "game/ui/ui.h"

void sp_console_init(sp_console *console, sp_game *game, sp_window *window)
{
    *console = (sp_console){.game = game, .window = window};
    console->devices = sp_devices_create(&(sp_devices_desc){
        .window = window,
        .map = &game->preferences.map,
        .dead_zone = game->project->manifest.settings.dead_zone,
        .debug_switch = &game->screen_desc.shows_physics,
    });
}

void sp_console_deinit(sp_console *console)
{
    sp_devices_destroy(console->devices);
    sp_preferences_save(&console->game->preferences);
}

/// The preference follows the window too, which F11 may have changed.
static void follow_full_screen(sp_console *console)
{
    bool *wanted = &console->game->preferences.choices.full_screen;
    if (*wanted != console->was_full_screen && *wanted != sp_window_is_full_screen(console->window)) {
        sp_window_toggle_full_screen(console->window);
    }
    *wanted = console->was_full_screen = sp_window_is_full_screen(console->window);
}

void sp_console_set_volumes(sp_game *game)
{
    const sp_choices *choices = &game->preferences.choices;
    sp_audio_set_user_volumes(game->audio,
                              (sp_user_volumes){choices->master_volume, choices->sfx_volume, choices->music_volume,
                                                choices->voice_volume, choices->ambiance_volume});
}

bool sp_console_poll(sp_console *console)
{
    sp_game *game = console->game;
    const sp_choices *choices = &game->preferences.choices;
    sp_console_set_volumes(game);
    sp_devices_set_look(console->devices, game->project->config.defaults.sensitivity / 100 * choices->mouse_sensitivity,
                        choices->inverts_look);
    sp_devices_capture_mouse(console->devices, !sp_ui_wants_pointer(game->world));
    sp_devices_listen(console->devices, sp_menus_listen(game));
    bool goes_on = sp_devices_poll(console->devices);
    sp_binding control;
    sp_hearing hearing = sp_devices_heard(console->devices, &control);
    sp_menus_hear(game, hearing, &control);
    if (console->window) {
        follow_full_screen(console);
    }
    return goes_on;
}

sp_input sp_console_take(sp_console *console, int ticks_due)
{
    sp_devices_listen(console->devices, sp_menus_listen(console->game));
    return sp_devices_take(console->devices, ticks_due);
}
