#include "stream/peek.h"

#include "scene/placement.h"
#include "scene/prefab_private.h"
#include "scene/scene_file.h"
#include "stream/cells.h"

void sp_cell_peek_init(sp_cell_peek *peek, const char *project, const char *path, const sp_cell_account *account)
{
    *peek = (sp_cell_peek){sp_strdup(project), path ? sp_strdup(path) : NULL};
    if (account) {
        sp_object_init(&sp_cell_account_type, &peek->account, account);
    }
}

void sp_cell_peek_deinit(sp_cell_peek *peek)
{
    sp_object_deinit(&sp_cell_account_type, &peek->account);
    free(peek->path);
    free(peek->project);
}

void sp_cell_peek_fill(const sp_cell_peek *peek, sp_world *world)
{
    sp_cell_file file = {0};
    sp_error unwanted;
    sp_prefabs_set_root(world, peek->project);
    if (peek->path) {
        sp_cell_file_read(&file, peek->path, &unwanted);
    }
    SP_EACH (const sp_cell_tree, tree, &file.trees) {
        if (!sp_account_has_taken(&peek->account, tree->root)) {
            sp_scene_add_entities(world, &tree->rows, "", &unwanted);
        }
    }
    SP_EACH (sp_value *const, rows, &peek->account.kept) {
        if (*rows && (*rows)->kind == SP_VALUE_LIST) {
            sp_scene_add_entities(world, *rows, "", &unwanted);
        }
    }
    sp_cell_file_deinit(&file);
    sp_placement_update(world, NULL);
}

void sp_stream_list_peeks(const sp_world *world, sp_cell_peeks *peeks)
{
    const sp_cells *cells = sp_cells_peek(world);
    for (size_t i = 0; cells && i < cells->all.count; i++) {
        const sp_cell *cell = &cells->all.items[i];
        char *path = cell->has_file ? sp_cell_path(cells->folder, cell->square) : NULL;
        sp_cell_peek peek;
        sp_cell_peek_init(&peek, cells->project, path, sp_ledger_find(world, cell->square));
        sp_array_push(peeks, peek);
        free(path);
    }
}
