#include "formats/models/gltf/writer.h"

#include <assert.h>

sp_value sp_gltf_add(sp_gltf_writer *w, const char *list, sp_value item)
{
    if (!sp_value_find(&w->root, list)) {
        sp_gltf_set(w, &w->root, list, SP_EMPTY_LIST);
    }
    sp_value *items = sp_value_find(&w->root, list);
    sp_gltf_set(w, items, NULL, item);
    return sp_gltf_index(items->count - 1);
}

sp_value sp_gltf_floats(sp_gltf_writer *w, const void *floats, size_t count)
{
    sp_value list = SP_EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        sp_gltf_set(w, &list, NULL, sp_value_number(((const float *)floats)[i]));
    }
    return list;
}

sp_value sp_gltf_add_view(sp_gltf_writer *w, const void *bytes, size_t size)
{
    sp_value view = SP_EMPTY_TABLE;
    sp_gltf_set(w, &view, "buffer", sp_gltf_index(0));
    sp_gltf_set(w, &view, "byteOffset", sp_gltf_index(w->buffer.length));
    sp_gltf_set(w, &view, "byteLength", sp_gltf_index(size));
    sp_text_append_bytes(&w->buffer, bytes, size);
    sp_text_append_bytes(&w->buffer, "\0\0\0", -w->buffer.length % 4);
    return sp_gltf_add(w, "bufferViews", view);
}

static void set_range(sp_gltf_writer *w, sp_value *accessor, const float *floats, size_t count, size_t width)
{
    assert(width >= 1 && width <= 3);
    float least[3] = {INFINITY, INFINITY, INFINITY};
    float most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count * width; i++) {
        least[i % width] = fminf(least[i % width], floats[i]);
        most[i % width] = fmaxf(most[i % width], floats[i]);
    }
    sp_gltf_set(w, accessor, "min", sp_gltf_floats(w, least, width));
    sp_gltf_set(w, accessor, "max", sp_gltf_floats(w, most, width));
}

sp_value sp_gltf_add_accessor(sp_gltf_writer *w, sp_gltf_column column)
{
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    size_t size = column.width * (column.component_type == SP_GLTF_UNSIGNED_SHORT ? 2 : 4);
    void *packed = sp_alloc(column.count, size);
    for (size_t i = 0; i < column.count; i++) {
        size_t element = column.picks ? column.picks[i] : i;
        memcpy((char *)packed + i * size, (const char *)column.first + element * column.stride, size);
    }
    sp_value accessor = SP_EMPTY_TABLE;
    sp_gltf_set(w, &accessor, "bufferView", sp_gltf_add_view(w, packed, column.count * size));
    sp_gltf_set(w, &accessor, "componentType", sp_value_int(column.component_type));
    sp_gltf_set(w, &accessor, "count", sp_gltf_index(column.count));
    sp_gltf_set(w, &accessor, "type", sp_value_text(types[column.width]));
    if (column.normalized) {
        sp_gltf_set(w, &accessor, "normalized", sp_value_bool(true));
    }
    if (column.has_range) {
        set_range(w, &accessor, packed, column.count, column.width);
    }
    free(packed);
    return sp_gltf_add(w, "accessors", accessor);
}
