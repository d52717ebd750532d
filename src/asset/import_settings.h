/// How one model is brought into the engine's space. They stand beside it, in NAME.EXT.import.json.
#pragma once

#include "model/model.h"
#include "reflect/type.h"

#define SP_IMPORT_SETTINGS_ENDING ".import.json"

/// After an archive's name: the folder for the settings of its models.
#define SP_PACKED_SETTINGS_ENDING ".import"

typedef enum sp_import_axis {
    SP_AXIS_AUTO,
    SP_AXIS_X,
    SP_AXIS_MINUS_X,
    SP_AXIS_Y,
    SP_AXIS_MINUS_Y,
    SP_AXIS_Z,
    SP_AXIS_MINUS_Z,
} sp_import_axis;

typedef enum sp_import_origin {
    SP_ORIGIN_FILE,
    SP_ORIGIN_BASE,
    SP_ORIGIN_CENTER,
} sp_import_origin;

typedef struct sp_import_settings {
    int version;
    double scale, length, height;
    sp_import_axis facing, up;
    sp_import_origin origin;
    sp_model_collider collider;
    double frame_rate;
    bool srgb_colors, lods, two_sided;
    SP_ARRAY(char *) textures;
    SP_ARRAY(int) clumps;
} sp_import_settings;

extern const sp_type sp_import_settings_type;

/// Where the settings of the model at `path` are, which the caller frees. For one in an archive, that is in a folder
/// beside the archive and in lower case: "pack.img.import/shop.dff.import.json".
char *sp_import_settings_path(const char *path);

void sp_import_settings_deinit(sp_import_settings *settings);

/// Sets those that `table` names. A failure changes nothing.
bool sp_import_settings_set(sp_import_settings *settings, sp_value *table, sp_error *err);

/// They are to be deinited in any case. A file that is not there gives the defaults. An error starts with "path:line:
/// ".
bool sp_import_settings_load(const char *path, sp_import_settings *settings, sp_error *err);
bool sp_import_settings_save(const char *path, const sp_import_settings *settings, sp_error *err);

/// For a model as it was cooked, which this also measures.
void sp_import_settings_apply(const sp_import_settings *settings, sp_model *model);
