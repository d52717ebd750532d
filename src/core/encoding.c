#include "core/encoding.h"

#include <string.h>

typedef struct encoding {
    size_t unit_size;
    bool big_endian;
} encoding;

/// Our formats start with an ASCII character, so its zero bytes give the encoding away even without a mark.
static encoding detect(const unsigned char *bytes, size_t size)
{
    if (size >= 4 && bytes[0] == 0 && bytes[1] == 0 && bytes[3] != 0) {
        return (encoding){4, true};
    }
    if (size >= 4 && bytes[0] != 0 && bytes[2] == 0 && bytes[3] == 0) {
        return (encoding){4, false};
    }
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0))) {
        return (encoding){2, true};
    }
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0))) {
        return (encoding){2, false};
    }
    return (encoding){1, false};
}

static uint32_t read_unit(const unsigned char *bytes, encoding form)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < form.unit_size; i++) {
        unit = unit << 8 | bytes[form.big_endian ? i : form.unit_size - 1 - i];
    }
    return unit;
}

static bool is_character(uint32_t code)
{
    return code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

static size_t utf8_size(uint32_t code)
{
    return 1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
}

static void append_utf8(sp_text *text, uint32_t code)
{
    static const unsigned char lead_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
    unsigned char bytes[4];
    size_t size = utf8_size(code);
    for (size_t i = size - 1; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (unsigned char)(lead_marks[size] | code);
    sp_text_append_bytes(text, bytes, size);
}

static bool convert_wide(sp_text *text, encoding form, sp_error *err)
{
    const unsigned char *bytes = (const unsigned char *)text->chars;
    sp_text narrow = {0};
    size_t at = 0;
    for (; at + form.unit_size <= text->length; at += form.unit_size) {
        uint32_t code = read_unit(bytes + at, form);
        if (form.unit_size == 2 && code >> 10 == 0x36 && at + 4 <= text->length) {
            uint32_t low = read_unit(bytes + at + 2, form);
            code = low >> 10 == 0x37 ? 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF)) : 0;
            at += 2;
        }
        if (!is_character(code)) {
            break;
        }
        append_utf8(&narrow, code);
    }
    if (at != text->length) {
        sp_text_deinit(&narrow);
        return sp_fail(err, SP_ERR_SYNTAX, "it starts as UTF-%zu text, but is cut short or broken at byte %zu",
                       form.unit_size * 8, at);
    }
    sp_text_deinit(text);
    *text = narrow;
    return true;
}

/// The size of the multi-byte character at the start of `bytes`, or 0 if it is malformed.
static size_t multibyte_size(const unsigned char *bytes, size_t available)
{
    size_t size = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > available) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return is_character(code) && utf8_size(code) == size ? size : 0;
}

size_t sp_utf8_valid_length(const char *bytes, size_t size)
{
    const unsigned char *units = (const unsigned char *)bytes;
    size_t at = 0;
    while (at < size) {
        size_t step = units[at] != 0 && units[at] < 0x80 ? 1 : multibyte_size(units + at, size - at);
        if (step == 0) {
            break;
        }
        at += step;
    }
    return at;
}

static bool check_utf8(const sp_text *text, sp_error *err)
{
    size_t valid = sp_utf8_valid_length(text->chars, text->length);
    if (valid == text->length) {
        return true;
    }
    sp_error_set(err, SP_ERR_SYNTAX, "byte 0x%02X is not UTF-8 text; save the file as UTF-8",
                 (unsigned char)text->chars[valid]);
    if (err) {
        err->line = 1;
        for (size_t i = 0; i < valid; i++) {
            err->line += text->chars[i] == '\n';
        }
    }
    return false;
}

bool sp_text_to_utf8(sp_text *text, sp_error *err)
{
    encoding form = detect((const unsigned char *)text->chars, text->length);
    if (form.unit_size > 1 && !convert_wide(text, form, err)) {
        return false;
    }
    while (text->length >= 3 && memcmp(text->chars, "\xEF\xBB\xBF", 3) == 0) {
        text->length -= 3;
        memmove(text->chars, text->chars + 3, text->length + 1);
    }
    return check_utf8(text, err);
}

uint32_t sp_utf8_next(const char *text, size_t *at)
{
    const unsigned char *bytes = (const unsigned char *)text + *at;
    size_t wanted = 1U + (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = wanted == 1 ? bytes[0] : bytes[0] & (0x7fU >> wanted);
    size_t length = 1;
    for (; length < wanted && (bytes[length] & 0xc0) == 0x80; length++) {
        character = character << 6 | (bytes[length] & 0x3fU);
    }
    *at += length;
    return sp_utf8_valid_length((const char *)bytes, length) == length ? character : SP_REPLACEMENT_CHARACTER;
}

char *sp_utf8_mended(const char *text)
{
    sp_text mended = {0};
    sp_text_append(&mended, "");
    for (size_t at = 0; text[at] != '\0';) {
        size_t start = at;
        if (sp_utf8_next(text, &at) == SP_REPLACEMENT_CHARACTER) {
            sp_text_append(&mended, "\xef\xbf\xbd");
        } else {
            sp_text_append_bytes(&mended, text + start, at - start);
        }
    }
    return mended.chars;
}
