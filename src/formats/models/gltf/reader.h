/// What the parts of the glTF reader share.
#pragma once

#include "core/arena.h"
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/models/gltf/bridge.h"
#include "formats/models/gltf/codes.h"

/// A vertex has one pair of texture coordinates. This is how a material wants it made.
typedef struct sp_gltf_mapping {
    int uv_set;
    double u[3], v[3]; ///< Each is applied to (u, v, 1).
} sp_gltf_mapping;

typedef struct sp_gltf_reader {
    const sp_gltf *file;
    sp_model *model;
    sp_error *err;
    sp_arena arena;            ///< For these three.
    sp_gltf_mapping *mappings; ///< By material.
    int *frames;               ///< By node.
    int *parts;                ///< By node; -1 for none.
    sp_arena scratch;          ///< For accessors. It is reset after each primitive and channel.
} sp_gltf_reader;

/// An accessor's elements, with sparse ones in place and normalised ones scaled.
typedef struct sp_gltf_table {
    double *numbers;
    size_t count, width;
} sp_gltf_table;

static inline bool sp_gltf_has(int index, size_t count)
{
    return index >= 0 && (size_t)index < count;
}

/// Fails, naming `what`, unless the index is in range.
bool sp_gltf_check_index(sp_gltf_reader *r, int index, size_t count, const char *what);

/// A word's place in a list that ends in NULL; -1 if it is not there.
int sp_gltf_word(const char *word, const char *const *words);

bool sp_gltf_read_view(sp_gltf_reader *r, int view, sp_gltf_bytes *bytes);

/// Fails unless it has at least `least_width` numbers to an element.
bool sp_gltf_read_table(sp_gltf_reader *r, int accessor, size_t least_width, sp_gltf_table *table);

/// Copies up to `count` numbers, and leaves the rest of `out` alone.
void sp_gltf_copy_numbers(float *out, size_t count, sp_gltf_numbers numbers);

/// Undoes a URI's escapes, in a string that the caller frees.
char *sp_gltf_decode_uri(const char *uri);

/// One material, geometry or clip for each of the file's.
bool sp_gltf_read_materials(sp_gltf_reader *r);
bool sp_gltf_read_meshes(sp_gltf_reader *r);
bool sp_gltf_read_clips(sp_gltf_reader *r);

/// Whether the node only turns a camera round, and so needs no frame but its parent's.
bool sp_gltf_turns_camera(const sp_gltf_node *node);

/// Adds the node's camera at that frame, if it has one that can be looked through.
void sp_gltf_read_camera(sp_gltf_reader *r, const sp_gltf_node *node, int frame, bool is_turned);

/// Refuses a morph weight that is not a number. It reads up to the first zero byte.
bool sp_gltf_check_weights(const char *json, size_t size, sp_error *err);
