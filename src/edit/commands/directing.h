/// What the commands for cutscenes share. Each changes a copy of the section, which is then checked as a whole.
#pragma once

#include "edit/command.h"
#include "edit/cutscene_keys.h"
#include "game/cutscene/cutscene.h"

/// The arguments of them all.
typedef struct sp_directing {
    char *cutscene, *name;
    int track;
    sp_cutscene_track_type type;
    char *target;
    sp_key_places keys;
    sp_value *fields;
    double by;
    bool copies;
} sp_directing;

extern const sp_directing sp_directing_defaults;
extern const char *const sp_track_type_names[];

/// That copy, and the cutscene in hand. All of it lies in the edit's arena.
typedef struct sp_reel {
    sp_edit *edit;
    sp_value all;
    sp_value *cutscene;
} sp_reel;

/// With no cutscene in hand.
sp_reel sp_reel_of(sp_edit *edit);

/// Takes the one that is named in hand. Fails if there is none.
bool sp_reel_begin(sp_reel *reel, sp_edit *edit, const sp_directing *given);

/// Puts the copy in the section's place. Fails, changing nothing, if that does not take it.
bool sp_reel_finish(sp_reel *reel);

/// NULL if there is no such cutscene.
sp_value *sp_reel_find(const sp_reel *reel, const char *name);

/// Each gives NULL, with the edit's error set, if there is none. So does a NULL `owner`, leaving the error as it is.
sp_value *sp_reel_item(const sp_reel *reel, sp_value *owner, const char *list_name, int index);
sp_value *sp_reel_track(const sp_reel *reel, int track);

/// Returns its place.
int sp_reel_add_track(const sp_reel *reel, const sp_directing *given);

/// `fields` may be NULL.
bool sp_reel_patch(const sp_reel *reel, sp_value *table, const sp_value *fields);

/// A list that is missing is added, and a text that is missing is "".
sp_value *sp_reel_list_in(sp_arena *arena, sp_value *table, const char *key);
const char *sp_reel_text_in(const sp_value *table, const char *key);

/// Drops the items of a list, at any depth, that have been made nil.
void sp_reel_sweep(sp_value *value);

#define SP_CUTSCENE_ARGUMENT SP_FIELD(sp_directing, cutscene, "cutscene", .doc = "Its name.")
#define SP_TRACK_ARGUMENT SP_FIELD(sp_directing, track, "track", .doc = "A place in its Tracks, from 0.")
#define SP_TYPE_ARGUMENT                                                                                               \
    SP_FIELD_AS(SP_KIND_ENUM, sp_directing, type, "kind", .names = sp_track_type_names, .doc = "The track's Type.")
#define SP_TARGET_ARGUMENT SP_FIELD(sp_directing, target, "target", .doc = "The tag that the track acts on.")
#define SP_FIELDS_ARGUMENT SP_FIELD(sp_directing, fields, "fields", .doc = "An object of some to set, as in a scene.")

#define SP_DIRECTING_COMMAND(name, fields, run, title, help)                                                           \
    &(const sp_edit_command)                                                                                           \
    {                                                                                                                  \
        SP_TYPE(sp_directing, name, fields, .defaults = &sp_directing_defaults, .doc = (help)), run, title             \
    }
