#define _DEFAULT_SOURCE // For wait4.

#include "core/process.h"

#include "core/file.h"
#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static double to_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

bool sp_process_run(const char *const *arguments, sp_process_result *result, sp_error *err)
{
    return sp_process_run_into(arguments, NULL, result, err);
}

bool sp_process_run_into(const char *const *arguments, const char *output, sp_process_result *result, sp_error *err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    }
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    int cause = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause != 0) {
        return sp_fail(err, SP_ERR_IO, "cannot run %s: %s", arguments[0], strerror(cause));
    }
    int status = 0;
    struct rusage usage = {0};
    while (wait4(child, &status, 0, &usage) < 0) {
        if (errno != EINTR) {
            return sp_fail(err, SP_ERR_IO, "cannot wait for %s: %s", arguments[0], strerror(errno));
        }
    }
    *result = (sp_process_result){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .cpu_seconds = to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
        .peak_memory_mb = (double)usage.ru_maxrss / 1024.0,
    };
    return true;
}

char *sp_process_own_path(void)
{
    char *path = sp_file_real_path("/proc/self/exe");
    return path ? path : sp_strdup("sprawl");
}

long sp_process_id(void)
{
    return getpid();
}
