#include "platform/stop_signals.h"

#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

static const int requests[] = {SIGTERM, SIGINT, SIGHUP};
static const int crashes[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static struct sigaction before_crashes[SP_COUNT(crashes)];
static int wake_pipe[2] = {-1, -1};
static atomic_bool was_signalled;
static const char *_Atomic guarded;

static void remove_guarded(void)
{
    const char *name = atomic_exchange(&guarded, NULL);
    if (name) {
        shm_unlink(name);
    }
}

static void hear_request(int number)
{
    (void)number;
    int saved = errno;
    remove_guarded();
    was_signalled = true;
    __attribute__((unused)) ssize_t written = write(wake_pipe[1], "", 1);
    errno = saved;
}

static void hear_crash(int number)
{
    remove_guarded();
    for (size_t i = 0; i < SP_COUNT(crashes); i++) {
        sigaction(crashes[i], &before_crashes[i], NULL);
    }
    raise(number);
}

int sp_stop_signals_watch(void)
{
    if (wake_pipe[0] >= 0) {
        return wake_pipe[0];
    }
    if (pipe(wake_pipe) == 0) {
        fcntl(wake_pipe[0], F_SETFD, FD_CLOEXEC);
        fcntl(wake_pipe[1], F_SETFD, FD_CLOEXEC);
    }
    for (size_t i = 0; i < SP_COUNT(requests); i++) {
        sigaction(requests[i],
                  &(struct sigaction){.sa_handler = hear_request, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)}, NULL);
    }
    for (size_t i = 0; i < SP_COUNT(crashes); i++) {
        sigaction(crashes[i], &(struct sigaction){.sa_handler = hear_crash}, &before_crashes[i]);
    }
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    return wake_pipe[0];
}

bool sp_stop_was_signalled(void)
{
    return was_signalled;
}

bool sp_stop_signals_guard(const char *shared_memory)
{
    return atomic_exchange(&guarded, shared_memory) != NULL;
}
