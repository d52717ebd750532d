#include "formats/images/image_file.h"

#include "core/file.h"

#include <stb_image.h>
#include <stb_image_write.h>

enum {
    MAX_FILE_SIZE = 256 << 20,
};

static bool decode(const sp_text *file, sp_image *image, sp_error *err)
{
    const stbi_uc *bytes = (const stbi_uc *)file->chars;
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(bytes, (int)file->length, &width, &height, NULL)) {
        return sp_fail(err, SP_ERR_SYNTAX, "this is not a PNG, JPEG, TGA or BMP image");
    }
    if (width < 1 || height < 1 || width > SP_MAX_IMAGE_SIDE || height > SP_MAX_IMAGE_SIDE) {
        return sp_fail(err, SP_ERR_LIMIT, "the image is %d x %d; each side must be from 1 to %d", width, height,
                       SP_MAX_IMAGE_SIDE);
    }
    stbi_uc *pixels = stbi_load_from_memory(bytes, (int)file->length, &width, &height, NULL, 4);
    if (!pixels) {
        return sp_fail(err, SP_ERR_SYNTAX, "the image is damaged or cut short (%s)", stbi_failure_reason());
    }
    *image = (sp_image){width, height, pixels};
    return true;
}

bool sp_image_load(const char *path, sp_image *image, sp_error *err)
{
    sp_text file = {0};
    bool ok =
        sp_file_read(path, MAX_FILE_SIZE, &file, err) && (decode(&file, image, err) || sp_error_in_file(err, path));
    sp_text_deinit(&file);
    return ok;
}

static void collect(void *context, void *bytes, int size)
{
    sp_text_append_bytes(context, bytes, (size_t)size);
}

bool sp_image_save_png(const char *path, const sp_image *image, sp_error *err)
{
    sp_text file = {0};
    bool ok = stbi_write_png_to_func(collect, &file, image->width, image->height, 4, image->pixels, 0)
                  ? sp_file_write(path, file.chars, file.length, err)
                  : sp_fail(err, SP_ERR_IO, "%s: cannot encode a %d x %d PNG", path, image->width, image->height);
    sp_text_deinit(&file);
    return ok;
}
