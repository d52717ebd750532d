// Reads JSON straight into an arena. Rare tokens (escapes, long numbers) are left to jansson, one at a time.
#include "reflect/json_scan.h"

#include "core/array.h"
#include "core/encoding.h"
#include "core/hash.h"
#include "core/map.h"

enum {
    MAX_EXACT_DIGITS = 15, // A double holds these and their power of ten exactly, so one division rounds rightly.
    FEW_KEYS = 12,
};

typedef struct scanner {
    const char *at, *end;
    uint32_t line;
    sp_arena *arena;
    SP_ARRAY(sp_value) pending; ///< The children of the containers that are open.
} scanner;

static char peek(const scanner *s)
{
    return *(s->at < s->end ? s->at : "");
}

/// Returns the letter after the space.
static char skip_space(scanner *s)
{
    for (const char *at = s->at; at < s->end; at++) {
        if (*at == '\n') {
            s->line++;
        } else if (*at != ' ' && *at != '\t' && *at != '\r') {
            s->at = at;
            return *at;
        }
    }
    s->at = s->end;
    return 0;
}

static bool delegate(scanner *s, const char *start, sp_value *value)
{
    return sp_json_parse_carefully(start, (size_t)(s->at - start), s->arena, value, NULL);
}

static bool scan_text(scanner *s, sp_value *value)
{
    const char *start = s->at;
    const char *at = start + 1;
    bool is_plain = true;
    unsigned char all_bits = 0;
    for (; at < s->end && *at != '"'; at++) {
        all_bits |= (unsigned char)*at;
        if (*at == '\\' || (unsigned char)*at < ' ') {
            is_plain = false;
            at += *at == '\\' && at + 1 < s->end;
        }
    }
    if (at == s->end) {
        return false;
    }
    s->at = at + 1;
    size_t length = (size_t)(at - start) - 1;
    if (!is_plain) {
        return delegate(s, start, value);
    }
    *value = sp_value_text(sp_arena_strndup(s->arena, start + 1, length));
    return all_bits < 0x80 || sp_utf8_valid_length(start + 1, length) == length;
}

static int scan_digits(scanner *s, uint64_t *digits)
{
    int count = 0;
    for (; peek(s) >= '0' && peek(s) <= '9'; s->at++, count++) {
        *digits = *digits * 10 + (uint64_t)(*s->at - '0');
    }
    return count;
}

static bool scan_number(scanner *s, sp_value *value)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const char *start = s->at;
    bool is_negative = peek(s) == '-';
    s->at += is_negative;
    bool starts_with_zero = peek(s) == '0';
    uint64_t digits = 0;
    int whole = scan_digits(s, &digits);
    bool has_point = peek(s) == '.';
    s->at += has_point;
    int fraction = scan_digits(s, &digits);
    if (whole == 0 || (starts_with_zero && whole > 1) || (has_point && fraction == 0)) {
        return false;
    }
    if (peek(s) == 'e' || peek(s) == 'E') {
        s->at++;
        s->at += peek(s) == '-' || peek(s) == '+';
        scan_digits(s, &digits);
        return delegate(s, start, value);
    }
    if (whole + fraction > MAX_EXACT_DIGITS) {
        return delegate(s, start, value);
    }
    double size = (double)digits / powers[fraction];
    *value = has_point ? sp_value_number(is_negative ? -size : size)
                       : sp_value_int(is_negative ? -(int64_t)digits : (int64_t)digits);
    return true;
}

static bool scan_word(scanner *s, const char *word, sp_value meaning, sp_value *value)
{
    size_t length = strlen(word);
    if ((size_t)(s->end - s->at) < length || memcmp(s->at, word, length) != 0) {
        return false;
    }
    s->at += length;
    *value = meaning;
    return true;
}

/// Two keys that merely hash alike count too; the careful reader then decides.
static bool repeats_a_key(const sp_value *items, size_t count)
{
    if (count <= FEW_KEYS) {
        for (size_t i = 1; i < count; i++) {
            for (size_t other = 0; other < i; other++) {
                if (items[i].key[0] == items[other].key[0] && strcmp(items[i].key, items[other].key) == 0) {
                    return true;
                }
            }
        }
        return false;
    }
    sp_map seen = {0};
    for (size_t i = 0; i < count; i++) {
        sp_map_put(&seen, sp_hash_text(items[i].key) | 1, 0);
    }
    bool repeats = seen.count < count;
    sp_map_deinit(&seen);
    return repeats;
}

static bool scan_value(scanner *s, int depth, sp_value *value);

static bool scan_child(scanner *s, bool has_key, int depth)
{
    sp_value key = SP_NIL;
    if (has_key) {
        if (skip_space(s) != '"' || !scan_text(s, &key) || skip_space(s) != ':') {
            return false;
        }
        s->at++;
    }
    sp_value child = SP_NIL;
    if (!scan_value(s, depth, &child)) {
        return false;
    }
    child.key = has_key ? key.text : NULL;
    sp_array_push(&s->pending, child);
    return true;
}

static bool scan_children(scanner *s, int depth, sp_value *value)
{
    bool is_table = *s->at++ == '{';
    char closer = is_table ? '}' : ']';
    size_t first = s->pending.count;
    for (bool more = skip_space(s) != closer; more; s->at += more) {
        if (!scan_child(s, is_table, depth + 1)) {
            return false;
        }
        more = skip_space(s) == ',';
    }
    if (peek(s) != closer) {
        return false;
    }
    s->at++;
    *value = is_table ? SP_EMPTY_TABLE : SP_EMPTY_LIST;
    value->count = value->capacity = (uint32_t)(s->pending.count - first);
    value->items = sp_arena_alloc(s->arena, value->count * sizeof *value);
    if (value->count > 0) {
        memcpy(value->items, s->pending.items + first, value->count * sizeof *value);
    }
    s->pending.count = first;
    return !is_table || !repeats_a_key(value->items, value->count);
}

static bool scan_token(scanner *s, int depth, sp_value *value)
{
    switch (peek(s)) {
    case '{':
    case '[':
        return depth < SP_JSON_MAX_DEPTH && scan_children(s, depth, value);
    case '"':
        return scan_text(s, value);
    case 't':
        return scan_word(s, "true", sp_value_bool(true), value);
    case 'f':
        return scan_word(s, "false", sp_value_bool(false), value);
    case 'n':
        return scan_word(s, "null", SP_NIL, value);
    default:
        return scan_number(s, value);
    }
}

static bool scan_value(scanner *s, int depth, sp_value *value)
{
    skip_space(s);
    uint32_t line = s->line;
    bool ok = scan_token(s, depth, value);
    value->line = line;
    return ok;
}

bool sp_json_scan(const char *text, size_t length, sp_arena *arena, sp_value *root)
{
    scanner s = {.at = text, .end = text + length, .line = 1, .arena = arena};
    bool ok = length > 0 && scan_value(&s, 0, root);
    skip_space(&s);
    sp_array_deinit(&s.pending);
    return ok && s.at == s.end;
}
