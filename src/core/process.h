/// Running other programs. No shell is involved, so an argument is only ever an argument.
#pragma once

#include "core/error.h"

typedef struct sp_process_result {
    int status; ///< 128 plus the signal's number if one ended it.
    double cpu_seconds;
    double peak_memory_mb;
} sp_process_result;

/// Runs `arguments[0]`, found on the PATH, and waits for it. `arguments` ends in NULL. Whatever the program prints
/// goes to our standard error. Fails only if it cannot be started.
bool sp_process_run(const char *const *arguments, sp_process_result *result, sp_error *err);

/// The same, but what it prints replaces the file `output`, unless that is NULL.
bool sp_process_run_into(const char *const *arguments, const char *output, sp_process_result *result, sp_error *err);

/// The running program's file. The caller frees it.
char *sp_process_own_path(void);

long sp_process_id(void);
