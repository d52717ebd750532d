/// The projects that the launcher offers.
#pragma once

#include "editor/editor.h"
#include "render/gl/texture.h"

typedef struct sp_known_project {
    char *folder, *name;
    bool is_recent;
    sp_gpu_texture thumbnail; ///< Empty if it has none.
} sp_known_project;

typedef SP_ARRAY(sp_known_project) sp_known_projects;

/// The one that was chosen, or else ~/Sprawl. The caller frees it.
char *sp_working_folder(const sp_editor *editor);

/// The recent ones that are still there, and then the others in the working folder.
void sp_projects_find(const sp_editor *editor, sp_known_projects *projects);
void sp_projects_deinit(sp_known_projects *projects);
