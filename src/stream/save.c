// Writing a scene and its cells.
#include "stream/cells.h"

#include "core/stamp.h"
#include "ecs/query.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/table.h"
#include "scene/prefab_private.h"
#include "stream/trees.h"

/// A cell, and the trees that stand in it now.
typedef struct plot {
    sp_square square;
    sp_entities roots;
    bool has_file, is_changed;
    bool is_empty; ///< It is left with no file.
    char *draft;
} plot;

typedef struct saver {
    sp_world *world;
    sp_cells *cells;
    char *folder;
    double size;
    bool is_recut; ///< All is in memory, and no file or account counts.
    bool is_elsewhere;
    SP_ARRAY(plot) plots;
    sp_map places;
    sp_error *err;
} saver;

static plot *plot_at(saver *s, sp_square square)
{
    const uint64_t *place = sp_map_find(&s->places, sp_square_key(square));
    if (place) {
        return &s->plots.items[*place];
    }
    sp_map_put(&s->places, sp_square_key(square), s->plots.count);
    sp_array_push(&s->plots, (plot){.square = square});
    return &s->plots.items[s->plots.count - 1];
}

static bool differs_from_file(const saver *s, const plot *p)
{
    const sp_cell_account *account = sp_ledger_find(s->world, p->square);
    bool differs =
        s->is_recut || (account ? account->taken.count : 0) != p->roots.count || (account && account->kept.count > 0);
    SP_EACH (const sp_entity, root, &p->roots) {
        differs = differs || !sp_cells_tree_is_unchanged(s->world, s->cells, *root);
    }
    return differs;
}

static void list_plots(saver *s)
{
    for (size_t i = 0; !s->is_recut && i < s->cells->all.count; i++) {
        plot_at(s, s->cells->all.items[i].square)->has_file = s->cells->all.items[i].has_file;
    }
    sp_entities roots = {0};
    sp_trees_list(s->world, &roots);
    SP_EACH (const sp_entity, root, &roots) {
        plot *p = plot_at(s, sp_square_at(sp_transform_world_position(s->world, *root), s->size));
        sp_array_push(&p->roots, *root);
    }
    sp_array_deinit(&roots);
    SP_EACH (plot, p, &s->plots) {
        p->is_changed = differs_from_file(s, p);
        p->is_empty = !p->has_file;
    }
}

static void append_rows(sp_arena *arena, sp_value *list, const sp_value *rows)
{
    for (uint32_t i = 0; rows && rows->kind == SP_VALUE_LIST && i < rows->count; i++) {
        sp_value_append(arena, list, NULL, rows->items[i]);
    }
}

static void append_tree(const saver *s, sp_entity root, sp_arena *arena, sp_value *list)
{
    sp_value rows = sp_tree_to_value(s->world, root, SP_SCENE_AUTHORED, arena);
    append_rows(arena, list, &rows);
}

/// Trees keep their places in the file, and newcomers follow.
static sp_value compose(const saver *s, const plot *p, sp_cell_file *file)
{
    const sp_cell_account *account = s->is_recut ? NULL : sp_ledger_find(s->world, p->square);
    sp_value list = SP_EMPTY_LIST;
    sp_map unwritten = {0};
    SP_EACH (const sp_entity, root, &p->roots) {
        sp_map_put(&unwritten, sp_node_id(s->world, *root), 1);
    }
    SP_EACH (const sp_cell_tree, tree, &file->trees) {
        if (!sp_account_has_taken(account, tree->root)) {
            append_rows(&file->arena, &list, &tree->rows);
        } else if (sp_map_remove(&unwritten, tree->root)) {
            append_tree(s, sp_node_find(s->world, tree->root), &file->arena, &list);
        }
    }
    SP_EACH (const sp_entity, root, &p->roots) {
        if (sp_map_find(&unwritten, sp_node_id(s->world, *root))) {
            append_tree(s, *root, &file->arena, &list);
        }
    }
    for (size_t i = 0; account && i < account->kept.count; i++) {
        append_rows(&file->arena, &list, account->kept.items[i]);
    }
    sp_map_deinit(&unwritten);
    return list;
}

static bool read_for_changing(const saver *s, const plot *p, const char *path, sp_cell_file *file)
{
    const sp_cell *cell = sp_cells_find(s->cells, p->square);
    if (cell && cell->broken_file == (sp_file_stamp_of(path).version | 1)) {
        return sp_fail(s->err, SP_ERR_CONFLICT,
                       "%s does not load, so it is not written over; mend it, or undo the changes to its cell", path);
    }
    return sp_cell_file_read(file, path, s->err);
}

/// The bytes that the cell's file is to have; none for a cell that has come to be empty.
static bool describe(const saver *s, const plot *p, sp_text *bytes)
{
    char *source = p->has_file ? sp_cell_path(s->cells->folder, p->square) : NULL;
    sp_cell_file file = {0};
    bool ok = !source || (p->is_changed ? read_for_changing(s, p, source, &file)
                                        : sp_file_read(source, SP_JSON_MAX_SIZE, bytes, s->err));
    sp_value list = ok && p->is_changed ? compose(s, p, &file) : SP_EMPTY_LIST;
    if (list.count > 0) {
        sp_value top = source ? sp_value_without(&file.arena, &file.top, "entities")
                              : SP_TABLE(&file.arena, {"version", sp_value_int(SP_SCENE_VERSION)});
        sp_value_append(&file.arena, &top, "entities", list);
        sp_json_append_file(bytes, &top);
    }
    sp_cell_file_deinit(&file);
    free(source);
    return ok;
}

static bool write_draft(const saver *s, plot *p)
{
    if (!p->is_changed && !(s->is_elsewhere && p->has_file)) {
        return true;
    }
    sp_text bytes = {0};
    bool ok = describe(s, p, &bytes);
    p->is_empty = p->is_changed && bytes.length == 0;
    if (ok && !p->is_empty) {
        p->draft = sp_format("%s/.draft_%d_%d.tmp", s->folder, p->square.x, p->square.z);
        ok = sp_folder_create(s->folder, s->err) &&
             sp_file_write(p->draft, sp_or_empty(bytes.chars), bytes.length, s->err);
    }
    sp_text_deinit(&bytes);
    return ok;
}

/// In the scene's own folder, a file that has appeared since it was opened is someone else's work, and stays.
static void remove_leftovers(const saver *s)
{
    sp_squares squares = {0};
    sp_cells_list(s->folder, &squares);
    SP_EACH (const sp_square, square, &squares) {
        const uint64_t *place = sp_map_find(&s->places, sp_square_key(*square));
        const plot *p = place ? &s->plots.items[*place] : NULL;
        bool starts_afresh = s->is_elsewhere || s->is_recut;
        if (p ? p->is_empty && (p->has_file || starts_afresh) : starts_afresh) {
            char *path = sp_cell_path(s->folder, *square);
            sp_file_remove_tree(path);
            free(path);
        }
    }
    sp_array_deinit(&squares);
}

static bool put_drafts_in_place(const saver *s)
{
    bool ok = true;
    SP_EACH (const plot, p, &s->plots) {
        char *path = sp_cell_path(s->folder, p->square);
        ok = ok && (!p->draft || sp_file_rename_over(p->draft, path, s->err));
        free(path);
    }
    if (ok) {
        remove_leftovers(s);
    }
    return ok;
}

static void settle_account(const saver *s, const plot *p)
{
    sp_ledger_close(s->world, p->square);
    SP_EACH (const sp_entity, root, &p->roots) {
        sp_id id = sp_node_id(s->world, *root);
        sp_cell_account *account = sp_ledger_open(s->world, p->square);
        sp_array_push(&account->taken, id);
        sp_map_put(&s->cells->imprints, id, sp_tree_imprint(s->world, *root, p->square, !s->cells->is_edited));
    }
}

/// From now on, the files that were just written are the ones that count.
static void adopt_files(const saver *s)
{
    const sp_ledger *ledger = sp_ledger_of(s->world);
    while (s->is_recut && ledger->accounts.count > 0) {
        sp_ledger_close(s->world, ledger->accounts.items[0].square);
    }
    SP_EACH (const plot, p, &s->plots) {
        if (p->is_changed) {
            settle_account(s, p);
        }
    }
    if (s->is_recut || s->is_elsewhere || !s->cells->folder) {
        sp_cells_begin(s->world, s->folder, s->size);
        return;
    }
    SP_EACH (const plot, p, &s->plots) {
        sp_cell *cell = sp_cells_open(s->cells, p->square);
        if (p->is_changed && cell->phase == SP_CELL_COMING) {
            sp_arrivals_cancel(s->cells, cell);
        }
        cell->has_file = !p->is_empty;
        cell->skyline_is_stale = cell->skyline_is_stale || p->is_changed;
    }
}

/// The authored scene without the Streamed trees, or with just those that differ from their files.
static sp_value scene_to_value(sp_world *world, bool with_changed, sp_arena *arena)
{
    sp_entities roots = {0};
    sp_map left_out = {0};
    sp_trees_list(world, &roots);
    SP_EACH (const sp_entity, root, &roots) {
        if (!with_changed || sp_cells_tree_is_unchanged(world, sp_cells_of(world), *root)) {
            sp_map_put(&left_out, sp_entity_pack(*root), 1);
        }
    }
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    size_t kept = 0;
    SP_EACH (const sp_entity, entity, &entities) {
        if (left_out.count == 0 || !sp_map_find(&left_out, sp_entity_pack(sp_tree_root_of(world, *entity)))) {
            entities.items[kept++] = *entity;
        }
    }
    entities.count = kept;
    sp_value scene = sp_scene_part_to_value(world, &entities, SP_SCENE_AUTHORED, arena);
    sp_array_deinit(&entities);
    sp_map_deinit(&left_out);
    sp_array_deinit(&roots);
    return sp_value_without(arena, &scene, sp_stream_ledger_resource.type.name);
}

static bool write_scene(sp_world *world, const char *path, sp_error *err)
{
    sp_arena arena = {0};
    sp_value scene = scene_to_value(world, false, &arena);
    bool ok = sp_scene_save_value(&scene, path, err);
    sp_arena_deinit(&arena);
    return ok;
}

static bool write_all(saver *s, const char *path)
{
    list_plots(s);
    bool ok = true;
    SP_EACH (plot, p, &s->plots) {
        ok = ok && write_draft(s, p);
    }
    ok = ok && write_scene(s->world, path, s->err) && put_drafts_in_place(s);
    SP_EACH (const plot, p, &s->plots) {
        if (p->draft && !ok) {
            sp_file_remove_tree(p->draft);
        }
    }
    sp_folder_remove_if_empty(s->folder);
    if (ok) {
        adopt_files(s);
    }
    return ok;
}

static bool write_whole(sp_world *world, const char *path, sp_error *err)
{
    if (!sp_stream_load_all(world, err)) {
        return false;
    }
    sp_arena arena = {0};
    sp_value scene = sp_scene_to_value(world, SP_SCENE_AUTHORED, &arena);
    scene = sp_value_without(&arena, &scene, sp_stream_ledger_resource.type.name);
    bool ok = sp_scene_save_value(&scene, path, err);
    sp_arena_deinit(&arena);
    return ok;
}

/// A prefab of something Streamed is such a scene, and must keep its entities.
static bool is_all_streamed_and_uncut(sp_world *world)
{
    bool is_so = !sp_cells_of(world)->folder;
    for (sp_query q = SP_QUERY(world, &sp_node_component); is_so && sp_query_next(&q);) {
        const sp_node *node = q.items[0];
        is_so = node->transient || !sp_entity_is_null(node->parent) || sp_tree_is_streamed(world, q.entity);
    }
    return is_so && sp_count(world, &sp_streamed_component) > 0;
}

static bool save(sp_world *world, const char *path, bool recuts, sp_error *err)
{
    if (!sp_cells_folder_suits(path) || is_all_streamed_and_uncut(world)) {
        return write_whole(world, path, err);
    }
    saver s = {.world = world, .cells = sp_cells_of(world), .folder = sp_cells_folder_of(path), .err = err};
    s.size = sp_stream_settings_of(world)->cell_size;
    s.is_recut = recuts || s.size != s.cells->size;
    s.is_elsewhere = !s.cells->folder || !sp_file_is_same(s.cells->folder, s.folder);
    bool ok = (!s.is_recut || sp_stream_load_all(world, err)) && write_all(&s, path);
    SP_EACH (plot, p, &s.plots) {
        sp_array_deinit(&p->roots);
        free(p->draft);
    }
    sp_array_deinit(&s.plots);
    sp_map_deinit(&s.places);
    free(s.folder);
    return ok;
}

bool sp_stream_save(sp_world *world, const char *path, sp_error *err)
{
    return save(world, path, false, err);
}

bool sp_stream_rewrite(sp_world *world, const char *from, const char *to, sp_error *err)
{
    sp_stream_attach(world, sp_prefabs_root(world), from, true);
    return save(world, to, true, err);
}

/// The account of a cell, as if its unchanged trees had never been loaded. Nil if that leaves nothing.
static sp_value account_to_value(sp_world *world, const sp_cell_account *account, sp_arena *arena)
{
    sp_value taken = SP_EMPTY_LIST;
    sp_value kept = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, &account->taken) {
        sp_entity root = sp_node_find(world, *id);
        if (!sp_tree_is_streamed(world, root) || !sp_cells_tree_is_unchanged(world, sp_cells_of(world), root)) {
            sp_value_append(arena, &taken, NULL, sp_value_hex(arena, *id));
        }
    }
    SP_EACH (sp_value *const, rows, &account->kept) {
        sp_value_append(arena, &kept, NULL, *rows ? **rows : SP_NIL);
    }
    if (taken.count + kept.count == 0) {
        return SP_NIL;
    }
    return SP_TABLE(arena, {"X", sp_value_int(account->square.x)}, {"Z", sp_value_int(account->square.z)},
                    {"Taken", taken}, {"Kept", kept});
}

sp_value sp_stream_to_value(sp_world *world, sp_arena *arena)
{
    sp_value scene = scene_to_value(world, true, arena);
    const sp_ledger *ledger = sp_ledger_of(world);
    if (sp_is_empty(ledger->folder) && ledger->accounts.count == 0) {
        return scene;
    }
    sp_value accounts = SP_EMPTY_LIST;
    SP_EACH (const sp_cell_account, account, &ledger->accounts) {
        sp_value value = account_to_value(world, account, arena);
        if (value.kind != SP_VALUE_NIL) {
            sp_value_append(arena, &accounts, NULL, value);
        }
    }
    sp_value_append(arena, &scene, sp_stream_ledger_resource.type.name,
                    SP_TABLE(arena, {"Folder", sp_value_text(ledger->folder)}, {"Size", sp_value_number(ledger->size)},
                             {"Accounts", accounts}));
    return scene;
}
