/// Changing values wherever they stand in the open scene, in data that the engine does not know too.
#pragma once

#include "edit/command.h"

/// What a piece of text should become, in the arena; NULL to leave it. `key` may be NULL.
typedef struct sp_amendment {
    const char *(*replace)(const void *context, sp_arena *arena, const char *key, const char *text);
    const void *context;
} sp_amendment;

/// Changes a tree in place, and returns whether it has.
bool sp_value_amend(sp_value *value, sp_arena *arena, const sp_amendment *amendment);

/// The same for every entity and section. It costs as much as saving the scene does.
void sp_edit_amend_scene(sp_edit *edit, const sp_amendment *amendment);
