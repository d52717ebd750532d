#include "app/scene_change.h"

#include <sprawl/cutscene.h>
#include <sprawl/ui.h>

#include "app/features.h"
#include "app/game.h"
#include "app/saved_scene.h"
#include "canvas/drawing.h"
#include "core/file.h"
#include "core/log.h"
#include "core/path.h"
#include "edit/scene_files.h"
#include "game/mission/mission.h"
#include "game/pickup/pickup.h"
#include "game/save/landmarks.h"
#include "game/save/progress.h"
#include "game/sound/sound.h"
#include "scene/interiors.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/scene_file.h"
#include "scene/scene_replace.h"
#include "stream/refile.h"
#include "stream/stream.h"

#include <string.h>

/// A scene that is less like a save's than this may only have taken over its name.
#define DOUBTFUL_LIKENESS 0.25

enum {
    COST_OF_AN_ENTITY = 200,
};

/// The values that were tried are the ones that are read, whatever happens to the file meanwhile.
struct sp_scene_change {
    char *path; ///< In the project.
    sp_arena arena;
    sp_value root;
    size_t entity_count;
    bool is_first; ///< It is the scene that the game started in, wherever that came from.
    int slot;      ///< The one that `save` came from; 0 if there is no save.
    sp_value save;
    double likeness; ///< Of the scene to the save's.
};

typedef struct scene_loaded {
    char *path;
} scene_loaded;

static const sp_field loaded_fields[] = {
    SP_FIELD(scene_loaded, path, "Path", .doc = "The scene's file, from the project's folder."),
};

const sp_type sp_scene_loaded_event = SP_TYPE(scene_loaded, "SceneLoaded", loaded_fields,
                                              .doc = "Scene.Load has put a scene in place, and each onAdd has run.");

void sp_scene_change_destroy(sp_scene_change *change)
{
    if (change) {
        sp_arena_deinit(&change->arena);
        free(change->path);
        free(change);
    }
}

static bool read_file(sp_scene_change *change, const char *root, sp_error *err)
{
    char *file = sp_path_join(root, change->path);
    bool ok = false;
    if (sp_file_kind_of(file) != SP_FILE_REGULAR) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "%.200s: there is no such scene", change->path);
    } else if (!sp_file_is_inside(file, root)) {
        sp_error_set(err, SP_ERR_RANGE, "%.200s: it is a link that leads out of the project", change->path);
    } else {
        ok = sp_scene_file_read(file, &change->arena, &change->root, err);
    }
    free(file);
    return ok;
}

static bool read_values(sp_scene_change *change, const sp_game *game, const char *path, sp_error *err)
{
    const sp_saves *saves = &game->saves;
    if (change->is_first) {
        change->path = sp_strdup(sp_saves_first_scene(game, &change->arena));
        change->root = saves->first_scene ? *saves->first_scene : SP_NIL;
        return saves->first_scene || sp_scene_file_read(saves->first_file, &change->arena, &change->root, err);
    }
    change->path = path ? sp_path_in_project(path) : NULL;
    if (!change->path) {
        return sp_fail(err, SP_ERR_RANGE, "\"%.200s\" is not a path inside the project", sp_or_empty(path));
    }
    return read_file(change, game->project->root, err);
}

/// Worlds of its own for the scene, or NULL.
static sp_world *try_out(sp_scene_change *change, const sp_game *game, const char *path, sp_error *err)
{
    const char *root = game->project->root;
    sp_world *trial = read_values(change, game, path, err)
                          ? sp_scene_from_value_in(&game->registry, &change->root, change->path, root, NULL, err)
                          : NULL;
    if (!trial) {
        return NULL;
    }
    bool ok = sp_interiors_load(trial, change->path, root, NULL, err);
    SP_EACH_WORLD (world, trial) {
        const sp_interior *interior = sp_interior_of(world);
        ok = ok && (sp_is_empty(interior->path) || sp_stream_add_whole(world, interior->source, err));
        change->entity_count += sp_world_entity_count(world);
    }
    if (!ok) {
        sp_world_destroy(trial);
    }
    return ok ? trial : NULL;
}

sp_world *sp_game_read_shipped(const sp_game *game, const char *path, sp_error *err)
{
    sp_scene_change *change = sp_new(sp_scene_change);
    change->is_first = !path;
    sp_world *shipped = try_out(change, game, path, err);
    sp_scene_change_destroy(change);
    return shipped;
}

/// Takes the change over.
static bool ask_for(sp_game *game, sp_scene_change *change, const char *path, sp_error *err)
{
    sp_world *trial = try_out(change, game, path, err);
    if (!trial) {
        sp_scene_change_destroy(change);
        return false;
    }
    change->likeness = sp_landmarks_likeness(sp_value_find(&change->save, "landmarks"), trial);
    sp_world_destroy(trial);
    sp_scene_change_destroy(game->scene_change);
    game->scene_change = change;
    return true;
}

bool sp_game_load_scene(sp_game *game, const char *path, sp_error *err)
{
    if (game->desc.editing) {
        return sp_fail(err, SP_ERR_CONFLICT, "a scene that is being edited cannot be left by a script");
    }
    return ask_for(game, sp_new(sp_scene_change), path, err);
}

static bool ask_for_saved(sp_game *game, const sp_value *save, int slot, const char *path, sp_error *err)
{
    sp_scene_change *change = sp_new(sp_scene_change);
    change->is_first = sp_is_empty(path) || strcmp(path, sp_saves_first_scene(game, &change->arena)) == 0;
    change->slot = slot;
    change->save = sp_value_copy(&change->arena, save);
    return ask_for(game, change, path, err);
}

static bool is_missing(const sp_game *game, const char *path)
{
    char *file = sp_path_join(game->project->root, path);
    sp_file_kind kind = sp_file_kind_of(file);
    free(file);
    return kind == SP_FILE_MISSING;
}

bool sp_game_load_saved_scene(sp_game *game, const sp_value *save, int slot, sp_error *err)
{
    const sp_value *scene = sp_value_find(save, "scene");
    const char *path = scene && scene->kind == SP_VALUE_TEXT ? scene->text : "";
    sp_error fault = {0};
    bool ok = ask_for_saved(game, save, slot, path, &fault);
    // A scene that is there but faulty is to be mended, not passed over for an old copy of it.
    bool may_be_renamed = ok ? game->scene_change->likeness < DOUBTFUL_LIKENESS : is_missing(game, path);
    sp_arena arena = {0};
    const char *renamed = may_be_renamed && !sp_is_empty(path) ? sp_saved_scene_find(game, save, &arena) : NULL;
    ok = (renamed && ask_for_saved(game, save, slot, renamed, &fault)) || ok;
    sp_arena_deinit(&arena);
    return ok || sp_fail(err, fault.status, "%s", fault.message);
}

/// All are cleared before any goes, since an onRemove may reach into another.
static void clear_worlds(sp_game *game)
{
    for (sp_world *world = sp_worlds_after(game->exterior); world; world = sp_worlds_after(world)) {
        sp_scene_clear(world);
    }
    sp_scene_clear(game->exterior);
    sp_audio_leave_world(game->audio, game->world);
    sp_worlds_show(game->exterior);
    game->world = game->exterior;
    for (sp_world *world; (world = sp_worlds_after(game->exterior)) != NULL;) {
        sp_scripts_abandon_world(game->scripts, world);
        sp_world_destroy(world);
    }
}

/// Events that are still queued name entities by ids that the next scene may use for others.
static void leave_scene(sp_game *game)
{
    sp_world *world = game->exterior;
    sp_ui_close_menu(game);
    sp_cutscene_stop(world);
    clear_worlds(game);
    sp_events_drop_before(world, sp_events_next_number(world));
    for (sp_pass pass = 0; pass <= SP_PASS_UI; pass++) {
        sp_drawing_clear(world, pass);
    }
    sp_time_set_paused(world, false);
    sp_time_set_scale(world, 1, NULL);
}

static void read_scene(sp_game *game, const sp_scene_change *change)
{
    sp_world *world = game->exterior;
    static const sp_resource *const after_scene[] = {
        &sp_simulation_resource, &sp_script_random_resource, &sp_missions_resource,
        &sp_progress_resource,   &sp_adrenaline_resource,    NULL,
    };
    static const sp_resource *const before_save[] = {&sp_simulation_resource, NULL};
    const sp_resource *const *lasting = change->slot ? before_save : after_scene;
    sp_problems problems = {0};
    sp_error err;
    if (sp_scene_replace(world, &change->root, change->path, lasting, &problems, &err) &&
        sp_game_load_interiors(game, change->path, &problems, &err) &&
        sp_game_claim_kept(game, change->path, &problems, &err)) {
        sp_problems_log(&problems, "FILE");
    } else {
        sp_log_error("FILE", "%s", err.message); // A component, a prefab or an interior has changed since the trial.
    }
    sp_problems_deinit(&problems);
}

static void enter_scene(sp_game *game, const sp_scene_change *change)
{
    if (change->slot) {
        read_scene(game, change);
        sp_saves_restore(game, &change->save, change->slot);
    } else {
        sp_audio_settings sound = sp_sound_take_along(game->exterior);
        read_scene(game, change);
        sp_sound_carry_over(&sound, game->exterior, &change->root);
    }
    sp_saves_enter_scene(game, change->is_first ? NULL : change->path);
    char *file = sp_path_join(game->project->root, change->path);
    sp_stream_attach(game->exterior, game->project->root, change->is_first ? game->saves.first_file : file, false);
    free(file);
    if (change->slot) {
        sp_stream_refile(game->exterior);
    }
}

/// What onAdd moves is never seen on its way.
static void cut_to_scene(sp_world *world)
{
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        sp_placement_jump(world, *entity);
    }
    sp_array_deinit(&entities);
    sp_features_refresh(world);
}

void sp_game_change_scene(sp_game *game)
{
    sp_scene_change *change = game->scene_change;
    if (!change) {
        return;
    }
    SP_PROFILE_SCOPE(&game->profiler, "scene change");
    game->scene_change = NULL; // The callbacks below may ask for the next.
    leave_scene(game);
    enter_scene(game, change);
    sp_audio_enter_world(game->audio, game->world);
    sp_game_start_worlds(game);
    cut_to_scene(game->world);
    if (change->slot) {
        sp_saves_announce(game, change->slot);
    } else {
        sp_missions_enter_scene(game->world);
        sp_event_emit(game->world, &sp_scene_loaded_event, &(scene_loaded){change->path});
    }
    sp_scene_change_destroy(change);
}

static void load_for_script(sp_call *call, const char *path)
{
    if (sp_game_load_scene(call->game, path, call->err)) {
        call->cost += call->game->scene_change->entity_count * COST_OF_AN_ENTITY;
    }
}

SP_FUNCTION(load, load_for_script(call, in[0].text), .name = "Scene.Load",
            .doc = "Goes to another of the project's scenes after this tick. Globals, top-level listeners and music "
                   "carry on. A faulty file raises an error at once, and changes nothing.",
            .params = {{"path", SP_SLOT_TEXT}}, .cost = 100000);

const sp_function *const sp_scene_change_functions[] = {&load, NULL};
