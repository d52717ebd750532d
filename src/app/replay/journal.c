#include "app/replay/journal.h"

#include "app/replay/replay_data.h"
#include "core/base64.h"
#include "core/crash.h"
#include "core/encoding.h"
#include "core/file.h"
#include "core/path.h"
#include "core/process.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/table.h"

#include <string.h>

static struct {
    const sp_game *game;
    sp_input input;
    sp_arena arena;
    sp_text line;
} journal;

static void append_line(sp_value line)
{
    sp_json_append_line(&journal.line, &line);
    sp_text_append(&journal.line, "\n");
    sp_crash_replay_append(journal.line.chars, journal.line.length);
    sp_text_clear(&journal.line);
    sp_arena_reset(&journal.arena);
}

static bool is_slot_file(const char *name)
{
    return strncmp(name, "slot_", 5) == 0 && sp_path_has_extension(name, ".json") && !strpbrk(name, "/\\") &&
           sp_utf8_valid_length(name, strlen(name)) == strlen(name);
}

/// In base 64, since a damaged slot must come back just as damaged.
static sp_value pack_slots(sp_game *game, sp_arena *arena)
{
    sp_value slots = SP_EMPTY_TABLE;
    const char *folder = game->saves.is_rehearsal ? NULL : sp_saves_folder(game, NULL);
    sp_names names = {0};
    if (folder) {
        sp_folder_list(folder, &names, NULL);
    }
    SP_EACH (char *, name, &names) {
        char *path = sp_path_join(folder, *name);
        sp_text bytes = {0};
        if (is_slot_file(*name) && sp_file_read(path, SP_JSON_MAX_SIZE, &bytes, NULL)) {
            sp_value text = sp_value_text(sp_base64_encode(bytes.chars, bytes.length, arena));
            sp_value_append(arena, &slots, sp_arena_strdup(arena, *name), text);
        }
        sp_text_deinit(&bytes);
        free(path);
    }
    sp_names_deinit(&names);
    return slots;
}

static void append_path(sp_text *command, const char *option, const char *path)
{
    if (!path) {
        return;
    }
    char *whole = sp_file_real_path(path);
    sp_command_line_append(command, option);
    sp_command_line_append(command, whole ? whole : path);
    free(whole);
}

static void write_command(const sp_journal_desc *desc, sp_text *command)
{
    char *program = sp_process_own_path();
    char *replay = sp_path_join(sp_crash_folder(), SP_CRASH_REPLAY_NAME);
    sp_command_line_append(command, program);
    append_path(command, "play", desc->is_exported ? NULL : desc->path);
    append_path(command, "--scene", desc->scene);
    append_path(command, "--script", desc->script);
    if (desc->clip) {
        sp_command_line_append(command, "--clip");
        sp_command_line_append(command, desc->clip);
    }
    append_path(command, "--replay", replay);
    free(replay);
    free(program);
}

static sp_value describe_start(sp_game *game, const sp_journal_desc *desc, sp_arena *arena)
{
    sp_value start = SP_TABLE(arena, {"slots", pack_slots(game, arena)}, {"load", sp_value_int(desc->load)});
    if (game->saves.first_scene) {
        const char *name = sp_or_empty(game->saves.first_file);
        char *whole = sp_file_path_of_name(name);
        char *mended = sp_utf8_mended(whole ? whole : name);
        sp_value_append(arena, &start, "sceneName", sp_value_text(sp_arena_strdup(arena, mended)));
        sp_value_append(arena, &start, "scene", *game->saves.first_scene);
        free(mended);
        free(whole);
    }
    return start;
}

void sp_journal_begin(sp_game *game, const sp_journal_desc *desc)
{
    if (!sp_crash_folder()) {
        return;
    }
    journal.game = game;
    journal.input = (sp_input){0};
    sp_text command = {0};
    write_command(desc, &command);
    sp_crash_replay_begin(command.chars);
    sp_text_deinit(&command);

    sp_replay *replay = sp_replay_create(game, desc->script);
    sp_value header = sp_object_get(&sp_replay_header_type, &replay->header, &journal.arena);
    sp_value_append(&journal.arena, &header, SP_REPLAY_CRASH_KEY, describe_start(game, desc, &journal.arena));
    append_line(header);
    append_line(SP_EMPTY_TABLE); // The step before any tick.
    sp_replay_destroy(replay);
}

void sp_journal_add(const sp_game *game, const sp_input *input)
{
    if (game != journal.game) {
        return;
    }
    sp_replay_step step = sp_replay_step_of(input, &journal.input, &game->project->input_map);
    append_line(sp_object_get_authored(&sp_replay_step_type, &step, NULL, 0, &journal.arena));
    sp_object_deinit(&sp_replay_step_type, &step);
    journal.input = *input;
}

void sp_journal_end(const sp_game *game)
{
    if (game == journal.game) {
        journal.game = NULL;
        sp_crash_replay_begin(NULL);
        sp_arena_deinit(&journal.arena);
        sp_text_deinit(&journal.line);
    }
}

const sp_value *sp_journal_scene(const sp_replay *replay, const char **name)
{
    const sp_value *given = sp_value_find(replay->crash, "sceneName");
    *name = given && given->kind == SP_VALUE_TEXT ? given->text : "the scene";
    return sp_value_find(replay->crash, "scene");
}

static bool unpack_slot(const sp_value *slot, sp_game *game, sp_error *err)
{
    sp_arena arena = {0};
    size_t size = 0;
    bool is_slot = slot->kind == SP_VALUE_TEXT && is_slot_file(slot->key);
    const void *bytes = is_slot ? sp_base64_decode(slot->text, &arena, &size) : NULL;
    const char *folder = bytes ? sp_saves_folder(game, err) : NULL;
    bool ok = (bytes || sp_fail(err, SP_ERR_SYNTAX, "\"%.80s\" is not a save slot", slot->key)) && folder &&
              sp_file_write_under(folder, slot->key, bytes, size, err);
    sp_arena_deinit(&arena);
    return ok;
}

bool sp_journal_restore_slots(const sp_replay *replay, sp_game *game, sp_error *err)
{
    const sp_value *slots = sp_value_find(replay->crash, "slots");
    for (uint32_t i = 0; slots && slots->kind == SP_VALUE_TABLE && i < slots->count; i++) {
        if (!unpack_slot(&slots->items[i], game, err)) {
            return sp_error_in_file(err, replay->path);
        }
    }
    return true;
}

int sp_journal_first_slot(const sp_replay *replay)
{
    const sp_value *load = sp_value_find(replay->crash, "load");
    bool is_slot = load && load->kind == SP_VALUE_INT && load->integer >= 1 && load->integer <= SP_SAVE_SLOTS;
    return is_slot ? (int)load->integer : 0;
}
