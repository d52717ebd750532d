#include "core/array.h"

#include "core/memory.h"

#include <assert.h>
#include <string.h>

void sp_array_raw_reserve(sp_array *array, size_t item_size, size_t count)
{
    if (count <= array->capacity) {
        return;
    }
    size_t doubled = array->capacity ? array->capacity * 2 : 4;
    array->capacity = count > doubled ? count : doubled;
    array->items = sp_realloc(array->items, array->capacity, item_size);
}

void sp_array_raw_resize(sp_array *array, size_t item_size, size_t count)
{
    if (count > array->count) {
        sp_array_raw_reserve(array, item_size, count);
        memset((char *)array->items + array->count * item_size, 0, (count - array->count) * item_size);
    }
    array->count = count;
}

void sp_array_raw_erase(sp_array *array, size_t item_size, size_t first, size_t count)
{
    assert(first + count <= array->count);
    if (count == 0) {
        return;
    }
    char *gap = (char *)array->items + first * item_size;
    memmove(gap, gap + count * item_size, (array->count - first - count) * item_size);
    array->count -= count;
}

void sp_array_raw_deinit(sp_array *array)
{
    free(array->items);
    *array = (sp_array){0};
}
