/// Maps of IDE and IPL files as streamed scenes (docs/renderware.md#maps).
#pragma once

#include "core/file.h"
#include "core/problems.h"
#include "reflect/value.h"

#include <stdatomic.h>

/// Is told of each step, and how much of the whole is done, from 0 to 1.
typedef void sp_rw_report_fn(const char *step, double done);

typedef struct sp_rw_map_request {
    const char *source;           ///< An IPL, an IDE, a game's .dat, or a folder.
    const char *root;             ///< The project.
    const char *folder;           ///< In it, what is to hold the folder of the map's assets; NULL for assets/maps.
    const char *scene;            ///< In it, the file to write; NULL for one in scenes/ that is named after the source.
    bool replaces;                ///< Otherwise a map of the same name is an error.
    sp_rw_report_fn *report;      ///< May be NULL.
    sp_names *parts;              ///< Gets the files and folders that were put in the project, the scene last; or NULL.
    const atomic_bool *cancelled; ///< Another thread may set it, to make the import fail soon; or NULL.
} sp_rw_map_request;

/// An IPL, an IDE or a .dat, by its extension.
bool sp_path_is_rw_map(const char *path);

/// A folder with a game's list, such as data/gta.dat.
bool sp_folder_is_rw_game(const char *path);

/// An IPL or an IDE; or a .dat or a folder that leads to one.
bool sp_holds_rw_map(const char *path);

/// Gives the scene's path in the project, which the caller frees. On failure, NULL, and the project is as it was.
char *sp_rw_map_import(const sp_rw_map_request *request, sp_problems *warnings, sp_error *err);

/// Counts what an import would find.
bool sp_rw_map_describe(const char *source, sp_arena *arena, sp_value *table, sp_problems *warnings, sp_error *err);
