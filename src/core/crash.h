/// What a crash leaves behind: a folder with report.txt, and the replay if there is one (docs/shipping.md).
/// All of it is readied beforehand, since a crashed program may neither allocate nor take a lock.
#pragma once

#include "core/text.h"

#define SP_CRASH_REPLAY_NAME "crash.replay"

/// The first argument with which a crashed program starts itself again, to show the second in a window.
#define SP_CRASH_NOTICE_OPTION "--crash-notice"

/// From now on, a crash makes a folder inside `reports`, or in the temporary folder if that is NULL. `title` names the
/// program.
void sp_crash_watch_begin(const char *reports, const char *title, int argc, char **argv);
void sp_crash_watch_end(void);

/// The folder that a crash would make; NULL while nothing watches.
const char *sp_crash_folder(void);

/// For a program with a window: unless it has a terminal too, a message box says where the report is.
void sp_crash_allow_notice(void);

/// Adds to the log's tail. Only one thread may call it at a time.
void sp_crash_note_line(const char *line);

/// Starts the replay afresh. `command` is what would play it; with NULL, there is none from now on.
void sp_crash_replay_begin(const char *command);

/// A crash keeps all of these bytes or none. A replay that grows too long is given up.
void sp_crash_replay_append(const void *bytes, size_t size);

/// Appends a word of a command, quoted for a shell if need be, and after a space unless it is the first.
void sp_command_line_append(sp_text *line, const char *word);
