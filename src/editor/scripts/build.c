#include "editor/scripts/build.h"

#include "editor/code/file.h"
#include "editor/code/syntax.h"
#include "script/native_build.h"

#include <string.h>

static void read_line(sp_diagnostics *diagnostics, const char *line, const sp_names *sources)
{
    bool is_error = strstr(line, "error: ") || strstr(line, "multiple definition");
    bool is_quotation = line[0] == ' ';
    if (is_quotation || (!is_error && !strstr(line, "warning: "))) {
        return;
    }
    sp_diagnostic found = {.is_warning = !is_error};
    for (size_t i = 0; !found.message && i < sources->count; i++) {
        found.message = sp_code_message_at(line, sources->items[i], &found.line);
        found.path = found.message ? sp_strdup(sources->items[i]) : NULL;
    }
    found.message = found.message ? found.message : sp_strdup(line);
    sp_array_push(diagnostics, found);
}

void sp_diagnostics_read(sp_diagnostics *diagnostics, const char *output, const sp_names *sources)
{
    for (const char *at = output; *(at += strspn(at, "\n")); at += strcspn(at, "\n")) {
        char *line = sp_format("%.*s", (int)strcspn(at, "\n"), at);
        read_line(diagnostics, line, sources);
        free(line);
    }
}

void sp_diagnostics_deinit(sp_diagnostics *diagnostics)
{
    SP_EACH (sp_diagnostic, diagnostic, diagnostics) {
        free(diagnostic->path);
        free(diagnostic->message);
    }
    sp_array_deinit(diagnostics);
}

static void run(sp_task *task)
{
    sp_script_build *build = (sp_script_build *)task;
    char *library = NULL;
    build->has_succeeded = sp_native_build_into(build->root, &library, &build->output, &build->err);
    free(library);
}

void sp_script_build_init(sp_script_build *build, const char *root)
{
    *build = (sp_script_build){.task.run = run, .root = sp_strdup(root)};
}

void sp_script_build_deinit(sp_script_build *build)
{
    sp_text_deinit(&build->output);
    free(build->root);
    *build = (sp_script_build){0};
}

void sp_list_registered_scripts(const char *code, sp_names *names)
{
    sp_code_lexer lexer = {SP_CODE_C, code, 0, strlen(code)};
    bool is_in_call = false;
    for (sp_code_token token; (token = sp_code_next_token(&lexer)).kind != SP_TOKEN_END;) {
        if (is_in_call && token.kind == SP_TOKEN_STRING && token.end - token.start > 2) {
            sp_array_push(names, sp_format("%.*s", (int)(token.end - token.start - 2), code + token.start + 1));
        }
        is_in_call = sp_code_token_is(code, token, "sp_game_register_script") ||
                     (is_in_call && token.kind != SP_TOKEN_STRING && code[token.start] != ';');
    }
}
