#include "edit/commands/commands.h"

typedef enum selection_mode {
    REPLACE,
    ADD,
    REMOVE,
    TOGGLE,
} selection_mode;

typedef struct selecting {
    sp_ids entities;
    selection_mode mode;
} selecting;

static const char *const mode_names[] = {"replace", "add", "remove", "toggle", NULL};

static const sp_field select_fields[] = {
    SP_LIST_FIELD(selecting, entities, "entities", .item = &(const sp_field)SP_ITEM(sp_id),
                  .doc = "The last is the one that tools work from."),
    SP_FIELD_AS(SP_KIND_ENUM, selecting, mode, "mode", .names = mode_names,
                .doc = "What becomes of the old selection."),
};

static bool set(sp_edit *edit, const void *arguments)
{
    const selecting *given = arguments;
    sp_document *document = edit->document;
    sp_map named = {0};
    SP_EACH (const sp_id, id, &given->entities) {
        if (!sp_edit_find(edit, *id, &(sp_entity){0})) {
            sp_map_deinit(&named);
            return false;
        }
        sp_map_put(&named, *id, 1);
    }
    sp_ids fresh = {0};
    SP_EACH (const sp_id, id, &document->selection) {
        if (given->mode != REPLACE && !sp_map_find(&named, *id)) {
            sp_array_push(&fresh, *id);
        }
    }
    SP_EACH (const sp_id, id, &given->entities) {
        if (given->mode != REMOVE && (given->mode != TOGGLE || !sp_document_is_selected(document, *id))) {
            sp_array_push(&fresh, *id);
        }
    }
    sp_selection_replace(document, fresh.items, fresh.count);
    sp_array_deinit(&fresh);
    sp_map_deinit(&named);
    return true;
}

static bool all(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    sp_entities entities = {0};
    sp_ids ids = {0};
    sp_node_list(edit->world, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        sp_array_push(&ids, sp_node_id(edit->world, *entity));
    }
    sp_selection_replace(edit->document, ids.items, ids.count);
    sp_array_deinit(&ids);
    sp_array_deinit(&entities);
    return true;
}

static bool get(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    sp_edit_give_entities(edit, &edit->document->selection, false);
    return true;
}

static const sp_edit_command set_command = {
    SP_TYPE(selecting, "selection.set", select_fields, .doc = "Selects entities; with none, nothing."), set, "Select"};

static const sp_edit_command all_command = {SP_NO_ARGUMENTS("selection.all", .doc = "Selects every entity."), all,
                                            "Select All"};

static const sp_edit_command get_command = {SP_NO_ARGUMENTS("selection.get", .doc = "Gives the selected `entities`."),
                                            get, "Get Selection"};

const sp_edit_command *const sp_selection_commands[] = {&set_command, &all_command, &get_command, NULL};
