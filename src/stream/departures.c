// Taking the trees of cells that are away out of the world, and keeping those that have changed.
#include "stream/cells.h"

#include "built/works.h"
#include "ecs/query.h"
#include "stream/trees.h"

static bool may_leave(const sp_world *world, sp_cells *cells, sp_entity root)
{
    if (!sp_tree_is_streamed(world, root)) {
        return false;
    }
    sp_id id = sp_node_id(world, root);
    return sp_cells_open(cells, sp_cells_square_of(world, cells, root))->phase == SP_CELL_AWAY &&
           !sp_map_find(&cells->held, id) && !sp_map_find(&cells->pinned, id);
}

void sp_departures_survey(sp_world *world, sp_cells *cells, sp_pace pace)
{
    cells->departures.count = 0;
    for (sp_query q = SP_QUERY(world, &sp_streamed_component); sp_query_next(&q);) {
        if (!may_leave(world, cells, q.entity)) {
            continue;
        }
        const sp_cell *cell = sp_cells_open(cells, sp_cells_square_of(world, cells, q.entity));
        if (pace != SP_PACE_HURRY && sp_works_are_awaited(world, cell->skyline)) {
            cells->awaits_skyline = true;
        } else {
            sp_array_push(&cells->departures, q.entity);
        }
    }
}

static void keep(sp_world *world, sp_cells *cells, sp_entity root, sp_square square)
{
    sp_arena arena = {0};
    sp_value rows = sp_tree_to_value(world, root, SP_SCENE_SNAPSHOT, &arena);
    sp_cell_account *account = sp_ledger_open(world, square);
    sp_array_push(&account->kept, sp_value_clone(&rows));
    sp_arena_deinit(&arena);
    sp_ledger_of(world)->size = cells->size;
    sp_cells_open(cells, square)->skyline_is_stale = true;
}

static void depart(sp_world *world, sp_cells *cells, sp_entity root)
{
    sp_id id = sp_node_id(world, root);
    sp_square square = sp_cells_square_of(world, cells, root);
    if (sp_cells_tree_is_unchanged(world, cells, root)) {
        sp_ledger_give_back(world, square, id);
    } else if (cells->is_edited) {
        sp_stream_pin(world, id);
        return;
    } else {
        keep(world, cells, root, square);
    }
    sp_map_remove(&cells->imprints, id);
    sp_world_delete_entity(world, root);
}

size_t sp_departures_apply(sp_world *world, sp_cells *cells, size_t most)
{
    size_t gone = 0;
    while (cells->departures.count > 0 && gone < most) {
        sp_entity root = cells->departures.items[--cells->departures.count];
        if (may_leave(world, cells, root)) {
            size_t before = sp_world_entity_count(world);
            depart(world, cells, root);
            size_t after = sp_world_entity_count(world);
            gone += before > after ? before - after : 0;
        }
    }
    return gone;
}
