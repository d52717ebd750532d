/// Triangles to collide with, made ready on any thread, so that the tick which takes them in has little to do.
#pragma once

#include "ecs/world.h"
#include "model/model.h"

typedef struct sp_solid sp_solid;

/// NULL if the model has no triangles.
sp_solid *sp_solid_create(const sp_model *model);
void sp_solid_release(sp_solid *solid);

/// Gives a new entity a MeshCollider of these triangles. The entity takes them over.
void sp_solid_give(sp_world *world, sp_entity entity, sp_solid *solid);

bool sp_solid_is_given(const sp_world *world, sp_entity entity);
