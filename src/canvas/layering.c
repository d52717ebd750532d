#include "canvas/layering.h"

#include "scene/node.h"

const sp_component sp_screen_space_component = {
    .type = {.name = "ScreenSpace",
             .doc = "The entity and its descendants are drawn in the canvas's own pixels, over the world."},
};

static const sp_field opacity_fields[] = {
    SP_FIELD(sp_opacity, value, "value", .doc = "0 is unseen.", SP_RANGE(0, 1)),
};

static const sp_opacity opacity_defaults = {1};

const sp_component sp_opacity_component = {
    .type = SP_TYPE(sp_opacity, "Opacity", opacity_fields, .defaults = &opacity_defaults,
                    .doc = "Multiplies the alpha of the 2D things on the entity and its descendants."),
};

sp_layering sp_layering_of(const sp_world *world, sp_entity entity)
{
    sp_layering layering = {.opacity = 1};
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        const sp_opacity *opacity = sp_get(world, entity, &sp_opacity_component);
        layering.opacity *= opacity ? opacity->value : 1;
        layering.on_screen = layering.on_screen || sp_has(world, entity, &sp_screen_space_component);
    }
    return layering;
}
