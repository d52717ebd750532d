/// A model as a DFF of the usual version.
#pragma once

#include "core/problems.h"
#include "formats/renderware/dff.h"
#include "model/model.h"

/// `texture_names` has one for each of the model's textures. The result lives in the arena, and borrows the names.
/// What a DFF cannot hold is added to `warnings`.
bool sp_dff_export(const sp_model *model, const char *const *texture_names, sp_arena *arena, sp_dff *dff,
                   sp_problems *warnings, sp_error *err);

// For the files of this folder.

enum {
    SP_RW_MOST_BONES = 255,
};

typedef struct sp_rw_exporter {
    const sp_model *model;
    const char *const *texture_names;
    sp_arena *arena;
    int first_frame; ///< The model's that is the first in any clump.
    int clump;       ///< The one that is being made.
    int *frames;     ///< For each of the model's frames, its place in that clump, or -1.
    sp_affine basis; ///< From the axes of the model's frames to those of the clump's.
    int *nodes;      ///< For each of the model's frames, its place among the skeleton's nodes, or -1.
    size_t node_count;
} sp_rw_exporter;

#define sp_rw_allocate(exporter, count, type) ((type *)sp_arena_alloc((exporter)->arena, (count) * sizeof(type)))

/// The same transform between frames that have the clump's axes, as its right, up, at and position.
void sp_rw_export_transform(const sp_rw_exporter *exporter, const sp_affine *transform, sp_rw_vec rows[4]);

/// Gives the material the effects of the model's, and names its UV animations.
void sp_rw_export_effects(const sp_rw_exporter *exporter, const sp_material *from, sp_rw_material *material);

/// Tells RenderWare to draw the effects, if the atomic's geometry has any.
void sp_rw_enable_effects(const sp_rw_exporter *exporter, const sp_rw_geometry *geometry, sp_rw_atomic *atomic);

/// Adds a dictionary of the UV animations that materials use, if there are any.
void sp_rw_export_motions(const sp_rw_exporter *exporter, sp_rw_extras *before);

/// NULL for SP_NO_TEXTURE.
sp_rw_texture *sp_rw_export_texture(const sp_rw_exporter *exporter, int texture);

/// `part` is one that shows the geometry.
bool sp_rw_export_geometry(const sp_rw_exporter *exporter, const sp_part *part, sp_rw_geometry *geometry,
                           sp_error *err);
