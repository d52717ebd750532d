/// Telling a save's scene by what is in it, so that its file may be renamed.
#pragma once

#include "ecs/world.h"

/// For a scene that has been read and not started: how many entities it has, and the hashes of a few of them.
sp_value sp_landmarks_take(const sp_world *shipped, sp_arena *arena);

/// From 0 to 1: the share of the landmarks that a scene has, less a trifle for how far it differs in size.
/// `landmarks` may be NULL or malformed, which gives 0.
double sp_landmarks_likeness(const sp_value *landmarks, const sp_world *shipped);
