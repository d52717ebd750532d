/// Vertices, and the triangles between them, grouped by material. Triangles wind anticlockwise as seen from outside.
#pragma once

#include "core/array.h"
#include "model/bounds.h"

enum {
    SP_MAX_DETAIL_LEVELS = 9,
    SP_MAX_INFLUENCES = 8,
    SP_NO_MATERIAL = -1, ///< The surface is as the entity's Mesh describes it.
};

typedef struct sp_vertex {
    float position[3];
    float normal[3];
    float tangent[4];  ///< The image's right. Its up is normal x tangent, times the fourth number, which is 1 or -1.
    float uv[2];       ///< (0, 0) is the image's top left.
    float span[2];     ///< The metres that u and v cover from 0 to 1 on this face, unscaled.
    uint16_t color[4]; ///< Linear, and white where the file gives none; UINT16_MAX is 1.
} sp_vertex;

/// The bones of a skin that move one vertex, strongest first. The weights add up to exactly UINT16_MAX.
typedef struct sp_influences {
    uint16_t bones[SP_MAX_INFLUENCES];
    uint16_t weights[SP_MAX_INFLUENCES];
} sp_influences;

/// What one morph target, at a weight of 1, adds to one vertex.
typedef struct sp_morph_offset {
    float position[3];
    float normal[3];
} sp_morph_offset;

/// What the renderware pipeline takes for a vertex's colour at night.
typedef struct sp_night_color {
    uint16_t color[4];
} sp_night_color;

/// Where a vertex is in a material's dual map.
typedef struct sp_dual_uv {
    float uv[2];
} sp_dual_uv;

typedef enum sp_topology {
    SP_TRIANGLES,
    SP_LINES,
    SP_POINTS,
} sp_topology;

/// A run of indices that draws a whole section. It is empty where the section is too small to see.
typedef struct sp_detail_level {
    uint32_t first_index, index_count;
    double error; ///< How far it strays from the finest level, unscaled.
} sp_detail_level;

/// What is drawn with one material.
typedef struct sp_section {
    int material; ///< Among its model's, or SP_NO_MATERIAL.
    sp_topology topology;
    sp_detail_level levels[SP_MAX_DETAIL_LEVELS]; ///< Finest first.
    int level_count;
} sp_section;

/// A zeroed geometry is empty.
typedef struct sp_geometry {
    SP_ARRAY(sp_vertex) vertices;
    SP_ARRAY(uint32_t) indices;
    SP_ARRAY(sp_section) sections;
    SP_ARRAY(sp_influences) influences;      ///< One for each vertex, or none.
    SP_ARRAY(sp_night_color) night_colors;   ///< Likewise.
    SP_ARRAY(sp_dual_uv) dual_uvs;           ///< Likewise.
    SP_ARRAY(char *) morph_names;            ///< One for each morph target.
    SP_ARRAY(sp_morph_offset) morph_offsets; ///< All of the first target's vertices, then all of the second's.
    sp_bounds bounds;                        ///< Of the vertices, unmorphed.
    bool fills_bounds;                       ///< It is a solid box, and so hides whatever is behind its bounds.
    bool two_sided;                          ///< Whatever its materials say.
    bool wraps; ///< Its image goes all the way round, so only whole repeats meet without a seam.
} sp_geometry;

/// For a shape with no materials: makes the indices added since the level before into the next level of its one
/// section, and brings the bounds up to date.
void sp_geometry_end_level(sp_geometry *geometry, double error);

void sp_geometry_measure(sp_geometry *geometry);

/// Of the vertices that a run of indices names; empty if it has none.
sp_bounds sp_geometry_bounds_of(const sp_geometry *geometry, const sp_detail_level *run);

/// The coarsest level that strays no further than `tolerance`.
int sp_section_pick_level(const sp_section *section, double tolerance);

void sp_geometry_deinit(sp_geometry *geometry);
