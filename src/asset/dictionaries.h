/// A DFF names its textures, and not the TXD that holds them.
#pragma once

#include "asset/import_settings.h"
#include "asset/load.h"

/// Gives each texture of the DFF at `path` a path, and each material the kind of alpha that its texture has. It looks
/// in the dictionaries that the settings name, the one with the model's name, and the others beside it if they are
/// few. A name that none has is left as that of a loose image. The dictionaries are noted in `record`.
/// False if one that was meant for it is damaged.
bool sp_find_in_dictionaries(const char *root, const char *path, const sp_import_settings *settings, sp_model *model,
                             sp_load_record *record, sp_error *err);
