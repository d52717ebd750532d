/// What a process asks of the system about itself, and the machine.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// First of all in a program. Where the system needs it, this replaces the arguments with UTF-8 ones, and stops the
/// standard streams from changing line endings. One that is a path still needs sp_path_from_system.
void sp_host_start(int *count, char ***arguments);

/// Those that this process is allowed to run on.
int sp_host_processor_count(void);

/// Whether there is a desktop for a window to open on.
bool sp_host_has_desktop(void);

/// Sets a variable of the environment, for this process and its libraries.
void sp_host_set_variable(const char *name, const char *value, bool replaces);

enum {
    SP_HUGE_PAGE_SIZE = 2 << 20,
};

/// A block for free(), in huge pages where the system has them. `size` is a multiple of theirs. NULL on failure.
void *sp_host_allocate_huge(size_t size);
