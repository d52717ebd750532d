#include "scene/decal.h"

static const sp_field decal_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_decal, shape, "Shape", .names = sp_sprite_shape_names, .doc = "Its built-in image."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_decal, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "An image in place of Shape; its top is towards -Z."),
    SP_FIELD(sp_decal, color, "Color", .doc = "Multiplies the image and its opacity."),
    SP_FIELD(sp_decal, size, "Size", .doc = "Its whole width and length, along X and Z, before Scale.", .unit = "m",
             SP_RANGE(0, 1e4)),
    SP_FIELD(sp_decal, depth, "Depth", .doc = "How far above and below itself it reaches, before Scale.", .unit = "m",
             SP_RANGE(0, 1e4)),
    SP_FIELD(sp_decal, glow, "Glow", .doc = "How brightly it shines by itself.", SP_RANGE(0, 100)),
};

static const sp_decal decal_defaults = {.shape = SP_SHAPE_OF_DISC, .color = {1, 1, 1, 1}, .size = {2, 2}, .depth = 0.3};

const sp_component sp_decal_component = {
    .type = SP_TYPE(sp_decal, "Decal", decal_fields, .defaults = &decal_defaults,
                    .doc = "An image that is projected along -Y onto the opaque surfaces there."),
};
