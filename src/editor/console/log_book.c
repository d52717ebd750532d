#include "editor/console/log_book.h"

#include "core/memory.h"
#include "core/system.h"
#include "core/text.h"
#include "editor/console/palette.h"

#include <pthread.h>
#include <string.h>

enum {
    MOST_ENTRIES = 10000,
};

struct sp_log_book {
    pthread_mutex_t lock;
    sp_log_entries waiting, entries;
    size_t unread[SP_LOG_ERROR + 1];
};

static void deinit_entry(sp_log_entry *entry)
{
    free(entry->module);
    free(entry->message);
    free(entry->line);
}

static void drop_oldest(sp_log_entries *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        deinit_entry(&entries->items[i]);
    }
    if (count > 0) {
        sp_array_erase(entries, 0, count);
    }
}

/// False unless it says the same as `last`, which then counts it.
static bool merge(sp_log_entry *last, sp_log_entry entry)
{
    if (last->level != entry.level || strcmp(last->message, entry.message) != 0) {
        return false;
    }
    last->repeats += entry.repeats;
    deinit_entry(&entry);
    return true;
}

static void append(sp_log_entries *entries, sp_log_entry entry)
{
    if (entries->count == 0 || !merge(&entries->items[entries->count - 1], entry)) {
        drop_oldest(entries, entries->count == MOST_ENTRIES ? MOST_ENTRIES / 10 : 0);
        sp_array_push(entries, entry);
    }
}

static void take_line(void *user, const sp_log_line *line)
{
    sp_log_book *book = user;
    fprintf(stderr, "%s\n", line->text);
    sp_log_entry entry = {line->level < SP_LOG_ERROR ? line->level : SP_LOG_ERROR,
                          .module = sp_strdup(line->module),
                          .message = sp_strdup(line->message),
                          .line = sp_strdup(line->text),
                          .color = sp_console_color(line->colour),
                          .repeats = 1};
    sp_time_of_day(entry.time, sizeof entry.time);
    pthread_mutex_lock(&book->lock);
    append(&book->waiting, entry);
    pthread_mutex_unlock(&book->lock);
}

sp_log_book *sp_log_book_create(void)
{
    sp_log_book *book = sp_new(sp_log_book);
    pthread_mutex_init(&book->lock, NULL);
    sp_log_set_sink(take_line, book);
    return book;
}

void sp_log_book_destroy(sp_log_book *book)
{
    sp_log_set_sink(NULL, NULL);
    sp_log_book_has_news(book, NULL);
    sp_log_book_clear(book);
    sp_array_deinit(&book->entries);
    sp_array_deinit(&book->waiting);
    pthread_mutex_destroy(&book->lock);
    free(book);
}

bool sp_log_book_has_news(sp_log_book *book, char **error)
{
    pthread_mutex_lock(&book->lock);
    bool has_news = book->waiting.count > 0;
    SP_EACH (sp_log_entry, entry, &book->waiting) {
        book->unread[entry->level]++;
        if (error && entry->level == SP_LOG_ERROR) {
            free(*error);
            *error = sp_format("%.*s", (int)strcspn(entry->message, "\n"), entry->message);
        }
        append(&book->entries, *entry);
    }
    book->waiting.count = 0;
    pthread_mutex_unlock(&book->lock);
    return has_news;
}

const sp_log_entries *sp_log_book_entries(const sp_log_book *book)
{
    return &book->entries;
}

size_t sp_log_book_unread(const sp_log_book *book, sp_log_level level)
{
    return book->unread[level];
}

void sp_log_book_mark_read(sp_log_book *book)
{
    memset(book->unread, 0, sizeof book->unread);
}

void sp_log_book_clear(sp_log_book *book)
{
    drop_oldest(&book->entries, book->entries.count);
}
