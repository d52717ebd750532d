// The calls on save slots that scripts have.
#include "app/saves.h"

#include "core/text.h"
#include "reflect/get.h"

/// A slot that is not there is the script's mistake. Any other failure is for the script to deal with.
static void attempt(sp_call *call, bool (*action)(sp_game *, int, sp_error *))
{
    int slot = call->in[0].integer;
    sp_error err;
    bool ok = action(call->game, slot, slot < 1 || slot > SP_SAVE_SLOTS ? call->err : &err);
    call->out[0].boolean = ok;
    call->out[1].text = ok || call->err->status != SP_OK ? NULL : sp_arena_strdup(call->arena, err.message);
}

static sp_value describe(sp_call *call, int slot)
{
    static const char *const status_names[] = {"EMPTY", "GOOD", "DAMAGED"};
    sp_save_summary summary;
    sp_slot_status status = sp_saves_describe(call->game, slot, SP_LATEST_COPY, &summary);
    sp_value fields =
        status == SP_SAVE_GOOD ? sp_object_get(&sp_save_summary_type, &summary, call->arena) : SP_EMPTY_TABLE;
    sp_value_append(call->arena, &fields, "Status", sp_value_text(status_names[status]));
    sp_value_append(call->arena, &fields, "HasPrevious", sp_value_bool(sp_save_has_previous(call->game, slot)));
    fields = sp_value_copy(call->arena, &fields);
    sp_object_deinit(&sp_save_summary_type, &summary);
    return fields;
}

#define ON_A_SLOT                                                                                                      \
    .params = {{"slot", SP_SLOT_INT}}, .results = {{"ok", SP_SLOT_BOOL}, {"reason", SP_SLOT_TEXT, .optional = true}},  \
    .cost = 100000

SP_FUNCTION(save, attempt(call, sp_save_save), .name = "Save.Save",
            .doc = "Writes slot 1, 2 or 3 now. If that fails, the slot is as it was.", ON_A_SLOT);

SP_FUNCTION(load, attempt(call, sp_save_load), .name = "Save.Load",
            .doc = "Loads the slot after this tick. One that is empty or damaged is refused, and nothing changes.",
            ON_A_SLOT);

SP_FUNCTION(load_previous, attempt(call, sp_save_load_previous), .name = "Save.LoadPrevious",
            .doc = "The same for the good copy that the slot held before it was last written.", ON_A_SLOT);

SP_FUNCTION(get_slot, out[0].value = describe(call, in[0].integer), .name = "Save.GetSlot",
            .doc = "Status (EMPTY, GOOD or DAMAGED) and HasPrevious; if it is good, also Place, Mission, Hour, "
                   "PlayTime, Money and MissionsPassed.",
            .params = {{"slot", SP_SLOT_INT}}, .results = {{"summary", SP_SLOT_VALUE}}, .cost = 20000);

SP_FUNCTION(open_save_menu, sp_save_open_save_menu(call->game), .name = "Save.OpenSaveMenu",
            .doc = "Opens the slot menu, as a SavePoint does.", .cost = 100000);

SP_FUNCTION(open_load_menu, sp_save_open_load_menu(call->game), .name = "Save.OpenLoadMenu",
            .doc = "Opens it for loading, as the pause menu does.", .cost = 100000);

const sp_function *const sp_save_functions[] = {
    &save, &load, &load_previous, &get_slot, &open_save_menu, &open_load_menu, NULL,
};
