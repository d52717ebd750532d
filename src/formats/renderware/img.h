/// The directory of an IMG archive. Version 2 has it at its start, and version 1 in a .dir file beside it.
#pragma once

#include "formats/bytes.h"

enum {
    SP_IMG_SECTOR = 2048,
    SP_IMG_HEADER_SIZE = 8,
    SP_IMG_ENTRY_SIZE = 32,
};

typedef struct sp_img_entry {
    const char *name;      ///< Safe as a file's name: no slash, colon or control character, and not only dots.
    uint64_t offset, size; ///< In bytes, and inside the archive. The size includes padding.
} sp_img_entry;

typedef struct sp_img {
    sp_img_entry *entries;
    size_t count;
    size_t skipped; ///< Entries whose names are not safe, which are left out.
} sp_img;

/// From an archive's first SP_IMG_HEADER_SIZE bytes: how many from its start hold its directory; 0 for version 1.
uint64_t sp_img_directory_size(const void *header, size_t size);

/// `bytes` are that many, or all of the .dir. `archive_size` is that of the .img. The result lives in the arena.
bool sp_img_read(const void *bytes, size_t size, uint64_t archive_size, sp_arena *arena, sp_img *img, sp_error *err);
