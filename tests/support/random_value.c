#include "support/random_value.h"

#include "support/test.h"

static double random_number(sp_random *chance, const sp_field *field)
{
    if (field->kind == SP_KIND_COLOR) {
        return sp_random_unit(chance);
    }
    double low = field->has_range ? field->min : -100;
    double high = field->has_range ? field->max : 100;
    // Mostly near the middle or the low end, where rules between fields are easiest to meet.
    double start = sp_clamp(0, low, high);
    double end = sp_random_below(chance, 2) ? low : high;
    return sp_lerp(start, end, pow(sp_random_unit(chance), 1 + (double)sp_random_below(chance, 12)));
}

static sp_value random_children(sp_random *chance, sp_arena *arena, const sp_field *field)
{
    sp_value children = field->kind == SP_KIND_LIST ? SP_EMPTY_LIST : SP_EMPTY_TABLE;
    for (size_t i = 0; field->kind == SP_KIND_STRUCT && i < field->type->field_count; i++) {
        sp_value_append(arena, &children, field->type->fields[i].name,
                        test_random_value(chance, arena, &field->type->fields[i]));
    }
    for (size_t i = field->item ? 1 + sp_random_below(chance, 4) : 0; i > 0; i--) {
        sp_value_append(arena, &children, field->kind == SP_KIND_MAP ? test_format("k %zu", i) : NULL,
                        test_random_value(chance, arena, field->item));
    }
    return children;
}

sp_value test_random_value(sp_random *chance, sp_arena *arena, const sp_field *field)
{
    double numbers[4];
    for (size_t i = 0; i < 4; i++) {
        numbers[i] = random_number(chance, field);
    }
    size_t name_count = 1;
    switch (field->kind) {
    case SP_KIND_BOOL:
        return sp_value_bool(sp_random_below(chance, 2));
    case SP_KIND_INT:
        return sp_value_int((int64_t)numbers[0]);
    case SP_KIND_NUMBER:
        return sp_value_number(numbers[0]);
    case SP_KIND_ENUM:
        while (field->names[name_count]) {
            name_count++;
        }
        return sp_value_text(field->names[sp_random_below(chance, name_count)]);
    case SP_KIND_BITS:
    case SP_KIND_ENTITY:
        return sp_value_hex(arena, sp_random_bits(chance));
    case SP_KIND_ANY:
        if (sp_random_below(chance, 2)) {
            return SP_EMPTY_TABLE;
        }
        return sp_value_text("any");
    case SP_KIND_TEXT:
        if (sp_random_below(chance, 4) == 0) { // Some fields take only names that they know, or none.
            return sp_value_text("");
        }
        return sp_value_text(test_format("\"caf\xC3\xA9\\\n%g", numbers[0]));
    case SP_KIND_ASSET:
        return sp_value_text(test_format("assets/a %g.png", numbers[0]));
    case SP_KIND_STRUCT:
    case SP_KIND_LIST:
    case SP_KIND_MAP:
        return random_children(chance, arena, field);
    default:
        return sp_value_numbers(arena, numbers, field->size / sizeof(double));
    }
}
