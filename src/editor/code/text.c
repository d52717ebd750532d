#include "editor/code/text.h"

#include "core/memory.h"

#include <string.h>

typedef struct sp_code_change {
    size_t place;
    char *removed, *inserted;
    size_t caret, anchor; ///< Before it.
    uint64_t step;
} change;

static void index_lines_from(sp_code_text *text, size_t line)
{
    const char *chars = text->bytes.chars;
    text->starts.count = line + 1;
    text->states.count = text->states.count > line ? line : text->states.count;
    for (const char *at = chars + text->starts.items[line]; (at = strpbrk(at, "\r\n")) != NULL;) {
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        sp_array_push(&text->starts, (size_t)(at - chars));
    }
}

static void learn_habits(sp_code_text *text)
{
    const char *chars = text->bytes.chars;
    const char *ending = chars + strcspn(chars, "\r\n");
    text->newline = "\n";
    if (ending[0] == '\r') {
        text->newline = ending[1] == '\n' ? "\r\n" : "\r";
    }
    memcpy(text->indent, "    ", 5);
    SP_EACH (const size_t, start, &text->starts) {
        size_t width = chars[*start] == '\t' ? 1 : strspn(chars + *start, " ");
        if (chars[*start] == '\t' || (width >= 2 && width < sizeof text->indent)) {
            memcpy(text->indent, chars + *start, width);
            text->indent[width] = '\0';
            return;
        }
    }
}

void sp_code_init(sp_code_text *text, sp_code_language language, const char *bytes)
{
    *text = (sp_code_text){language, .revision = 1, .wanted_column = -1};
    sp_text_append(&text->bytes, bytes);
    sp_array_push(&text->starts, 0);
    index_lines_from(text, 0);
    learn_habits(text);
}

static void drop_changes_from(sp_code_text *text, size_t first)
{
    for (size_t i = first; i < text->changes.count; i++) {
        free(text->changes.items[i].removed);
        free(text->changes.items[i].inserted);
    }
    text->changes.count = first;
}

void sp_code_deinit(sp_code_text *text)
{
    drop_changes_from(text, 0);
    sp_code_clear_marks(text, false);
    sp_array_deinit(&text->changes);
    sp_array_deinit(&text->marks);
    sp_array_deinit(&text->starts);
    sp_array_deinit(&text->states);
    sp_text_deinit(&text->bytes);
}

size_t sp_code_line_of(const sp_code_text *text, size_t place)
{
    size_t low = 0;
    for (size_t high = text->starts.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(text->starts.items[middle] <= place ? &low : &high) = middle;
    }
    return low;
}

sp_code_span sp_code_line(const sp_code_text *text, size_t line)
{
    if (line >= text->starts.count - 1) {
        return (sp_code_span){text->starts.items[text->starts.count - 1], text->bytes.length};
    }
    return (sp_code_span){text->starts.items[line], sp_code_before(text, text->starts.items[line + 1])};
}

size_t sp_code_indent_end(const sp_code_text *text, size_t place)
{
    size_t start = text->starts.items[sp_code_line_of(text, place)];
    return start + strspn(text->bytes.chars + start, " \t");
}

static bool is_inside_character(const char *chars, size_t place)
{
    return place > 0 && ((chars[place] & 0xc0) == 0x80 || (chars[place] == '\n' && chars[place - 1] == '\r'));
}

size_t sp_code_after(const sp_code_text *text, size_t place)
{
    place += place < text->bytes.length;
    while (is_inside_character(text->bytes.chars, place)) {
        place++;
    }
    return place;
}

size_t sp_code_before(const sp_code_text *text, size_t place)
{
    place -= place > 0;
    while (is_inside_character(text->bytes.chars, place)) {
        place--;
    }
    return place;
}

int sp_code_next_column(int column, char letter)
{
    return column + (letter == '\t' ? SP_CODE_TAB_COLUMNS - column % SP_CODE_TAB_COLUMNS : 1);
}

int sp_code_column_of(const sp_code_text *text, size_t place)
{
    int column = 0;
    for (size_t at = text->starts.items[sp_code_line_of(text, place)]; at < place; at = sp_code_after(text, at)) {
        column = sp_code_next_column(column, text->bytes.chars[at]);
    }
    return column;
}

size_t sp_code_place_at(const sp_code_text *text, size_t line, int column)
{
    sp_code_span span = sp_code_line(text, line);
    size_t at = span.start;
    for (int reached = 0; at < span.end; at = sp_code_after(text, at)) {
        int next = sp_code_next_column(reached, text->bytes.chars[at]);
        if (next - column > column - reached) {
            break;
        }
        reached = next;
    }
    return at;
}

sp_code_span sp_code_selection(const sp_code_text *text)
{
    return text->anchor < text->caret ? (sp_code_span){text->anchor, text->caret}
                                      : (sp_code_span){text->caret, text->anchor};
}

void sp_code_select(sp_code_text *text, size_t anchor, size_t caret)
{
    text->anchor = anchor;
    text->caret = caret;
    text->wanted_column = -1;
    text->run = 0;
}

char *sp_code_copy(const sp_code_text *text, sp_code_span span)
{
    return sp_format("%.*s", (int)(span.end - span.start), text->bytes.chars + span.start);
}

void sp_code_begin_step(sp_code_text *text, uint64_t run)
{
    text->step += run == 0 || run != text->run;
    text->run = run;
}

static size_t moved(size_t place, sp_code_span span, size_t length)
{
    if (place >= span.end) {
        return place - (span.end - span.start) + length;
    }
    return place > span.start ? span.start : place;
}

static void splice(sp_code_text *text, sp_code_span span, const char *with)
{
    size_t length = strlen(with);
    size_t old_length = text->bytes.length;
    size_t first_line = sp_code_line_of(text, sp_code_before(text, span.start)); // An LF may join the CR before it.
    sp_text_append(&text->bytes, with);                                          // Only to make room.
    memmove(text->bytes.chars + span.start + length, text->bytes.chars + span.end, old_length - span.end);
    memmove(text->bytes.chars + span.start, with, length);
    text->bytes.length -= span.end - span.start;
    text->bytes.chars[text->bytes.length] = '\0';
    index_lines_from(text, first_line);
    text->caret = moved(text->caret, span, length);
    text->anchor = moved(text->anchor, span, length);
    text->wanted_column = -1;
    SP_EACH (sp_code_mark, mark, &text->marks) {
        mark->place = moved(mark->place, span, length);
    }
    text->revision++;
}

void sp_code_replace(sp_code_text *text, sp_code_span span, const char *with)
{
    size_t length = span.end - span.start;
    if (strlen(with) == length && memcmp(text->bytes.chars + span.start, with, length) == 0) {
        return;
    }
    drop_changes_from(text, text->changes_done);
    change made = {span.start, sp_code_copy(text, span), sp_strdup(with), text->caret, text->anchor, text->step};
    sp_array_push(&text->changes, made);
    text->changes_done++;
    splice(text, span, with);
}

void sp_code_replace_whole(sp_code_text *text, const char *with)
{
    const char *old = text->bytes.chars;
    sp_code_span span = {0, text->bytes.length};
    size_t end = strlen(with);
    while (old[span.start] && old[span.start] == with[span.start]) {
        span.start++;
    }
    while (is_inside_character(old, span.start) || is_inside_character(with, span.start)) {
        span.start--;
    }
    for (; span.end > span.start && end > span.start && old[span.end - 1] == with[end - 1]; end--) {
        span.end--;
    }
    for (; is_inside_character(old, span.end) || is_inside_character(with, end); end++) {
        span.end++;
    }
    char *middle = sp_format("%.*s", (int)(end - span.start), with + span.start);
    sp_code_begin_step(text, 0);
    sp_code_replace(text, span, middle);
    free(middle);
    learn_habits(text);
}

bool sp_code_undo(sp_code_text *text)
{
    size_t first = text->changes_done;
    const change *changes = text->changes.items;
    while (text->changes_done > 0 && changes[text->changes_done - 1].step == changes[first - 1].step) {
        const change *c = &changes[--text->changes_done];
        splice(text, (sp_code_span){c->place, c->place + strlen(c->inserted)}, c->removed);
        sp_code_select(text, c->anchor, c->caret);
    }
    return text->changes_done != first;
}

bool sp_code_redo(sp_code_text *text)
{
    size_t first = text->changes_done;
    const change *changes = text->changes.items;
    while (text->changes_done < text->changes.count && changes[text->changes_done].step == changes[first].step) {
        const change *c = &changes[text->changes_done++];
        splice(text, (sp_code_span){c->place, c->place + strlen(c->removed)}, c->inserted);
        sp_code_select(text, c->place + strlen(c->inserted), c->place + strlen(c->inserted));
    }
    return text->changes_done != first;
}

void sp_code_add_mark(sp_code_text *text, size_t line, const char *message, bool is_warning, bool is_syntax)
{
    size_t place = sp_code_line(text, line).start;
    SP_EACH (const sp_code_mark, mark, &text->marks) {
        if (sp_code_line_of(text, mark->place) == sp_code_line_of(text, place) && strcmp(mark->message, message) == 0) {
            return;
        }
    }
    sp_array_push(&text->marks, (sp_code_mark){place, sp_strdup(message), is_warning, is_syntax});
}

void sp_code_clear_marks(sp_code_text *text, bool only_syntax)
{
    for (size_t i = text->marks.count; i-- > 0;) {
        if (!only_syntax || text->marks.items[i].is_syntax) {
            free(text->marks.items[i].message);
            sp_array_erase(&text->marks, i, 1);
        }
    }
}
