/// The files of a scene's cells: scenes/main.json has scenes/main.cells/X_Z.json. All of this suits any thread.
#pragma once

#include "core/file.h"
#include "reflect/value.h"
#include "stream/square.h"

/// False for a file that holds all of its entities itself: a cell, or a scene in another engine's format.
bool sp_cells_folder_suits(const char *scene);

/// The caller frees both.
char *sp_cells_folder_of(const char *scene);
char *sp_cell_path(const char *folder, sp_square square);

/// Whether a path names a file in a folder of cells, and which.
bool sp_cell_path_read(const char *path, sp_square *square);

typedef SP_ARRAY(sp_square) sp_squares;

/// Appends the cells that have files. A missing folder has none.
void sp_cells_list(const char *folder, sp_squares *squares);

/// A root and its descendants.
typedef struct sp_cell_tree {
    sp_id root;
    sp_value rows; ///< A scene's list, in which each row has an id.
} sp_cell_tree;

/// A zeroed one is empty.
typedef struct sp_cell_file {
    sp_arena arena;
    sp_value top; ///< The whole of it.
    SP_ARRAY(sp_cell_tree) trees;
} sp_cell_file;

/// Faults in rows are left for whoever adds the trees to a world.
bool sp_cell_file_read(sp_cell_file *file, const char *path, sp_error *err);
void sp_cell_file_deinit(sp_cell_file *file);
