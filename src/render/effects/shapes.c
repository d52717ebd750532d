#include "render/effects/shapes.h"

#include "scene/particles.h"

enum {
    CELL_SIDE = 128,
    CLOUD_LOBES = 7,
};

typedef struct texel {
    double shade, alpha;
} texel;

static double ramp(double from, double to, double value)
{
    double t = sp_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/// Balls round a larger one, each lighter towards its middle.
static texel cloud(double x, double y)
{
    double inside = 0.68 - hypot(x, y);
    for (int i = 0; i < CLOUD_LOBES; i++) {
        double angle = 2 * SP_PI * i / CLOUD_LOBES + 0.25 * sin(3.0 * i);
        double radius = 0.37 + 0.07 * sin(2.4 * i);
        inside = fmax(inside, radius - hypot(x - 0.52 * cos(angle), y - 0.52 * sin(angle)));
    }
    return (texel){0.8 + 0.2 * ramp(0, 0.45, inside), ramp(0, 0.24, inside)};
}

/// A drop, with its point at the top.
static texel flame(double x, double y)
{
    double height = (y + 0.95) / 1.9;
    double width = height > 0 && height < 1 ? 1.95 * sqrt(height) * (1 - height) : 0;
    return (texel){1, ramp(0, 0.28, width - fabs(x - 0.1 * height * sin(5 * y)))};
}

static texel scorch(double x, double y)
{
    double angle = atan2(y, x);
    double rays = sin(7 * angle + 1) + 0.8 * sin(13 * angle + 2 * sin(3 * angle)) + 0.6 * sin(29 * angle);
    return (texel){1, ramp(0.8 + 0.075 * rays, 0.25, hypot(x, y))};
}

/// `x` and `y` run from -1 to 1, with y up.
static texel paint(sp_sprite_shape shape, double x, double y)
{
    switch (shape) {
    case SP_SHAPE_OF_CLOUD:
        return cloud(x, y);
    case SP_SHAPE_OF_GLOW:
        return (texel){1, ramp(0.97, 0.15, hypot(x, y))};
    case SP_SHAPE_OF_FLAME:
        return flame(x, y);
    case SP_SHAPE_OF_DISC:
        return (texel){1, ramp(0.985, 0.955, hypot(x, y))};
    case SP_SHAPE_OF_SCORCH:
        return scorch(x, y);
    case SP_SHAPE_OF_SHADE:
        return (texel){1, ramp(0.97, 0.58, sqrt(hypot(x * x, y * y)))};
    case SP_SHAPE_OF_HALO:
        return (texel){1, ramp(0.97, 0.2, hypot(x, y)) / (1 + 9 * (x * x + y * y))};
    default:
        return (texel){1, ramp(0.995, 0.97, fmax(fabs(x), fabs(y)))};
    }
}

sp_image sp_paint_shapes(void)
{
    sp_image image = sp_image_blank(SP_SHAPE_CELLS * CELL_SIDE, CELL_SIDE);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            texel painted = {1, 0};
            int cell = x / CELL_SIDE;
            if (cell % 2 == 1 && cell / 2 < SP_SPRITE_SHAPES) {
                painted = paint((sp_sprite_shape)(cell / 2), (2.0 * (x % CELL_SIDE) + 1) / CELL_SIDE - 1,
                                1 - (2.0 * y + 1) / CELL_SIDE);
            }
            uint8_t *pixel = sp_image_pixel(&image, x, y);
            pixel[0] = pixel[1] = pixel[2] = (uint8_t)lround(255 * painted.shade);
            pixel[3] = (uint8_t)lround(255 * painted.alpha);
        }
    }
    return image;
}
