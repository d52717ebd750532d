#include "stream/refile.h"

#include "stream/cells.h"

/// By a root's id: the place among the cells of the one whose file holds it.
static void note_roots(const sp_cells *cells, const sp_cell *cell, sp_map *homes)
{
    if (!cell || !cell->has_file) {
        return;
    }
    char *path = sp_cell_path(cells->folder, cell->square);
    sp_cell_file file = {0};
    sp_cell_file_read(&file, path, &(sp_error){0}); // A broken one is reported when it is loaded.
    SP_EACH (const sp_cell_tree, tree, &file.trees) {
        if (tree->root != 0) {
            sp_map_put(homes, tree->root, (uint64_t)(cell - cells->all.items));
        }
    }
    sp_cell_file_deinit(&file);
    free(path);
}

static bool are_all_found(const sp_ledger *ledger, const sp_map *homes)
{
    SP_EACH (const sp_cell_account, account, &ledger->accounts) {
        SP_EACH (const sp_id, root, &account->taken) {
            if (*root != 0 && !sp_map_find(homes, *root)) {
                return false;
            }
        }
    }
    return true;
}

/// As a rule nothing has moved, and the accounts' own files are all that is read.
static void find_homes(const sp_cells *cells, const sp_ledger *ledger, sp_map *homes)
{
    SP_EACH (const sp_cell_account, account, &ledger->accounts) {
        if (account->taken.count > 0) {
            note_roots(cells, sp_cells_find(cells, account->square), homes);
        }
    }
    bool has_strays = !are_all_found(ledger, homes);
    for (size_t i = 0; has_strays && i < cells->all.count; i++) {
        note_roots(cells, &cells->all.items[i], homes);
    }
}

static sp_square square_of_tree(const sp_value *rows, double size, sp_square otherwise)
{
    const sp_value *root = rows && rows->kind == SP_VALUE_LIST && rows->count > 0 ? rows->items : NULL;
    const sp_value *position = sp_value_find(sp_value_find(root, "Transform"), "Position");
    if (!position || position->kind != SP_VALUE_LIST || position->count != 3 ||
        !sp_value_is_number(&position->items[0]) || !sp_value_is_number(&position->items[2])) {
        return otherwise;
    }
    sp_vec3 point = {sp_value_as_number(&position->items[0]), 0, sp_value_as_number(&position->items[2])};
    return sp_square_at(point, size);
}

/// It takes over the old account's trees. A root that no file holds stays where it was entered.
static void enter_afresh(sp_world *world, sp_cells *cells, sp_cell_account *old, const sp_map *homes)
{
    SP_EACH (const sp_id, root, &old->taken) {
        const uint64_t *home = *root != 0 ? sp_map_find(homes, *root) : NULL;
        sp_cell_account *account = sp_ledger_open(world, home ? cells->all.items[*home].square : old->square);
        sp_array_push(&account->taken, *root);
    }
    SP_EACH (sp_value *const, rows, &old->kept) {
        sp_cell_account *account = sp_ledger_open(world, square_of_tree(*rows, cells->size, old->square));
        sp_array_push(&account->kept, *rows);
        sp_cells_open(cells, account->square);
    }
    sp_array_deinit(&old->taken);
    sp_array_deinit(&old->kept);
}

void sp_stream_refile(sp_world *world)
{
    sp_cells *cells = sp_cells_of(world);
    sp_ledger *ledger = sp_ledger_of(world);
    sp_map homes = {0};
    find_homes(cells, ledger, &homes);
    sp_ledger old = *ledger;
    ledger->accounts.raw = (sp_array){0};
    SP_EACH (sp_cell_account, account, &old.accounts) {
        enter_afresh(world, cells, account, &homes);
    }
    sp_array_deinit(&old.accounts);
    sp_map_deinit(&homes);
}
