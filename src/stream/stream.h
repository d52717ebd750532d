/// Cells (docs/streaming.md): the trees under Streamed roots lie in files beside the scene, one for each square of the
/// plan, and are in the world only while the eye or a body is near.
#pragma once

#include "core/problems.h"
#include "ecs/schedule.h"

/// No data. It counts only on a root.
extern const sp_component sp_streamed_component;

typedef struct sp_stream_settings {
    double cell_size, load_distance, wake_distance, skyline_distance, overhang;
    double memory_budget_mb;
    double interval, model_time;
} sp_stream_settings;

/// The sections "streaming", of those settings, and "cells", of what differs from the cells' files.
extern const sp_resource sp_stream_settings_resource;
extern const sp_resource sp_stream_ledger_resource;

static inline const sp_stream_settings *sp_stream_settings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_stream_settings_resource);
}

/// Finds the cells of a scene that has just been read, and forgets any earlier one's. `scene` is its file, or NULL.
/// In a world that `is_edited`, what has changed stays loaded.
void sp_stream_attach(sp_world *world, const char *project, const char *scene, bool is_edited);

/// A system, before the map is surveyed. With no `tick`, or after the eye has jumped, it leaves nothing for later.
/// Returns whether the world has gained or lost anything.
bool sp_stream_update(sp_world *world, const sp_tick *tick);

/// After the view: the same, but only after a jump.
bool sp_stream_follow_jump(sp_world *world);

/// In place of a tick, for an editor: does a little of the work, and never waits.
bool sp_stream_browse(sp_world *world);

/// Loads the cells round a point at once. They stay until an update finds them too far off.
void sp_stream_bring(sp_world *world, sp_vec3 point);

/// Loads the entity's cell at once if it is away, and then holds the entity. The first search for one reads the files.
void sp_stream_fetch(sp_world *world, sp_id id);

/// Whether later updates have work to do even if nothing moves.
bool sp_stream_is_busy(const sp_world *world);

/// Keeps the entity's tree loaded and awake through the next update.
void sp_stream_hold(sp_world *world, sp_entity entity);

/// Keeps it loaded for as long as the scene is. An id that no entity has stands for a root that may come back.
void sp_stream_pin(sp_world *world, sp_id id);

/// True once after trees have come back from snapshots, in which every field is stated.
bool sp_stream_take_restored(sp_world *world);

/// For when the cells' files have been rewritten, or moved to lie beside `scene`: reads the unchanged trees again.
/// Returns whether the scene has any.
bool sp_stream_reload(sp_world *world, const char *scene);

/// Adds every cell to a world that is only to be checked, and lists all that is wrong with them.
void sp_stream_check(sp_world *world, sp_problems *problems);

/// For an interior, which does not stream: adds for good the trees of every cell that lies beside its file.
bool sp_stream_add_whole(sp_world *world, const char *scene, sp_error *err);

/// Brings in every cell, until the next update. Fails if one is broken.
bool sp_stream_load_all(sp_world *world, sp_error *err);

/// Writes the scene, and those of its cells that differ from the files beside `path`. It may be wholly in memory.
/// Nothing is replaced until all has been written.
bool sp_stream_save(sp_world *world, const char *path, sp_error *err);

/// For a world that has just been read from the file `from`: reads all of its cells, and cuts and writes them afresh.
bool sp_stream_rewrite(sp_world *world, const char *from, const char *to, sp_error *err);

/// The authored scene, with the trees that differ from their cells' files. It borrows from the world.
sp_value sp_stream_to_value(sp_world *world, sp_arena *arena);

/// For tests: each cell takes this much longer to read.
void sp_stream_delay_reads(sp_world *world, double seconds);

typedef struct sp_stream_stats {
    int cells, loaded, under_way, skylines;
    int changed;    ///< Cells that are away, and differ from their files.
    int kept_trees; ///< Held in memory for them.
    int dormant_bodies;
    uint64_t loads;       ///< Of cells, since the scene began.
    size_t bytes, budget; ///< The first is an estimate, for the cells that are loaded.
} sp_stream_stats;

sp_stream_stats sp_stream_stats_of(const sp_world *world);
