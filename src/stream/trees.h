/// A Streamed root and its descendants, in a world.
#pragma once

#include "scene/scene_file.h"
#include "stream/square.h"

sp_entity sp_tree_root_of(const sp_world *world, sp_entity entity);

/// Whether the entity is a Streamed root that a file could hold.
bool sp_tree_is_streamed(const sp_world *world, sp_entity root);

/// Appends those roots, in the scene's order.
void sp_trees_list(const sp_world *world, sp_entities *roots);

/// Appends what a file would hold of it, parents first.
void sp_tree_list(const sp_world *world, sp_entity root, sp_entities *entities);

/// A scene's list, which borrows from the world.
sp_value sp_tree_to_value(const sp_world *world, sp_entity root, sp_scene_form form, sp_arena *arena);

/// Notes where its moving bodies are, so that settling there does not count as a change.
void sp_tree_note_rest(sp_world *world, sp_entity root);

/// A hash, never 0, of its cell and of all about it that is worth keeping. Unless it `is_played`, state is not.
uint64_t sp_tree_imprint(const sp_world *world, sp_entity root, sp_square square, bool is_played);
