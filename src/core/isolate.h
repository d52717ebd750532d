/// Running a program that we carry in memory as a process of its own, so that its crash, hang or greed ends only it.
#pragma once

#include "core/error.h"
#include "core/text.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct sp_isolated {
    const void *program;
    size_t program_size;
    const char *const *arguments; ///< From its own name on, ending in NULL.
    const void *input;            ///< For its standard input.
    size_t input_size;
    double max_seconds;
    size_t max_memory;            ///< In bytes; its output is held to this too.
    const atomic_bool *cancelled; ///< Another thread sets it to end the run. May be NULL.
} sp_isolated;

/// Appends its standard output to `output`, and discards its standard error. Safe on any thread.
/// Fails with SP_ERR_UNSUPPORTED if it cannot be started. A message reads on from the program's name: "crashed ...".
bool sp_isolated_run(const sp_isolated *run, sp_text *output, sp_error *err);

/// The first call in such a program. It appends the standard input to `input`, and gives the only stream that reaches
/// the output, which libraries' chatter then cannot spoil. The limit holds even if the parent dies.
FILE *sp_isolated_begin(double max_seconds, sp_text *input);
