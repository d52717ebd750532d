#include "platform/pipes.h"

#include "platform/streams.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t after_failure(void)
{
    return errno == EINTR || errno == EAGAIN ? 0 : SP_PIPE_ENDED;
}

int64_t sp_pipe_read(int descriptor, char *bytes, size_t size)
{
    if (poll(&(struct pollfd){descriptor, POLLIN}, 1, 0) <= 0) {
        return 0;
    }
    ssize_t count = read(descriptor, bytes, size);
    if (count < 0) {
        return after_failure();
    }
    return count > 0 ? count : SP_PIPE_ENDED;
}

/// A pipe that polls as writable has room for PIPE_BUF bytes, so no write here blocks.
int64_t sp_pipe_write(int descriptor, const char *bytes, size_t size)
{
    struct pollfd watched = {descriptor, POLLOUT};
    if (poll(&watched, 1, 0) <= 0) {
        return 0;
    }
    if (watched.revents & (POLLERR | POLLHUP | POLLNVAL)) {
        return SP_PIPE_ENDED;
    }
    ssize_t count = size > 0 ? write(descriptor, bytes, size < PIPE_BUF ? size : PIPE_BUF) : 0;
    return count < 0 ? after_failure() : count;
}

void sp_pipes_wait(const sp_pipe_watch watches[SP_MOST_PIPE_WATCHES], double seconds)
{
    struct pollfd watched[SP_MOST_PIPE_WATCHES];
    for (size_t i = 0; i < SP_MOST_PIPE_WATCHES; i++) {
        int events = (watches[i].to_read ? POLLIN : 0) | (watches[i].to_write ? POLLOUT : 0);
        watched[i] = (struct pollfd){watches[i].descriptor, (short)events};
    }
    poll(watched, SP_MOST_PIPE_WATCHES, (int)ceil(seconds * 1000));
}

bool sp_streams_are_merged(int first, int second)
{
    struct stat a;
    struct stat b;
    return fstat(first, &a) == 0 && fstat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
