/// Loading one asset from start to end, on any thread. An error starts with the path of the file at fault.
#pragma once

#include "core/error.h"
#include "formats/fonts/font.h"
#include "formats/sounds/sound.h"
#include "model/image.h"
#include "model/model.h"

#include <stdatomic.h>

#define SP_BUILTIN_PREFIX "builtin:"
#define SP_DEFAULT_FONT "builtin:regular"

typedef enum sp_file_role {
    SP_ROLE_ASSET,
    SP_ROLE_SETTINGS,
    SP_ROLE_SIDE_FILE,
    SP_ROLE_CONSULTED,       ///< It need not be there, nor have had anything for the asset.
    SP_ROLE_MISSING_TEXTURE, ///< It may turn up under another name or folder, which changes the model's path to it.
} sp_file_role;

/// A file that had a say, if only by being absent.
typedef struct sp_input_file {
    char *path; ///< Inside the project.
    sp_file_role role;
    uint64_t version; ///< Its stamp's, from before it was read.
    char *name;       ///< For a side file or a texture that was not found: what the model calls it. Or NULL.
} sp_input_file;

/// A zeroed one is empty. It is filled in whether the load succeeds or not.
typedef struct sp_load_record {
    SP_ARRAY(sp_input_file) files; ///< The asset's own comes first.
    bool was_cached;
} sp_load_record;

/// What follows "builtin:", in any letter case; NULL for any other path.
const char *sp_builtin_name(const char *path);

/// `path` is inside the project at `root`, or "builtin:" and the name of a model in the starter kit.
/// Another thread may set `cancelled`, which may be NULL, to make it fail soon.
bool sp_load_model(const char *root, const char *path, const atomic_bool *cancelled, sp_model *model,
                   sp_load_record *record, sp_error *err);

/// The same without what sp_dff_dress does, for writing it out again.
bool sp_load_model_undressed(const char *root, const char *path, sp_model *model, sp_load_record *record,
                             sp_error *err);

bool sp_load_image(const char *root, const char *path, sp_image *image, sp_load_record *record, sp_error *err);
bool sp_load_font(const char *root, const char *path, sp_font **font, sp_load_record *record, sp_error *err);
bool sp_load_sound(const char *root, const char *path, sp_sound **sound, sp_load_record *record, sp_error *err);

/// The path inside the project of a texture that is not embedded. The caller frees it.
char *sp_texture_path(const char *model_path, const sp_texture *texture);

/// A side file that a model did without, such as its materials; NULL if there is none.
const char *sp_load_record_missing_side_file(const sp_load_record *record);

/// Whether loading again might give something else.
bool sp_load_record_is_stale(const sp_load_record *record, const char *root);

/// About how many files that looks at. A search for one that is missing lists several folders.
size_t sp_load_record_cost(const sp_load_record *record);

void sp_load_record_deinit(sp_load_record *record);
