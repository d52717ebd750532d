/// PNG, JPEG, TGA and BMP files.
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "model/image.h"

#define SP_IMAGE_FORMATS "PNG, JPEG, TGA or BMP"

/// By its extension.
bool sp_path_is_image(const char *path);

/// The caller deinits the image. An error starts with the path.
bool sp_image_load(const char *path, sp_image *image, sp_error *err);

/// The same from a file's bytes.
bool sp_image_decode(const void *bytes, size_t size, sp_image *image, sp_error *err);

bool sp_image_is_jpeg(const void *bytes, size_t size);

/// Appends the file.
bool sp_image_encode_png(const sp_image *image, sp_text *file, sp_error *err);

/// Writes atomically.
bool sp_image_save_png(const char *path, const sp_image *image, sp_error *err);
