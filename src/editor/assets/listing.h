/// What the asset browser shows of a folder, or of a search.
#pragma once

#include "core/file.h"
#include "edit/document.h"

/// In place of a folder: the starter kit and the built-in shapes.
#define SP_KIT_FOLDER "builtin:"

typedef enum sp_listed_kind {
    SP_LISTED_FOLDER,
    SP_LISTED_SCENE,
    SP_LISTED_PREFAB,
    SP_LISTED_MODEL,
    SP_LISTED_IMAGE,
    SP_LISTED_SOUND,
    SP_LISTED_FONT,
    SP_LISTED_CODE,
    SP_LISTED_OTHER,
    SP_LISTED_KIND_COUNT,
} sp_listed_kind;

typedef struct sp_listed {
    char *path; ///< As a scene would hold it.
    sp_listed_kind kind;
} sp_listed;

typedef SP_ARRAY(sp_listed) sp_listing;

/// Appends what is in a folder or an archive, by kind and then by name; "" is the project's own.
bool sp_listing_of_folder(const sp_document *document, const char *folder, sp_listing *listing, sp_error *err);

/// The same for all the files, the kit's last, whose paths and kinds have the query's words.
void sp_listing_of_search(const sp_document *document, const char *query, sp_listing *listing);

void sp_listing_deinit(sp_listing *listing);

const char *sp_listed_name(const char *path);
const char *sp_listed_kind_name(sp_listed_kind kind);

/// The folder that shows a path, which the caller frees.
char *sp_listed_folder(const char *path);

/// The path of a name in such a folder, which the caller frees.
char *sp_listed_path(const char *folder, const char *name);
