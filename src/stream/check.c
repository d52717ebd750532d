// Reading every cell of a scene at once, for `sprawl check`.
#include "stream/cells.h"

#include "scene/prefab_private.h"
#include "scene/scene_reader.h"

static void check_place(const sp_world *world, const sp_cells *cells, const sp_cell *cell, const char *path, sp_id id,
                        sp_problems *problems)
{
    sp_entity root = sp_node_find(world, id);
    sp_square square = sp_cells_square_of(world, cells, root);
    if (!sp_entity_is_null(root) && sp_square_key(square) != sp_square_key(cell->square)) {
        sp_problems_warn(problems,
                         "%s: \"%s\" lies in the cell %d_%d, so it is missing there until this one has been "
                         "loaded; `sprawl convert` on the scene mends that",
                         path, sp_node_tag(world, root), square.x, square.z);
    }
}

static void check_cell(sp_world *world, const sp_cells *cells, const sp_cell *cell, sp_problems *problems)
{
    char *path = sp_cell_path(cells->folder, cell->square);
    sp_cell_file file = {0};
    sp_error err;
    if (!sp_cell_file_read(&file, path, &err)) {
        sp_problems_error(problems, "%s", err.message);
    }
    const sp_cell_account *account = sp_ledger_find(world, cell->square);
    SP_EACH (const sp_cell_tree, tree, &file.trees) {
        if (sp_account_has_taken(account, tree->root)) {
            continue;
        }
        sp_scene_reader reader = {
            .world = world, .name = path, .problems = problems, .unknown = {.warnings = problems, .file = path}};
        sp_prefab_read_list(&reader, &tree->rows);
        sp_arena_deinit(&reader.scratch);
        if (!reader.failed) {
            check_place(world, cells, cell, path, tree->root, problems);
        }
    }
    sp_cell_file_deinit(&file);
    free(path);
}

void sp_stream_check(sp_world *world, sp_problems *problems)
{
    const sp_cells *cells = sp_cells_of(world);
    SP_EACH (const sp_cell, cell, &cells->all) {
        if (cell->has_file) {
            check_cell(world, cells, cell, problems);
        }
    }
}
