/// A world's entities and components as packed columns (reflect/packed.h), which go straight back into the pools.
#pragma once

#include "ecs/world.h"
#include "reflect/packed.h"

typedef SP_ARRAY(const sp_component *) sp_components;

/// Stands for the layouts, defaults and needs of the components; an image can be read only where this is the same.
uint64_t sp_image_fingerprint(const sp_components *known);

/// Fails if the world has ever deleted an entity, or holds a component that is not known or that frees itself.
bool sp_image_pack(const sp_world *world, const sp_components *known, sp_text *bytes);

/// Fills a world that has had no entity and no pool, from all the rest of the bytes. If that fails, the world is fit
/// only to be destroyed.
bool sp_image_unpack(sp_world *world, const sp_components *known, sp_unpacker *in);
