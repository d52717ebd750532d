/// RenderWare's files as models. Each keeps the file's own axes, under a first frame that turns Z up into Y up.
#pragma once

#include "formats/models/source.h"
#include "formats/renderware/dff.h"
#include "model/model.h"

/// Every clump, and the clips of the IFP that has its name. Each texture's path is only its name.
bool sp_dff_import(sp_model_source *source, sp_model *model, sp_error *err);

/// The first model, with its spheres and boxes as triangles.
bool sp_col_import(sp_model_source *source, sp_model *model, sp_error *err);

/// A model of bare tracks (model/tracks.h).
bool sp_ifp_import(sp_model_source *source, sp_model *model, sp_error *err);

/// Takes out of a DFF all but those clumps, which count from 1. With none, it takes out those that are another
/// version of an earlier one.
bool sp_dff_choose_clumps(sp_model *model, const int *numbers, size_t count, sp_error *err);

/// Makes a DFF as a game would show it: spare parts hidden, a car with all of its wheels, and a person standing up.
void sp_dff_dress(sp_model *model);

// For the files of this folder.

/// From Z up to Y up: (x, y, z) becomes (x, z, -y).
#define SP_RW_TURN ((sp_trs){{0, 0, 0, 0}, {-0.70710678F, 0, 0, 0.70710678F}, {1, 1, 1, 0}})

static inline sp_vec3 sp_vec3_of_rw(sp_rw_vec v)
{
    return (sp_vec3){v.x, v.y, v.z};
}

/// A file's UV animations, whose keys the model has taken over.
typedef struct sp_rw_named_motion {
    const char *name;
    uint32_t motions[SP_TEXTURE_LAYER_COUNT]; ///< As a material has them.
} sp_rw_named_motion;

typedef SP_ARRAY(sp_rw_named_motion) sp_rw_motions;

/// The names live in the arena. If any is damaged, it fails and adds none.
bool sp_rw_add_motions(sp_model *model, const sp_dff *dff, sp_arena *arena, sp_rw_motions *motions, sp_error *err);

/// Makes the COL that a clump holds, if it has one, the model's `collision`. A failure changes nothing.
bool sp_rw_add_collision(sp_model *model, const sp_rw_clump *clump, sp_arena *arena, sp_error *err);

/// Damaged, for the distance, or one of a car's optional fittings.
bool sp_rw_names_spare(const char *name);

/// In its parent's clump, and without the spaces round its name. Gives the frame's number in the model.
int sp_rw_add_frame(sp_model *model, const char *name, int parent, sp_trs rest);

/// Appends one geometry, and its materials and textures.
bool sp_rw_add_geometry(sp_model *model, const sp_rw_geometry *geometry, const sp_rw_motions *motions, sp_error *err);

/// Appends the materials in their order.
void sp_rw_add_materials(sp_model *model, const sp_rw_geometry *geometry, const sp_rw_motions *motions);

bool sp_ifp_import_bytes(const void *bytes, size_t size, sp_model *model, sp_error *err);

/// Each does nothing to a model that is not one.
void sp_rw_dress_car(sp_model *model);
void sp_rw_dress_person(sp_model *model);

/// A drum about X, with a material of its own. Gives its number among the geometries.
int sp_rw_add_plain_wheel(sp_model *model, double radius);
