#include "stream/differences.h"

#include "reflect/get.h"
#include "stream/cells.h"
#include "stream/trees.h"

bool sp_stream_is_as_filed(const sp_world *world, sp_entity root)
{
    const sp_cells *cells = sp_cells_peek(world);
    return cells && sp_tree_is_streamed(world, root) && sp_cells_tree_is_unchanged(world, cells, root);
}

sp_value sp_stream_lasting_accounts(const sp_world *world, sp_arena *arena)
{
    const sp_ledger *ledger = sp_resource_get(world, &sp_stream_ledger_resource);
    sp_value accounts = SP_EMPTY_LIST;
    SP_EACH (const sp_cell_account, account, &ledger->accounts) {
        sp_cell_account lasting = {.square = account->square, .kept = account->kept};
        SP_EACH (const sp_id, root, &account->taken) {
            sp_entity entity = sp_node_find(world, *root);
            if (sp_entity_is_null(entity) || !sp_stream_is_as_filed(world, entity)) {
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
