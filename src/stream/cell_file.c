#include "stream/cell_file.h"

#include "core/hash.h"
#include "core/map.h"
#include "core/path.h"
#include "formats/storming/storming.h"
#include "reflect/id.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "scene/lsim/folder.h"
#include "scene/scene_reader.h"

#define FOLDER_EXTENSION ".cells"

enum {
    MOST_SQUARES = 100000000,
};

char *sp_cells_folder_of(const char *scene)
{
    const char *dot = strrchr(sp_path_name(scene), '.');
    return sp_format("%.*s" FOLDER_EXTENSION, (int)(dot ? (size_t)(dot - scene) : strlen(scene)), scene);
}

char *sp_cell_path(const char *folder, sp_square square)
{
    return sp_format("%s/%d_%d.json", folder, square.x, square.z);
}

/// Only the one spelling will do, or two files could stand for a cell.
static bool read_name(const char *name, sp_square *square)
{
    char *rest = NULL;
    long x = strtol(name, &rest, 10);
    long z = *rest == '_' ? strtol(rest + 1, NULL, 10) : 0;
    if (x < -MOST_SQUARES || x > MOST_SQUARES || z < -MOST_SQUARES || z > MOST_SQUARES) {
        return false;
    }
    *square = (sp_square){(int)x, (int)z};
    char *proper = sp_cell_path("", *square);
    bool matches = strcmp(proper + 1, name) == 0;
    free(proper);
    return matches;
}

bool sp_cell_path_read(const char *path, sp_square *square)
{
    char *folder = sp_path_parent(path);
    bool is_cell = sp_path_has_extension(folder, FOLDER_EXTENSION) && read_name(sp_path_name(path), square);
    free(folder);
    return is_cell;
}

bool sp_cells_folder_suits(const char *scene)
{
    return !sp_path_has_extension(scene, SP_STORMING_SCENE) && !sp_path_is_lsim(scene) &&
           !sp_cell_path_read(scene, &(sp_square){0});
}

void sp_cells_list(const char *folder, sp_squares *squares)
{
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    SP_EACH (char *const, name, &names) {
        sp_square square;
        if (read_name(*name, &square)) {
            sp_array_push(squares, square);
        }
    }
    sp_names_deinit(&names);
}

/// One that is left out comes from the file's name too, so that cells do not share it.
static sp_id settle_id(sp_arena *arena, sp_value *row, const char *name, size_t index)
{
    const sp_value *stated = sp_value_find(row, "id");
    sp_id id = 0;
    if (row->kind == SP_VALUE_TABLE && (!stated || stated->kind == SP_VALUE_NIL)) {
        id = sp_hash_combine(sp_hash_text(name), index) | 1;
        *row = sp_value_without(arena, row, "id");
        sp_value_put(arena, row, "id", sp_value_hex(arena, id));
    } else {
        sp_id_read(stated, &id);
    }
    return id;
}

/// For a parent inside an instance, the instance. 0 for none.
static sp_id parent_of(sp_arena *arena, const sp_value *row)
{
    const sp_value *parent = sp_value_find(row, "parent");
    sp_value outermost = parent ? *parent : SP_NIL;
    if (sp_scene_is_inner_reference(parent)) {
        outermost = sp_value_text(sp_arena_strndup(arena, outermost.text, strcspn(outermost.text, "/")));
    }
    sp_id id = 0;
    return sp_id_read(&outermost, &id) ? id : 0;
}

typedef struct lineage {
    sp_id id;
    size_t parent; ///< Its own row, for a root.
    size_t tree;   ///< For a root: its place among the trees, plus one.
} lineage;

static lineage *trace_lineages(sp_cell_file *file, const sp_value *list, const char *name)
{
    lineage *lineages = sp_alloc(list->count, sizeof *lineages);
    sp_map rows = {0};
    for (size_t row = 0; row < list->count; row++) {
        lineages[row].id = settle_id(&file->arena, &list->items[row], name, row);
        if (lineages[row].id != 0) {
            sp_map_put(&rows, lineages[row].id, row);
        }
    }
    for (size_t row = 0; row < list->count; row++) {
        const sp_id parent = parent_of(&file->arena, &list->items[row]);
        const uint64_t *found = parent ? sp_map_find(&rows, parent) : NULL;
        const uint64_t *twin = lineages[row].id ? sp_map_find(&rows, lineages[row].id) : NULL;
        lineages[row].parent = found ? *found : row;
        if (twin && *twin != row) {
            lineages[row].parent = *twin; // In one tree, they are reported as duplicates.
        }
    }
    sp_map_deinit(&rows);
    return lineages;
}

static void sort_into_trees(sp_cell_file *file, const sp_value *list, const char *name)
{
    lineage *lineages = trace_lineages(file, list, name);
    for (size_t row = 0; row < list->count; row++) {
        lineage *root = &lineages[row];
        for (int depth = 0; depth <= SP_MAX_HIERARCHY_DEPTH && &lineages[root->parent] != root; depth++) {
            root = &lineages[root->parent];
        }
        if (root->tree == 0) {
            sp_array_push(&file->trees, (sp_cell_tree){root->id, SP_EMPTY_LIST});
            root->tree = file->trees.count;
        }
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a root's tree has been pushed.
        sp_value_append(&file->arena, &file->trees.items[root->tree - 1].rows, NULL, list->items[row]);
    }
    free(lineages);
}

bool sp_cell_file_read(sp_cell_file *file, const char *path, sp_error *err)
{
    if (!sp_json_load(path, &file->arena, &file->top, err)) {
        return false;
    }
    const sp_value *list = sp_scene_find_entities(&file->top, err);
    if (!list) {
        return sp_error_in_file(err, path);
    }
    sort_into_trees(file, list, sp_path_name(path));
    return true;
}

void sp_cell_file_deinit(sp_cell_file *file)
{
    sp_array_deinit(&file->trees);
    sp_arena_deinit(&file->arena);
    *file = (sp_cell_file){0};
}
