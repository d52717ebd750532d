/// Worlds with all of the engine's components and systems, made from scene text.
#pragma once

#include "ecs/schedule.h"
#include "scene/node.h"
#include "scene/scene_file.h"
#include "support/test.h"

const sp_registry *test_registry(void);

/// Reads a scene written with ' for ". NULL if it is refused.
sp_world *test_world_try(const char *scene, sp_problems *problems, sp_error *err);

/// Reads a scene that must be valid.
sp_world *test_world_load(const char *scene);

/// Reads a scene that must be valid and have no unknown keys, and readies it for play.
sp_world *test_world_start(const char *scene);

/// Runs ticks with one input held; NULL for none. Presses count from the input of the call before.
void test_world_step(sp_world *world, const sp_input *input, int ticks);

/// The entity must exist.
sp_entity test_entity(const sp_world *world, const char *tag);

/// Sets a field of a tagged entity from JSON written with ' for ". It must be accepted.
void test_set(sp_world *world, const char *tag, const char *path, const char *json);

/// A field of a tagged entity as one line of JSON.
const char *test_get(const sp_world *world, const char *tag, const char *path);

/// The text of the world's file.
const char *test_world_text(const sp_world *world, sp_scene_form form);
