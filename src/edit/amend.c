#include "edit/amend.h"

#include "edit/sections.h"
#include "scene/record.h"

bool sp_value_amend(sp_value *value, sp_arena *arena, const sp_amendment *amendment)
{
    bool changed = false;
    for (uint32_t i = 0; value && sp_value_has_children(value) && i < value->count; i++) {
        changed = sp_value_amend(&value->items[i], arena, amendment) || changed;
    }
    if (!value || value->kind != SP_VALUE_TEXT) {
        return changed;
    }
    const char *fresh = amendment->replace(amendment->context, arena, value->key, value->text);
    if (fresh) {
        value->text = fresh;
        value->redirected_id = 0;
    }
    return fresh != NULL;
}

static void amend_entities(sp_edit *edit, const sp_amendment *amendment)
{
    sp_entities entities = {0};
    sp_node_list(edit->world, &entities);
    SP_ARRAY(sp_record) records = {0};
    SP_EACH (const sp_entity, entity, &entities) {
        sp_record record = sp_record_of(edit->world, sp_node_id(edit->world, *entity));
        bool changed = sp_value_amend(record.row, edit->arena, amendment);
        if (sp_value_amend(record.instance, edit->arena, amendment) || changed) {
            sp_edit_touch(edit, *entity);
            sp_array_push(&records, record);
        } else {
            sp_record_deinit(&record);
        }
    }
    const sp_record **pointers = sp_arena_alloc(edit->arena, records.count * sizeof(sp_record *));
    for (size_t i = 0; i < records.count; i++) {
        pointers[i] = &records.items[i];
    }
    sp_records_restore(edit->world, pointers, records.count);
    SP_EACH (sp_record, record, &records) {
        sp_record_deinit(record);
    }
    sp_array_deinit(&records);
    sp_array_deinit(&entities);
}

void sp_edit_amend_scene(sp_edit *edit, const sp_amendment *amendment)
{
    amend_entities(edit, amendment);
    sp_value sections = sp_value_copy(edit->arena, edit->document->sections);
    if (sp_value_amend(&sections, edit->arena, amendment)) {
        sp_edit_touch_sections(edit);
        sp_sections_read(edit->document, &sections);
    }
}
