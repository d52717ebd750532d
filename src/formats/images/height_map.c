#include "formats/images/height_map.h"

#include "core/file.h"
#include "core/memory.h"

#include <png.h>
#include <stb_image.h>

enum {
    MAX_FILE_SIZE = 256 << 20,
    SIGNATURE_SIZE = 8,
};

static bool check_size(int width, int height, sp_error *err)
{
    return (width >= 2 && height >= 2 && width <= SP_MAX_HEIGHT_MAP_SIDE && height <= SP_MAX_HEIGHT_MAP_SIDE) ||
           sp_fail(err, SP_ERR_LIMIT, "the height map is %d x %d; each side must be from 2 to %d", width, height,
                   SP_MAX_HEIGHT_MAP_SIDE);
}

static bool decode(const sp_text *file, sp_height_map *map, sp_error *err)
{
    const stbi_uc *bytes = (const stbi_uc *)file->chars;
    if (file->length < SIGNATURE_SIZE || png_sig_cmp(bytes, 0, SIGNATURE_SIZE) != 0) {
        return sp_fail(err, SP_ERR_SYNTAX, "a height map must be a PNG image, and this is not one");
    }
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(bytes, (int)file->length, &width, &height, NULL)) {
        return sp_fail(err, SP_ERR_SYNTAX, "the height map is damaged, or far too large");
    }
    if (!check_size(width, height, err)) {
        return false;
    }
    uint16_t *values = stbi_load_16_from_memory(bytes, (int)file->length, &width, &height, NULL, 1);
    if (!values) {
        return sp_fail(err, SP_ERR_SYNTAX, "the height map is damaged or cut short (%s)", stbi_failure_reason());
    }
    *map = (sp_height_map){width, height, values};
    return true;
}

bool sp_height_map_load(const char *path, sp_height_map *map, sp_error *err)
{
    sp_text file = {0};
    bool ok = sp_file_read(path, MAX_FILE_SIZE, &file, err) && (decode(&file, map, err) || sp_error_in_file(err, path));
    sp_text_deinit(&file);
    return ok;
}

bool sp_height_map_save(const char *path, const sp_height_map *map, sp_error *err)
{
    if (!check_size(map->width, map->height, err)) {
        return sp_error_in_file(err, path);
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)map->width,
        .height = (png_uint_32)map->height,
        .format = PNG_FORMAT_LINEAR_Y,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = sp_alloc(size, 1);
    bool ok = png_image_write_to_memory(&image, bytes, &size, 0, map->values, 0, NULL)
                  ? sp_file_write(path, bytes, size, err)
                  : sp_fail(err, SP_ERR_IO, "%s: cannot encode the height map (%s)", path, image.message);
    free(bytes);
    return ok;
}

void sp_height_map_deinit(sp_height_map *map)
{
    free(map->values);
    *map = (sp_height_map){0};
}
