#include "reflect/scalar.h"

#include "core/encoding.h"
#include "core/path.h"
#include "reflect/id.h"

#include <limits.h>
#include <string.h>

/// One value on its way into one field.
typedef struct parse {
    const sp_field *field;
    const sp_value *value;
    const sp_place *place;
    sp_error *err;
} parse;

#define refuse(p, status, ...) sp_refuse((p)->err, status, (p)->place, (p)->value, __VA_ARGS__)

static bool parse_number(const parse *p, double *number)
{
    if (!sp_value_is_number(p->value)) {
        return refuse(p, SP_ERR_TYPE, "a number");
    }
    double given = sp_value_as_number(p->value);
    if (!isfinite(given)) {
        return refuse(p, SP_ERR_RANGE, "a finite number");
    }
    if (p->field->kind == SP_KIND_COLOR && (given < 0 || given > 1)) {
        return refuse(p, SP_ERR_RANGE, "from 0 to 1 (divide 0..255 by 255)");
    }
    if (p->field->has_range && (given < p->field->min || given > p->field->max)) {
        char range[80];
        return refuse(p, SP_ERR_RANGE, "%s%s%s", sp_field_describe_range(p->field, range, sizeof range),
                      p->field->unit ? " " : "", sp_or_empty(p->field->unit));
    }
    *number = given;
    return true;
}

static bool parse_int(const parse *p, int *integer)
{
    double number = 0;
    if (!parse_number(p, &number)) {
        return false;
    }
    if (number != floor(number) || number < INT_MIN || number > INT_MAX) {
        return refuse(p, SP_ERR_RANGE, "a whole number that fits in 32 bits");
    }
    *integer = (int)number;
    return true;
}

/// Reads a list of numbers, or a table whose keys are the letters of `axes`. Those past `required` are optional.
static bool parse_numbers(const parse *p, const char *axes, uint32_t required, double *numbers)
{
    const sp_value *value = p->value;
    bool fits = sp_value_has_children(value) && value->count >= required && value->count <= strlen(axes);
    for (uint32_t i = 0; fits && i < value->count; i++) {
        char axis[] = {axes[i], '\0'};
        bool by_key = value->kind == SP_VALUE_TABLE;
        const sp_value *item = by_key ? sp_value_find(value, axis) : &value->items[i];
        sp_place place = {.parent = p->place, .key = by_key ? axis : NULL, .index = i};
        if (item && !parse_number(&(parse){p->field, item, &place, p->err}, &numbers[i])) {
            return false;
        }
        fits = item != NULL;
    }
    return fits || refuse(p, SP_ERR_TYPE, "a list of %u%s numbers", required, required < strlen(axes) ? " or 4" : "");
}

static bool parse_vector(const parse *p, const char *axes, uint32_t required, void *address)
{
    double numbers[4] = {0, 0, 0, 1};
    if (!parse_numbers(p, axes, required, numbers)) {
        return false;
    }
    memcpy(address, numbers, strlen(axes) * sizeof(double));
    return true;
}

static bool parse_quat(const parse *p, sp_quat *quat)
{
    double n[4] = {0};
    if (!parse_numbers(p, "xyzw", 4, n)) {
        return false;
    }
    double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] + n[3] * n[3]);
    if (length < 1e-6 || length > 1e6) {
        return refuse(p, SP_ERR_RANGE, "a rotation: x, y, z and w of length 1");
    }
    // One that is already of unit length keeps its exact bits, or snapshots would drift.
    sp_quat given = {n[0], n[1], n[2], n[3]};
    *quat = fabs(length - 1) < 1e-9 ? given : sp_quat_normalize(given);
    return true;
}

static bool parse_enum(const parse *p, int *choice)
{
    const char *const *names = p->field->names;
    for (int i = 0; names[i]; i++) {
        if ((p->value->kind == SP_VALUE_TEXT && sp_same_name(p->value->text, names[i])) ||
            (sp_value_is_number(p->value) && sp_value_as_number(p->value) == i)) {
            *choice = i;
            return true;
        }
    }
    sp_text choices = {0};
    for (int i = 0; names[i]; i++) {
        sp_text_printf(&choices, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    sp_error_refusal(p->err, SP_ERR_RANGE, p->place, p->value, "one of %s", sp_or_empty(choices.chars));
    sp_text_deinit(&choices);
    return false;
}

static bool parse_bits(const parse *p, uint64_t *bits)
{
    const sp_value *value = p->value;
    if (value->kind == SP_VALUE_NIL && p->field->kind == SP_KIND_ENTITY) {
        *bits = 0;
        return true;
    }
    if (p->field->kind == SP_KIND_ENTITY && sp_id_read(value, bits)) {
        return true;
    }
    if (value->kind == SP_VALUE_INT &&
        (value->integer >= 0 || value->line == 0)) { // Scripts have only signed integers.
        *bits = (uint64_t)value->integer;
        return true;
    }
    size_t digits = value->kind == SP_VALUE_TEXT ? strspn(value->text, "0123456789abcdefABCDEF") : 0;
    if (digits == 0 || digits > 16 || value->text[digits] != '\0') {
        return refuse(p, SP_ERR_TYPE, "%sup to 16 hex digits, such as \"00000000000000a1\"",
                      p->field->kind == SP_KIND_ENTITY ? "an id: " : "");
    }
    *bits = strtoull(value->text, NULL, 16);
    return true;
}

static bool parse_string(const parse *p, char **string)
{
    if (p->value->kind != SP_VALUE_TEXT) {
        return refuse(p, SP_ERR_TYPE, "text");
    }
    const char *text = p->value->text;
    size_t length = strlen(text);
    bool is_valid = sp_utf8_valid_length(text, length) == length;
    if (!is_valid && !(p->field->flags & SP_FIELD_MENDS)) {
        return refuse(p, SP_ERR_SYNTAX, "valid UTF-8");
    }
    char *copy = NULL;
    if (!is_valid) {
        copy = sp_utf8_mended(text);
    } else if (length > 0) {
        copy = p->field->kind == SP_KIND_ASSET ? sp_path_in_project(text) : sp_strdup(text);
        if (!copy) {
            return refuse(p, SP_ERR_RANGE, "a path inside the project, such as \"assets/brick.png\"");
        }
    }
    free(*string);
    *string = copy;
    return true;
}

bool sp_scalar_parse(const sp_field *field, const sp_value *value, void *address, const sp_place *place, sp_error *err)
{
    const parse *p = &(parse){field, value, place, err};
    switch (field->kind) {
    case SP_KIND_BOOL:
        if (value->kind != SP_VALUE_BOOL) {
            return refuse(p, SP_ERR_TYPE, "true or false");
        }
        *(bool *)address = value->boolean;
        return true;
    case SP_KIND_INT:
        return parse_int(p, address);
    case SP_KIND_NUMBER:
        return parse_number(p, address);
    case SP_KIND_VEC2:
        return parse_vector(p, "xy", 2, address);
    case SP_KIND_VEC3:
        return parse_vector(p, "xyz", 3, address);
    case SP_KIND_COLOR:
        return parse_vector(p, "rgba", 3, address);
    case SP_KIND_QUAT:
        return parse_quat(p, address);
    case SP_KIND_ENUM:
        return parse_enum(p, address);
    case SP_KIND_BITS:
    case SP_KIND_ENTITY:
        return parse_bits(p, address);
    case SP_KIND_TEXT:
    case SP_KIND_ASSET:
        return parse_string(p, address);
    case SP_KIND_ANY: {
        sp_value *copy = value->kind == SP_VALUE_NIL ? NULL : sp_value_clone(value);
        free(*(sp_value **)address);
        *(sp_value **)address = copy;
        return true;
    }
    default:
        return true;
    }
}
