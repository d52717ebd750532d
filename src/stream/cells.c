// The list of a scene's cells.
#include "stream/cells.h"

#include "built/works.h"
#include "core/path.h"
#include "core/stamp.h"
#include "physics/body.h"
#include "stream/trees.h"

enum {
    BYTES_PER_BYTE_OF_FILE = 4,
};

static void deinit_cells(void *resource)
{
    sp_cells *cells = resource;
    if (cells->tasks) {
        sp_tasks_destroy(cells->tasks);
    }
    sp_arrivals_deinit(cells);
    sp_array_deinit(&cells->all);
    sp_array_deinit(&cells->needed);
    sp_array_deinit(&cells->departures);
    sp_map_deinit(&cells->places);
    sp_map_deinit(&cells->imprints);
    sp_map_deinit(&cells->held);
    sp_map_deinit(&cells->pinned);
    sp_map_deinit(&cells->whereabouts);
    free(cells->folder);
    free(cells->project);
}

static const sp_resource cells_resource = {.type = {.size = sizeof(sp_cells)}, .deinit = deinit_cells};

sp_cells *sp_cells_of(sp_world *world)
{
    sp_cells *cells = sp_resource_modify(world, &cells_resource);
    if (!cells->project) {
        cells->project = sp_strdup(".");
        cells->size = sp_stream_settings_of(world)->cell_size;
    }
    return cells;
}

const sp_cells *sp_cells_peek(const sp_world *world)
{
    return sp_resource_get(world, &cells_resource);
}

sp_cell *sp_cells_find(const sp_cells *cells, sp_square square)
{
    const uint64_t *place = sp_map_find(&cells->places, sp_square_key(square));
    return place ? &cells->all.items[*place] : NULL;
}

sp_cell *sp_cells_open(sp_cells *cells, sp_square square)
{
    sp_cell *cell = sp_cells_find(cells, square);
    if (cell) {
        return cell;
    }
    sp_map_put(&cells->places, sp_square_key(square), cells->all.count);
    sp_array_push(&cells->all, (sp_cell){.square = square});
    return &cells->all.items[cells->all.count - 1];
}

sp_square sp_cells_square_of(const sp_world *world, const sp_cells *cells, sp_entity root)
{
    return sp_square_at(sp_transform_world_position(world, root), cells->size);
}

bool sp_cells_tree_is_unchanged(const sp_world *world, const sp_cells *cells, sp_entity root)
{
    sp_id id = sp_node_id(world, root);
    sp_square square = sp_cells_square_of(world, cells, root);
    const uint64_t *imprint = sp_map_find(&cells->imprints, id);
    return imprint && sp_account_has_taken(sp_ledger_find(world, square), id) &&
           *imprint == sp_tree_imprint(world, root, square, !cells->is_edited);
}

static void find_files(sp_cells *cells)
{
    sp_squares squares = {0};
    sp_cells_list(cells->folder, &squares);
    SP_EACH (const sp_square, square, &squares) {
        char *path = sp_cell_path(cells->folder, *square);
        sp_cell *cell = sp_cells_open(cells, *square);
        cell->has_file = true;
        cell->bytes = sp_file_stamp_of(path).size * BYTES_PER_BYTE_OF_FILE;
        free(path);
    }
    sp_array_deinit(&squares);
}

/// So that a dump is the same wherever its project lies.
static char *name_in_project(const char *folder, const char *project)
{
    char *real = sp_file_real_path(folder);
    char *root = sp_file_real_path(project);
    bool is_inside = real && root && sp_file_is_inside(real, root) && real[strlen(root)] == '/';
    char *name = sp_strdup(is_inside ? real + strlen(root) + 1 : sp_or_empty(real));
    free(root);
    free(real);
    return name;
}

void sp_cells_begin(sp_world *world, const char *folder, double size)
{
    sp_cells *cells = sp_cells_of(world);
    SP_EACH (sp_cell, cell, &cells->all) {
        sp_arrivals_cancel(cells, cell);
        sp_world_delete_entity(world, cell->skyline);
    }
    cells->all.count = cells->needed.count = cells->departures.count = 0;
    sp_map_deinit(&cells->places);
    sp_map_deinit(&cells->whereabouts);
    free(cells->folder);
    cells->folder = folder && sp_file_kind_of(folder) == SP_FILE_FOLDER ? sp_strdup(folder) : NULL;
    cells->size = size;
    cells->next_survey = cells->ticks;
    sp_ledger *ledger = sp_ledger_of(world);
    if (cells->folder) {
        find_files(cells);
    }
    SP_EACH (const sp_cell_account, account, &ledger->accounts) {
        sp_cells_open(cells, account->square);
    }
    free(ledger->folder);
    ledger->folder = cells->folder ? name_in_project(cells->folder, cells->project) : NULL;
    ledger->size = cells->all.count > 0 ? size : 0;
}

static char *choose_folder(const sp_ledger *ledger, const char *project, const char *scene)
{
    if (!sp_is_empty(ledger->folder)) {
        return ledger->folder[0] == '/' ? sp_strdup(ledger->folder) : sp_path_join(project, ledger->folder);
    }
    return scene && sp_cells_folder_suits(scene) ? sp_cells_folder_of(scene) : NULL;
}

void sp_stream_attach(sp_world *world, const char *project, const char *scene, bool is_edited)
{
    const double least_size = 16;
    const sp_ledger *ledger = sp_ledger_of(world);
    char *folder = choose_folder(ledger, project, scene);
    double size = ledger->size >= least_size ? ledger->size : sp_stream_settings_of(world)->cell_size;
    sp_cells *cells = sp_cells_of(world);
    free(cells->project);
    cells->project = sp_strdup(project);
    cells->is_edited = is_edited;
    cells->has_begun = cells->has_restored = false;
    cells->loads = 0;
    sp_map_deinit(&cells->imprints);
    sp_map_deinit(&cells->pinned);
    sp_cells_begin(world, folder, size);
    free(folder);
}

bool sp_stream_reload(sp_world *world, const char *scene)
{
    sp_cells *cells = sp_cells_of(world);
    if (!cells->folder) {
        return false;
    }
    sp_entities roots = {0};
    sp_squares emptied = {0};
    sp_trees_list(world, &roots);
    SP_EACH (const sp_entity, root, &roots) {
        if (sp_cells_tree_is_unchanged(world, cells, *root)) {
            sp_array_push(&emptied, sp_cells_square_of(world, cells, *root));
            sp_ledger_give_back(world, emptied.items[emptied.count - 1], sp_node_id(world, *root));
            sp_world_delete_entity(world, *root);
        }
    }
    char *folder = scene && sp_cells_folder_suits(scene) ? sp_cells_folder_of(scene) : sp_strdup(cells->folder);
    sp_cells_begin(world, folder, cells->size);
    SP_EACH (const sp_square, square, &emptied) {
        sp_cell *cell = sp_cells_open(cells, *square);
        if (cell->phase == SP_CELL_AWAY) {
            sp_arrivals_ask(cells, cell);
        }
    }
    sp_arrivals_apply(world, cells, SP_PACE_HURRY, &(size_t){0});
    free(folder);
    sp_array_deinit(&emptied);
    sp_array_deinit(&roots);
    return true;
}

void sp_stream_hold(sp_world *world, sp_entity entity)
{
    sp_entity root = sp_tree_root_of(world, entity);
    if (sp_tree_is_streamed(world, root)) {
        sp_map_put(&sp_cells_of(world)->held, sp_node_id(world, root), 1);
    }
}

void sp_stream_pin(sp_world *world, sp_id id)
{
    sp_id root = sp_node_id(world, sp_tree_root_of(world, sp_node_find(world, id)));
    if (id != 0) {
        sp_map_put(&sp_cells_of(world)->pinned, root ? root : id, 1);
    }
}

bool sp_stream_take_restored(sp_world *world)
{
    sp_cells *cells = sp_cells_of(world);
    bool has_restored = cells->has_restored;
    cells->has_restored = false;
    return has_restored;
}

void sp_stream_delay_reads(sp_world *world, double seconds)
{
    sp_cells_of(world)->read_delay = seconds;
}

sp_stream_stats sp_stream_stats_of(const sp_world *world)
{
    sp_stream_stats stats = {
        .dormant_bodies = (int)sp_count(world, &sp_dormant_component),
        .budget = (size_t)(sp_stream_settings_of(world)->memory_budget_mb * (1 << 20)),
    };
    const sp_cells *cells = sp_cells_peek(world);
    if (!cells) {
        return stats;
    }
    stats.loads = cells->loads;
    SP_EACH (const sp_cell, cell, &cells->all) {
        stats.cells += cell->has_file;
        stats.loaded += cell->has_file && cell->phase == SP_CELL_PRESENT;
        stats.under_way += cell->phase == SP_CELL_COMING;
        stats.skylines += sp_site_level(world, cell->skyline) != SP_NOT_BUILT;
        stats.bytes += cell->phase == SP_CELL_PRESENT ? cell->bytes : 0;
    }
    const sp_ledger *ledger = sp_resource_get(world, &sp_stream_ledger_resource);
    SP_EACH (const sp_cell_account, account, &ledger->accounts) {
        const sp_cell *cell = sp_cells_find(cells, account->square);
        stats.changed += cell && cell->phase == SP_CELL_AWAY;
        stats.kept_trees += (int)account->kept.count;
    }
    return stats;
}
