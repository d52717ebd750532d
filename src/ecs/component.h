/// Describing what a world can hold: components on entities, and resources of which each world has one.
/// A descriptor is a constant, and its address is its identity.
#pragma once

#include "reflect/type.h"

typedef struct sp_world sp_world;
typedef struct sp_component sp_component;

/// A component that another brings along.
typedef struct sp_need {
    const sp_component *component;
    const void *preset; ///< What it starts as, in place of its own defaults; or NULL.
} sp_need;

struct sp_component {
    sp_type type;
    const char *title, *category; ///< For menus and the reference; either may be NULL.
    const sp_need *needs;         ///< Ends with a zeroed row; or NULL.
    bool tracked;                 ///< Adding, changing and removing it are recorded for ecs/changes.h.
    bool permanent;               ///< Scripts and tools cannot remove it.

    /// What this component, or one that it needs, counts as on this entity where no one has stated a field, if that
    /// depends on the entity. The hook may be NULL, and may return NULL for the usual preset.
    const void *(*inherited)(const sp_world *world, sp_entity entity, const sp_component *component);

    /// Runs just before an entity loses it, but not when the whole world goes. It may change the world.
    void (*on_remove)(sp_world *world, sp_entity entity, const sp_component *component);
    bool removed_first; ///< A deleted entity loses it before any that lacks this, so that the hook sees the rest whole.

    /// Frees what the field table does not describe; or NULL. sp_add then takes over the value that it is given.
    void (*deinit)(void *component);
};

typedef struct sp_resource {
    /// A registered resource is a top-level section of the scene file, under the type's name.
    sp_type type;

    /// Frees what the field table does not describe; or NULL.
    void (*deinit)(void *resource);

    bool is_shared; ///< Interiors have no copy of their own, and use the exterior's (ecs/worlds.h).
} sp_resource;
