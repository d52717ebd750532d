// A texture from an image.
#include "formats/renderware/txd.h"

#include <stb_dxt.h>

#include <string.h>

enum {
    TRILINEAR_AND_REPEATING = 0x1106,
    LINEAR_AND_REPEATING = 0x1102,
    TEXTURE_TYPE = 4,
    D3D9_HAS_ALPHA = 1,
    D3D9_IS_COMPRESSED = 8,
};

static bool has_alpha(const sp_image *image)
{
    for (size_t pixel = 0; pixel < (size_t)image->width * (size_t)image->height; pixel++) {
        if (image->pixels[4 * pixel + 3] < 255) {
            return true;
        }
    }
    return false;
}

static void describe_format(sp_txd_texture *texture, bool compresses, bool is_clear)
{
    if (compresses) {
        texture->raster_format = is_clear ? 0x300 : 0x200;
        texture->depth = 16;
        memcpy(&texture->d3d_format, is_clear ? "DXT5" : "DXT1", sizeof texture->d3d_format);
    } else {
        texture->raster_format = is_clear ? 0x500 : 0x600;
        texture->depth = 32;
        texture->d3d_format = is_clear ? 21 : 22;
    }
    texture->flags = (uint8_t)((is_clear ? D3D9_HAS_ALPHA : 0) | (compresses ? D3D9_IS_COMPRESSED : 0));
    if (texture->platform == 8) {
        texture->flags = (uint8_t)sp_txd_dxt_of(&(sp_txd_texture){.platform = 9, .d3d_format = texture->d3d_format});
        texture->d3d_format = is_clear;
    }
}

static void compress(const sp_image *image, bool is_clear, uint8_t *block)
{
    for (int top = 0; top < image->height; top += 4) {
        for (int left = 0; left < image->width; left += 4, block += is_clear ? 16 : 8) {
            uint8_t pixels[16][4];
            for (int i = 0; i < 16; i++) {
                memcpy(pixels[i], sp_image_pixel(image, (left + i % 4) % image->width, (top + i / 4) % image->height),
                       4);
            }
            stb_compress_dxt_block(block, &pixels[0][0], is_clear, STB_DXT_HIGHQUAL);
        }
    }
}

static void add_level(sp_txd_texture *texture, const sp_image *image, sp_arena *arena)
{
    size_t size = sp_txd_level_size(texture, texture->level_count);
    uint8_t *bytes = sp_arena_alloc(arena, size);
    texture->levels[texture->level_count++] = (sp_txd_level){bytes, size};
    if (sp_txd_dxt_of(texture)) {
        compress(image, sp_txd_dxt_of(texture) == 5, bytes);
        return;
    }
    for (size_t at = 0; at < size; at += 4) {
        const uint8_t *rgba = &image->pixels[at];
        memcpy(&bytes[at], (const uint8_t[]){rgba[2], rgba[1], rgba[0], rgba[3]}, 4);
    }
}

/// Each pixel is the mean of four.
static sp_image halve(const sp_image *image)
{
    sp_image half = sp_image_blank(image->width > 1 ? image->width / 2 : 1, image->height > 1 ? image->height / 2 : 1);
    for (int y = 0; y < half.height; y++) {
        for (int at = 0; at < 4 * half.width; at++) {
            int sum = 2;
            for (int i = 0; i < 4; i++) {
                sum +=
                    sp_image_pixel(image, (at / 4 * 2 + i % 2) % image->width, (2 * y + i / 2) % image->height)[at % 4];
            }
            sp_image_pixel(&half, 0, y)[at] = (uint8_t)(sum / 4);
        }
    }
    return half;
}

sp_txd_texture sp_txd_encode(const char *name, const sp_image *image, sp_txd_encoding encoding, sp_arena *arena)
{
    sp_txd_texture texture = {
        .platform = encoding.platform,
        .sampling = encoding.has_mipmaps ? TRILINEAR_AND_REPEATING : LINEAR_AND_REPEATING,
        .name = sp_arena_strdup(arena, name),
        .mask = "",
        .width = (uint16_t)image->width,
        .height = (uint16_t)image->height,
        .type = TEXTURE_TYPE,
    };
    describe_format(&texture, encoding.compresses && image->width % 4 == 0 && image->height % 4 == 0, has_alpha(image));
    texture.raster_format |= encoding.has_mipmaps ? SP_TXD_HAS_MIPMAPS : 0;
    add_level(&texture, image, arena);
    sp_image smaller = {0};
    for (const sp_image *last = image; encoding.has_mipmaps && (last->width > 1 || last->height > 1); last = &smaller) {
        sp_image next = halve(last);
        sp_image_deinit(&smaller);
        smaller = next;
        add_level(&texture, &smaller, arena);
    }
    sp_image_deinit(&smaller);
    return texture;
}
