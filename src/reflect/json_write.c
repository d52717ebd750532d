// jansson's writer gives 0.1 as 0.10000000000000001 and puts each number of a vector on its own line,
// which makes a scene unfit to read or to merge.
#include "reflect/json.h"

#include "core/file.h"

#include <inttypes.h>
#include <string.h>

enum {
    LINE_WIDTH = 120,
};

static void append_string(sp_text *text, const char *string)
{
    sp_text_append(text, "\"");
    while (*string) {
        size_t plain = 0;
        while ((unsigned char)string[plain] >= ' ' && string[plain] != '"' && string[plain] != '\\') {
            plain++;
        }
        sp_text_append_bytes(text, string, plain);
        string += plain;
        if (*string == '"' || *string == '\\') {
            sp_text_printf(text, "\\%c", *string++);
        } else if (*string == '\n' || *string == '\t') {
            sp_text_append(text, *string++ == '\n' ? "\\n" : "\\t");
        } else if (*string) {
            sp_text_printf(text, "\\u%04x", (unsigned)*string++);
        }
    }
    sp_text_append(text, "\"");
}

static void append_key(sp_text *text, const sp_value *parent, const sp_value *child)
{
    if (parent->kind == SP_VALUE_TABLE) {
        append_string(text, child->key);
        sp_text_append(text, ": ");
    }
}

static void append_children_on_line(sp_text *text, const sp_value *value)
{
    sp_text_append(text, value->kind == SP_VALUE_TABLE ? "{" : "[");
    for (uint32_t i = 0; i < value->count; i++) {
        sp_text_append(text, i > 0 ? ", " : "");
        append_key(text, value, &value->items[i]);
        sp_json_append_line(text, &value->items[i]);
    }
    sp_text_append(text, value->kind == SP_VALUE_TABLE ? "}" : "]");
}

void sp_json_append_line(sp_text *text, const sp_value *value)
{
    if (sp_value_has_children(value)) {
        append_children_on_line(text, value);
    } else if (value->kind == SP_VALUE_TEXT) {
        append_string(text, value->text);
    } else if (value->kind == SP_VALUE_BOOL) {
        sp_text_append(text, value->boolean ? "true" : "false");
    } else if (value->kind == SP_VALUE_INT) {
        sp_text_printf(text, "%" PRId64, value->integer);
    } else if (value->kind == SP_VALUE_NUMBER && isfinite(value->number)) {
        sp_text_append_number(text, value->number);
    } else {
        sp_text_append(text, "null");
    }
}

static bool holds_table(const sp_value *value)
{
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        if (value->items[i].kind == SP_VALUE_TABLE || holds_table(&value->items[i])) {
            return true;
        }
    }
    return false;
}

static bool append_if_it_fits(sp_text *text, const sp_value *value, size_t line_start)
{
    size_t start = text->length;
    sp_json_append_line(text, value);
    if (text->length - line_start < LINE_WIDTH) {
        return true;
    }
    text->length = start;
    return false;
}

static void append_indented(sp_text *text, const sp_value *value, int depth, size_t line_start)
{
    if (!sp_value_has_children(value) || value->count == 0) {
        sp_json_append_line(text, value);
        return;
    }
    if (depth > 0 && !holds_table(value) && append_if_it_fits(text, value, line_start)) {
        return;
    }
    sp_text_append(text, value->kind == SP_VALUE_TABLE ? "{\n" : "[\n");
    for (uint32_t i = 0; i < value->count; i++) {
        size_t start = text->length;
        sp_text_printf(text, "%*s", 2 * depth + 2, "");
        append_key(text, value, &value->items[i]);
        append_indented(text, &value->items[i], depth + 1, start);
        sp_text_append(text, i + 1 < value->count ? ",\n" : "\n");
    }
    sp_text_printf(text, "%*s%s", 2 * depth, "", value->kind == SP_VALUE_TABLE ? "}" : "]");
}

void sp_json_append_file(sp_text *text, const sp_value *value)
{
    append_indented(text, value, 0, text->length);
    sp_text_append(text, "\n");
}

bool sp_json_save(const char *path, const sp_value *value, sp_error *err)
{
    sp_text text = {0};
    sp_json_append_file(&text, value);
    bool ok = sp_file_write(path, text.chars, text.length, err);
    sp_text_deinit(&text);
    return ok;
}
