/// POSIX shared memory that only its owner's processes can open. A process has one at a time.
#pragma once

#include "core/error.h"

typedef struct sp_shared_memory {
    char *name;
    int descriptor;
    uint8_t *bytes;
    size_t size;
} sp_shared_memory;

/// Replaces any of that name that a killed program has left, but none that is still in use.
sp_shared_memory *sp_shared_memory_create(const char *name, size_t size, sp_error *err);

/// On failure it stays as it was.
bool sp_shared_memory_resize(sp_shared_memory *memory, size_t size, sp_error *err);

/// Removes its name too.
void sp_shared_memory_destroy(sp_shared_memory *memory);
