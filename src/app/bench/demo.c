// The demo city's tour of downtown, at low quality. A sample is one frame and the ticks that it has at 15 frames a
// second, so the mean says whether that rate holds.
#include "app/bench/showing.h"
#include "app/new_project.h"
#include "app/screen.h"
#include "core/file.h"
#include "core/path.h"

enum {
    TICKS_A_FRAME = 4,
    SETTLING_FRAMES = 15, ///< While images load.
};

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

bool sp_bench_demo(sp_bench *bench, sp_error *err)
{
    char *root = sp_folder_create_temporary(err);
    if (!root) {
        return false;
    }
    bool ok =
        sp_project_make(root, 0, &(sp_city_desc){.seed = 1, .size = SP_USUAL_CITY}, err) && tour(bench, root, err);
    sp_file_remove_tree(root);
    free(root);
    return ok;
}
