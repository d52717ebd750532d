/// Reporting failures through an sp_error.
#pragma once

#include <sprawl/base.h>

/// Fills in `err`, which may be NULL. Use sp_fail, which also gives the `false` to return.
void sp_error_set(sp_error *err, sp_status status, const char *format, ...) SP_PRINTF(3, 4);

static inline bool sp_failure(void)
{
    return false;
}

/// `return sp_fail(err, SP_ERR_RANGE, "radius is %g; it must be above 0", radius);`
/// A macro, so that the compiler and the analyser can see that the result is false.
#define sp_fail(...) (sp_error_set(__VA_ARGS__), sp_failure())

/// Puts context in front of the message as the failure travels up. Returns false.
bool sp_error_prefix(sp_error *err, const char *format, ...) SP_PRINTF(2, 3);

/// Puts "path:line: " in front of the message, or "path: " where no line is known. Returns false.
bool sp_error_in_file(sp_error *err, const char *path);
