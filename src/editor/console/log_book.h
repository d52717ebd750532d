/// The latest lines of the log, from any thread. They go to standard error as well.
#pragma once

#include <sprawl/log.h>

#include "core/array.h"
#include "core/math.h"

typedef struct sp_log_entry {
    sp_log_level level;
    char time[12];
    char *module, *message;
    char *line; ///< With all its labels.
    sp_color color;
    int repeats;
} sp_log_entry;

typedef SP_ARRAY(sp_log_entry) sp_log_entries;

typedef struct sp_log_book sp_log_book;

/// It becomes the log's sink.
sp_log_book *sp_log_book_create(void);
void sp_log_book_destroy(sp_log_book *book);

/// Takes in what has been logged since the last call, and returns whether there was any. If `error` is given, it is
/// reallocated to hold the first line of the last error among that.
bool sp_log_book_has_news(sp_log_book *book, char **error);

/// Oldest first, as of that call.
const sp_log_entries *sp_log_book_entries(const sp_log_book *book);
void sp_log_book_clear(sp_log_book *book);

/// How many of that level, up to SP_LOG_ERROR, have been taken in since all were marked as read.
size_t sp_log_book_unread(const sp_log_book *book, sp_log_level level);
void sp_log_book_mark_read(sp_log_book *book);
