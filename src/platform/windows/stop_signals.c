#include "platform/stop_signals.h"

#include "core/windows/win32.h"

#include <stdatomic.h>

static atomic_bool was_signalled;

/// The second is left to the system, which ends the process.
static BOOL WINAPI hear_request(DWORD kind)
{
    (void)kind;
    return !atomic_exchange(&was_signalled, true);
}

/// sp_pipes_wait never sleeps for long, so there is nothing to wake.
int sp_stop_signals_watch(void)
{
    SetConsoleCtrlHandler(hear_request, FALSE);
    SetConsoleCtrlHandler(hear_request, TRUE);
    return -1;
}

bool sp_stop_was_signalled(void)
{
    return was_signalled;
}

/// Shared memory goes with its last handle there.
bool sp_stop_signals_guard(const char *shared_memory)
{
    (void)shared_memory;
    return false;
}
