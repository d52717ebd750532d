/// What every reader needs to turn a file's pieces into a model's.
#pragma once

#include "core/error.h"
#include "model/model.h"

/// A geometry of one section, as a file gives it. Normals and tangents that the file lacks are left at zero.
typedef struct sp_mesh_patch {
    sp_geometry geometry; ///< With no sections, and no names for its morph targets.
    int material;
    sp_topology topology;
} sp_mesh_patch;

/// Gives it white vertices and room for its morph offsets, if that is within the limits.
bool sp_mesh_patch_allocate(sp_mesh_patch *patch, size_t vertex_count, size_t target_count, sp_error *err);

/// Joins patches that have `target_count` morph targets each, with one section for each material and topology.
/// Their indices must be in range. It deinits them. Triangles with no normals become flat.
sp_geometry sp_mesh_patches_join(sp_mesh_patch *patches, size_t count, size_t target_count);

/// Replaces the vertices with copies of those that `sources` names. The indices are left alone.
void sp_geometry_gather(sp_geometry *geometry, const uint32_t *sources, size_t count);

/// Twice the triangle's area long.
sp_vec3 sp_geometry_face_normal(const sp_geometry *geometry, const uint32_t corners[3]);

void sp_store_vec3(float out[3], sp_vec3 v);

/// Sets the tangent's direction as near to `right` as lies flat on the surface; any will do if that is zero.
void sp_vertex_aim_tangent(sp_vertex *vertex, sp_vec3 right);

/// From 0 to 1, as 0 to UINT16_MAX.
uint16_t sp_quantise_unit(double value);

/// The strongest weights seen so far on one vertex, strongest first. A zeroed one has none.
typedef struct sp_weighing {
    uint16_t bones[SP_MAX_INFLUENCES];
    float weights[SP_MAX_INFLUENCES];
} sp_weighing;

void sp_weighing_add(sp_weighing *weighing, uint16_t bone, float weight);

/// A vertex with no weights goes wholly with bone 0.
sp_influences sp_weighing_finish(const sp_weighing *weighing);

/// A file's name for something, as printable UTF-8 of a sane length. The caller frees it.
char *sp_model_name(const char *text);

sp_trs sp_trs_of_affine(const sp_affine *matrix);

/// Gives four floats unit length; zeroes become no rotation.
void sp_normalise_rotation(float q[4]);

/// sp_clip_add_channel, first making rotations unit length, and each the nearer of its two forms to the one before.
void sp_clip_add_keys(sp_clip *clip, sp_channel channel, const float *times, float *values);

/// Adds a clip, and takes it over. It is given a name if it has none, and a frame rate if that is 0.
void sp_model_add_clip(sp_model *model, sp_clip clip, const char *name);

/// Adds a part with morph weights of zero.
sp_part *sp_model_add_part(sp_model *model, int frame, int geometry, int skin);
