// Finding an entity that is away, by its id.
#include "stream/cells.h"

#include "reflect/id.h"
#include "reflect/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/// Among the `whereabouts`: no file has it any more.
#define NOWHERE UINT64_MAX

static bool rows_hold(const sp_value *rows, sp_id id)
{
    for (uint32_t i = 0; rows && rows->kind == SP_VALUE_LIST && i < rows->count; i++) {
        const sp_value *given = sp_value_find(&rows->items[i], "id");
        sp_id own = 0;
        if (given && sp_id_read(given, &own) && own == id) {
            return true;
        }
    }
    return false;
}

/// Searching the text is much quicker than parsing it.
static bool file_mentions(const char *path, sp_id id)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%016" PRIx64, id);
    sp_text text = {0};
    bool mentions = sp_file_read(path, SP_JSON_MAX_SIZE, &text, NULL) && strstr(sp_or_empty(text.chars), digits);
    sp_text_deinit(&text);
    return mentions;
}

static bool file_holds(const sp_cells *cells, const sp_cell *cell, sp_id id)
{
    char *path = sp_cell_path(cells->folder, cell->square);
    sp_cell_file file = {0};
    bool holds = false;
    if (file_mentions(path, id) && sp_cell_file_read(&file, path, &(sp_error){0})) {
        SP_EACH (const sp_cell_tree, tree, &file.trees) {
            holds = holds || rows_hold(&tree->rows, id);
        }
    }
    sp_cell_file_deinit(&file);
    free(path);
    return holds;
}

static sp_cell *cell_that_stores(sp_cells *cells, sp_id id)
{
    const uint64_t *known = sp_map_find(&cells->whereabouts, id);
    uint64_t place = known ? *known : NOWHERE;
    for (size_t i = 0; !known && place == NOWHERE && i < cells->all.count; i++) {
        place = cells->all.items[i].has_file && file_holds(cells, &cells->all.items[i], id) ? i : NOWHERE;
    }
    sp_map_put(&cells->whereabouts, id, place);
    return place == NOWHERE ? NULL : &cells->all.items[place];
}

static sp_cell *cell_that_keeps(sp_world *world, sp_cells *cells, sp_id id)
{
    SP_EACH (const sp_cell_account, account, &sp_ledger_of(world)->accounts) {
        SP_EACH (sp_value *const, rows, &account->kept) {
            if (rows_hold(*rows, id)) {
                return sp_cells_open(cells, account->square);
            }
        }
    }
    return NULL;
}

static void load_cell_of(sp_world *world, sp_cells *cells, sp_id id)
{
    sp_cell *cell = cell_that_keeps(world, cells, id);
    cell = cell ? cell : cell_that_stores(cells, id);
    if (!cell) {
        return;
    }
    if (cell->phase == SP_CELL_AWAY) {
        sp_arrivals_ask(cells, cell);
    }
    sp_arrivals_apply(world, cells, SP_PACE_HURRY, &(size_t){0});
    if (sp_entity_is_null(sp_node_find(world, id))) { // It has been deleted, or sent to an interior.
        sp_map_put(&cells->whereabouts, id, NOWHERE);
    }
}

void sp_stream_fetch(sp_world *world, sp_id id)
{
    sp_world *home = world;
    if (id != 0 && sp_cells_peek(world) && sp_entity_is_null(sp_node_find_anywhere(&home, id))) {
        load_cell_of(world, sp_cells_of(world), id);
    }
    if (!sp_entity_is_null(sp_node_find(world, id))) {
        sp_stream_hold(world, sp_node_find(world, id));
    }
}
