/// Signals, for a program that sleeps in poll() and has no window to hear them through. They belong to the process.
#pragma once

#include <stdbool.h>

/// From now on, the first SIGTERM, SIGINT or SIGHUP only asks it to stop, and a broken pipe is only an error.
/// Returns a descriptor that can be read once it has been asked.
int sp_stop_signals_watch(void);

bool sp_stop_was_signalled(void);

/// Names shared memory to remove at once on any of those or a crash, in case the program never gets that far.
/// The name is borrowed until the next call, and may be NULL. Returns whether an earlier one was still to be removed.
bool sp_stop_signals_guard(const char *shared_memory);
