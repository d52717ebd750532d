/// Moving what bytes a file descriptor has, or has room for, at this moment. streams.h is built on it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SP_PIPE_ENDED = -1, ///< The other side has gone.
};

/// Each gives how many it has moved, which may be 0, or SP_PIPE_ENDED. Writing none only looks for that.
int64_t sp_pipe_read(int descriptor, char *bytes, size_t size);
int64_t sp_pipe_write(int descriptor, const char *bytes, size_t size);

typedef struct sp_pipe_watch {
    int descriptor; ///< One below 0 is passed over.
    bool to_read, to_write;
} sp_pipe_watch;

enum {
    SP_MOST_PIPE_WATCHES = 4,
};

/// Sleeps until one is ready or ends, or the time is up. It may wake sooner.
void sp_pipes_wait(const sp_pipe_watch watches[SP_MOST_PIPE_WATCHES], double seconds);
