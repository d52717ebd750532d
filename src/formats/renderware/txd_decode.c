// A texture's pixels, from any of Direct3D's formats to RGBA.
#include "formats/renderware/txd.h"

#include <string.h>

/// Where each of red, green, blue and alpha lies in a pixel. A channel with no bits is full.
typedef struct layout {
    const char *name;
    uint32_t raster, d3d;
    size_t size;
    uint8_t shifts[4], bits[4];
} layout;

/// Direct3D 9's number wins over the raster format, which cannot tell the last few apart.
static const layout layouts[] = {
    {"A1R5G5B5", 0x100, 25, 2, {10, 5, 0, 15}, {5, 5, 5, 1}},
    {"R5G6B5", 0x200, 23, 2, {11, 5, 0}, {5, 6, 5}},
    {"A4R4G4B4", 0x300, 26, 2, {8, 4, 0, 12}, {4, 4, 4, 4}},
    {"L8", 0x400, 50, 1, {0}, {8, 8, 8}},
    {"A8R8G8B8", 0x500, 21, 4, {16, 8, 0, 24}, {8, 8, 8, 8}},
    {"X8R8G8B8", 0x600, 22, 4, {16, 8, 0}, {8, 8, 8}},
    {"X1R5G5B5", 0xA00, 24, 2, {10, 5, 0}, {5, 5, 5}},
    {"A8L8", 1, 51, 2, {0, 0, 0, 8}, {8, 8, 8, 8}},
    {"R8G8B8", 1, 20, 3, {16, 8, 0}, {8, 8, 8}},
};

static const layout *const color_565 = &layouts[1];

static const layout *layout_of(const sp_txd_texture *texture)
{
    const layout *found = NULL;
    for (const layout *l = layouts; l < layouts + sizeof layouts / sizeof *layouts; l++) {
        if (texture->platform == 9 && texture->d3d_format == l->d3d) {
            return l;
        }
        found = (texture->raster_format & 0xF00) == l->raster ? l : found;
    }
    return found;
}

int sp_txd_dxt_of(const sp_txd_texture *texture)
{
    int number = texture->flags;
    if (texture->platform == 9) {
        number = memcmp(&texture->d3d_format, "DXT", 3) == 0 ? (int)(texture->d3d_format >> 24) - '0' : 0;
    }
    return number >= 1 && number <= 5 ? number : 0;
}

const char *sp_txd_format_name(const sp_txd_texture *texture)
{
    static const char *const compressed[] = {NULL, "DXT1", "DXT2", "DXT3", "DXT4", "DXT5"};
    if (sp_txd_dxt_of(texture)) {
        return compressed[sp_txd_dxt_of(texture)];
    }
    if (texture->palette_count > 0) {
        return texture->palette_count == 256 ? "PAL8" : "PAL4";
    }
    return layout_of(texture) ? layout_of(texture)->name : NULL;
}

static size_t side_at(uint16_t side, size_t level)
{
    return side >> level > 0 ? (size_t)(side >> level) : 1;
}

static bool packs_indices(const sp_txd_texture *texture)
{
    return texture->palette_count < 256 && texture->levels[0].size < (size_t)texture->width * texture->height;
}

size_t sp_txd_level_size(const sp_txd_texture *texture, size_t level)
{
    size_t width = side_at(texture->width, level);
    size_t height = side_at(texture->height, level);
    if (sp_txd_dxt_of(texture)) {
        return (width + 3) / 4 * ((height + 3) / 4) * (sp_txd_dxt_of(texture) == 1 ? 8 : 16);
    }
    if (texture->palette_count > 0) {
        return packs_indices(texture) ? (width * height + 1) / 2 : width * height;
    }
    return width * height * layout_of(texture)->size;
}

static void unpack(const layout *l, const uint8_t *bytes, uint8_t rgba[4])
{
    uint32_t pixel = 0;
    memcpy(&pixel, bytes, l->size);
    for (int channel = 0; channel < 4; channel++) {
        uint32_t most = (1U << l->bits[channel]) - 1;
        rgba[channel] = (uint8_t)(most > 0 ? ((pixel >> l->shifts[channel] & most) * 255 + most / 2) / most : 255);
    }
}

static void look_up(const sp_txd_texture *texture, const uint8_t *bytes, size_t pixel, uint8_t rgba[4])
{
    size_t index = (size_t)(packs_indices(texture) ? bytes[pixel / 2] >> (pixel % 2 ? 0 : 4) & 0xF : bytes[pixel]);
    memcpy(rgba, &texture->palette[4 * (index % texture->palette_count)], 4);
    const layout *colors = layout_of(texture);
    rgba[3] = colors && colors->bits[3] == 0 ? 255 : rgba[3];
}

static void decode_colors(const uint8_t *block, bool may_be_clear, uint8_t pixels[16][4])
{
    uint8_t colors[4][4] = {0};
    unpack(color_565, block, colors[0]);
    unpack(color_565, block + 2, colors[1]);
    bool has_four = !may_be_clear || (block[0] | block[1] << 8) > (block[2] | block[3] << 8);
    for (int channel = 0; channel < 4; channel++) {
        int first = colors[0][channel];
        int second = colors[1][channel];
        colors[2][channel] = (uint8_t)(has_four ? (2 * first + second) / 3 : (first + second) / 2);
        colors[3][channel] = (uint8_t)(has_four ? (first + 2 * second) / 3 : 0);
    }
    for (int i = 0; i < 16; i++) {
        memcpy(pixels[i], colors[block[4 + i / 4] >> 2 * (i % 4) & 3], 4);
    }
}

static uint8_t blend_alpha(int first, int second, int index)
{
    int steps = first > second ? 7 : 5;
    if (index < 2 || index > steps) {
        return (uint8_t)(index == 0 ? first : index == 1 ? second : index == 6 ? 0 : 255);
    }
    return (uint8_t)(((steps + 1 - index) * first + (index - 1) * second) / steps);
}

static void decode_block(int dxt, const uint8_t *block, uint8_t pixels[16][4])
{
    decode_colors(dxt == 1 ? block : block + 8, dxt == 1, pixels);
    uint64_t alphas = 0;
    memcpy(&alphas, block, sizeof alphas);
    for (int i = 0; i < 16 && dxt > 1; i++) {
        int alpha = dxt <= 3 ? 17 * (int)(alphas >> 4 * i & 0xF)
                             : blend_alpha(block[0], block[1], (int)(alphas >> (16 + 3 * i) & 7));
        bool is_premultiplied = dxt % 2 == 0 && alpha > 0;
        for (int channel = 0; is_premultiplied && channel < 3; channel++) {
            pixels[i][channel] = (uint8_t)(pixels[i][channel] < alpha ? 255 * pixels[i][channel] / alpha : 255);
        }
        pixels[i][3] = (uint8_t)alpha;
    }
}

static void decode_blocks(int dxt, const uint8_t *block, const sp_image *image)
{
    for (int top = 0; top < image->height; top += 4) {
        for (int left = 0; left < image->width; left += 4, block += dxt == 1 ? 8 : 16) {
            uint8_t pixels[16][4];
            decode_block(dxt, block, pixels);
            for (int i = 0; i < 16; i++) {
                if (left + i % 4 < image->width && top + i / 4 < image->height) {
                    memcpy(sp_image_pixel(image, left + i % 4, top + i / 4), pixels[i], 4);
                }
            }
        }
    }
}

sp_image sp_txd_decode(const sp_txd_texture *texture, size_t level)
{
    if (level >= texture->level_count || texture->levels[level].size < sp_txd_level_size(texture, level)) {
        return (sp_image){0};
    }
    const uint8_t *bytes = texture->levels[level].bytes;
    sp_image image = sp_image_blank((int)side_at(texture->width, level), (int)side_at(texture->height, level));
    if (sp_txd_dxt_of(texture)) {
        decode_blocks(sp_txd_dxt_of(texture), bytes, &image);
        return image;
    }
    const layout *l = layout_of(texture);
    for (size_t pixel = 0; pixel < (size_t)image.width * (size_t)image.height; pixel++) {
        if (texture->palette_count > 0) {
            look_up(texture, bytes, pixel, &image.pixels[4 * pixel]);
        } else {
            unpack(l, bytes + pixel * l->size, &image.pixels[4 * pixel]);
        }
    }
    return image;
}
