/// Editing a scene's interiors. The document works in one world at a time, its stage: the exterior, or an interior.
/// A stage that has been entered lasts as long as the scene, and all share one history, one save and one Play.
#pragma once

#include "edit/document.h"

/// The scene's "interiors", as authored; empty if it has none. An item holds what its stage began as.
const sp_value *sp_stages_list(const sp_document *document);

/// NULL if the list has no such item. A name may be an ID.
const sp_value *sp_stages_item(const sp_document *document, sp_id interior);
const sp_value *sp_stages_item_named(const sp_document *document, const char *name);

const char *sp_stages_name_of(const sp_value *item);

/// Replaces the list, for a command on the exterior that has touched the sections.
void sp_stages_set_list(sp_document *document, const sp_value *list);

/// Makes an interior the edited world; with 0, the exterior. Not for a command that is a step. It can fail only the
/// first time.
bool sp_stages_enter(sp_document *document, sp_id interior, sp_error *err);

/// Calls `visit` with the document on each other stage that has been entered, and tells no one of the going.
void sp_stages_visit_others(sp_document *document, void (*visit)(sp_document *document, const void *context),
                            const void *context);

/// Where the stage with that place among `document->stages` is saved, for a move to change. It may hold NULL.
char **sp_stages_file(sp_document *document, size_t index);

// For the document.

/// The exterior, ready to be written, with its interiors as they now are. A changed one that has a file of its own
/// is embedded.
sp_world *sp_stages_gather(sp_document *document);

/// Writes the files of the interiors that have one and have changed.
bool sp_stages_write(sp_document *document, sp_error *err);

/// Goes back to the exterior, with no notice, and stops the other stages.
void sp_stages_close(sp_document *document);
