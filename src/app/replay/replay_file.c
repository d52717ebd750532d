#include "app/replay/replay_data.h"

#include "core/file.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/set.h"
#include "reflect/version.h"

#include <limits.h>
#include <string.h>

#define FORMAT_NAME "sprawl replay"

enum {
    REPLAY_VERSION = 1,
};

static const sp_field header_fields[] = {
    SP_FIELD(sp_replay_header, format, "format", .doc = "Tells a replay from other JSON."),
    SP_FIELD(sp_replay_header, version, "version", .doc = "Of the format."),
    SP_FIELD(sp_replay_header, engine, "engine", .doc = "The version of Sprawl that recorded it."),
    SP_FIELD(sp_replay_header, script, "script", .doc = "The run's main script, if it had one."),
    SP_FIELD(sp_replay_header, has_seed, "hasSeed", .doc = "Whether the run was given a seed."),
    SP_FIELD_AS(SP_KIND_BITS, sp_replay_header, seed, "seed", .doc = "That seed."),
    SP_FIELD(sp_replay_header, was_attended, "attended", .doc = "What Game.IsAttended gave."),
    SP_FIELD(sp_replay_header, first_size, "window", .doc = "Its size at the start.", SP_RANGE(0, 1e5)),
    SP_FIELD(sp_replay_header, ticks, "ticks", .doc = "How many it ran.", SP_RANGE(0, INT_MAX / 2)),
    SP_LIST_FIELD(sp_replay_header, fields, "fields", .doc = "What is hashed.",
                  .item = &(const sp_field)SP_ITEM(char *)),
};

static const sp_replay_header header_defaults = {
    .format = (char *)FORMAT_NAME,
    .version = REPLAY_VERSION,
    .engine = (char *)SP_VERSION,
};

const sp_type sp_replay_header_type = SP_TYPE(sp_replay_header, "header", header_fields, .defaults = &header_defaults);

static const sp_field action_value = SP_FIELD(sp_replay_action, value, "value", SP_RANGE(-1, 1));
static const sp_field hash_item = {.kind = SP_KIND_BITS, .size = sizeof(uint64_t)};

static const sp_field step_fields[] = {
    SP_MAP_FIELD(sp_replay_step, actions, "actions", .doc = "Those that changed.", .item = &action_value),
    SP_FIELD(sp_replay_step, look_px, "look", .doc = "The mouse's movement.", SP_RANGE(-1e9, 1e9)),
    SP_FIELD(sp_replay_step, pointer_px, "pointer", .doc = "Its place.", SP_RANGE(-1e9, 1e9)),
    SP_FIELD(sp_replay_step, window_px, "window", .doc = "Its size, if that changed.", SP_RANGE(0, 1e5)),
    SP_LIST_FIELD(sp_replay_step, fields, "fields", .doc = "Those that changed.",
                  .item = &(const sp_field)SP_ITEM(int)),
    SP_LIST_FIELD(sp_replay_step, hashes, "hashes", .doc = "Their hashes.", .item = &hash_item),
};

const sp_type sp_replay_step_type = SP_TYPE(sp_replay_step, "step", step_fields, .doc = "One tick.");

bool sp_replay_save(const sp_replay *replay, const char *path, sp_error *err)
{
    sp_arena arena = {0};
    sp_text text = {0};
    sp_value line = sp_object_get(&sp_replay_header_type, &replay->header, &arena);
    for (size_t i = 0;; i++) {
        sp_json_append_line(&text, &line);
        sp_text_append(&text, "\n");
        sp_arena_reset(&arena);
        if (i == replay->steps.count) {
            break;
        }
        line = sp_object_get_authored(&sp_replay_step_type, &replay->steps.items[i], NULL, 0, &arena);
    }
    bool ok = sp_file_write(path, text.chars, text.length, err);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return ok;
}

static bool read_header(sp_replay *replay, const sp_value *line, sp_error *err)
{
    const sp_value *format = sp_value_find(line, "format");
    if (!format || format->kind != SP_VALUE_TEXT || strcmp(format->text, FORMAT_NAME) != 0) {
        return sp_fail(err, SP_ERR_SYNTAX, "this is not a replay; 'sprawl play --record' makes one");
    }
    const sp_value *crash = sp_value_find(line, SP_REPLAY_CRASH_KEY);
    replay->crash = crash ? sp_value_clone(crash) : NULL;
    return sp_check_format_version(line, REPLAY_VERSION, err) &&
           sp_object_set(&sp_replay_header_type, &replay->header, line, NULL, crash ? &(sp_unknown_keys){0} : NULL,
                         err);
}

static bool read_step(sp_replay *replay, const sp_value *line, sp_error *err)
{
    sp_array_push(&replay->steps, (sp_replay_step){0});
    sp_replay_step *step = &replay->steps.items[replay->steps.count - 1];
    if (!sp_object_set(&sp_replay_step_type, step, line, NULL, NULL, err)) {
        return false;
    }
    bool fits = step->fields.count == step->hashes.count;
    SP_EACH (int, field, &step->fields) {
        fits = fits && *field >= 0 && (size_t)*field < replay->header.fields.count;
    }
    return fits || sp_fail(err, SP_ERR_RANGE, "the step's fields do not fit its hashes and the header");
}

static bool read_lines(sp_replay *replay, const char *text, sp_error *err)
{
    sp_arena arena = {0};
    bool ok = true;
    for (uint32_t number = 1; ok && (number == 1 || text[strspn(text, " \r\n")] != '\0'); number++) {
        size_t length = strcspn(text, "\n");
        sp_value line = SP_NIL;
        bool parsed = sp_json_parse(text, length, &arena, &line, err);
        ok = number == 1 ? read_header(replay, parsed ? &line : NULL, err) : parsed && read_step(replay, &line, err);
        if (!ok && err) {
            err->line = number;
        }
        text += length + (text[length] == '\n');
        sp_arena_reset(&arena);
    }
    sp_arena_deinit(&arena);
    if (replay->crash && replay->steps.count > 0) {
        replay->header.ticks = (int)replay->steps.count - 1;
    }
    size_t steps = (size_t)replay->header.ticks + 1;
    return ok && (replay->steps.count == steps ||
                  sp_fail(err, SP_ERR_SYNTAX, "it has %zu steps, and should have %zu; is it cut short?",
                          replay->steps.count, steps));
}

sp_replay *sp_replay_load(const char *path, sp_error *err)
{
    sp_replay *replay = sp_new(sp_replay);
    replay->path = sp_strdup(path);
    sp_text text = {0};
    bool ok = sp_file_read_text(path, SP_JSON_MAX_SIZE, &text, err) &&
              (read_lines(replay, sp_or_empty(text.chars), err) || sp_error_in_file(err, path));
    sp_text_deinit(&text);
    if (!ok) {
        sp_replay_destroy(replay);
        return NULL;
    }
    return replay;
}
