#include "editor/code/editing.h"

#include "core/encoding.h"
#include "core/memory.h"
#include "editor/code/syntax.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    RUN_OF_TYPING = 1,
    RUN_OF_ERASING,
};

typedef enum letter_class {
    BLANK,
    ENDING,
    WORD,
    SIGN,
} letter_class;

static letter_class class_at(const sp_code_text *text, size_t place)
{
    char letter = text->bytes.chars[place];
    if (letter == ' ' || letter == '\t') {
        return BLANK;
    }
    if (letter == '\r' || letter == '\n' || letter == '\0') {
        return ENDING;
    }
    return sp_code_is_word_letter(letter) ? WORD : SIGN;
}

static size_t pass_class(const sp_code_text *text, size_t place, letter_class wanted, bool forwards)
{
    while (wanted != ENDING && (forwards || place > 0) && class_at(text, place - !forwards) == wanted) {
        place = forwards ? place + 1 : place - 1;
    }
    return place;
}

sp_code_span sp_code_word_at(const sp_code_text *text, size_t place)
{
    letter_class own = place > 0 && class_at(text, place - 1) == WORD ? WORD : class_at(text, place);
    return (sp_code_span){pass_class(text, place, own, false), pass_class(text, place, own, true)};
}

static size_t reached(const sp_code_text *text, sp_code_reach reach, bool forwards)
{
    size_t place = text->caret;
    if (reach == SP_REACH_TEXT_END) {
        return forwards ? text->bytes.length : 0;
    }
    if (reach == SP_REACH_LINE_END) {
        sp_code_span line = sp_code_line(text, sp_code_line_of(text, place));
        size_t home = place == sp_code_indent_end(text, place) ? line.start : sp_code_indent_end(text, place);
        return forwards ? line.end : home;
    }
    if (reach == SP_REACH_WORD) {
        place = pass_class(text, place, BLANK, forwards);
        place = forwards || place > 0 ? pass_class(text, place, class_at(text, place - !forwards), forwards) : 0;
    }
    if (place != text->caret) {
        return place;
    }
    return forwards ? sp_code_after(text, place) : sp_code_before(text, place);
}

void sp_code_move(sp_code_text *text, sp_code_reach reach, bool forwards, bool selects)
{
    sp_code_span span = sp_code_selection(text);
    size_t place = reached(text, reach, forwards);
    if (!selects && reach == SP_REACH_LETTER && span.start < span.end) {
        place = forwards ? span.end : span.start;
    }
    sp_code_select(text, selects ? text->anchor : place, place);
}

void sp_code_move_by_lines(sp_code_text *text, int lines, bool selects)
{
    int column = text->wanted_column >= 0 ? text->wanted_column : sp_code_column_of(text, text->caret);
    long line = (long)sp_code_line_of(text, text->caret) + lines;
    size_t place = line < 0 ? 0 : text->bytes.length;
    if (line >= 0 && (size_t)line < text->starts.count) {
        place = sp_code_place_at(text, (size_t)line, column);
    }
    sp_code_select(text, selects ? text->anchor : place, place);
    text->wanted_column = column;
}

sp_code_span sp_code_selected_lines(const sp_code_text *text)
{
    sp_code_span span = sp_code_selection(text);
    size_t next = sp_code_line_of(text, span.end - (span.start < span.end)) + 1;
    return (sp_code_span){text->starts.items[sp_code_line_of(text, span.start)],
                          next < text->starts.count ? text->starts.items[next] : text->bytes.length};
}

static void put(sp_code_text *text, sp_code_span span, const char *with)
{
    sp_code_replace(text, span, with);
    text->caret = text->anchor = span.start + strlen(with);
}

static const char *const openers[] = {[SP_CODE_LUA] = "function do then else repeat { (", [SP_CODE_C] = "{ ("};
static const char *const closers[] = {[SP_CODE_LUA] = "end until else elseif } )", [SP_CODE_C] = "} )"};

/// Whether the line, up to the place, opens more than it closes.
static bool opens_block(sp_code_text *text, size_t line, size_t place)
{
    sp_code_lexer lexer = sp_code_line_lexer(text, line);
    lexer.end = place;
    int depth = 0;
    for (sp_code_token token; (token = sp_code_next_token(&lexer)).kind != SP_TOKEN_END;) {
        depth -= depth > 0 && sp_code_token_is(lexer.chars, token, closers[text->language]);
        depth += sp_code_token_is(lexer.chars, token, openers[text->language]);
    }
    return depth > 0;
}

static bool starts_with_closer(sp_code_text *text, size_t line)
{
    sp_code_lexer lexer = sp_code_line_lexer(text, line);
    sp_code_token first = sp_code_next_token(&lexer);
    return first.kind != SP_TOKEN_COMMENT && first.kind != SP_TOKEN_STRING &&
           sp_code_token_is(lexer.chars, first, closers[text->language]);
}

static sp_code_span indent_of(const sp_code_text *text, size_t line)
{
    return (sp_code_span){text->starts.items[line], sp_code_indent_end(text, text->starts.items[line])};
}

/// How much of the line's start is one level of indent.
static size_t level_length(const sp_code_text *text, const char *line)
{
    size_t most = text->indent[0] == '\t' ? SP_CODE_TAB_COLUMNS : strlen(text->indent);
    size_t spaces = strspn(line, " ");
    return line[0] == '\t' ? 1 : (spaces < most ? spaces : most);
}

/// Gives a line the indent that follows from the last one above it that is not blank.
static void reindent(sp_code_text *text, size_t line)
{
    size_t above = line - 1;
    while (above > 0 && indent_of(text, above).end == sp_code_line(text, above).end) {
        above--;
    }
    int levels = opens_block(text, above, sp_code_line(text, above).end) - starts_with_closer(text, line);
    char *base = sp_code_copy(text, indent_of(text, above));
    char *wanted =
        sp_format("%s%s", base + (levels < 0 ? level_length(text, base) : 0), levels > 0 ? text->indent : "");
    sp_code_replace(text, indent_of(text, line), wanted);
    free(wanted);
    free(base);
}

void sp_code_type(sp_code_text *text, const char *typed)
{
    sp_code_span span = sp_code_selection(text);
    if (span.start < span.end || (typed[0] == ' ' && span.start > 0 && class_at(text, span.start - 1) != BLANK)) {
        text->run = 0;
    }
    size_t line = sp_code_line_of(text, span.start);
    bool was_closer = starts_with_closer(text, line);
    sp_code_begin_step(text, RUN_OF_TYPING);
    put(text, span, typed);
    // "end" goes out a level, and comes back if it turns out to be "ending".
    if (line > 0 && was_closer != starts_with_closer(text, line)) {
        reindent(text, line);
    }
}

void sp_code_paste(sp_code_text *text, const char *pasted)
{
    char *mended = sp_utf8_mended(pasted);
    sp_text fitted = {0};
    for (const char *at = mended; *at;) {
        size_t length = strcspn(at, "\r\n");
        sp_text_append_bytes(&fitted, at, length);
        at += length;
        if (*at) {
            sp_text_append(&fitted, text->newline);
            at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        }
    }
    sp_code_begin_step(text, 0);
    put(text, sp_code_selection(text), sp_or_empty(fitted.chars));
    sp_text_deinit(&fitted);
    free(mended);
}

void sp_code_erase(sp_code_text *text, sp_code_reach reach, bool forwards)
{
    sp_code_span span = sp_code_selection(text);
    sp_code_begin_step(text, span.start < span.end ? 0 : RUN_OF_ERASING);
    if (span.start == span.end) {
        size_t margin = text->starts.items[sp_code_line_of(text, span.end)];
        size_t column = span.end - margin;
        *(forwards ? &span.end : &span.start) = reached(text, reach, forwards);
        if (!forwards && reach == SP_REACH_LETTER && column > 0 && strspn(text->bytes.chars + margin, " ") >= column) {
            span.start -= (column - 1) % strlen(text->indent);
        }
    }
    put(text, span, "");
}

void sp_code_break_line(sp_code_text *text)
{
    sp_code_span span = sp_code_selection(text);
    size_t line = sp_code_line_of(text, span.start);
    sp_code_span indent = indent_of(text, line);
    char *base = sp_code_copy(text, indent);
    bool opens = opens_block(text, line, span.start);
    span.start = span.start <= indent.end ? indent.start : span.start; // No blanks are left on an empty line.
    span.end = pass_class(text, span.end, BLANK, true);
    bool parts_brackets = opens && strspn(text->bytes.chars + span.end, "})") > 0;
    char *opening = sp_format("%s%s%s", text->newline, base, opens ? text->indent : "");
    char *whole = parts_brackets ? sp_format("%s%s%s", opening, text->newline, base) : sp_strdup(opening);
    sp_code_begin_step(text, 0);
    sp_code_replace(text, span, whole);
    sp_code_select(text, span.start + strlen(opening), span.start + strlen(opening));
    free(whole);
    free(opening);
    free(base);
}

/// Says what is to go from a line that is not blank, and what is to come in its place.
typedef const char *line_rule(const sp_code_text *text, sp_code_span *span, size_t margin);

/// One replacement does for all of the lines, however many they are.
static void change_lines(sp_code_text *text, line_rule *rule, size_t margin)
{
    sp_code_span lines = sp_code_selected_lines(text);
    bool has_selection = text->caret != text->anchor;
    sp_text fresh = {0};
    size_t done = lines.start;
    sp_code_begin_step(text, 0);
    for (size_t i = sp_code_line_of(text, done); i < text->starts.count && text->starts.items[i] < lines.end; i++) {
        sp_code_span span = indent_of(text, i);
        if (has_selection && span.end == sp_code_line(text, i).end) {
            continue;
        }
        const char *with = rule(text, &span, margin);
        if (!has_selection) {
            sp_code_replace(text, span, with);
            return;
        }
        sp_text_printf(&fresh, "%.*s%s", (int)(span.start - done), text->bytes.chars + done, with);
        done = span.end;
    }
    sp_text_printf(&fresh, "%.*s", (int)(lines.end - done), text->bytes.chars + done);
    sp_code_replace(text, lines, sp_or_empty(fresh.chars));
    sp_code_select(text, lines.start, lines.start + fresh.length);
    sp_text_deinit(&fresh);
}

static const char *add_level(const sp_code_text *text, sp_code_span *span, size_t margin)
{
    span->end = span->start + margin;
    return text->indent;
}

static const char *take_level(const sp_code_text *text, sp_code_span *span, size_t margin)
{
    span->end = span->start + margin + level_length(text, text->bytes.chars + span->start);
    return "";
}

static const char *comment_sign(const sp_code_text *text)
{
    return text->language == SP_CODE_C ? "// " : "-- ";
}

static const char *add_comment(const sp_code_text *text, sp_code_span *span, size_t margin)
{
    span->end = span->start = span->start + margin < span->end ? span->start + margin : span->end;
    return comment_sign(text);
}

static const char *take_comment(const sp_code_text *text, sp_code_span *span, size_t margin)
{
    (void)margin;
    *span = (sp_code_span){span->end, span->end + 2 + (text->bytes.chars[span->end + 2] == ' ')};
    return "";
}

void sp_code_tab(sp_code_text *text, bool forwards)
{
    if (forwards && text->caret == text->anchor) {
        size_t past_stop = (size_t)sp_code_column_of(text, text->caret) % strlen(text->indent);
        sp_code_paste(text, text->indent + past_stop);
    } else {
        change_lines(text, forwards ? add_level : take_level, 0);
    }
}

void sp_code_toggle_comment(sp_code_text *text)
{
    sp_code_span lines = sp_code_selected_lines(text);
    size_t margin = text->bytes.length;
    size_t comments = 0;
    size_t others = 0;
    for (size_t i = sp_code_line_of(text, lines.start); i < text->starts.count && text->starts.items[i] < lines.end;
         i++) {
        sp_code_span indent = indent_of(text, i);
        if (indent.end < sp_code_line(text, i).end) {
            margin = indent.end - indent.start < margin ? indent.end - indent.start : margin;
            *(strncmp(text->bytes.chars + indent.end, comment_sign(text), 2) == 0 ? &comments : &others) += 1;
        }
    }
    change_lines(text, comments > 0 && others == 0 ? take_comment : add_comment, margin);
}

void sp_code_duplicate_lines(sp_code_text *text)
{
    sp_code_span lines = sp_code_selected_lines(text);
    bool has_ending = lines.end > lines.start && class_at(text, lines.end - 1) == ENDING;
    char *copy = sp_format("%.*s%s", (int)(lines.end - lines.start), text->bytes.chars + lines.start,
                           has_ending ? "" : text->newline);
    sp_code_begin_step(text, 0);
    sp_code_replace(text, (sp_code_span){lines.start, lines.start}, copy);
    free(copy);
}

bool sp_code_matches_at(const sp_code_text *text, size_t place, sp_code_query query)
{
    const char *at = text->bytes.chars + place;
    return !sp_is_empty(query.text) && (at[0] | 0x20) == (query.text[0] | 0x20) &&
           (query.minds_case ? strncmp : strncasecmp)(at, query.text, strlen(query.text)) == 0;
}

size_t sp_code_count_matches(const sp_code_text *text, size_t end, sp_code_query query)
{
    size_t count = 0;
    for (size_t at = 0; at < end;) {
        bool matches = sp_code_matches_at(text, at, query);
        count += matches;
        at += matches ? strlen(query.text) : 1;
    }
    return count;
}

bool sp_code_find(sp_code_text *text, size_t from, sp_code_query query, bool forwards)
{
    size_t length = text->bytes.length;
    for (size_t i = 0; i < length; i++) {
        size_t at = (forwards ? from + i : from + length - 1 - i) % length;
        if (sp_code_matches_at(text, at, query)) {
            sp_code_select(text, at, at + strlen(query.text));
            return true;
        }
    }
    return false;
}

size_t sp_code_replace_all(sp_code_text *text, sp_code_query query, const char *with)
{
    sp_text fresh = {0};
    size_t count = 0;
    size_t done = 0;
    for (size_t at = 0; at < text->bytes.length; at++) {
        if (at >= done && sp_code_matches_at(text, at, query)) {
            sp_text_append_bytes(&fresh, text->bytes.chars + done, at - done);
            sp_text_append(&fresh, with);
            done = at + strlen(query.text);
            count++;
        }
    }
    sp_text_append(&fresh, text->bytes.chars + done);
    sp_code_replace_whole(text, fresh.chars);
    sp_text_deinit(&fresh);
    return count;
}
