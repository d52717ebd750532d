#include "core/log.h"

#include "core/arena.h"
#include "core/crash.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/system.h"
#include "core/text.h"

#include <pthread.h>
#include <string.h>

typedef struct logger {
    struct logger *next;
    const char *name;
    sp_logger_desc desc;
    sp_arena strings;
} logger;

/// The engine's only mutable global.
static struct {
    pthread_mutex_t lock;
    logger *defined;
    sp_log_sink_fn *sink;
    void *sink_user;
} shared = {PTHREAD_MUTEX_INITIALIZER};

static const logger standard[] = {
    {.name = "stdInfo", .desc = {.colour = "INFO_COLOUR", .has_time_stamp = true, .type = "INFO"}},
    {.name = "stdWarn",
     .desc = {.colour = "WARNING_COLOUR", .has_time_stamp = true, .type = "WARNING", .level = SP_LOG_WARNING}},
    {.name = "stdError",
     .desc = {.colour = "ERROR_COLOUR", .has_time_stamp = true, .type = "ERROR", .level = SP_LOG_ERROR}},
};

const sp_logger_desc *sp_logger_standard(const char *name)
{
    for (size_t i = 0; i < SP_COUNT(standard); i++) {
        if (sp_same_name(name, standard[i].name)) {
            return &standard[i].desc;
        }
    }
    return NULL;
}

static logger **link_to(const char *name)
{
    logger **link = &shared.defined;
    while (*link && !sp_same_name((*link)->name, name)) {
        link = &(*link)->next;
    }
    return link;
}

static void unlink_logger(logger **link)
{
    logger *old = *link;
    *link = old->next;
    sp_arena_deinit(&old->strings);
    free(old);
}

static logger *copy_logger(const char *name, const sp_logger_desc *desc)
{
    logger *copy = sp_new(logger);
    sp_arena *strings = &copy->strings;
    copy->name = sp_arena_strdup(strings, name);
    copy->desc = *desc;
    copy->desc.colour = sp_arena_strdup(strings, sp_or_empty(desc->colour));
    copy->desc.module = sp_arena_strdup(strings, sp_or_empty(desc->module));
    copy->desc.type = sp_arena_strdup(strings, sp_or_empty(desc->type));
    const char **submodules = sp_arena_alloc(strings, desc->submodule_count * sizeof *submodules);
    for (size_t i = 0; i < desc->submodule_count; i++) {
        submodules[i] = sp_arena_strdup(strings, sp_or_empty(desc->submodules[i]));
    }
    copy->desc.submodules = submodules;
    return copy;
}

bool sp_logger_define(const char *name, const sp_logger_desc *desc, sp_error *err)
{
    sp_logger_desc whole = SP_LOGGER_DESC_INIT;
    memcpy(&whole, desc, desc->size < sizeof whole ? desc->size : sizeof whole);
    if (!sp_log_check_colour(whole.colour, err)) {
        return false;
    }
    logger *fresh = copy_logger(name, &whole);
    pthread_mutex_lock(&shared.lock);
    logger **old = link_to(name);
    if (*old) {
        unlink_logger(old);
    }
    fresh->next = shared.defined;
    shared.defined = fresh;
    pthread_mutex_unlock(&shared.lock);
    return true;
}

void sp_log_reset(void)
{
    pthread_mutex_lock(&shared.lock);
    while (shared.defined) {
        unlink_logger(&shared.defined);
    }
    pthread_mutex_unlock(&shared.lock);
}

void sp_log_set_sink(sp_log_sink_fn *sink, void *user)
{
    pthread_mutex_lock(&shared.lock);
    shared.sink = sink;
    shared.sink_user = user;
    pthread_mutex_unlock(&shared.lock);
}

static void append_label(sp_text *text, const char *label)
{
    if (!sp_is_empty(label)) {
        sp_text_printf(text, label[0] == '[' ? "%s" : "[%s]", label);
    }
}

static void append_labels(sp_text *text, const sp_logger_desc *desc, const char *module)
{
    char stamp[128] = "";
    if (desc->time_stamp) {
        desc->time_stamp(desc->time_stamp_user, stamp, sizeof stamp);
        stamp[sizeof stamp - 1] = '\0';
    } else if (desc->has_time_stamp) {
        sp_time_of_day(stamp, sizeof stamp);
    }
    append_label(text, stamp);
    append_label(text, module);
    for (size_t i = 0; i < desc->submodule_count; i++) {
        append_label(text, desc->submodules[i]);
    }
    append_label(text, desc->type);
}

static void write_to_standard_error(void *user, const sp_log_line *line)
{
    (void)user;
    if (sp_stream_is_terminal(stderr) && sp_is_empty(getenv("NO_COLOR"))) {
        fprintf(stderr, "\x1b[%s%s\x1b[0m\n", line->colour, line->text);
    } else {
        fprintf(stderr, "%s\n", line->text);
    }
}

static void deliver(const sp_logger_desc *desc, const char *caller_module, const char *message)
{
    const char *module = sp_is_empty(desc->module) ? sp_or_empty(caller_module) : desc->module;
    sp_text text = {0};
    append_labels(&text, desc, module);
    size_t message_start = text.length;
    sp_text_append(&text, message);
    sp_make_printable(text.chars);
    sp_crash_note_line(text.chars);
    sp_log_line line = {
        .level = desc->level,
        .module = module,
        .message = text.chars + message_start,
        .text = text.chars,
        .colour = sp_log_colour_code(desc->colour),
    };
    (shared.sink ? shared.sink : write_to_standard_error)(shared.sink_user, &line);
    sp_text_deinit(&text);
}

void sp_log(const char *logger_name, const char *module, const char *format, ...)
{
    sp_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&message, format, arguments);
    va_end(arguments);

    pthread_mutex_lock(&shared.lock);
    const logger *defined = *link_to(logger_name);
    const sp_logger_desc *desc = defined ? &defined->desc : sp_logger_standard(logger_name);
    if (desc) {
        deliver(desc, module, message.chars);
    }
    pthread_mutex_unlock(&shared.lock);
    sp_text_deinit(&message);
}
