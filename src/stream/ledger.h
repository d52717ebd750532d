/// How the cells differ from their files. A cell holds its file's trees, less those that are taken, and those kept.
#pragma once

#include "stream/square.h"

typedef struct sp_cell_account {
    sp_square square;
    SP_ARRAY(sp_id) taken;     ///< Roots of its file that are in the world, or kept somewhere, or deleted.
    SP_ARRAY(sp_value *) kept; ///< Each is the rows of a tree that was left in it.
} sp_cell_account;

extern const sp_type sp_cell_account_type;

typedef struct sp_ledger {
    char *folder; ///< From the project's, unless it lies outside that. Empty if there is none.
    double size;  ///< What the cells were cut to; 0 until they have been found.
    SP_ARRAY(sp_cell_account) accounts;
} sp_ledger;

sp_ledger *sp_ledger_of(sp_world *world);

/// NULL if the cell is just as its file is, and none of it is loaded.
const sp_cell_account *sp_ledger_find(const sp_world *world, sp_square square);

/// Borrowed until an account is opened or closed.
sp_cell_account *sp_ledger_open(sp_world *world, sp_square square);
void sp_ledger_close(sp_world *world, sp_square square);

/// `account` may be NULL.
bool sp_account_has_taken(const sp_cell_account *account, sp_id root);

/// The file speaks for the root again. An account with nothing left in it is closed.
void sp_ledger_give_back(sp_world *world, sp_square square, sp_id root);
