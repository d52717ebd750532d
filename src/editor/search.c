#include "editor/search.h"

#include <string.h>

static char lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static bool holds_word(const char *text, const char *word, size_t length)
{
    for (; *text; text++) {
        size_t same = 0;
        while (same < length && lower(text[same]) == lower(word[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return length == 0;
}

bool sp_search_matches(const char *query, const char *text)
{
    for (const char *word = sp_or_empty(query); *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (!holds_word(sp_or_empty(text), word, length)) {
            return false;
        }
        word += length;
    }
    return true;
}

void sp_chooser_begin(sp_chooser *chooser, const char *hint)
{
    if (sp_gui_popup_is_new()) {
        free(chooser->query);
        *chooser = (sp_chooser){0};
        sp_gui_focus_next();
    }
    sp_gui_next_width(-1);
    sp_gui_typing typing = sp_gui_text_field("##Search", &chooser->query, hint, 1);
    int step = sp_gui_key_pressed("Down") - sp_gui_key_pressed("Up");
    chooser->marked =
        typing == SP_TYPING_CHANGED ? 0 : (int)sp_clamp(chooser->marked + step, 0, fmax(chooser->count - 1, 0));
    chooser->has_moved = step != 0 || typing == SP_TYPING_CHANGED;
    chooser->was_entered = typing == SP_TYPING_ENTERED;
    chooser->count = 0;
}

bool sp_chooser_offer(sp_chooser *chooser, const char *text, const char *hint)
{
    bool is_marked = chooser->count == chooser->marked;
    sp_gui_push_number((uint64_t)chooser->count++);
    bool is_chosen = sp_gui_choice(text, hint, is_marked) || (is_marked && chooser->was_entered);
    sp_gui_pop_id();
    if (is_marked && chooser->has_moved) {
        sp_gui_scroll_to_item();
    }
    if (is_chosen) {
        sp_gui_close_popup();
    }
    return is_chosen;
}
