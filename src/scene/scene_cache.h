/// Worlds as they are just after loading, kept in the cooked cache. Use scene/scene_file.h.
#pragma once

#include "core/digest.h"
#include "core/problems.h"
#include "core/text.h"
#include "ecs/world.h"

enum {
    SP_SMALLEST_CACHED_SCENE = 64 << 10, ///< Bytes. A smaller one is parsed in about a millisecond.
};

typedef struct sp_scene_source {
    const sp_registry *registry;
    const char *path, *project;
    sp_digest key;
} sp_scene_source;

/// Stands for the file's bytes, its name in messages, the build of the engine, and its components.
sp_digest sp_scene_cache_key(const sp_scene_source *source, const sp_text *bytes);

/// NULL if there is no entry, or if a prefab has changed since. `problems` gets the warnings of the first load.
sp_world *sp_scene_cache_get(const sp_scene_source *source, sp_problems *problems);

/// `root` is what the world was read from, and `problems` what that gave.
void sp_scene_cache_put(const sp_scene_source *source, sp_world *world, const sp_value *root,
                        const sp_problems *problems);
