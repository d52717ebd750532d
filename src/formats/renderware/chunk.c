#include "formats/renderware/chunk.h"

static uint32_t version_of(uint32_t stamp)
{
    if (stamp >> 16 == 0) {
        return stamp << 8;
    }
    return ((stamp >> 14 & 0x3FF00) + 0x30000) | (stamp >> 16 & 0x3F);
}

static uint32_t stamp_of(uint32_t version)
{
    if (version <= 0x31000) {
        return version >> 8;
    }
    return ((version - 0x30000) & 0x3FF00) << 14 | (version & 0x3F) << 16 | 0xFFFF;
}

bool sp_rw_next(sp_bytes *bytes, sp_rw_chunk *chunk)
{
    sp_bytes ahead = *bytes;
    if (sp_bytes_left(bytes) < SP_RW_HEADER_SIZE || sp_bytes_u32(&ahead) == 0) {
        return false;
    }
    chunk->id = sp_bytes_u32(bytes);
    uint32_t size = sp_bytes_u32(bytes);
    chunk->stamp = sp_bytes_u32(bytes);
    chunk->version = version_of(chunk->stamp);
    chunk->body = sp_bytes_take(bytes, size, "a chunk");
    return sp_bytes_ok(bytes);
}

sp_rw_chunk sp_rw_expect(sp_bytes *bytes, sp_rw_id id, const char *what, sp_rw_extras *skipped)
{
    sp_rw_chunk chunk;
    while (sp_rw_next(bytes, &chunk)) {
        if (chunk.id == id) {
            return chunk;
        }
        if (skipped) {
            sp_rw_keep(skipped, &chunk);
        }
    }
    sp_bytes_fail(bytes, "%s is missing", what);
    return (sp_rw_chunk){.body = {bytes->file, bytes->at, bytes->at}};
}

void sp_rw_keep(sp_rw_extras *extras, const sp_rw_chunk *chunk)
{
    sp_bytes body = chunk->body;
    sp_rw_kept *kept = sp_bytes_allocate(&body, 1, sizeof *kept);
    *kept = (sp_rw_kept){chunk->id, chunk->stamp, .size = sp_bytes_left(&body)};
    kept->bytes = sp_bytes_copy(&body, kept->size, 1, "bytes");
    *(extras->last ? &extras->last->next : &extras->first) = kept;
    extras->last = kept;
}

const sp_rw_kept *sp_rw_find_kept(const sp_rw_extras *extras, sp_rw_id id)
{
    const sp_rw_kept *kept = extras->first;
    while (kept && kept->id != id) {
        kept = kept->next;
    }
    return kept;
}

const char *sp_rw_platform_name(uint32_t platform)
{
    switch (platform) {
    case 2:
        return "mobile OpenGL";
    case 4:
    case 0x325350: // "PS2"
        return "PlayStation 2";
    case 5:
        return "Xbox";
    case 6:
    case 0x06000000: // It is big-endian.
        return "GameCube";
    case 8:
        return "Direct3D 8";
    case 9:
        return "Direct3D 9";
    default:
        return "an unknown platform";
    }
}

size_t sp_rw_begin(const sp_rw_writer *writer, sp_rw_id id)
{
    sp_put_u32(writer->out, id);
    sp_put_u32(writer->out, 0);
    sp_put_u32(writer->out, stamp_of(writer->version));
    return writer->out->length;
}

void sp_rw_end(const sp_rw_writer *writer, size_t start)
{
    sp_put_u32_at(writer->out, start - 2 * sizeof(uint32_t), (uint32_t)(writer->out->length - start));
}

void sp_rw_put_extras(const sp_rw_writer *writer, const sp_rw_extras *extras)
{
    for (const sp_rw_kept *kept = extras->first; kept; kept = kept->next) {
        sp_put_u32(writer->out, kept->id);
        sp_put_u32(writer->out, (uint32_t)kept->size);
        sp_put_u32(writer->out, kept->stamp);
        sp_put_bytes(writer->out, kept->bytes, kept->size);
    }
}

void sp_rw_put_extension(const sp_rw_writer *writer, const sp_rw_extras *extras)
{
    size_t extension = sp_rw_begin(writer, SP_RW_EXTENSION);
    sp_rw_put_extras(writer, extras);
    sp_rw_end(writer, extension);
}
