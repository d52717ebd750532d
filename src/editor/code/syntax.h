/// Cutting Lua and C into tokens, to colour them and to find one's way in them. Nothing is refused.
#pragma once

#include "editor/code/text.h"

typedef enum sp_code_token_kind {
    SP_TOKEN_END,
    SP_TOKEN_NAME,
    SP_TOKEN_KEYWORD,
    SP_TOKEN_NUMBER,
    SP_TOKEN_STRING,
    SP_TOKEN_COMMENT,
    SP_TOKEN_SIGN, ///< One byte.
} sp_code_token_kind;

typedef struct sp_code_token {
    sp_code_token_kind kind;
    size_t start, end;
} sp_code_token;

typedef struct sp_code_lexer {
    sp_code_language language;
    const char *chars;
    size_t at, end;
    int state; ///< 0, unless it stands in a long string or comment.
} sp_code_lexer;

/// Passes over blanks.
sp_code_token sp_code_next_token(sp_code_lexer *lexer);

/// For one line. It reads the lines above only if they have changed.
sp_code_lexer sp_code_line_lexer(sp_code_text *text, size_t line);

/// `words` are separated by spaces.
bool sp_code_token_is(const char *chars, sp_code_token token, const char *words);

bool sp_code_is_word_letter(char letter);

/// The kind of the token that the byte before the place belongs to; SP_TOKEN_END for a blank.
sp_code_token_kind sp_code_kind_before(sp_code_text *text, size_t place);
