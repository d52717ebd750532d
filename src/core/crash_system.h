/// What core/crash.c needs of the operating system. All but the first two run in a crashed program.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// `report` is called once, on the thread that crashed; the program then ends as it would have without it.
void sp_crash_trap(void (*report)(const char *cause));
void sp_crash_untrap(void);

/// With any missing parents. The path is changed meanwhile, and put back.
void sp_crash_make_folder(char *path);

enum {
    SP_CRASH_STANDARD_ERROR = 2,
};

/// Makes a new file; below 0 on failure, which the other two then ignore.
int sp_crash_open(const char *path);
void sp_crash_write(int file, const void *bytes, size_t size);
void sp_crash_close(int file);

/// Any of the texts may be NULL.
typedef struct sp_stack_frame {
    const char *function, *source;
    int line;
    const char *module;
    uintptr_t offset; ///< In the module.
} sp_stack_frame;

/// From the place of the crash outwards. Only `report` may call it.
void sp_crash_walk_stack(void (*visit)(int file, const sp_stack_frame *frame), int file);

/// Starts a program, and does not wait for it. `arguments` ends in NULL.
void sp_crash_launch(const char *const *arguments);
