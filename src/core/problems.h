/// A list of what is wrong with some files, for readers that go on after the first fault.
#pragma once

#include "core/array.h"
#include "core/error.h"

typedef struct sp_problem {
    bool is_error; ///< Otherwise a warning.
    char *message;
} sp_problem;

/// A zeroed list is empty. Past a limit, problems are counted but their messages are dropped.
typedef struct sp_problems {
    SP_ARRAY(sp_problem) listed;
    size_t error_count, warning_count;
} sp_problems;

/// Both do nothing when `problems` is NULL.
void sp_problems_error(sp_problems *problems, const char *format, ...) SP_PRINTF(2, 3);
void sp_problems_warn(sp_problems *problems, const char *format, ...) SP_PRINTF(2, 3);

/// Logs the first few as warnings: for problems that a run goes on in spite of.
void sp_problems_log(const sp_problems *problems, const char *module);

void sp_problems_deinit(sp_problems *problems);
