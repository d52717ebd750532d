#include "game/save/progress.h"

#include <sprawl/cutscene.h>
#include <sprawl/interior.h>

#include "core/encoding.h"
#include "core/text.h"
#include "ecs/worlds.h"
#include "game/common/control.h"
#include "game/common/health.h"
#include "game/door/passage.h"
#include "reflect/set.h"

#include <string.h>

#define LONGEST_INTERVAL 1e6

static const sp_field flag_fields[] = {
    SP_FIELD(sp_flag, name, "Name", .doc = "Letter case counts."),
    SP_FIELD(sp_flag, value, "Value", .doc = "Any plain data."),
};

static const sp_type flag_type = SP_TYPE(sp_flag, "Flag", flag_fields, .doc = "What Save.SetFlag has set.");
static const sp_field flag_item = SP_STRUCT_ITEM(sp_flag, &flag_type);

static const sp_field progress_fields[] = {
    SP_LIST_FIELD(sp_progress, flags, "Flags", .item = &flag_item, .flags = SP_FIELD_STATE, .doc = "In the order set."),
    SP_FIELD(sp_progress, played_seconds, "PlayTime", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e10),
             .doc = "Since the game was begun, through every save."),
    SP_FIELD(sp_progress, unsaved_seconds, "UnsavedTime", .flags = SP_FIELD_STATE, .unit = "s",
             .doc = "Since it was last saved or loaded."),
    SP_FIELD(sp_progress, last_slot, "LastSlot", .flags = SP_FIELD_STATE, SP_RANGE(0, SP_SAVE_SLOTS),
             .doc = "The one that was last saved or loaded, or 0."),
};

static const sp_progress no_progress = {0};

const sp_resource sp_progress_resource = {
    .type = SP_TYPE(sp_progress, "progress", progress_fields, .defaults = &no_progress,
                    .doc = "Flags and the time played. Only snapshots, dumps and saves have it."),
    .is_shared = true,
};

typedef struct settings {
    double auto_save_seconds;
} settings;

static const sp_field settings_fields[] = {
    SP_FIELD(settings, auto_save_seconds, "AutoSaveInterval", .unit = "s", SP_RANGE(0, LONGEST_INTERVAL),
             .doc = "The game is saved to the last slot used after this much play. 0 never saves."),
};

static const settings usual_settings = {0};

const sp_resource sp_save_settings_resource = {
    .type = SP_TYPE(settings, "saves", settings_fields, .defaults = &usual_settings, .doc = "How the game is saved."),
    .is_shared = true,
};

static const sp_field saved_fields[] = {
    SP_FIELD(sp_save_news, slot, "Slot", .doc = "From 1."),
    SP_FIELD(sp_save_news, is_automatic, "Automatic", .doc = "It was an auto-save."),
};

static const sp_field loaded_fields[] = {
    SP_FIELD(sp_save_news, slot, "Slot", .doc = "From 1."),
};

static const sp_field failed_fields[] = {
    SP_FIELD(sp_save_news, slot, "Slot", .doc = "From 1."),
    SP_FIELD(sp_save_news, reason, "Reason", .flags = SP_FIELD_MENDS, .doc = "What went wrong."),
};

const sp_type sp_game_saved_event = SP_TYPE(sp_save_news, "GameSaved", saved_fields, .doc = "A slot has been written.");
const sp_type sp_game_loaded_event =
    SP_TYPE(sp_save_news, "GameLoaded", loaded_fields, .doc = "A slot has been loaded, and each onAdd has run.");
const sp_type sp_save_failed_event =
    SP_TYPE(sp_save_news, "SaveFailed", failed_fields, .doc = "A slot could not be written, and is as it was.");

void sp_save_set_auto_save(sp_world *world, double seconds)
{
    settings *own = sp_resource_modify(world, &sp_save_settings_resource);
    own->auto_save_seconds = seconds > 0 ? fmin(seconds, LONGEST_INTERVAL) : 0;
}

static bool is_calm(sp_world *world)
{
    return !sp_control_is_locked(world) && !sp_cutscene_is_playing(world) && !sp_interior_is_fading(world) &&
           !sp_is_dead(world, sp_passage_player(world));
}

void sp_progress_update(sp_world *world, const sp_tick *tick)
{
    if (world != sp_worlds_shown(world)) {
        return;
    }
    sp_progress *progress = sp_resource_modify(world, &sp_progress_resource);
    progress->played_seconds += tick->dt;
    progress->unsaved_seconds += tick->dt;
    double interval = ((const settings *)sp_resource_get(world, &sp_save_settings_resource))->auto_save_seconds;
    progress->wants_auto_save = interval > 0 && progress->unsaved_seconds >= interval - 1e-9 && is_calm(world);
}

static sp_flag *find_flag(const sp_progress *progress, const char *name)
{
    SP_EACH (sp_flag, flag, &progress->flags) {
        if (strcmp(sp_or_empty(flag->name), sp_or_empty(name)) == 0) {
            return flag;
        }
    }
    return NULL;
}

static void set_flag(sp_world *world, const char *name, sp_value value)
{
    sp_progress *progress = sp_resource_modify(world, &sp_progress_resource);
    sp_flag *flag = find_flag(progress, name);
    sp_value *copy = value.kind == SP_VALUE_NIL ? NULL : sp_value_clone(&value);
    if (flag) {
        free(flag->value);
        flag->value = copy;
    } else if (copy) {
        sp_array_push(&progress->flags, (sp_flag){sp_utf8_mended(sp_or_empty(name)), copy});
    }
}

static sp_value get_flag(const sp_world *world, const char *name)
{
    const sp_flag *flag = find_flag(sp_progress_of(world), name);
    return flag && flag->value ? *flag->value : sp_value_bool(false);
}

void sp_save_set_flag(sp_world *world, const char *name, bool value)
{
    set_flag(world, name, sp_value_bool(value));
}

bool sp_save_get_flag(const sp_world *world, const char *name)
{
    sp_value value = get_flag(world, name);
    return value.kind == SP_VALUE_BOOL && value.boolean;
}

void sp_save_set_number(sp_world *world, const char *name, double value)
{
    set_flag(world, name, sp_value_number(isfinite(value) ? value : 0));
}

double sp_save_get_number(const sp_world *world, const char *name)
{
    sp_value value = get_flag(world, name);
    return sp_value_is_number(&value) ? sp_value_as_number(&value) : 0;
}

void sp_save_set_text(sp_world *world, const char *name, const char *value)
{
    char *mended = sp_utf8_mended(sp_or_empty(value));
    set_flag(world, name, sp_value_text(mended));
    free(mended);
}

const char *sp_save_get_text(const sp_world *world, const char *name)
{
    sp_value value = get_flag(world, name);
    return value.kind == SP_VALUE_TEXT ? value.text : "";
}

static bool is_finite(const sp_value *value)
{
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        if (!is_finite(&value->items[i])) {
            return false;
        }
    }
    return value->kind != SP_VALUE_NUMBER || isfinite(value->number);
}

/// It passes the field's own checks, so that no flag can make a save unreadable.
static void set_for_script(sp_call *call, const char *name, sp_value value)
{
    sp_value fields = SP_EMPTY_TABLE;
    sp_value_append(call->arena, &fields, "Name", sp_value_text(name));
    sp_value_append(call->arena, &fields, "Value", value);
    sp_flag trial = {0};
    if (!is_finite(&value)) {
        sp_error_set(call->err, SP_ERR_RANGE, "a flag's numbers must be finite");
    } else if (sp_object_set(&flag_type, &trial, &fields, NULL, NULL, call->err)) {
        set_flag(call->world, name, value);
    }
    sp_object_deinit(&flag_type, &trial);
    call->cost += sp_progress_of(call->world)->flags.count;
}

SP_FUNCTION(set, set_for_script(call, in[0].text, in[1].value), .name = "Save.SetFlag",
            .doc = "Sets a flag to any plain data. Flags last from scene to scene, and are saved.",
            .params = {{"name", SP_SLOT_TEXT}, {"value", SP_SLOT_VALUE, .optional = true}}, .cost = 50);

SP_FUNCTION(get, out[0].value = get_flag(call->world, in[0].text), .name = "Save.GetFlag",
            .doc = "False for a flag that was never set.", .params = {{"name", SP_SLOT_TEXT}},
            .results = {{"value", SP_SLOT_VALUE}}, .cost = 20);

SP_FUNCTION(set_auto_save, sp_save_set_auto_save(call->world, in[0].number), .name = "Save.SetAutoSave",
            .doc = "Saves to the last slot used after every so many seconds of play; with 0, never.",
            .params = {{"seconds", SP_SLOT_NUMBER}});

const sp_function *const sp_progress_functions[] = {&set, &get, &set_auto_save, NULL};
