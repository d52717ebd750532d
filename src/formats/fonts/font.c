#include "formats/fonts/font.h"

#include "core/digest.h"
#include "core/memory.h"

#include <ft2build.h>
#include <hb.h>
#include <string.h>

#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum {
    /// A glyph that reaches further than this many ems is taken for damage.
    MAX_GLYPH_EMS = 6,
};

struct sp_font {
    void *bytes;
    uint64_t key;
    FT_Library library; ///< Its own, so that fonts can be opened on any thread.
    FT_Face face;
    hb_font_t *shaper;
    hb_buffer_t *buffer;
    double ems_per_unit;
};

static void start_shaper(sp_font *font, size_t size)
{
    hb_blob_t *blob = hb_blob_create(font->bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    font->shaper = hb_font_create(face);
    font->buffer = hb_buffer_create();
    font->ems_per_unit = 1.0 / hb_face_get_upem(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

sp_font *sp_font_open(const void *bytes, size_t size, sp_error *err)
{
    sp_font *font = sp_new(sp_font);
    font->bytes = sp_alloc(size + 1, 1);
    memcpy(font->bytes, size > 0 ? bytes : "", size);
    font->key = sp_digest_of(font->bytes, size).low;
    bool ok = FT_Init_FreeType(&font->library) == 0 &&
              FT_New_Memory_Face(font->library, font->bytes, (FT_Long)size, 0, &font->face) == 0 &&
              FT_IS_SCALABLE(font->face);
    if (ok) {
        start_shaper(font, size);
        ok = hb_face_get_glyph_count(hb_font_get_face(font->shaper)) > 0;
    }
    if (!ok) {
        sp_font_close(font);
        sp_error_set(err, SP_ERR_SYNTAX, "this is not a TrueType or OpenType font with outlines, or it is damaged");
        return NULL;
    }
    return font;
}

void sp_font_close(sp_font *font)
{
    if (font) {
        hb_buffer_destroy(font->buffer);
        hb_font_destroy(font->shaper);
        FT_Done_FreeType(font->library);
        free(font->bytes);
        free(font);
    }
}

uint64_t sp_font_key(const sp_font *font)
{
    return font->key;
}

double sp_font_ascent(const sp_font *font)
{
    return font->face->ascender * font->ems_per_unit;
}

double sp_font_line_height(const sp_font *font)
{
    return font->face->height > 0 ? font->face->height * font->ems_per_unit : 1;
}

bool sp_font_has(const sp_font *font, uint32_t character)
{
    bool selects_variant = character >= 0xfe00 && character <= 0xfe0f;
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font->shaper, character, &glyph) || selects_variant ||
           hb_unicode_general_category(hb_unicode_funcs_get_default(), character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

void sp_font_shape(const sp_font *font, const char *text, size_t first, size_t end, sp_shaped_glyphs *glyphs)
{
    hb_buffer_t *buffer = font->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, text + first, (int)(end - first), 0, (int)(end - first));
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1)); // Or the locale would have a say.
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font->shaper, buffer, NULL, 0);

    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, &count);
    double scale = font->ems_per_unit;
    for (unsigned i = 0; i < count; i++) {
        sp_array_push(glyphs, (sp_shaped_glyph){
                                  .glyph = infos[i].codepoint,
                                  .source = (uint32_t)first + infos[i].cluster,
                                  .advance = places[i].x_advance * scale,
                                  .offset = {places[i].x_offset * scale, -places[i].y_offset * scale},
                              });
    }
}

static bool has_sane_size(const FT_Outline *outline, double pixels_per_em)
{
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    double most = 64 * (MAX_GLYPH_EMS * pixels_per_em + 2);
    return (double)(box.xMax - box.xMin) <= most && (double)(box.yMax - box.yMin) <= most;
}

sp_glyph_picture sp_font_draw(const sp_font *font, uint32_t glyph, double pixels_per_em, double shift)
{
    FT_Face face = font->face;
    FT_GlyphSlot slot = face->glyph;
    if (FT_Set_Char_Size(face, 0, lround(64 * pixels_per_em), 72, 72) != 0 ||
        FT_Load_Glyph(face, glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0 ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE || !has_sane_size(&slot->outline, pixels_per_em)) {
        return (sp_glyph_picture){0};
    }
    FT_Outline_Translate(&slot->outline, lround(64 * shift), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) != 0) {
        return (sp_glyph_picture){0};
    }
    const FT_Bitmap *bitmap = &slot->bitmap;
    return (sp_glyph_picture){slot->bitmap_left, -slot->bitmap_top, (int)bitmap->width,
                              (int)bitmap->rows, bitmap->pitch,     bitmap->buffer};
}
