#include "reflect/value.h"

#include "core/encoding.h"
#include "core/memory.h"
#include "core/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

sp_value sp_value_numbers(sp_arena *arena, const double *numbers, size_t count)
{
    sp_value list = SP_EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        sp_value_append(arena, &list, NULL, sp_value_number(numbers[i]));
    }
    return list;
}

sp_value sp_value_vec3(sp_arena *arena, sp_vec3 vector)
{
    return sp_value_numbers(arena, (double[]){vector.x, vector.y, vector.z}, 3);
}

sp_value sp_value_color(sp_arena *arena, sp_color color)
{
    return sp_value_numbers(arena, (double[]){color.r, color.g, color.b, color.a}, 4);
}

sp_value sp_value_hex(sp_arena *arena, uint64_t bits)
{
    char *digits = sp_arena_alloc(arena, 17);
    snprintf(digits, 17, "%016" PRIx64, bits);
    return sp_value_text(digits);
}

void sp_value_append(sp_arena *arena, sp_value *parent, const char *key, sp_value child)
{
    assert(parent->kind == (key ? SP_VALUE_TABLE : SP_VALUE_LIST));
    if (parent->count >= parent->capacity) {
        parent->capacity = parent->count < 2 ? 4 : parent->count * 2;
        sp_value *items = sp_arena_alloc(arena, parent->capacity * sizeof *items);
        for (uint32_t i = 0; i < parent->count; i++) {
            items[i] = parent->items[i];
        }
        parent->items = items;
    }
    child.key = key;
    parent->items[parent->count++] = child;
}

sp_value *sp_value_find(const sp_value *table, const char *key)
{
    for (uint32_t i = 0; table && table->kind == SP_VALUE_TABLE && i < table->count; i++) {
        if (sp_same_name(table->items[i].key, key)) {
            return &table->items[i];
        }
    }
    return NULL;
}

static void measure(const sp_value *value, size_t *value_count, size_t *text_size)
{
    *value_count += 1;
    *text_size += value->key ? strlen(value->key) + 1 : 0;
    *text_size += value->kind == SP_VALUE_TEXT ? strlen(value->text) + 1 : 0;
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        measure(&value->items[i], value_count, text_size);
    }
}

static const char *pack_text(const char *text, char **free_text)
{
    size_t size = strlen(text) + 1;
    const char *copy = memcpy(*free_text, text, size);
    *free_text += size;
    return copy;
}

static void pack(sp_value *copy, const sp_value *value, sp_value **free_values, char **free_text)
{
    *copy = *value;
    copy->key = value->key ? pack_text(value->key, free_text) : NULL;
    if (value->kind == SP_VALUE_TEXT) {
        copy->text = pack_text(value->text, free_text);
    } else if (sp_value_has_children(value)) {
        copy->items = *free_values;
        copy->capacity = value->count;
        *free_values += value->count;
        for (uint32_t i = 0; i < value->count; i++) {
            pack(&copy->items[i], &value->items[i], free_values, free_text);
        }
    }
}

/// Copies a tree into one block from the arena, or from the heap if there is none.
static sp_value *copy_packed(sp_arena *arena, const sp_value *value)
{
    size_t value_count = 0;
    size_t text_size = 0;
    measure(value, &value_count, &text_size);
    size_t size = value_count * sizeof *value + text_size;
    sp_value *root = arena ? sp_arena_alloc(arena, size) : sp_alloc(1, size);
    sp_value *free_values = root + 1;
    char *free_text = (char *)(root + value_count);
    pack(root, value, &free_values, &free_text);
    return root;
}

sp_value *sp_value_clone(const sp_value *value)
{
    return value ? copy_packed(NULL, value) : NULL;
}

sp_value sp_value_copy(sp_arena *arena, const sp_value *value)
{
    assert(arena);
    return *copy_packed(arena, value);
}

static bool children_equal(const sp_value *a, const sp_value *b)
{
    for (uint32_t i = 0; i < a->count; i++) {
        bool same_key = a->kind == SP_VALUE_LIST || strcmp(a->items[i].key, b->items[i].key) == 0;
        if (!same_key || !sp_value_equal(&a->items[i], &b->items[i])) {
            return false;
        }
    }
    return true;
}

bool sp_value_equal(const sp_value *a, const sp_value *b)
{
    if (a->kind != b->kind) {
        return sp_value_is_number(a) && sp_value_is_number(b) && sp_value_as_number(a) == sp_value_as_number(b);
    }
    switch (a->kind) {
    case SP_VALUE_BOOL:
        return a->boolean == b->boolean;
    case SP_VALUE_INT:
        return a->integer == b->integer;
    case SP_VALUE_NUMBER:
        return a->number == b->number;
    case SP_VALUE_TEXT:
        return strcmp(a->text, b->text) == 0;
    case SP_VALUE_LIST:
    case SP_VALUE_TABLE:
        return a->count == b->count && children_equal(a, b);
    default:
        return true;
    }
}

static sp_value *find_exactly(const sp_value *table, uint32_t among_first, const char *key)
{
    for (uint32_t i = 0; i < among_first; i++) {
        if (strcmp(table->items[i].key, key) == 0) {
            return &table->items[i];
        }
    }
    return NULL;
}

void sp_value_merge(sp_arena *arena, sp_value *target, const sp_value *extra)
{
    if (!extra || extra->kind != target->kind || !sp_value_has_children(extra)) {
        return;
    }
    uint32_t own_count = target->count;
    for (uint32_t i = 0; i < extra->count; i++) {
        const sp_value *child = &extra->items[i];
        if (target->kind == SP_VALUE_LIST) {
            if (i < own_count) {
                sp_value_merge(arena, &target->items[i], child);
            }
            continue;
        }
        sp_value *shared = find_exactly(target, own_count, child->key);
        if (shared) {
            sp_value_merge(arena, shared, child);
        } else {
            sp_value_append(arena, target, child->key, *child);
        }
    }
}

const char *sp_value_describe(const sp_value *value, char *out, size_t size)
{
    switch (value->kind) {
    case SP_VALUE_NIL:
        snprintf(out, size, "null");
        break;
    case SP_VALUE_BOOL:
        snprintf(out, size, "%s", value->boolean ? "true" : "false");
        break;
    case SP_VALUE_INT:
    case SP_VALUE_NUMBER:
        snprintf(out, size, "%.15g", sp_value_as_number(value));
        break;
    case SP_VALUE_TEXT: {
        size_t shown = sp_utf8_valid_length(value->text, strnlen(value->text, 60));
        snprintf(out, size, "the text \"%.*s%s\"", (int)shown, value->text, value->text[shown] ? "..." : "");
        break;
    }
    case SP_VALUE_LIST:
        snprintf(out, size, "a list of %u", value->count);
        break;
    case SP_VALUE_TABLE:
        snprintf(out, size, "an object");
        break;
    }
    return out;
}
