#include "app/edit_host.h"

#include "app/features.h"
#include "app/guest.h"
#include "app/replay/journal.h"
#include "app/screen.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "nav/walkways.h"
#include "physics/physics.h"
#include "render/gl/target.h"
#include "scene/node.h"

static sp_game *start(void *context, const sp_game_start *given, sp_error *err)
{
    sp_host *host = context;
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = given->project;
    desc.editing = given->editing;
    sp_screen_desc screen = {.quality = host->quality, .shared_window = &host->window};
    sp_game *game = sp_game_prepare(&desc, screen, given->scene, given->name, err);
    if (game) {
        sp_saves_rehearse(game);
        sp_game_begin(game);
    }
    if (game && !given->editing) {
        sp_journal_begin(game, &(sp_journal_desc){.path = given->project});
    }
    if (game && !given->editing && host->plays_sound) {
        game->audio = sp_audio_create();
    }
    return game;
}

static sp_game_parts parts(sp_game *game)
{
    return (sp_game_parts){game->world, game->project, game->scripts, &game->profiler,
                           &game->screen_desc.host_overlays};
}

static void settle(sp_game *game)
{
    SP_PROFILE_SCOPE(&game->profiler, "settle");
    sp_features_settle(game->world);
}

static void browse(sp_game *game)
{
    SP_PROFILE_SCOPE(&game->profiler, "browse");
    sp_features_browse(game->world);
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
        SP_EACH_WORLD (world, game->world) {
            sp_features_refresh(world);
        }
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

static void sketch(sp_world *world, sp_entity entity, sp_debug_lines *lines)
{
    if (!sp_entity_is_null(entity)) {
        sp_physics_sketch(world, entity, lines);
        return;
    }
    for (sp_query q = SP_QUERY(world, &sp_node_component); sp_query_next(&q);) {
        sp_physics_sketch(world, q.entity, lines);
    }
    sp_walkways_update(world, NULL);
    sp_features_debug_lines(world, lines); // Wheels and force fields.
}

static bool show(sp_game *game, double alpha, const sp_gpu_layer *layer, sp_error *err)
{
    sp_screen *screen = sp_game_screen(game, err);
    if (!screen) {
        return false;
    }
    screen->width = layer->width;
    screen->height = layer->height;
    if (!sp_screen_show(screen, alpha, err)) {
        return false;
    }
    sp_renderer_copy(screen->renderer, layer);
    return true;
}

sp_edit_host sp_host_table(sp_host *host)
{
    return (sp_edit_host){host,
                          start,
                          sp_guest_stop,
                          parts,
                          settle,
                          browse,
                          step,
                          reload,
                          easel,
                          sp_features_debug_lines,
                          sp_game_set_action,
                          sketch,
                          sp_guest_run,
                          show};
}

void sp_host_deinit(sp_host *host)
{
    sp_window_destroy(host->window);
    host->window = NULL;
}
