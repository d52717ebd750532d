/// A model's file, and the only way for a reader to reach the files beside it. It keeps them inside the project, and
/// notes each one, so that a change to any can be noticed.
#pragma once

#include "core/array.h"
#include "core/digest.h"
#include "core/error.h"
#include "core/text.h"

#include <stdatomic.h>

enum {
    SP_MAX_MODEL_FILE_SIZE = 512 << 20,
    SP_MAX_SIDE_FILES = 4096,
};

/// Stands, at the start of a side file's name, for the model's own name without its extension.
#define SP_OWN_NAME "*"

/// A file that a reader asked for, such as a .bin or a .mtl.
typedef struct sp_side_file {
    char *name;       ///< As the model spells it.
    char *path;       ///< Inside the project: where it was found, or else where it would be.
    sp_digest digest; ///< Zero if it could not be read.
    uint64_t version; ///< Its stamp's, from before it was read.
} sp_side_file;

typedef struct sp_model_source {
    const char *root; ///< The project's folder; NULL for a model that has no files beside it.
    const char *path; ///< Inside the project.
    const char *bytes;
    size_t size;
    SP_ARRAY(sp_side_file) side_files;
    const atomic_bool *cancelled; ///< Another thread sets it to end an import. May be NULL.
} sp_model_source;

/// Where the file that the model at `path` calls `name` is, as a path inside the project, which the caller frees.
/// Forgives backslashes and letter case. What is not where it says, or is outside the project, is looked for by its
/// last part: beside the model, and in the usual folders for textures. Failing that, `found` is false, and the path is
/// where the file should be put.
char *sp_model_find_file(const char *root, const char *path, const char *name, bool *found);

/// Reads a side file into an empty `contents`, and notes it even if that fails.
bool sp_model_source_read(sp_model_source *source, const char *name, sp_text *contents, sp_error *err);

void sp_model_source_forget_files(sp_model_source *source);
