#include "canvas/sprite_renderer.h"

static const sp_field fields[] = {
    SP_FIELD(sp_sprite_renderer, color, "Color", .doc = "Its colour, which tints the texture."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_sprite_renderer, texture, "Texture", .asset = SP_ASSET_IMAGE, .doc = "Its image."),
};

static const sp_sprite_renderer defaults = {.color = {1, 1, 1, 1}};

const sp_component sp_sprite_renderer_component = {
    .type = SP_TYPE(sp_sprite_renderer, "SpriteRenderer", fields, .defaults = &defaults,
                    .doc = "An unlit square of 1 m in XY, centred on its entity. A 2D scene shows y from -1 to 1."),
};
