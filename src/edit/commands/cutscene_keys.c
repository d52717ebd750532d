// The keys of cutscenes' tracks.
#include "edit/commands/commands.h"

#include "edit/commands/directing.h"
#include "reflect/patch.h"

#include <string.h>

static double time_of(const sp_value *key)
{
    const sp_value *time = sp_value_find(key, "Time");
    return time && sp_value_is_number(time) ? sp_value_as_number(time) : 0;
}

static sp_value *key_of(const sp_reel *reel, sp_key_place place)
{
    return sp_reel_item(reel, sp_reel_track(reel, place.track), "Keys", place.key);
}

static bool check_keys(const sp_reel *reel, const sp_key_places *places)
{
    for (size_t i = 0; i < places->count; i++) {
        if (!key_of(reel, places->items[i])) {
            return false;
        }
        if (sp_key_places_find(places, places->items[i]) != &places->items[i]) {
            return sp_fail(reel->edit->err, SP_ERR_CONFLICT, "keys[%zu] is listed twice", i);
        }
    }
    return places->count > 0 || sp_fail(reel->edit->err, SP_ERR_RANGE, "no keys are listed");
}

static int find_or_append_track(const sp_reel *reel, const sp_directing *given)
{
    const sp_value *tracks = sp_reel_list_in(reel->edit->arena, reel->cutscene, "Tracks");
    for (uint32_t i = 0; i < tracks->count; i++) {
        const char *type = sp_reel_text_in(&tracks->items[i], "Type");
        if (sp_same_name(type[0] ? type : sp_track_type_names[0], sp_track_type_names[given->type]) &&
            strcmp(sp_reel_text_in(&tracks->items[i], "Target"), sp_or_empty(given->target)) == 0) {
            return (int)i;
        }
    }
    return sp_reel_add_track(reel, given);
}

static void give_key(sp_edit *edit, sp_key_place place)
{
    sp_value_append(edit->arena, sp_reel_list_in(edit->arena, &edit->result, "keys"), NULL,
                    sp_key_place_to_value(edit->arena, place));
}

/// The first key of the track at that time, other than `except`; or the number of keys, if there is none.
static int key_at(const sp_value *keys, double seconds, int except)
{
    int key = 0;
    while ((uint32_t)key < keys->count && (key == except || !sp_key_times_meet(time_of(&keys->items[key]), seconds))) {
        key++;
    }
    return key;
}

static bool add_key(sp_edit *edit, const void *arguments)
{
    const sp_directing *given = arguments;
    sp_reel reel;
    if (!sp_reel_begin(&reel, edit, given)) {
        return false;
    }
    sp_key_place place = {given->track == -1 ? find_or_append_track(&reel, given) : given->track};
    sp_value *track = sp_reel_track(&reel, place.track);
    if (!track) {
        return false;
    }
    sp_value *keys = sp_reel_list_in(edit->arena, track, "Keys");
    place.key = key_at(keys, time_of(given->fields), -1);
    if ((uint32_t)place.key == keys->count) {
        sp_value_append(edit->arena, keys, NULL, SP_EMPTY_TABLE);
    }
    give_key(edit, place);
    return sp_reel_patch(&reel, &keys->items[place.key], given->fields) && sp_reel_finish(&reel);
}

static sp_value *keys_beside(const sp_reel *reel, sp_key_place place)
{
    return sp_value_find(sp_reel_track(reel, place.track), "Keys");
}

static bool check_stands_alone(const sp_reel *reel, sp_key_place place)
{
    const sp_value *keys = keys_beside(reel, place);
    double seconds = time_of(&keys->items[place.key]);
    return (uint32_t)key_at(keys, seconds, place.key) == keys->count ||
           sp_fail(reel->edit->err, SP_ERR_CONFLICT, "the track already has a key at %g s", seconds);
}

static bool set_keys(sp_edit *edit, const void *arguments)
{
    const sp_directing *given = arguments;
    sp_reel reel;
    bool ok = sp_reel_begin(&reel, edit, given) && check_keys(&reel, &given->keys);
    SP_EACH (const sp_key_place, place, &given->keys) {
        ok = ok && sp_reel_patch(&reel, key_of(&reel, *place), given->fields);
    }
    SP_EACH (const sp_key_place, place, &given->keys) {
        ok = ok && (!sp_value_find(given->fields, "Time") || check_stands_alone(&reel, *place));
    }
    return ok && sp_reel_finish(&reel);
}

/// Makes nil the keys that one of those which have moved has landed on.
static void clear_under(const sp_reel *reel, const sp_key_places *moved, sp_key_place place)
{
    sp_value *keys = keys_beside(reel, place);
    for (int key = 0; (uint32_t)key < keys->count; key++) {
        if (sp_key_times_meet(time_of(&keys->items[key]), time_of(&keys->items[place.key])) &&
            !sp_key_places_find(moved, (sp_key_place){place.track, key})) {
            keys->items[key] = SP_NIL;
        }
    }
}

static sp_key_place place_once_swept(const sp_reel *reel, sp_key_place place)
{
    const sp_value *keys = keys_beside(reel, place);
    int gone = 0;
    for (int key = 0; key < place.key; key++) {
        gone += keys->items[key].kind == SP_VALUE_NIL;
    }
    return (sp_key_place){place.track, place.key - gone};
}

/// Returns the place of what has moved, which may be a copy.
static sp_key_place shift_key(const sp_reel *reel, sp_key_place place, double by, bool copies)
{
    sp_arena *arena = reel->edit->arena;
    if (copies) {
        sp_value *keys = keys_beside(reel, place);
        sp_value_append(arena, keys, NULL, sp_value_copy(arena, key_of(reel, place)));
        place.key = (int)keys->count - 1;
    }
    sp_value *key = key_of(reel, place);
    sp_value_put(arena, key, "Time", sp_value_number(sp_key_time(time_of(key) + by)));
    return place;
}

static bool move_keys(sp_edit *edit, const void *arguments)
{
    const sp_directing *given = arguments;
    sp_reel reel;
    if (!sp_reel_begin(&reel, edit, given) || !check_keys(&reel, &given->keys)) {
        return false;
    }
    double by = given->by;
    SP_EACH (const sp_key_place, place, &given->keys) {
        by = fmax(by, -time_of(key_of(&reel, *place)));
    }
    sp_key_places moved = {0};
    SP_EACH (const sp_key_place, place, &given->keys) {
        sp_array_push(&moved, shift_key(&reel, *place, by, given->copies));
    }
    SP_EACH (const sp_key_place, place, &moved) {
        clear_under(&reel, &moved, *place);
    }
    SP_EACH (const sp_key_place, place, &moved) {
        give_key(edit, place_once_swept(&reel, *place));
    }
    sp_array_deinit(&moved);
    sp_reel_sweep(&reel.all);
    return sp_reel_finish(&reel);
}

static bool delete_keys(sp_edit *edit, const void *arguments)
{
    const sp_directing *given = arguments;
    sp_reel reel;
    if (!sp_reel_begin(&reel, edit, given) || !check_keys(&reel, &given->keys)) {
        return false;
    }
    SP_EACH (const sp_key_place, place, &given->keys) {
        *key_of(&reel, *place) = SP_NIL;
    }
    sp_reel_sweep(&reel.all);
    return sp_reel_finish(&reel);
}

static const sp_field place_fields[] = {
    SP_FIELD(sp_key_place, track, "track", .doc = "Its track's place in Tracks, from 0."),
    SP_FIELD(sp_key_place, key, "key", .doc = "Its own in that track's Keys."),
};

static const sp_type place_type = SP_TYPE(sp_key_place, "KeyPlace", place_fields, .doc = "Names a cutscene's key.");
static const sp_field place_item = SP_STRUCT_ITEM(sp_key_place, &place_type);

#define KEYS SP_LIST_FIELD(sp_directing, keys, "keys", .item = &place_item, .max_count = 10000, .doc = "Which ones.")

static const sp_field add_key_fields[] = {SP_CUTSCENE_ARGUMENT, SP_TRACK_ARGUMENT, SP_TYPE_ARGUMENT, SP_TARGET_ARGUMENT,
                                          SP_FIELDS_ARGUMENT};
static const sp_field set_keys_fields[] = {SP_CUTSCENE_ARGUMENT, KEYS, SP_FIELDS_ARGUMENT};
static const sp_field delete_keys_fields[] = {SP_CUTSCENE_ARGUMENT, KEYS};
static const sp_field move_keys_fields[] = {
    SP_CUTSCENE_ARGUMENT,
    KEYS,
    SP_FIELD(sp_directing, by, "by", .unit = "s", .doc = "They stop together when the first reaches 0."),
    SP_FIELD(sp_directing, copies, "copy", .doc = "They stay, and copies of them move."),
};

const sp_edit_command *const sp_cutscene_key_commands[] = {
    SP_DIRECTING_COMMAND(
        "cutscene.addKey", add_key_fields, add_key, "Add Key",
        "Adds a key, or changes the one at that Time, and gives it in `keys`. With no `track` it goes on the first "
        "of that kind and target, which is made if need be."),
    SP_DIRECTING_COMMAND("cutscene.setKeys", set_keys_fields, set_keys, "Change Keys",
                         "Sets fields in keys. A Time that another key of the track has is refused."),
    SP_DIRECTING_COMMAND("cutscene.moveKeys", move_keys_fields, move_keys, "Move Keys",
                         "Shifts keys in time, and gives the `keys`. They replace any that they land on."),
    SP_DIRECTING_COMMAND("cutscene.deleteKeys", delete_keys_fields, delete_keys, "Delete Keys", "Deletes keys."),
    NULL,
};
