// Running one command: noting what it touches, and then keeping that as a step or taking it back.
#include "anim/attachment.h"
#include "ecs/fields.h"
#include "ecs/query.h"
#include "edit/browsing.h"
#include "edit/history.h"
#include "scene/prefab.h"
#include "stream/stream.h"

static void note(sp_edit *edit, sp_id id, bool is_new)
{
    sp_step *step = edit->step;
    if (!sp_map_find(&step->change_by_id, id)) {
        sp_map_put(&step->change_by_id, id, step->changes.count);
        sp_array_push(&step->changes, (sp_change){{is_new ? (sp_record){id} : sp_record_of(edit->world, id)}});
    }
}

static void note_tree(sp_edit *edit, sp_entity root, bool is_new)
{
    for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(edit->world, root, at)) {
        const sp_node *node = sp_node_of(edit->world, at);
        if (node && !node->transient) {
            note(edit, node->id, is_new);
        }
    }
}

void sp_edit_touch(sp_edit *edit, sp_entity entity)
{
    note(edit, sp_node_id(edit->world, entity), false);
}

void sp_edit_touch_tree(sp_edit *edit, sp_entity root)
{
    note_tree(edit, root, false);
}

void sp_edit_note_new(sp_edit *edit, sp_entity root)
{
    note_tree(edit, root, true);
}

static void note_all(sp_edit *edit, bool are_new)
{
    sp_entities entities = {0};
    sp_node_list(edit->world, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        note(edit, sp_node_id(edit->world, *entity), are_new);
    }
    sp_array_deinit(&entities);
}

void sp_edit_watch_all(sp_edit *edit)
{
    note_all(edit, false);
}

void sp_edit_keep_changed(sp_edit *edit)
{
    sp_prefabs_update(edit->world, NULL);
    note_all(edit, true);
    sp_step *step = edit->step;
    sp_map_deinit(&step->change_by_id);
    size_t kept = 0;
    SP_EACH (sp_change, change, &step->changes) {
        sp_record now = sp_record_of(edit->world, change->records[SP_BEFORE].id);
        if (sp_record_equal(&change->records[SP_BEFORE], &now)) {
            sp_record_deinit(&change->records[SP_BEFORE]);
            sp_record_deinit(&change->records[SP_AFTER]);
        } else {
            sp_map_put(&step->change_by_id, change->records[SP_BEFORE].id, kept);
            step->changes.items[kept++] = *change;
        }
        sp_record_deinit(&now);
    }
    step->changes.count = kept;
}

void sp_edit_touch_sections(sp_edit *edit)
{
    if (!edit->step->sections[SP_BEFORE]) {
        edit->step->sections[SP_BEFORE] = sp_value_clone(edit->document->sections);
    }
}

void sp_edit_add_effect(sp_edit *edit, sp_effect effect)
{
    sp_array_push(&edit->step->effects, effect);
}

sp_id sp_edit_new_id(sp_edit *edit)
{
    return sp_node_free_id(edit->world, sp_random_bits(&edit->document->ids));
}

bool sp_edit_set(sp_edit *edit, sp_entity entity, const char *path, sp_value value)
{
    sp_edit_touch(edit, entity);
    return sp_world_set_path(edit->world, entity, path, &value, edit->err);
}

/// A change to a Prefab makes and deletes entities below it, which must be part of the same step.
static void rebuild_prefabs(sp_edit *edit)
{
    sp_ids roots = {0};
    for (size_t i = 0; i < edit->step->changes.count; i++) {
        sp_id id = edit->step->changes.items[i].records[SP_BEFORE].id;
        if (sp_prefab_is_outdated(edit->world, sp_node_find(edit->world, id))) {
            sp_edit_touch_tree(edit, sp_node_find(edit->world, id));
            sp_array_push(&roots, id);
        }
    }
    sp_prefabs_update(edit->world, NULL);
    SP_EACH (const sp_id, id, &roots) {
        sp_edit_note_new(edit, sp_node_find(edit->world, *id));
    }
    sp_array_deinit(&roots);
}

/// 0 for an entity that has gone.
static sp_id top_of(const sp_world *world, sp_entity entity)
{
    sp_id top = 0;
    for (const sp_node *node = sp_node_of(world, entity); node; node = sp_node_of(world, node->parent)) {
        top = node->id;
    }
    return top;
}

static void mark_top(const sp_world *world, sp_id id, sp_map *tops)
{
    sp_id top = top_of(world, sp_node_find(world, id));
    if (top != 0) {
        sp_map_put(tops, top, 1);
    }
}

/// Settling moves an attached entity to its bone, which a change anywhere in its tree may have made or moved. So its
/// place is kept with the step, for undo to put back.
static void touch_attachments(sp_edit *edit)
{
    sp_world *world = edit->world;
    sp_map changed_tops = {0};
    SP_EACH (const sp_change, change, &edit->step->changes) {
        const sp_record *before = &change->records[SP_BEFORE];
        mark_top(world, before->id, &changed_tops);
        mark_top(world, before->parent, &changed_tops);
    }
    for (sp_query q = SP_QUERY(world, &sp_bone_attachment_component); sp_query_next(&q);) {
        const sp_node *node = sp_node_of(world, q.entity);
        if (node && !node->transient && sp_map_find(&changed_tops, top_of(world, q.entity))) {
            sp_edit_touch(edit, q.entity);
        }
    }
    sp_map_deinit(&changed_tops);
}

static void copy_selection(const sp_document *document, sp_ids *copy)
{
    sp_array_resize(copy, document->selection.count);
    for (size_t i = 0; i < copy->count; i++) {
        copy->items[i] = document->selection.items[i];
    }
}

static void note_outcome(sp_edit *edit)
{
    sp_document *document = edit->document;
    sp_step *step = edit->step;
    bool lost_selected = false;
    SP_EACH (sp_change, change, &step->changes) {
        sp_record *after = &change->records[SP_AFTER];
        sp_record_deinit(after);
        *after = sp_record_of(edit->world, change->records[SP_BEFORE].id);
        lost_selected = lost_selected || (!after->row && sp_document_is_selected(document, after->id));
    }
    if (step->sections[SP_BEFORE]) {
        free(step->sections[SP_AFTER]);
        step->sections[SP_AFTER] = sp_value_clone(document->sections);
    }
    if (lost_selected) {
        sp_selection_replace(document, document->selection.items, document->selection.count);
    }
    copy_selection(document, &step->selections[SP_AFTER]);
    document->is_settled = document->is_settled && step->changes.count == 0;
}

/// Undo needs every tree that a step has changed to be in the world.
static void pin_changed(const sp_edit *edit)
{
    SP_EACH (const sp_change, change, &edit->step->changes) {
        if (!sp_record_equal(&change->records[SP_BEFORE], &change->records[SP_AFTER])) {
            sp_stream_pin(edit->world, change->records[SP_BEFORE].id);
            sp_stream_pin(edit->world, change->records[SP_BEFORE].parent);
        }
    }
}

static void commit(sp_edit *edit)
{
    rebuild_prefabs(edit);
    if (!edit->outer) {
        touch_attachments(edit);
    }
    note_outcome(edit);
    if (edit->outer) {
        sp_step_absorb(edit->outer->step, edit->step);
        return;
    }
    sp_ids changed = {0};
    sp_notice notice = sp_step_notice(edit->step, &changed);
    if (sp_step_has_changes(edit->step)) {
        pin_changed(edit);
        sp_history_add(edit->document, edit->step);
    } else {
        sp_step_destroy(edit->step);
    }
    sp_document_notify(edit->document, &notice);
    sp_array_deinit(&changed);
}

static bool run_in_transaction(sp_edit *edit, const sp_edit_command *command, const void *arguments, uint64_t gesture)
{
    sp_document *document = edit->document;
    edit->step = sp_new(sp_step);
    edit->step->title = sp_strdup(command->title);
    edit->step->gesture = gesture;
    edit->step->interior = document->interior;
    copy_selection(document, &edit->step->selections[SP_BEFORE]);
    document->edit = edit;
    bool ok = command->run(edit, arguments);
    document->edit = edit->outer;
    if (ok) {
        commit(edit);
    } else {
        sp_step_restore(document, edit->step, SP_BEFORE, NULL);
        sp_step_destroy(edit->step);
    }
    return ok;
}

bool sp_document_run(sp_document *document, sp_request *request, sp_error *err)
{
    const sp_edit_command *command = sp_document_find_command(document, request->name, err);
    if (!command) {
        return false;
    }
    const sp_type *type = &command->type;
    if (command->stands_alone && (document->edit || document->is_in_script)) {
        return sp_fail(err, SP_ERR_CONFLICT, "%s cannot be run by a script, or as part of another command", type->name);
    }
    sp_document_catch_up(document);
    sp_arena scratch = {0};
    sp_error unwanted;
    sp_edit edit = {document,       document->world,       request->arena ? request->arena : &scratch,
                    SP_EMPTY_TABLE, err ? err : &unwanted, .outer = document->edit};
    void *arguments = sp_alloc(1, type->size);
    sp_object_init(type, arguments, NULL);
    bool ok = !request->arguments ||
              sp_object_set(type, arguments, request->arguments, &(sp_place){.key = type->name}, NULL, err);
    if (ok) {
        ok = command->stands_alone ? command->run(&edit, arguments)
                                   : run_in_transaction(&edit, command, arguments, request->gesture);
    }
    request->result = ok && request->arena ? edit.result : SP_NIL;
    sp_object_deinit(type, arguments);
    free(arguments);
    sp_arena_deinit(&scratch);
    return ok;
}

bool sp_edit_run(sp_edit *edit, const char *name, const sp_value *arguments, sp_value *result)
{
    sp_request request = {name, arguments, .arena = edit->arena};
    bool ok = sp_document_run(edit->document, &request, edit->err);
    if (result) {
        *result = request.result;
    }
    return ok;
}

uint64_t sp_document_new_gesture(sp_document *document)
{
    return ++document->last_gesture;
}
