#include "canvas/typesetting.h"

#include "core/encoding.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/map.h"
#include "scene/world_assets.h"

enum {
    /// With this many glyphs and layouts remembered, all are forgotten.
    MOST_REMEMBERED = 200000,
    SPACES_PER_TAB = 4,
};

/// A glyph of a paragraph that has not been broken into lines yet.
typedef struct sort {
    const sp_font *font;
    uint32_t glyph, character;
    double advance;
    sp_vec2 offset;
} sort;

typedef struct typesetter {
    SP_ARRAY(sp_layout) layouts;
    sp_map layout_by_hash;
    size_t remembered;
    uint32_t assets_revision;
    bool told_of_encoding, told_of_glyph;

    // For the text in hand.
    const sp_text_2d *style;
    const sp_font *font, *fallback;
    sp_shaped_glyphs shaped;
    SP_ARRAY(sort) sorts;
} typesetter;

static void forget(typesetter *t)
{
    SP_EACH (sp_layout, layout, &t->layouts) {
        sp_array_deinit(&layout->glyphs);
    }
    sp_array_deinit(&t->layouts);
    sp_map_deinit(&t->layout_by_hash);
    t->remembered = 0;
}

static void deinit_typesetter(void *resource)
{
    typesetter *t = resource;
    forget(t);
    sp_array_deinit(&t->shaped);
    sp_array_deinit(&t->sorts);
}

static const sp_resource typesetter_resource = {.type = {.size = sizeof(typesetter)}, .deinit = deinit_typesetter};

static uint32_t character_at(const char *text, size_t at)
{
    return sp_utf8_next(text, &at);
}

static void tell_of_fault(typesetter *t, uint32_t character, bool is_missing)
{
    if (character == SP_REPLACEMENT_CHARACTER && !t->told_of_encoding) {
        sp_log_warn("TEXT", "some text is not valid UTF-8; a mark stands for each bad character");
        t->told_of_encoding = true;
    } else if (character != SP_REPLACEMENT_CHARACTER && is_missing && !t->told_of_glyph) {
        const char *font = sp_is_empty(t->style->font) ? "the built-in font" : t->style->font;
        sp_log_warn("TEXT", "%s has no glyph for U+%04X; a box stands for it, and for any others", font, character);
        t->told_of_glyph = true;
    }
}

static const sp_font *font_for(typesetter *t, uint32_t character)
{
    bool is_own = character < ' ' || sp_font_has(t->font, character);
    tell_of_fault(t, character, !is_own && !sp_font_has(t->fallback, character));
    return is_own ? t->font : t->fallback;
}

static void add_run(typesetter *t, const sp_font *font, const char *text, size_t first, size_t end)
{
    double size = t->style->size;
    t->shaped.count = 0;
    sp_font_shape(font, text, first, end, &t->shaped);
    SP_EACH (const sp_shaped_glyph, shaped, &t->shaped) {
        sort next = {font, shaped->glyph, character_at(text, shaped->source), shaped->advance * size,
                     sp_vec2_scale(shaped->offset, size)};
        if (next.character < ' ') {
            next.advance = next.character == '\t' ? SPACES_PER_TAB * size / 4 : 0;
        }
        next.advance += next.advance > 0 ? t->style->spacing : 0; // An accent stays with its letter.
        sp_array_push(&t->sorts, next);
    }
}

/// Each stretch of characters that share a font is shaped as one.
static void shape_paragraph(typesetter *t, const char *text, size_t first, size_t end)
{
    t->sorts.count = 0;
    const sp_font *run_font = NULL;
    for (size_t at = first; at < end;) {
        size_t start = at;
        const sp_font *font = font_for(t, sp_utf8_next(text, &at));
        if (run_font && font != run_font) {
            add_run(t, run_font, text, first, start);
            first = start;
        }
        run_font = font;
    }
    if (run_font) {
        add_run(t, run_font, text, first, end);
    }
}

static bool is_blank(const sort *s)
{
    return s->character <= ' ';
}

/// Chinese and Japanese have no spaces, and may break after any character.
static bool may_break_after(const sort *s)
{
    return is_blank(s) || s->character == '-' || (s->character >= 0x2e80 && s->character <= 0x9fff);
}

/// Where the line that starts at `first` ends. A word that is too long for any line is cut.
static size_t line_end(const typesetter *t, size_t first)
{
    double room = t->style->wrap_width + t->style->spacing + 1e-6;
    size_t last_break = first;
    for (size_t i = first; t->style->wrap_width > 0 && i < t->sorts.count; i++) {
        const sort *s = &t->sorts.items[i];
        room -= s->advance;
        if (room < 0 && i > first && !is_blank(s) && s->advance > 0) {
            return last_break > first ? last_break : i;
        }
        last_break = may_break_after(s) ? i + 1 : last_break;
    }
    return t->sorts.count;
}

static void add_line(const typesetter *t, size_t first, size_t end, sp_layout *layout)
{
    const sp_text_2d *style = t->style;
    bool is_broken = end < t->sorts.count;
    while (is_broken && end > first && is_blank(&t->sorts.items[end - 1])) {
        end--;
    }
    double width = end > first ? -style->spacing : 0;
    for (size_t i = first; i < end; i++) {
        width += t->sorts.items[i].advance;
    }
    double line_height = sp_font_line_height(t->font) * style->size;
    double top = layout->lines++ * line_height * style->line_spacing;
    sp_vec2 pen = {(style->wrap_width - width) * (int)style->alignment / 2,
                   top + sp_font_ascent(t->font) * style->size};
    if (layout->lines == 1 || width > layout->box.width) {
        layout->box = (sp_rect){.x = pen.x, .width = width};
    }
    layout->box.height = top + line_height;
    for (size_t i = first; i < end; i++) {
        const sort *s = &t->sorts.items[i];
        if (!is_blank(s)) {
            sp_array_push(&layout->glyphs, (sp_placed_glyph){s->font, s->glyph, sp_vec2_add(pen, s->offset)});
        }
        pen.x += s->advance;
    }
}

static sp_layout lay_out(typesetter *t, const char *text, size_t length)
{
    sp_layout layout = {0};
    for (size_t start = 0; start <= length && length > 0;) {
        const char *newline = memchr(text + start, '\n', length - start);
        size_t stop = newline ? (size_t)(newline - text) : length;
        shape_paragraph(t, text, start, stop);
        size_t first = 0;
        do {
            size_t end = line_end(t, first);
            add_line(t, first, end, &layout);
            first = end;
        } while (first < t->sorts.count);
        start = stop + 1;
    }
    return layout;
}

static uint64_t hash_of(const sp_text_2d *style, const char *text, size_t length)
{
    const double numbers[] = {style->size, style->spacing, style->line_spacing, style->wrap_width};
    uint64_t hash = sp_hash_combine(sp_hash_text(sp_or_empty(style->font)), style->alignment);
    for (size_t i = 0; i < SP_COUNT(numbers); i++) {
        hash = sp_hash_number(hash, numbers[i]);
    }
    return sp_hash_bytes(hash, text, length) | 1;
}

const sp_layout *sp_text_lay_out(const sp_world *world, const sp_text_2d *text)
{
    typesetter *t = sp_resource_modify((sp_world *)world, &typesetter_resource);
    if (sp_world_assets_changed(world, &t->assets_revision) || t->remembered > MOST_REMEMBERED) {
        forget(t);
    }
    const char *characters = sp_or_empty(text->text);
    size_t length = strnlen(characters, SP_MAX_TEXT_BYTES);
    uint64_t hash = hash_of(text, characters, length);
    const uint64_t *known = sp_map_find(&t->layout_by_hash, hash);
    if (known) {
        return &t->layouts.items[*known];
    }
    t->style = text;
    t->font = sp_assets_font(sp_world_assets(world), text->font);
    t->fallback = sp_assets_font(sp_world_assets(world), NULL);
    sp_layout layout = lay_out(t, characters, length);
    t->remembered += layout.glyphs.count + 1;
    sp_map_put(&t->layout_by_hash, hash, t->layouts.count);
    sp_array_push(&t->layouts, layout);
    return &t->layouts.items[t->layouts.count - 1];
}
