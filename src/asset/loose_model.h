/// A model that is named on the command line, and so belongs to no project: it may reach any file.
#pragma once

#include "asset/load.h"
#include "core/text.h"

#define SP_LOOSE_ROOT "/"

typedef struct sp_loose_model {
    char *path; ///< Inside SP_LOOSE_ROOT, as the record's paths are.
    sp_model model;
    sp_load_record record;
} sp_loose_model;

/// A typed path, as one inside SP_LOOSE_ROOT, which the caller frees; NULL if there is no such file or archive.
char *sp_loose_path(const char *path);

/// `path` is as the user typed it, or a builtin name. The caller deinits it, even on failure.
bool sp_loose_model_load(sp_loose_model *loose, const char *path, sp_error *err);
bool sp_loose_model_load_undressed(sp_loose_model *loose, const char *path, sp_error *err);
void sp_loose_model_deinit(sp_loose_model *loose);

/// Appends the image file of one of its textures, whether that is embedded or not.
bool sp_loose_model_read_texture(const sp_loose_model *loose, const sp_texture *texture, sp_text *file, sp_error *err);
