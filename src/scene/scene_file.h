/// Scene files and snapshots, which share one format (docs/scenes.md). Whatever the engine does not know is kept.
#pragma once

#include "core/problems.h"
#include "scene/node.h"

enum {
    SP_SCENE_VERSION = 1,
};

typedef enum sp_scene_form {
    SP_SCENE_AUTHORED, ///< What a person would write: no run-time state, and no defaults that nobody stated.
    SP_SCENE_SNAPSHOT, ///< Every field of every component.
} sp_scene_form;

/// Makes a world from a scene's values, or returns NULL with the first error. `name` stands for the file in messages.
/// `problems` may be NULL; otherwise it gets every error, and warnings too.
/// Unknown components are kept in silence, since scripts may yet define them; sp_kept_claim reports on them.
sp_world *sp_scene_from_value(const sp_registry *registry, const sp_value *root, const char *name,
                              sp_problems *problems, sp_error *err);

/// The same for a scene whose prefabs lie in the folder `project`, in place of the current one.
sp_world *sp_scene_from_value_in(const sp_registry *registry, const sp_value *root, const char *name,
                                 const char *project, sp_problems *problems, sp_error *err);

/// The same from a file. A large one comes from the cooked cache if it has been loaded before.
sp_world *sp_scene_load_in(const sp_registry *registry, const char *path, const char *project, sp_problems *problems,
                           sp_error *err);

/// The same in the project that holds the file, or else in the file's own folder.
sp_world *sp_scene_load(const sp_registry *registry, const char *path, sp_problems *problems, sp_error *err);

/// The value borrows from the world, and lasts until that changes.
sp_value sp_scene_to_value(const sp_world *world, sp_scene_form form, sp_arena *arena);

/// The same with only these entities.
sp_value sp_scene_part_to_value(const sp_world *world, const sp_entities *entities, sp_scene_form form,
                                sp_arena *arena);

/// One entity whole, with what it has from a prefab.
sp_value sp_scene_entity_to_value(const sp_world *world, sp_entity entity, sp_scene_form form, sp_arena *arena);

/// A scene's list for just these entities. The parts of a prefab's instance that is among them must be too.
sp_value sp_scene_entities_to_value(const sp_world *world, const sp_entities *entities, sp_scene_form form,
                                    sp_arena *arena);

/// Adds such a list to a world, whole or not at all. Its ids must be free.
bool sp_scene_add_entities(sp_world *world, const sp_value *list, const char *name, sp_error *err);

/// Write the canonical form, atomically; or Storming's, if the path has its extension.
bool sp_scene_save_value(const sp_value *scene, const char *path, sp_error *err);
bool sp_scene_save(const sp_world *world, sp_scene_form form, const char *path, sp_error *err);
