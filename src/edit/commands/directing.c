#include "edit/commands/directing.h"

#include "ecs/list_section.h"
#include "reflect/patch.h"

const sp_directing sp_directing_defaults = {.track = -1, .type = SP_TRACK_CAMERA};

const char *const sp_track_type_names[] = {"POSITION", "ROTATION", "ANIMATION", "CAMERA",
                                           "AUDIO",    "SUBTITLE", "EVENT",     NULL};

sp_value *sp_reel_list_in(sp_arena *arena, sp_value *table, const char *key)
{
    if (!sp_value_find(table, key)) {
        sp_value_append(arena, table, key, SP_EMPTY_LIST);
    }
    return sp_value_find(table, key);
}

const char *sp_reel_text_in(const sp_value *table, const char *key)
{
    const sp_value *found = sp_value_find(table, key);
    return found && found->kind == SP_VALUE_TEXT ? found->text : "";
}

sp_value *sp_reel_find(const sp_reel *reel, const char *name)
{
    for (uint32_t i = 0; i < reel->all.count; i++) {
        if (sp_same_name(sp_reel_text_in(&reel->all.items[i], "Name"), sp_or_empty(name))) {
            return &reel->all.items[i];
        }
    }
    return NULL;
}

sp_reel sp_reel_of(sp_edit *edit)
{
    const sp_value *all = sp_value_find(sp_value_find(edit->document->sections, "cutscenes"), SP_SECTION_LIST);
    return (sp_reel){edit, all ? sp_value_copy(edit->arena, all) : SP_EMPTY_LIST};
}

bool sp_reel_begin(sp_reel *reel, sp_edit *edit, const sp_directing *given)
{
    *reel = sp_reel_of(edit);
    reel->cutscene = sp_reel_find(reel, given->cutscene);
    if (!reel->cutscene) {
        sp_error_set(edit->err, SP_ERR_NOT_FOUND, "the scene has no cutscene called \"%.100s\"",
                     sp_or_empty(given->cutscene));
    }
    return reel->cutscene != NULL;
}

void sp_reel_sweep(sp_value *value)
{
    if (!sp_value_has_children(value)) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->items[i].kind != SP_VALUE_NIL) {
            sp_reel_sweep(&value->items[i]);
            value->items[kept++] = value->items[i];
        }
    }
    value->count = kept;
}

bool sp_reel_finish(sp_reel *reel)
{
    sp_value arguments = SP_TABLE(reel->edit->arena, {"path", sp_value_text("cutscenes")});
    if (reel->all.count > 0) {
        sp_value_append(reel->edit->arena, &arguments, "value", reel->all);
    }
    return sp_edit_run(reel->edit, "section.set", &arguments, NULL);
}

sp_value *sp_reel_item(const sp_reel *reel, sp_value *owner, const char *list_name, int index)
{
    sp_value *list = owner ? sp_reel_list_in(reel->edit->arena, owner, list_name) : NULL;
    if (list && (index < 0 || (uint32_t)index >= list->count)) {
        sp_error_set(reel->edit->err, SP_ERR_RANGE, "there is no %s[%d]; there are %u", list_name, index, list->count);
        return NULL;
    }
    return list ? &list->items[index] : NULL;
}

sp_value *sp_reel_track(const sp_reel *reel, int track)
{
    return sp_reel_item(reel, reel->cutscene, "Tracks", track);
}

bool sp_reel_patch(const sp_reel *reel, sp_value *table, const sp_value *fields)
{
    if (fields && fields->kind != SP_VALUE_TABLE) {
        return sp_fail(reel->edit->err, SP_ERR_TYPE, "fields must be an object");
    }
    *table = fields ? sp_patch_apply(reel->edit->arena, table, fields) : *table;
    return true;
}

int sp_reel_add_track(const sp_reel *reel, const sp_directing *given)
{
    sp_arena *arena = reel->edit->arena;
    sp_value *tracks = sp_reel_list_in(arena, reel->cutscene, "Tracks");
    sp_value_append(arena, tracks, NULL,
                    SP_TABLE(arena, {"Type", sp_value_text(sp_track_type_names[given->type])},
                             {"Target", sp_value_text(given->target)}));
    return (int)tracks->count - 1;
}
