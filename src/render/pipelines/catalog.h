/// The pipelines that a Mesh can name: the built-in ones, those of a project's shaders, and those from code.
#pragma once

#include <sprawl/render.h>

#include "core/map.h"
#include "render/shader_files.h"

/// A row of the catalog, which keeps its meaning through reloads.
typedef uint16_t sp_pipeline_id;

enum {
    SP_PIPELINE_STANDARD,
    SP_PIPELINE_UNLIT,
    SP_PIPELINE_LSIM,
    SP_PIPELINE_LSIM_11,
    SP_PIPELINE_RENDERWARE,
    SP_PIPELINE_DEFAULT, ///< A project's default.* shaders, as L-SIM runs them. From here on, shaders are not ours.
};

typedef struct sp_pipeline {
    char *name;
    sp_pipeline_desc steps; ///< Of which only the functions and `user` are kept.
    bool is_from_code;
    uint32_t revision; ///< The catalog's, when its steps were set.
} sp_pipeline;

typedef struct sp_catalog {
    SP_ARRAY(sp_pipeline) pipelines;
    sp_shader_files files;
    uint32_t revision; ///< Grows with each change to either.
    sp_map warned;
} sp_catalog;

void sp_catalog_init(sp_catalog *catalog);
void sp_catalog_deinit(sp_catalog *catalog);

/// Takes in a project's shaders/, and returns true, if it has changed.
bool sp_catalog_read(sp_catalog *catalog, const char *root, sp_problems *problems);

bool sp_catalog_register(sp_catalog *catalog, const sp_pipeline_desc *desc, sp_error *err);

/// False for a pipeline whose files have gone.
bool sp_catalog_has(const sp_catalog *catalog, sp_pipeline_id id);

/// An empty name gives the project's default shaders if it has any, and otherwise the standard pipeline.
bool sp_catalog_find(const sp_catalog *catalog, const char *name, sp_pipeline_id *id, sp_error *err);

/// The same, but an unknown name is logged once, and gives the standard pipeline.
sp_pipeline_id sp_catalog_choose(sp_catalog *catalog, const char *name);

/// The stem of its shaders' files; NULL if it is drawn by the standard surface shader.
const char *sp_catalog_stem(const sp_catalog *catalog, sp_pipeline_id id);
