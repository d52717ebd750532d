#include "model/image.h"

#include "core/memory.h"

#include <math.h>

sp_image sp_image_blank(int width, int height)
{
    return (sp_image){width, height, sp_alloc((size_t)width * (size_t)height, 4)};
}

void sp_image_deinit(sp_image *image)
{
    free(image->pixels);
    *image = (sp_image){0};
}

/// Of the pixels that a square covers; always of one at least.
static void average(const sp_image *image, double left, double top, double side, uint8_t *mean)
{
    uint64_t sums[4] = {0};
    int columns = (int)(left + side) > (int)left ? (int)(left + side) - (int)left : 1;
    int rows = (int)(top + side) > (int)top ? (int)(top + side) - (int)top : 1;
    for (int y = (int)top; y < (int)top + rows; y++) {
        for (int x = (int)left; x < (int)left + columns; x++) {
            const uint8_t *pixel = sp_image_pixel(image, x < image->width ? x : image->width - 1,
                                                  y < image->height ? y : image->height - 1);
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += pixel[channel];
            }
        }
    }
    for (int channel = 0; channel < 4; channel++) {
        mean[channel] = (uint8_t)lround((double)sums[channel] / columns / rows);
    }
}

sp_image sp_image_cover(const sp_image *image, int width, int height)
{
    double across = (double)image->width / width;
    double down = (double)image->height / height;
    double side = across < down ? across : down;
    sp_image scaled = sp_image_blank(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            average(image, (across - side) * width / 2 + x * side, (down - side) * height / 2 + y * side, side,
                    sp_image_pixel(&scaled, x, y));
        }
    }
    return scaled;
}
