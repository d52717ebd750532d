/// Building and comparing text.
#pragma once

#include <sprawl/base.h>

#include <stdarg.h>

/// Text that grows. A zeroed one is empty; `chars` ends in a NUL once anything has been appended.
typedef struct sp_text {
    char *chars;
    size_t length, capacity;
} sp_text;

void sp_text_append_bytes(sp_text *text, const void *bytes, size_t size);
void sp_text_append(sp_text *text, const char *more);
void sp_text_printf(sp_text *text, const char *format, ...) SP_PRINTF(2, 3);
void sp_text_vprintf(sp_text *text, const char *format, va_list arguments) SP_PRINTF(2, 0);

/// Appends the shortest decimal that reads back as exactly this number.
void sp_text_append_number(sp_text *text, double number);

void sp_text_clear(sp_text *text);
void sp_text_deinit(sp_text *text);

/// Formats into a new string, which the caller frees.
char *sp_format(const char *format, ...) SP_PRINTF(1, 2);

/// Strings in components may be NULL, which means the same as "".
static inline const char *sp_or_empty(const char *text)
{
    return text ? text : "";
}

static inline bool sp_is_empty(const char *text)
{
    return !text || text[0] == '\0';
}

/// Compares without regard to ASCII letter case, whatever the locale.
bool sp_same_name(const char *a, const char *b);

/// Up to 64 ASCII letters, digits and underscores, not starting with a digit: safe as a name in any language or path.
bool sp_is_identifier(const char *text);

/// Tells whether `typed` looks like a slip of the fingers for `name`.
bool sp_is_misspelling(const char *typed, const char *name);

/// Replaces control characters other than newlines and tabs, so that users' text cannot drive a terminal.
void sp_make_printable(char *text);
