// The code editor's keys, and its menu of them.
#include "editor/code/view.h"

#include "editor/ui/typing.h"

#include <string.h>

typedef enum deed {
    UNDO,
    REDO,
    CUT,
    COPY,
    PASTE,
    SELECT_ALL,
    DUPLICATE,
    COMMENT,
    FIND,
    REPLACE,
    GO_TO_LINE,
} deed;

static const struct binding {
    const char *title, *chord;
    deed deed;
} bindings[] = {
    {"Undo", "Ctrl+Z", UNDO},
    {"Redo", "Ctrl+Shift+Z", REDO},
    {NULL, "Ctrl+Y", REDO},
    {"Cut", "Ctrl+X", CUT},
    {"Copy", "Ctrl+C", COPY},
    {"Paste", "Ctrl+V", PASTE},
    {"Select All", "Ctrl+A", SELECT_ALL},
    {"Duplicate Lines", "Ctrl+D", DUPLICATE},
    {"Toggle Comment", "Ctrl+/", COMMENT},
    {"Find", "Ctrl+F", FIND},
    {"Replace", "Ctrl+H", REPLACE},
    {"Go to Line", "Ctrl+G", GO_TO_LINE},
};

/// With no selection, it is the caret's line.
static void copy(sp_code_text *text, bool cuts)
{
    sp_code_span span = text->caret == text->anchor ? sp_code_selected_lines(text) : sp_code_selection(text);
    char *copied = sp_code_copy(text, span);
    sp_clipboard_set(copied);
    free(copied);
    if (cuts) {
        sp_code_begin_step(text, 0);
        sp_code_replace(text, span, "");
    }
}

static void paste(sp_code_text *text)
{
    char *pasted = sp_clipboard_get();
    if (!sp_is_empty(pasted)) {
        sp_code_paste(text, pasted);
    }
    free(pasted);
}

static void carry_out(sp_code_view *view, sp_code_text *text, deed wanted)
{
    switch (wanted) {
    case UNDO:
        sp_code_undo(text);
        break;
    case REDO:
        sp_code_redo(text);
        break;
    case CUT:
    case COPY:
        copy(text, wanted == CUT);
        break;
    case PASTE:
        paste(text);
        break;
    case SELECT_ALL:
        sp_code_select(text, text->bytes.length, 0);
        break;
    case DUPLICATE:
        sp_code_duplicate_lines(text);
        break;
    case COMMENT:
        sp_code_toggle_comment(text);
        break;
    default:
        sp_code_open_bar(view, text, (sp_code_bar)(SP_BAR_FIND + (wanted - FIND)));
    }
}

void sp_code_draw_menu(sp_code_view *view, sp_code_text *text)
{
    for (size_t i = 0; i < SP_COUNT(bindings); i++) {
        if (bindings[i].title && sp_gui_menu_item(bindings[i].title, bindings[i].chord, false, true)) {
            carry_out(view, text, bindings[i].deed);
            view->wants_keys = !view->bar_wants_keys;
        }
    }
}

static bool is_enter_pressed(void)
{
    return sp_gui_key_pressed("Return") || sp_gui_key_pressed("Keypad Enter");
}

/// 1 or -1 if one of the two is pressed.
static int direction(const char *back, const char *on)
{
    return sp_gui_key_pressed(on) - sp_gui_key_pressed(back);
}

void sp_code_accept_offer(sp_code_view *view, sp_code_text *text)
{
    sp_api_insert(view->offers.items[view->offer], text, sp_code_name_before(text, text->caret));
    view->owed_brackets += text->bytes.chars[text->caret] == ')';
    view->offers.count = 0;
}

static bool take_offer_keys(sp_code_view *view, sp_code_text *text)
{
    size_t count = view->offers.count;
    if (direction("Up", "Down") != 0) {
        view->offer = (view->offer + (direction("Up", "Down") > 0 ? 1 : count - 1)) % count;
    } else if (sp_gui_chord("Tab") || is_enter_pressed()) {
        sp_code_accept_offer(view, text);
    } else if (sp_gui_key_pressed("Escape")) {
        view->offers.count = 0;
    } else {
        return false;
    }
    return true;
}

static void take_motions(sp_code_view *view, sp_code_text *text)
{
    bool selects = sp_gui_shift();
    int page = (int)fmax((view->box.max.y - view->box.min.y) / view->cell.y - 1, 1);
    int lines = direction("Up", "Down") + page * direction("PageUp", "PageDown");
    if (lines != 0) {
        sp_code_move_by_lines(text, lines, selects);
    } else if (direction("Left", "Right") != 0) {
        sp_code_move(text, sp_gui_ctrl() ? SP_REACH_WORD : SP_REACH_LETTER, direction("Left", "Right") > 0, selects);
    } else if (direction("Home", "End") != 0) {
        sp_code_move(text, sp_gui_ctrl() ? SP_REACH_TEXT_END : SP_REACH_LINE_END, direction("Home", "End") > 0,
                     selects);
    } else if (sp_gui_key_pressed("F3")) {
        sp_code_find_next(view, text, !sp_gui_shift());
    } else if (sp_gui_key_pressed("Escape")) {
        view->bar = SP_BAR_NONE;
        sp_code_select(text, text->caret, text->caret);
    }
}

/// The API's names start with capitals and most others do not, so a variable's name and Enter are left alone.
static bool calls_for_offers(const sp_code_text *text)
{
    sp_code_span name = sp_code_name_before(text, text->caret);
    char first = text->bytes.chars[name.start];
    return name.end - name.start >= 2 && first >= 'A' && first <= 'Z';
}

/// Returns whether a name may be growing or shrinking.
static bool take_typing(sp_code_view *view, sp_code_text *text)
{
    const char *typed = sp_gui_typed_text();
    if (strcmp(typed, ")") == 0 && text->caret == text->anchor && view->owed_brackets > 0 &&
        text->bytes.chars[text->caret] == ')') {
        view->owed_brackets--;
        sp_code_move(text, SP_REACH_LETTER, true, false);
    } else if (typed[0] && !(sp_gui_ctrl() && strcmp(typed, " ") == 0)) {
        sp_code_type(text, typed);
        return true;
    } else if (direction("Backspace", "Delete") != 0) {
        sp_code_erase(text, sp_gui_ctrl() ? SP_REACH_WORD : SP_REACH_LETTER, direction("Backspace", "Delete") > 0);
        return view->offers.count > 0;
    } else if (is_enter_pressed()) {
        view->owed_brackets = 0;
        sp_code_break_line(text);
    } else if (sp_gui_chord("Tab") || sp_gui_chord("Shift+Tab")) {
        sp_code_tab(text, !sp_gui_shift());
    }
    return false;
}

void sp_code_take_keys(const sp_api *api, sp_code_view *view, sp_code_text *text)
{
    if (view->offers.count > 0 && take_offer_keys(view, text)) {
        return;
    }
    size_t caret = text->caret;
    uint64_t revision = text->revision;
    take_motions(view, text);
    bool has_typed = take_typing(view, text);
    for (size_t i = 0; i < SP_COUNT(bindings); i++) {
        if (sp_gui_chord(bindings[i].chord)) {
            carry_out(view, text, bindings[i].deed);
        }
    }
    if (caret != text->caret || revision != text->revision) {
        view->shows_caret = true;
        view->offers.count = 0;
    }
    if (sp_gui_chord("Ctrl+Space") || (has_typed && calls_for_offers(text))) {
        sp_api_offer(api, text, &view->offers);
        view->offer = 0;
    }
}
