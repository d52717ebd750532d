#include "editor/files/export_output.h"

#include "core/log.h"

#include <string.h>

enum {
    SIGNALLED = 128, ///< See core/process.h.
    KILLED = SIGNALLED + 9,
};

/// What follows either mark in the line; NULL if it has none.
static const char *after(const char *line, const char *label, const char *prefix)
{
    const char *mark = strstr(line, label) ? label : prefix;
    const char *found = strstr(line, mark);
    return found ? found + strlen(mark) : NULL;
}

static void report(const char *error, sp_text *problems)
{
    sp_log_error("EXPORT", "%s", error);
    sp_text_printf(problems, "%s\n", error);
}

static void report_silent_end(int status, const char *last_line, sp_text *problems)
{
    sp_text reason = {0};
    if (status == KILLED) {
        sp_text_append(&reason, "The exporter was killed, perhaps for lack of memory.");
    } else if (status > SIGNALLED && status < 2 * SIGNALLED) {
        sp_text_printf(&reason, "The exporter was ended by signal %d.", status - SIGNALLED);
    } else {
        sp_text_printf(&reason, "The exporter ended with status %d.", status);
    }
    if (last_line[0]) {
        sp_text_printf(&reason, " Its last line was: %s", last_line);
    }
    report(reason.chars, problems);
    sp_text_deinit(&reason);
}

const char *sp_export_output_read(const char *output, int status, sp_arena *arena, sp_text *problems)
{
    const char *line = "";
    bool has_error = false;
    for (const char *at = output; *(at += strspn(at, "\n")); at += strcspn(at, "\n")) {
        line = sp_arena_strndup(arena, at, strcspn(at, "\n"));
        const char *error = after(line, "[ERROR]", "error: ");
        const char *warning = after(line, "[WARNING]", "warning: ");
        if (error) {
            has_error = true;
            report(error, problems);
        } else if (warning) {
            sp_log_warn("EXPORT", "%s", warning);
        }
    }
    if (status != 0 && !has_error) {
        report_silent_end(status, line, problems);
    }
    return line;
}
