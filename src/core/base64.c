#include "core/base64.h"

#include <stdint.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";

enum {
    PADDING = 64,
};

char *sp_base64_encode(const void *bytes, size_t size, sp_arena *arena)
{
    const uint8_t *in = bytes;
    char *text = sp_arena_alloc(arena, (size + 2) / 3 * 4 + 1);
    char *out = text;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t j = i; j < i + 3; j++) {
            group = group << 8 | (j < size ? in[j] : 0U);
        }
        for (size_t j = 0; j < 4; j++) {
            *out++ = digits[i + j <= size ? group >> (18 - 6 * j) & 63 : PADDING];
        }
    }
    return text;
}

void *sp_base64_decode(const char *text, sp_arena *arena, size_t *size)
{
    uint8_t ranks[UINT8_MAX + 1] = {0}; // Each digit's value, plus 1.
    for (size_t value = 0; value < PADDING; value++) {
        ranks[(uint8_t)digits[value]] = (uint8_t)(value + 1);
    }
    uint8_t *bytes = sp_arena_alloc(arena, strlen(text) / 4 * 3 + 3);
    uint32_t held = 0;
    int bits = 0;
    for (*size = 0; ranks[(uint8_t)*text] != 0; text++) {
        held = (held & UINT8_MAX) << 6 | (ranks[(uint8_t)*text] - 1U);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            bytes[(*size)++] = (uint8_t)(held >> bits);
        }
    }
    return text[strspn(text, "=")] == '\0' ? bytes : NULL;
}
