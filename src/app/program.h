/// What `sprawl` and an exported game's program share: the watch for crashes, and the end of their output.
#pragma once

#include "app/command.h"

/// `reports` is the folder for crashes, or NULL. Returns the exit status.
int sp_program_run(const char *title, const char *reports, sp_exit (*run)(int argc, char **argv), int argc,
                   char **argv);
