#include "app/saves.h"

#include <sprawl/money.h>
#include <sprawl/ui.h>
#include <sprawl/weather.h>

#include "app/game.h"
#include "app/passage.h"
#include "app/scene_change.h"
#include "city/district.h"
#include "core/log.h"
#include "core/path.h"
#include "game/common/notices.h"
#include "game/door/passage.h"
#include "game/mission/mission.h"
#include "game/save/changes.h"
#include "game/save/progress.h"
#include "reflect/get.h"
#include "reflect/set.h"
#include "scene/interiors.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "script/story.h"

#include <string.h>

#define NOTICE_SECONDS 4

static const sp_field summary_fields[] = {
    SP_FIELD(sp_save_summary, place, "Place", .doc = "The interior or the district."),
    SP_FIELD(sp_save_summary, mission, "Mission", .doc = "The one that was active."),
    SP_FIELD(sp_save_summary, hour, "Hour", SP_RANGE(0, 24), .doc = "The time of day."),
    SP_FIELD(sp_save_summary, played_seconds, "PlayTime", SP_RANGE(0, 1e10), .doc = "In seconds."),
    SP_FIELD(sp_save_summary, money, "Money", .doc = "The player's."),
    SP_FIELD(sp_save_summary, passed, "MissionsPassed", .doc = "How many."),
};

const sp_type sp_save_summary_type = SP_TYPE(sp_save_summary, "summary", summary_fields, .doc = "A save's header.");

static void forget_folder(sp_saves *saves)
{
    if (saves->is_rehearsal && saves->folder) {
        sp_file_remove_tree(saves->folder);
    }
    free(saves->folder);
    saves->folder = NULL;
}

void sp_saves_begin(sp_game *game, const char *file, const sp_value *values)
{
    game->saves.first_file = file ? sp_strdup(file) : NULL;
    game->saves.first_scene = sp_value_clone(values);
}

const char *sp_saves_first_scene(const sp_game *game, sp_arena *arena)
{
    char *root = sp_file_real_path(game->project->root);
    char *file = sp_file_path_of_name(game->saves.first_file);
    size_t length = root ? strlen(root) : 0;
    bool is_inside = root && file && strncmp(file, root, length) == 0 && file[length] == '/';
    const char *name = sp_arena_strdup(arena, is_inside ? file + length + 1 : "");
    free(file);
    free(root);
    return name;
}

void sp_saves_deinit(sp_saves *saves)
{
    forget_folder(saves);
    sp_baseline_destroy(saves->baseline);
    free(saves->first_scene);
    free(saves->first_file);
    free(saves->scene);
}

void sp_saves_rehearse(sp_game *game)
{
    forget_folder(&game->saves);
    game->saves.is_rehearsal = true;
}

void sp_saves_keep_in(sp_game *game, const char *folder)
{
    forget_folder(&game->saves);
    game->saves.is_rehearsal = false;
    game->saves.folder = sp_strdup(folder);
}

void sp_save_on_done(sp_game *game, sp_save_fn *callback, void *user)
{
    game->saves.callback = callback;
    game->saves.user = user;
}

/// NULL, with an error, if the slot cannot be used.
static const char *folder_for(sp_game *game, int slot, sp_error *err)
{
    sp_saves *saves = &game->saves;
    if (slot < 1 || slot > SP_SAVE_SLOTS) {
        sp_error_set(err, SP_ERR_RANGE, "there is no slot %d; they go from 1 to %d", slot, SP_SAVE_SLOTS);
        return NULL;
    }
    if (!saves->first_file || game->desc.editing) {
        sp_error_set(err, SP_ERR_CONFLICT, "only a scene that is being played has saves");
        return NULL;
    }
    if (!saves->folder) {
        saves->folder =
            saves->is_rehearsal ? sp_folder_create_temporary(err) : sp_path_join(game->project->root, "saves");
    }
    return saves->folder;
}

const char *sp_saves_folder(sp_game *game, sp_error *err)
{
    return folder_for(game, 1, err);
}

static sp_slot_status read_slot(sp_game *game, int slot, sp_slot_copy copy, sp_arena *arena, sp_value *save,
                                sp_error *err)
{
    const char *folder = folder_for(game, slot, err);
    return folder ? sp_slot_read(folder, slot, copy, arena, save, err) : SP_SAVE_EMPTY;
}

/// 0 if there is none.
static int first_slot(sp_game *game, bool that_exists)
{
    for (int slot = 1; slot <= SP_SAVE_SLOTS; slot++) {
        const char *folder = folder_for(game, slot, NULL);
        if (folder && sp_slot_exists(folder, slot) == that_exists) {
            return slot;
        }
    }
    return 0;
}

bool sp_saves_exist(sp_game *game)
{
    return first_slot(game, true) != 0;
}

sp_slot_status sp_saves_describe(sp_game *game, int slot, sp_slot_copy copy, sp_save_summary *summary)
{
    *summary = (sp_save_summary){0};
    sp_arena arena = {0};
    sp_value save = SP_NIL;
    sp_slot_status status = read_slot(game, slot, copy, &arena, &save, NULL);
    const sp_value *fields = status == SP_SAVE_GOOD ? sp_value_find(&save, "summary") : NULL;
    if (fields) {
        sp_object_set(&sp_save_summary_type, summary, fields, NULL, &(sp_unknown_keys){0}, NULL);
    }
    sp_arena_deinit(&arena);
    return status;
}

static sp_slot_status status_of(sp_game *game, int slot, sp_slot_copy copy)
{
    sp_arena arena = {0};
    sp_slot_status status = read_slot(game, slot, copy, &arena, &SP_NIL, NULL);
    sp_arena_deinit(&arena);
    return status;
}

sp_slot_status sp_save_get_status(sp_game *game, int slot)
{
    return status_of(game, slot, SP_LATEST_COPY);
}

bool sp_save_has_previous(sp_game *game, int slot)
{
    return status_of(game, slot, SP_PREVIOUS_COPY) == SP_SAVE_GOOD;
}

static sp_value summarise(const sp_game *game, sp_arena *arena)
{
    sp_world *world = game->world;
    sp_entity player = sp_passage_player(world);
    const char *district = sp_node_tag(world, sp_district_at(world, sp_transform_world_position(world, player)));
    sp_save_summary summary = {
        .place = sp_world_is_interior(world) ? sp_interior_of(world)->name : (char *)district,
        .mission = sp_missions_of(world)->active,
        .hour = sp_weather_get_hour(world),
        .played_seconds = round(sp_progress_of(world)->played_seconds),
        .money = sp_money_get(world, player),
        .passed = (int)sp_missions_of(world)->completed.count,
    };
    return sp_object_get(&sp_save_summary_type, &summary, arena);
}

static bool need_baseline(sp_game *game, sp_error *err)
{
    sp_world *shipped = game->saves.baseline ? NULL : sp_game_read_shipped(game, game->saves.scene, err);
    if (shipped) {
        game->saves.baseline = sp_baseline_create(shipped);
        sp_world_destroy(shipped);
    }
    return game->saves.baseline != NULL;
}

static bool write_slot(sp_game *game, const char *folder, int slot, sp_error *err)
{
    SP_PROFILE_SCOPE(&game->profiler, "save");
    sp_arena arena = {0};
    sp_value kept = SP_NIL;
    bool ok = need_baseline(game, err) && sp_scripts_pack_kept(game->scripts, &arena, &kept, err);
    if (ok) {
        sp_value save = SP_EMPTY_TABLE;
        const char *scene = game->saves.scene ? game->saves.scene : sp_saves_first_scene(game, &arena);
        sp_value_append(&arena, &save, "summary", summarise(game, &arena));
        sp_value_append(&arena, &save, "scene", sp_value_text(scene));
        sp_value_append(&arena, &save, "lua", kept);
        sp_changes_collect(game->saves.baseline, game->exterior, &save, &arena);
        ok = sp_slot_write(folder, slot, &save, err);
    }
    sp_arena_deinit(&arena);
    return ok;
}

static bool save_to(sp_game *game, int slot, bool is_automatic, sp_error *err)
{
    const char *folder = folder_for(game, slot, err);
    if (!folder) {
        return false;
    }
    sp_progress *progress = sp_resource_modify(game->world, &sp_progress_resource);
    progress->unsaved_seconds = 0;
    sp_error fault;
    if (!write_slot(game, folder, slot, &fault)) {
        sp_log_warn("SAVE", "slot %d was not saved: %s", slot, fault.message);
        sp_event_emit(game->world, &sp_save_failed_event, &(sp_save_news){slot, .reason = fault.message});
        return sp_fail(err, fault.status, "%s", fault.message);
    }
    progress->last_slot = slot;
    sp_event_emit(game->world, &sp_game_saved_event, &(sp_save_news){slot, is_automatic});
    if (game->saves.callback) {
        game->saves.callback(game, slot, false, game->saves.user);
    }
    return true;
}

bool sp_save_save(sp_game *game, int slot, sp_error *err)
{
    return save_to(game, slot, false, err);
}

static bool load_from(sp_game *game, int slot, sp_slot_copy copy, sp_error *err)
{
    sp_arena arena = {0};
    sp_value save = SP_NIL;
    sp_error fault;
    sp_slot_status status = read_slot(game, slot, copy, &arena, &save, &fault);
    bool ok = status == SP_SAVE_GOOD && sp_game_load_saved_scene(game, &save, slot, &fault);
    if (!ok) {
        bool has_other = copy == SP_LATEST_COPY && sp_save_has_previous(game, slot);
        const char *offer = has_other ? "; its previous copy is good, and can be loaded" : "";
        sp_error_set(err, fault.status, "%s%s", fault.message, offer);
        if (status != SP_SAVE_EMPTY) {
            sp_log_warn("SAVE", "%s%s", fault.message, offer);
        }
    }
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_save_load(sp_game *game, int slot, sp_error *err)
{
    return load_from(game, slot, SP_LATEST_COPY, err);
}

bool sp_save_load_previous(sp_game *game, int slot, sp_error *err)
{
    return load_from(game, slot, SP_PREVIOUS_COPY, err);
}

/// A new game must not write over an old one, so until a slot has been chosen it takes an empty one.
static void auto_save(sp_game *game, sp_progress *progress)
{
    int slot = progress->last_slot != 0 ? progress->last_slot : first_slot(game, false);
    progress->unsaved_seconds = 0;
    if (slot != 0 && !save_to(game, slot, true, NULL)) {
        sp_notice_post(game->world, SP_NOTICE_MESSAGE, "The game could not be saved.", NOTICE_SECONDS);
    }
}

void sp_saves_tend(sp_game *game)
{
    sp_progress *progress = sp_resource_modify(game->world, &sp_progress_resource);
    if (progress->wants_auto_save && !game->scene_change) {
        auto_save(game, progress);
    }
    if (progress->wants_menu) {
        sp_save_open_save_menu(game);
    }
    progress->wants_auto_save = progress->wants_menu = false;
}

void sp_saves_enter_scene(sp_game *game, const char *scene)
{
    sp_baseline_destroy(game->saves.baseline);
    game->saves.baseline = NULL;
    free(game->saves.scene);
    game->saves.scene = scene ? sp_strdup(scene) : NULL;
}

/// The seconds are the save's, since fields hold moments. The count of ticks never goes back, since the renderer and
/// others tell by it what is new.
static void settle_clock(sp_game *game, const sp_simulation *before)
{
    sp_simulation *now = sp_resource_modify(game->exterior, &sp_simulation_resource);
    now->tick = now->tick > before->tick ? now->tick : before->tick;
    sp_scripts_put_off_waits(game->scripts, now->tick - before->tick, now->seconds - before->seconds);
}

void sp_saves_restore(sp_game *game, const sp_value *save, int slot)
{
    sp_simulation before = *sp_simulation_of(game->exterior);
    sp_problems problems = {0};
    char *name = sp_format("slot %d", slot);
    sp_resource_reset(game->exterior, &sp_passage_resource); // Finding the scene's own player has written to it.
    sp_changes_apply(game->exterior, save, name, &problems);
    sp_problems_log(&problems, "SAVE");
    sp_problems_deinit(&problems);
    free(name);
    settle_clock(game, &before);
    sp_game_find_player(game);
    ((sp_progress *)sp_resource_modify(game->exterior, &sp_progress_resource))->last_slot = slot;
    sp_scripts_unpack_kept(game->scripts, sp_value_find(save, "lua"));
}

void sp_saves_announce(sp_game *game, int slot)
{
    sp_event_emit(game->world, &sp_game_loaded_event, &(sp_save_news){slot});
    if (game->saves.callback) {
        game->saves.callback(game, slot, true, game->saves.user);
    }
}
