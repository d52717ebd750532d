// The "shader-constants" section. Each pair ends up as a #define, so neither part may be able to end the line,
// open a comment or start a statement.
#include "project/config_reader.h"

#include <limits.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
#define DIGITS "0123456789"

static bool is_constant_name(const char *name)
{
    return sp_is_identifier(name) && strncmp(name, "GL_", 3) != 0 && strncmp(name, "gl_", 3) != 0 &&
           !strstr(name, "__") && strcmp(name, "defined") != 0;
}

static bool is_expression(const char *text)
{
    return text[0] != '\0' && text[strspn(text, LETTERS DIGITS " .,()+-*/")] == '\0' && !strstr(text, "//") &&
           !strstr(text, "/*") && !strstr(text, "*/");
}

/// NULL for a value that cannot be a constant.
static const char *constant_text(const sp_value *value, sp_arena *arena)
{
    if (value->kind == SP_VALUE_BOOL) {
        return value->boolean ? "1" : "0";
    }
    if (value->kind == SP_VALUE_TEXT) {
        return is_expression(value->text) ? value->text : NULL;
    }
    if (!sp_value_is_number(value)) {
        return NULL;
    }
    sp_text digits = {0};
    sp_text_append_number(&digits, sp_value_as_number(value));
    if (value->kind == SP_VALUE_NUMBER && !strpbrk(digits.chars, ".e") && !sp_same_name(value->key, "MAX_LIGHTS")) {
        sp_text_append(&digits, ".0"); // In GLSL, 1 / 2 is not 1 / 2.0.
    }
    const char *text = sp_arena_strdup(arena, digits.chars);
    sp_text_deinit(&digits);
    return text;
}

static bool read_max_lights(sp_config_reader *reader, const sp_value *value, const sp_place *place)
{
    double count = sp_value_is_number(value) ? sp_value_as_number(value) : -1;
    if (count < 0 || count > INT_MAX || count != floor(count)) {
        return sp_refuse(&reader->fault, SP_ERR_RANGE, place, value, "a whole number from 0 up");
    }
    reader->config->max_lights = (int)count;
    return true;
}

static bool read_constant(sp_config_reader *reader, const sp_value *value, const sp_place *place)
{
    sp_config *config = reader->config;
    bool is_max_lights = sp_same_name(value->key, "MAX_LIGHTS");
    sp_config_constant constant = {is_max_lights ? "MAX_LIGHTS" : value->key, constant_text(value, &config->arena)};
    if (!is_constant_name(constant.name)) {
        sp_error_set(&reader->fault, SP_ERR_SYNTAX, "a name is letters, digits and _, and not one that GLSL reserves");
        return sp_error_at(&reader->fault, place, value);
    }
    SP_EACH (sp_config_constant, other, &config->constants) {
        if (strcmp(other->name, constant.name) == 0) {
            sp_error_set(&reader->fault, SP_ERR_CONFLICT, "it is given twice, in different letter case");
            return sp_error_at(&reader->fault, place, value);
        }
    }
    if (is_max_lights && !read_max_lights(reader, value, place)) {
        return false;
    }
    if (!constant.value) {
        return sp_refuse(&reader->fault, SP_ERR_TYPE, place, value,
                         "a number, or a plain expression such as \"vec4(1, 0, 0, 1)\"");
    }
    if (strpbrk(constant.name, "abcdefghijklmnopqrstuvwxyz")) {
        sp_problems_warn(reader->problems,
                         "%s:%u: shader-constants.%s may clash with a name inside a shader; write it in capitals",
                         reader->path, value->line, constant.name);
    }
    sp_array_push(&config->constants, constant);
    return true;
}

void sp_config_read_constants(sp_config_reader *reader, const sp_value *section, const sp_place *place)
{
    for (uint32_t i = 0; i < section->count; i++) {
        const sp_value *value = &section->items[i];
        if (!read_constant(reader, value, &(sp_place){.parent = place, .key = value->key})) {
            sp_config_reader_report(reader);
        }
    }
}
