/// Collision models, versions 1 to 4, as they are in their file: Z up, with numbers that need not be finite.
#pragma once

#include "formats/renderware/dff.h"

typedef struct sp_col_sphere {
    sp_rw_vec centre;
    float radius;
    uint8_t material;
} sp_col_sphere;

typedef struct sp_col_box {
    sp_rw_vec min, max;
    uint8_t material;
} sp_col_box;

/// Either side may be the outside.
typedef struct sp_col_face {
    uint32_t corners[3]; ///< In range.
    uint8_t material;
} sp_col_face;

typedef struct sp_col_model {
    int version;
    const char *name;
    uint16_t id;
    size_t offset, size; ///< Of its bytes in the file.
    sp_rw_vec min, max, centre;
    float radius;
    sp_col_sphere *spheres;
    sp_col_box *boxes;
    sp_rw_vec *vertices;
    sp_col_face *faces;
    size_t sphere_count, box_count, vertex_count, face_count;
    size_t face_group_count, shadow_face_count; ///< These are only counted.
} sp_col_model;

typedef struct sp_col {
    sp_col_model *models; ///< At least one.
    size_t count;
} sp_col;

/// All of it lives in the arena.
bool sp_col_read(const void *bytes, size_t size, sp_arena *arena, sp_col *col, sp_error *err);

/// In any letter case; NULL if there is none.
const sp_col_model *sp_col_find(const sp_col *col, const char *name);
