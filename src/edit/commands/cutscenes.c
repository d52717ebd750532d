// Cutscenes, their tracks and their keys. Each command changes a copy of the section, which is then checked as a whole.
#include "edit/commands/commands.h"

#include "ecs/list_section.h"
#include "ecs/query.h"
#include "edit/cutscene_keys.h"
#include "edit/references.h"
#include "game/cutscene/cutscene.h"
#include "game/mission/trigger.h"
#include "reflect/patch.h"
#include "reflect/table.h"

#include <stdio.h>

typedef struct directing {
    char *cutscene, *name;
    int track;
    sp_cutscene_track_type type;
    char *target;
    sp_key_places keys;
    sp_value *fields;
    double by;
    bool copies;
} directing;

static const directing defaults = {.track = -1, .type = SP_TRACK_CAMERA};

/// All of it lies in the edit's arena.
typedef struct draft {
    sp_edit *edit;
    sp_value all;
    sp_value *cutscene;
} draft;

static sp_value *list_in(sp_arena *arena, sp_value *table, const char *key)
{
    if (!sp_value_find(table, key)) {
        sp_value_append(arena, table, key, SP_EMPTY_LIST);
    }
    return sp_value_find(table, key);
}

static const char *text_in(const sp_value *table, const char *key)
{
    const sp_value *found = sp_value_find(table, key);
    return found && found->kind == SP_VALUE_TEXT ? found->text : "";
}

static double time_of(const sp_value *key)
{
    const sp_value *time = sp_value_find(key, "Time");
    return time && sp_value_is_number(time) ? sp_value_as_number(time) : 0;
}

static sp_value *find_named(const draft *d, const char *name)
{
    for (uint32_t i = 0; i < d->all.count; i++) {
        if (sp_same_name(text_in(&d->all.items[i], "Name"), sp_or_empty(name))) {
            return &d->all.items[i];
        }
    }
    return NULL;
}

static draft draft_of(sp_edit *edit)
{
    const sp_value *all = sp_value_find(sp_value_find(edit->document->sections, "cutscenes"), SP_SECTION_LIST);
    return (draft){edit, all ? sp_value_copy(edit->arena, all) : SP_EMPTY_LIST};
}

static bool begin(draft *d, sp_edit *edit, const directing *given)
{
    *d = draft_of(edit);
    d->cutscene = find_named(d, given->cutscene);
    if (!d->cutscene) {
        sp_error_set(edit->err, SP_ERR_NOT_FOUND, "the scene has no cutscene called \"%.100s\"",
                     sp_or_empty(given->cutscene));
    }
    return d->cutscene != NULL;
}

/// Drops the items of a list, at any depth, that have been made nil.
static void sweep(sp_value *value)
{
    if (!sp_value_has_children(value)) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->items[i].kind != SP_VALUE_NIL) {
            sweep(&value->items[i]);
            value->items[kept++] = value->items[i];
        }
    }
    value->count = kept;
}

static bool finish(draft *d)
{
    sp_value arguments = SP_TABLE(d->edit->arena, {"path", sp_value_text("cutscenes")});
    if (d->all.count > 0) {
        sp_value_append(d->edit->arena, &arguments, "value", d->all);
    }
    return sp_edit_run(d->edit, "section.set", &arguments, NULL);
}

static sp_value *item_of(const draft *d, sp_value *owner, const char *list_name, int index)
{
    sp_value *list = owner ? list_in(d->edit->arena, owner, list_name) : NULL;
    if (list && (index < 0 || (uint32_t)index >= list->count)) {
        sp_error_set(d->edit->err, SP_ERR_RANGE, "there is no %s[%d]; there are %u", list_name, index, list->count);
        return NULL;
    }
    return list ? &list->items[index] : NULL;
}

static sp_value *track_of(const draft *d, int track)
{
    return item_of(d, d->cutscene, "Tracks", track);
}

static sp_value *key_of(const draft *d, sp_key_place place)
{
    return item_of(d, track_of(d, place.track), "Keys", place.key);
}

static bool check_keys(const draft *d, const sp_key_places *places)
{
    for (size_t i = 0; i < places->count; i++) {
        if (!key_of(d, places->items[i])) {
            return false;
        }
        if (sp_key_places_find(places, places->items[i]) != &places->items[i]) {
            return sp_fail(d->edit->err, SP_ERR_CONFLICT, "keys[%zu] is listed twice", i);
        }
    }
    return places->count > 0 || sp_fail(d->edit->err, SP_ERR_RANGE, "no keys are listed");
}

static bool patch(const draft *d, sp_value *table, const sp_value *fields)
{
    if (fields && fields->kind != SP_VALUE_TABLE) {
        return sp_fail(d->edit->err, SP_ERR_TYPE, "fields must be an object");
    }
    *table = fields ? sp_patch_apply(d->edit->arena, table, fields) : *table;
    return true;
}

static bool check_name(const draft *d, const char *name)
{
    const sp_value *holder = find_named(d, name);
    if (sp_is_empty(name)) {
        return sp_fail(d->edit->err, SP_ERR_RANGE, "a cutscene needs a name");
    }
    return !holder || holder == d->cutscene ||
           sp_fail(d->edit->err, SP_ERR_CONFLICT, "there is already a cutscene called \"%.100s\"", name);
}

static void give(sp_edit *edit, const char *key, sp_value value)
{
    sp_value_append(edit->arena, &edit->result, key, sp_value_copy(edit->arena, &value));
}

/// Code is its author's, and another scene may have a cutscene of the same name, so these are only listed.
static void give_scripts(sp_edit *edit, const char *name)
{
    sp_names files = {0};
    sp_list_scripts_quoting(edit, name, &files);
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (char *const, file, &files) {
        sp_value_append(edit->arena, &list, NULL, sp_value_text(*file));
    }
    give(edit, "scripts", list);
    sp_names_deinit(&files);
}

static bool create(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    draft d = draft_of(edit);
    char spare[32] = "Intro";
    for (int number = 2; find_named(&d, spare); number++) {
        snprintf(spare, sizeof spare, "Cutscene %d", number);
    }
    const char *name = sp_is_empty(given->name) ? spare : given->name;
    if (!check_name(&d, name)) {
        return false;
    }
    sp_value_append(edit->arena, &d.all, NULL, SP_TABLE(edit->arena, {"Name", sp_value_text(name)}));
    give(edit, "name", sp_value_text(name));
    return finish(&d);
}

static bool delete_cutscene(sp_edit *edit, const void *arguments)
{
    draft d;
    if (!begin(&d, edit, arguments)) {
        return false;
    }
    give_scripts(edit, text_in(d.cutscene, "Name"));
    *d.cutscene = SP_NIL;
    sweep(&d.all);
    return finish(&d);
}

static bool rename_in_triggers(sp_edit *edit, const char *old, const char *name)
{
    sp_entities wired = {0};
    for (sp_query q = SP_QUERY(edit->world, &sp_mission_trigger_component); sp_query_next(&q);) {
        const sp_mission_trigger *trigger = q.items[0];
        if (!sp_is_empty(trigger->cutscene) && sp_same_name(trigger->cutscene, old)) {
            sp_array_push(&wired, q.entity);
        }
    }
    bool ok = true;
    SP_EACH (const sp_entity, entity, &wired) {
        ok = ok && sp_edit_set(edit, *entity, "Mission.CutsceneName", sp_value_text(name));
    }
    sp_array_deinit(&wired);
    return ok;
}

static bool set(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    bool renames = sp_value_find(given->fields, "Name") != NULL;
    const char *name = text_in(given->fields, "Name");
    draft d;
    if (!begin(&d, edit, given) || (renames && !check_name(&d, name)) || !patch(&d, d.cutscene, given->fields)) {
        return false;
    }
    give(edit, "name", sp_value_text(text_in(d.cutscene, "Name")));
    if (renames && !sp_same_name(name, sp_or_empty(given->cutscene))) {
        give_scripts(edit, sp_or_empty(given->cutscene));
    }
    return finish(&d) && (!renames || rename_in_triggers(edit, sp_or_empty(given->cutscene), name));
}

static const char *const type_names[] = {"POSITION", "ROTATION", "ANIMATION", "CAMERA",
                                         "AUDIO",    "SUBTITLE", "EVENT",     NULL};

static int append_track(const draft *d, const directing *given)
{
    sp_arena *arena = d->edit->arena;
    sp_value *tracks = list_in(arena, d->cutscene, "Tracks");
    sp_value_append(
        arena, tracks, NULL,
        SP_TABLE(arena, {"Type", sp_value_text(type_names[given->type])}, {"Target", sp_value_text(given->target)}));
    return (int)tracks->count - 1;
}

static int find_or_append_track(const draft *d, const directing *given)
{
    const sp_value *tracks = list_in(d->edit->arena, d->cutscene, "Tracks");
    for (uint32_t i = 0; i < tracks->count; i++) {
        const char *type = text_in(&tracks->items[i], "Type");
        if (sp_same_name(type[0] ? type : type_names[0], type_names[given->type]) &&
            strcmp(text_in(&tracks->items[i], "Target"), sp_or_empty(given->target)) == 0) {
            return (int)i;
        }
    }
    return append_track(d, given);
}

static bool add_track(sp_edit *edit, const void *arguments)
{
    draft d;
    if (!begin(&d, edit, arguments)) {
        return false;
    }
    give(edit, "track", sp_value_int(append_track(&d, arguments)));
    return finish(&d);
}

static bool set_track(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    draft d;
    sp_value *track = begin(&d, edit, given) ? track_of(&d, given->track) : NULL;
    return track && patch(&d, track, given->fields) && finish(&d);
}

static bool delete_track(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    draft d;
    sp_value *track = begin(&d, edit, given) ? track_of(&d, given->track) : NULL;
    if (!track) {
        return false;
    }
    *track = SP_NIL;
    sweep(&d.all);
    return finish(&d);
}

static void give_key(sp_edit *edit, sp_key_place place)
{
    sp_value_append(edit->arena, list_in(edit->arena, &edit->result, "keys"), NULL,
                    sp_key_place_to_value(edit->arena, place));
}

static bool add_key(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    draft d;
    if (!begin(&d, edit, given)) {
        return false;
    }
    sp_key_place place = {given->track == -1 ? find_or_append_track(&d, given) : given->track};
    sp_value *track = track_of(&d, place.track);
    if (!track) {
        return false;
    }
    sp_value *keys = list_in(edit->arena, track, "Keys");
    while ((uint32_t)place.key < keys->count &&
           fabs(time_of(&keys->items[place.key]) - time_of(given->fields)) > SP_KEY_GRAIN / 2) {
        place.key++;
    }
    if ((uint32_t)place.key == keys->count) {
        sp_value_append(edit->arena, keys, NULL, SP_EMPTY_TABLE);
    }
    give_key(edit, place);
    return patch(&d, &keys->items[place.key], given->fields) && finish(&d);
}

static bool set_keys(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    draft d;
    bool ok = begin(&d, edit, given) && check_keys(&d, &given->keys);
    SP_EACH (const sp_key_place, place, &given->keys) {
        ok = ok && patch(&d, key_of(&d, *place), given->fields);
    }
    return ok && finish(&d);
}

static bool move_keys(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    draft d;
    if (!begin(&d, edit, given) || !check_keys(&d, &given->keys)) {
        return false;
    }
    double by = given->by;
    SP_EACH (const sp_key_place, place, &given->keys) {
        by = fmax(by, -time_of(key_of(&d, *place)));
    }
    for (size_t i = 0; i < given->keys.count; i++) {
        sp_key_place place = given->keys.items[i];
        if (given->copies) {
            sp_value *keys = sp_value_find(track_of(&d, place.track), "Keys");
            sp_value_append(edit->arena, keys, NULL, sp_value_copy(edit->arena, key_of(&d, place)));
            place.key = (int)keys->count - 1;
        }
        sp_value *key = key_of(&d, place);
        sp_value_put(edit->arena, key, "Time", sp_value_number(sp_key_time(time_of(key) + by)));
        give_key(edit, place);
    }
    return finish(&d);
}

static bool delete_keys(sp_edit *edit, const void *arguments)
{
    const directing *given = arguments;
    draft d;
    if (!begin(&d, edit, given) || !check_keys(&d, &given->keys)) {
        return false;
    }
    SP_EACH (const sp_key_place, place, &given->keys) {
        *key_of(&d, *place) = SP_NIL;
    }
    sweep(&d.all);
    return finish(&d);
}

static const sp_field place_fields[] = {
    SP_FIELD(sp_key_place, track, "track", .doc = "Its track's place in Tracks, from 0."),
    SP_FIELD(sp_key_place, key, "key", .doc = "Its own in that track's Keys."),
};

static const sp_type place_type = SP_TYPE(sp_key_place, "KeyPlace", place_fields, .doc = "Names a cutscene's key.");
static const sp_field place_item = SP_STRUCT_ITEM(sp_key_place, &place_type);

#define CUTSCENE SP_FIELD(directing, cutscene, "cutscene", .doc = "Its name.")
#define TRACK SP_FIELD(directing, track, "track", .doc = "A place in its Tracks, from 0.")
#define TYPE SP_FIELD_AS(SP_KIND_ENUM, directing, type, "kind", .names = type_names, .doc = "The track's Type.")
#define TARGET SP_FIELD(directing, target, "target", .doc = "The tag that the track acts on.")
#define KEYS SP_LIST_FIELD(directing, keys, "keys", .item = &place_item, .max_count = 10000, .doc = "Which ones.")
#define FIELDS SP_FIELD(directing, fields, "fields", .doc = "An object of some to set, as in a scene.")

static const sp_field create_fields[] = {SP_FIELD(directing, name, "name", .doc = "With none, a free one.")};
static const sp_field delete_fields[] = {CUTSCENE};
static const sp_field set_fields[] = {CUTSCENE, FIELDS};
static const sp_field add_track_fields[] = {CUTSCENE, TYPE, TARGET};
static const sp_field set_track_fields[] = {CUTSCENE, TRACK, FIELDS};
static const sp_field delete_track_fields[] = {CUTSCENE, TRACK};
static const sp_field add_key_fields[] = {CUTSCENE, TRACK, TYPE, TARGET, FIELDS};
static const sp_field set_keys_fields[] = {CUTSCENE, KEYS, FIELDS};
static const sp_field delete_keys_fields[] = {CUTSCENE, KEYS};
static const sp_field move_keys_fields[] = {
    CUTSCENE,
    KEYS,
    SP_FIELD(directing, by, "by", .unit = "s", .doc = "They stop together when the first reaches 0."),
    SP_FIELD(directing, copies, "copy", .doc = "They stay, and copies of them move."),
};

#define COMMAND(name, fields, run, title, help)                                                                        \
    &(const sp_edit_command)                                                                                           \
    {                                                                                                                  \
        SP_TYPE(directing, name, fields, .defaults = &defaults, .doc = (help)), run, title                             \
    }

const sp_edit_command *const sp_cutscene_commands[] = {
    COMMAND("cutscene.create", create_fields, create, "New Cutscene", "Adds an empty cutscene, and gives its `name`."),
    COMMAND("cutscene.delete", delete_fields, delete_cutscene, "Delete Cutscene",
            "Deletes a cutscene, and gives the `scripts` that name it."),
    COMMAND("cutscene.set", set_fields, set, "Change Cutscene",
            "Sets its fields. Triggers follow a new Name, and it gives the `scripts` that have the old one."),
    COMMAND("cutscene.addTrack", add_track_fields, add_track, "Add Track", "Adds a `track` with no keys."),
    COMMAND("cutscene.setTrack", set_track_fields, set_track, "Change Track", "Sets a track's fields."),
    COMMAND("cutscene.deleteTrack", delete_track_fields, delete_track, "Delete Track", "Deletes it with its keys."),
    COMMAND("cutscene.addKey", add_key_fields, add_key, "Add Key",
            "Adds a key, or changes the one at that Time, and gives it in `keys`. With no `track` it goes on the first "
            "of that kind and target, which is made if need be."),
    COMMAND("cutscene.setKeys", set_keys_fields, set_keys, "Change Keys", "Sets fields in keys."),
    COMMAND("cutscene.moveKeys", move_keys_fields, move_keys, "Move Keys",
            "Shifts keys in time, and gives the `keys`."),
    COMMAND("cutscene.deleteKeys", delete_keys_fields, delete_keys, "Delete Keys", "Deletes keys."),
    NULL,
};
