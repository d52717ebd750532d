// A texture dictionary's chunks, read and written.
#include "formats/renderware/txd.h"
#include "formats/renderware/dff_parts.h"

enum {
    LEAST_TEXTURE_SIZE = 2 * SP_RW_HEADER_SIZE + 88,
    COLOR_SIZE = 4,
};

/// Writers disagree: some give 32 colours and a byte a pixel, and some 16 and half a byte. The next size tells which.
static size_t palette_count_of(const sp_txd_texture *texture, sp_bytes fields)
{
    if (!(texture->raster_format & SP_TXD_PALETTE_4)) {
        return texture->raster_format & SP_TXD_PALETTE_8 ? 256 : 0;
    }
    size_t pixels = (size_t)texture->width * texture->height;
    if (sp_bytes_left(&fields) < (size_t)32 * COLOR_SIZE + sizeof(uint32_t)) {
        return 16;
    }
    sp_bytes_take(&fields, (size_t)32 * COLOR_SIZE, "a palette");
    uint32_t size = sp_bytes_u32(&fields);
    return size <= sp_bytes_left(&fields) && (size == pixels || size == (pixels + 1) / 2) ? 32 : 16;
}

static void check_texture(const sp_bytes *fields, const sp_txd_texture *texture)
{
    if (texture->width == 0 || texture->height == 0 || texture->width > SP_MAX_IMAGE_SIDE ||
        texture->height > SP_MAX_IMAGE_SIDE) {
        sp_bytes_fail(fields, "the texture \"%s\" is %d by %d pixels; each side must be from 1 to %d", texture->name,
                      texture->width, texture->height, SP_MAX_IMAGE_SIDE);
    } else if (!sp_txd_format_name(texture)) {
        sp_bytes_refuse(fields, "the texture \"%s\" has the unknown format 0x%X", texture->name,
                        texture->raster_format);
    } else if (texture->level_count == 0 || texture->levels[0].size < sp_txd_level_size(texture, 0)) {
        sp_bytes_fail(fields, "the texture \"%s\" has %zu bytes of pixels, and needs %zu", texture->name,
                      texture->levels[0].size, sp_txd_level_size(texture, 0));
    }
}

static void read_texture(sp_bytes body, sp_txd_texture *texture)
{
    sp_bytes fields = sp_rw_expect(&body, SP_RW_STRUCT, "a texture's fields", &texture->extras).body;
    texture->platform = sp_bytes_u32(&fields);
    if (texture->platform != 8 && texture->platform != 9) {
        sp_bytes_refuse(&fields, "its textures are for %s, which cannot be read; use the PC version of the file",
                        sp_rw_platform_name(texture->platform));
    }
    texture->sampling = sp_bytes_u32(&fields);
    texture->name = sp_bytes_name(&fields, SP_TXD_NAME_SIZE);
    texture->mask = sp_bytes_name(&fields, SP_TXD_NAME_SIZE);
    texture->raster_format = sp_bytes_u32(&fields);
    texture->d3d_format = sp_bytes_u32(&fields);
    texture->width = sp_bytes_u16(&fields);
    texture->height = sp_bytes_u16(&fields);
    texture->depth = sp_bytes_u8(&fields);
    size_t level_count = sp_bytes_u8(&fields);
    texture->type = sp_bytes_u8(&fields);
    texture->flags = sp_bytes_u8(&fields);
    texture->palette_count = palette_count_of(texture, fields);
    texture->palette = sp_bytes_copy(&fields, texture->palette_count, COLOR_SIZE, "colours");
    while (texture->level_count < level_count && texture->level_count < SP_TXD_MOST_LEVELS &&
           sp_bytes_left(&fields) > 0) {
        sp_txd_level *level = &texture->levels[texture->level_count++];
        level->size = sp_bytes_u32(&fields);
        level->bytes = sp_bytes_copy(&fields, level->size, 1, "bytes of pixels");
    }
    check_texture(&fields, texture);
    sp_rw_read_extension(&body, NULL, NULL, &texture->extras);
}

bool sp_txd_read(const void *bytes, size_t size, sp_arena *arena, sp_txd *txd, sp_error *err)
{
    sp_byte_file file;
    sp_bytes all = sp_bytes_open(&file, bytes, size, arena, err);
    sp_bytes ahead = all;
    if (size < SP_RW_HEADER_SIZE || sp_bytes_u32(&ahead) != SP_RW_TEXTURE_DICTIONARY) {
        sp_bytes_fail(&all, "it does not begin as a TXD does");
    }
    sp_rw_chunk dictionary = sp_rw_expect(&all, SP_RW_TEXTURE_DICTIONARY, "the dictionary", NULL);
    *txd = (sp_txd){dictionary.version};
    sp_bytes fields = sp_rw_expect(&dictionary.body, SP_RW_STRUCT, "the dictionary's fields", &txd->extras).body;
    size_t count = sp_bytes_u16(&fields);
    txd->device = sp_bytes_u16(&fields);
    // A console's are laid out otherwise, and may be smaller; the first is read in any case, to name it.
    size_t room = sp_bytes_left(&dictionary.body) / LEAST_TEXTURE_SIZE + 1;
    txd->textures = sp_bytes_allocate(&all, count < room ? count : room, sizeof *txd->textures);
    while (txd->count < count && sp_bytes_ok(&all)) {
        sp_bytes body = sp_rw_expect(&dictionary.body, SP_RW_TEXTURE_NATIVE, "a texture", &txd->extras).body;
        read_texture(body, &txd->textures[txd->count++]);
    }
    sp_rw_read_extension(&dictionary.body, NULL, NULL, &txd->extras);
    return !file.failed;
}

static void put_texture(const sp_rw_writer *writer, const sp_txd_texture *texture)
{
    sp_text *out = writer->out;
    size_t chunk = sp_rw_begin(writer, SP_RW_TEXTURE_NATIVE);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(out, texture->platform);
    sp_put_u32(out, texture->sampling);
    sp_put_name(out, texture->name, SP_TXD_NAME_SIZE);
    sp_put_name(out, texture->mask, SP_TXD_NAME_SIZE);
    sp_put_u32(out, texture->raster_format);
    sp_put_u32(out, texture->d3d_format);
    sp_put_u16(out, texture->width);
    sp_put_u16(out, texture->height);
    sp_put_bytes(out, (const uint8_t[]){texture->depth, (uint8_t)texture->level_count, texture->type, texture->flags},
                 4);
    sp_put_bytes(out, texture->palette, texture->palette_count * COLOR_SIZE);
    for (size_t level = 0; level < texture->level_count; level++) {
        sp_put_u32(out, (uint32_t)texture->levels[level].size);
        sp_put_bytes(out, texture->levels[level].bytes, texture->levels[level].size);
    }
    sp_rw_end(writer, fields);
    sp_rw_put_extension(writer, &texture->extras);
    sp_rw_end(writer, chunk);
}

void sp_txd_write(const sp_txd *txd, sp_text *out)
{
    sp_rw_writer writer = {out, txd->version};
    size_t chunk = sp_rw_begin(&writer, SP_RW_TEXTURE_DICTIONARY);
    size_t fields = sp_rw_begin(&writer, SP_RW_STRUCT);
    sp_put_u16(out, (uint16_t)txd->count);
    sp_put_u16(out, txd->device);
    sp_rw_end(&writer, fields);
    for (size_t i = 0; i < txd->count; i++) {
        put_texture(&writer, &txd->textures[i]);
    }
    sp_rw_put_extension(&writer, &txd->extras);
    sp_rw_end(&writer, chunk);
}

const sp_txd_texture *sp_txd_find(const sp_txd *txd, const char *name)
{
    for (size_t i = 0; i < txd->count; i++) {
        if (sp_same_name(txd->textures[i].name, name)) {
            return &txd->textures[i];
        }
    }
    return NULL;
}
