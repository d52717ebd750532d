#include "app/replay/replay_data.h"

#include "core/encoding.h"
#include "core/hash.h"
#include "scene/node.h"

#include <inttypes.h>

enum {
    MAX_FIELDS_NAMED = 6,
};

sp_replay *sp_replay_create(const sp_game *game, const char *script)
{
    sp_replay *replay = sp_new(sp_replay);
    sp_object_init(&sp_replay_header_type, &replay->header, NULL);
    replay->header.has_seed = game->desc.has_seed;
    replay->header.seed = game->desc.seed;
    replay->header.was_attended = sp_game_is_attended(game);
    replay->header.first_size = sp_game_first_size(game);
    if (script) {
        replay->header.script = sp_format("%.*s", (int)sp_utf8_valid_length(script, strlen(script)), script);
    }
    return replay;
}

void sp_replay_destroy(sp_replay *replay)
{
    if (!replay) {
        return;
    }
    SP_EACH (sp_replay_step, step, &replay->steps) {
        sp_object_deinit(&sp_replay_step_type, step);
    }
    sp_object_deinit(&sp_replay_header_type, &replay->header);
    sp_array_deinit(&replay->steps);
    sp_array_deinit(&replay->hashes);
    sp_array_deinit(&replay->scratch);
    sp_map_deinit(&replay->positions);
    free(replay->crash);
    free(replay->path);
    free(replay);
}

int sp_replay_ticks(const sp_replay *replay)
{
    return replay->header.ticks;
}

bool sp_replay_is_of_crash(const sp_replay *replay)
{
    return replay->crash != NULL;
}

bool sp_replay_seed(const sp_replay *replay, uint64_t *seed)
{
    *seed = replay->header.seed;
    return replay->header.has_seed;
}

sp_attendance sp_replay_attendance(const sp_replay *replay)
{
    return replay->header.was_attended ? SP_ATTENDED : SP_UNATTENDED;
}

sp_vec2 sp_replay_first_size(const sp_replay *replay)
{
    return replay->header.first_size;
}

static void index_new_fields(sp_replay *replay)
{
    for (size_t i = replay->hashes.count; i < replay->header.fields.count; i++) {
        sp_map_put(&replay->positions, sp_hash_text(sp_or_empty(replay->header.fields.items[i])) | 1, i);
    }
    sp_array_resize(&replay->hashes, replay->header.fields.count);
}

/// The field's position in the header, where it is added if it is new.
static size_t position_of(sp_replay *replay, const sp_field_hash *field)
{
    const char *dot = field->field[0] ? "." : "";
    uint64_t key =
        sp_hash_bytes(sp_hash_bytes(sp_hash_text(field->owner), dot, strlen(dot)), field->field, strlen(field->field));
    const uint64_t *position = sp_map_find(&replay->positions, key | 1);
    if (position) {
        return *position;
    }
    sp_array_push(&replay->header.fields, sp_format("%s%s%s", field->owner, dot, field->field));
    index_new_fields(replay);
    return replay->hashes.count - 1;
}

/// The world's hash for each of the header's fields. The caller frees them.
static uint64_t *hash_world(sp_replay *replay, const sp_world *world)
{
    index_new_fields(replay);
    sp_state_hash_fields(world, &replay->scratch);
    uint64_t *hashes = sp_alloc(replay->hashes.count + replay->scratch.count, sizeof *hashes);
    SP_EACH (sp_field_hash, field, &replay->scratch) {
        hashes[position_of(replay, field)] = field->hash;
    }
    return hashes;
}

sp_replay_step sp_replay_step_of(const sp_input *input, const sp_input *previous, const sp_input_map *map)
{
    sp_replay_step step = {.look_px = input->look_px, .pointer_px = input->pointer_px};
    if (input->window_px.x != previous->window_px.x || input->window_px.y != previous->window_px.y) {
        step.window_px = input->window_px;
    }
    for (sp_action action = 0; action < SP_MAX_ACTIONS; action++) {
        if (input->actions[action] != previous->actions[action]) {
            char *name = sp_strdup(sp_input_map_name(map, action));
            sp_array_push(&step.actions, (sp_replay_action){name, input->actions[action]});
        }
    }
    return step;
}

void sp_replay_record(sp_replay *replay, const sp_game *game)
{
    sp_replay_step step = sp_replay_step_of(&game->given_input, &replay->input, &game->project->input_map);
    replay->input = game->given_input;
    uint64_t *hashes = hash_world(replay, game->world);
    for (size_t i = 0; i < replay->hashes.count; i++) {
        if (hashes[i] != replay->hashes.items[i]) {
            replay->hashes.items[i] = hashes[i];
            sp_array_push(&step.fields, (int)i);
            sp_array_push(&step.hashes, hashes[i]);
        }
    }
    free(hashes);
    replay->header.ticks = (int)replay->steps.count;
    sp_array_push(&replay->steps, step);
}

sp_input sp_replay_next_input(sp_replay *replay, const sp_game *game)
{
    const sp_replay_step *step = &replay->steps.items[replay->steps_done];
    replay->input.look_px = step->look_px;
    replay->input.pointer_px = step->pointer_px;
    replay->input.window_px = step->window_px.x > 0 ? step->window_px : replay->input.window_px;
    SP_EACH (const sp_replay_action, change, &step->actions) {
        sp_action action = 0;
        if (sp_input_map_find(&game->project->input_map, change->key, &action, NULL)) {
            replay->input.actions[action] = sp_action_clamp(action, change->value);
        }
    }
    return replay->input;
}

static void name_difference(const sp_replay *replay, const sp_world *world, size_t position, uint64_t hash,
                            sp_text *text)
{
    sp_text_printf(text, "%s%s", text->length > 0 ? ", " : "", sp_or_empty(replay->header.fields.items[position]));
    const sp_node *culprit = sp_state_hash_culprit(world, hash, replay->hashes.items[position]);
    if (culprit) {
        sp_text_printf(text, " of \"%.40s\" (%016" PRIx64 ")", sp_or_empty(culprit->tag), culprit->id);
    }
}

static const char *likely_cause(const sp_replay *replay, const sp_game *game)
{
    if (game->desc.has_seed && game->desc.seed != replay->header.seed) {
        return "; it was recorded with another seed";
    }
    if (!sp_is_empty(replay->header.script) && sp_scripts_main_state(game->scripts) == SP_SCRIPT_ABSENT) {
        return "; it was recorded with --script, which it may need again";
    }
    return strcmp(sp_or_empty(replay->header.engine), sp_version()) != 0 ? "; another version of Sprawl recorded it"
                                                                         : "";
}

bool sp_replay_check(sp_replay *replay, const sp_game *game, sp_error *err)
{
    size_t tick = replay->steps_done++;
    if (replay->crash) {
        return true;
    }
    const sp_replay_step *step = &replay->steps.items[tick];
    uint64_t *hashes = hash_world(replay, game->world);
    for (size_t i = 0; i < step->fields.count; i++) {
        replay->hashes.items[step->fields.items[i]] = step->hashes.items[i];
    }
    sp_text names = {0};
    size_t count = 0;
    for (size_t i = 0; i < replay->hashes.count; i++) {
        if (hashes[i] != replay->hashes.items[i] && ++count <= MAX_FIELDS_NAMED) {
            name_difference(replay, game->world, i, hashes[i], &names);
        }
    }
    if (count > 0) {
        sp_error_set(err, SP_ERR_CONFLICT, "%s: the run first differs from the recording at tick %zu, in %s%s%s",
                     replay->path, tick, names.chars, count > MAX_FIELDS_NAMED ? " and more" : "",
                     likely_cause(replay, game));
    }
    sp_text_deinit(&names);
    free(hashes);
    return count == 0;
}
