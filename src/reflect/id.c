#include "reflect/id.h"

#include "core/hash.h"

enum {
    MAX_DIGITS = 16,
    MAX_PARTS = 32,
};

sp_id sp_id_within(sp_id instance, sp_id inner)
{
    sp_id id = sp_hash_combine(sp_hash_mix(instance), inner);
    return id ? id : 1;
}

static int hex_digit(char letter)
{
    if (letter >= '0' && letter <= '9') {
        return letter - '0';
    }
    int lower = letter | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static bool read_parts(const char *text, int parts_left, sp_id *id)
{
    sp_id first = 0;
    int length = 0;
    for (; length < MAX_DIGITS && hex_digit(text[length]) >= 0; length++) {
        first = first << 4 | (sp_id)hex_digit(text[length]);
    }
    if (length > 0 && text[length] == '\0') {
        *id = first;
        return true;
    }
    if (length == 0 || text[length] != '/' || parts_left == 1 || !read_parts(text + length + 1, parts_left - 1, id)) {
        return false;
    }
    *id = sp_id_within(first, *id);
    return true;
}

bool sp_id_read(const sp_value *value, sp_id *id)
{
    if (!value || (value->kind != SP_VALUE_TEXT && value->kind != SP_VALUE_INT)) {
        return false;
    }
    if (value->line != 0 && value->redirected_id != 0) {
        *id = value->redirected_id;
        return true;
    }
    if (value->kind == SP_VALUE_TEXT) {
        return read_parts(value->text, MAX_PARTS, id);
    }
    if (value->integer >= 0) {
        *id = (sp_id)value->integer;
    }
    return value->integer >= 0;
}
