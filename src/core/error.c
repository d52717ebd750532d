#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void sp_error_set(sp_error *err, sp_status status, const char *format, ...)
{
    if (!err) {
        return;
    }
    err->status = status;
    err->line = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

bool sp_error_prefix(sp_error *err, const char *format, ...)
{
    if (!err) {
        return false;
    }
    // Context gets half the room at most, so that a long path cannot push the cause out.
    char prefix[sizeof err->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);

    size_t length = strlen(prefix);
    size_t kept = strnlen(err->message, sizeof err->message - length - 1);
    memmove(err->message + length, err->message, kept);
    memcpy(err->message, prefix, length);
    err->message[length + kept] = '\0';
    return false;
}

bool sp_error_in_file(sp_error *err, const char *path)
{
    if (err && err->line > 0) {
        return sp_error_prefix(err, "%s:%u: ", path, err->line);
    }
    return sp_error_prefix(err, "%s: ", path);
}
