#include "app/loop.h"

#include "app/console.h"
#include "app/features.h"
#include "app/viewer.h"
#include "core/log.h"
#include "core/system.h"
#include "ecs/worlds.h"
#include "platform/interrupt.h"
#include "platform/pacer.h"

enum {
    TICKS_BETWEEN_INTERRUPT_CHECKS = 16,
};

#define SECONDS_BETWEEN_RELOADS 0.5

static bool is_over(const sp_loop *loop)
{
    sp_script_state script = sp_scripts_main_state(loop->game->scripts);
    return loop->interrupted || loop->game->has_quit || loop->ticks == loop->tick_limit ||
           script == SP_SCRIPT_RETURNED || script == SP_SCRIPT_FAILED ||
           (loop->replay && loop->ticks == sp_replay_ticks(loop->replay));
}

static bool note_state(sp_loop *loop, sp_error *err)
{
    if (loop->recording) {
        sp_replay_record(loop->recording, loop->game);
    }
    return !loop->replay || sp_replay_check(loop->replay, loop->game, err);
}

static bool step(sp_loop *loop, const sp_input *devices, sp_error *err)
{
    sp_input input =
        loop->replay ? sp_replay_next_input(loop->replay, loop->game) : sp_game_add_held(loop->game, devices);
    sp_game_step_with(loop->game, &input);
    loop->ticks++;
    return note_state(loop, err);
}

static void reload_now_and_then(sp_loop *loop)
{
    if (!loop->reloads || sp_time_now() - loop->last_reload < SECONDS_BETWEEN_RELOADS) {
        return;
    }
    int changed = sp_game_reload_scripts(loop->game);
    if (changed > 0) {
        sp_log_info("LUA", "%d %s changed", changed, changed == 1 ? "file has" : "files have");
    }
    // An unseen run must give the same result whatever an artist saves meanwhile.
    changed = loop->game->screen_desc.seen ? sp_assets_reload_in_background(loop->game->assets) : 0;
    if (changed > 0) {
        sp_log_info("ASSET", "%d %s changed", changed, changed == 1 ? "asset has" : "assets have");
        sp_viewer_drop_clip(loop->game->viewer, loop->game->world);
        SP_EACH_WORLD (world, loop->game->world) {
            sp_features_refresh(world); // Before any script can read a posture of the old model.
        }
    }
    if (loop->game->screen_desc.seen && sp_game_reload_shaders(loop->game)) {
        sp_log_info("SHADER", "the shaders have changed");
    }
    loop->last_reload = sp_time_now();
}

static bool run_unseen(sp_loop *loop, sp_error *err)
{
    bool ok = true;
    while (ok && !is_over(loop)) {
        ok = step(loop, &(sp_input){0}, err);
        if (loop->ticks % TICKS_BETWEEN_INTERRUPT_CHECKS == 0) {
            loop->interrupted = sp_interrupt_requested();
            reload_now_and_then(loop);
        }
    }
    return ok;
}

/// Waiting for the display is not always honoured, so a frame that came early sleeps. It wakes a little ahead of
/// the next refresh, so as not to miss it where the wait does work.
static void limit_frame_rate(const sp_loop *loop, double frame_start)
{
    if (loop->game->project->manifest.settings.vsync) {
        sp_time_sleep(frame_start + 0.9 * sp_window_refresh_period(loop->game->screen->window) - sp_time_now());
    }
}

/// One frame loads what is in sight, and while that shows, another compiles the shaders. Game time starts after them.
static bool load_in_window(const sp_loop *loop, sp_error *err)
{
    sp_screen *screen = loop->game->screen;
    if (!sp_screen_show(screen, 1, err)) {
        return false;
    }
    sp_renderer_compile_ahead(screen->renderer);
    return is_over(loop) || sp_screen_show(screen, 1, err);
}

static bool run_in_window(sp_loop *loop, sp_error *err)
{
    loop->game->audio = loop->game->audio ? loop->game->audio : sp_audio_create();
    bool ok = load_in_window(loop, err);
    sp_console console;
    sp_console_init(&console, loop->game, loop->game->screen->window);
    sp_pacer pacer = {.tick_seconds = SP_TICK_SECONDS};
    for (double last = sp_time_now(); ok && !is_over(loop); loop->frames++) {
        loop->interrupted = !sp_console_poll(&console);
        reload_now_and_then(loop);
        double now = sp_time_now();
        for (int due = sp_pacer_advance(&pacer, now - last); ok && due > 0 && !is_over(loop); due--) {
            sp_input input = sp_console_take(&console, due);
            ok = step(loop, &input, err);
        }
        sp_audio_update(loop->game->audio, loop->game->world, sp_pacer_alpha(&pacer), now - last);
        last = now;
        ok = ok && sp_screen_show(loop->game->screen, sp_pacer_alpha(&pacer), err);
        limit_frame_rate(loop, now);
    }
    sp_console_deinit(&console);
    return ok;
}

bool sp_loop_run(sp_loop *loop, sp_error *err)
{
    if (loop->script) {
        sp_scripts_run_main(loop->game->scripts, loop->script);
    }
    loop->last_reload = sp_time_now();
    return note_state(loop, err) && (loop->game->screen_desc.seen ? run_in_window(loop, err) : run_unseen(loop, err));
}
