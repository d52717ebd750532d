// SpriteRenderer, which works in metres with y up.
#include "render/canvas/canvas_pass.h"

#include "canvas/canvas.h"
#include "canvas/layering.h"
#include "canvas/sprite_renderer.h"
#include "ecs/query.h"
#include "render/gl/device.h"
#include "scene/node.h"

/// From far to near: along the eye's axis, or with none up the z axis.
static void gather(sp_canvas_pass *pass, const sp_eye *eye)
{
    pass->squares.count = 0;
    for (sp_query q = SP_QUERY(pass->world, &sp_sprite_renderer_component, &sp_placement_component, &sp_node_component);
         sp_query_next(&q);) {
        const sp_placement *placement = q.items[1];
        const sp_node *node = q.items[2];
        sp_vec3 position = placement->pose.position;
        sp_item item = {.layer = eye ? -sp_vec3_dot(eye->axes.z, position) : position.z,
                        .opacity = (float)sp_layering_of(pass->world, q.entity).opacity,
                        .order = node->order,
                        .component = q.items[0],
                        .placement = placement};
        if (!placement->hidden) {
            sp_array_push(&pass->squares, item);
        }
    }
    sp_items_sort(&pass->squares);
}

/// Its corners are given from the eye, or with none are flattened, and then go through the mapping.
static void draw_square(sp_canvas_pass *pass, const sp_item *item, const sp_eye *eye, const sp_mapping *mapping)
{
    static const sp_vec2 shares[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const sp_sprite_renderer *square = item->component;
    bool has_image = sp_pictures_use(&pass->pictures, square->texture, true) != NULL;
    sp_vec2 white = has_image ? (sp_vec2){0} : sp_glyphs_use_white(&pass->glyphs);
    sp_pose pose = sp_placement_blend(item->placement, sp_simulation_of(pass->world)->tick, pass->alpha);
    sp_ink ink = sp_ink_of(square->color, item->opacity);
    sp_gpu_corner *corners = sp_batch_add(&pass->batch);
    for (size_t i = 0; i < 4; i++) {
        sp_vec3 point = sp_pose_apply(&pose, (sp_vec3){shares[i].x - 0.5, 0.5 - shares[i].y, 0});
        point = eye ? sp_vec3_sub(point, eye->position) : (sp_vec3){point.x, point.y, 0};
        sp_corner_set(&corners[i], sp_mapping_apply(mapping, (sp_vec2){point.x, point.y}),
                      has_image ? shares[i] : white, ink);
        corners[i].position[2] = (float)point.z;
    }
}

void sp_canvas_pass_draw_squares(sp_canvas_pass *pass, const sp_eye *eye)
{
    gather(pass, eye);
    sp_gpu_set_mode(SP_GPU_PREMULTIPLIED);
    SP_EACH (const sp_item, item, &pass->squares) {
        draw_square(pass, item, eye, &SP_MAPPING_IDENTITY);
    }
    sp_batch_flush(&pass->batch);
}

void sp_canvas_pass_draw_flat_squares(sp_canvas_pass *pass, const sp_mapping *mapping)
{
    sp_vec2 half = sp_vec2_scale(sp_display_of(pass->world)->canvas, 0.5);
    sp_mapping from_metres = sp_mapping_combine(mapping, &(sp_mapping){{half.y, 0}, {0, -half.y}, half});
    gather(pass, NULL);
    SP_EACH (const sp_item, item, &pass->squares) {
        draw_square(pass, item, NULL, &from_metres);
    }
}
