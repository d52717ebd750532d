/// Files that may lie inside others. An IMG is a folder of its entries, a TXD one of PNG files, and a COL one of COL
/// files with one model each: "pack.img/shop.txd/roof.png". Names inside match in any letter case.
/// For any other path, each call here does as the one in core/file.h does.
#pragma once

#include "core/file.h"
#include "formats/renderware/col.h"
#include "formats/renderware/img.h"
#include "formats/renderware/txd.h"

#define SP_ARCHIVE_FORMATS "IMG, TXD or COL"

/// By its extension.
bool sp_path_is_archive(const char *path);

/// The length of the start of `path` that is the archive on the disk that holds it; 0 if none does.
size_t sp_packed_outer_length(const char *path);

/// An archive itself is a regular file. One that is damaged holds nothing.
bool sp_packed_exists(const char *path);

bool sp_packed_read(const char *path, size_t max_size, sp_text *contents, sp_error *err);

/// Of a folder or an archive, in the order of the archive.
bool sp_packed_list(const char *path, sp_names *names, sp_error *err);

/// The version of the stamp of the file on the disk, or of the archive that would hold it.
uint64_t sp_packed_version(const char *path);

/// An archive that has been opened, for those who want much from it. A zeroed one may be closed.
typedef struct sp_archive {
    char *path;
    sp_arena arena;
    sp_text bytes; ///< Of an IMG, only its directory.
    sp_img img;    ///< At most one of these three has anything.
    sp_txd txd;
    sp_col col;
    SP_ARRAY(const char *) names; ///< Of its entries, in the same order. Each is safe as a file's name.
} sp_archive;

/// It is to be closed even on failure. An error starts with a path.
bool sp_archive_open(sp_archive *archive, const char *path, sp_error *err);
void sp_archive_close(sp_archive *archive);

/// The number of names if there is none.
size_t sp_archive_find(const sp_archive *archive, const char *name);

/// Appends an entry's file.
bool sp_archive_read(const sp_archive *archive, size_t entry, sp_text *contents, sp_error *err);

/// What a texture or a collision model is called as an entry. The caller frees it.
char *sp_archive_entry_name(const char *name, const char *extension);

/// The .dir beside an IMG of version 1, which the caller frees; NULL if there is none.
char *sp_img_directory_path(const char *path);

/// sp_image_load, which spares a texture being written as a PNG only to be read again.
bool sp_packed_load_image(const char *path, sp_image *image, sp_error *err);
