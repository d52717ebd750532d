/// Keeping the log in a file as well as on standard error, since a player seldom has a terminal.
#pragma once

typedef struct sp_log_file sp_log_file;

/// The last run's becomes log.previous.txt. NULL, which may be closed, if `path` is NULL or cannot be written.
sp_log_file *sp_log_file_open(const char *path);
void sp_log_file_close(sp_log_file *log);
