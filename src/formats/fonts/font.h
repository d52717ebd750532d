/// A TrueType or OpenType font. HarfBuzz places its glyphs, and FreeType draws them.
/// Lengths are in ems and unhinted, so text measures the same at any size and on any machine.
#pragma once

#include "core/array.h"
#include "core/error.h"
#include "core/math.h"

enum {
    SP_MAX_FONT_FILE_SIZE = 64 << 20,
};

typedef struct sp_font sp_font;

/// Copies the bytes. NULL if they are no font with outlines.
sp_font *sp_font_open(const void *bytes, size_t size, sp_error *err);
void sp_font_close(sp_font *font);

/// Differs between fonts with different bytes.
uint64_t sp_font_key(const sp_font *font);

/// From the top of a line to its baseline, and to the top of the next.
double sp_font_ascent(const sp_font *font);
double sp_font_line_height(const sp_font *font);

/// True also for joiners and the like, which need no glyph.
bool sp_font_has(const sp_font *font, uint32_t character);

typedef struct sp_shaped_glyph {
    uint32_t glyph;
    uint32_t source; ///< The byte of the text at which its character starts.
    double advance;
    sp_vec2 offset; ///< With y down.
} sp_shaped_glyph;

typedef SP_ARRAY(sp_shaped_glyph) sp_shaped_glyphs;

/// Appends the glyphs for bytes `first` to `end` of some UTF-8, kerned, from left to right.
void sp_font_shape(const sp_font *font, const char *text, size_t first, size_t end, sp_shaped_glyphs *glyphs);

typedef struct sp_glyph_picture {
    int left, top; ///< From the pen to its first pixel, with y down.
    int width, height, pitch;
    const uint8_t *coverage;
} sp_glyph_picture;

/// Draws a glyph with the pen `shift` (0..1) of a pixel to the right. The picture is borrowed until the next call,
/// and is empty for a blank or damaged glyph.
sp_glyph_picture sp_font_draw(const sp_font *font, uint32_t glyph, double pixels_per_em, double shift);
