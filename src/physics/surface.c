#include "physics/surface.h"

static const char *const material_names[] = {"CONCRETE", "GRASS", "GRAVEL", "WOOD", "METAL", NULL};

static const sp_field surface_fields[] = {
    SP_FIELD(sp_surface, grip, "Grip", SP_RANGE(0, 10),
             .doc = "Scales the friction of tyres and bodies on it: 1 is asphalt, 0.6 grass and 0.15 ice."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_surface, material, "Material", .names = material_names,
                .doc = "What steps on it, and its own impacts, sound like."),
};

static const sp_surface surface_defaults = {.grip = 1};

const sp_component sp_surface_component = {
    .type = SP_TYPE(sp_surface, "Surface", surface_fields, .defaults = &surface_defaults,
                    .doc = "How well things grip the entity's colliders, and what they sound like."),
    .tracked = true,
};

static const sp_field layer_item = {.kind = SP_KIND_INT, .size = sizeof(int), SP_RANGE(0, SP_LAYER_COUNT - 1)};

static const sp_field layer_fields[] = {
    SP_FIELD(sp_collision_layer, layer, "Layer", .doc = "The layer that it is on.", SP_RANGE(0, SP_LAYER_COUNT - 1)),
    SP_LIST_FIELD(sp_collision_layer, ignores, "Ignores", .item = &layer_item, .max_count = SP_LAYER_COUNT,
                  .doc = "The layers that it passes through, or as a trigger does not notice."),
};

static const sp_collision_layer layer_defaults = {0};

const sp_component sp_collision_layer_component = {
    .type = SP_TYPE(sp_collision_layer, "CollisionLayer", layer_fields, .defaults = &layer_defaults,
                    .doc = "Two things meet unless either ignores the other's layer. Without this, it is on layer 0."),
    .tracked = true,
};
