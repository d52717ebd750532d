// Picking on the canvas.
#include "edit/picking.h"

#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "canvas/parallax.h"
#include "canvas/sprite_renderer.h"
#include "canvas/stance.h"
#include "canvas/tile_map.h"
#include "canvas/typesetting.h"
#include "ecs/query.h"
#include "game/ui/state.h"
#include "render/canvas/items.h"
#include "scene/node.h"

#define EDGE_TOLERANCE 1e-9
#define LEAST_LINE_REACH_PX 3.0

sp_mapping sp_canvas_from_pixels(const sp_world *world)
{
    sp_view_2d view = sp_camera_2d_view(world, 1);
    return sp_view_2d_mapping(&view, sp_display_of(world)->canvas);
}

sp_mapping sp_canvas_from_metres(const sp_world *world)
{
    sp_vec2 half = sp_vec2_scale(sp_display_of(world)->canvas, 0.5);
    return (sp_mapping){{half.y, 0}, {0, -half.y}, half};
}

static void list_squares(const sp_world *world, sp_flat_things *things)
{
    sp_items items = {0};
    for (sp_query q = SP_QUERY(world, &sp_sprite_renderer_component, &sp_placement_component, &sp_node_component);
         sp_query_next(&q);) {
        const sp_placement *placement = q.items[1];
        const sp_node *node = q.items[2];
        if (!placement->hidden) {
            sp_array_push(&items, (sp_item){.layer = placement->pose.position.z,
                                            .order = node->order,
                                            .entity = q.entity,
                                            .placement = placement});
        }
    }
    sp_items_sort(&items);
    sp_mapping from_metres = sp_canvas_from_metres(world);
    SP_EACH (const sp_item, item, &items) {
        sp_mapping own = sp_mapping_of_pose(&item->placement->pose, item->placement->pose.rotation);
        sp_array_push(things,
                      (sp_flat_thing){item->entity, {-0.5, -0.5, 1, 1}, sp_mapping_combine(&from_metres, &own)});
    }
    sp_array_deinit(&items);
}

static sp_rect tile_map_box(const sp_tile_map *map)
{
    double columns = 0;
    for (int row = 0; row < (int)map->rows.count; row++) {
        columns = fmax(columns, sp_tile_map_row(map, row).count);
    }
    return (sp_rect){0, 0, columns * map->tile_size.x, (double)map->rows.count * map->tile_size.y};
}

static sp_flat_thing thing_of(const sp_world *world, const sp_item *item, const sp_mapping *to_canvas)
{
    sp_flat_thing thing = {item->entity};
    sp_vec2 pivot = {0};
    switch (item->kind) {
    case SP_ITEM_TILE_MAP:
        thing.tile_map = item->component;
        thing.box = tile_map_box(thing.tile_map);
        break;
    case SP_ITEM_SPRITE:
        thing.box = sp_picture_measure(world, item->component);
        pivot = ((const sp_picture *)item->component)->offset;
        break;
    case SP_ITEM_SHAPE:
        thing.shape = item->component;
        thing.box = sp_shape_2d_box(thing.shape);
        pivot = sp_shape_2d_pivot(thing.shape);
        break;
    default:
        thing.box = sp_text_lay_out(world, item->component)->box;
    }
    sp_stance stance = sp_stance_now(world, item->entity);
    sp_mapping own = sp_stance_about(&stance, pivot);
    thing.to_canvas = sp_mapping_combine(to_canvas, &own);
    return thing;
}

static void list_items(const sp_world *world, const sp_items *items, const sp_mapping *to_canvas,
                       sp_flat_things *things)
{
    sp_vec2 size = sp_display_of(world)->canvas;
    sp_mapping from_canvas = sp_mapping_inverse(to_canvas);
    sp_rect seen = sp_mapping_bound(&from_canvas, (sp_rect){0, 0, size.x, size.y});
    SP_EACH (const sp_item, item, items) {
        const sp_parallax *parallax = sp_get(world, item->entity, &sp_parallax_component);
        sp_copies copies = {.count = 1};
        if (parallax) {
            copies = sp_parallax_copies(parallax, item->placement->pose.position.x, seen);
        }
        sp_vec2 shift = copies.first;
        for (int i = 0; i < copies.count; i++) {
            sp_mapping shifted = {to_canvas->right, to_canvas->down, sp_mapping_apply(to_canvas, shift)};
            sp_array_push(things, thing_of(world, item, &shifted));
            shift.x += parallax ? parallax->repeat : 0;
        }
    }
}

static void list_elements(const sp_world *world, sp_flat_things *things)
{
    const sp_ui *ui = sp_resource_get(world, &sp_ui_resource);
    sp_mapping to_canvas = sp_canvas_from_ui(world);
    for (size_t i = 1; i < ui->boxes.count; i++) {
        const sp_ui_box *box = &ui->boxes.items[i];
        bool is_painted = box->panel || box->label || box->image || box->bar || sp_ui_is_control(box);
        sp_array_push(things, (sp_flat_thing){box->entity, box->rect, to_canvas, .is_clear = !is_painted});
    }
}

void sp_flat_things_list(const sp_world *world, const sp_mapping *camera, sp_flat_things *things)
{
    if (sp_canvas_is_flat(world)) {
        list_squares(world, things);
    }
    sp_mapping through_camera = camera ? *camera : sp_canvas_from_pixels(world);
    sp_items in_world = {0};
    sp_items on_screen = {0};
    sp_items_gather(world, &in_world, &on_screen);
    list_items(world, &in_world, &through_camera, things);
    list_items(world, &on_screen, &SP_MAPPING_IDENTITY, things);
    list_elements(world, things);
    sp_array_deinit(&in_world);
    sp_array_deinit(&on_screen);
}

static bool is_near_line(const sp_shape_2d *line, sp_vec2 point)
{
    sp_vec2 end = {line->flip_x ? -line->end_offset.x : line->end_offset.x, line->end_offset.y};
    double squared = end.x * end.x + end.y * end.y;
    double along = squared > 0 ? sp_clamp((point.x * end.x + point.y * end.y) / squared, 0, 1) : 0;
    double distance = sp_vec2_length(sp_vec2_sub(point, sp_vec2_scale(end, along)));
    return distance <= fmax(line->thickness / 2, LEAST_LINE_REACH_PX);
}

/// `point` is inside the map's box.
static bool has_tile_at(const sp_tile_map *map, sp_vec2 point)
{
    sp_tile_row row = sp_tile_map_row(map, (int)(point.y / map->tile_size.y));
    const sp_tile_entry *entry = sp_tile_row_cell(&row, (int)(point.x / map->tile_size.x));
    return entry && entry->tile.index >= 0;
}

static bool covers(const sp_flat_thing *thing, sp_vec2 canvas_point)
{
    if (thing->is_clear || sp_mapping_area(&thing->to_canvas) == 0) {
        return false;
    }
    sp_mapping inverse = sp_mapping_inverse(&thing->to_canvas);
    sp_vec2 point = sp_mapping_apply(&inverse, canvas_point);
    if (thing->shape && thing->shape->type == SP_SHAPE_2D_LINE) {
        return is_near_line(thing->shape, point);
    }
    if (thing->shape && thing->shape->type != SP_SHAPE_2D_RECTANGLE) {
        return sp_vec2_length(point) <= thing->shape->radius;
    }
    sp_rect box = thing->box;
    bool is_in_box = !sp_rect_is_empty(box) && fabs((point.x - box.x) / box.width - 0.5) <= 0.5 + EDGE_TOLERANCE &&
                     fabs((point.y - box.y) / box.height - 0.5) <= 0.5 + EDGE_TOLERANCE;
    return is_in_box && (!thing->tile_map || has_tile_at(thing->tile_map, point));
}

sp_id sp_pick_flat(const sp_world *world, const sp_mapping *camera, sp_vec2 point)
{
    sp_flat_things things = {0};
    sp_flat_things_list(world, camera, &things);
    sp_id id = 0;
    for (size_t i = things.count; id == 0 && i-- > 0;) {
        id = covers(&things.items[i], point) ? sp_scene_id_of(world, things.items[i].entity) : 0;
    }
    sp_array_deinit(&things);
    return id;
}
