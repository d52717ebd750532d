#include "city/canvas.h"

#include "core/hash.h"
#include "core/memory.h"
#include "formats/images/image_file.h"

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

sp_canvas sp_canvas_blank(int columns, int rows, sp_vec2 size)
{
    sp_canvas canvas = {.columns = columns, .rows = rows, .size = size};
    canvas.texels = sp_alloc((size_t)columns * (size_t)rows, sizeof(sp_texel));
    sp_canvas_fill(&canvas, (sp_paint){.color = SP_TOWN_WHITE});
    return canvas;
}

void sp_canvas_deinit(sp_canvas *canvas)
{
    free(canvas->texels);
    *canvas = (sp_canvas){0};
}

/// Wraps round at the edges, as the image will.
static sp_texel *texel_at(const sp_canvas *canvas, int x, int y)
{
    int column = (x + canvas->columns) % canvas->columns;
    int row = (y + canvas->rows) % canvas->rows;
    return &canvas->texels[row * canvas->columns + column];
}

static void blend(const sp_canvas *canvas, sp_texel *texel, sp_paint paint, double coverage)
{
    texel->light =
        sp_vec3_lerp(texel->light, sp_vec3_scale(sp_rgb_channels(canvas->room_light), paint.clarity), coverage);
    texel->color = sp_vec3_lerp(texel->color, sp_rgb_channels(paint.color), coverage);
    texel->gloss = sp_lerp(texel->gloss, paint.gloss, coverage);
    texel->height = sp_lerp(texel->height, paint.height, coverage);
}

static sp_vec2 in_texels(const sp_canvas *canvas, double x, double y)
{
    return (sp_vec2){(x + canvas->origin.x) * canvas->columns / canvas->size.x,
                     (y + canvas->origin.y) * canvas->rows / canvas->size.y};
}

static texel_range range_around(const sp_canvas *canvas, sp_vec2 a, sp_vec2 b, double margin)
{
    return (texel_range){
        .left = (int)fmax(floor(fmin(a.x, b.x) - margin), 0),
        .bottom = (int)fmax(floor(fmin(a.y, b.y) - margin), 0),
        .right = (int)fmin(ceil(fmax(a.x, b.x) + margin), canvas->columns),
        .top = (int)fmin(ceil(fmax(a.y, b.y) + margin), canvas->rows),
    };
}

void sp_canvas_fill(sp_canvas *canvas, sp_paint paint)
{
    for (int i = 0; i < canvas->columns * canvas->rows; i++) {
        blend(canvas, &canvas->texels[i], paint, 1);
    }
}

void sp_canvas_box(sp_canvas *canvas, double left, double bottom, double width, double height, sp_paint paint)
{
    sp_vec2 low = in_texels(canvas, left, bottom);
    sp_vec2 high = in_texels(canvas, left + width, bottom + height);
    texel_range range = range_around(canvas, low, high, 0);
    for (int y = range.bottom; y < range.top; y++) {
        for (int x = range.left; x < range.right; x++) {
            double coverage = (fmin(high.x, x + 1) - fmax(low.x, x)) * (fmin(high.y, y + 1) - fmax(low.y, y));
            blend(canvas, texel_at(canvas, x, y), paint, coverage);
        }
    }
}

static double distance_to_segment(sp_vec2 point, sp_vec2 from, sp_vec2 to)
{
    sp_vec3 along = {to.x - from.x, to.y - from.y, 0};
    sp_vec3 offset = {point.x - from.x, point.y - from.y, 0};
    double share = sp_clamp(sp_vec3_dot(offset, along) / fmax(sp_vec3_dot(along, along), 1e-9), 0, 1);
    return sp_vec3_length(sp_vec3_add_scaled(offset, along, -share));
}

void sp_canvas_line(sp_canvas *canvas, sp_vec2 from, sp_vec2 to, double width, sp_paint paint)
{
    sp_vec2 start = in_texels(canvas, from.x, from.y);
    sp_vec2 end = in_texels(canvas, to.x, to.y);
    double radius = width / 2 * canvas->columns / canvas->size.x;
    texel_range range = range_around(canvas, start, end, radius + 1);
    for (int y = range.bottom; y < range.top; y++) {
        for (int x = range.left; x < range.right; x++) {
            double distance = distance_to_segment((sp_vec2){x + 0.5, y + 0.5}, start, end);
            blend(canvas, texel_at(canvas, x, y), paint, sp_clamp(radius + 0.5 - distance, 0, 1));
        }
    }
}

void sp_canvas_grain(sp_canvas *canvas, double amount)
{
    for (int i = 0; i < canvas->columns * canvas->rows; i++) {
        double noise = (double)(sp_hash_mix((uint64_t)i + 1) % 201) / 100 - 1;
        canvas->texels[i].color = sp_vec3_scale(canvas->texels[i].color, 1 + amount * noise);
    }
}

static sp_vec3 normal_at(const sp_canvas *canvas, int x, int y)
{
    double rise_x = texel_at(canvas, x + 1, y)->height - texel_at(canvas, x - 1, y)->height;
    double rise_y = texel_at(canvas, x, y + 1)->height - texel_at(canvas, x, y - 1)->height;
    return sp_vec3_normalize(
        (sp_vec3){-rise_x * canvas->columns / canvas->size.x, -rise_y * canvas->rows / canvas->size.y, 2});
}

static sp_vec3 map_value(const sp_canvas *canvas, sp_canvas_map map, int x, int y)
{
    const sp_texel *texel = texel_at(canvas, x, y);
    if (map == SP_CANVAS_NORMAL) {
        return sp_vec3_add_scaled((sp_vec3){0.5, 0.5, 0.5}, normal_at(canvas, x, y), 0.5);
    }
    if (map == SP_CANVAS_LIGHTS) {
        return texel->light;
    }
    return map == SP_CANVAS_SPECULAR ? (sp_vec3){texel->gloss, texel->gloss, texel->gloss} : texel->color;
}

bool sp_canvas_save(const sp_canvas *canvas, sp_canvas_map map, const char *path, sp_error *err)
{
    sp_image image = sp_image_blank(canvas->columns, canvas->rows);
    for (int y = 0; y < canvas->rows; y++) {
        for (int x = 0; x < canvas->columns; x++) {
            sp_vec3 value = map_value(canvas, map, x, y);
            uint8_t bytes[] = {to_byte(value.x), to_byte(value.y), to_byte(value.z), 255};
            memcpy(sp_image_pixel(&image, x, canvas->rows - 1 - y), bytes, sizeof bytes);
        }
    }
    bool ok = sp_image_save_png(path, &image, err);
    sp_image_deinit(&image);
    return ok;
}
