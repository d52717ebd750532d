#include "app/game.h"

#include "app/features.h"
#include "reflect/json.h"
#include "scene/scene_file.h"

#include <string.h>

static bool open_project(sp_game *game, const char *path, sp_error *err)
{
    sp_problems problems = {0};
    game->project = sp_project_open(path, &problems, err);
    if (game->project) {
        sp_config_define_loggers(&game->project->config);
        const char *scene = game->project->scene_path;
        game->world = scene ? sp_scene_load(&game->registry, scene, &problems, err) : sp_world_create(&game->registry);
    }
    if (game->world) {
        sp_problems_log(&problems, "FILE");
    }
    sp_problems_deinit(&problems);
    return game->world != NULL;
}

sp_game *sp_game_create(const sp_game_desc *desc, sp_error *err)
{
    sp_game_desc whole = SP_GAME_DESC_INIT;
    memcpy(&whole, desc, desc->size < sizeof whole ? desc->size : sizeof whole);

    sp_game *game = sp_new(sp_game);
    sp_features_register(&game->registry);
    if (!open_project(game, whole.path, err)) {
        sp_game_destroy(game);
        return NULL;
    }
    const sp_simulation *simulation = sp_simulation_of(game->world);
    if (whole.has_seed || simulation->tick == 0) {
        sp_simulation_seed(game->world, whole.has_seed ? whole.seed : simulation->seed);
    }
    game->jobs = sp_jobs_create(whole.threads);
    sp_view_set_default_lens(game->world, game->project->config.defaults.lens);
    sp_features_start(game->world);
    return game;
}

void sp_game_destroy(sp_game *game)
{
    if (!game) {
        return;
    }
    sp_world_destroy(game->world);
    sp_jobs_destroy(game->jobs);
    sp_profiler_deinit(&game->profiler);
    sp_registry_deinit(&game->registry);
    sp_project_close(game->project);
    free(game);
}

sp_world *sp_game_world(sp_game *game)
{
    return game->world;
}

void sp_game_step_with(sp_game *game, const sp_input *devices)
{
    SP_PROFILE_SCOPE(&game->profiler, "tick");
    sp_input input = *devices;
    for (sp_action action = 0; action < SP_MAX_ACTIONS; action++) {
        input.actions[action] = sp_action_clamp(action, input.actions[action] + game->held.actions[action]);
    }
    sp_tick tick = {
        .dt = SP_TICK_SECONDS,
        .input = &input,
        .previous_input = &game->last_input,
        .jobs = game->jobs,
        .profiler = &game->profiler,
    };
    sp_features_step(game->world, tick);
    game->last_input = input;
}

void sp_game_step(sp_game *game)
{
    sp_game_step_with(game, &(sp_input){0});
}

bool sp_game_set_action(sp_game *game, const char *action, double value, sp_error *err)
{
    sp_action found = 0;
    if (!sp_input_map_find(&game->project->input_map, action, &found, err)) {
        return false;
    }
    game->held.actions[found] = sp_action_clamp(found, value);
    return true;
}

bool sp_game_dump(const sp_game *game, const char *path, sp_error *err)
{
    return sp_scene_save(game->world, SP_SCENE_SNAPSHOT, path, err);
}

/// Numbers and text need no arena to outlive the call.
static sp_value scalar_default(const sp_game *game, const char *key)
{
    sp_arena unused = {0};
    sp_value value = sp_config_default(&game->project->config, key, &unused);
    sp_arena_deinit(&unused);
    return value;
}

double sp_game_default_number(const sp_game *game, const char *key, double fallback)
{
    sp_value value = scalar_default(game, key);
    return sp_value_is_number(&value) ? sp_value_as_number(&value) : fallback;
}

const char *sp_game_default_text(const sp_game *game, const char *key, const char *fallback)
{
    sp_value value = scalar_default(game, key);
    return value.kind == SP_VALUE_TEXT ? value.text : fallback;
}
