/// Walkers that have no body, to save its cost, but that the public queries are to find as if they had.
#pragma once

#include "physics/shape.h"
#include "scene/node.h"

/// Unregistered, with no data: on a root whose sp_walker is not enabled. That gives its size.
extern const sp_component sp_phantom_component;

/// Replaces `hit` if an unturned shape meets a phantom before its `fraction` of the way. One of no size is a ray.
void sp_phantoms_sweep(const sp_world *world, sp_shape shape, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit);

/// Appends those that an unturned shape would be inside.
void sp_phantoms_list_overlaps(const sp_world *world, sp_shape shape, sp_vec3 centre, sp_filter filter,
                               sp_entities *found);
