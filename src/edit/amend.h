/// Changing values wherever they stand in the open scene, in data that the engine does not know too.
#pragma once

#include "edit/command.h"

/// Either function may be NULL.
typedef struct sp_amendment {
    /// What a piece of text should become, in the arena; NULL to leave it. `key` may be NULL.
    const char *(*replace)(const void *context, sp_arena *arena, const char *key, const char *text);
    const void *context;

    /// Changes a table of an entity's components in place, or a prefab's override of one, and returns whether it has.
    bool (*change_row)(const void *context, sp_arena *arena, sp_value *row);
} sp_amendment;

/// Changes a tree in place, and returns whether it has.
bool sp_value_amend(sp_value *value, sp_arena *arena, const sp_amendment *amendment);

/// The same for every entity and section. It costs as much as saving the scene does.
void sp_edit_amend_scene(sp_edit *edit, const sp_amendment *amendment);

// No step records what these two change, so they are for effects.

/// The same for the stages that the document is not on.
void sp_document_amend_other_stages(sp_document *document, const sp_amendment *amendment);

/// For when the project's files have been amended: brings what each stage has read from them into step.
void sp_document_amend_sources(sp_document *document, const sp_amendment *amendment);
