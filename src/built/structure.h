/// What is built on a site: something to draw, to collide with, and to stand things on. All is in the site's space.
#pragma once

#include "built/shaper.h"
#include "physics/solid.h"
#include "physics/surface.h"

enum {
    SP_SURFACE_MATERIAL_COUNT = SP_SURFACE_METAL + 1,
};

/// A model that becomes an entity of its own, such as a lamp or a tree.
typedef struct sp_prop {
    const char *tag, *model; ///< Both last for ever.
    sp_vec3 foot;
    double yaw, scale;
    sp_vec2 post; ///< The width and height of what it collides as, before it is scaled; or zeroes.

    /// Adds whatever else the entity has; or NULL. `numbers` are its own.
    void (*furnish)(sp_world *world, sp_entity entity, const struct sp_prop *prop);
    double numbers[3];
} sp_prop;

/// A zeroed one is empty.
typedef struct sp_structure {
    sp_shaper drawn;
    sp_shaper solid[SP_SURFACE_MATERIAL_COUNT];
    SP_ARRAY(sp_prop) props;
    bool casts_shadows;
    bool has_core;
    sp_bounds core; ///< As a model's.

    sp_model model; ///< These are what sp_structure_complete makes of the shapers.
    sp_solid *solids[SP_SURFACE_MATERIAL_COUNT];
} sp_structure;

/// The last of the work that any thread can do.
void sp_structure_complete(sp_structure *structure);

/// Makes a completed structure what the site's entity shows and its children are, in place of what they were.
/// Returns the handle of the model that it has given to the assets, or SP_NO_ASSET.
uint32_t sp_structure_raise(sp_structure *structure, sp_world *world, sp_entity site);

void sp_structure_deinit(sp_structure *structure);

/// A `furnish` for trees: their leaves get the colour of the three numbers.
void sp_prop_color_leaves(sp_world *world, sp_entity entity, const sp_prop *prop);
