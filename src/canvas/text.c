#include "canvas/text.h"

const char *const sp_alignment_names[] = {"LEFT", "CENTER", "RIGHT", NULL};

static const sp_field text_fields[] = {
    SP_FIELD(sp_text_2d, text, "text", .doc = "What it says; a newline starts a line.", .flags = SP_FIELD_MENDS),
    SP_FIELD_AS(SP_KIND_ASSET, sp_text_2d, font, "font", .asset = SP_ASSET_FONT,
                .doc = "A TrueType or OpenType file, or builtin:bold. What it lacks comes from the built-in font."),
    SP_FIELD(sp_text_2d, size, "fontsize", .doc = "The height of an em.", .unit = "px", SP_RANGE(0, 1e5)),
    SP_FIELD(sp_text_2d, spacing, "spacing", .doc = "Added between letters.", .unit = "px", SP_RANGE(-1e4, 1e4)),
    SP_FIELD(sp_text_2d, color, "color", .doc = "Its colour."),
    SP_FIELD(sp_text_2d, wrap_width, "wrapWidth", .doc = "Lines break to fit this; 0 for no limit.", .unit = "px",
             SP_RANGE(0, SP_PLANE_LIMIT)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_text_2d, alignment, "align", .names = sp_alignment_names,
                .doc = "Where each line sits in that width; with none, which part of it is at the entity."),
    SP_FIELD(sp_text_2d, line_spacing, "lineSpacing", .doc = "Times the font's own line height.", SP_RANGE(0, 100)),
    SP_FIELD(sp_text_2d, shadow_color, "shadowColor", .doc = "Of a copy behind it, unless the alpha is 0."),
    SP_FIELD(sp_text_2d, shadow_offset, "shadowOffset", .doc = "Where that copy is.", .unit = "px",
             SP_RANGE(-1e4, 1e4)),
};

const sp_text_2d sp_text_2d_defaults = {
    .size = 10,
    .spacing = 1,
    .line_spacing = 1,
    .color = {1, 1, 1, 1},
    .shadow_offset = {1, 1},
};

const sp_component sp_text_2d_component = {
    .type = SP_TYPE(sp_text_2d, "Text", text_fields, .defaults = &sp_text_2d_defaults,
                    .doc = "Text on the canvas. It is placed by, and turns about, its top left corner."),
};
