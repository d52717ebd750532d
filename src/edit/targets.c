// Which entities a command works on: those that it names, or the selection.
#include "edit/command.h"

#include <inttypes.h>

sp_value sp_value_entity(sp_arena *arena, sp_id id)
{
    sp_value value = id ? sp_value_hex(arena, id) : SP_NIL;
    value.redirected_id = id;
    return value;
}

static bool is_in_scene(const sp_world *world, sp_id id)
{
    const sp_node *node = sp_node_of(world, sp_node_find(world, id));
    return node && !node->transient;
}

bool sp_edit_find(sp_edit *edit, sp_id id, sp_entity *entity)
{
    *entity = sp_node_find(edit->world, id);
    return is_in_scene(edit->world, id) ||
           sp_fail(edit->err, SP_ERR_NOT_FOUND, "the scene has no entity with the id %016" PRIx64, id);
}

static bool lies_below_any(const sp_world *world, sp_entity entity, const sp_map *ids)
{
    for (const sp_node *node = sp_node_of(world, entity); (node = sp_node_of(world, node->parent)) != NULL;) {
        if (sp_map_find(ids, node->id)) {
            return true;
        }
    }
    return false;
}

bool sp_edit_targets(sp_edit *edit, const sp_ids *ids, bool only_topmost, sp_ids *targets)
{
    ids = ids->count > 0 ? ids : &edit->document->selection;
    bool ok = ids->count > 0 || sp_fail(edit->err, SP_ERR_NOT_FOUND, "no entity is named, and none is selected");
    sp_entities found = {0};
    sp_map seen = {0};
    for (size_t i = 0; ok && i < ids->count; i++) {
        sp_entity entity;
        ok = sp_edit_find(edit, ids->items[i], &entity);
        if (ok && !sp_map_find(&seen, ids->items[i])) {
            sp_map_put(&seen, ids->items[i], 1);
            sp_array_push(&found, entity);
        }
    }
    if (only_topmost) {
        sp_node_sort(edit->world, &found);
    }
    *targets = (sp_ids){.items = sp_arena_alloc(edit->arena, found.count * sizeof(sp_id))};
    SP_EACH (const sp_entity, entity, &found) {
        if (!only_topmost || !lies_below_any(edit->world, *entity, &seen)) {
            targets->items[targets->count++] = sp_node_id(edit->world, *entity);
        }
    }
    sp_map_deinit(&seen);
    sp_array_deinit(&found);
    return ok;
}

void sp_selection_replace(sp_document *document, const sp_id *ids, size_t count)
{
    sp_ids fresh = {0};
    sp_map_deinit(&document->selected);
    for (size_t i = 0; i < count; i++) {
        if (is_in_scene(document->world, ids[i]) && !sp_document_is_selected(document, ids[i])) {
            sp_map_put(&document->selected, ids[i], 1);
            sp_array_push(&fresh, ids[i]);
        }
    }
    sp_array_deinit(&document->selection);
    document->selection = fresh;
}

bool sp_document_selects_tree_of(const sp_document *document, sp_entity entity)
{
    return sp_document_is_selected(document, sp_node_id(document->world, entity)) ||
           lies_below_any(document->world, entity, &document->selected);
}
