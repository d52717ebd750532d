#include "editor/scripts/registering.h"

#include "editor/code/syntax.h"

#include <stdlib.h>

typedef struct registrar {
    sp_code_span game; ///< Its parameter's name.
    size_t closer;     ///< The place of its last brace.
} registrar;

static bool is(const sp_code_lexer *lexer, sp_code_token token, const char *words)
{
    return sp_code_token_is(lexer->chars, token, words);
}

/// From just after the function's name. False for a declaration or a call.
static bool read_definition(sp_code_lexer lexer, registrar *found)
{
    int depth = 0;
    for (sp_code_token token; (token = sp_code_next_token(&lexer)).kind != SP_TOKEN_END;) {
        if (depth == 0 && is(&lexer, token, ";")) {
            return false;
        }
        if (depth == 0 && token.kind == SP_TOKEN_NAME) {
            found->game = (sp_code_span){token.start, token.end};
        }
        depth += is(&lexer, token, "{");
        if (is(&lexer, token, "}") && --depth == 0) {
            found->closer = token.start;
            return true;
        }
    }
    return false;
}

static bool find_registrar(const sp_code_text *text, registrar *found)
{
    sp_code_lexer lexer = {SP_CODE_C, text->bytes.chars, 0, text->bytes.length};
    for (sp_code_token token; (token = sp_code_next_token(&lexer)).kind != SP_TOKEN_END;) {
        if (is(&lexer, token, "sp_register_scripts") && read_definition(lexer, found)) {
            return true;
        }
    }
    return false;
}

bool sp_code_registers_scripts(const sp_code_text *text)
{
    return find_registrar(text, &(registrar){0});
}

void sp_code_add_registering(sp_code_text *text, const char *name)
{
    registrar found = {0};
    if (!find_registrar(text, &found)) {
        return;
    }
    char *game = sp_code_copy(text, found.game);
    char *lines = sp_format("%svoid register_%s(sp_game *);%s%sregister_%s(%s);%s", text->indent, name, text->newline,
                            text->indent, name, game, text->newline);
    sp_code_begin_step(text, 0);
    sp_code_replace(text, (sp_code_span){found.closer, found.closer}, lines);
    free(lines);
    free(game);
}
