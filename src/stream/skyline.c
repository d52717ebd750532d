// The stand-ins of cells that are away. Each is a site, and no cell is ever without either it or its own entities.
#include "stream/cells.h"

#include "stream/sketch.h"
#include "stream/trees.h"

enum {
    SKYLINE_COST = SP_WORK_PER_TICK / 2,
};

static sp_vec3 middle_of(const sp_cells *cells, sp_square square)
{
    return (sp_vec3){(square.x + 0.5) * cells->size, 0, (square.z + 0.5) * cells->size};
}

/// Whether the tree is still in the world, but on its way out.
static bool is_leaving(const sp_world *world, const sp_cells *cells, const sp_cell *cell, sp_id id)
{
    sp_entity root = sp_node_find(world, id);
    return sp_tree_is_streamed(world, root) && !sp_map_find(&cells->pinned, id) &&
           sp_square_key(sp_cells_square_of(world, cells, root)) == sp_square_key(cell->square);
}

/// It shows what is leaving as its file has it. If that turns out to have changed, it is drafted again.
static sp_blueprint *draft(sp_world *world, sp_entity site, int level)
{
    (void)level;
    const sp_cells *cells = sp_cells_of(world);
    const sp_cell *cell = &cells->all.items[*sp_map_find(&cells->places, sp_site_of(world, site)->key)];
    const sp_cell_account *account = sp_ledger_find(world, cell->square);
    sp_cell_account shown = {.square = cell->square};
    for (size_t i = 0; account && i < account->taken.count; i++) {
        if (!is_leaving(world, cells, cell, account->taken.items[i])) {
            sp_array_push(&shown.taken, account->taken.items[i]);
        }
    }
    shown.kept.raw = account ? account->kept.raw : (sp_array){0};
    char *path = cell->has_file ? sp_cell_path(cells->folder, cell->square) : NULL;
    sp_blueprint *blueprint = sp_sketch_draft(cells->project, path, &shown, middle_of(cells, cell->square));
    free(path);
    sp_array_deinit(&shown.taken);
    return blueprint;
}

static sp_site describe(const sp_cells *cells, const sp_cell *cell)
{
    sp_vec3 half_size = {cells->size / 2, SP_WORLD_LIMIT, cells->size / 2}; // Like cells, it goes by the plan alone.
    return (sp_site){
        .draft = draft,
        .key = sp_square_key(cell->square),
        .bounds = sp_bounds_around(middle_of(cells, cell->square), half_size),
        .reaches = {cells->skyline_distance},
        .cost = SKYLINE_COST,
        .is_only_seen = true,
    };
}

static void show_skyline(sp_world *world, const sp_cells *cells, sp_cell *cell)
{
    sp_site site = describe(cells, cell);
    if (!sp_entity_is_null(cell->skyline)) {
        sp_site_change(world, cell->skyline, &site, cell->skyline_is_stale);
    } else {
        cell->skyline = sp_site_open(world, SP_NO_ENTITY, "Skyline", &site);
        sp_transform_set_world_position(world, cell->skyline, middle_of(cells, cell->square));
    }
    cell->skyline_is_stale = false;
}

static bool is_still_being_built(const sp_world *world, const sp_cell *cell)
{
    const sp_cell_account *account = sp_ledger_find(world, cell->square);
    for (size_t i = 0; account && i < account->taken.count; i++) {
        if (sp_works_are_awaited(world, sp_node_find(world, account->taken.items[i]))) {
            return true;
        }
    }
    return false;
}

void sp_skylines_survey(sp_world *world, sp_cells *cells, sp_pace pace)
{
    double distance = sp_stream_settings_of(world)->skyline_distance;
    bool has_new_distance = distance != cells->skyline_distance;
    cells->skyline_distance = distance;
    SP_EACH (sp_cell, cell, &cells->all) {
        bool has_skyline = !sp_entity_is_null(cell->skyline);
        if (cell->phase == SP_CELL_AWAY) {
            if (cell->skyline_is_stale || (has_skyline ? has_new_distance : cell->has_file)) {
                show_skyline(world, cells, cell);
            }
        } else if (cell->phase == SP_CELL_PRESENT && has_skyline) {
            if (pace != SP_PACE_HURRY && is_still_being_built(world, cell)) {
                cells->awaits_skyline = true;
            } else {
                sp_world_delete_entity(world, cell->skyline);
                cell->skyline = SP_NO_ENTITY;
            }
        }
    }
}
