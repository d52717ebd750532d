/// Lines from one file descriptor and bytes to another, never waiting for the process at the other end.
/// The descriptors' flags are left alone, since other processes share them.
#pragma once

#include "core/text.h"

enum {
    SP_STANDARD_INPUT = 0,
    SP_STANDARD_OUTPUT = 1,
    SP_STANDARD_ERROR = 2,
};

/// Set the first two members of a zeroed one.
typedef struct sp_inbox {
    int descriptor;
    size_t longest_line;

    sp_text bytes;
    size_t taken, searched;
    bool is_skipping; ///< The rest of a line that is too long.
    bool has_ended;
} sp_inbox;

typedef enum sp_inbox_news {
    SP_INBOX_EMPTY,
    SP_INBOX_LINE,
    SP_INBOX_LONG_LINE, ///< Given once for it, as soon as that is known.
} sp_inbox_news;

/// Takes the next whole line, without its newline; the last need not have one. It is borrowed until the next call.
sp_inbox_news sp_inbox_take(sp_inbox *inbox, const char **line, size_t *length);
void sp_inbox_deinit(sp_inbox *inbox);

/// Any thread may use one.
typedef struct sp_outbox sp_outbox;

sp_outbox *sp_outbox_create(int descriptor);
void sp_outbox_destroy(sp_outbox *outbox);

/// Queues them, and sends as much of the queue as the reader has room for.
void sp_outbox_send(sp_outbox *outbox, const char *bytes, size_t size);

/// How many bytes are queued.
size_t sp_outbox_backlog(sp_outbox *outbox);

/// The reader has gone; whatever is sent is thrown away.
bool sp_outbox_is_broken(sp_outbox *outbox);

/// Whether two descriptors lead to one pipe, terminal or file.
bool sp_streams_are_merged(int first, int second);

/// Sleeps until input comes, an outbox can go on or breaks, `wake` can be read, or the time is up; and then sends what
/// it can. `inbox` may be NULL.
void sp_streams_wait(sp_inbox *inbox, sp_outbox *const outboxes[2], int wake, double seconds);
