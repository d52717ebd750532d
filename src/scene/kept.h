/// The parts of a scene file that the engine does not know, held so that saving can put them back, and so that
/// a component that a script defines later can claim its values.
#pragma once

#include "core/problems.h"
#include "ecs/world.h"

typedef struct sp_kept {
    sp_value *values; ///< A table, or NULL.
} sp_kept;

/// Each has a table by component name: of whole components, and of the unknown fields of those that are known.
extern const sp_component sp_kept_components;
extern const sp_component sp_kept_fields;

/// A table in the shape of the file's top level.
extern const sp_resource sp_kept_resource;

/// Turns the kept values of components that are now registered into those components. Values that do not fit stay
/// kept, and are errors; names that are still unknown are warnings. Returns false with the first error.
/// `name` stands for the scene in messages; `problems` may be NULL.
bool sp_kept_claim(sp_world *world, const char *name, sp_problems *problems, sp_error *err);

/// For when a script's component is defined anew: gives the entity `to`, with the values of its `from`. Values that
/// `to` has no field for are kept, and come back with the field; those that no longer fit are listed in `problems`.
/// With no `to`, the whole component is kept for sp_kept_claim. Either way, the caller then removes `from`.
void sp_kept_migrate(sp_world *world, sp_entity entity, const sp_component *from, const sp_component *to,
                     sp_problems *problems);
