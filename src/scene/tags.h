/// The index from tags to entities, for scene/node.c. Entities whose tags hash alike form a ring, in the scene's order.
#pragma once

#include "scene/node.h"

/// Both read the tag from the entity's node.
void sp_tags_add(sp_world *world, sp_entity entity);
void sp_tags_remove(sp_world *world, sp_entity entity);

/// Finds the start of each ring, where the nodes are linked already.
void sp_tags_reindex(sp_world *world);
