#include "formats/images/image_file.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

enum {
    MAX_FILE_SIZE = 256 << 20,
};

bool sp_path_is_image(const char *path)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp"};
    for (size_t i = 0; i < SP_COUNT(extensions); i++) {
        if (sp_path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

/// stb would read these too, which we do not offer, and can hang on one that is cut short. TGA has no mark.
static bool is_of_another_format(const void *bytes, size_t size)
{
    static const char *const marks[] = {"GIF8", "8BPS", "\x53\x80\xf6\x34", "#?R", "P5", "P6"};
    for (size_t i = 0; i < SP_COUNT(marks); i++) {
        if (size >= strlen(marks[i]) && memcmp(bytes, marks[i], strlen(marks[i])) == 0) {
            return true;
        }
    }
    return false;
}

bool sp_image_decode(const void *bytes, size_t size, sp_image *image, sp_error *err)
{
    if (size > MAX_FILE_SIZE) {
        return sp_fail(err, SP_ERR_LIMIT, "the image is larger than the limit of %d MiB", MAX_FILE_SIZE >> 20);
    }
    int width = 0;
    int height = 0;
    if (is_of_another_format(bytes, size) || !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) {
        return sp_fail(err, SP_ERR_SYNTAX, "this is not a PNG, JPEG, TGA or BMP image");
    }
    if (width < 1 || height < 1 || width > SP_MAX_IMAGE_SIDE || height > SP_MAX_IMAGE_SIDE) {
        return sp_fail(err, SP_ERR_LIMIT, "the image is %d x %d; each side must be from 1 to %d", width, height,
                       SP_MAX_IMAGE_SIDE);
    }
    stbi_uc *pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    if (!pixels) {
        return sp_fail(err, SP_ERR_SYNTAX, "the image is damaged or cut short (%s)", stbi_failure_reason());
    }
    *image = (sp_image){width, height, pixels};
    return true;
}

bool sp_image_load(const char *path, sp_image *image, sp_error *err)
{
    sp_text file = {0};
    bool ok = sp_file_read(path, MAX_FILE_SIZE, &file, err) &&
              (sp_image_decode(file.chars, file.length, image, err) || sp_error_in_file(err, path));
    sp_text_deinit(&file);
    return ok;
}

static void collect(void *context, void *bytes, int size)
{
    sp_text_append_bytes(context, bytes, (size_t)size);
}

bool sp_image_is_jpeg(const void *bytes, size_t size)
{
    return size >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0;
}

bool sp_image_encode_png(const sp_image *image, sp_text *file, sp_error *err)
{
    return stbi_write_png_to_func(collect, file, image->width, image->height, 4, image->pixels, 0) ||
           sp_fail(err, SP_ERR_IO, "cannot encode a %d x %d PNG", image->width, image->height);
}

bool sp_image_save_png(const char *path, const sp_image *image, sp_error *err)
{
    sp_text file = {0};
    bool ok = (sp_image_encode_png(image, &file, err) || sp_error_in_file(err, path)) &&
              sp_file_write(path, file.chars, file.length, err);
    sp_text_deinit(&file);
    return ok;
}
