/// What the files that load, unload and save cells share. Use stream/stream.h.
#pragma once

#include "core/map.h"
#include "core/tasks.h"
#include "scene/node.h"
#include "stream/cell_file.h"
#include "stream/ledger.h"
#include "stream/stream.h"

typedef enum sp_cell_phase {
    SP_CELL_AWAY,
    SP_CELL_COMING,
    SP_CELL_PRESENT,
} sp_cell_phase;

typedef struct sp_cell {
    sp_square square;
    sp_cell_phase phase;
    bool has_file;
    bool is_needed;       ///< By a body, as of the last update.
    uint64_t broken_file; ///< The version of its file that did not load; or 0.
    size_t bytes;         ///< What it took when last loaded; before that, a guess.
    sp_entity skyline;
    bool skyline_is_stale;
} sp_cell;

typedef enum sp_pace {
    SP_PACE_TICK,   ///< A bounded amount, waiting for what is due.
    SP_PACE_HURRY,  ///< Everything.
    SP_PACE_BROWSE, ///< A bounded amount of what is ready.
} sp_pace;

typedef struct sp_cells {
    char *project;
    char *folder; ///< NULL if the scene has no cells on disk.
    double size, skyline_distance;
    bool is_edited;

    SP_ARRAY(sp_cell) all; ///< Those with files, and those that anything has been in. None is removed.
    sp_map places;         ///< In `all`, by the square's key.
    SP_ARRAY(size_t) needed;

    sp_map imprints;     ///< By a root's id: its tree's, as it came from its file.
    sp_map held, pinned; ///< Roots' ids.
    sp_map whereabouts;  ///< By the id of an entity that has been sought: its file's place in `all`.

    sp_tasks *tasks;
    SP_ARRAY(struct sp_arrival *) arrivals; ///< In the order asked for.
    sp_entities departures;                 ///< Roots, with the next to go last.
    double read_delay;

    uint64_t ticks, next_survey, loads;
    size_t measured; ///< The cell whose bytes were last counted.
    size_t body_count;
    sp_vec3 eye, surveyed_eye;
    uint64_t surveyed_tick;
    bool has_begun, has_restored, awaits_skyline;
} sp_cells;

/// Made on first use, with no folder.
sp_cells *sp_cells_of(sp_world *world);

/// NULL before first use.
const sp_cells *sp_cells_peek(const sp_world *world);

/// Both are borrowed until a cell is added, which the second may do.
sp_cell *sp_cells_find(const sp_cells *cells, sp_square square);
sp_cell *sp_cells_open(sp_cells *cells, sp_square square);

sp_square sp_cells_square_of(const sp_world *world, const sp_cells *cells, sp_entity root);

/// Starts afresh from a folder, which may be NULL, whose cells have this size. The ledger's accounts stay.
void sp_cells_begin(sp_world *world, const char *folder, double size);

/// Whether the tree is in the cell that it came from, and as it was then.
bool sp_cells_tree_is_unchanged(const sp_world *world, const sp_cells *cells, sp_entity root);

void sp_arrivals_ask(sp_cells *cells, sp_cell *cell);

/// The cell is away again, and whatever has come of it will leave.
void sp_arrivals_cancel(sp_cells *cells, sp_cell *cell);

/// Adds trees to the world: all those of needed cells, and others by the pace. `added` counts this tick's entities.
void sp_arrivals_apply(sp_world *world, sp_cells *cells, sp_pace pace, size_t *added);

/// For when the workers have stopped.
void sp_arrivals_deinit(sp_cells *cells);

/// Lists the trees that stand in cells that are away.
void sp_departures_survey(sp_world *world, sp_cells *cells, sp_pace pace);

/// Takes up to about `most` entities out of the world, and returns how many.
size_t sp_departures_apply(sp_world *world, sp_cells *cells, size_t most);

/// Gives each cell that is away a stand-in, and takes it from each that has come to show.
void sp_skylines_survey(sp_world *world, sp_cells *cells, sp_pace pace);

enum {
    SP_ENTITIES_PER_TICK = 32,   ///< That come and go, but a tree is never split.
    SP_ENTITIES_PER_FRAME = 256, ///< The same while browsing.
};
