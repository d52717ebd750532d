/// Prefabs (docs/scenes.md). An instance is expanded into plain rows of a scene's list before those are read, and
/// collapsed again when the scene is saved, so the rest of the engine sees only ordinary entities.
#pragma once

#include "core/file.h"
#include "ecs/schedule.h"

typedef struct sp_prefab {
    char *file_path;
    sp_value *overrides;
    bool is_built;
} sp_prefab;

extern const sp_component sp_prefab_component;

/// Builds the instances that were added during play, and gives a placeholder to those that cannot be built.
void sp_prefabs_update(sp_world *world, const sp_tick *tick);

/// Whether the next update might make or delete entities below this one.
bool sp_prefab_is_outdated(const sp_world *world, sp_entity entity);

/// Whether the entity is one of an instance's inner ones.
bool sp_prefab_holds(const sp_world *world, sp_entity entity);

/// sp_prefab_spawn with values, each of which may be nil.
sp_entity sp_prefab_spawn_with(sp_world *world, const char *path, const sp_value *position, const sp_value *changes,
                               sp_error *err);

/// Appends the paths of the prefab files that the world has asked for, and that `paths` lacks.
void sp_prefabs_list(const sp_world *world, sp_names *paths);

/// Has prefab files read afresh for the next instances. Those that are built stay as they are.
void sp_prefabs_forget(sp_world *world);

/// Shows `amend` the path and each row of every prefab that has been read, to change in step with their instances.
/// What it puts in them must lie in the arena that it is given.
void sp_prefabs_amend(sp_world *world, void (*amend)(const void *context, sp_arena *arena, sp_value *value),
                      const void *context);
