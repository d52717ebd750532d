#include "edit/history.h"

#include "edit/sections.h"
#include "edit/stages.h"

#include <string.h>

void sp_step_destroy(sp_step *step)
{
    SP_EACH (sp_change, change, &step->changes) {
        sp_record_deinit(&change->records[SP_BEFORE]);
        sp_record_deinit(&change->records[SP_AFTER]);
    }
    SP_EACH (sp_effect, effect, &step->effects) {
        effect->destroy(effect->context);
    }
    for (sp_moment moment = SP_BEFORE; moment <= SP_AFTER; moment++) {
        free(step->sections[moment]);
        sp_array_deinit(&step->selections[moment]);
    }
    sp_array_deinit(&step->changes);
    sp_array_deinit(&step->effects);
    sp_map_deinit(&step->change_by_id);
    free(step->title);
    free(step);
}

static bool changes_sections(const sp_step *step)
{
    return step->sections[SP_BEFORE] && !sp_value_equal(step->sections[SP_BEFORE], step->sections[SP_AFTER]);
}

static bool changes_scene(const sp_step *step)
{
    SP_EACH (const sp_change, change, &step->changes) {
        if (!sp_record_equal(&change->records[SP_BEFORE], &change->records[SP_AFTER])) {
            return true;
        }
    }
    return changes_sections(step);
}

bool sp_step_has_changes(const sp_step *step)
{
    return step->effects.count > 0 || changes_scene(step);
}

static void swap_values(sp_value **a, sp_value **b)
{
    sp_value *first = *a;
    *a = *b;
    *b = first;
}

void sp_step_absorb(sp_step *earlier, sp_step *later)
{
    SP_EACH (sp_change, change, &later->changes) {
        sp_id id = change->records[SP_BEFORE].id;
        const uint64_t *known = sp_map_find(&earlier->change_by_id, id);
        if (known) {
            sp_record *after = &earlier->changes.items[*known].records[SP_AFTER];
            sp_record_deinit(after);
            *after = change->records[SP_AFTER];
            change->records[SP_AFTER] = (sp_record){0};
        } else {
            sp_map_put(&earlier->change_by_id, id, earlier->changes.count);
            sp_array_push(&earlier->changes, *change);
            *change = (sp_change){0};
        }
    }
    if (later->sections[SP_BEFORE]) {
        swap_values(&earlier->sections[SP_AFTER], &later->sections[SP_AFTER]);
    }
    if (!earlier->sections[SP_BEFORE]) {
        swap_values(&earlier->sections[SP_BEFORE], &later->sections[SP_BEFORE]);
    }
    SP_EACH (sp_effect, effect, &later->effects) {
        sp_array_push(&earlier->effects, *effect);
    }
    later->effects.count = 0;
    sp_ids selection = earlier->selections[SP_AFTER];
    earlier->selections[SP_AFTER] = later->selections[SP_AFTER];
    later->selections[SP_AFTER] = selection;
    sp_step_destroy(later);
}

/// If one fails, those before it are taken back.
static bool apply_effects(const sp_step *step, bool forwards, sp_error *err)
{
    size_t count = step->effects.count;
    for (size_t done = 0; done < count; done++) {
        const sp_effect *effect = &step->effects.items[forwards ? done : count - 1 - done];
        if (!effect->apply(effect->context, forwards, err)) {
            while (done-- > 0) {
                effect = &step->effects.items[forwards ? done : count - 1 - done];
                effect->apply(effect->context, !forwards, NULL);
            }
            return false;
        }
    }
    return true;
}

bool sp_step_restore(sp_document *document, const sp_step *step, sp_moment moment, sp_error *err)
{
    if (!apply_effects(step, moment == SP_AFTER, err)) {
        return false;
    }
    SP_ARRAY(const sp_record *) records = {0};
    SP_EACH (const sp_change, change, &step->changes) {
        sp_array_push(&records, &change->records[moment]);
    }
    sp_records_restore(document->world, records.items, records.count);
    sp_array_deinit(&records);
    if (step->sections[moment]) {
        free(document->sections);
        document->sections = sp_value_clone(step->sections[moment]);
        sp_sections_put(document);
    }
    sp_selection_replace(document, step->selections[moment].items, step->selections[moment].count);
    document->is_settled = false;
    return true;
}

static const char *tag_of(const sp_record *record)
{
    const sp_value *tag = sp_value_find(record->row, "tag");
    return tag ? tag->text : "";
}

static bool changes_tree(const sp_record *a, const sp_record *b)
{
    return !a->row != !b->row || a->parent != b->parent || a->order != b->order || strcmp(tag_of(a), tag_of(b)) != 0;
}

static bool same_ids(const sp_ids *a, const sp_ids *b)
{
    return a->count == b->count && (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof(sp_id)) == 0);
}

sp_notice sp_step_notice(const sp_step *step, sp_ids *ids)
{
    sp_notice notice = {
        .sections_changed = changes_sections(step),
        .files_changed = step->effects.count > 0,
        .selection_changed = !same_ids(&step->selections[SP_BEFORE], &step->selections[SP_AFTER]),
    };
    SP_EACH (const sp_change, change, &step->changes) {
        if (!sp_record_equal(&change->records[SP_BEFORE], &change->records[SP_AFTER])) {
            notice.tree_changed =
                notice.tree_changed || changes_tree(&change->records[SP_BEFORE], &change->records[SP_AFTER]);
            sp_array_push(ids, change->records[SP_BEFORE].id);
        }
    }
    notice.entities = ids->items;
    notice.entity_count = ids->count;
    return notice;
}

static void drop_steps_from(sp_document *document, size_t first)
{
    while (document->steps.count > first) {
        sp_step_destroy(document->steps.items[--document->steps.count]);
    }
}

static sp_step *last_done(const sp_document *document)
{
    return document->steps_done > 0 ? document->steps.items[document->steps_done - 1] : NULL;
}

static uint64_t current_serial(const sp_document *document)
{
    return document->steps_done > 0 ? last_done(document)->serial : 0;
}

void sp_history_add(sp_document *document, sp_step *step)
{
    sp_step *last = last_done(document);
    bool goes_on = last && step->gesture != 0 && step->gesture == last->gesture && step->interior == last->interior;
    uint64_t serial = changes_scene(step) ? ++document->last_serial : current_serial(document);
    drop_steps_from(document, document->steps_done);
    if (goes_on) {
        sp_step_absorb(last, step);
    } else {
        sp_array_push(&document->steps, step);
        document->steps_done++;
    }
    last_done(document)->serial = serial;
}

void sp_document_cancel_gesture(sp_document *document, uint64_t gesture)
{
    const sp_step *last = last_done(document);
    if (last && gesture != 0 && last->gesture == gesture &&
        sp_document_run(document, &(sp_request){"edit.undo"}, NULL)) {
        drop_steps_from(document, document->steps_done);
    }
}

void sp_history_clear(sp_document *document)
{
    drop_steps_from(document, 0);
    document->steps_done = 0;
    document->saved_serial = 0;
    document->is_saved_in_part = false;
}

bool sp_document_has_changes(const sp_document *document)
{
    return document->is_saved_in_part || current_serial(document) != document->saved_serial;
}

void sp_document_set_saved(sp_document *document, bool is_saved)
{
    document->saved_serial = is_saved ? current_serial(document) : UINT64_MAX;
    document->is_saved_in_part = false;
    if (document->steps_done > 0) {
        last_done(document)->gesture = 0; // So that undo can come back to just this.
    }
}

void sp_document_set_saved_in_part(sp_document *document)
{
    sp_document_set_saved(document, true);
    document->is_saved_in_part = true;
}

bool sp_document_is_saved_in_part(const sp_document *document)
{
    return document->is_saved_in_part && current_serial(document) == document->saved_serial;
}

const char *sp_document_undo_title(const sp_document *document)
{
    return document->steps_done > 0 ? last_done(document)->title : NULL;
}

const char *sp_document_redo_title(const sp_document *document)
{
    return document->steps_done < document->steps.count ? document->steps.items[document->steps_done]->title : NULL;
}

static bool go_to(sp_edit *edit, sp_step *step, sp_moment moment)
{
    sp_document *document = edit->document;
    if (!sp_stages_enter(document, step->interior, edit->err) || !sp_step_restore(document, step, moment, edit->err)) {
        return false;
    }
    document->steps_done = moment == SP_AFTER ? document->steps_done + 1 : document->steps_done - 1;
    step->gesture = 0;
    if (document->steps_done > 0) {
        last_done(document)->gesture = 0;
    }
    sp_value_append(edit->arena, &edit->result, "title", sp_value_text(sp_arena_strdup(edit->arena, step->title)));
    sp_ids changed = {0};
    sp_notice notice = sp_step_notice(step, &changed);
    notice.selection_changed = true;
    sp_document_notify(document, &notice);
    sp_array_deinit(&changed);
    return true;
}

static bool undo(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    sp_step *step = last_done(edit->document);
    return step ? go_to(edit, step, SP_BEFORE) : sp_fail(edit->err, SP_ERR_NOT_FOUND, "there is nothing to undo");
}

static bool redo(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    sp_document *document = edit->document;
    if (document->steps_done == document->steps.count) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "there is nothing to redo");
    }
    return go_to(edit, document->steps.items[document->steps_done], SP_AFTER);
}

static const sp_edit_command undo_command = {
    SP_NO_ARGUMENTS("edit.undo", .doc = "Takes back the last step, and gives its `title`."), undo, "Undo",
    .stands_alone = true};

static const sp_edit_command redo_command = {
    SP_NO_ARGUMENTS("edit.redo", .doc = "Takes the last step that was undone again."), redo, "Redo",
    .stands_alone = true};

const sp_edit_command *const sp_history_commands[] = {&undo_command, &redo_command, NULL};
