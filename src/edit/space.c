#include "edit/space.h"

#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "canvas/drawing.h"
#include "canvas/layering.h"
#include "canvas/sprite_renderer.h"
#include "canvas/tile_map.h"
#include "game/ui/elements.h"

sp_space sp_space_of(const sp_world *world, sp_entity entity)
{
    static const sp_component *const flat[] = {&sp_camera_2d_component, &sp_sprite_component, &sp_shape_2d_component,
                                               &sp_text_2d_component, &sp_tile_map_component};
    if (sp_has(world, entity, &sp_ui_element_component)) {
        return SP_SPACE_UI;
    }
    if (sp_layering_of(world, entity).on_screen) {
        return SP_SPACE_SCREEN;
    }
    if (sp_canvas_is_flat(world)) {
        return sp_has(world, entity, &sp_sprite_renderer_component) ? SP_SPACE_FLAT_METRES : SP_SPACE_PIXELS;
    }
    for (size_t i = 0; i < SP_COUNT(flat); i++) {
        if (sp_has(world, entity, flat[i])) {
            return SP_SPACE_PIXELS;
        }
    }
    return SP_SPACE_3D;
}
