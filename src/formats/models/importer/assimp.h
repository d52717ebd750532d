/// FBX, OBJ and DAE, through Assimp. Only the importer links it.
#pragma once

#include "formats/models/assemble.h"
#include "formats/models/source.h"

#include <assimp/scene.h>

/// As sp_gltf_read.
bool sp_assimp_read(sp_model_source *source, sp_model *model, sp_error *err);

/// What the parts of the reader share.
typedef struct sp_assimp_reader {
    const sp_model_source *source;
    const struct aiScene *scene;
    sp_model *model;
    sp_error *err;
    bool is_fbx;
    SP_ARRAY(const struct aiNode *) nodes; ///< By frame; NULL for the first.
} sp_assimp_reader;

/// NULL on failure. It lasts as long as the importer does.
const struct aiScene *sp_assimp_parse(sp_model_source *source, sp_error *err);

/// The first frame of that name; SP_NO_FRAME if there is none.
int sp_assimp_find_frame(const sp_assimp_reader *r, const struct aiString *name);

sp_affine sp_assimp_affine(const struct aiMatrix4x4 *matrix);

/// A colour from the file, made linear.
float sp_assimp_shade(const sp_assimp_reader *r, float value);

void sp_assimp_read_materials(sp_assimp_reader *r);

/// Assimp makes up a material for meshes that have none; that one is SP_NO_MATERIAL.
int sp_assimp_material_of(const sp_assimp_reader *r, const struct aiMesh *mesh);

bool sp_assimp_read_parts(sp_assimp_reader *r);
void sp_assimp_read_clips(sp_assimp_reader *r);

/// The weight at rest of the FBX channel of that name; 0 if there is none.
float sp_fbx_morph_weight(const sp_model_source *source, const char *target);
