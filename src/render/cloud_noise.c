#include "render/cloud_noise.h"

#include "core/math.h"

#include <stb_perlin.h>

enum {
    SIDE = 256,
};

/// Sums octaves of `cells` across the image and finer, each of which repeats with it.
static double octaves_at(int x, int y, int cells, int count)
{
    double sum = 0;
    for (int octave = 0; octave < count; octave++, cells *= 2) {
        float step = (float)cells / SIDE;
        float noise =
            stb_perlin_noise3_seed(((float)x + 0.3F) * step, ((float)y + 0.3F) * step, 0.4F, cells, cells, 0, cells);
        sum += noise / pow(1.9, octave);
    }
    return sum;
}

/// The sum is spread about normally, and this is that curve's running total.
static uint8_t evened(double noise)
{
    return (uint8_t)lround(255 * 0.5 * (1 + erf(noise / (0.31 * sqrt(2)))));
}

sp_image sp_cloud_noise(void)
{
    sp_image image = sp_image_blank(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint8_t *pixel = sp_image_pixel(&image, x, y);
            pixel[0] = evened(octaves_at(x, y, 8, 4));
            pixel[1] = evened(octaves_at(x, y, 64, 2));
            pixel[3] = 255;
        }
    }
    return image;
}
