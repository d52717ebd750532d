/// Building a project's C scripts on another thread, and reading what the compiler says.
#pragma once

#include "core/file.h"
#include "core/tasks.h"

typedef struct sp_diagnostic {
    char *path; ///< Inside the project; NULL if the line names none of its sources.
    size_t line;
    char *message;
    bool is_warning;
} sp_diagnostic;

typedef SP_ARRAY(sp_diagnostic) sp_diagnostics;

/// Appends the errors and warnings in a compiler's or a linker's output. `sources` are inside the project.
void sp_diagnostics_read(sp_diagnostics *diagnostics, const char *output, const sp_names *sources);
void sp_diagnostics_deinit(sp_diagnostics *diagnostics);

/// Post its task, and read the rest once that is done.
typedef struct sp_script_build {
    sp_task task;
    char *root;
    bool has_succeeded;
    sp_error err;
    sp_text output;
} sp_script_build;

void sp_script_build_init(sp_script_build *build, const char *root);
void sp_script_build_deinit(sp_script_build *build);

/// Appends the names that C code gives to sp_game_register_script in quotes.
void sp_list_registered_scripts(const char *code, sp_names *names);
