/// What the parts of the glTF writer share.
#pragma once

#include "core/memory.h"
#include "core/text.h"
#include "formats/models/gltf/codes.h"
#include "model/model.h"
#include "reflect/value.h"

typedef struct sp_gltf_writer {
    const sp_model *model;
    sp_arena arena;
    sp_value root;
    sp_text buffer;
} sp_gltf_writer;

/// Elements of an array, or one member of each.
typedef struct sp_gltf_column {
    const void *first;
    size_t stride, count;
    int component_type;
    size_t width;
    const uint32_t *picks; ///< Which elements; NULL for the first `count`.
    bool normalized, has_range;
} sp_gltf_column;

static inline void sp_gltf_set(sp_gltf_writer *w, sp_value *table, const char *key, sp_value value)
{
    sp_value_append(&w->arena, table, key, value);
}

static inline sp_value sp_gltf_index(size_t index)
{
    return sp_value_int((int64_t)index);
}

/// These add to one of the file's lists, and give the new item's index.
sp_value sp_gltf_add(sp_gltf_writer *w, const char *list, sp_value item);
sp_value sp_gltf_add_view(sp_gltf_writer *w, const void *bytes, size_t size);
sp_value sp_gltf_add_accessor(sp_gltf_writer *w, sp_gltf_column column);

sp_value sp_gltf_floats(sp_gltf_writer *w, const void *floats, size_t count);

void sp_gltf_write_materials(sp_gltf_writer *w);

/// The mesh's index; nil for a geometry with nothing to draw.
sp_value sp_gltf_write_mesh(sp_gltf_writer *w, const sp_geometry *geometry);
