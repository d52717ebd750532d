#include "core/text.h"

#include "core/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static char *make_room(sp_text *text, size_t more)
{
    size_t needed = text->length + more + 1;
    if (needed > text->capacity) {
        text->capacity = needed > text->capacity * 2 ? needed : text->capacity * 2;
        text->chars = sp_realloc(text->chars, text->capacity, 1);
    }
    return text->chars + text->length;
}

void sp_text_append_bytes(sp_text *text, const void *bytes, size_t size)
{
    char *end = make_room(text, size);
    if (size > 0) {
        memcpy(end, bytes, size);
    }
    end[size] = '\0';
    text->length += size;
}

void sp_text_append(sp_text *text, const char *more)
{
    sp_text_append_bytes(text, more, strlen(more));
}

void sp_text_vprintf(sp_text *text, const char *format, va_list arguments)
{
    char small[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(small, sizeof small, format, first_try);
    va_end(first_try);
    if (length < (int)sizeof small) {
        sp_text_append_bytes(text, small, length > 0 ? (size_t)length : 0);
        return;
    }
    vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void sp_text_printf(sp_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void sp_text_append_number(sp_text *text, double number)
{
    if (fabs(number) < 1e15 && number == floor(number)) {
        sp_text_printf(text, "%lld", (long long)number);
        return;
    }
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number) {
            break;
        }
    }
    // A program that embeds the engine may have set a locale whose decimal point is something else.
    size_t whole = strspn(digits, "-0123456789");
    size_t point = isfinite(number) ? strcspn(digits + whole, "e0123456789") : 0;
    sp_text_append_bytes(text, digits, whole);
    sp_text_append(text, point > 0 ? "." : "");
    sp_text_append(text, digits + whole + point);
}

void sp_text_clear(sp_text *text)
{
    text->length = 0;
    if (text->chars) {
        text->chars[0] = '\0';
    }
}

void sp_text_deinit(sp_text *text)
{
    free(text->chars);
    *text = (sp_text){0};
}

char *sp_format(const char *format, ...)
{
    sp_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.chars;
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sp_same_name(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

bool sp_is_identifier(const char *text)
{
    size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789");
    return length > 0 && length <= 64 && text[length] == '\0' && strspn(text, "0123456789") == 0;
}

static bool within_edits(const char *a, const char *b, int edits)
{
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    if (!*a || !*b) {
        return strnlen(*a ? a : b, 8) <= (size_t)edits;
    }
    if (edits == 0) {
        return false;
    }
    bool swapped = lower(a[0]) == lower(b[1]) && lower(a[1]) == lower(b[0]);
    return within_edits(a + 1, b + 1, edits - 1) || within_edits(a + 1, b, edits - 1) ||
           within_edits(a, b + 1, edits - 1) || (swapped && within_edits(a + 2, b + 2, edits - 1));
}

bool sp_is_misspelling(const char *typed, const char *name)
{
    return within_edits(typed, name, strlen(name) >= 8 ? 2 : 1);
}

void sp_make_printable(char *text)
{
    for (; *text; text++) {
        if (((unsigned char)*text < ' ' && *text != '\n' && *text != '\t') || *text == 0x7F) {
            *text = '?';
        }
    }
}
