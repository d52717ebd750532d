/// Telling a user who has no terminal that the program has crashed. It runs in a process of its own.
#pragma once

/// Returns once the user has dismissed it; at once if there is no display.
void sp_crash_notice_show(const char *text);
