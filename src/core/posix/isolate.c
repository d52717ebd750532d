#define _GNU_SOURCE // For memfd_create and pipe2.

#include "core/isolate.h"

#include "core/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MILLISECONDS_BETWEEN_CHECKS = 20,
    STATUS_OF_MISSING_LIBRARY = 127,
};

/// A file with no name on any disk, rewound. -1 on failure.
static int file_in_memory(const char *bytes, size_t size)
{
    int file = memfd_create("sprawl", MFD_CLOEXEC);
    for (size_t done = 0; file >= 0 && done < size;) {
        ssize_t written = pwrite(file, bytes + done, size - done, (off_t)done);
        if (written < 0 && errno != EINTR) {
            close(file);
            return -1;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return file;
}

/// Returns 0 or an errno. posix_spawn runs none of our code in the child, so other threads' locks do not matter.
static int spawn(const sp_isolated *run, int program, int input, int output, pid_t *child)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", program);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int cause = posix_spawn(child, path, &actions, NULL, (char *const *)run->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/// Gives the end of a pipe from which to read its output; -1 on failure.
static int start(const sp_isolated *run, pid_t *child, sp_error *err)
{
    int ends[2] = {-1, -1};
    int input = file_in_memory(run->input, run->input_size);
    int program = input < 0 ? -1 : file_in_memory(run->program, run->program_size);
    int cause = program < 0 || pipe2(ends, O_CLOEXEC) != 0 ? errno : spawn(run, program, input, ends[1], child);
    int files[] = {input, program, ends[1], cause != 0 ? ends[0] : -1};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (files[i] >= 0) {
            close(files[i]);
        }
    }
    if (cause != 0) {
        sp_error_set(err, SP_ERR_UNSUPPORTED, "could not be started (%s)", strerror(cause));
        return -1;
    }
    return ends[0];
}

/// What is resident is watched, because a limit on address space would stop a sanitizer from starting.
static size_t resident_size(pid_t child)
{
    char text[128] = {0};
    snprintf(text, sizeof text, "/proc/%ld/statm", (long)child);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    memset(text, 0, sizeof text);
    const char *second = read(file, text, sizeof text - 1) > 0 ? strchr(text, ' ') : NULL;
    close(file);
    return second ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

/// False at the end of the file.
static bool read_some(int file, sp_text *text)
{
    char block[1 << 16];
    ssize_t size = read(file, block, sizeof block);
    if (size > 0) {
        sp_text_append_bytes(text, block, (size_t)size);
    }
    return size > 0 || (size < 0 && errno == EINTR);
}

static bool collect(const sp_isolated *run, pid_t child, int pipe_end, sp_text *output, sp_error *err)
{
    for (double deadline = sp_time_now() + run->max_seconds; sp_time_now() < deadline;) {
        if (run->cancelled && atomic_load(run->cancelled)) {
            return sp_fail(err, SP_ERR_LIMIT, "was stopped");
        }
        if (poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, MILLISECONDS_BETWEEN_CHECKS) > 0) {
            if (!read_some(pipe_end, output)) {
                return true;
            }
            if (output->length <= run->max_memory) {
                continue;
            }
        }
        if (output->length > run->max_memory || resident_size(child) > run->max_memory) {
            return sp_fail(err, SP_ERR_LIMIT, "needed more memory than the limit of %zu MiB", run->max_memory >> 20);
        }
    }
    return sp_fail(err, SP_ERR_LIMIT, "took longer than the limit of %g s", run->max_seconds);
}

bool sp_isolated_run(const sp_isolated *run, sp_text *output, sp_error *err)
{
    pid_t child = 0;
    int pipe_end = start(run, &child, err);
    if (pipe_end < 0) {
        return false;
    }
    bool ended = collect(run, child, pipe_end, output, err);
    close(pipe_end);
    if (!ended) {
        kill(child, SIGKILL);
    }
    // A host that ignores SIGCHLD leaves no status to wait for; the output must then speak for itself.
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (!ended || status == 0) {
        return ended;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_OF_MISSING_LIBRARY) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "could not be started (a library that it needs is not installed)");
    }
    return sp_fail(err, SP_ERR_SYNTAX, "crashed (%s %d)", WIFEXITED(status) ? "status" : "signal",
                   WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
}

FILE *sp_isolated_begin(double max_seconds, sp_text *input)
{
    rlim_t seconds = (rlim_t)max_seconds + 1;
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    while (read_some(STDIN_FILENO, input)) {
    }
    FILE *output = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return output;
}
