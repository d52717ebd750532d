#include "edit/commands/commands.h"

#include "edit/history.h"

// One to a line, so that two changes to the list merge.
// clang-format off
static const sp_edit_command *const *const own_commands[] = {
    sp_scene_commands,
    sp_history_commands,
    sp_batch_commands,
    sp_selection_commands,
    sp_entity_commands,
    sp_clipboard_commands,
    sp_transform_commands,
    sp_dropping_commands,
    sp_brushing_commands,
    sp_road_commands,
    sp_traffic_commands,
    sp_city_commands,
    sp_interior_commands,
    sp_player_commands,
    sp_component_commands,
    sp_clip_commands,
    sp_cutscene_commands,
    sp_cutscene_key_commands,
    sp_mission_commands,
    sp_territory_commands,
    sp_interface_commands,
    sp_weather_commands,
    sp_project_commands,
    sp_import_commands,
    sp_placing_commands,
    sp_file_commands,
    sp_code_commands,
    sp_prefab_commands,
    sp_play_commands,
    sp_view_commands,
};
// clang-format on

void sp_document_add_own_commands(sp_document *document)
{
    for (size_t i = 0; i < SP_COUNT(own_commands); i++) {
        for (const sp_edit_command *const *command = own_commands[i]; *command; command++) {
            sp_array_push(&document->commands, *command);
        }
    }
}

const sp_edit_command *sp_document_find_command(const sp_document *document, const char *name, sp_error *err)
{
    const char *similar = NULL;
    SP_EACH (const sp_edit_command *const, command, &document->commands) {
        if (sp_same_name((*command)->type.name, name)) {
            return *command;
        }
    }
    SP_EACH (const sp_edit_command *const, command, &document->commands) {
        similar = !similar && sp_is_misspelling(name, (*command)->type.name) ? (*command)->type.name : similar;
    }
    sp_error_set(err, SP_ERR_NOT_FOUND, "there is no command \"%.60s\"%s%s%s", name, similar ? "; did you mean " : "",
                 sp_or_empty(similar), similar ? "?" : "");
    return NULL;
}

void sp_edit_give_entities(sp_edit *edit, const sp_ids *ids, bool selects)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, ids) {
        sp_value_append(edit->arena, &list, NULL, sp_value_entity(edit->arena, *id));
    }
    sp_value_append(edit->arena, &edit->result, "entities", list);
    if (selects) {
        sp_selection_replace(edit->document, ids->items, ids->count);
    }
}
