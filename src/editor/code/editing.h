/// What the keys of a code editor do to its text. Each change is one step of its history; typing goes by words.
#pragma once

#include "editor/code/text.h"

typedef enum sp_code_reach {
    SP_REACH_LETTER,
    SP_REACH_WORD,
    SP_REACH_LINE_END, ///< Backwards, that is the end of the indent, and from there the margin.
    SP_REACH_TEXT_END,
} sp_code_reach;

void sp_code_move(sp_code_text *text, sp_code_reach reach, bool forwards, bool selects);
void sp_code_move_by_lines(sp_code_text *text, int lines, bool selects);
sp_code_span sp_code_word_at(const sp_code_text *text, size_t place);

/// The selected lines, or the caret's, with the last one's ending.
sp_code_span sp_code_selected_lines(const sp_code_text *text);

/// Both replace the selection. What is pasted takes the file's line endings, and is mended if it is not UTF-8.
void sp_code_type(sp_code_text *text, const char *typed);
void sp_code_paste(sp_code_text *text, const char *pasted);

/// The selection; or with none, as far as the caret would move.
void sp_code_erase(sp_code_text *text, sp_code_reach reach, bool forwards);

/// The new line is indented as the code calls for.
void sp_code_break_line(sp_code_text *text);

/// Indents the selected lines, or with no selection types an indent; or takes one away.
void sp_code_tab(sp_code_text *text, bool forwards);
void sp_code_toggle_comment(sp_code_text *text);
void sp_code_duplicate_lines(sp_code_text *text);

typedef struct sp_code_query {
    const char *text; ///< Plain. An empty one is never found.
    bool minds_case;
} sp_code_query;

bool sp_code_matches_at(const sp_code_text *text, size_t place, sp_code_query query);
size_t sp_code_count_matches(const sp_code_text *text, size_t end, sp_code_query query);

/// Selects the first match that starts at the place or after; or backwards, before it. It goes round the ends.
bool sp_code_find(sp_code_text *text, size_t from, sp_code_query query, bool forwards);

/// Returns how many there were.
size_t sp_code_replace_all(sp_code_text *text, sp_code_query query, const char *with);
