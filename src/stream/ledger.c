#include "stream/ledger.h"

#include "stream/stream.h"

#define MOST_SQUARES 1e8

static const sp_field id_item = {.kind = SP_KIND_BITS, .size = sizeof(sp_id)};
static const sp_field tree_item = {.kind = SP_KIND_ANY, .size = sizeof(sp_value *)};

static const sp_field account_fields[] = {
    SP_FIELD(sp_cell_account, square.x, "X", .doc = "The cell's column.", SP_RANGE(-MOST_SQUARES, MOST_SQUARES)),
    SP_FIELD(sp_cell_account, square.z, "Z", .doc = "The cell's row.", SP_RANGE(-MOST_SQUARES, MOST_SQUARES)),
    SP_LIST_FIELD(sp_cell_account, taken, "Taken", .item = &id_item,
                  .doc = "The roots that are not to be read from its file."),
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    SP_LIST_FIELD(sp_cell_account, kept, "Kept", .item = &tree_item,
                  .doc = "The trees that were left in it, each as a list of entities."),
};

const sp_type sp_cell_account_type =
    SP_TYPE(sp_cell_account, "CellAccount", account_fields, .doc = "How one cell differs from its file.");

static const sp_field account_item = SP_STRUCT_ITEM(sp_cell_account, &sp_cell_account_type);

static const sp_field ledger_fields[] = {
    SP_FIELD(sp_ledger, folder, "Folder", .doc = "Where the cells' files are.", .flags = SP_FIELD_STATE),
    SP_FIELD(sp_ledger, size, "Size", .doc = "The CellSize that they were cut to.", .unit = "m", SP_RANGE(0, 100000),
             .flags = SP_FIELD_STATE),
    SP_LIST_FIELD(sp_ledger, accounts, "Accounts", .item = &account_item,
                  .doc = "The cells that are loaded or changed.", .flags = SP_FIELD_STATE),
};

static const sp_ledger empty_ledger = {0};

const sp_resource sp_stream_ledger_resource = {
    .type = SP_TYPE(sp_ledger, "cells", ledger_fields, .defaults = &empty_ledger,
                    .doc = "How the cells differ from their files. Only snapshots and dumps have it."),
};

sp_ledger *sp_ledger_of(sp_world *world)
{
    return sp_resource_modify(world, &sp_stream_ledger_resource);
}

static sp_cell_account *find(const sp_ledger *ledger, sp_square square)
{
    for (size_t i = ledger->accounts.count; i-- > 0;) { // Those in use were mostly opened last.
        sp_cell_account *account = &ledger->accounts.items[i];
        if (account->square.x == square.x && account->square.z == square.z) {
            return account;
        }
    }
    return NULL;
}

const sp_cell_account *sp_ledger_find(const sp_world *world, sp_square square)
{
    return find(sp_resource_get(world, &sp_stream_ledger_resource), square);
}

sp_cell_account *sp_ledger_open(sp_world *world, sp_square square)
{
    sp_ledger *ledger = sp_ledger_of(world);
    sp_cell_account *account = find(ledger, square);
    if (account) {
        return account;
    }
    sp_array_push(&ledger->accounts, (sp_cell_account){.square = square});
    return &ledger->accounts.items[ledger->accounts.count - 1];
}

void sp_ledger_close(sp_world *world, sp_square square)
{
    sp_ledger *ledger = sp_ledger_of(world);
    sp_cell_account *account = find(ledger, square);
    if (account) {
        sp_object_deinit(&sp_cell_account_type, account);
        sp_array_erase(&ledger->accounts, (size_t)(account - ledger->accounts.items), 1);
    }
}

static size_t place_among_taken(const sp_cell_account *account, sp_id root)
{
    size_t place = 0;
    while (place < account->taken.count && account->taken.items[place] != root) {
        place++;
    }
    return place;
}

bool sp_account_has_taken(const sp_cell_account *account, sp_id root)
{
    return account && place_among_taken(account, root) < account->taken.count;
}

void sp_ledger_give_back(sp_world *world, sp_square square, sp_id root)
{
    sp_cell_account *account = sp_ledger_open(world, square);
    size_t place = place_among_taken(account, root);
    if (place < account->taken.count) {
        sp_array_erase(&account->taken, place, 1);
    }
    if (account->taken.count + account->kept.count == 0) {
        sp_ledger_close(world, square);
    }
}
