/// Where the world has to be whole: under everything that can fall, and before the eye.
#pragma once

#include "ecs/query.h"
#include "ecs/schedule.h"
#include "model/bounds.h"

/// An eye that moves further than this in a tick has jumped, and is to find the place whole at once.
#define SP_LEAST_JUMP 100.0

/// Further than a bus reaches from its middle, and than anything drives in a tick.
#define SP_BODY_REACH 12.0

/// Unregistered, with no data: a dormant body that is about to wake, so that the ground is got ready for it.
extern const sp_component sp_stirring_component;

/// Takes in the moves of dynamic bodies and characters, but for dormant ones. Returns a number that changes whenever
/// sp_presence_touches or sp_presence_nears might answer differently.
uint32_t sp_presence_update(sp_world *world);

/// Whether a body is within about 12 m of a box on the plan. It may also say so of one that is 60 m off.
bool sp_presence_touches(const sp_world *world, const sp_bounds *bounds);

/// The same for where bodies are heading, and for those that are stirring.
bool sp_presence_nears(const sp_world *world, const sp_bounds *bounds);

/// Neither is true of a box that lies outside this one.
sp_bounds sp_presence_bounds(const sp_world *world);

/// The bodies that the last update took in.
sp_query sp_presence_bodies(const sp_world *world);

/// Where detail is wanted: at the view, or else among the bodies.
sp_vec3 sp_presence_eye(const sp_world *world);

/// For an editor, whose eye is not the scene's. It holds from then on.
void sp_presence_set_eye(sp_world *world, sp_vec3 eye);
