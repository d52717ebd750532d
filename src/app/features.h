/// What the engine is made of. features.c lists every component, section, event and function, and systems.c orders
/// the systems.
#pragma once

#include "ecs/schedule.h"
#include "scene/debug_lines.h"

/// Fills an empty registry with all of the engine's own.
void sp_features_register(sp_registry *registry);

/// Readies a freshly loaded world for play, so that it can be drawn and queried before its first tick.
void sp_features_start(sp_world *world);

/// The same for a world that is being edited, after each change: it only comes to look as it will.
void sp_features_settle(sp_world *world);

/// The same, but it never waits for what is being built.
void sp_features_browse(sp_world *world);

/// Brings what is drawn up to date with changes made since the last tick.
void sp_features_refresh(sp_world *world);

/// Appends the outlines of colliders, joints, fields and wheel rays.
void sp_features_debug_lines(const sp_world *world, sp_debug_lines *lines);

/// Runs one tick of the world that is shown, and of the others that go with it.
void sp_features_step(sp_world *world, sp_tick tick);

/// Runs one tick of a world that is being edited, and so stands still.
void sp_features_step_editing(sp_world *world, sp_tick tick);
