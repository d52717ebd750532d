// Drawing a line of code: what lies behind it, its tokens in their colours, its marks and its number.
#include "editor/code/view.h"

#include "editor/code/syntax.h"
#include "editor/ui/typing.h"

#include <string.h>

static const sp_color token_colors[] = {
    [SP_TOKEN_NAME] = {0.89, 0.90, 0.93, 1},    [SP_TOKEN_KEYWORD] = {0.80, 0.58, 0.96, 1},
    [SP_TOKEN_NUMBER] = {0.96, 0.68, 0.42, 1},  [SP_TOKEN_STRING] = {0.60, 0.82, 0.50, 1},
    [SP_TOKEN_COMMENT] = {0.50, 0.55, 0.63, 1}, [SP_TOKEN_SIGN] = {0.68, 0.72, 0.79, 1},
};
static const sp_color api_color = {0.42, 0.74, 0.98, 1};
static const double text_drop = 1;

static sp_color faint(sp_gui_tone tone, double alpha)
{
    sp_color color = sp_gui_color(tone);
    color.a = alpha;
    return color;
}

sp_vec2 sp_code_point_of(const sp_code_view *view, const sp_code_text *text, size_t place)
{
    return (sp_vec2){view->origin.x + view->cell.x * sp_code_column_of(text, place),
                     view->origin.y + view->cell.y * (double)sp_code_line_of(text, place)};
}

/// The span is cut to the part of the line that is in sight. A line ending inside it shows as half a letter.
static void paint_behind(const sp_code_view *view, const sp_code_text *text, sp_code_span line, sp_code_span span,
                         sp_color color)
{
    if (span.start == span.end || span.start > line.end || span.end <= line.start) {
        return;
    }
    sp_vec2 from = sp_code_point_of(view, text, span.start > line.start ? span.start : line.start);
    sp_vec2 to = sp_code_point_of(view, text, span.end < line.end ? span.end : line.end);
    to.x += span.end > line.end ? view->cell.x / 2 : 0;
    sp_gui_draw_box((sp_gui_box){from, {to.x, to.y + view->cell.y}}, color, 0, 0);
}

static sp_color color_of(const sp_api *api, const sp_code_text *text, sp_code_token token)
{
    if (token.kind != SP_TOKEN_NAME) {
        return token_colors[token.kind];
    }
    sp_code_span name = sp_code_name_before(text, token.end);
    bool is_api = text->language == SP_CODE_C
                      ? strncmp(text->bytes.chars + token.start, "sp_", 3) == 0
                      : sp_api_find(api, text->bytes.chars + name.start, name.end - name.start) != NULL;
    return is_api ? api_color : token_colors[SP_TOKEN_NAME];
}

/// Letter by letter, so that each is in its column whatever the font makes of it.
static void paint_tokens(const sp_api *api, const sp_code_view *view, sp_code_text *text, size_t line,
                         sp_code_span seen)
{
    sp_code_lexer lexer = sp_code_line_lexer(text, line);
    double y = view->origin.y + view->cell.y * (double)line + text_drop;
    size_t at = seen.start;
    int column = sp_code_column_of(text, at);
    for (sp_code_token token; at < seen.end && (token = sp_code_next_token(&lexer)).kind != SP_TOKEN_END;) {
        sp_color color = token.end > at ? color_of(api, text, token) : api_color;
        while (at < token.end && at < seen.end) {
            if ((unsigned char)lexer.chars[at] > ' ') {
                sp_gui_draw_letter((sp_vec2){view->origin.x + view->cell.x * column, y}, color, lexer.chars + at);
            }
            column = sp_code_next_column(column, lexer.chars[at]);
            at = sp_code_after(text, at);
        }
    }
}

/// An error comes before a warning.
static const sp_code_mark *mark_of(const sp_code_text *text, size_t line)
{
    const sp_code_mark *found = NULL;
    SP_EACH (const sp_code_mark, mark, &text->marks) {
        if ((!found || found->is_warning) && sp_code_line_of(text, mark->place) == line) {
            found = mark;
        }
    }
    return found;
}

void sp_code_paint_line(sp_editor *editor, const sp_code_view *view, sp_code_text *text, size_t line)
{
    double y = view->origin.y + view->cell.y * (double)line;
    sp_gui_box row = {{view->box.min.x, y}, {view->box.max.x, y + view->cell.y}};
    sp_code_span seen = {sp_code_place_at(text, line, (int)((row.min.x - view->origin.x) / view->cell.x)),
                         sp_code_place_at(text, line, (int)((row.max.x - view->origin.x) / view->cell.x) + 1)};
    const sp_code_mark *mark = mark_of(text, line);
    if (mark) {
        sp_gui_tone tone = mark->is_warning ? SP_TONE_WARNING : SP_TONE_ERROR;
        double x = sp_code_point_of(view, text, seen.end).x + 3 * view->cell.x;
        sp_gui_draw_box(row, faint(tone, 0.13), 0, 0);
        sp_gui_draw_text((sp_vec2){x, y + text_drop}, faint(tone, 0.9), mark->message, fmax(row.max.x - x, 1));
    } else if (text->caret == text->anchor && line == sp_code_line_of(text, text->caret)) {
        sp_gui_draw_box(row, faint(SP_TONE_TEXT, 0.045), 0, 0);
    }
    bool is_finding = view->bar == SP_BAR_FIND || view->bar == SP_BAR_REPLACE;
    for (size_t at = seen.start; is_finding && at < seen.end; at++) {
        if (sp_code_matches_at(text, at, sp_code_view_query(view))) {
            paint_behind(view, text, seen, (sp_code_span){at, at + strlen(view->query)}, faint(SP_TONE_ACCENT, 0.25));
        }
    }
    paint_behind(view, text, seen, sp_code_selection(text), faint(SP_TONE_Z, 0.38));
    paint_tokens(sp_shelf_api(editor), view, text, line, seen);
}

void sp_code_paint_gutter(sp_editor *editor, const sp_code_view *view, const sp_code_text *text, size_t line,
                          double width)
{
    sp_vec2 corner = {view->box.min.x, view->origin.y + view->cell.y * (double)line};
    const sp_code_mark *mark = mark_of(text, line);
    sp_color color = line == sp_code_line_of(text, text->caret) ? faint(SP_TONE_TEXT, 0.9) : faint(SP_TONE_DIM, 0.65);
    if (mark) {
        color = sp_gui_color(mark->is_warning ? SP_TONE_WARNING : SP_TONE_ERROR);
    }
    sp_gui_draw_box((sp_gui_box){corner, {corner.x + width - 3, corner.y + view->cell.y}}, sp_gui_color(SP_TONE_FIELD),
                    0, 0);
    const char *number = sp_editor_format(editor, "%zu", line + 1);
    sp_gui_draw_text((sp_vec2){corner.x + width - 12 - sp_gui_text_width(number), corner.y + text_drop}, color, number,
                     0);
}
