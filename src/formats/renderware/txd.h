/// A dictionary of textures for Direct3D 8 or 9, with its pixels as they are stored.
#pragma once

#include "formats/renderware/chunk.h"
#include "model/image.h"

enum {
    SP_TXD_MOST_LEVELS = 16,
    SP_TXD_NAME_SIZE = 32, ///< With its NUL.
};

typedef struct sp_txd_level {
    const uint8_t *bytes;
    size_t size;
} sp_txd_level;

typedef struct sp_txd_texture {
    uint32_t platform; ///< 8 or 9.
    uint32_t sampling; ///< As an sp_rw_texture's.
    const char *name, *mask;
    uint32_t raster_format;
    uint32_t d3d_format; ///< For Direct3D 8, only whether it has alpha.
    uint16_t width, height;
    uint8_t depth, type;
    uint8_t flags; ///< For Direct3D 8, the number of its DXT or 0.
    const uint8_t *palette;
    size_t palette_count;
    sp_txd_level levels[SP_TXD_MOST_LEVELS]; ///< The first is whole. The others may be short.
    size_t level_count;
    sp_rw_extras extras;
} sp_txd_texture;

typedef struct sp_txd {
    uint32_t version;
    uint16_t device;
    sp_txd_texture *textures;
    size_t count;
    sp_rw_extras extras;
} sp_txd;

/// All of it lives in the arena. A console's textures, and a format that cannot be decoded, are refused.
bool sp_txd_read(const void *bytes, size_t size, sp_arena *arena, sp_txd *txd, sp_error *err);
void sp_txd_write(const sp_txd *txd, sp_text *out);

/// In any letter case; NULL if there is none.
const sp_txd_texture *sp_txd_find(const sp_txd *txd, const char *name);

/// A new image, which the caller frees; an empty one if that level is missing or short.
sp_image sp_txd_decode(const sp_txd_texture *texture, size_t level);

/// Such as "DXT5" or "R5G6B5"; NULL if it is unknown.
const char *sp_txd_format_name(const sp_txd_texture *texture);

/// How many bytes that level takes at least.
size_t sp_txd_level_size(const sp_txd_texture *texture, size_t level);

typedef struct sp_txd_encoding {
    uint32_t platform;
    bool compresses; ///< To DXT1, or to DXT5 if it has any alpha. Its sides must be multiples of 4, or it is not.
    bool has_mipmaps;
} sp_txd_encoding;

/// Its name and its pixels are copied to the arena.
sp_txd_texture sp_txd_encode(const char *name, const sp_image *image, sp_txd_encoding encoding, sp_arena *arena);

// For the files that read and encode.

enum {
    SP_TXD_PALETTE_8 = 0x2000,
    SP_TXD_PALETTE_4 = 0x4000,
    SP_TXD_HAS_MIPMAPS = 0x8000,
};

/// From 1 to 5, or 0.
int sp_txd_dxt_of(const sp_txd_texture *texture);
