// Reading cells on workers, and adding their trees to the world.
#include "stream/cells.h"

#include "core/log.h"
#include "core/stamp.h"
#include "core/system.h"
#include "reflect/id.h"
#include "scene/world_assets.h"
#include "stream/rest.h"
#include "stream/trees.h"

#include <stdatomic.h>

enum {
    TICKS_TO_READ = 20,
};

typedef struct sp_arrival {
    sp_task task;
    char *path; ///< NULL if the cell has no file.
    double delay;
    atomic_bool is_cancelled;
    sp_cell_file file;
    bool is_faulty;
    sp_error fault;

    sp_square square;
    uint64_t asked;
    bool is_opened;
    size_t next_kept, next_tree;
} arrival;

static void read_file(sp_task *task)
{
    arrival *a = (arrival *)task;
    if (a->path && !atomic_load(&a->is_cancelled)) {
        if (a->delay > 0) {
            sp_time_sleep(a->delay);
        }
        a->is_faulty = !sp_cell_file_read(&a->file, a->path, &a->fault);
    }
}

static void destroy_arrival(arrival *a)
{
    sp_cell_file_deinit(&a->file);
    free(a->path);
    free(a);
}

void sp_arrivals_deinit(sp_cells *cells)
{
    SP_EACH (arrival *, a, &cells->arrivals) {
        destroy_arrival(*a);
    }
    sp_array_deinit(&cells->arrivals);
}

void sp_arrivals_ask(sp_cells *cells, sp_cell *cell)
{
    arrival *a = sp_new(arrival);
    *a = (arrival){.task.run = read_file, .delay = cells->read_delay, .square = cell->square, .asked = cells->ticks};
    a->path = cell->has_file ? sp_cell_path(cells->folder, cell->square) : NULL;
    cell->phase = SP_CELL_COMING;
    cells->tasks = cells->tasks ? cells->tasks : sp_tasks_create_beside_play();
    sp_array_push(&cells->arrivals, a);
    sp_tasks_post(cells->tasks, &a->task);
}

void sp_arrivals_cancel(sp_cells *cells, sp_cell *cell)
{
    cell->phase = SP_CELL_AWAY;
    SP_EACH (arrival *, a, &cells->arrivals) {
        if (sp_square_key((*a)->square) == sp_square_key(cell->square)) {
            atomic_store(&(*a)->is_cancelled, true);
        }
    }
}

/// Once for each version of the file.
static void report(sp_cells *cells, const arrival *a, const sp_error *fault)
{
    sp_cell *cell = sp_cells_open(cells, a->square);
    uint64_t version = (a->path ? sp_file_stamp_of(a->path).version : 0) | 1;
    if (cell->broken_file != version) {
        sp_log_error("FILE", "%s", fault->message);
    }
    cell->broken_file = version;
}

/// So that they are ready by the time that their entities come.
static void request_models(const sp_world *world, const sp_value *rows)
{
    const char *const users[] = {"Mesh", "MeshCollider"};
    for (uint32_t row = 0; row < rows->count; row++) {
        for (size_t i = 0; i < SP_COUNT(users); i++) {
            const sp_value *path = sp_value_find(sp_value_find(&rows->items[row], users[i]), "FilePath");
            if (path && path->kind == SP_VALUE_TEXT) {
                sp_assets_request_model(sp_world_assets(world), path->text);
            }
        }
    }
}

static void open_arrival(sp_world *world, sp_cells *cells, arrival *a)
{
    sp_tasks_finish(cells->tasks, &a->task);
    a->is_opened = true;
    sp_cell *cell = sp_cells_open(cells, a->square);
    if (a->path && cell->broken_file != (sp_file_stamp_of(a->path).version | 1)) {
        cell->broken_file = 0;
    }
    if (a->is_faulty) {
        report(cells, a, &a->fault);
    }
    SP_EACH (const sp_cell_tree, tree, &a->file.trees) {
        request_models(world, &tree->rows);
    }
}

static size_t add_from_file(sp_world *world, sp_cells *cells, const arrival *a, const sp_cell_tree *tree)
{
    if (sp_account_has_taken(sp_ledger_find(world, a->square), tree->root)) {
        return 0;
    }
    size_t before = sp_world_entity_count(world);
    sp_error fault;
    if (!sp_scene_add_entities(world, &tree->rows, a->path, &fault)) {
        report(cells, a, &fault);
        return tree->rows.count;
    }
    sp_entity root = sp_node_find(world, tree->root);
    sp_add(world, root, &sp_streamed_component, NULL);
    sp_rest_tree(world, root);
    if (!cells->is_edited) {
        sp_tree_note_rest(world, root);
    }
    sp_map_put(&cells->imprints, tree->root, sp_tree_imprint(world, root, a->square, !cells->is_edited));
    sp_cell_account *account = sp_ledger_open(world, a->square);
    sp_array_push(&account->taken, tree->root);
    return sp_world_entity_count(world) - before;
}

/// One that no longer loads, since a script's component has changed, stays kept.
static size_t add_kept(sp_world *world, sp_cells *cells, arrival *a)
{
    sp_cell_account *account = sp_ledger_open(world, a->square);
    sp_value *rows = account->kept.items[a->next_kept];
    bool is_list = rows && rows->kind == SP_VALUE_LIST;
    size_t count = is_list ? rows->count : 0;
    sp_error fault;
    if (is_list && !sp_scene_add_entities(world, rows, "what was left in a cell", &fault)) {
        report(cells, a, &fault);
        a->next_kept++;
        return count;
    }
    sp_id root = 0;
    if (count > 0 && sp_id_read(sp_value_find(rows->items, "id"), &root)) {
        sp_rest_tree(world, sp_node_find(world, root));
    }
    free(rows);
    sp_array_erase(&account->kept, a->next_kept, 1);
    sp_ledger_give_back(world, a->square, 0);
    cells->has_restored = true;
    return count;
}

/// Returns whether the whole cell has come.
static bool add_trees(sp_world *world, sp_cells *cells, arrival *a, size_t most, size_t *added)
{
    while (*added < most) {
        const sp_cell_account *account = sp_ledger_find(world, a->square);
        if (a->next_tree < a->file.trees.count) {
            const sp_cell_tree *tree = &a->file.trees.items[a->next_tree];
            if (*added > 0 && *added + tree->rows.count > most) {
                return false;
            }
            a->next_tree++;
            *added += add_from_file(world, cells, a, tree);
        } else if (account && a->next_kept < account->kept.count) {
            *added += add_kept(world, cells, a);
        } else {
            sp_cells_open(cells, a->square)->phase = SP_CELL_PRESENT;
            cells->awaits_skyline = true;
            cells->loads += a->path != NULL;
            return true;
        }
    }
    return false;
}

/// Returns whether it is finished with.
static bool advance(sp_world *world, sp_cells *cells, arrival *a, sp_pace pace, size_t *added)
{
    if (atomic_load(&a->is_cancelled)) {
        return sp_tasks_is_done(cells->tasks, &a->task);
    }
    bool at_once = pace == SP_PACE_HURRY || sp_cells_open(cells, a->square)->is_needed;
    uint64_t age = cells->ticks - a->asked;
    bool is_read = pace == SP_PACE_BROWSE ? sp_tasks_is_done(cells->tasks, &a->task) : age >= TICKS_TO_READ;
    if (!a->is_opened && (at_once || is_read)) {
        open_arrival(world, cells, a);
    }
    uint64_t ticks_for_models = (uint64_t)lround(sp_stream_settings_of(world)->model_time * SP_TICKS_PER_SECOND);
    bool is_due = pace == SP_PACE_BROWSE ? a->is_opened : age >= TICKS_TO_READ + ticks_for_models;
    size_t most = pace == SP_PACE_BROWSE ? SP_ENTITIES_PER_FRAME : SP_ENTITIES_PER_TICK;
    return (at_once || is_due) && add_trees(world, cells, a, at_once ? SIZE_MAX : most, added);
}

void sp_arrivals_apply(sp_world *world, sp_cells *cells, sp_pace pace, size_t *added)
{
    size_t kept = 0;
    for (size_t i = 0; i < cells->arrivals.count; i++) {
        arrival *a = cells->arrivals.items[i];
        if (advance(world, cells, a, pace, added)) {
            destroy_arrival(a);
        } else {
            cells->arrivals.items[kept++] = a;
        }
    }
    cells->arrivals.count = kept;
}

bool sp_stream_load_all(sp_world *world, sp_error *err)
{
    sp_cells *cells = sp_cells_of(world);
    SP_EACH (sp_cell, cell, &cells->all) {
        if (cell->phase == SP_CELL_AWAY || cell->broken_file) {
            sp_arrivals_cancel(cells, cell);
            sp_arrivals_ask(cells, cell);
        }
    }
    sp_arrivals_apply(world, cells, SP_PACE_HURRY, &(size_t){0});
    cells->departures.count = 0;
    SP_EACH (const sp_cell, cell, &cells->all) {
        if (cell->broken_file) {
            return sp_fail(err, SP_ERR_CONFLICT, "%s/%d_%d.json does not load; mend it first",
                           sp_or_empty(cells->folder), cell->square.x, cell->square.z);
        }
    }
    return true;
}
