#include "app/edit_host.h"

#include "app/features.h"
#include "app/screen.h"

static sp_game *start(void *context, const sp_game_start *given, sp_error *err)
{
    sp_host *host = context;
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = given->project;
    desc.editing = given->editing;
    sp_screen_desc screen = {.quality = host->quality, .shared_window = &host->window};
    sp_game *game = sp_game_create_from(&desc, screen, given->scene, given->name, err);
    if (game && !given->editing && host->plays_sound) {
        game->audio = sp_audio_create();
    }
    return game;
}

static sp_game_parts parts(sp_game *game)
{
    return (sp_game_parts){game->world, game->project, game->scripts, &game->profiler};
}

static void settle(sp_game *game)
{
    SP_PROFILE_SCOPE(&game->profiler, "settle");
    sp_features_settle(game->world);
}

static void step(sp_game *game, const sp_input *devices)
{
    sp_input input = sp_game_add_held(game, devices);
    sp_game_step_with(game, &input);
    sp_audio_update(game->audio, game->world, 1, SP_TICK_SECONDS);
}

static bool reload(sp_game *game)
{
    int changed = sp_game_reload_scripts(game) + sp_assets_reload_in_background(game->assets);
    changed += game->screen && sp_game_reload_shaders(game);
    if (changed > 0 && !game->desc.editing) {
        sp_features_refresh(game->world);
    }
    return changed > 0;
}

static bool easel(sp_game *game, sp_game_easel *found, sp_error *err)
{
    sp_screen *screen = sp_game_screen(game, err);
    if (screen) {
        *found = (sp_game_easel){screen->renderer, &screen->lines};
    }
    return screen != NULL;
}

sp_edit_host sp_host_table(sp_host *host)
{
    return (sp_edit_host){
        host, start, sp_game_destroy, parts, settle, step, reload, easel, sp_features_debug_lines, sp_game_set_action};
}

void sp_host_deinit(sp_host *host)
{
    sp_window_destroy(host->window);
    host->window = NULL;
}
