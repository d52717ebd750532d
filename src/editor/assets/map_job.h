/// A RenderWare map that is being imported in the background, into the project's trash, for map.add to take in.
#pragma once

#include "editor/editor.h"

typedef struct sp_map_job sp_map_job;

/// `source` is a whole path, and `folder` may be NULL. NULL on failure.
sp_map_job *sp_map_job_start(sp_document *document, const char *source, const char *folder, sp_error *err);

/// Gives up if need be, and removes what is left of the draft. It may be NULL.
void sp_map_job_destroy(sp_map_job *job);

typedef enum sp_map_job_state {
    SP_MAP_JOB_RUNNING,
    SP_MAP_JOB_DONE,
    SP_MAP_JOB_CANCELLED,
} sp_map_job_state;

/// A dialog with its progress. Call it in every frame until it no longer runs.
sp_map_job_state sp_map_job_draw(sp_editor *editor, sp_map_job *job);

/// For one that is done: the arguments of map.add, which borrow from the job; or why the import failed.
bool sp_map_job_outcome(sp_map_job *job, sp_arena *arena, sp_value *arguments, sp_error *err);
