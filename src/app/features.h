/// The one place that lists what the engine is made of: every component and section, and the order of the systems.
#pragma once

#include "ecs/schedule.h"

/// Fills an empty registry with the engine's own components and sections.
void sp_features_register(sp_registry *registry);

/// Readies a freshly loaded world for play, so that it can be drawn and queried before its first tick.
void sp_features_start(sp_world *world);

/// Runs one tick.
void sp_features_step(sp_world *world, sp_tick tick);
