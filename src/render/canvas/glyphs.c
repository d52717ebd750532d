#include "render/canvas/glyphs.h"

#include "canvas/typesetting.h"
#include "core/hash.h"

enum {
    ATLAS_SIDE = 1024,
    WHITE_SIDE = 4,
    /// Small text is drawn at this many places within a pixel, so that its letters are evenly spaced.
    SHIFTS = 4,
    LARGEST_EXACT_PX = 48,
    LARGEST_PX = 192,
};

/// Larger sizes go up by this factor, so that a zoom does not draw every glyph afresh in every frame.
static const double size_step = 1.1;

typedef struct sp_atlas_entry {
    sp_rect box;  ///< From the pen, in the atlas's pixels; empty for a blank.
    sp_rect part; ///< Of the atlas.
} atlas_entry;

/// How one text's glyphs are made and placed.
typedef struct lettering {
    double pixels_per_em;
    double units_per_pixel; ///< From the atlas's pixels to the entity's.
    bool is_exact;          ///< They are the layer's pixels.
    sp_mapping mapping;
    sp_ink ink;
} lettering;

void sp_glyphs_deinit(sp_glyphs *glyphs)
{
    sp_array_deinit(&glyphs->entries);
    sp_map_deinit(&glyphs->entry_by_hash);
    sp_gpu_texture_deinit(&glyphs->atlas);
}

sp_vec2 sp_glyphs_use_white(sp_glyphs *glyphs)
{
    if (!glyphs->atlas.name) {
        uint8_t white[WHITE_SIDE * WHITE_SIDE * 4];
        memset(white, UINT8_MAX, sizeof white);
        glyphs->atlas.name = sp_gpu_bgra_create(ATLAS_SIDE, ATLAS_SIDE);
        sp_gpu_bgra_write(glyphs->atlas.name, 0, 0, &(sp_image){WHITE_SIDE, WHITE_SIDE, white});
        glyphs->next_x = glyphs->shelf_height = WHITE_SIDE;
        glyphs->shelf_y = 0;
    }
    sp_batch_use(glyphs->batch, (sp_batch_image){glyphs->atlas.name, true});
    return (sp_vec2){0.5 * WHITE_SIDE / ATLAS_SIDE, 0.5 * WHITE_SIDE / ATLAS_SIDE};
}

/// Moves on to where an image of that size fits. A full atlas is drawn from, and then starts afresh.
static void make_room(sp_glyphs *glyphs, int width, int height)
{
    if (glyphs->next_x + width > ATLAS_SIDE) {
        glyphs->shelf_y += glyphs->shelf_height;
        glyphs->next_x = glyphs->shelf_height = 0;
    }
    if (glyphs->shelf_y + height > ATLAS_SIDE) {
        sp_batch_flush(glyphs->batch);
        sp_glyphs_deinit(glyphs);
        sp_glyphs_use_white(glyphs);
    }
    glyphs->shelf_height = height > glyphs->shelf_height ? height : glyphs->shelf_height;
}

/// It gets a clear pixel all round, to blend with.
static atlas_entry store(sp_glyphs *glyphs, const sp_glyph_picture *picture)
{
    int most = ATLAS_SIDE - WHITE_SIDE - 2;
    if (picture->width == 0 || picture->height == 0 || picture->width > most || picture->height > most) {
        return (atlas_entry){0};
    }
    sp_image image = sp_image_blank(picture->width + 2, picture->height + 2);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const uint8_t pixel[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, picture->coverage[y * picture->pitch + x]};
            memcpy(sp_image_pixel(&image, x + 1, y + 1), pixel, sizeof pixel);
        }
    }
    make_room(glyphs, image.width, image.height);
    sp_gpu_bgra_write(glyphs->atlas.name, glyphs->next_x, glyphs->shelf_y, &image);
    double side = ATLAS_SIDE;
    atlas_entry entry = {{picture->left - 1, picture->top - 1, image.width, image.height},
                         {glyphs->next_x / side, glyphs->shelf_y / side, image.width / side, image.height / side}};
    glyphs->next_x += image.width;
    sp_image_deinit(&image);
    return entry;
}

static const atlas_entry *entry_for(sp_glyphs *glyphs, const sp_placed_glyph *glyph, double pixels_per_em, int shift)
{
    uint64_t variant = (uint64_t)lround(64 * pixels_per_em) * SHIFTS + (uint64_t)shift;
    uint64_t hash = sp_hash_combine(sp_font_key(glyph->font), variant << 32 | glyph->glyph) | 1;
    const uint64_t *known = sp_map_find(&glyphs->entry_by_hash, hash);
    if (known) {
        return &glyphs->entries.items[*known];
    }
    sp_glyph_picture picture = sp_font_draw(glyph->font, glyph->glyph, pixels_per_em, (double)shift / SHIFTS);
    atlas_entry entry = store(glyphs, &picture);
    sp_map_put(&glyphs->entry_by_hash, hash, glyphs->entries.count);
    sp_array_push(&glyphs->entries, entry);
    return &glyphs->entries.items[glyphs->entries.count - 1];
}

static void draw_glyph(sp_glyphs *glyphs, const lettering *l, const sp_placed_glyph *glyph)
{
    sp_mapping mapping = {sp_vec2_scale(l->mapping.right, l->units_per_pixel),
                          sp_vec2_scale(l->mapping.down, l->units_per_pixel),
                          sp_mapping_apply(&l->mapping, glyph->pen)};
    double reach = 2 * l->pixels_per_em;
    if (!sp_batch_sees(glyphs->batch, &mapping, (sp_rect){-reach, -reach, 2 * reach, 2 * reach})) {
        return;
    }
    int shift = 0;
    if (l->is_exact) {
        double x = floor(mapping.origin.x * SHIFTS + 0.5) / SHIFTS;
        shift = (int)((x - floor(x)) * SHIFTS);
        mapping = (sp_mapping){{1, 0}, {0, 1}, {floor(x), floor(mapping.origin.y + 0.5)}};
    }
    const atlas_entry *entry = entry_for(glyphs, glyph, l->pixels_per_em, shift);
    if (!sp_rect_is_empty(entry->box)) {
        sp_batch_add_box(glyphs->batch, &mapping, entry->box, entry->part, l->ink, false);
    }
}

static lettering choose_lettering(const sp_mapping *mapping, double size, double seen_px)
{
    bool is_plain = sp_mapping_is_upright(mapping) && mapping->right.x > 0 && mapping->right.x == mapping->down.y;
    lettering l = {.mapping = *mapping, .is_exact = is_plain && seen_px <= LARGEST_EXACT_PX};
    if (l.is_exact) {
        l.pixels_per_em = round(4 * seen_px) / 4;
    } else {
        l.pixels_per_em = fmin(pow(size_step, ceil(log(seen_px) / log(size_step))), LARGEST_PX);
    }
    l.units_per_pixel = size / l.pixels_per_em;
    return l;
}

static void draw_layout(sp_glyphs *glyphs, const sp_layout *layout, lettering l, sp_vec2 offset, sp_ink ink)
{
    l.mapping.origin = sp_mapping_apply(&l.mapping, offset);
    l.ink = ink;
    for (size_t i = 0; ink.channels[3] > 0 && i < layout->glyphs.count; i++) {
        draw_glyph(glyphs, &l, &layout->glyphs.items[i]);
    }
}

void sp_glyphs_draw(sp_glyphs *glyphs, const sp_world *world, const sp_text_2d *text, const sp_mapping *mapping,
                    double opacity)
{
    double seen_px = text->size * fmax(sp_vec2_length(mapping->right), sp_vec2_length(mapping->down));
    if (!(seen_px >= 1)) {
        return;
    }
    const sp_layout *layout = sp_text_lay_out(world, text);
    lettering l = choose_lettering(mapping, text->size, seen_px);
    sp_glyphs_use_white(glyphs);
    draw_layout(glyphs, layout, l, text->shadow_offset, sp_ink_of(text->shadow_color, opacity * text->color.a));
    draw_layout(glyphs, layout, l, (sp_vec2){0}, sp_ink_of(text->color, opacity));
}
