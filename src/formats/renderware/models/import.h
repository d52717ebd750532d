/// RenderWare's files as models. Each keeps the file's own axes, under a first frame that turns Z up into Y up.
#pragma once

#include "formats/models/source.h"
#include "formats/renderware/dff.h"
#include "model/model.h"

/// The first clump, and the clips of the IFP that has its name. Each texture's path is only its name.
bool sp_dff_import(sp_model_source *source, sp_model *model, sp_error *err);

/// The first model, with its spheres and boxes as triangles.
bool sp_col_import(sp_model_source *source, sp_model *model, sp_error *err);

/// A model of bare tracks (model/tracks.h).
bool sp_ifp_import(sp_model_source *source, sp_model *model, sp_error *err);

/// Makes a DFF as a game would show it: spare parts hidden, a car with all of its wheels, and a person standing up.
void sp_dff_dress(sp_model *model);

// For the files of this folder.

/// From Z up to Y up: (x, y, z) becomes (x, z, -y).
#define SP_RW_TURN ((sp_trs){{0, 0, 0, 0}, {-0.70710678F, 0, 0, 0.70710678F}, {1, 1, 1, 0}})

static inline sp_vec3 sp_vec3_of_rw(sp_rw_vec v)
{
    return (sp_vec3){v.x, v.y, v.z};
}

/// Without the spaces round it. Gives the frame's number in the model.
int sp_rw_add_frame(sp_model *model, const char *name, int parent, sp_trs rest);

/// Appends one geometry, and its materials and textures.
bool sp_rw_add_geometry(sp_model *model, const sp_rw_geometry *geometry, sp_error *err);

/// Appends the materials in their order.
void sp_rw_add_materials(sp_model *model, const sp_rw_geometry *geometry);

bool sp_ifp_import_bytes(const void *bytes, size_t size, sp_model *model, sp_error *err);

/// Each does nothing to a model that is not one.
void sp_rw_dress_car(sp_model *model);
void sp_rw_dress_person(sp_model *model);

/// A drum about X, with a material of its own. Gives its number among the geometries.
int sp_rw_add_plain_wheel(sp_model *model, double radius);
