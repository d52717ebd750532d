#include "app/commands/play.h"

#include "app/map_files.h"
#include "app/outputs.h"
#include "app/replay/journal.h"
#include "app/replay/state_hash.h"
#include "app/scene_change.h"
#include "app/stats.h"
#include "app/trace.h"
#include "app/viewer.h"
#include "core/crash.h"
#include "core/file.h"
#include "core/log.h"
#include "core/path.h"
#include "core/system.h"
#include "formats/renderware/archive.h"
#include "platform/interrupt.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

typedef struct play_options {
    bool headless, debug;
    int ticks;
    uint64_t seed;
    int threads, load;
    char *scene, *clip, *size;
    sp_quality quality;
    double render_scale;
    char *screenshot, *dump, *stats, *trace, *script, *record, *replay;
} play_options;

static bool validate_options(const void *object, sp_error *err)
{
    const play_options *options = object;
    if (options->screenshot && !sp_path_has_extension(options->screenshot, ".png") &&
        !sp_file_is_stream(options->screenshot)) {
        return sp_fail(err, SP_ERR_RANGE, "a screenshot is a PNG, so its name must end in .png");
    }
    return !options->size || sp_option_size(options->size, &(int){0}, &(int){0}, err);
}

static const sp_field option_fields[] = {
    SP_FIELD(play_options, scene, "scene", .unit = "F.json",
             .doc = "Play this scene or dump with the game's assets and scripts."),
    SP_FIELD(play_options, load, "load", .doc = "Start from the save in slot N.", SP_RANGE(1, SP_SAVE_SLOTS)),
    SP_FIELD(play_options, clip, "clip", .unit = "NAME", .doc = "When PATH is a model, play this clip of it."),
    SP_FIELD(play_options, headless, "headless", .doc = "No window, and as fast as it will go."),
    SP_FIELD(play_options, ticks, "ticks", .doc = "Stop after N ticks; there are 60 in a second.",
             SP_RANGE(0, INT_MAX / 2)),
    SP_FIELD_AS(SP_KIND_BITS, play_options, seed, "seed", .doc = "Start the game's random streams from N."),
    SP_FIELD(play_options, threads, "threads", .doc = "Use N threads; the default is one a core.",
             SP_RANGE(1, SP_MAX_THREADS)),
    SP_FIELD(play_options, size, "size", .unit = "WxH", .doc = "The size of the window or the screenshot, in pixels."),
    SP_FIELD_AS(SP_KIND_ENUM, play_options, quality, "quality", .names = sp_quality_names,
                .doc = "How good the picture is. It never changes the simulation."),
    SP_FIELD(play_options, render_scale, "render-scale", SP_RANGE(SP_LEAST_RENDER_SCALE, SP_MOST_RENDER_SCALE),
             .doc = "Draw the view N times as large, and stretch it to fit: below 1 is faster, and above smoother."),
    SP_FIELD(play_options, debug, "debug", .doc = "Draw colliders, joints and wheel rays. F3 switches them too."),
    SP_FIELD(play_options, screenshot, "screenshot", .unit = "F.png", .doc = "Save the last frame."),
    SP_FIELD(play_options, dump, "dump", .unit = "F.json", .doc = "Save the last state, which --scene plays on from."),
    SP_FIELD(play_options, stats, "stats", .unit = "F.json", .doc = "Save counts, and the time that each system took."),
    SP_FIELD(play_options, trace, "trace", .unit = "F.json", .doc = "Save when each system ran, as a Chrome trace."),
    SP_FIELD(play_options, script, "script", .unit = "F.lua",
             .doc = "Run it as a coroutine, and stop when it returns."),
    SP_FIELD(play_options, record, "record", .unit = "F", .doc = "Save the run's input, and hashes of its state."),
    SP_FIELD(play_options, replay, "replay", .unit = "F", .doc = "Play a recording, and fail where the state differs."),
};

static const play_options option_defaults = {.ticks = -1};

static const sp_type options_type =
    SP_TYPE(play_options, "play", option_fields, .defaults = &option_defaults, .validate = validate_options);

/// An authored scene is never a place for results, but a dump may be brought up to date.
static bool check_outputs(const sp_game *game, const char *path, const play_options *options, sp_error *err)
{
    const char *scene = game->viewer ? path : game->project->scene_path;
    bool renews_dump =
        sp_simulation_of(game->world)->tick > 0 && options->dump && sp_file_is_same(options->dump, scene);
    const char *const outputs[] = {options->screenshot, options->dump, options->stats, options->trace, options->record};
    const char *const inputs[] = {renews_dump ? NULL : scene, options->script, options->replay};
    return sp_outputs_check(outputs, SP_COUNT(outputs), inputs, SP_COUNT(inputs), err);
}

/// Each result is written even if another cannot be.
static bool save_results(const sp_loop *loop, const play_options *options, double seconds)
{
    sp_exit status = SP_EXIT_DONE;
    sp_error err;
    if (options->record && !sp_replay_save(loop->recording, options->record, &err)) {
        status = sp_command_fail(&err);
    }
    if (options->dump && !sp_game_dump(loop->game, options->dump, &err)) {
        status = sp_command_fail(&err);
    }
    if (options->screenshot && !sp_game_screenshot(loop->game, options->screenshot, &err)) {
        status = sp_command_fail(&err);
    }
    if (options->stats && !sp_stats_save(loop, seconds, options->stats, &err)) {
        status = sp_command_fail(&err);
    }
    if (options->trace && !sp_trace_save(&loop->game->profiler, options->trace, &err)) {
        status = sp_command_fail(&err);
    }
    return status == SP_EXIT_DONE;
}

static bool has_an_end(const play_options *options)
{
    return options->ticks >= 0 || options->script || options->replay;
}

static sp_screen_desc choose_screen(const play_options *options)
{
    sp_screen_desc screen = {.seen = !options->headless,
                             .attendance = has_an_end(options) ? SP_UNATTENDED : SP_ATTENDED_IF_SEEN,
                             .quality = options->quality,
                             .render_scale = options->render_scale,
                             .shows_physics = options->debug};
    if (screen.seen && has_an_end(options) && !sp_display_exists()) {
        sp_log_warn("MAIN", "there is no display, so this run is headless");
        screen.seen = false;
    }
    if (options->size) {
        sp_option_size(options->size, &screen.width, &screen.height, NULL);
    }
    return screen;
}

static bool report_end(const sp_loop *loop, const play_options *options)
{
    sp_script_state script = sp_scripts_main_state(loop->game->scripts);
    if (script == SP_SCRIPT_RUNNING && !loop->replay) {
        sp_log_warn("MAIN", "the run ended before %s returned", options->script);
    }
    if (loop->replay && sp_replay_is_of_crash(loop->replay)) {
        sp_log_info("REPLAY", "%d of %d ticks played, and the crash did not happen again", loop->ticks,
                    sp_replay_ticks(loop->replay));
    } else if (loop->replay) {
        sp_log_info("REPLAY", "%d of %d ticks match; the hash is %016" PRIx64, loop->ticks,
                    sp_replay_ticks(loop->replay), sp_state_hash(loop->game->world));
    }
    return script != SP_SCRIPT_FAILED;
}

static void load_preferences(sp_game *game)
{
    char *path = sp_preferences_path(game->project);
    if (path) {
        sp_preferences_load(&game->preferences, path);
    }
    free(path);
}

static void adopt_export(sp_game *game, const sp_exported_game *exported)
{
    free(game->project->manifest.name);
    game->project->manifest.name = sp_strdup(exported->name);
    if (exported->saves) {
        sp_saves_keep_in(game, exported->saves);
    } else {
        sp_saves_rehearse(game);
    }
}

/// A crash in a replay needs no second one.
static void begin_journal(sp_game *game, const char *path, const play_options *options, bool is_exported)
{
    if (!options->replay) {
        sp_journal_begin(
            game, &(sp_journal_desc){is_exported, path, options->scene, options->clip, options->script, options->load});
    }
    if (game->screen_desc.seen) {
        sp_crash_allow_notice();
    }
}

/// A recording must not depend on what the slots hold, nor playing it back change them. So the scene starts without
/// them, even if they come back afterwards for the save that is to be loaded.
static bool begin_game(sp_game *game, const play_options *options, const sp_replay *replay, sp_error *err)
{
    bool is_of_crash = replay && sp_replay_is_of_crash(replay);
    bool rehearses = options->record || replay;
    const char *folder = rehearses && !is_of_crash && options->load > 0 ? sp_saves_folder(game, NULL) : NULL;
    char *own_slots = folder ? sp_strdup(folder) : NULL;
    if (rehearses) {
        sp_saves_rehearse(game);
    }
    bool ok = !is_of_crash || sp_journal_restore_slots(replay, game, err);
    if (ok && !game->viewer) {
        sp_game_begin(game);
    }
    if (own_slots) {
        sp_saves_keep_in(game, own_slots);
    }
    free(own_slots);
    return ok;
}

/// Once that is read, a recording or its playing back has done with the player's slots.
static bool load_first_save(sp_game *game, const play_options *options, const sp_replay *replay, sp_error *err)
{
    bool is_of_crash = replay && sp_replay_is_of_crash(replay);
    int slot = is_of_crash ? sp_journal_first_slot(replay) : options->load;
    if (slot == 0) {
        return true;
    }
    if (!sp_save_load(game, slot, err)) {
        return false;
    }
    if ((options->record || replay) && !is_of_crash) {
        sp_saves_rehearse(game);
    }
    sp_game_change_scene(game);
    return true;
}

static sp_exit play(sp_game *game, const play_options *options, sp_replay *replay)
{
    if (game->screen_desc.seen && !replay) {
        load_preferences(game);
    }
    sp_error err;
    if (game->screen_desc.seen && !sp_game_screen(game, &err)) {
        sp_log_error("MAIN", "%s; --headless plays without a window", err.message);
        return SP_EXIT_FAILED;
    }
    sp_loop loop = {.game = game, .tick_limit = options->ticks, .script = options->script, .replay = replay};
    if (!game->screen_desc.seen && !has_an_end(options)) {
        sp_log_info("MAIN", "nothing says when this headless run ends, so it lasts one second; see --ticks");
        loop.tick_limit = SP_TICKS_PER_SECOND;
    }
    loop.recording = options->record ? sp_replay_create(game, options->script) : NULL;
    loop.reloads = !replay && !options->record; // A change halfway could not be played again.
    game->profiler.traces = options->trace != NULL;
    double start = sp_time_now();
    bool ok = sp_loop_run(&loop, &err);
    if (!ok) {
        sp_command_fail(&err);
    }
    ok = ok && report_end(&loop, options);
    ok = save_results(&loop, options, sp_time_now() - start) && ok;
    sp_replay_destroy(loop.recording);
    return ok ? SP_EXIT_DONE : SP_EXIT_FAILED;
}

static sp_game *prepare_game(const sp_game_desc *desc, const play_options *options, const sp_replay *replay,
                             sp_error *err)
{
    sp_screen_desc screen = choose_screen(options);
    if (replay) {
        screen.recorded_size = sp_replay_first_size(replay);
        screen.attendance = sp_replay_attendance(replay);
    }
    if (sp_viewer_takes(desc->path)) {
        return sp_viewer_create_game(desc, screen, options->clip, err);
    }
    const char *name = NULL;
    const sp_value *scene = replay ? sp_journal_scene(replay, &name) : NULL;
    return sp_game_prepare(desc, screen, scene, name, err);
}

static bool options_suit(const char *path, const play_options *options, sp_error *err)
{
    if (sp_viewer_takes(path)) {
        return !options->scene || sp_fail(err, SP_ERR_RANGE, "--scene needs a project, and %s is a model", path);
    }
    if (sp_path_is_archive(path) && sp_file_kind_of(path) != SP_FILE_FOLDER) {
        return sp_fail(err, SP_ERR_UNSUPPORTED,
                       "%s: an archive cannot be played, but a model in one can, as pack.img/shop.dff; "
                       "'sprawl info' lists what it has",
                       path);
    }
    return !options->clip || sp_fail(err, SP_ERR_RANGE, "--clip needs a model, and %s is not one", path);
}

sp_exit sp_play(const sp_arguments *arguments, const sp_exported_game *exported)
{
    const play_options *options = arguments->options;
    sp_error err;
    if (!options_suit(arguments->operands[0], options, &err)) {
        return sp_command_fail(&err);
    }
    sp_replay *replay = options->replay ? sp_replay_load(options->replay, &err) : NULL;
    if (options->replay && !replay) {
        return sp_command_fail(&err);
    }
    bool seed_given = sp_option_given(arguments, &options_type, "seed");
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = arguments->operands[0];
    desc.scene = options->scene;
    desc.has_seed = seed_given || (replay && sp_replay_seed(replay, &desc.seed));
    desc.seed = seed_given ? options->seed : desc.seed;
    desc.threads = options->threads;
    sp_interrupt_watch_begin();
    sp_game *game = prepare_game(&desc, options, replay, &err);
    if (game && exported) {
        adopt_export(game, exported);
    }
    bool is_ready = game && begin_game(game, options, replay, &err);
    if (is_ready) {
        begin_journal(game, desc.path, options, exported != NULL);
        is_ready = check_outputs(game, desc.path, options, &err) && load_first_save(game, options, replay, &err);
    }
    sp_exit status = is_ready ? play(game, options, replay) : sp_command_fail(&err);
    sp_game_destroy(game);
    sp_interrupt_watch_end();
    sp_replay_destroy(replay);
    return status;
}

static sp_exit run(const sp_arguments *arguments)
{
    return sp_map_is_playable(arguments->operands[0]) ? sp_map_run_on_scene(arguments, run) : sp_play(arguments, NULL);
}

const sp_command sp_play_command = {
    .name = "play",
    .summary = "Runs a game.",
    .details = "PATH is a project's folder, a scene file, a map's .ipl, or a model such as car.glb or builtin:sedan.\n"
               "W, A, S and D move, the mouse looks, Shift runs, Space jumps, and F gets in and out of a car.\n"
               "Escape or P pauses, F3 shows the physics, F11 fills the screen, and Ctrl+Q quits.\n"
               "Around a model the mouse orbits, W and S zoom, and A and D step through its clips.",
    .operands = {"PATH"},
    .options = &options_type,
    .run = run,
};
