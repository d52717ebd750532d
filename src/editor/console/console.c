#include "editor/panels.h"

#include "editor/console/log_book.h"
#include "editor/search.h"

#include <string.h>

enum {
    LEVELS = SP_LOG_ERROR + 1,
};

static const double row_height = 20;

static const struct {
    const char *icon, *name;
    sp_gui_tone tone;
} levels[LEVELS] = {
    {SP_ICON_INFO, "Messages", SP_TONE_TEXT},
    {SP_ICON_WARNING, "Warnings", SP_TONE_WARNING},
    {SP_ICON_ERROR, "Errors", SP_TONE_ERROR},
};

typedef struct console {
    bool hides[LEVELS];
    char *module; ///< The only one shown; or NULL.
    char *query;
    SP_ARRAY(const sp_log_entry *) shown;
    size_t last_count;
} console;

static const sp_field console_fields[] = {
    SP_FIELD(console, hides[SP_LOG_INFO], "hideMessages", .doc = "Leaves out that level."),
    SP_FIELD(console, hides[SP_LOG_WARNING], "hideWarnings", .doc = "Leaves out that level."),
    SP_FIELD(console, hides[SP_LOG_ERROR], "hideErrors", .doc = "Leaves out that level."),
};

static void choose_module(console *c, const char *module)
{
    free(c->module);
    c->module = module ? sp_strdup(module) : NULL;
}

static void offer_modules(console *c, const sp_log_entries *entries)
{
    if (sp_gui_choice("All modules", NULL, !c->module)) {
        choose_module(c, NULL);
    }
    // Each time, the first in the alphabet after the last.
    for (const char *last = "", *next = ""; next; last = next) {
        next = NULL;
        SP_EACH (const sp_log_entry, entry, entries) {
            next = strcmp(entry->module, last) > 0 && (!next || strcmp(entry->module, next) < 0) ? entry->module : next;
        }
        if (next && sp_gui_choice(next, NULL, strcmp(next, sp_or_empty(c->module)) == 0)) {
            choose_module(c, next);
        }
    }
}

static void draw_filters(sp_editor *editor, console *c, const sp_log_entries *entries)
{
    size_t counts[LEVELS] = {0};
    SP_EACH (const sp_log_entry, entry, entries) {
        counts[entry->level]++;
    }
    for (size_t level = 0; level < LEVELS; level++) {
        const char *label =
            sp_editor_format(editor, "%s %zu###%s", levels[level].icon, counts[level], levels[level].name);
        c->hides[level] ^= sp_gui_button(label, c->hides[level] ? SP_BUTTON_FLAT : SP_BUTTON_PLAIN, 0);
        sp_gui_tooltip(sp_editor_format(editor, "%s are %s", levels[level].name, c->hides[level] ? "hidden" : "shown"));
        sp_gui_same_line();
    }
    sp_gui_next_width(140);
    if (sp_gui_begin_combo("##Module", c->module ? c->module : "All modules")) {
        offer_modules(c, entries);
        sp_gui_end_combo();
    }
    sp_gui_same_line();
    sp_gui_next_width(-sp_gui_row_height() - 6);
    sp_gui_text_field("##Search the log", &c->query, SP_ICON_SEARCH " Search", 1);
    sp_gui_same_line();
    if (sp_gui_tool(SP_ICON_TRASH, "Clear the console", false)) {
        sp_log_book_clear(editor->log);
    }
}

static void draw_entry(sp_editor *editor, const sp_log_entry *entry, sp_vec2 at, double width)
{
    sp_gui_set_pen(at);
    if (sp_gui_hot_spot("##line", (sp_vec2){width, row_height})) {
        sp_clipboard_set(entry->message);
        sp_editor_say(editor, SP_TONE_DIM, "Copied");
    }
    sp_gui_name_item(entry->message);
    if (sp_gui_item_is_hovered()) {
        sp_gui_draw_box(sp_gui_item_box(), sp_gui_color(SP_TONE_RAISED), 3, 0);
    }
    sp_gui_tooltip(entry->line);
    const char *text =
        entry->repeats > 1 ? sp_editor_format(editor, "(%d) %s", entry->repeats, entry->message) : entry->message;
    sp_gui_draw_text((sp_vec2){at.x + 4, at.y + 2}, sp_gui_color(SP_TONE_DIM), entry->time, 0);
    sp_gui_draw_text((sp_vec2){at.x + 72, at.y + 2}, sp_gui_color(SP_TONE_DIM), entry->module, 66);
    sp_gui_draw_text((sp_vec2){at.x + 144, at.y + 2}, entry->color, text, fmax(width - 148, 1));
}

static void draw_entries(sp_editor *editor, console *c, const sp_log_entries *entries)
{
    c->shown.count = 0;
    SP_EACH (const sp_log_entry, entry, entries) {
        if (!c->hides[entry->level] && (!c->module || strcmp(c->module, entry->module) == 0) &&
            sp_search_matches(c->query, entry->message)) {
            sp_array_push(&c->shown, entry);
        }
    }
    if (c->shown.count != c->last_count && sp_gui_scroll() >= sp_gui_scroll_limit() - 1) {
        sp_gui_set_scroll(row_height * (double)c->shown.count);
        sp_editor_wake(editor, 0);
    }
    c->last_count = c->shown.count;
    double width = sp_gui_room().x;
    size_t first = 0;
    size_t end = 0;
    sp_vec2 top = sp_gui_rows(c->shown.count, row_height, &first, &end);
    for (size_t i = first; i < end; i++) {
        sp_gui_push_number(i);
        draw_entry(editor, c->shown.items[i], (sp_vec2){top.x, top.y + row_height * (double)i}, width);
        sp_gui_pop_id();
    }
}

static void draw(sp_editor *editor, void *state)
{
    if (!sp_gui_begin_area("console", (sp_vec2){0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        return;
    }
    sp_log_book_mark_read(editor->log);
    draw_filters(editor, state, sp_log_book_entries(editor->log));
    if (sp_gui_begin_area("lines", (sp_vec2){0}, 0)) {
        draw_entries(editor, state, sp_log_book_entries(editor->log));
        sp_gui_end_area();
    }
    sp_gui_end_area();
}

static const char *badge(sp_editor *editor, sp_gui_tone *tone)
{
    sp_log_level level = sp_log_book_unread(editor->log, SP_LOG_ERROR) > 0 ? SP_LOG_ERROR : SP_LOG_WARNING;
    size_t count = sp_log_book_unread(editor->log, level);
    *tone = levels[level].tone;
    return count > 0 ? sp_editor_format(editor, "%s %zu", levels[level].icon, count) : NULL;
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    console *c = state;
    free(c->module);
    free(c->query);
    sp_array_deinit(&c->shown);
}

const sp_panel sp_console_panel = {
    "Console",        SP_ICON_TERMINAL,
    SP_DOCK_BOTTOM,   SP_TYPE(console, "console", console_fields, .doc = "Its filters."),
    .deinit = deinit, .draw = draw,
    .badge = badge,
};
