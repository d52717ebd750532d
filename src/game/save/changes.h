/// How a game's worlds differ from their scene as it was shipped: the body of a save (docs/saves.md has its form).
/// It is made from the field tables alone, so it holds every feature's state.
#pragma once

#include "core/problems.h"
#include "ecs/world.h"

/// The state of a scene that has been read and not started.
typedef struct sp_baseline sp_baseline;

/// It keeps nothing of the worlds.
sp_baseline *sp_baseline_create(const sp_world *exterior);
void sp_baseline_destroy(sp_baseline *baseline);

/// Adds the keys "landmarks", "removed" and "worlds" to a table. They borrow from the worlds.
void sp_changes_collect(const sp_baseline *baseline, const sp_world *exterior, sp_value *save, sp_arena *arena);

/// Makes them again in a scene that has been read and not started. That may have been edited since: what no longer
/// fits is passed over with a warning, and the rest holds. `name` stands for the save in those.
void sp_changes_apply(sp_world *exterior, const sp_value *save, const char *name, sp_problems *problems);
