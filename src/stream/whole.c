// Reading every cell of a scene that does not stream.
#include "stream/cells.h"

#include "scene/scene_file.h"

static bool add_cell(sp_world *world, const char *folder, sp_square square, sp_error *err)
{
    char *path = sp_cell_path(folder, square);
    sp_cell_file file = {0};
    bool ok = sp_cell_file_read(&file, path, err);
    SP_EACH (const sp_cell_tree, tree, &file.trees) {
        ok = ok && sp_scene_add_entities(world, &tree->rows, path, err);
    }
    sp_cell_file_deinit(&file);
    free(path);
    return ok;
}

bool sp_stream_add_whole(sp_world *world, const char *scene, sp_error *err)
{
    if (!sp_cells_folder_suits(scene)) {
        return true;
    }
    char *folder = sp_cells_folder_of(scene);
    sp_squares squares = {0};
    sp_cells_list(folder, &squares);
    bool ok = true;
    SP_EACH (const sp_square, square, &squares) {
        ok = ok && add_cell(world, folder, *square, err);
    }
    sp_array_deinit(&squares);
    free(folder);
    return ok;
}
