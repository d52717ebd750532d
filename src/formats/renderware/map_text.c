#include "formats/renderware/map_text.h"

#include "core/encoding.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ", \t\v\f"

bool sp_map_row_fail(sp_map_row *row, const char *format, ...)
{
    if (!row->failed) {
        char cause[256];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        sp_error_set(row->err, SP_ERR_SYNTAX, "in %s: %s", row->section, cause);
        if (row->err) {
            row->err->line = row->line;
        }
    }
    row->failed = true;
    return false;
}

bool sp_map_row_needs(sp_map_row *row, size_t count)
{
    return row->count >= count || sp_map_row_fail(row, "the row has %zu fields, and needs %zu", row->count, count);
}

static double read_number(sp_map_row *row, size_t field, double least, double most)
{
    if (!sp_map_row_needs(row, field + 1)) {
        return 0;
    }
    char *end = NULL;
    double number = strtod(row->fields[field], &end);
    if (end == row->fields[field] || (*end != '\0' && strcmp(end, "f") != 0) || !(number >= least && number <= most)) {
        sp_map_row_fail(row, "field %zu is \"%.40s\", and must be a number from %g to %g", field + 1,
                        row->fields[field], least, most);
        return 0;
    }
    return number;
}

float sp_map_row_number(sp_map_row *row, size_t field)
{
    return (float)read_number(row, field, -1e9, 1e9);
}

int32_t sp_map_row_integer(sp_map_row *row, size_t field)
{
    double number = read_number(row, field, INT32_MIN, UINT32_MAX); // Flags may have the top bit.
    if (number != floor(number)) {
        sp_map_row_fail(row, "field %zu is \"%.40s\", and must be a whole number", field + 1, row->fields[field]);
    }
    return (int32_t)(uint32_t)(int64_t)number;
}

/// A spreadsheet puts quotes round a field.
static char *unquoted(char *field)
{
    size_t length = strlen(field);
    if (length >= 2 && field[0] == '"' && field[length - 1] == '"') {
        field[length - 1] = '\0';
        return field + 1;
    }
    return field;
}

static void split(char *line, sp_map_row *row)
{
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    row->count = 0;
    for (char *field = strtok_r(line, SEPARATORS, &rest); field && row->count < SP_MOST_ROW_FIELDS;
         field = strtok_r(NULL, SEPARATORS, &rest)) {
        row->fields[row->count++] = unquoted(field);
    }
}

/// Comments in old files are often in a Windows code page, which is no reason to refuse them.
static char *copy_as_utf8(const void *bytes, size_t size, sp_arena *arena)
{
    sp_text text = {0};
    sp_text_append_bytes(&text, size > 0 ? bytes : "", size);
    bool is_unicode = sp_text_to_utf8(&text, NULL);
    const char *source = is_unicode ? sp_or_empty(text.chars) : bytes;
    char *copy = sp_arena_strndup(arena, source, strnlen(source, is_unicode ? text.length : size));
    sp_text_deinit(&text);
    copy[strcspn(copy, "\x1a")] = '\0'; // Where DOS ended a file.
    return copy;
}

bool sp_map_text_read(const void *bytes, size_t size, sp_arena *arena, sp_map_row_fn *take, void *context,
                      sp_error *err)
{
    sp_map_row row = {.err = err};
    for (char *line = copy_as_utf8(bytes, size, arena); *line && !row.failed;) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
        row.line++;
        split(line, &row);
        if (row.count == 1 && (sp_same_name(row.fields[0], "end") || !row.section)) {
            row.section = sp_same_name(row.fields[0], "end") ? NULL : row.fields[0];
        } else if (row.count > 0 && row.section) {
            take(context, &row);
        } else if (row.count > 0) {
            row.section = "no section";
            sp_map_row_fail(&row, "a row needs a section's name, such as inst or objs, on a line before it");
        }
        line = next;
    }
    return !row.failed;
}
