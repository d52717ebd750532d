/// A picture in memory.
#pragma once

#include <stdint.h>

enum {
    SP_MAX_IMAGE_SIDE = 16384,
};

/// Rows from the top, of RGBA bytes. A zeroed image is empty.
typedef struct sp_image {
    int width, height;
    uint8_t *pixels;
} sp_image;

/// Transparent black.
sp_image sp_image_blank(int width, int height);
void sp_image_deinit(sp_image *image);

/// As much of its middle as has that shape, scaled to that size by averaging.
sp_image sp_image_cover(const sp_image *image, int width, int height);

static inline uint8_t *sp_image_pixel(const sp_image *image, int x, int y)
{
    return image->pixels + 4 * ((int64_t)y * image->width + x);
}
