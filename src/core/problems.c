#include "core/problems.h"

#include "core/log.h"
#include "core/memory.h"
#include "core/text.h"

enum {
    MAX_LISTED = 200, // Of each severity, so that warnings never crowd out an error.
    MAX_LOGGED = 10,
};

SP_PRINTF(3, 0) static void add(sp_problems *problems, bool is_error, const char *format, va_list arguments)
{
    if (!problems) {
        return;
    }
    size_t *count = is_error ? &problems->error_count : &problems->warning_count;
    if (++*count <= MAX_LISTED) {
        sp_text message = {0};
        sp_text_vprintf(&message, format, arguments);
        sp_make_printable(message.chars);
        sp_array_push(&problems->listed, (sp_problem){is_error, message.chars});
    }
}

void sp_problems_error(sp_problems *problems, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(problems, true, format, arguments);
    va_end(arguments);
}

void sp_problems_warn(sp_problems *problems, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(problems, false, format, arguments);
    va_end(arguments);
}

void sp_problems_log(const sp_problems *problems, const char *module)
{
    for (size_t i = 0; i < problems->listed.count && i < MAX_LOGGED; i++) {
        sp_log_warn(module, "%s", problems->listed.items[i].message);
    }
    size_t total = problems->error_count + problems->warning_count;
    if (total > MAX_LOGGED) {
        sp_log_warn(module, "and %zu more; 'sprawl check' lists them", total - MAX_LOGGED);
    }
}

void sp_problems_deinit(sp_problems *problems)
{
    SP_EACH (sp_problem, problem, &problems->listed) {
        free(problem->message);
    }
    sp_array_deinit(&problems->listed);
    *problems = (sp_problems){0};
}
