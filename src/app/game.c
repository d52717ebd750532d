#include "app/game.h"

#include "app/features.h"
#include "app/menus/menus.h"
#include "app/passage.h"
#include "app/replay/journal.h"
#include "app/scene_change.h"
#include "app/screen.h"
#include "app/viewer.h"
#include "core/text.h"
#include "game/common/control.h"
#include "game/population/population.h"
#include "game/vehicle/handling.h"
#include "scene/interiors.h"
#include "scene/kept.h"
#include "scene/scene_file.h"
#include "scene/world_assets.h"
#include "script/native.h"
#include "script/native_build.h"
#include "stream/stream.h"
#include "terrain/terrain.h"

#include <string.h>

static void start_services(sp_game *game)
{
    sp_config_define_loggers(&game->project->config);
    sp_preferences_init(&game->preferences, game->project);
    game->jobs = sp_jobs_create(game->desc.threads);
    sp_catalog_init(&game->catalog);
    game->assets = sp_assets_create(game->project->root, &game->project->config.defaults.primitives);
}

sp_game *sp_game_open(const sp_game_desc *desc, sp_problems *problems, sp_error *err)
{
    sp_game *game = sp_new(sp_game);
    game->desc = SP_GAME_DESC_INIT;
    memcpy(&game->desc, desc, desc->size < sizeof game->desc ? desc->size : sizeof game->desc);
    game->project = sp_project_open(game->desc.path, problems, err);
    if (!game->project) {
        free(game);
        return NULL;
    }
    if (game->desc.scene) {
        free(game->project->scene_path);
        game->project->scene_path = sp_strdup(game->desc.scene);
    }
    game->desc.path = game->desc.scene = NULL; // They are the caller's.
    start_services(game);
    return game;
}

sp_game *sp_game_open_bare(const sp_game_desc *desc, const char *folder)
{
    sp_game *game = sp_new(sp_game);
    game->desc = *desc;
    game->desc.path = game->desc.scene = NULL;
    game->project = sp_project_open(NULL, NULL, NULL);
    free(game->project->root);
    game->project->root = sp_strdup(folder);
    start_services(game);
    return game;
}

static void unload(sp_game *game)
{
    sp_screen_close(game->screen);
    sp_world_destroy(game->exterior);
    sp_profiler_deinit(&game->profiler); // It borrows the names of Lua's systems.
    sp_scripts_destroy(game->scripts);
    sp_registry_deinit(&game->registry);
    sp_scene_change_destroy(game->scene_change);
    game->scene_change = NULL;
    game->screen = NULL;
    game->world = game->exterior = NULL;
    game->scripts = NULL;
}

sp_vec2 sp_game_first_size(const sp_game *game)
{
    const sp_screen_desc *screen = &game->screen_desc;
    const sp_defaults *defaults = &game->project->config.defaults;
    if (screen->recorded_size.x > 0 && screen->recorded_size.y > 0) {
        return screen->recorded_size;
    }
    return (sp_vec2){screen->width > 0 ? screen->width : defaults->window_width,
                     screen->height > 0 ? screen->height : defaults->window_height};
}

static void describe_display(const sp_game *game)
{
    const sp_project_settings *settings = &game->project->manifest.settings;
    sp_display *display = sp_resource_modify(game->world, &sp_display_resource);
    display->window = sp_game_first_size(game);
    display->canvas.x = settings->virtual_width > 0 ? settings->virtual_width : display->window.x;
    display->canvas.y = settings->virtual_height > 0 ? settings->virtual_height : display->window.y;
    display->scaling =
        settings->virtual_width + settings->virtual_height > 0 ? settings->virtual_scaling : SP_SCALING_NATIVE;
}

static sp_world *read_world(const sp_game *game, const char *scene, const sp_value *values, sp_problems *problems,
                            sp_error *err)
{
    if (values) {
        return sp_scene_from_value_in(&game->registry, values, scene, game->project->root, problems, err);
    }
    return scene ? sp_scene_load_in(&game->registry, scene, game->project->root, problems, err)
                 : sp_world_create(&game->registry);
}

static void equip(const sp_game *game, sp_world *world)
{
    sp_handling_set_root(world, game->project->root);
    sp_world_use_assets(world, game->assets);
    sp_view_set_default_lens(world, game->project->config.defaults.lens);
    sp_terrain_use_config(world, &game->project->config);
}

/// An editor cuts an interior's file into cells as it does any scene's.
static bool add_cells(sp_world *world, sp_problems *problems, sp_error *err)
{
    const sp_interior *interior = sp_interior_of(world);
    sp_error fault;
    if (sp_is_empty(interior->path) || sp_stream_add_whole(world, interior->source, &fault)) {
        return true;
    }
    sp_problems_error(problems, "%s", fault.message);
    return sp_fail(err, fault.status, "%s", fault.message);
}

bool sp_game_load_interiors(sp_game *game, const char *scene, sp_problems *problems, sp_error *err)
{
    bool ok = sp_interiors_load(game->exterior, scene, game->project->root, problems, err);
    for (sp_world *world = sp_worlds_after(game->exterior); world; world = sp_worlds_after(world)) {
        equip(game, world);
        ok = add_cells(world, problems, ok ? err : NULL) && ok;
    }
    sp_game_find_player(game);
    return ok;
}

bool sp_game_claim_kept(sp_game *game, const char *scene, sp_problems *problems, sp_error *err)
{
    bool ok = true;
    SP_EACH_WORLD (world, game->exterior) {
        const char *source = sp_interior_of(world)->source;
        ok = sp_kept_claim(world, source ? source : scene, problems, ok ? err : NULL) && ok;
    }
    return ok;
}

void sp_game_start_worlds(sp_game *game)
{
    if (!game->desc.editing) {
        sp_population_begin(game->exterior);
    }
    SP_EACH_WORLD (world, game->exterior) {
        (game->desc.editing ? sp_features_settle : sp_features_start)(world);
    }
    sp_scripts_start(game->scripts);
}

/// With `values`, `scene` is only a name.
static bool load(sp_game *game, const char *scene, const sp_value *values, sp_problems *problems,
                 sp_problems *script_problems, sp_error *err)
{
    unload(game);
    sp_features_register(&game->registry);
    game->world = game->exterior = read_world(game, scene, values, problems, err);
    if (!game->world) {
        return false;
    }
    const sp_simulation *simulation = sp_simulation_of(game->world);
    if (game->desc.has_seed || simulation->tick == 0) {
        sp_simulation_seed(game->world, game->desc.has_seed ? game->desc.seed : simulation->seed);
    }
    describe_display(game);
    equip(game, game->exterior);
    sp_stream_attach(game->exterior, game->project->root, scene, game->desc.editing);
    bool ok = game->desc.editing || sp_game_load_interiors(game, sp_or_empty(scene), problems, err);
    if (!ok && !game->is_checking) {
        return false;
    }
    game->scripts = sp_scripts_create(&(sp_scripts_desc){
        .world = game->exterior,
        .registry = &game->registry,
        .game = game,
        .root = game->project->scene_path ? game->project->root : NULL,
        .scene = sp_or_empty(scene),
        .editing = game->desc.editing,
        .problems = script_problems,
    });
    // An editor must open a scene whose values a script no longer takes, or they could never be mended.
    return (sp_game_claim_kept(game, sp_or_empty(scene), problems, err) && ok) || game->desc.editing;
}

bool sp_game_load(sp_game *game, const char *scene, sp_problems *problems, sp_problems *script_problems, sp_error *err)
{
    return load(game, scene, NULL, problems, script_problems, err);
}

static bool load_native_scripts(sp_game *game, sp_error *err)
{
    char *path = NULL;
    if (!sp_native_build(game->project->root, &path, err)) {
        return false;
    }
    if (!path) {
        return true;
    }
    game->native_scripts = sp_library_open(path, err);
    free(path);
    if (!game->native_scripts) {
        return sp_error_prefix(err, "cannot load the C scripts: ");
    }
    void (*entry)(sp_game *) = (void (*)(sp_game *))sp_library_function(game->native_scripts, "sp_register_scripts");
    if (!entry) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: no file in scripts/ defines void sp_register_scripts(sp_game *game)",
                       game->project->root);
    }
    entry(game);
    return true;
}

sp_game *sp_game_prepare(const sp_game_desc *desc, sp_screen_desc screen, const sp_value *scene, const char *name,
                         sp_error *err)
{
    sp_problems problems = {0};
    sp_game *game = sp_game_open(desc, &problems, err);
    if (game) {
        game->screen_desc = screen;
    }
    bool ok = game && load(game, scene ? name : game->project->scene_path, scene, &problems, NULL, err) &&
              (!desc->path || (scene && desc->editing) || load_native_scripts(game, err));
    if (ok) {
        sp_saves_begin(game, scene ? name : game->project->scene_path, desc->editing ? NULL : scene);
        sp_problems_log(&problems, "FILE");
    } else {
        sp_game_destroy(game);
    }
    sp_problems_deinit(&problems);
    return ok ? game : NULL;
}

void sp_game_begin(sp_game *game)
{
    sp_game_start_worlds(game);
    sp_features_refresh(game->world);
}

sp_game *sp_game_create_with_screen(const sp_game_desc *desc, sp_screen_desc screen, sp_error *err)
{
    sp_game *game = sp_game_prepare(desc, screen, NULL, NULL, err);
    if (game) {
        sp_game_begin(game);
    }
    return game;
}

sp_game *sp_game_create(const sp_game_desc *desc, sp_error *err)
{
    return sp_game_create_with_screen(desc, (sp_screen_desc){0}, err);
}

void sp_game_destroy(sp_game *game)
{
    if (!game) {
        return;
    }
    unload(game);
    sp_audio_destroy(game->audio);
    sp_viewer_destroy(game->viewer);
    sp_catalog_deinit(&game->catalog);
    sp_library_close(game->native_scripts);
    sp_assets_destroy(game->assets);
    sp_jobs_destroy(game->jobs);
    sp_saves_deinit(&game->saves);
    sp_preferences_deinit(&game->preferences);
    sp_project_close(game->project);
    sp_journal_end(game);
    free(game);
}

sp_world *sp_game_world(sp_game *game)
{
    return sp_native_world(game->world);
}

sp_input sp_game_add_held(const sp_game *game, const sp_input *devices)
{
    // Adding 0 turns -0 into 0, which is how a replay's file would give it back.
    sp_input input = {.look_px = {devices->look_px.x + 0.0, devices->look_px.y + 0.0},
                      .pointer_px = game->holds_pointer ? game->held.pointer_px : devices->pointer_px,
                      .window_px = devices->window_px};
    for (sp_action action = 0; action < SP_MAX_ACTIONS; action++) {
        input.actions[action] = sp_action_clamp(action, devices->actions[action] + game->held.actions[action]) + 0.0;
    }
    return input;
}

void sp_game_step_with(sp_game *game, const sp_input *input)
{
    SP_PROFILE_SCOPE(&game->profiler, "tick");
    sp_journal_add(game, input);
    sp_audio_listen(game->audio, game->world);
    game->previous_input = game->previous_given_input = game->given_input;
    game->input = game->given_input = *input;
    if (!game->desc.editing) {
        sp_menus_respond(game);
        sp_game_guard_passage(game);
        sp_control_filter_input(game->world, &game->input);
    }
    sp_tick tick = {
        .dt = SP_TICK_SECONDS,
        .input = &game->input,
        .previous_input = &game->previous_input,
        .jobs = game->jobs,
        .profiler = &game->profiler,
    };
    (game->desc.editing ? sp_features_step_editing : sp_features_step)(game->world, tick);
    if (game->viewer) {
        sp_viewer_update(game->viewer, game);
    }
    sp_scope coroutines = sp_scope_begin(&game->profiler, "Lua events and waits");
    sp_scripts_finish_tick(game->scripts);
    sp_scope_end(&coroutines);
    if (!game->desc.editing) {
        sp_game_make_moves(game);
        sp_saves_tend(game);
    }
    sp_game_change_scene(game);
}

void sp_game_step(sp_game *game)
{
    sp_input input = sp_game_add_held(game, &(sp_input){0});
    sp_game_step_with(game, &input);
}

void sp_game_quit(sp_game *game)
{
    game->has_quit = true;
}

bool sp_game_has_quit(const sp_game *game)
{
    return game->has_quit;
}

double sp_game_get_action(const sp_game *game, const char *action)
{
    sp_action found = 0;
    return sp_input_map_find(&game->project->input_map, action, &found, NULL) ? game->input.actions[found] : 0;
}

bool sp_game_register_script(sp_game *game, const char *name, sp_script_fn *function, void *user, sp_error *err)
{
    return sp_native_register(game->world, game, name, function, user, err);
}

int sp_game_reload_scripts(sp_game *game)
{
    return sp_scripts_reload(game->scripts);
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
    return sp_scene_save(game->exterior, SP_SCENE_SNAPSHOT, path, err);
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
