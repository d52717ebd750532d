/// The Lua pipeline editor.
#pragma once

#include "editor/code/workbench.h"
#include "editor/inspector/form.h"
#include "editor/pipeline/definition.h"

/// Shows it, with a file of the project in hand.
void sp_pipeline_edit(sp_editor *editor, const char *path);

// For the files of this folder.

typedef enum sp_pipeline_tab {
    SP_PIPELINE_CODE,
    SP_PIPELINE_FIELDS,
    SP_PIPELINE_SETTINGS,
} sp_pipeline_tab;

typedef struct sp_lua_editor {
    sp_workbench bench;
    sp_pipeline_tab tab;
    bool shows_reference, has_chosen_reference;
    char *query;
    const char *chosen_function;

    /// Both are of this frame. Once a form has changed the text, the definition is stale, and no more is changed.
    sp_code_file *file;
    sp_definition definition;
    uint64_t read_revision;
    sp_form_memory memory;
    size_t field;     ///< The one that the Fields tab shows.
    bool leaves_form; ///< For the Code tab, once the form has been drawn.
} sp_lua_editor;

void sp_pipeline_draw_fields(sp_editor *editor, sp_lua_editor *pipeline);
void sp_pipeline_draw_settings(sp_editor *editor, sp_lua_editor *pipeline);
void sp_pipeline_draw_reference(sp_editor *editor, sp_lua_editor *pipeline);
