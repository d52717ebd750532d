#include "core/crash.h"

#include "core/crash_system.h"
#include "core/disk.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/process.h"
#include "core/system.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

enum {
    LOG_TAIL_SIZE = 16 << 10,
    BLOCK_SIZE = 64 << 10,
    LONGEST_REPLAY = 256 << 20,
};

/// The replay is a list of these, so that it never moves under a thread that crashes while another adds to it.
typedef struct block {
    struct block *_Atomic next;
    atomic_size_t size;
    size_t capacity;
    char bytes[];
} block;

static struct {
    char *folder, *report_path, *replay_path;
    char *heading, *notice;
    char *own_path; ///< NULL unless a message box is wanted.

    char log[LOG_TAIL_SIZE]; ///< A ring.
    atomic_size_t logged;

    block *_Atomic first_block;
    block *last_block;
    size_t replay_size;
    char *replay_command;
} crash;

static void put(int file, const char *text)
{
    sp_crash_write(file, text, strlen(text));
}

static void put_number(int file, uintptr_t number, unsigned base)
{
    char digits[24];
    size_t start = sizeof digits;
    do {
        digits[--start] = "0123456789abcdef"[number % base];
        number /= base;
    } while (number > 0);
    sp_crash_write(file, digits + start, sizeof digits - start);
}

static void put_frame(int file, const sp_stack_frame *frame)
{
    put(file, "  ");
    put(file, frame->function ? frame->function : "?");
    if (frame->source) {
        put(file, " at ");
        put(file, frame->source);
        put(file, ":");
        put_number(file, (uintptr_t)frame->line, 10);
    }
    put(file, " (");
    put(file, sp_path_name(sp_or_empty(frame->module)));
    put(file, "+0x");
    put_number(file, frame->offset, 16);
    put(file, ")\n");
}

static void put_log_tail(int file)
{
    size_t end = crash.logged;
    size_t start = end > LOG_TAIL_SIZE ? end - LOG_TAIL_SIZE : 0;
    while (start > 0 && start < end && crash.log[start++ % LOG_TAIL_SIZE] != '\n') {
    }
    for (size_t size = 0; start < end; start += size) {
        size_t room = LOG_TAIL_SIZE - start % LOG_TAIL_SIZE;
        size = end - start < room ? end - start : room;
        sp_crash_write(file, crash.log + start % LOG_TAIL_SIZE, size);
    }
}

static bool write_replay(void)
{
    const block *first = crash.first_block;
    int file = first ? sp_crash_open(crash.replay_path) : -1;
    for (const block *b = first; b; b = b->next) {
        sp_crash_write(file, b->bytes, b->size);
    }
    sp_crash_close(file);
    return file >= 0;
}

/// The backtrace comes last, since walking a damaged stack may be the end of the program.
static void report(const char *cause)
{
    sp_crash_make_folder(crash.folder);
    int file = sp_crash_open(crash.report_path);
    bool has_file = file >= 0;
    file = has_file ? file : SP_CRASH_STANDARD_ERROR;
    put(file, crash.heading);
    put(file, "Cause: ");
    put(file, cause);
    put(file, "\nReplay: ");
    put(file, write_replay() ? crash.replay_command : "none");
    put(file, "\n\nThe end of the log:\n");
    put_log_tail(file);
    put(file, "\nBacktrace:\n");
    if (has_file) {
        put(SP_CRASH_STANDARD_ERROR, crash.notice);
    }
    if (has_file && crash.own_path) {
        sp_crash_launch((const char *const[]){crash.own_path, SP_CRASH_NOTICE_OPTION, crash.notice, NULL});
    }
    sp_crash_walk_stack(put_frame, file);
}

void sp_command_line_append(sp_text *line, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:+,";
    const char *quote = word[0] && word[strspn(word, plain)] == '\0' ? "" : "'";
    sp_text_printf(line, "%s%s", line->length > 0 ? " " : "", quote);
    for (const char *c = word; *c; c++) {
        sp_text_printf(line, *c == '\'' ? "'\\'%c" : "%c", *c);
    }
    sp_text_append(line, quote);
}

static char *name_folder(const char *reports)
{
    char started[32] = "";
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y%m%d-%H%M%S", gmtime(&now));
    if (reports) {
        return sp_format("%s/%s-%ld", reports, started, sp_process_id());
    }
    char *temporary = sp_disk_temporary_folder();
    char *folder = sp_format("%s/sprawl-crash-%s-%016" PRIx64, temporary, started, sp_system_entropy());
    free(temporary);
    return folder;
}

void sp_crash_watch_begin(const char *reports, const char *title, int argc, char **argv)
{
    sp_text command = {0};
    for (int i = 0; i < argc; i++) {
        sp_command_line_append(&command, argv[i]);
    }
    crash.folder = name_folder(reports);
    crash.report_path = sp_path_join(crash.folder, "report.txt");
    crash.replay_path = sp_path_join(crash.folder, SP_CRASH_REPLAY_NAME);
    crash.heading =
        sp_format("%s crashed.\nEngine: Sprawl %s\nCommand: %s\n", title, sp_version(), sp_or_empty(command.chars));
    crash.notice = sp_format("%s has crashed. The report is in\n%s\n", title, crash.report_path);
    sp_make_printable(crash.notice);
    sp_text_deinit(&command);
    sp_crash_trap(report);
}

void sp_crash_watch_end(void)
{
    sp_crash_untrap();
    sp_crash_replay_begin(NULL);
    char **texts[] = {&crash.folder,  &crash.report_path, &crash.replay_path,
                      &crash.heading, &crash.notice,      &crash.own_path};
    for (size_t i = 0; i < SP_COUNT(texts); i++) {
        free(*texts[i]);
        *texts[i] = NULL;
    }
}

const char *sp_crash_folder(void)
{
    return crash.folder;
}

void sp_crash_allow_notice(void)
{
    if (crash.folder && !crash.own_path && !sp_stream_is_terminal(stderr)) {
        crash.own_path = sp_process_own_path();
    }
}

void sp_crash_note_line(const char *line)
{
    size_t end = crash.logged;
    for (const char *c = line; *c; c++) {
        crash.log[end++ % LOG_TAIL_SIZE] = *c;
    }
    crash.log[end++ % LOG_TAIL_SIZE] = '\n';
    crash.logged = end;
}

void sp_crash_replay_begin(const char *command)
{
    for (block *b = atomic_exchange(&crash.first_block, NULL), *next = NULL; b; b = next) {
        next = b->next;
        free(b);
    }
    crash.last_block = NULL;
    crash.replay_size = 0;
    free(crash.replay_command);
    crash.replay_command = command ? sp_strdup(command) : NULL;
}

void sp_crash_replay_append(const void *bytes, size_t size)
{
    crash.replay_size += size;
    if (!crash.replay_command || crash.replay_size > LONGEST_REPLAY) {
        sp_crash_replay_begin(NULL);
        return;
    }
    block *last = crash.last_block;
    if (!last || last->capacity - last->size < size) {
        size_t capacity = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        crash.last_block = sp_alloc(1, sizeof(block) + capacity);
        crash.last_block->capacity = capacity;
        *(last ? &last->next : &crash.first_block) = crash.last_block;
        last = crash.last_block;
    }
    memcpy(last->bytes + last->size, bytes, size);
    last->size += size;
}
