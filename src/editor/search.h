/// Matching what has been typed in a search field, and a list that the keyboard can pick from.
#pragma once

#include "editor/editor.h"

/// Whether each word of the query, which may be NULL, is somewhere in the text, in any letter case.
bool sp_search_matches(const char *query, const char *text);

/// A search field over some choices, in a popup. A zeroed one is ready.
typedef struct sp_chooser {
    char *query;
    int marked, count;
    bool was_entered, has_moved;
} sp_chooser;

/// Draws the field, which gets the keyboard when the popup opens.
void sp_chooser_begin(sp_chooser *chooser, const char *hint);

/// Draws a choice, and returns true, closing the popup, if it is clicked or entered.
bool sp_chooser_offer(sp_chooser *chooser, const char *text, const char *hint);
