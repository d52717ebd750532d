#include "editor/hierarchy/rows.h"

#include "editor/search.h"

void sp_tree_rows_deinit(sp_tree_rows *tree)
{
    sp_array_deinit(&tree->rows);
    sp_map_deinit(&tree->opened);
}

/// From `entity` on, the first sibling that is part of the scene.
static sp_entity first_authored(const sp_world *world, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL && node->transient;) {
        entity = node->next_sibling;
    }
    return entity;
}

static void add_tree(sp_tree_rows *tree, const sp_world *world, const sp_node *node, int depth)
{
    sp_entity child = first_authored(world, node->first_child);
    sp_array_push(&tree->rows, (sp_tree_row){node->id, depth, !sp_entity_is_null(child)});
    if (sp_entity_is_null(child) || !sp_map_find(&tree->opened, node->id)) {
        return;
    }
    for (const sp_node *below; (below = sp_node_of(world, child)) != NULL;
         child = first_authored(world, below->next_sibling)) {
        add_tree(tree, world, below, depth + 1);
    }
}

void sp_tree_rows_refresh(sp_tree_rows *tree, const sp_document *document, const char *query)
{
    if (tree->tree_revision == document->tree_revision) {
        return;
    }
    const sp_world *world = document->world;
    const sp_component *named = sp_is_empty(query) ? NULL : sp_registry_find(sp_world_registry(world), query);
    tree->tree_revision = document->tree_revision;
    tree->rows.count = 0;
    sp_entities all = {0};
    sp_node_list(world, &all);
    SP_EACH (const sp_entity, entity, &all) {
        const sp_node *node = sp_node_of(world, *entity);
        if (sp_is_empty(query) && sp_entity_is_null(node->parent)) {
            add_tree(tree, world, node, 0);
        } else if (!sp_is_empty(query) &&
                   (sp_search_matches(query, node->tag) || (named && sp_has(world, *entity, named)))) {
            sp_array_push(&tree->rows, (sp_tree_row){node->id});
        }
    }
    sp_array_deinit(&all);
}

void sp_tree_rows_set_open(sp_tree_rows *tree, sp_id id, bool is_open)
{
    if (is_open == (sp_map_find(&tree->opened, id) != NULL)) {
        return;
    }
    if (is_open) {
        sp_map_put(&tree->opened, id, 1);
    } else {
        sp_map_remove(&tree->opened, id);
    }
    sp_tree_rows_outdate(tree);
}

size_t sp_tree_rows_find(const sp_tree_rows *tree, sp_id id)
{
    for (size_t i = 0; i < tree->rows.count; i++) {
        if (tree->rows.items[i].id == id) {
            return i;
        }
    }
    return SIZE_MAX;
}
