/// Time spent in named, nested scopes on one thread. Every call accepts a NULL profiler and then does nothing.
#pragma once

#include "core/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct sp_zone {
    const char *name; ///< Borrowed; it must outlive the profiler.
    size_t parent;    ///< The enclosing zone's index plus one; 0 at the top.
    uint64_t calls;
    double total_seconds, longest_seconds;
} sp_zone;

/// One call of a zone.
typedef struct sp_lap {
    size_t zone;
    double start, seconds;
} sp_lap;

enum {
    /// On reaching this many, the older half is dropped.
    SP_MOST_LAPS = 1 << 20,
};

/// A zeroed profiler is ready to use. A zone comes after its parent.
typedef struct sp_profiler {
    SP_ARRAY(sp_zone) zones;
    size_t open; ///< The innermost open zone's index plus one.

    bool traces;
    SP_ARRAY(sp_lap) laps; ///< In the order in which they ended, while it traces.
} sp_profiler;

typedef struct sp_scope {
    sp_profiler *profiler;
    double start;
} sp_scope;

sp_scope sp_scope_begin(sp_profiler *profiler, const char *name);
void sp_scope_end(const sp_scope *scope);

/// Times the rest of the enclosing block.
#define SP_PROFILE_SCOPE(profiler, name)                                                                               \
    __attribute__((cleanup(sp_scope_end), unused)) sp_scope profile_scope = sp_scope_begin(profiler, name)

void sp_profiler_deinit(sp_profiler *profiler);
