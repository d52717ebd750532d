#include "asset/painted/easel.h"

#include "core/hash.h"
#include "core/memory.h"
#include "core/vec2.h"

typedef struct sp_texel {
    sp_vec3 color, light;
    double gloss, height;
} sp_texel;

/// The texels from `left` and `bottom` up to, but without, `right` and `top`.
typedef struct texel_range {
    int left, bottom, right, top;
} texel_range;

static uint8_t to_byte(double share)
{
    return (uint8_t)lround(255 * sp_clamp(share, 0, 1));
}

sp_vec3 sp_rgb_channels(sp_rgb color)
{
    return (sp_vec3){(color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0, (color & 255) / 255.0};
}

sp_rgb sp_rgb_shade(sp_rgb color, double factor)
{
    sp_vec3 shaded = sp_vec3_scale(sp_rgb_channels(color), factor);
    return (sp_rgb)to_byte(shaded.x) << 16 | (sp_rgb)to_byte(shaded.y) << 8 | to_byte(shaded.z);
}

sp_easel sp_easel_blank(int columns, int rows, sp_vec2 size)
{
    sp_easel easel = {.columns = columns, .rows = rows, .size = size};
    easel.texels = sp_alloc((size_t)columns * (size_t)rows, sizeof(sp_texel));
    sp_easel_fill(&easel, (sp_paint){.color = SP_RGB_WHITE});
    return easel;
}

void sp_easel_deinit(sp_easel *easel)
{
    free(easel->texels);
    *easel = (sp_easel){0};
}

/// Wraps round at the edges, as the image will.
static sp_texel *texel_at(const sp_easel *easel, int x, int y)
{
    int column = (x + easel->columns) % easel->columns;
    int row = (y + easel->rows) % easel->rows;
    return &easel->texels[row * easel->columns + column];
}

static void blend(const sp_easel *easel, sp_texel *texel, sp_paint paint, double coverage)
{
    texel->light =
        sp_vec3_lerp(texel->light, sp_vec3_scale(sp_rgb_channels(easel->room_light), paint.clarity), coverage);
    texel->color = sp_vec3_lerp(texel->color, sp_rgb_channels(paint.color), coverage);
    texel->gloss = sp_lerp(texel->gloss, paint.gloss, coverage);
    texel->height = sp_lerp(texel->height, paint.height, coverage);
}

static sp_vec2 in_texels(const sp_easel *easel, double x, double y)
{
    return (sp_vec2){(x + easel->origin.x) * easel->columns / easel->size.x,
                     (y + easel->origin.y) * easel->rows / easel->size.y};
}

static texel_range range_around(const sp_easel *easel, sp_vec2 a, sp_vec2 b, double margin)
{
    return (texel_range){
        .left = (int)fmax(floor(fmin(a.x, b.x) - margin), 0),
        .bottom = (int)fmax(floor(fmin(a.y, b.y) - margin), 0),
        .right = (int)fmin(ceil(fmax(a.x, b.x) + margin), easel->columns),
        .top = (int)fmin(ceil(fmax(a.y, b.y) + margin), easel->rows),
    };
}

void sp_easel_fill(sp_easel *easel, sp_paint paint)
{
    for (int i = 0; i < easel->columns * easel->rows; i++) {
        blend(easel, &easel->texels[i], paint, 1);
    }
}

void sp_easel_box(sp_easel *easel, double left, double bottom, double width, double height, sp_paint paint)
{
    sp_vec2 low = in_texels(easel, left, bottom);
    sp_vec2 high = in_texels(easel, left + width, bottom + height);
    texel_range range = range_around(easel, low, high, 0);
    for (int y = range.bottom; y < range.top; y++) {
        for (int x = range.left; x < range.right; x++) {
            double coverage = (fmin(high.x, x + 1) - fmax(low.x, x)) * (fmin(high.y, y + 1) - fmax(low.y, y));
            blend(easel, texel_at(easel, x, y), paint, coverage);
        }
    }
}

void sp_easel_line(sp_easel *easel, sp_vec2 from, sp_vec2 to, double width, sp_paint paint)
{
    sp_vec2 start = in_texels(easel, from.x, from.y);
    sp_vec2 end = in_texels(easel, to.x, to.y);
    double radius = width / 2 * easel->columns / easel->size.x;
    texel_range range = range_around(easel, start, end, radius + 1);
    for (int y = range.bottom; y < range.top; y++) {
        for (int x = range.left; x < range.right; x++) {
            double distance = sp_vec2_distance_to_segment(start, end, (sp_vec2){x + 0.5, y + 0.5});
            blend(easel, texel_at(easel, x, y), paint, sp_clamp(radius + 0.5 - distance, 0, 1));
        }
    }
}

void sp_easel_grain(sp_easel *easel, double amount)
{
    for (int i = 0; i < easel->columns * easel->rows; i++) {
        double noise = (double)(sp_hash_mix((uint64_t)i + 1) % 201) / 100 - 1;
        easel->texels[i].color = sp_vec3_scale(easel->texels[i].color, 1 + amount * noise);
    }
}

static sp_vec3 normal_at(const sp_easel *easel, int x, int y)
{
    double rise_x = texel_at(easel, x + 1, y)->height - texel_at(easel, x - 1, y)->height;
    double rise_y = texel_at(easel, x, y + 1)->height - texel_at(easel, x, y - 1)->height;
    return sp_vec3_normalize(
        (sp_vec3){-rise_x * easel->columns / easel->size.x, -rise_y * easel->rows / easel->size.y, 2});
}

static sp_vec3 map_value(const sp_easel *easel, sp_easel_map map, int x, int y)
{
    const sp_texel *texel = texel_at(easel, x, y);
    if (map == SP_EASEL_NORMAL) {
        return sp_vec3_add_scaled((sp_vec3){0.5, 0.5, 0.5}, normal_at(easel, x, y), 0.5);
    }
    if (map == SP_EASEL_LIGHTS) {
        return texel->light;
    }
    return map == SP_EASEL_SPECULAR ? (sp_vec3){texel->gloss, texel->gloss, texel->gloss} : texel->color;
}

sp_image sp_easel_image(const sp_easel *easel, sp_easel_map map)
{
    sp_image image = sp_image_blank(easel->columns, easel->rows);
    for (int y = 0; y < easel->rows; y++) {
        for (int x = 0; x < easel->columns; x++) {
            sp_vec3 value = map_value(easel, map, x, y);
            uint8_t bytes[] = {to_byte(value.x), to_byte(value.y), to_byte(value.z), 255};
            memcpy(sp_image_pixel(&image, x, easel->rows - 1 - y), bytes, sizeof bytes);
        }
    }
    return image;
}
