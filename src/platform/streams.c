#include "platform/streams.h"

#include "core/math.h"
#include "core/memory.h"
#include "platform/pipes.h"

#include <pthread.h>
#include <string.h>

enum {
    READ_SIZE = 1 << 16,
};

struct sp_outbox {
    int descriptor;
    pthread_mutex_t lock;
    sp_text bytes;
    size_t sent;
    bool is_broken;
};

static void drop_front(sp_text *text, size_t count)
{
    if (count > 0) {
        text->length -= count;
        memmove(text->chars, text->chars + count, text->length);
    }
}

/// Returns whether there is anything new: bytes, or their end.
static bool read_more(sp_inbox *inbox)
{
    char fresh[READ_SIZE];
    int64_t count = inbox->has_ended ? 0 : sp_pipe_read(inbox->descriptor, fresh, sizeof fresh);
    if (count == 0) {
        return false;
    }
    drop_front(&inbox->bytes, inbox->taken);
    inbox->searched -= inbox->taken;
    inbox->taken = 0;
    inbox->has_ended = count == SP_PIPE_ENDED;
    sp_text_append_bytes(&inbox->bytes, inbox->has_ended ? "\n" : fresh, inbox->has_ended ? 1 : (size_t)count);
    return true;
}

sp_inbox_news sp_inbox_take(sp_inbox *inbox, const char **line, size_t *length)
{
    sp_text *bytes = &inbox->bytes;
    while (inbox->searched < bytes->length || read_more(inbox)) {
        const char *end = memchr(bytes->chars + inbox->searched, '\n', bytes->length - inbox->searched);
        inbox->searched = end ? (size_t)(end - bytes->chars) + 1 : bytes->length;
        *line = bytes->chars + inbox->taken;
        *length = inbox->searched - inbox->taken - (end != NULL);
        bool was_skipping = inbox->is_skipping;
        bool is_long = was_skipping || *length > inbox->longest_line;
        inbox->is_skipping = is_long && !end;
        inbox->taken = end || is_long ? inbox->searched : inbox->taken;
        if (was_skipping && !end) {
            return SP_INBOX_EMPTY; // An endless line must not keep the caller from its other work.
        }
        if (!was_skipping && (end || is_long)) {
            return is_long ? SP_INBOX_LONG_LINE : SP_INBOX_LINE;
        }
    }
    return SP_INBOX_EMPTY;
}

void sp_inbox_deinit(sp_inbox *inbox)
{
    sp_text_deinit(&inbox->bytes);
}

sp_outbox *sp_outbox_create(int descriptor)
{
    sp_outbox *outbox = sp_new(sp_outbox);
    outbox->descriptor = descriptor;
    pthread_mutex_init(&outbox->lock, NULL);
    return outbox;
}

void sp_outbox_destroy(sp_outbox *outbox)
{
    pthread_mutex_destroy(&outbox->lock);
    sp_text_deinit(&outbox->bytes);
    free(outbox);
}

static void flush(sp_outbox *outbox)
{
    sp_text *bytes = &outbox->bytes;
    for (bool goes_on = !outbox->is_broken; goes_on;) {
        int64_t count = sp_pipe_write(outbox->descriptor, bytes->chars + outbox->sent, bytes->length - outbox->sent);
        outbox->is_broken = count == SP_PIPE_ENDED;
        outbox->sent += count > 0 ? (size_t)count : 0;
        goes_on = count > 0 && outbox->sent < bytes->length;
    }
    outbox->sent = outbox->is_broken ? bytes->length : outbox->sent;
    if (outbox->sent >= bytes->length / 2) {
        drop_front(bytes, outbox->sent);
        outbox->sent = 0;
    }
}

void sp_outbox_send(sp_outbox *outbox, const char *bytes, size_t size)
{
    pthread_mutex_lock(&outbox->lock);
    sp_text_append_bytes(&outbox->bytes, bytes, size);
    flush(outbox);
    pthread_mutex_unlock(&outbox->lock);
}

size_t sp_outbox_backlog(sp_outbox *outbox)
{
    pthread_mutex_lock(&outbox->lock);
    size_t backlog = outbox->bytes.length - outbox->sent;
    pthread_mutex_unlock(&outbox->lock);
    return backlog;
}

bool sp_outbox_is_broken(sp_outbox *outbox)
{
    pthread_mutex_lock(&outbox->lock);
    bool is_broken = outbox->is_broken;
    pthread_mutex_unlock(&outbox->lock);
    return is_broken;
}

static sp_pipe_watch watch(sp_outbox *outbox)
{
    return (sp_pipe_watch){sp_outbox_is_broken(outbox) ? -1 : outbox->descriptor,
                           .to_write = sp_outbox_backlog(outbox) > 0};
}

void sp_streams_wait(sp_inbox *inbox, sp_outbox *const outboxes[2], int wake, double seconds)
{
    sp_pipe_watch watches[] = {
        {inbox && !inbox->has_ended ? inbox->descriptor : -1, .to_read = true},
        watch(outboxes[0]),
        watch(outboxes[1]),
        {wake, .to_read = true},
    };
    bool has_more = inbox && inbox->searched < inbox->bytes.length;
    sp_pipes_wait(watches, has_more ? 0 : sp_clamp(seconds, 0, 60));
    sp_outbox_send(outboxes[0], "", 0);
    sp_outbox_send(outboxes[1], "", 0);
}
