/// The text that a code editor holds, with its caret, its history and its marks. It knows nothing of the screen.
/// Places are byte offsets, and the bytes stay as the file had them, line endings included.
#pragma once

#include "core/array.h"
#include "core/text.h"

enum {
    SP_CODE_TAB_COLUMNS = 4,
};

typedef enum sp_code_language {
    SP_CODE_LUA,
    SP_CODE_C,
} sp_code_language;

typedef struct sp_code_span {
    size_t start, end;
} sp_code_span;

/// An error or a warning, which moves with its line.
typedef struct sp_code_mark {
    size_t place;
    char *message;
    bool is_warning;
    bool is_syntax; ///< From the check that runs as one types.
} sp_code_mark;

typedef struct sp_code_text {
    sp_code_language language;
    sp_text bytes;           ///< Well-formed UTF-8.
    SP_ARRAY(size_t) starts; ///< Of the lines; there is at least one.
    SP_ARRAY(int) states;    ///< The lexer's at the start of each line, as far as they are known.
    const char *newline;     ///< This and the next follow the file's own habit.
    char indent[9];
    uint64_t revision;

    size_t caret, anchor; ///< The selection lies between them.
    int wanted_column;    ///< Kept while the caret goes up or down; otherwise -1.

    SP_ARRAY(struct sp_code_change) changes;
    size_t changes_done;
    uint64_t step;
    uint64_t run; ///< See sp_code_begin_step.

    SP_ARRAY(sp_code_mark) marks;
} sp_code_text;

void sp_code_init(sp_code_text *text, sp_code_language language, const char *bytes);
void sp_code_deinit(sp_code_text *text);

/// Lines count from 0. A line's span leaves out its ending, and one past the last is taken as the last.
size_t sp_code_line_of(const sp_code_text *text, size_t place);
sp_code_span sp_code_line(const sp_code_text *text, size_t line);

/// Where the blanks at the start of the place's line end.
size_t sp_code_indent_end(const sp_code_text *text, size_t place);

/// One character on or back, where CR LF is one. They stop at the ends.
size_t sp_code_after(const sp_code_text *text, size_t place);
size_t sp_code_before(const sp_code_text *text, size_t place);

int sp_code_next_column(int column, char letter);
int sp_code_column_of(const sp_code_text *text, size_t place);
size_t sp_code_place_at(const sp_code_text *text, size_t line, int column);

sp_code_span sp_code_selection(const sp_code_text *text);
void sp_code_select(sp_code_text *text, size_t anchor, size_t caret);

/// The caller frees it.
char *sp_code_copy(const sp_code_text *text, sp_code_span span);

/// The replacements that follow are undone together. Steps in a row with the same `run`, unless that is 0, are one.
void sp_code_begin_step(sp_code_text *text, uint64_t run);

/// The caret and the marks keep their places in what is left.
void sp_code_replace(sp_code_text *text, sp_code_span span, const char *with);

/// As one step, which touches only the stretch that differs.
void sp_code_replace_whole(sp_code_text *text, const char *with);

/// Each returns false if there is no such step.
bool sp_code_undo(sp_code_text *text);
bool sp_code_redo(sp_code_text *text);

/// The message is copied, unless the line has it already.
void sp_code_add_mark(sp_code_text *text, size_t line, const char *message, bool is_warning, bool is_syntax);
void sp_code_clear_marks(sp_code_text *text, bool only_syntax);
