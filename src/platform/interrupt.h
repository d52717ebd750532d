/// Turns Ctrl+C and SIGTERM into a request to quit, so that a run can still write its results.
#pragma once

#include <stdbool.h>

/// Call before any window is made.
void sp_interrupt_watch_begin(void);
void sp_interrupt_watch_end(void);

/// For runs with no devices; sp_devices_poll hears the same request.
bool sp_interrupt_requested(void);
