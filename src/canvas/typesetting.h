/// Turning text into placed glyphs. The simulation may measure by it, since no device has a say.
#pragma once

#include "canvas/text.h"
#include "formats/fonts/font.h"

enum {
    SP_MAX_TEXT_BYTES = 65536, ///< The rest of a longer text is left out.
};

typedef struct sp_placed_glyph {
    const sp_font *font;
    uint32_t glyph;
    sp_vec2 pen; ///< On the baseline.
} sp_placed_glyph;

typedef struct sp_layout {
    SP_ARRAY(sp_placed_glyph) glyphs;
    sp_rect box; ///< Round its lines, from the text's own position.
    int lines;
} sp_layout;

/// Borrowed until the next call. Layouts are remembered, which is no change to the world. The first text with bad
/// UTF-8, and the first with a glyph that neither its font nor the built-in one has, are logged.
const sp_layout *sp_text_lay_out(const sp_world *world, const sp_text_2d *text);
