#include "reflect/json.h"

#include "core/file.h"
#include "reflect/json_scan.h"

#include <jansson.h>
#include <string.h>

/// jansson keeps no positions, so a cursor follows the text, token by token, while its tree is copied.
typedef struct converter {
    const char *at, *end;
    uint32_t line;
    sp_arena *arena;
    sp_error *err;
} converter;

static bool is_between_tokens(char letter)
{
    return (unsigned char)letter <= ' ' || letter == ',' || letter == ':' || letter == ']' || letter == '}';
}

/// Passes the next key, scalar or opening bracket, and returns its line. The text is known to be well formed.
static uint32_t pass_token(converter *c)
{
    for (; c->at < c->end && is_between_tokens(*c->at); c->at++) {
        c->line += *c->at == '\n';
    }
    char first = *c->at++;
    if (first == '"') {
        while (*c->at != '"') {
            c->at += *c->at == '\\' ? 2 : 1;
        }
        c->at++;
    } else if (first != '[' && first != '{') {
        while (c->at < c->end && !is_between_tokens(*c->at)) {
            c->at++;
        }
    }
    return c->line;
}

static bool fail_too_deep(sp_error *err, uint32_t line)
{
    sp_error_set(err, SP_ERR_LIMIT, "lists and objects are nested too deep; the limit is %d levels", SP_JSON_MAX_DEPTH);
    if (err) {
        err->line = line;
    }
    return false;
}

static bool convert(converter *c, json_t *json, int depth, sp_value *value);

static bool convert_children(converter *c, json_t *json, int depth, sp_value *value)
{
    if (depth >= SP_JSON_MAX_DEPTH) {
        return fail_too_deep(c->err, value->line);
    }
    bool is_table = json_is_object(json);
    value->kind = is_table ? SP_VALUE_TABLE : SP_VALUE_LIST;
    value->count = value->capacity = (uint32_t)(is_table ? json_object_size(json) : json_array_size(json));
    value->items = sp_arena_alloc(c->arena, value->count * sizeof *value->items);
    void *member = json_object_iter(json);
    for (uint32_t i = 0; i < value->count; i++) {
        json_t *child = is_table ? json_object_iter_value(member) : json_array_get(json, i);
        if (is_table) {
            pass_token(c);
            value->items[i].key = sp_arena_strdup(c->arena, json_object_iter_key(member));
            member = json_object_iter_next(json, member);
        }
        if (!convert(c, child, depth + 1, &value->items[i])) {
            return false;
        }
    }
    return true;
}

static bool convert(converter *c, json_t *json, int depth, sp_value *value)
{
    value->line = pass_token(c);
    switch (json_typeof(json)) {
    case JSON_OBJECT:
    case JSON_ARRAY:
        return convert_children(c, json, depth, value);
    case JSON_STRING:
        value->kind = SP_VALUE_TEXT;
        value->text = sp_arena_strndup(c->arena, json_string_value(json), json_string_length(json));
        break;
    case JSON_INTEGER:
        value->kind = SP_VALUE_INT;
        value->integer = json_integer_value(json);
        break;
    case JSON_REAL:
        value->kind = SP_VALUE_NUMBER;
        value->number = json_real_value(json);
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        value->kind = SP_VALUE_BOOL;
        value->boolean = json_is_true(json);
        break;
    case JSON_NULL:
        break;
    }
    return true;
}

/// Names the habits from other languages that JSON does not allow; jansson only says which token surprised it.
static const char *advice(const char *text, size_t length, const json_error_t *cause)
{
    size_t at = cause->position > 0 && (size_t)cause->position <= length ? (size_t)cause->position - 1 : 0;
    size_t before = at;
    while (before > 0 && (unsigned char)text[before - 1] <= ' ') {
        before--;
    }
    if ((text[at] == ']' || text[at] == '}') && before > 0 && text[before - 1] == ',') {
        return "; JSON allows no comma after the last item";
    }
    if (text[at] == '/' || text[at] == '#') {
        return "; JSON has no comments";
    }
    if (text[at] == '\'' || strstr(cause->text, "\xE2\x80\x9C") || strstr(cause->text, "\xE2\x80\x9D")) {
        return "; text goes in straight double quotes";
    }
    if (strstr(cause->text, "invalid escape")) {
        return "; write a path with / or with \\\\";
    }
    return strstr(cause->text, "end of file expected") || !strstr(cause->text, "end of") ? "" : "; is it cut short?";
}

static bool fail_to_parse(const char *text, size_t length, const json_error_t *cause, sp_error *err)
{
    uint32_t line = cause->line > 0 ? (uint32_t)cause->line : 1;
    if (json_error_code(cause) == json_error_stack_overflow) {
        return fail_too_deep(err, line);
    }
    bool has_nul = json_error_code(cause) == json_error_null_character; // jansson's words name a flag of its own.
    sp_error_set(err, SP_ERR_SYNTAX, "not valid JSON at column %d: %s%s", cause->column,
                 has_nul ? "text cannot hold \\u0000" : cause->text, advice(text, length, cause));
    if (err) {
        err->line = line;
    }
    return false;
}

static bool is_blank(const char *text, size_t length)
{
    while (length > 0 && (unsigned char)text[length - 1] <= ' ') {
        length--;
    }
    return length == 0;
}

bool sp_json_parse_carefully(const char *text, size_t length, sp_arena *arena, sp_value *root, sp_error *err)
{
    if (is_blank(text, length)) {
        sp_error_set(err, SP_ERR_SYNTAX, "it is empty; JSON was expected");
        if (err) {
            err->line = 1;
        }
        return false;
    }
    json_error_t cause;
    json_t *json = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause);
    if (!json) {
        return fail_to_parse(text, length, &cause, err);
    }
    converter c = {.at = text, .end = text + length, .line = 1, .arena = arena, .err = err};
    *root = SP_NIL;
    bool ok = convert(&c, json, 0, root);
    json_decref(json);
    return ok;
}

bool sp_json_parse(const char *text, size_t length, sp_arena *arena, sp_value *root, sp_error *err)
{
    return sp_json_scan(text, length, arena, root) || sp_json_parse_carefully(text, length, arena, root, err);
}

bool sp_json_load(const char *path, sp_arena *arena, sp_value *root, sp_error *err)
{
    sp_text text = {0};
    bool ok = sp_file_read_text(path, SP_JSON_MAX_SIZE, &text, err) &&
              (sp_json_parse(text.chars, text.length, arena, root, err) || sp_error_in_file(err, path));
    sp_text_deinit(&text);
    return ok;
}
