/// A character or a car may hold its Mesh itself, or leave that to a child, which can then be offset and scaled.
#pragma once

#include "scene/node.h"

/// The entity itself if it has a Mesh. Otherwise its descendant whose model has the most frames, leaving out what is
/// only attached to a bone; or the null entity.
sp_entity sp_model_holder(const sp_world *world, sp_entity entity);

/// Whom a holder's events are about: itself, unless the engine made it for an ancestor.
sp_entity sp_model_owner(const sp_world *world, sp_entity holder);

/// Lets the feature that gives entities a default model do so on demand, for one that has only just been made.
void sp_model_set_supplier(sp_world *world, void (*supply)(sp_world *world));

/// sp_model_holder, after asking that feature if there is none.
sp_entity sp_model_require_holder(sp_world *world, sp_entity entity, sp_error *err);
