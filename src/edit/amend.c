#include "edit/amend.h"

#include "edit/sections.h"
#include "edit/stages.h"
#include "scene/kept.h"
#include "scene/prefab.h"
#include "scene/record.h"

static bool amend(sp_value *value, bool is_row, sp_arena *arena, const sp_amendment *amendment)
{
    if (!value) {
        return false;
    }
    const char *key = amendment->change_row ? sp_or_empty(value->key) : "";
    bool holds_rows = sp_same_name(key, "entities") || sp_same_name(key, "Overrides");
    // The first is what a prefab's instance states, and the second is Storming's.
    is_row = is_row || sp_same_name(key, "Own") || sp_same_name(key, "components");
    bool changed = is_row && amendment->change_row && value->kind == SP_VALUE_TABLE &&
                   amendment->change_row(amendment->context, arena, value);
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        changed = amend(&value->items[i], holds_rows, arena, amendment) || changed;
    }
    if (value->kind != SP_VALUE_TEXT || !amendment->replace) {
        return changed;
    }
    const char *fresh = amendment->replace(amendment->context, arena, value->key, value->text);
    if (fresh) {
        value->text = fresh;
        value->redirected_id = 0;
    }
    return fresh != NULL;
}

bool sp_value_amend(sp_value *value, sp_arena *arena, const sp_amendment *amendment)
{
    return amend(value, false, arena, amendment);
}

/// With no `edit`, nothing is recorded.
static void amend_entities(sp_world *world, sp_edit *edit, sp_arena *arena, const sp_amendment *amendment)
{
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    SP_ARRAY(sp_record) records = {0};
    SP_EACH (const sp_entity, entity, &entities) {
        sp_record record = sp_record_of(world, sp_node_id(world, *entity));
        bool changed = amend(record.row, true, arena, amendment);
        if (sp_value_amend(record.instance, arena, amendment) || changed) {
            if (edit) {
                sp_edit_touch(edit, *entity);
            }
            sp_array_push(&records, record);
        } else {
            sp_record_deinit(&record);
        }
    }
    const sp_record **pointers = sp_arena_alloc(arena, records.count * sizeof(sp_record *));
    for (size_t i = 0; i < records.count; i++) {
        pointers[i] = &records.items[i];
    }
    sp_records_restore(world, pointers, records.count);
    SP_EACH (sp_record, record, &records) {
        sp_record_deinit(record);
    }
    sp_array_deinit(&records);
    sp_array_deinit(&entities);
}

static void amend_stage(sp_document *document, sp_edit *edit, const sp_amendment *amendment)
{
    sp_arena arena = {0};
    amend_entities(document->world, edit, &arena, amendment);
    sp_value sections = sp_value_copy(&arena, document->sections);
    if (sp_value_amend(&sections, &arena, amendment)) {
        if (edit) {
            sp_edit_touch_sections(edit);
        }
        sp_sections_read(document, &sections);
    }
    sp_arena_deinit(&arena);
}

void sp_edit_amend_scene(sp_edit *edit, const sp_amendment *amendment)
{
    amend_stage(edit->document, edit, amendment);
}

static void amend_other_stage(sp_document *document, const void *amendment)
{
    amend_stage(document, NULL, amendment);
}

void sp_document_amend_other_stages(sp_document *document, const sp_amendment *amendment)
{
    sp_stages_visit_others(document, amend_other_stage, amendment);
}

static void amend_prefab(const void *amendment, sp_arena *arena, sp_value *value)
{
    amend(value, true, arena, amendment);
}

static void amend_sources(sp_document *document, const void *amendment)
{
    sp_arena arena = {0};
    sp_prefabs_amend(document->world, amend_prefab, amendment);
    sp_kept *kept = sp_resource_modify(document->world, &sp_kept_resource);
    if (sp_value_amend(kept->values, &arena, amendment)) {
        sp_value *old = kept->values;
        kept->values = sp_value_clone(old);
        free(old);
    }
    sp_arena_deinit(&arena);
}

void sp_document_amend_sources(sp_document *document, const sp_amendment *amendment)
{
    document->cells_are_stale = true;
    amend_sources(document, amendment);
    sp_stages_visit_others(document, amend_sources, amendment);
}
