/// Telling a user who has no terminal that something has gone wrong.
#pragma once

/// Shows a message box, and returns once that has been closed; at once if there is no display.
void sp_notice_show(const char *text);
