/// An L-SIM scene, v1.0 or v1.1, as it is in its file. Reading and then writing one gives the same bytes.
/// Indices are in range, but numbers need not be finite, nor text UTF-8.
#pragma once

#include "formats/bytes.h"

#define SP_LSIM_EXTENSION ".lsim"

enum {
    SP_LSIM_NO_PARENT = 0xFFFF,
    SP_LSIM_LONGEST_NAME = 1024,
};

typedef struct sp_lsim_mesh {
    const char *name;
    float *floats; ///< For each vertex a position, a normal and two texture coordinates; in v1.1 then a tangent.
    size_t vertex_count;
    uint32_t *indices;
    size_t index_count;
    uint8_t uses_texture, uses_normal_map;
    const char *texture, *specular_map, *normal_map; ///< Bare names, in the project's resources/; or "".
    float color[4];
    float roughness, f0;                          ///< Only v1.1 stores these.
    uint16_t id, parent;                          ///< A parent only arranges the tree: every transform is in the world.
    float position[3], rotation_deg[3], scale[3]; ///< The matrix is T · Rx · Ry · Rz · S.
    float matrix[16];                             ///< That, by columns.
} sp_lsim_mesh;

/// The meshes of one imported model. All of a v1.0 file's are in one, and have nothing to do with each other.
typedef struct sp_lsim_object {
    sp_lsim_mesh *meshes;
    size_t mesh_count;
} sp_lsim_object;

typedef enum sp_lsim_light_type {
    SP_LSIM_POINT,
    SP_LSIM_DIRECTIONAL,
    SP_LSIM_SPOT,
} sp_lsim_light_type;

/// v1.0 stores only the position, the colour and the attenuation.
typedef struct sp_lsim_light {
    sp_lsim_light_type type;
    float position[3], color[4], direction[3];
    float spot_angle; ///< From its axis, in radians.
    float attenuation_scale, intensity;
} sp_lsim_light;

typedef struct sp_lsim {
    const char *version; ///< Such as "v1.0".
    sp_lsim_object *objects;
    size_t object_count;
    sp_lsim_light *lights;
    size_t light_count;
} sp_lsim;

/// Whether that version has the layout of v1.1.
bool sp_lsim_has_objects(const char *version);

static inline size_t sp_lsim_floats_a_vertex(const char *version)
{
    return sp_lsim_has_objects(version) ? 11 : 8;
}

/// All of it lives in the arena.
bool sp_lsim_read(const void *bytes, size_t size, sp_arena *arena, sp_lsim *scene, sp_error *err);
void sp_lsim_write(const sp_lsim *scene, sp_text *out);
