/// A scene's "interiors" list (docs/interiors.md). Loading a scene only keeps the list, so that saving gives it back
/// as it was; a game then makes a world of each item.
#pragma once

#include "core/problems.h"
#include "ecs/worlds.h"

#define SP_INTERIORS_KEY "interiors"

enum {
    SP_MAX_INTERIORS = 256,
};

typedef struct sp_interior {
    sp_id id;
    char *name;
    char *path;   ///< In the project; NULL for one that is embedded.
    char *source; ///< What stands for it in messages.
} sp_interior;

/// The keys that an item of the list has besides those of a scene.
extern const sp_type sp_interior_type;

/// All zeroes for the exterior.
const sp_interior *sp_interior_of(const sp_world *world);

/// By its name, in any letter case, or by its ID. An empty name gives the exterior. NULL if there is none.
sp_world *sp_interior_find(const sp_world *world, const char *name, sp_error *err);

/// The exterior for 0; NULL if there is none.
sp_world *sp_interior_find_id(const sp_world *world, sp_id id);

/// Makes the worlds of the list that the exterior has kept. After an error, those that are faulty are left out.
/// `name` stands for the scene in messages; `problems` may be NULL.
bool sp_interiors_load(sp_world *exterior, const char *name, const char *project, sp_problems *problems, sp_error *err);

/// Whether the list has an item of that name.
bool sp_interiors_have(const sp_world *exterior, const char *name);

/// Adds an item with a Path to the list.
void sp_interiors_append(sp_world *exterior, sp_id id, const char *name, const char *path);

/// Replaces the list in an exterior's snapshot with one in which each loaded interior is embedded as it is now.
void sp_interiors_add_snapshots(const sp_world *world, sp_value *snapshot, sp_arena *arena);

/// Of an item of the list; 0 if it is faulty.
sp_id sp_interior_id_of(const sp_value *item);

/// An item as a scene that looks the same by itself. `file` gets its Path, whole, or NULL; the caller frees that.
bool sp_interior_read(const sp_value *item, const char *project, sp_arena *arena, sp_value *scene, char **file,
                      sp_error *err);

/// An item that embeds a copy of the scene.
sp_value sp_interior_item(sp_id id, const char *name, const sp_value *scene, sp_arena *arena);
