/// tinygltf's picture of a file, as C structs. Nothing in it has been checked; an index that is left out is -1.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be put in brackets.
#define SP_GLTF_LIST(type)                                                                                             \
    struct {                                                                                                           \
        const type *items;                                                                                             \
        size_t count;                                                                                                  \
    }

/// Free-form JSON: extras, and extensions.
typedef struct sp_gltf_json sp_gltf_json;

typedef SP_GLTF_LIST(uint8_t) sp_gltf_bytes;
typedef SP_GLTF_LIST(int) sp_gltf_ints;
typedef SP_GLTF_LIST(double) sp_gltf_numbers;

typedef struct sp_gltf_view {
    int buffer;
    size_t offset, length, stride;
} sp_gltf_view;

typedef struct sp_gltf_run {
    int view;
    size_t offset;
    int component_type;
} sp_gltf_run;

typedef struct sp_gltf_accessor {
    sp_gltf_run dense, sparse_indices, sparse_values;
    size_t count, sparse_count;
    int width;
    bool normalized;
} sp_gltf_accessor;

typedef struct sp_gltf_attribute {
    const char *name;
    int accessor;
} sp_gltf_attribute;

typedef SP_GLTF_LIST(sp_gltf_attribute) sp_gltf_attributes;

typedef struct sp_gltf_primitive {
    sp_gltf_attributes attributes;
    SP_GLTF_LIST(sp_gltf_attributes) targets;
    int indices, material, mode;
} sp_gltf_primitive;

typedef struct sp_gltf_mesh {
    SP_GLTF_LIST(sp_gltf_primitive) primitives;
    sp_gltf_numbers weights;
    const sp_gltf_json *extras;
} sp_gltf_mesh;

typedef struct sp_gltf_node {
    const char *name;
    int mesh, skin, camera;
    sp_gltf_ints children;
    sp_gltf_numbers translation, rotation, scale, matrix, weights;
    const sp_gltf_json *extras;
} sp_gltf_node;

typedef struct sp_gltf_camera {
    bool is_orthographic;
    double yfov, aspect_ratio, xmag, ymag, znear, zfar; ///< Each is 0 if it is left out.
} sp_gltf_camera;

typedef struct sp_gltf_skin {
    sp_gltf_ints joints;
    int inverse_binds;
} sp_gltf_skin;

typedef struct sp_gltf_image {
    const char *name, *uri;
    sp_gltf_bytes decoded_uri;
    int view;
} sp_gltf_image;

typedef struct sp_gltf_sampler {
    int wrap_s, wrap_t, mag_filter;
} sp_gltf_sampler;

typedef struct sp_gltf_texture {
    int image, sampler;
} sp_gltf_texture;

typedef struct sp_gltf_map {
    int texture, uv_set;
    const sp_gltf_json *extensions;
} sp_gltf_map;

typedef struct sp_gltf_material {
    const char *name, *alpha_mode;
    sp_gltf_numbers color, emissive;
    double metallic, roughness, alpha_cutoff;
    bool double_sided;
    sp_gltf_map color_map, normal_map, emissive_map, metal_roughness_map;
    const sp_gltf_json *extensions;
} sp_gltf_material;

typedef struct sp_gltf_channel {
    int sampler, node;
    const char *path;
} sp_gltf_channel;

typedef struct sp_gltf_keys {
    int input, output;
    const char *interpolation;
} sp_gltf_keys;

typedef struct sp_gltf_animation {
    const char *name;
    SP_GLTF_LIST(sp_gltf_channel) channels;
    SP_GLTF_LIST(sp_gltf_keys) samplers;
    const sp_gltf_json *extras;
} sp_gltf_animation;

typedef struct sp_gltf {
    const char *failure; ///< NULL if it was parsed. Otherwise only the next two are set, and only if it got that far.
    const char *version;
    SP_GLTF_LIST(char *const) required_extensions;
    SP_GLTF_LIST(sp_gltf_bytes) buffers;
    SP_GLTF_LIST(sp_gltf_view) views;
    SP_GLTF_LIST(sp_gltf_accessor) accessors;
    SP_GLTF_LIST(sp_gltf_mesh) meshes;
    SP_GLTF_LIST(sp_gltf_node) nodes;
    SP_GLTF_LIST(sp_gltf_camera) cameras;
    SP_GLTF_LIST(sp_gltf_skin) skins;
    SP_GLTF_LIST(sp_gltf_image) images;
    SP_GLTF_LIST(sp_gltf_sampler) samplers;
    SP_GLTF_LIST(sp_gltf_texture) textures;
    SP_GLTF_LIST(sp_gltf_material) materials;
    SP_GLTF_LIST(sp_gltf_animation) animations;
    SP_GLTF_LIST(sp_gltf_ints) scenes;
    int scene;
    void *storage;
} sp_gltf;

/// Lends a file that the document names, until the next call. False if there is none.
typedef bool sp_gltf_fetch_fn(void *context, const char *name, sp_gltf_bytes *bytes);

/// Must be closed, whether it failed or not.
sp_gltf sp_gltf_open(sp_gltf_bytes file, bool is_binary, sp_gltf_fetch_fn *fetch, void *context);
void sp_gltf_close(sp_gltf *gltf);

/// These take NULL, or JSON of the wrong kind, and give NULL or `otherwise`.
const sp_gltf_json *sp_gltf_member(const sp_gltf_json *json, const char *key);
const sp_gltf_json *sp_gltf_item(const sp_gltf_json *json, size_t index);
const char *sp_gltf_text(const sp_gltf_json *json);
double sp_gltf_number(const sp_gltf_json *json, double otherwise);

#ifdef __cplusplus
}
#endif
