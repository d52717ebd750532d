// Reading one.
#include "editor/pipeline/definition.h"

#include "editor/code/syntax.h"
#include "reflect/json.h"

#include <stdlib.h>
#include <string.h>

#define HEADER_START "--[[PIPELINE"
#define HEADER_END "PIPELINE_END]]"

enum {
    MOST_DEPTH = 16,
};

typedef struct reader {
    sp_definition *definition;
    sp_code_lexer lexer;
    sp_code_token token;
    size_t last_end;
    bool has_failed;
} reader;

static void advance(reader *r)
{
    r->last_end = r->token.end;
    do {
        r->token = sp_code_next_token(&r->lexer);
    } while (r->token.kind == SP_TOKEN_COMMENT);
}

static bool is(const reader *r, const char *words)
{
    return sp_code_token_is(r->lexer.chars, r->token, words);
}

static bool take(reader *r, const char *words)
{
    bool is_there = is(r, words);
    if (is_there) {
        advance(r);
    }
    return is_there;
}

/// Nil for a long string, or one with escapes that a form would not write back.
static sp_value string_of(const reader *r, sp_code_span span)
{
    const char *at = r->lexer.chars + span.start;
    size_t length = span.end - span.start;
    sp_value value = SP_NIL;
    if (r->definition->is_json) {
        return sp_json_parse(at, length, &r->definition->arena, &value, NULL) ? value : SP_NIL;
    }
    if (length < 2 || at[length - 1] != at[0]) {
        return SP_NIL;
    }
    static const char escapes[] = "nrt\\\"'";
    char *text = sp_arena_alloc(&r->definition->arena, length);
    for (size_t i = 1, count = 0; i + 1 < length; i++) {
        const char *escape = at[i] == '\\' ? strchr(escapes, at[i + 1]) : NULL;
        if (at[i] == '\\' && !escape) {
            return SP_NIL;
        }
        text[count++] = (char)(escape ? "\n\r\t\\\"'"[escape - escapes] : at[i]);
        i += escape != NULL;
    }
    return sp_value_text(text);
}

static sp_value literal_of(const reader *r, sp_code_token first, sp_code_span span)
{
    const char *chars = r->lexer.chars;
    if (first.end == span.end && first.kind == SP_TOKEN_STRING) {
        return string_of(r, span);
    }
    if (first.end == span.end && sp_code_token_is(chars, first, "true false")) {
        return sp_value_bool(chars[span.start] == 't');
    }
    char *end = NULL;
    double number = strtod(chars + span.start, &end);
    bool is_number = first.kind != SP_TOKEN_NAME && end == chars + span.end && isfinite(number);
    return is_number ? sp_value_number(number) : SP_NIL;
}

/// It ends at a separator or a closer of its own level, or where a name starts the next statement.
static void pass_expression(reader *r)
{
    bool follows_value = false;
    for (int depth = 0; r->token.kind != SP_TOKEN_END; advance(r)) {
        if (depth == 0 && (is(r, ", ; } ] ) end") || (follows_value && r->token.kind == SP_TOKEN_NAME))) {
            return;
        }
        depth += is(r, "{ [ ( function do if repeat") - is(r, "} ] ) end until");
        follows_value =
            (r->token.kind != SP_TOKEN_SIGN && r->token.kind != SP_TOKEN_KEYWORD) || is(r, "} ] ) end true false nil");
    }
}

static const char *read_key(reader *r)
{
    reader ahead = *r;
    bool is_bracketed = !r->definition->is_json && take(&ahead, "[");
    sp_code_token key = ahead.token;
    advance(&ahead);
    if ((is_bracketed && !take(&ahead, "]")) || !take(&ahead, r->definition->is_json ? ":" : "=") || is(&ahead, "=")) {
        return NULL;
    }
    *r = ahead;
    sp_value quoted = key.kind == SP_TOKEN_STRING ? string_of(r, (sp_code_span){key.start, key.end}) : SP_NIL;
    return quoted.kind == SP_VALUE_TEXT
               ? quoted.text
               : sp_arena_strndup(&r->definition->arena, r->lexer.chars + key.start, key.end - key.start);
}

static void read_value(reader *r, sp_written *entry, int depth);

static void read_entries(reader *r, sp_written *table, int depth)
{
    sp_arena *arena = &r->definition->arena;
    bool is_plain = true;
    table->is_table = true;
    table->value = SP_EMPTY_LIST;
    for (sp_written **link = &table->first; !r->has_failed && r->token.kind != SP_TOKEN_END && !is(r, "} ]");) {
        sp_written *entry = *link = sp_arena_alloc(arena, sizeof *entry);
        entry->start = r->token.start;
        entry->key = read_key(r);
        read_value(r, entry, depth + 1);
        entry->separator_end = take(r, ", ;") ? r->last_end : 0;
        is_plain = is_plain && entry->value.kind != SP_VALUE_NIL && !entry->key;
        sp_value_append(arena, &table->value, NULL, entry->value);
        link = &entry->next;
    }
    table->value = is_plain ? table->value : SP_NIL;
}

static void read_value(reader *r, sp_written *entry, int depth)
{
    sp_code_token first = r->token;
    if (depth < MOST_DEPTH && take(r, r->definition->is_json ? "{ [" : "{")) {
        read_entries(r, entry, depth);
        r->has_failed = r->has_failed || !take(r, "} ]");
        entry->span = (sp_code_span){first.start, r->last_end};
        return;
    }
    pass_expression(r);
    r->has_failed = r->has_failed || r->token.start == first.start;
    entry->span = (sp_code_span){first.start, r->last_end};
    entry->value = r->has_failed ? SP_NIL : literal_of(r, first, entry->span);
}

static reader reader_of(sp_definition *definition, const char *chars, size_t start, size_t end)
{
    reader r = {definition, {SP_CODE_LUA, chars, start, end}};
    advance(&r);
    return r;
}

static bool read_header(sp_definition *definition, const char *chars, sp_code_span inside, sp_written *root)
{
    sp_value json;
    definition->is_json =
        sp_json_parse(chars + inside.start, inside.end - inside.start, &definition->arena, &json, NULL);
    reader r = reader_of(definition, chars, inside.start, inside.end);
    definition->is_bare = !is(&r, "{");
    if (definition->is_bare) {
        read_entries(&r, root, 0);
    } else {
        read_value(&r, root, 0);
    }
    return !r.has_failed && sp_written_find(root, "name");
}

void sp_definition_read(sp_definition *definition, const sp_code_text *text, bool header_is_system)
{
    sp_arena_reset(&definition->arena);
    *definition = (sp_definition){.is_system = header_is_system, .arena = definition->arena};
    sp_written *root = sp_arena_alloc(&definition->arena, sizeof *root);
    const char *chars = text->bytes.chars;
    size_t start = strspn(chars, " \t\r\n");
    const char *end = strncmp(chars + start, HEADER_START, strlen(HEADER_START)) == 0
                          ? strstr(chars + start + strlen(HEADER_START), HEADER_END)
                          : NULL;
    reader r = reader_of(definition, chars, end ? (size_t)(end - chars) + strlen(HEADER_END) : 0, text->bytes.length);
    while (r.token.kind != SP_TOKEN_END && !is(&r, "RegisterComponent RegisterSystem")) {
        advance(&r);
    }
    if (r.token.kind != SP_TOKEN_END) {
        definition->is_system = is(&r, "RegisterSystem");
        advance(&r);
        take(&r, "(");
        read_value(&r, root, 0);
        definition->root = root->is_table && !r.has_failed ? root : NULL;
    } else if (end && read_header(definition, chars,
                                  (sp_code_span){start + strlen(HEADER_START), (size_t)(end - chars)}, root)) {
        definition->root = root;
    }
}

void sp_definition_deinit(sp_definition *definition)
{
    sp_arena_deinit(&definition->arena);
}

const sp_written *sp_written_find(const sp_written *table, const char *key)
{
    const sp_written *found = NULL;
    for (const sp_written *entry = table ? table->first : NULL; entry; entry = entry->next) {
        found = entry->key && strcmp(entry->key, key) == 0 ? entry : found;
    }
    return found;
}

const char *sp_written_text(const sp_written *table, const char *key)
{
    const sp_written *entry = sp_written_find(table, key);
    return entry && entry->value.kind == SP_VALUE_TEXT ? entry->value.text : "";
}

const sp_written *sp_written_at(const sp_written *table, size_t index)
{
    const sp_written *entry = table ? table->first : NULL;
    for (; entry && index > 0; index--) {
        entry = entry->next;
    }
    return entry;
}
