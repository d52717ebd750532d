/// PNG, JPEG, TGA and BMP files.
#pragma once

#include "core/error.h"
#include "model/image.h"

/// The caller deinits the image. An error starts with the path.
bool sp_image_load(const char *path, sp_image *image, sp_error *err);

/// Writes atomically.
bool sp_image_save_png(const char *path, const sp_image *image, sp_error *err);
