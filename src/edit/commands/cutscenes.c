// Cutscenes and their tracks.
#include "edit/commands/commands.h"

#include "ecs/query.h"
#include "edit/commands/directing.h"
#include "edit/fetching.h"
#include "edit/mentions.h"
#include "game/mission/trigger.h"
#include "reflect/table.h"

#include <stdio.h>

static bool check_name(const sp_reel *reel, const char *name)
{
    const sp_value *holder = sp_reel_find(reel, name);
    if (sp_is_empty(name)) {
        return sp_fail(reel->edit->err, SP_ERR_RANGE, "a cutscene needs a name");
    }
    return !holder || holder == reel->cutscene ||
           sp_fail(reel->edit->err, SP_ERR_CONFLICT, "there is already a cutscene called \"%.100s\"", name);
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
    const sp_directing *given = arguments;
    sp_reel reel = sp_reel_of(edit);
    char spare[32] = "Intro";
    for (int number = 2; sp_reel_find(&reel, spare); number++) {
        snprintf(spare, sizeof spare, "Cutscene %d", number);
    }
    const char *name = sp_is_empty(given->name) ? spare : given->name;
    if (!check_name(&reel, name)) {
        return false;
    }
    sp_value_append(edit->arena, &reel.all, NULL, SP_TABLE(edit->arena, {"Name", sp_value_text(name)}));
    give(edit, "name", sp_value_text(name));
    return sp_reel_finish(&reel);
}

static bool delete_cutscene(sp_edit *edit, const void *arguments)
{
    sp_reel reel;
    if (!sp_reel_begin(&reel, edit, arguments)) {
        return false;
    }
    give_scripts(edit, sp_reel_text_in(reel.cutscene, "Name"));
    *reel.cutscene = SP_NIL;
    sp_reel_sweep(&reel.all);
    return sp_reel_finish(&reel);
}

static bool rename_in_triggers(sp_edit *edit, const char *old, const char *name)
{
    sp_edit_fetch_naming(edit, "Mission", "CutsceneName", old);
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
    const sp_directing *given = arguments;
    bool renames = sp_value_find(given->fields, "Name") != NULL;
    const char *name = sp_reel_text_in(given->fields, "Name");
    sp_reel reel;
    if (!sp_reel_begin(&reel, edit, given) || (renames && !check_name(&reel, name)) ||
        !sp_reel_patch(&reel, reel.cutscene, given->fields)) {
        return false;
    }
    give(edit, "name", sp_value_text(sp_reel_text_in(reel.cutscene, "Name")));
    if (renames && !sp_same_name(name, sp_or_empty(given->cutscene))) {
        give_scripts(edit, sp_or_empty(given->cutscene));
    }
    return sp_reel_finish(&reel) && (!renames || rename_in_triggers(edit, sp_or_empty(given->cutscene), name));
}

static bool add_track(sp_edit *edit, const void *arguments)
{
    sp_reel reel;
    if (!sp_reel_begin(&reel, edit, arguments)) {
        return false;
    }
    give(edit, "track", sp_value_int(sp_reel_add_track(&reel, arguments)));
    return sp_reel_finish(&reel);
}

static bool set_track(sp_edit *edit, const void *arguments)
{
    const sp_directing *given = arguments;
    sp_reel reel;
    sp_value *track = sp_reel_begin(&reel, edit, given) ? sp_reel_track(&reel, given->track) : NULL;
    return track && sp_reel_patch(&reel, track, given->fields) && sp_reel_finish(&reel);
}

static bool delete_track(sp_edit *edit, const void *arguments)
{
    const sp_directing *given = arguments;
    sp_reel reel;
    sp_value *track = sp_reel_begin(&reel, edit, given) ? sp_reel_track(&reel, given->track) : NULL;
    if (!track) {
        return false;
    }
    *track = SP_NIL;
    sp_reel_sweep(&reel.all);
    return sp_reel_finish(&reel);
}

static const sp_field create_fields[] = {SP_FIELD(sp_directing, name, "name", .doc = "With none, a free one.")};
static const sp_field delete_fields[] = {SP_CUTSCENE_ARGUMENT};
static const sp_field set_fields[] = {SP_CUTSCENE_ARGUMENT, SP_FIELDS_ARGUMENT};
static const sp_field add_track_fields[] = {SP_CUTSCENE_ARGUMENT, SP_TYPE_ARGUMENT, SP_TARGET_ARGUMENT};
static const sp_field set_track_fields[] = {SP_CUTSCENE_ARGUMENT, SP_TRACK_ARGUMENT, SP_FIELDS_ARGUMENT};
static const sp_field delete_track_fields[] = {SP_CUTSCENE_ARGUMENT, SP_TRACK_ARGUMENT};

const sp_edit_command *const sp_cutscene_commands[] = {
    SP_DIRECTING_COMMAND("cutscene.create", create_fields, create, "New Cutscene",
                         "Adds an empty cutscene, and gives its `name`."),
    SP_DIRECTING_COMMAND("cutscene.delete", delete_fields, delete_cutscene, "Delete Cutscene",
                         "Deletes a cutscene, and gives the `scripts` that name it."),
    SP_DIRECTING_COMMAND(
        "cutscene.set", set_fields, set, "Change Cutscene",
        "Sets its fields. Triggers follow a new Name, and it gives the `scripts` that have the old one."),
    SP_DIRECTING_COMMAND("cutscene.addTrack", add_track_fields, add_track, "Add Track", "Adds a `track` with no keys."),
    SP_DIRECTING_COMMAND("cutscene.setTrack", set_track_fields, set_track, "Change Track", "Sets a track's fields."),
    SP_DIRECTING_COMMAND("cutscene.deleteTrack", delete_track_fields, delete_track, "Delete Track",
                         "Deletes it with its keys."),
    NULL,
};
