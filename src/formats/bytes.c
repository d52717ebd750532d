#include "formats/bytes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie in a file");

sp_bytes sp_bytes_open(sp_byte_file *file, const void *bytes, size_t size, sp_arena *arena, sp_error *err)
{
    const uint8_t *start = bytes ? bytes : (const uint8_t *)"";
    *file = (sp_byte_file){start, arena, err};
    return (sp_bytes){file, start, start + (bytes ? size : 0)};
}

SP_PRINTF(3, 0) static void fail_as(const sp_bytes *bytes, sp_status status, const char *format, va_list arguments)
{
    if (!bytes->file->failed) {
        char cause[256];
        vsnprintf(cause, sizeof cause, format, arguments);
        sp_error_set(bytes->file->err, status, "at byte %td: %s", bytes->at - bytes->file->start, cause);
        bytes->file->failed = true;
    }
}

bool sp_bytes_fail(const sp_bytes *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail_as(bytes, SP_ERR_SYNTAX, format, arguments);
    va_end(arguments);
    return false;
}

bool sp_bytes_refuse(const sp_bytes *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail_as(bytes, SP_ERR_UNSUPPORTED, format, arguments);
    va_end(arguments);
    return false;
}

sp_bytes sp_bytes_take(sp_bytes *bytes, size_t size, const char *what)
{
    if (size > sp_bytes_left(bytes)) {
        sp_bytes_fail(bytes, "%s needs %zu bytes, and only %zu are left; the file may be cut short", what, size,
                      sp_bytes_left(bytes));
        size = 0;
    }
    bytes->at += size;
    return (sp_bytes){bytes->file, bytes->at - size, bytes->at};
}

sp_bytes sp_bytes_from(const sp_bytes *bytes, size_t offset, const char *what)
{
    if (offset > sp_bytes_left(bytes)) {
        sp_bytes_fail(bytes, "the offset of %s is %zu, which is beyond the end", what, offset);
        offset = 0;
    }
    return (sp_bytes){bytes->file, bytes->at + offset, bytes->end};
}

void sp_bytes_read(sp_bytes *bytes, void *into, size_t size)
{
    sp_bytes field = sp_bytes_take(bytes, size, "a field");
    if (sp_bytes_ok(bytes)) {
        memcpy(into, field.at, size);
    } else {
        memset(into, 0, size);
    }
}

#define DEFINE_READER(name, type)                                                                                      \
    type name(sp_bytes *bytes)                                                                                         \
    {                                                                                                                  \
        type value;                                                                                                    \
        sp_bytes_read(bytes, &value, sizeof value);                                                                    \
        return value;                                                                                                  \
    }

DEFINE_READER(sp_bytes_u8, uint8_t)
DEFINE_READER(sp_bytes_u16, uint16_t)
DEFINE_READER(sp_bytes_i16, int16_t)
DEFINE_READER(sp_bytes_u32, uint32_t)
DEFINE_READER(sp_bytes_i32, int32_t)
DEFINE_READER(sp_bytes_f32, float)

const char *sp_bytes_name(sp_bytes *bytes, size_t size)
{
    sp_bytes field = sp_bytes_take(bytes, size, "a name");
    const char *name = (const char *)field.at;
    return sp_arena_strndup(bytes->file->arena, name, strnlen(name, sp_bytes_left(&field)));
}

size_t sp_bytes_check_count(const sp_bytes *bytes, uint64_t count, size_t least_size, const char *what)
{
    if (count > sp_bytes_left(bytes) / least_size) {
        sp_bytes_fail(bytes, "%" PRIu64 " %s do not fit in the %zu bytes that are left", count, what,
                      sp_bytes_left(bytes));
        return 0;
    }
    return (size_t)count;
}

void *sp_bytes_allocate(const sp_bytes *bytes, size_t count, size_t size)
{
    return sp_arena_alloc(bytes->file->arena, (count > 0 ? count : 1) * size);
}

void *sp_bytes_copy(sp_bytes *bytes, uint64_t count, size_t size, const char *what)
{
    size_t fitting = sp_bytes_check_count(bytes, count, size, what);
    if (!sp_bytes_ok(bytes)) {
        return NULL;
    }
    void *copy = sp_bytes_allocate(bytes, fitting, size);
    sp_bytes_read(bytes, copy, fitting * size);
    return copy;
}

void sp_put_bytes(sp_text *out, const void *bytes, size_t size)
{
    static const char zeroes[64] = {0};
    for (size_t done = 0; !bytes && done < size; done += sizeof zeroes) {
        sp_text_append_bytes(out, zeroes, size - done < sizeof zeroes ? size - done : sizeof zeroes);
    }
    if (bytes) {
        sp_text_append_bytes(out, bytes, size);
    }
}

void sp_put_u8(sp_text *out, uint8_t value)
{
    sp_put_bytes(out, &value, sizeof value);
}

void sp_put_u16(sp_text *out, uint16_t value)
{
    sp_put_bytes(out, &value, sizeof value);
}

void sp_put_u32(sp_text *out, uint32_t value)
{
    sp_put_bytes(out, &value, sizeof value);
}

void sp_put_f32(sp_text *out, float value)
{
    sp_put_bytes(out, &value, sizeof value);
}

void sp_put_name(sp_text *out, const char *name, size_t size)
{
    size_t length = strnlen(sp_or_empty(name), size - 1);
    sp_put_bytes(out, sp_or_empty(name), length);
    sp_put_bytes(out, NULL, size - length);
}

void sp_put_u32_at(sp_text *out, size_t offset, uint32_t value)
{
    memcpy(out->chars + offset, &value, sizeof value);
}
