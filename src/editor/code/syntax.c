#include "editor/code/syntax.h"

#include <string.h>

static const char *const keywords[] = {
    [SP_CODE_LUA] = "and break do else elseif end false for function goto if in local nil not or repeat return then "
                    "true until while",
    [SP_CODE_C] = "NULL bool break case char const continue default do double else enum extern false float for goto "
                  "if inline int long return short signed size_t sizeof static struct switch true typedef union "
                  "unsigned void volatile while",
};

/// A state is twice the length of the closing bracket, plus 1 in a comment.
static int state_of(size_t closer_length, bool is_comment)
{
    return 2 * (int)closer_length + is_comment;
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool sp_code_is_word_letter(char letter)
{
    return is_digit(letter) || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || letter == '_' || (letter & 0x80);
}

bool sp_code_token_is(const char *chars, sp_code_token token, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == token.end - token.start && memcmp(words, chars + token.start, length) == 0) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

/// Of "[==[" or "]==]"; 0 if there is none.
static size_t long_bracket_length(const char *at, char bracket)
{
    size_t level = at[0] == bracket ? strspn(at + 1, "=") : 0;
    return at[0] == bracket && at[level + 1] == bracket ? level + 2 : 0;
}

static sp_code_token_kind pass_long(sp_code_lexer *lexer)
{
    sp_code_token_kind kind = lexer->state % 2 ? SP_TOKEN_COMMENT : SP_TOKEN_STRING;
    size_t length = (size_t)lexer->state / 2;
    for (; lexer->at < lexer->end; lexer->at++) {
        const char *at = lexer->chars + lexer->at;
        if (lexer->language == SP_CODE_C ? at[0] == '*' && at[1] == '/' : long_bracket_length(at, ']') == length) {
            lexer->at += length;
            lexer->state = 0;
            break;
        }
    }
    return kind;
}

static bool enter_long(sp_code_lexer *lexer)
{
    const char *at = lexer->chars + lexer->at;
    if (lexer->language == SP_CODE_C) {
        lexer->state = at[0] == '/' && at[1] == '*' ? state_of(2, true) : 0;
        lexer->at += lexer->state ? 2 : 0;
        return lexer->state != 0;
    }
    size_t dashes = at[0] == '-' && at[1] == '-' ? 2 : 0;
    size_t length = long_bracket_length(at + dashes, '[');
    if (length > 0) {
        lexer->state = state_of(length, dashes > 0);
        lexer->at += dashes + length;
    }
    return length > 0;
}

static size_t string_length(const char *at, size_t most)
{
    size_t length = 1;
    while (length < most && at[length] != at[0] && at[length] != '\n' && at[length] != '\r') {
        length += at[length] == '\\' ? 2 : 1;
    }
    return length + (length < most && at[length] == at[0]);
}

static size_t word_length(const char *at, bool is_number)
{
    size_t length = 1;
    while (sp_code_is_word_letter(at[length]) ||
           (is_number && (at[length] == '.' || (strspn(at + length, "+-") > 0 && (at[length - 1] | 0x20) == 'e')))) {
        length++;
    }
    return length;
}

static sp_code_token_kind pass_short(sp_code_lexer *lexer)
{
    const char *at = lexer->chars + lexer->at;
    bool is_c = lexer->language == SP_CODE_C;
    if (at[0] == (is_c ? '/' : '-') && at[1] == at[0]) {
        lexer->at += strcspn(at, "\r\n");
        return SP_TOKEN_COMMENT;
    }
    if (at[0] == '"' || at[0] == '\'') {
        lexer->at += string_length(at, lexer->end - lexer->at);
        return SP_TOKEN_STRING;
    }
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        lexer->at += word_length(at, true);
        return SP_TOKEN_NUMBER;
    }
    if (!sp_code_is_word_letter(at[0]) && !(is_c && at[0] == '#')) {
        lexer->at++;
        return SP_TOKEN_SIGN;
    }
    sp_code_token word = {.end = word_length(at, false)};
    lexer->at += word.end;
    return at[0] == '#' || sp_code_token_is(at, word, keywords[lexer->language]) ? SP_TOKEN_KEYWORD : SP_TOKEN_NAME;
}

sp_code_token sp_code_next_token(sp_code_lexer *lexer)
{
    while (lexer->state == 0 && lexer->at < lexer->end && (unsigned char)lexer->chars[lexer->at] <= ' ') {
        lexer->at++;
    }
    sp_code_token token = {SP_TOKEN_END, lexer->at};
    if (lexer->at < lexer->end) {
        token.kind = lexer->state != 0 || enter_long(lexer) ? pass_long(lexer) : pass_short(lexer);
    }
    token.end = lexer->at = lexer->at < lexer->end ? lexer->at : lexer->end;
    return token;
}

static sp_code_lexer lexer_of_known_line(const sp_code_text *text, size_t line)
{
    sp_code_span span = sp_code_line(text, line);
    return (sp_code_lexer){text->language, text->bytes.chars, span.start, span.end, text->states.items[line]};
}

sp_code_lexer sp_code_line_lexer(sp_code_text *text, size_t line)
{
    if (text->states.count == 0) {
        sp_array_push(&text->states, 0);
    }
    while (text->states.count <= line) {
        sp_code_lexer lexer = lexer_of_known_line(text, text->states.count - 1);
        const char *start = lexer.chars + lexer.at;
        bool may_open = memchr(start, text->language == SP_CODE_C ? '*' : '[', lexer.end - lexer.at) != NULL;
        while ((may_open || lexer.state != 0) && lexer.at < lexer.end) {
            sp_code_next_token(&lexer);
        }
        sp_array_push(&text->states, lexer.state);
    }
    return lexer_of_known_line(text, line);
}

sp_code_token_kind sp_code_kind_before(sp_code_text *text, size_t place)
{
    sp_code_lexer lexer = sp_code_line_lexer(text, sp_code_line_of(text, place));
    sp_code_token token = sp_code_next_token(&lexer);
    while (token.kind != SP_TOKEN_END && token.end < place) {
        token = sp_code_next_token(&lexer);
    }
    return token.start < place ? token.kind : SP_TOKEN_END;
}
