/// Which files are which kind of asset, by their names.
#pragma once

#include "core/file.h"
#include "formats/images/image_file.h"
#include "formats/models/formats.h"
#include "formats/sounds/sound.h"
#include "reflect/type.h"

/// For messages.
#define SP_ASSET_FORMATS                                                                                               \
    "a model (" SP_MODEL_FORMATS "), an image (" SP_IMAGE_FORMATS "), a sound (" SP_SOUND_FORMATS "), a TXD or an IMG"

/// SP_ASSET_FILE if it is none of the others.
sp_asset_kind sp_asset_kind_of(const char *path);

/// Whether a field for that kind could take the file.
bool sp_asset_fits(sp_asset_kind kind, const char *path);

/// Appends the project's files that fit, and then the built-in ones.
void sp_assets_list(const char *root, sp_asset_kind kind, sp_names *paths);
void sp_assets_list_builtins(sp_asset_kind kind, sp_names *paths);
