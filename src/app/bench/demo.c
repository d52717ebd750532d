// The demo city's tour of downtown, at low quality. A sample is one frame and the ticks that it has at 15 frames a
// second, so the mean says whether that rate holds. The busiest scene is the same tour in the rush hour and the rain,
// with six stars.
#include "app/bench/showing.h"
#include "app/new_project.h"
#include "app/screen.h"
#include "core/file.h"
#include "core/path.h"
#include "game/wanted/wanted.h"

#include <string.h>

enum {
    TICKS_A_FRAME = 4,
    SETTLING_FRAMES = 15, ///< While images load.
};

/// Goes before the tour. Nothing may end the chase: the taxi cannot be hurt, and its driver is healed.
static const char riot[] = "Weather.SetHour(8) Weather.Set('RAIN', 0)\n"
                           "Entity.Get(Entity.FindByTag('Taxi'), 'Vehicle').Toughness = 0\n"
                           "Entity.Add(Mission.GetPlayer(), 'Health', {MaxHealth = 1e6, Health = 1e6})\n"
                           "Spawn(function()\n"
                           "    WaitUntil(function() return Entity.Has(Mission.GetPlayer(), 'Seated') end)\n"
                           "    while true do Wanted.SetStars(6) Wait(1) end\n"
                           "end)\n"
                           "local assert = function(...) return ... end -- The police may well spoil the tour.\n";

static bool play_frame(sp_screen *screen, sp_error *err)
{
    for (int i = 0; i < TICKS_A_FRAME; i++) {
        sp_game_step(screen->game);
    }
    return sp_screen_show(screen, 1, err);
}

static bool play(sp_bench *bench, sp_screen *screen, sp_error *err)
{
    bool ok = sp_screen_show(screen, 1, err);
    sp_renderer_compile_ahead(screen->renderer);
    for (int i = 0; ok && i < SETTLING_FRAMES; i++) {
        ok = play_frame(screen, err);
    }
    double triangles = 0;
    for (size_t i = 0; ok && i < bench->count; i++) {
        sp_bench_begin(bench);
        ok = play_frame(screen, err);
        if (screen->unseen) { // Showing a frame finishes it.
            sp_renderer_finish(screen->renderer);
        }
        sp_bench_end(bench);
        triangles += (double)sp_renderer_stats(screen->renderer).triangles;
    }
    sp_bench_note(bench, "allowed_ms", 1000 * TICKS_A_FRAME * SP_TICK_SECONDS);
    sp_bench_note(bench, "triangles", round(triangles / (double)bench->count));
    sp_bench_note(bench, "police", (double)sp_count(screen->game->world, &sp_police_component));
    sp_bench_note(bench, "shown", !screen->unseen);
    return ok;
}

static bool tour(sp_bench *bench, const char *root, sp_error *err)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = root;
    sp_screen_desc shown = {.width = SP_SHOWING_WIDTH,
                            .height = SP_SHOWING_HEIGHT,
                            .quality = SP_QUALITY_LOW,
                            .seen = sp_display_exists(),
                            .attendance = SP_UNATTENDED};
    sp_game *game = sp_game_create_with_screen(&desc, shown, err);
    sp_screen *screen = game ? sp_game_screen(game, err) : NULL;
    char *script = sp_path_join(root, "tests/tour.lua");
    if (screen) {
        sp_scripts_run_main(game->scripts, script);
    }
    bool ok = screen && play(bench, screen, err);
    ok = ok && (!bench->screenshot || sp_game_screenshot(game, bench->screenshot, err));
    sp_game_destroy(game);
    free(script);
    return ok;
}

static bool begin_tour_with(const char *root, const char *prelude, sp_error *err)
{
    char *path = sp_path_join(root, "tests/tour.lua");
    sp_text tour = {0};
    bool ok = sp_file_read_text(path, SIZE_MAX / 2, &tour, err);
    char *script = sp_format("%s%s", prelude, sp_or_empty(tour.chars));
    ok = ok && sp_file_write(path, script, strlen(script), err);
    free(script);
    sp_text_deinit(&tour);
    free(path);
    return ok;
}

static bool run(sp_bench *bench, const char *prelude, sp_error *err)
{
    char *root = sp_folder_create_temporary(err);
    if (!root) {
        return false;
    }
    bool ok = sp_project_make(root, 0, &(sp_city_desc){.seed = 1, .size = SP_USUAL_CITY}, err) &&
              begin_tour_with(root, prelude, err) && tour(bench, root, err);
    sp_file_remove_tree(root);
    free(root);
    return ok;
}

bool sp_bench_demo(sp_bench *bench, sp_error *err)
{
    return run(bench, "", err);
}

bool sp_bench_busiest(sp_bench *bench, sp_error *err)
{
    return run(bench, riot, err);
}
