// Changing a part of a definition, in the manner of what stands around it.
#include "editor/pipeline/definition.h"

#include "reflect/json.h"

#include <stdlib.h>
#include <string.h>

static void append_string(sp_text *out, const char *text)
{
    static const char specials[] = "\n\r\t\\\"";
    sp_text_append(out, "\"");
    for (; *text; text++) {
        const char *special = strchr(specials, *text);
        if (special) {
            sp_text_printf(out, "\\%c", "nrt\\\""[special - specials]);
        } else {
            sp_text_append_bytes(out, text, 1);
        }
    }
    sp_text_append(out, "\"");
}

static void append_value(sp_text *out, const sp_value *value, bool is_json)
{
    if (!is_json && value->kind == SP_VALUE_TEXT) {
        append_string(out, value->text);
    } else if (is_json || !sp_value_has_children(value)) {
        sp_json_append_line(out, value);
    } else {
        sp_text_append(out, "{");
        for (uint32_t i = 0; i < value->count; i++) {
            const char *key = value->kind == SP_VALUE_TABLE ? value->items[i].key : NULL;
            sp_text_printf(out, "%s %s%s", i > 0 ? "," : "", sp_or_empty(key), key ? " = " : "");
            append_value(out, &value->items[i], false);
        }
        sp_text_append(out, value->count > 0 ? " }" : "}");
    }
}

static void insert(sp_code_text *text, size_t place, const char *words)
{
    sp_code_replace(text, (sp_code_span){place, place}, words);
}

static size_t end_of(const sp_written *entry)
{
    return entry->separator_end ? entry->separator_end : entry->span.end;
}

/// Whether only blanks, and perhaps a comment that ends with the line, follow the place.
static bool ends_line(const sp_code_text *text, size_t place)
{
    const char *rest = text->bytes.chars + place + strspn(text->bytes.chars + place, " \t");
    return strcspn(rest, "\r\n") == 0 || (strncmp(rest, "--", 2) == 0 && rest[2] != '[');
}

static void add_first(const sp_definition *definition, sp_code_text *text, const sp_written *table, const char *entry)
{
    size_t line = sp_code_line_of(text, table->span.start);
    char *indent =
        sp_code_copy(text, (sp_code_span){text->starts.items[line], sp_code_indent_end(text, table->span.start)});
    bool closes_here = sp_code_line_of(text, table->span.end - 1) == line;
    char *words =
        sp_format("%s%s%s%s%s%s%s", text->newline, indent, text->indent, entry, definition->is_json ? "" : ",",
                  closes_here ? text->newline : "", closes_here ? indent : "");
    insert(text, ends_line(text, table->span.start + 1) ? sp_code_line(text, line).end : table->span.start + 1, words);
    free(words);
    free(indent);
}

static void add_last(const sp_definition *definition, sp_code_text *text, const sp_written *table, const char *entry)
{
    const sp_written *last = table->first;
    while (last->next) {
        last = last->next;
    }
    bool are_statements =
        definition->is_bare && table == definition->root && last != table->first && !table->first->separator_end;
    bool has_own_line = sp_code_indent_end(text, last->start) == last->start && ends_line(text, end_of(last));
    char *indent =
        sp_code_copy(text, (sp_code_span){text->starts.items[sp_code_line_of(text, last->start)], last->start});
    char *words = sp_format("%s%s%s%s", has_own_line ? text->newline : " ", has_own_line ? indent : "", entry,
                            last->separator_end && !are_statements ? "," : "");
    insert(text, has_own_line ? sp_code_line(text, sp_code_line_of(text, end_of(last))).end : end_of(last), words);
    if (!last->separator_end && !are_statements) {
        insert(text, last->span.end, ",");
    }
    free(words);
    free(indent);
}

void sp_definition_set(const sp_definition *definition, sp_code_text *text, const sp_written *table, const char *key,
                       const sp_value *value)
{
    const sp_written *old = key ? sp_written_find(table, key) : NULL;
    if (!value) {
        if (old) {
            sp_definition_remove(text, table, old);
        }
        return;
    }
    sp_text words = {0};
    if (key && !old) {
        sp_text_printf(&words, definition->is_json ? "\"%s\": " : "%s = ", key);
    }
    append_value(&words, value, definition->is_json);
    if (old) {
        sp_code_replace(text, old->span, words.chars);
    } else {
        (table->first ? add_last : add_first)(definition, text, table, words.chars);
    }
    sp_text_deinit(&words);
}

void sp_definition_remove(sp_code_text *text, const sp_written *table, const sp_written *entry)
{
    const char *chars = text->bytes.chars;
    size_t line = sp_code_line_of(text, entry->start);
    sp_code_span span = {entry->start, end_of(entry)};
    size_t rest = span.end + strspn(chars + span.end, " \t");
    if (sp_code_indent_end(text, entry->start) != entry->start) {
        span.start -= chars[span.start - 1] == ' ';
    } else if (line > 0 && strcspn(chars + rest, "\r\n") == 0) {
        span = (sp_code_span){sp_code_line(text, line - 1).end, rest};
    } else {
        span.end = rest;
    }
    sp_code_replace(text, span, "");
    for (const sp_written *before = table->first; before && !entry->separator_end; before = before->next) {
        if (before->next == entry && !entry->next && before->separator_end) {
            sp_code_replace(text, (sp_code_span){before->separator_end - 1, before->separator_end}, "");
        }
    }
}

void sp_definition_swap_with_next(sp_code_text *text, const sp_written *entry)
{
    char *first = sp_code_copy(text, entry->span);
    char *second = sp_code_copy(text, entry->next->span);
    sp_code_replace(text, entry->next->span, first);
    sp_code_replace(text, entry->span, second);
    free(second);
    free(first);
}
