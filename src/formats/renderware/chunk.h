/// RenderWare's chunks: a header of an id, a size and a version stamp, and then a payload.
#pragma once

#include "formats/bytes.h"

typedef enum sp_rw_id {
    SP_RW_STRUCT = 0x01,
    SP_RW_STRING = 0x02,
    SP_RW_EXTENSION = 0x03,
    SP_RW_CAMERA = 0x05,
    SP_RW_TEXTURE = 0x06,
    SP_RW_MATERIAL = 0x07,
    SP_RW_MATERIAL_LIST = 0x08,
    SP_RW_FRAME_LIST = 0x0E,
    SP_RW_GEOMETRY = 0x0F,
    SP_RW_CLUMP = 0x10,
    SP_RW_LIGHT = 0x12,
    SP_RW_ATOMIC = 0x14,
    SP_RW_TEXTURE_NATIVE = 0x15,
    SP_RW_TEXTURE_DICTIONARY = 0x16,
    SP_RW_GEOMETRY_LIST = 0x1A,
    SP_RW_ANIMATION = 0x1B,
    SP_RW_UV_DICTIONARY = 0x2B,
    SP_RW_SKIN = 0x116,
    SP_RW_HANIM = 0x11E,
    SP_RW_MATERIAL_EFFECTS = 0x120,
    SP_RW_UV_ANIMATION = 0x135,
    SP_RW_BIN_MESH = 0x50E,
    SP_RW_NATIVE_DATA = 0x510,
    SP_RW_SPECULAR = 0x253F2F6,
    SP_RW_2D_EFFECTS = 0x253F2F8,
    SP_RW_NIGHT_COLORS = 0x253F2F9,
    SP_RW_COLLISION = 0x253F2FA,
    SP_RW_REFLECTION = 0x253F2FC,
    SP_RW_FRAME_NAME = 0x253F2FE,
} sp_rw_id;

enum {
    SP_RW_HEADER_SIZE = 12,
    SP_RW_USUAL_VERSION = 0x36003,
};

typedef struct sp_rw_chunk {
    uint32_t id, stamp;
    uint32_t version; ///< Such as 0x36003 for 3.6.0.3.
    sp_bytes body;
} sp_rw_chunk;

/// A chunk that the reader has no use for, kept so that it is written again. They form a list.
typedef struct sp_rw_kept {
    uint32_t id, stamp;
    const uint8_t *bytes;
    size_t size;
    struct sp_rw_kept *next;
} sp_rw_kept;

/// A list of them, in the file's order. A zeroed one is empty.
typedef struct sp_rw_extras {
    sp_rw_kept *first, *last;
} sp_rw_extras;

/// False at the end, at an archive's padding, and after a failure.
bool sp_rw_next(sp_bytes *bytes, sp_rw_chunk *chunk);

/// The next with that id. Those that it passes over go to `skipped`, unless that is NULL. Fails if there is none.
sp_rw_chunk sp_rw_expect(sp_bytes *bytes, sp_rw_id id, const char *what, sp_rw_extras *skipped);

void sp_rw_keep(sp_rw_extras *extras, const sp_rw_chunk *chunk);

/// NULL if there is none.
const sp_rw_kept *sp_rw_find_kept(const sp_rw_extras *extras, sp_rw_id id);

/// For messages: "PlayStation 2", and so on.
const char *sp_rw_platform_name(uint32_t platform);

typedef struct sp_rw_writer {
    sp_text *out;
    uint32_t version;
} sp_rw_writer;

/// These go round a chunk's payload; the second is given what the first returned.
size_t sp_rw_begin(const sp_rw_writer *writer, sp_rw_id id);
void sp_rw_end(const sp_rw_writer *writer, size_t start);

void sp_rw_put_extras(const sp_rw_writer *writer, const sp_rw_extras *extras);

/// An Extension that holds only those.
void sp_rw_put_extension(const sp_rw_writer *writer, const sp_rw_extras *extras);
