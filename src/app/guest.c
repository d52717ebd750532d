#include "app/guest.h"

#include "app/console.h"
#include "core/system.h"
#include "platform/pacer.h"

typedef struct sp_guest {
    sp_console console;
    bool has_devices, is_paused;
    sp_lodging lodging;
    sp_pacer pacer;
    double time; ///< Of the last turn.
} sp_guest;

static void hold_devices(sp_game *game, bool holds)
{
    sp_guest *guest = game->guest;
    if (holds && !guest->has_devices) {
        sp_console_init(&guest->console, game, NULL);
        sp_devices_lodge(guest->console.devices, &guest->lodging);
    } else if (!holds && guest->has_devices) {
        sp_console_deinit(&guest->console);
    }
    guest->has_devices = holds;
}

static void run_ticks(sp_game *game, const sp_game_turn *turn, double seconds)
{
    sp_guest *guest = game->guest;
    for (int due = sp_pacer_advance(&guest->pacer, seconds); due > 0 && !game->has_quit; due--) {
        sp_input devices = guest->has_devices ? sp_console_take(&guest->console, due) : (sp_input){0};
        devices.pointer_px = sp_vec2_sub(devices.pointer_px, turn->corner);
        devices.window_px = turn->size;
        sp_input input = sp_game_add_held(game, &devices);
        sp_game_step_with(game, &input);
    }
}

void sp_guest_run(sp_game *game, sp_game_turn *turn)
{
    if (!game->guest) {
        game->guest = sp_new(sp_guest);
        *game->guest = (sp_guest){.is_paused = true, .pacer = {.tick_seconds = SP_TICK_SECONDS}};
    }
    sp_guest *guest = game->guest;
    double seconds = guest->is_paused ? SP_TICK_SECONDS : sp_time_now() - guest->time;
    guest->time = sp_time_now();
    guest->is_paused = turn->is_paused;
    guest->lodging = (sp_lodging){turn->corner, turn->size};
    hold_devices(game, turn->has_devices && !turn->is_paused);
    bool goes_on = !guest->has_devices || sp_console_poll(&guest->console);
    if (turn->is_paused) {
        sp_audio_set_user_volumes(game->audio, (sp_user_volumes){0});
    } else {
        sp_console_set_volumes(game);
        run_ticks(game, turn, seconds);
    }
    turn->alpha = turn->is_paused ? 1 : sp_pacer_alpha(&guest->pacer);
    sp_audio_update(game->audio, game->world, turn->alpha, turn->is_paused ? 0 : seconds);
    hold_devices(game, guest->has_devices && !guest->lodging.is_interrupted);
    turn->has_devices = guest->has_devices;
    turn->has_quit = !goes_on || game->has_quit;
}

void sp_guest_stop(sp_game *game)
{
    if (game && game->guest) {
        hold_devices(game, false);
        free(game->guest);
    }
    sp_game_destroy(game);
}
