#define _GNU_SOURCE // For dladdr and _Fork.

#include "core/crash_system.h"

#include "core/memory.h"

#include <backtrace.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_FRAMES = 64,
    SPARE_STACK_SIZE = 512 << 10,
    LONGEST_REPORT_SECONDS = 60,
};

static const struct fatal_signal {
    int number;
    const char *cause;
} fatal_signals[] = {
    {SIGSEGV, "SIGSEGV (a bad address, or a full stack)"},
    {SIGBUS, "SIGBUS (a bad address)"},
    {SIGFPE, "SIGFPE (a division by zero)"},
    {SIGILL, "SIGILL (a bad instruction)"},
    {SIGABRT, "SIGABRT (a failed assertion, or no memory)"},
};

static struct {
    void (*report)(const char *cause);
    struct sigaction old_actions[SP_COUNT(fatal_signals)];
    stack_t old_stack;
    char spare_stack[SPARE_STACK_SIZE]; ///< For when the main thread's own is full.
    atomic_bool has_sprung;
    uintptr_t handler_return; ///< The frames up to this one are the report's own.
    struct backtrace_state *symbols;
} trap;

static void restore_actions(void)
{
    for (size_t i = 0; i < SP_COUNT(fatal_signals); i++) {
        sigaction(fatal_signals[i].number, &trap.old_actions[i], NULL);
    }
}

static void on_fatal_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    while (atomic_exchange(&trap.has_sprung, true)) {
        pause(); // The thread that came first ends the program.
    }
    alarm(LONGEST_REPORT_SECONDS);
    trap.handler_return = (uintptr_t)__builtin_return_address(0);
    for (size_t i = 0; i < SP_COUNT(fatal_signals); i++) {
        if (fatal_signals[i].number == number) {
            trap.report(fatal_signals[i].cause);
        }
    }
    // A fault happens again on return, so a core dump or a sanitizer sees the real one.
    restore_actions();
    bool was_sent = info->si_code <= 0;
    if (was_sent) {
        raise(number);
    }
}

void sp_crash_trap(void (*report)(const char *cause))
{
    trap.report = report;
    sigaltstack(&(stack_t){.ss_sp = trap.spare_stack, .ss_size = sizeof trap.spare_stack}, &trap.old_stack);
    struct sigaction action = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGPIPE); // Standard error may have no reader.
    for (size_t i = 0; i < SP_COUNT(fatal_signals); i++) {
        sigaction(fatal_signals[i].number, &action, &trap.old_actions[i]);
    }
}

void sp_crash_untrap(void)
{
    restore_actions();
    sigaltstack(&trap.old_stack, NULL);
}

void sp_crash_make_folder(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    mkdir(path, 0700);
}

int sp_crash_open(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

void sp_crash_write(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; file >= 0 && done < size;) {
        ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return;
        }
        done += written > 0 ? (size_t)written : 0;
    }
}

void sp_crash_close(int file)
{
    if (file >= 0) {
        close(file);
    }
}

typedef struct walk {
    void (*visit)(int file, const sp_stack_frame *frame);
    int file, count;
    bool is_past_handler, was_visited;
    sp_stack_frame frame;
} walk;

static void ignore_error(void *user, const char *message, int cause)
{
    (void)user, (void)message, (void)cause;
}

/// Called for each function that was inlined there, too.
static int take_source_line(void *user, uintptr_t address, const char *source, int line, const char *function)
{
    (void)address;
    walk *w = user;
    if (function) {
        w->visit(w->file, &(sp_stack_frame){function, source, line, w->frame.module, w->frame.offset});
        w->was_visited = true;
    }
    return 0;
}

static void take_symbol(void *user, uintptr_t address, const char *name, uintptr_t start, uintptr_t size)
{
    (void)address, (void)start, (void)size;
    ((walk *)user)->frame.function = name;
}

static int take_frame(void *user, uintptr_t address)
{
    walk *w = user;
    if (!w->is_past_handler) {
        w->is_past_handler = trap.handler_return - address <= 1; // A caller is given as the byte before its return.
        return 0;
    }
    Dl_info module = {0};
    if (!dladdr((void *)address, &module) && address == UINTPTR_MAX) { // NOLINT(performance-no-int-to-ptr)
        return 1;
    }
    w->frame = (sp_stack_frame){.module = module.dli_fname, .offset = address - (uintptr_t)module.dli_fbase};
    w->was_visited = false;
    backtrace_pcinfo(trap.symbols, address, take_source_line, ignore_error, w);
    if (!w->was_visited) {
        backtrace_syminfo(trap.symbols, address, take_symbol, ignore_error, w);
        w->visit(w->file, &w->frame);
    }
    return ++w->count == MOST_FRAMES;
}

// libbacktrace maps its own memory, and so works whatever has become of the heap.
void sp_crash_walk_stack(void (*visit)(int file, const sp_stack_frame *frame), int file)
{
    trap.symbols = backtrace_create_state(NULL, false, ignore_error, NULL);
    if (trap.symbols) {
        backtrace_simple(trap.symbols, 0, take_frame, ignore_error, &(walk){visit, file});
    }
}

void sp_crash_launch(const char *const *arguments)
{
    if (_Fork() != 0) {
        return;
    }
    // Whoever reads our output must see it end with us.
    int nothing = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(nothing, stream);
    }
    execv(arguments[0], (char *const *)arguments);
    _exit(1);
}
