/// Which entities a Mesh stands for, and whose answer may have changed. Private to this folder.
#pragma once

#include "ecs/changes.h"
#include "scene/node.h"

/// A zeroed one is ready.
typedef struct sp_model_watch {
    sp_change_cursor mesh_changes, transform_changes, attachment_changes;
    SP_ARRAY(struct sp_watched) records; ///< By entity index.
    sp_entities due;                     ///< Those to look at again, each once.
} sp_model_watch;

void sp_model_watch_deinit(sp_model_watch *watch);

/// Makes an entity due, if it is one that a file would hold.
void sp_model_watch_mark(sp_model_watch *watch, const sp_world *world, sp_entity entity);

/// Makes due every entity that may have gained or lost a model, and those with `sized` whose Transform has changed.
void sp_model_watch_follow(sp_model_watch *watch, sp_world *world, const sp_component *sized);

/// Empties the list, and passes over the changes that were made while working through it.
void sp_model_watch_finish(sp_model_watch *watch, const sp_world *world);

/// Whether a Mesh that is no stand-in's is on one of the entity's descendants, and is not merely held or worn.
bool sp_has_model_below(const sp_world *world, sp_entity entity);
