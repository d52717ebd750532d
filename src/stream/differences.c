#include "stream/differences.h"

#include "reflect/get.h"
#include "stream/cells.h"
#include "stream/trees.h"

void sp_stream_list_as_filed(const sp_world *world, sp_map *roots)
{
    const sp_cells *cells = sp_cells_peek(world);
    sp_entities trees = {0};
    sp_trees_list(world, &trees);
    SP_EACH (const sp_entity, root, &trees) {
        if (cells && sp_cells_tree_is_unchanged(world, cells, *root)) {
            sp_map_put(roots, sp_node_id(world, *root), 1);
        }
    }
    sp_array_deinit(&trees);
}

sp_value sp_stream_lasting_accounts(const sp_world *world, const sp_map *as_filed, sp_arena *arena)
{
    const sp_ledger *ledger = sp_resource_get(world, &sp_stream_ledger_resource);
    sp_value accounts = SP_EMPTY_LIST;
    SP_EACH (const sp_cell_account, account, &ledger->accounts) {
        sp_cell_account lasting = {.square = account->square, .kept = account->kept};
        SP_EACH (const sp_id, root, &account->taken) {
            if (!sp_map_find(as_filed, *root)) {
                sp_array_push(&lasting.taken, *root);
            }
        }
        if (lasting.taken.count + lasting.kept.count > 0) {
            sp_value_append(arena, &accounts, NULL, sp_object_get(&sp_cell_account_type, &lasting, arena));
        }
        sp_array_deinit(&lasting.taken);
    }
    return accounts;
}
