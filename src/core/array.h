/// Growable arrays. A zeroed one is empty.
///
///     SP_ARRAY(sp_entity) found = {0};
///     sp_array_push(&found, entity);
///     SP_EACH (sp_entity, item, &found) { ... }
///     sp_array_deinit(&found);
#pragma once

#include <stddef.h>

/// The untyped view that generic code, such as reflection, works through.
typedef struct sp_array {
    void *items;
    size_t count, capacity;
} sp_array;

// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot be put in brackets.
#define SP_ARRAY(type)                                                                                                 \
    union {                                                                                                            \
        struct {                                                                                                       \
            type *items;                                                                                               \
            size_t count, capacity;                                                                                    \
        };                                                                                                             \
        sp_array raw;                                                                                                  \
    }

/// Points `item` at each item in turn. The array must not grow meanwhile.
#define SP_EACH(type, item, array)                                                                                     \
    for (type *item = (array)->items; item && item < (array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

void sp_array_raw_reserve(sp_array *array, size_t item_size, size_t count);
void sp_array_raw_resize(sp_array *array, size_t item_size, size_t count);
void sp_array_raw_erase(sp_array *array, size_t item_size, size_t first, size_t count);
void sp_array_raw_deinit(sp_array *array);

/// Appends the value, which may be a compound literal.
#define sp_array_push(array, ...)                                                                                      \
    ((void)((array)->count < (array)->capacity ||                                                                      \
            (sp_array_raw_reserve(&(array)->raw, sizeof *(array)->items, (array)->count + 1), 1)),                     \
     (void)((array)->items[(array)->count] = (__VA_ARGS__)), (void)(array)->count++)

#define sp_array_reserve(array, n) sp_array_raw_reserve(&(array)->raw, sizeof *(array)->items, (n))

/// Sets the count; added items are zeroed.
#define sp_array_resize(array, n) sp_array_raw_resize(&(array)->raw, sizeof *(array)->items, (n))

/// Removes `n` items from `first` on, and keeps the order of the rest.
#define sp_array_erase(array, first, n) sp_array_raw_erase(&(array)->raw, sizeof *(array)->items, (first), (n))

#define sp_array_deinit(array) sp_array_raw_deinit(&(array)->raw)
