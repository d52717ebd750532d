#include "formats/renderware/img.h"

#include <string.h>

enum {
    NAME_SIZE = 24,
};

uint64_t sp_img_directory_size(const void *header, size_t size)
{
    if (size < SP_IMG_HEADER_SIZE || memcmp(header, "VER2", 4) != 0) {
        return 0;
    }
    uint32_t count;
    memcpy(&count, (const char *)header + 4, sizeof count);
    return SP_IMG_HEADER_SIZE + (uint64_t)count * SP_IMG_ENTRY_SIZE;
}

static bool is_safe(const char *name)
{
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '/' || *at == '\\' || *at == ':' || *at == '\x7f') {
            return false;
        }
    }
    return name[strspn(name, ". ")] != '\0';
}

static void read_entry(sp_bytes *bytes, bool is_second_version, uint64_t archive_size, sp_img *img)
{
    sp_img_entry entry = {.offset = (uint64_t)sp_bytes_u32(bytes) * SP_IMG_SECTOR};
    uint32_t sectors = sp_bytes_u32(bytes);
    // Version 2 has two sizes there, of which the second counts if it is not 0.
    sectors = !is_second_version ? sectors : sectors >> 16 ? sectors >> 16 : sectors;
    entry.size = (uint64_t)sectors * SP_IMG_SECTOR;
    entry.name = sp_bytes_name(bytes, NAME_SIZE);
    if (!is_safe(entry.name)) {
        img->skipped++;
        return;
    }
    if (entry.size > 0 && entry.offset + entry.size >= archive_size + SP_IMG_SECTOR) {
        sp_bytes_fail(bytes, "\"%s\" reaches beyond the end of the archive; it may be cut short", entry.name);
    }
    // Some tools do not pad the last.
    entry.offset = entry.offset < archive_size ? entry.offset : archive_size;
    entry.size = entry.size < archive_size - entry.offset ? entry.size : archive_size - entry.offset;
    img->entries[img->count++] = entry;
}

bool sp_img_read(const void *bytes, size_t size, uint64_t archive_size, sp_arena *arena, sp_img *img, sp_error *err)
{
    sp_byte_file file;
    sp_bytes all = sp_bytes_open(&file, bytes, size, arena, err);
    bool is_second_version = sp_img_directory_size(bytes, size) > 0;
    uint64_t stated = (size + SP_IMG_ENTRY_SIZE - 1) / SP_IMG_ENTRY_SIZE;
    if (is_second_version) {
        sp_bytes_u32(&all);
        stated = sp_bytes_u32(&all);
    }
    size_t count = sp_bytes_check_count(&all, stated, SP_IMG_ENTRY_SIZE, "entries");
    *img = (sp_img){sp_bytes_allocate(&all, count, sizeof *img->entries)};
    for (size_t i = 0; i < count; i++) {
        read_entry(&all, is_second_version, archive_size, img);
    }
    return !file.failed;
}
