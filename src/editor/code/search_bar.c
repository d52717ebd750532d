// The bar over the code that finds, replaces, or goes to a line.
#include "editor/code/view.h"

#include "editor/ui/typing.h"

#include <string.h>

static const double field_width = 190;

void sp_code_open_bar(sp_code_view *view, const sp_code_text *text, sp_code_bar bar)
{
    sp_code_span span = sp_code_selection(text);
    if (bar != SP_BAR_LINE && span.start < span.end &&
        sp_code_line_of(text, span.start) == sp_code_line_of(text, span.end)) {
        free(view->query);
        view->query = sp_code_copy(text, span);
    }
    view->bar = bar;
    view->bar_wants_keys = true;
}

static void find_from(sp_code_view *view, sp_code_text *text, size_t place, bool forwards)
{
    view->shows_caret = view->centres_caret = sp_code_find(text, place, sp_code_view_query(view), forwards);
}

void sp_code_find_next(sp_code_view *view, sp_code_text *text, bool forwards)
{
    sp_code_span span = sp_code_selection(text);
    find_from(view, text, forwards ? span.end : span.start, forwards);
}

static bool is_on_match(const sp_code_view *view, const sp_code_text *text)
{
    sp_code_span span = sp_code_selection(text);
    return sp_code_matches_at(text, span.start, sp_code_view_query(view)) &&
           span.end - span.start == strlen(sp_or_empty(view->query));
}

static void draw_count(sp_editor *editor, const sp_code_view *view, const sp_code_text *text)
{
    sp_code_query query = sp_code_view_query(view);
    size_t count = sp_code_count_matches(text, text->bytes.length, query);
    const char *words = sp_editor_format(editor, "%zu found", count);
    if (is_on_match(view, text)) {
        size_t before = sp_code_count_matches(text, sp_code_selection(text).start, query);
        words = sp_editor_format(editor, "%zu of %zu", before + 1, count);
    }
    sp_gui_caption(count > 0 ? SP_TONE_DIM : SP_TONE_WARNING, sp_is_empty(view->query) ? "" : words,
                   fmax(sp_gui_room().x - 34, 1));
}

static sp_gui_typing draw_field(sp_code_view *view, const char *label, char **text, const char *hint)
{
    if (view->bar_wants_keys) {
        sp_gui_focus_next();
        view->bar_wants_keys = false;
    }
    sp_gui_next_width(fmin(field_width, (view->box.max.x - view->box.min.x) * 0.4));
    sp_gui_typing typing = sp_gui_text_field(label, text, hint, 1);
    sp_gui_same_line();
    return typing;
}

static void draw_finding(sp_editor *editor, sp_code_view *view, sp_code_text *text)
{
    char *before = sp_strdup(view->query);
    sp_gui_typing typing = draw_field(view, "##Find", &view->query, "Find");
    if (sp_gui_key_pressed("Escape")) { // It closes the bar, and F3 goes on with what was typed.
        free(view->query);
        view->query = sp_strdup(before);
    } else if (typing == SP_TYPING_CHANGED) {
        find_from(view, text, sp_code_selection(text).start, true);
    } else if (typing == SP_TYPING_ENTERED) {
        sp_code_find_next(view, text, !sp_gui_shift());
        view->bar_wants_keys = true;
    }
    free(before);
    if (sp_gui_tool(SP_ICON_UP, "Previous match (Shift+F3)", false)) {
        sp_code_find_next(view, text, false);
    }
    sp_gui_same_line_after(0);
    if (sp_gui_tool(SP_ICON_DOWN, "Next match (F3)", false)) {
        sp_code_find_next(view, text, true);
    }
    sp_gui_same_line_after(0);
    view->minds_case ^= sp_gui_tool(SP_ICON_FONT, "Match letter case", view->minds_case);
    sp_gui_same_line();
    draw_count(editor, view, text);
    sp_gui_same_line();
}

static void draw_replacing(sp_editor *editor, sp_code_view *view, sp_code_text *text)
{
    sp_gui_next_width(fmin(field_width, (view->box.max.x - view->box.min.x) * 0.4));
    bool replaces = sp_gui_text_field("##Replace with", &view->replacement, "Replace with", 1) == SP_TYPING_ENTERED;
    sp_gui_same_line();
    replaces |= sp_gui_button("Replace", SP_BUTTON_PLAIN, 0);
    sp_gui_tooltip("Replace this match, and go to the next");
    if (replaces) {
        if (is_on_match(view, text)) {
            sp_code_paste(text, sp_or_empty(view->replacement));
        }
        sp_code_find_next(view, text, true);
    }
    sp_gui_same_line();
    if (sp_gui_button("All##Replace All", SP_BUTTON_PLAIN, 0)) {
        size_t count = sp_code_replace_all(text, sp_code_view_query(view), sp_or_empty(view->replacement));
        sp_editor_say(editor, SP_TONE_TEXT, "Replaced %zu", count);
        view->wants_keys = true;
    }
    sp_gui_tooltip("Replace every match in this file");
}

void sp_code_draw_bar(sp_editor *editor, sp_code_view *view, sp_code_text *text)
{
    bool closes = sp_gui_key_pressed("Escape") && sp_gui_is_in_focus() && view->offers.count == 0;
    if (view->bar != SP_BAR_LINE) {
        draw_finding(editor, view, text);
    } else if (draw_field(view, "##Line", &view->line, "Go to line") == SP_TYPING_ENTERED) {
        size_t line = strtoul(sp_or_empty(view->line), NULL, 10);
        sp_code_view_go_to(view, text, line - (line > 0));
        closes = true;
    }
    closes |= sp_gui_tool(SP_ICON_CLOSE, "Close the bar (Escape)", false);
    if (view->bar == SP_BAR_REPLACE) {
        draw_replacing(editor, view, text);
    }
    if (closes) {
        view->bar = SP_BAR_NONE;
        view->wants_keys = true;
    }
}
