#include "reflect/get.h"

#include <string.h>

sp_field_mask sp_fields_named(const sp_type *type, const sp_value *table)
{
    sp_field_mask named = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const sp_field *field = sp_type_field(type, table->items[i].key);
        named |= field ? sp_field_bit(type, field) : 0;
    }
    return named;
}

typedef enum form {
    AUTHORED,
    WHOLE,
    STORED,
} form;

/// What is not a number stays so, since no value can stand for it.
static double held(const sp_field *field, double number, form wanted)
{
    return wanted == STORED && field->has_range && isfinite(number) ? sp_clamp(number, field->min, field->max) : number;
}

static sp_value get_field(const sp_field *field, const void *object, form wanted, sp_arena *arena);

static sp_value get_object(const sp_type *type, const void *object, form wanted, sp_arena *arena)
{
    sp_value table = SP_EMPTY_TABLE;
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        if (field->kind != SP_KIND_ALIAS && (wanted != AUTHORED || !(field->flags & SP_FIELD_STATE))) {
            sp_value_append(arena, &table, field->name, get_field(field, object, wanted, arena));
        }
    }
    return table;
}

static sp_value get_items(const sp_field *field, const sp_array *items, form wanted, sp_arena *arena)
{
    bool is_map = field->kind == SP_KIND_MAP;
    sp_value result = is_map ? SP_EMPTY_TABLE : SP_EMPTY_LIST;
    for (size_t i = 0; i < items->count; i++) {
        const void *item = sp_field_item(field, items, i);
        sp_value_append(arena, &result, is_map ? *(char *const *)item : NULL,
                        get_field(field->item, item, wanted, arena));
    }
    return result;
}

static sp_value get_vector(const sp_field *field, const void *address, form wanted, sp_arena *arena)
{
    double numbers[4];
    memcpy(numbers, address, field->size);
    for (size_t i = 0; i < field->size / sizeof(double); i++) {
        numbers[i] = held(field, numbers[i], wanted);
    }
    return sp_value_numbers(arena, numbers, field->size / sizeof(double));
}

static sp_value get_field(const sp_field *field, const void *object, form wanted, sp_arena *arena)
{
    double view[4] = {0};
    if (field->get) {
        field->get(object, view);
    }
    const void *address = field->get ? view : sp_field_address(field, object);
    switch (field->kind) {
    case SP_KIND_BOOL:
        return sp_value_bool(*(const bool *)address);
    case SP_KIND_INT:
        return sp_value_int((int64_t)held(field, *(const int *)address, wanted));
    case SP_KIND_NUMBER:
        return sp_value_number(held(field, *(const double *)address, wanted));
    case SP_KIND_VEC2:
    case SP_KIND_VEC3:
    case SP_KIND_QUAT:
    case SP_KIND_COLOR:
        return get_vector(field, address, wanted, arena);
    case SP_KIND_ENUM:
        return sp_value_text(field->names[*(const int *)address]);
    case SP_KIND_BITS:
        return sp_value_hex(arena, *(const uint64_t *)address);
    case SP_KIND_ENTITY:
        return *(const sp_id *)address ? sp_value_hex(arena, *(const sp_id *)address) : SP_NIL;
    case SP_KIND_TEXT:
    case SP_KIND_ASSET:
        return sp_value_text(*(char *const *)address);
    case SP_KIND_ANY:
        return *(sp_value *const *)address ? **(sp_value *const *)address : SP_NIL;
    case SP_KIND_STRUCT:
        return get_object(field->type, address, wanted, arena);
    case SP_KIND_LIST:
    case SP_KIND_MAP:
        return get_items(field, address, wanted, arena);
    default:
        return SP_NIL;
    }
}

sp_value sp_field_get(const sp_field *field, const void *object, sp_arena *arena)
{
    return get_field(field, object, WHOLE, arena);
}

sp_value sp_object_get(const sp_type *type, const void *object, sp_arena *arena)
{
    return get_object(type, object, WHOLE, arena);
}

sp_value sp_object_get_stored(const sp_type *type, const void *object, sp_arena *arena)
{
    return get_object(type, object, STORED, arena);
}

sp_value sp_object_get_authored(const sp_type *type, const void *object, const void *baseline, sp_field_mask stated,
                                sp_arena *arena)
{
    if (!baseline) {
        baseline = type->defaults ? type->defaults : sp_arena_alloc(arena, type->size);
    }
    sp_value table = SP_EMPTY_TABLE;
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        bool is_stated = (stated & sp_field_bit(type, field)) != 0;
        if (field->kind == SP_KIND_ALIAS || field->derive || (!is_stated && (field->flags & SP_FIELD_STATE))) {
            continue;
        }
        sp_value value = get_field(field, object, AUTHORED, arena);
        sp_value usual = is_stated ? SP_NIL : get_field(field, baseline, AUTHORED, arena);
        if (is_stated || !sp_value_equal(&value, &usual)) {
            sp_value_append(arena, &table, field->name, value);
        }
    }
    return table;
}
