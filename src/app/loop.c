#include "app/loop.h"

#include "core/system.h"
#include "platform/devices.h"
#include "platform/interrupt.h"
#include "platform/pacer.h"

enum {
    TICKS_BETWEEN_INTERRUPT_CHECKS = 16,
};

static bool is_over(const sp_loop *loop)
{
    return loop->ticks == loop->tick_limit;
}

static void step(sp_loop *loop, const sp_input *input)
{
    sp_game_step_with(loop->game, input);
    loop->ticks++;
}

static void run_unseen(sp_loop *loop)
{
    while (!is_over(loop) && !(loop->ticks % TICKS_BETWEEN_INTERRUPT_CHECKS == 0 && sp_interrupt_requested())) {
        step(loop, &(sp_input){0});
    }
}

/// Waiting for the display is not always honoured, so a frame that came early sleeps. It wakes a little ahead of
/// the next refresh, so as not to miss it where the wait does work.
static void limit_frame_rate(const sp_loop *loop, double frame_start)
{
    if (loop->game->project->manifest.settings.vsync) {
        sp_time_sleep(frame_start + 0.9 * sp_window_refresh_period(loop->screen->window) - sp_time_now());
    }
}

static bool run_in_window(sp_loop *loop, sp_error *err)
{
    const sp_project *project = loop->game->project;
    // The first frame loads what is in sight; game time starts after it.
    bool ok = sp_screen_show(loop->screen, 1, err);
    sp_devices *devices = sp_devices_create(&(sp_devices_desc){
        .window = loop->screen->window,
        .map = &project->input_map,
        .dead_zone = project->manifest.settings.dead_zone,
        .mouse_scale = project->config.defaults.sensitivity / 100,
    });
    sp_pacer pacer = {.tick_seconds = SP_TICK_SECONDS};
    for (double last = sp_time_now(); ok && !is_over(loop) && sp_devices_poll(devices); loop->frames++) {
        double now = sp_time_now();
        for (int due = sp_pacer_advance(&pacer, now - last); due > 0 && !is_over(loop); due--) {
            sp_input input = sp_devices_take(devices, due);
            step(loop, &input);
        }
        last = now;
        ok = sp_screen_show(loop->screen, sp_pacer_alpha(&pacer), err);
        limit_frame_rate(loop, now);
    }
    sp_devices_destroy(devices);
    return ok;
}

bool sp_loop_run(sp_loop *loop, sp_error *err)
{
    if (loop->screen) {
        return run_in_window(loop, err);
    }
    run_unseen(loop);
    return true;
}
