#include "app/command.h"

#include "core/disk.h"
#include "core/log.h"
#include "model/image.h"
#include "reflect/get.h"
#include "reflect/set.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct parser {
    const sp_command *command;
    char **words, **end;
    void *options;
    sp_arguments arguments;
    size_t operand_count;
    sp_arena arena;
    sp_error err;
} parser;

bool sp_option_given(const sp_arguments *arguments, const sp_type *options, const char *name)
{
    return (arguments->given & sp_field_bit(options, sp_type_field(options, name))) != 0;
}

sp_exit sp_command_fail(const sp_error *err)
{
    sp_log_error("MAIN", "%s", err->message);
    return SP_EXIT_FAILED;
}

void sp_command_show_progress(const char *step, double done)
{
    fprintf(stderr, "%3.0f%%  %s\n", 100 * done, step);
}

static const char *prefix_of(const sp_command *command)
{
    return command->is_program ? "" : "sprawl ";
}

void sp_command_form(const sp_command *command, sp_text *form)
{
    sp_text_printf(form, "%s%s", prefix_of(command), command->name);
    for (size_t i = 0; i < SP_MAX_OPERANDS && command->operands[i]; i++) {
        sp_text_printf(form, " %s", command->operands[i]);
    }
    sp_text_append(form, command->options ? " [OPTIONS]" : "");
}

void sp_option_form(const sp_field *option, sp_text *form)
{
    bool is_number = option->kind == SP_KIND_INT || option->kind == SP_KIND_BITS || option->kind == SP_KIND_NUMBER;
    sp_text_printf(form, "--%s %s", option->name, is_number ? "N" : sp_or_empty(option->unit));
    for (size_t i = 0; option->names && option->names[i]; i++) {
        sp_text_printf(form, "%s%s", i > 0 ? "|" : "", option->names[i]);
    }
}

static void print_usage(FILE *stream, const sp_command *command)
{
    sp_text form = {0};
    sp_command_form(command, &form);
    fprintf(stream, "Usage: %s\n", form.chars);
    sp_text_deinit(&form);
}

static void print_option(const sp_field *field)
{
    sp_text form = {0};
    sp_option_form(field, &form);
    printf(form.length <= 20 ? "  %-20s %s\n" : "  %s\n                       %s\n", form.chars, field->doc);
    sp_text_deinit(&form);
}

static void print_help(const sp_command *command)
{
    print_usage(stdout, command);
    printf("\n%s\n", command->summary);
    if (command->details) {
        printf("%s\n", command->details);
    }
    for (size_t i = 0; command->options && i < command->options->field_count; i++) {
        printf("%s", i == 0 ? "\nOptions:\n" : "");
        print_option(&command->options->fields[i]);
    }
}

/// By what the help calls it: "PATH", "[PATH]", "F.png".
static bool is_path(const char *placeholder)
{
    static const char *const paths[] = {"F",  "FILE", "PATH", "DIR",  "FOLDER", "PROJECT",
                                        "IN", "OUT",  "BASE", "OURS", "THEIRS"};
    placeholder += placeholder[0] == '[';
    size_t length = strcspn(placeholder, ".]");
    for (size_t i = 0; i < SP_COUNT(paths); i++) {
        if (strlen(paths[i]) == length && strncmp(placeholder, paths[i], length) == 0) {
            return true;
        }
    }
    return false;
}

/// A path takes the engine's form, and any other word stays as it was typed.
static const char *own_word(parser *p, const char *placeholder, const char *word)
{
    char *path = is_path(placeholder) ? sp_path_from_system(word) : NULL;
    const char *own = path ? sp_arena_strdup(&p->arena, path) : word;
    free(path);
    return own;
}

/// A word that is not a number stays text, and the setter then says what it should have been.
static sp_value word_to_value(parser *p, const sp_field *field, const char *word)
{
    char *end = NULL;
    errno = 0;
    if (field->kind == SP_KIND_INT || field->kind == SP_KIND_NUMBER) {
        double number = strtod(word, &end);
        return end != word && *end == '\0' ? sp_value_number(number) : sp_value_text(word);
    }
    if (field->kind == SP_KIND_BITS) {
        uint64_t bits = strtoull(word, &end, 10);
        bool is_whole = word[0] >= '0' && word[0] <= '9' && *end == '\0' && errno == 0;
        return is_whole ? sp_value_hex(&p->arena, bits) : SP_NIL;
    }
    return sp_value_text(own_word(p, sp_or_empty(field->unit), word));
}

static bool parse_option(parser *p, const char *word)
{
    const sp_type *type = p->command->options;
    const char *equals = strchr(word, '=');
    const char *flag = equals ? sp_arena_strndup(&p->arena, word, (size_t)(equals - word)) : word;
    const char *name = flag + strspn(flag, "-");
    const sp_field *field = type && flag[1] == '-' ? sp_type_field(type, name) : NULL;
    if (!field) {
        const sp_field *similar = type ? sp_type_similar_field(type, name) : NULL;
        return sp_fail(&p->err, SP_ERR_NOT_FOUND, "there is no option %s%s%s%s", flag,
                       similar ? "; did you mean --" : "", similar ? similar->name : "", similar ? "?" : "");
    }
    sp_value value = sp_value_bool(true);
    if (field->kind == SP_KIND_BOOL && equals) {
        return sp_fail(&p->err, SP_ERR_SYNTAX, "%s takes no value", flag);
    }
    if (field->kind != SP_KIND_BOOL) {
        bool has_next = p->words < p->end && strncmp(*p->words, "--", 2) != 0;
        const char *text = equals ? equals + 1 : "";
        text = !equals && has_next ? *p->words++ : text;
        if (text[0] == '\0') {
            return sp_fail(&p->err, SP_ERR_SYNTAX, "%s needs a value", flag);
        }
        value = word_to_value(p, field, text);
        if (value.kind == SP_VALUE_NIL) {
            return sp_fail(&p->err, SP_ERR_RANGE, "%s is \"%s\"; it must be a whole number from 0 up", flag, text);
        }
    }
    p->arguments.given |= sp_field_bit(type, field);
    return sp_field_set(type, p->options, field, &value, &(sp_place){.key = flag}, &p->err);
}

static bool parse_operand(parser *p, const char *word)
{
    if (p->operand_count == SP_MAX_OPERANDS || !p->command->operands[p->operand_count]) {
        return sp_fail(&p->err, SP_ERR_SYNTAX, "\"%s\" is one argument too many", word);
    }
    if (word[0] == '\0') {
        return sp_fail(&p->err, SP_ERR_SYNTAX, "%s is empty", p->command->operands[p->operand_count]);
    }
    p->arguments.operands[p->operand_count] = own_word(p, p->command->operands[p->operand_count], word);
    p->operand_count++;
    return true;
}

static bool parse_words(parser *p)
{
    bool options_ended = false;
    while (p->words < p->end) {
        const char *word = *p->words++;
        bool is_option = !options_ended && word[0] == '-' && word[1] != '\0';
        if (is_option && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!(is_option ? parse_option(p, word) : parse_operand(p, word))) {
            return false;
        }
    }
    const char *next = p->operand_count < SP_MAX_OPERANDS ? p->command->operands[p->operand_count] : NULL;
    return !next || next[0] == '[' || sp_fail(&p->err, SP_ERR_SYNTAX, "%s is missing", next);
}

static bool asks_for_help(int count, char **words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

sp_exit sp_command_run(const sp_command *command, int count, char **words)
{
    if (asks_for_help(count, words)) {
        print_help(command);
        return SP_EXIT_DONE;
    }
    parser p = {.command = command, .words = words, .end = words + count};
    if (command->options) {
        p.arguments.options = p.options = sp_arena_alloc(&p.arena, command->options->size);
        sp_object_init(command->options, p.options, NULL);
    }
    sp_exit status = SP_EXIT_USAGE;
    if (parse_words(&p)) {
        status = command->run(&p.arguments);
    } else {
        sp_make_printable(p.err.message);
        fprintf(stderr, "%s%s: %s\n", prefix_of(command), command->name, p.err.message);
    }
    if (status == SP_EXIT_USAGE) {
        print_usage(stderr, command);
        fprintf(stderr, "Try '%s%s --help'.\n", prefix_of(command), command->name);
    }
    if (command->options) {
        sp_object_deinit(command->options, p.options);
    }
    sp_arena_deinit(&p.arena);
    return status;
}

static bool parse_side(const char **text, int *side)
{
    size_t digits = strspn(*text, "0123456789");
    long number = digits > 0 && digits < 9 ? strtol(*text, NULL, 10) : 0;
    *side = (int)number;
    *text += digits;
    return number >= 1 && number <= SP_MAX_IMAGE_SIDE;
}

static bool parse_size(const char *text, int *width, int *height)
{
    if (!parse_side(&text, width) || (*text != 'x' && *text != 'X')) {
        return false;
    }
    text++;
    return parse_side(&text, height) && *text == '\0';
}

bool sp_option_size(const char *text, int *width, int *height, sp_error *err)
{
    return parse_size(text, width, height) ||
           sp_fail(err, SP_ERR_RANGE, "\"%s\" is not a size such as 1280x720, with sides from 1 to %d", text,
                   SP_MAX_IMAGE_SIDE);
}
