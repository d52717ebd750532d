/// A DFF as it is in its file: Z up, with every index in range, and numbers that need not be finite.
/// Each object has `extras`: the chunks of its Extension that are not read here, and any others that stood among its
/// own.
#pragma once

#include "formats/renderware/chunk.h"

typedef struct sp_rw_vec {
    float x, y, z;
} sp_rw_vec;

typedef struct sp_rw_uv {
    float u, v;
} sp_rw_uv;

typedef struct sp_rw_rgba {
    uint8_t r, g, b, a;
} sp_rw_rgba;

typedef struct sp_rw_node {
    int32_t id, index;
    uint32_t flags;
} sp_rw_node;

/// A frame's part in a skeleton. Only the skeleton's root has nodes, which a skin's bones count.
typedef struct sp_rw_hanim {
    int32_t bone_id;
    uint32_t flags, key_size;
    sp_rw_node *nodes;
    size_t node_count;
} sp_rw_hanim;

typedef struct sp_rw_frame {
    sp_rw_vec right, up, at, position;
    int32_t parent; ///< An earlier frame, or -1.
    uint32_t flags;
    const char *name;   ///< May be NULL.
    sp_rw_hanim *hanim; ///< May be NULL.
    sp_rw_extras extras;
} sp_rw_frame;

typedef struct sp_rw_texture {
    uint32_t sampling; ///< Bits 0 to 7 are the filter, 8 to 11 the wrap of U, and 12 to 15 that of V.
    const char *name, *mask;
    sp_rw_extras extras;
} sp_rw_texture;

typedef enum sp_rw_effect_type {
    SP_RW_NO_EFFECT = 0,
    SP_RW_BUMP = 1,
    SP_RW_ENVIRONMENT = 2,
    SP_RW_DUAL = 4,
    SP_RW_UV_TRANSFORM = 5,
} sp_rw_effect_type;

typedef struct sp_rw_effect {
    sp_rw_effect_type type;
    float strength;             ///< Of a bump or an environment map.
    uint32_t options[2];        ///< Whether an environment map uses the frame's alpha; or a dual pass's two blends.
    sp_rw_texture *textures[2]; ///< Either may be NULL. Only a bump has the second.
} sp_rw_effect;

typedef struct sp_rw_effects {
    uint32_t kind;
    sp_rw_effect slots[2];
} sp_rw_effects;

typedef struct sp_rw_material {
    int32_t same_as; ///< An earlier material that this is a copy of, or -1.
    uint32_t unused[2];
    sp_rw_rgba color;
    float ambient, specular, diffuse;
    sp_rw_texture *texture; ///< May be NULL.
    sp_rw_effects *effects; ///< May be NULL.
    sp_rw_extras extras;
} sp_rw_material;

/// In the file's order. The face is a, b, c.
typedef struct sp_rw_triangle {
    uint16_t b, a, material, c;
} sp_rw_triangle;

typedef struct sp_rw_morph {
    sp_rw_vec centre;
    float radius;
    sp_rw_vec *positions, *normals; ///< Either may be NULL.
} sp_rw_morph;

/// What is drawn with one material.
typedef struct sp_rw_mesh {
    uint32_t material;
    uint32_t *indices;
    size_t index_count;
} sp_rw_mesh;

typedef struct sp_rw_skin {
    size_t bone_count, used_count;
    uint8_t most_weights;
    uint8_t *used;              ///< With none, the layout is the old one.
    uint8_t (*bones)[4];        ///< For each vertex. One that has a weight is in range.
    float (*weights)[4];        ///< For each vertex.
    float (*inverse_binds)[16]; ///< Right, up, at and position, each with a fourth number that may be junk.
    uint8_t *splits;            ///< What follows those in the new layout, unread; NULL for the usual zeroes.
    size_t splits_size;
} sp_rw_skin;

enum {
    SP_RW_2D_LIGHT = 0,
};

/// A light, or something else that a game hangs on a model.
typedef struct sp_rw_2d_effect {
    sp_rw_vec position;
    uint32_t type;
    uint8_t *bytes; ///< A light's begin with an sp_rw_2d_light.
    size_t size;
} sp_rw_2d_effect;

typedef struct sp_rw_2d_light {
    sp_rw_rgba color;
    float draw_distance, range, corona_size, shadow_size;
} sp_rw_2d_light;

typedef enum sp_rw_format {
    SP_RW_STRIPS = 0x01,
    SP_RW_POSITIONS = 0x02,
    SP_RW_TEXTURED = 0x04,
    SP_RW_PRELIT = 0x08,
    SP_RW_NORMALS = 0x10,
    SP_RW_LIT = 0x20,
    SP_RW_MODULATES = 0x40,
    SP_RW_MULTI_TEXTURED = 0x80,
    SP_RW_NATIVE = 0x01000000,
} sp_rw_format;

enum {
    SP_RW_MOST_UV_SETS = 8,
};

typedef struct sp_rw_geometry {
    uint32_t format; ///< Bits of sp_rw_format. The writer goes by these, and not by which arrays there are.
    float ambient, specular, diffuse; ///< Only before version 3.4.
    size_t vertex_count;
    sp_rw_rgba *prelight, *night; ///< Either may be NULL.
    sp_rw_uv *uvs[SP_RW_MOST_UV_SETS];
    sp_rw_triangle *triangles; ///< Where there are meshes, their materials may be out of range.
    size_t triangle_count;
    sp_rw_morph *morphs;
    size_t morph_count;
    sp_rw_material *materials;
    size_t material_count;

    bool has_strips;
    sp_rw_mesh *meshes; ///< NULL if it has no BinMesh.
    size_t mesh_count;
    sp_rw_skin *skin; ///< May be NULL.
    sp_rw_2d_effect *effects;
    size_t effect_count;
    sp_rw_extras extras;
} sp_rw_geometry;

size_t sp_rw_uv_set_count(uint32_t format);

/// Is given each triangle that is drawn, anticlockwise: from the meshes if there are any, as RenderWare does.
/// `material` is in range, or 0 where there are none.
typedef void sp_rw_face_fn(void *context, uint32_t material, const uint32_t corners[3]);
void sp_rw_each_face(const sp_rw_geometry *geometry, sp_rw_face_fn *visit, void *context);

enum {
    SP_RW_ATOMIC_COLLIDES = 1,
    SP_RW_ATOMIC_DRAWS = 4,
};

typedef struct sp_rw_atomic {
    uint32_t frame, geometry;
    uint32_t flags, unused;
    sp_rw_extras extras;
} sp_rw_atomic;

typedef enum sp_rw_light_type {
    SP_RW_DIRECTIONAL = 1,
    SP_RW_AMBIENT = 2,
    SP_RW_POINT = 0x80,
    SP_RW_SPOT = 0x81,
    SP_RW_SOFT_SPOT = 0x82,
} sp_rw_light_type;

typedef struct sp_rw_light {
    uint32_t frame;
    float radius, color[3];
    float cone; ///< Minus the cosine of half of its angle; before version 3.3, the tangent.
    uint16_t flags, type;
    sp_rw_extras extras;
} sp_rw_light;

enum {
    SP_RW_PERSPECTIVE = 1,
    SP_RW_PARALLEL = 2,
};

typedef struct sp_rw_camera {
    uint32_t frame;
    float window[2]; ///< The tangents of half of its angles.
    float offset[2];
    float near_clip, far_clip, fog;
    uint32_t projection;
    sp_rw_extras extras;
} sp_rw_camera;

typedef struct sp_rw_clump {
    uint32_t version;
    sp_rw_extras before; ///< What stood before it in the file, such as a dictionary of UV animations.
    sp_rw_frame *frames;
    size_t frame_count;
    sp_rw_geometry *geometries;
    size_t geometry_count;
    sp_rw_atomic *atomics;
    size_t atomic_count;
    sp_rw_light *lights;
    size_t light_count;
    sp_rw_camera *cameras;
    size_t camera_count;
    sp_rw_extras extras;
} sp_rw_clump;

typedef struct sp_dff {
    sp_rw_clump *clumps; ///< At least one.
    size_t clump_count;
    sp_rw_extras after;
} sp_dff;

/// All of it lives in the arena. Geometry that is pre-instanced for a platform is refused.
bool sp_dff_read(const void *bytes, size_t size, sp_arena *arena, sp_dff *dff, sp_error *err);

/// Appends each clump, laid out for its own version.
void sp_dff_write(const sp_dff *dff, sp_text *out);
