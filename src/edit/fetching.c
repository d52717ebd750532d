#include "edit/fetching.h"

#include "reflect/id.h"
#include "stream/cell_file.h"
#include "stream/stream.h"

typedef struct wanted {
    const char *component, *field, *name;
} wanted;

static void fetch_from_tree(sp_world *world, const sp_value *rows, const wanted *w)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        const sp_value *name = sp_value_find(sp_value_find(&rows->items[i], w->component), w->field);
        sp_id id = 0;
        if (name && name->kind == SP_VALUE_TEXT && sp_same_name(name->text, w->name) &&
            sp_id_read(sp_value_find(&rows->items[i], "id"), &id)) {
            sp_stream_fetch(world, id);
        }
    }
}

static void fetch_from_cell(sp_world *world, const char *folder, sp_square square, const wanted *w)
{
    char *path = sp_cell_path(folder, square);
    sp_cell_file file = {0};
    if (sp_cell_file_read(&file, path, &(sp_error){0})) {
        SP_EACH (const sp_cell_tree, tree, &file.trees) {
            fetch_from_tree(world, &tree->rows, w);
        }
    }
    sp_cell_file_deinit(&file);
    free(path);
}

void sp_edit_fetch_naming(sp_edit *edit, const char *component, const char *field, const char *name)
{
    sp_document *document = edit->document;
    if (!document->path || document->interior || document->is_in_script || sp_is_empty(name)) {
        return;
    }
    char *folder = sp_cells_folder_of(document->path);
    sp_squares squares = {0};
    sp_cells_list(folder, &squares);
    SP_EACH (const sp_square, square, &squares) {
        fetch_from_cell(edit->world, folder, *square, &(wanted){component, field, name});
    }
    if (squares.count > 0) {
        document->tree_revision++;
        document->is_settled = false;
    }
    sp_array_deinit(&squares);
    free(folder);
}
