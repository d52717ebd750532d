/// Finding somewhere for a person or a car to appear without being seen to.
#pragma once

#include "core/random.h"
#include "ecs/world.h"

/// A random point at that height, and between two distances from `centre`.
sp_vec3 sp_footing_draw(sp_random *random, sp_vec3 centre, double least, double most);

/// Level ground under the open sky, within a few metres above or below a point.
bool sp_footing_on_ground(const sp_world *world, sp_vec3 point, sp_vec3 *ground);

/// The nearest sidewalk, if one is near; otherwise the same.
bool sp_footing_for_person(const sp_world *world, sp_vec3 point, sp_vec3 *ground);

/// Whether something that reaches `radius` to each side would touch no body there, but for the kinds of `ignore_kinds`.
bool sp_footing_is_free(const sp_world *world, sp_vec3 ground, double radius, unsigned ignore_kinds);

/// The same, and it would be out of view, and at least `least` from the player.
bool sp_footing_is_hidden(const sp_world *world, sp_vec3 ground, double radius, double least, unsigned ignore_kinds);
