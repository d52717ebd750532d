/// The layout of an exported game, and the file in it that says what the export made (docs/shipping.md).
#pragma once

#include "core/file.h"

/// cmake/player.cmake names the first too.
#define SP_EXPORT_DATA "game-data"
#define SP_EXPORT_PROJECT SP_EXPORT_DATA "/project"
#define SP_EXPORT_COOKED SP_EXPORT_DATA "/cooked"
#define SP_EXPORT_RECORD SP_EXPORT_DATA "/export.json"
#define SP_EXPORT_LICENCES "licences"

typedef struct sp_export_record {
    char *format;
    int version;
    char *name;     ///< The game's.
    sp_names files; ///< From the export's folder, and without the record itself.
} sp_export_record;

/// Whether the folder has a record, good or not.
bool sp_is_export(const char *folder);

/// It is to be deinitialised even on failure.
bool sp_export_record_load(const char *folder, sp_export_record *record, sp_error *err);
void sp_export_record_deinit(sp_export_record *record);

bool sp_export_record_save(const char *folder, const char *name, const sp_names *files, sp_error *err);
