#include "physics/flat/outlines.h"

#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "ecs/query.h"
#include "physics/flat/platformer.h"

static const sp_color colors[] = {
    [SP_COLLISION_2D_SOLID] = {0, 1, 0, 1},
    [SP_COLLISION_2D_ONE_WAY] = {0, 1, 1, 1},
    [SP_COLLISION_2D_TRIGGER] = {1, 1, 0, 1},
};

static void outline(sp_debug_lines *lines, sp_rect box, sp_color color)
{
    double right = box.x + box.width;
    double bottom = box.y + box.height;
    const sp_vec3 corners[] = {{box.x, box.y, 0}, {right, box.y, 0}, {right, bottom, 0}, {box.x, bottom, 0}};
    for (size_t i = 0; i < SP_COUNT(corners); i++) {
        sp_debug_add_line(lines, corners[i], corners[(i + 1) % SP_COUNT(corners)], color);
    }
}

static sp_rect area_in_view(const sp_world *world)
{
    sp_vec2 size = sp_display_of(world)->canvas;
    sp_view_2d view = sp_camera_2d_view(world, 1);
    sp_mapping to_canvas = sp_view_2d_mapping(&view, size);
    sp_mapping to_world = sp_mapping_inverse(&to_canvas);
    return sp_mapping_bound(&to_world, (sp_rect){0, 0, size.x, size.y});
}

void sp_physics_2d_debug_lines(const sp_world *world, sp_debug_lines *lines)
{
    sp_physics_2d_debug_lines_in(world, area_in_view(world), lines);
}

void sp_physics_2d_debug_lines_in(const sp_world *world, sp_rect seen, sp_debug_lines *lines)
{
    sp_obstacles tiles = {0};
    sp_obstacles_add_tiles(world, seen, &tiles);
    SP_EACH (const sp_obstacle, tile, &tiles) {
        outline(lines, tile->box, colors[tile->what.collision]);
    }
    sp_array_deinit(&tiles);
    for (sp_query q = SP_QUERY(world, &sp_collider_2d_component); sp_query_next(&q);) {
        const sp_collider_2d *collider = q.items[0];
        sp_rect box = sp_collider_2d_box(world, q.entity, collider);
        bool is_body = sp_has(world, q.entity, &sp_platformer_component);
        if (sp_boxes_overlap(box, seen)) {
            outline(lines, box, is_body ? (sp_color){1, 0, 1, 1} : colors[collider->collision]);
        }
    }
}
