#include "remote/guides.h"

#include "canvas/sprite_renderer.h"
#include "canvas/stance.h"
#include "edit/picking.h"
#include "scene/node.h"
#include "scene/transform.h"

enum {
    GRID_REACH = 40, ///< Cells each way from the middle, in 3D.
    GRID_PIECE = 4,  ///< Cells; each piece of a line has a strength of its own.
    MOST_FLAT_LINES = 64,
    PIXEL_CELL = 64,
};

#define UNDER (-1.0)
#define OVER 1.0

static const sp_color grey = {0.2, 0.2, 0.2, 1};
static const sp_color red = {1, 0, 0, 1};
static const sp_color green = {0, 1, 0, 1};
static const sp_color blue = {0.2, 0.4, 1, 1};
static const sp_color yellow = {1, 1, 0, 1};

static void add_grid_line(sp_debug_lines *lines, sp_vec3 from, sp_vec3 to, sp_color color)
{
    sp_array_push(lines, (sp_debug_line){from, to, color, .can_be_hidden = true});
}

/// It follows the eye and fades out, and its cells grow tenfold as the eye rises, so it never ends.
static void add_ground_grid(sp_vec3 eye, sp_debug_lines *lines)
{
    double cell = pow(10, floor(log10(fmax(fabs(eye.y) / 2, 1))));
    sp_vec3 middle = {round(eye.x / cell) * cell, 0, round(eye.z / cell) * cell};
    for (int across = -GRID_REACH; across <= GRID_REACH; across++) {
        for (int along = -GRID_REACH; along < GRID_REACH; along += GRID_PIECE) {
            double strength = 0.6 * (1 - hypot(across, along + GRID_PIECE / 2.0) / GRID_REACH);
            sp_color color = {0.2, 0.2, 0.2, strength};
            if (strength > 0) {
                add_grid_line(lines, sp_vec3_add_scaled(middle, (sp_vec3){across, 0, along}, cell),
                              sp_vec3_add_scaled(middle, (sp_vec3){across, 0, along + GRID_PIECE}, cell), color);
                add_grid_line(lines, sp_vec3_add_scaled(middle, (sp_vec3){along, 0, across}, cell),
                              sp_vec3_add_scaled(middle, (sp_vec3){along + GRID_PIECE, 0, across}, cell), color);
            }
        }
    }
}

void sp_guides_add_ground(sp_vec3 eye, sp_debug_lines *lines)
{
    add_ground_grid(eye, lines);
    sp_debug_add_line(lines, (sp_vec3){-1, 0, 0}, (sp_vec3){1, 0, 0}, red);
    sp_debug_add_line(lines, (sp_vec3){0, -1, 0}, (sp_vec3){0, 1, 0}, green);
    sp_debug_add_line(lines, (sp_vec3){0, 0, -1}, (sp_vec3){0, 0, 1}, blue);
}

void sp_guides_add(const sp_document *document, const sp_view *view, sp_debug_lines *lines)
{
    sp_guides_add_ground(view->position, lines);
    SP_EACH (const sp_id, id, &document->selection) {
        sp_entity entity = sp_node_find(document->world, *id);
        sp_bounds bounds = sp_tree_bounds(document->world, entity);
        if (sp_bounds_is_empty(&bounds)) {
            bounds =
                sp_bounds_around(sp_transform_world_position(document->world, entity), (sp_vec3){0.25, 0.25, 0.25});
        }
        sp_debug_add_box(lines, sp_bounds_centre(&bounds), SP_QUAT_IDENTITY, sp_bounds_half_size(&bounds), yellow);
    }
}

/// Lines on one side of the canvas's things, in a plane that the mapping puts on the canvas.
typedef struct pen {
    sp_debug_lines *lines;
    sp_mapping mapping;
    double side;
} pen;

static void draw_line(const pen *p, sp_vec2 from, sp_vec2 to, sp_color color)
{
    from = sp_mapping_apply(&p->mapping, from);
    to = sp_mapping_apply(&p->mapping, to);
    sp_debug_add_line(p->lines, (sp_vec3){from.x, from.y, p->side}, (sp_vec3){to.x, to.y, p->side}, color);
}

static void draw_box(const pen *p, sp_rect box)
{
    double right = box.x + box.width;
    double bottom = box.y + box.height;
    const sp_vec2 corners[] = {{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}};
    for (size_t i = 0; i < SP_COUNT(corners); i++) {
        draw_line(p, corners[i], corners[(i + 1) % SP_COUNT(corners)], yellow);
    }
}

static void draw_grid(const pen *p, sp_vec2 canvas, double cell)
{
    sp_mapping inverse = sp_mapping_inverse(&p->mapping);
    sp_rect seen = sp_mapping_bound(&inverse, (sp_rect){0, 0, canvas.x, canvas.y});
    double step = cell * exp2(ceil(log2(fmax(fmax(seen.width, seen.height) / cell / MOST_FLAT_LINES, 1))));
    for (int i = 0; i <= MOST_FLAT_LINES; i++) {
        double x = (ceil(seen.x / step) + i) * step;
        double y = (ceil(seen.y / step) + i) * step;
        if (x < seen.x + seen.width) {
            draw_line(p, (sp_vec2){x, seen.y}, (sp_vec2){x, seen.y + seen.height}, grey);
        }
        if (y < seen.y + seen.height) {
            draw_line(p, (sp_vec2){seen.x, y}, (sp_vec2){seen.x + seen.width, y}, grey);
        }
    }
    draw_line(p, (sp_vec2){-cell, 0}, (sp_vec2){cell, 0}, red);
    draw_line(p, (sp_vec2){0, -cell}, (sp_vec2){0, cell}, green);
}

void sp_guides_add_flat(const sp_document *document, sp_debug_lines *lines)
{
    const sp_world *world = document->world;
    sp_flat_things things = {0};
    sp_flat_things_list(world, NULL, &things);
    bool is_in_pixels = things.count > 0 && sp_count(world, &sp_sprite_renderer_component) == 0;
    sp_mapping plane = is_in_pixels ? sp_canvas_from_pixels(world) : sp_canvas_from_metres(world);
    draw_grid(&(pen){lines, plane, UNDER}, sp_display_of(world)->canvas, is_in_pixels ? PIXEL_CELL : 1);
    sp_map outlined = {0};
    SP_EACH (const sp_flat_thing, thing, &things) {
        sp_id id = sp_scene_id_of(world, thing->entity);
        if (sp_document_is_selected(document, id)) {
            draw_box(&(pen){lines, thing->to_canvas, OVER}, thing->box);
            sp_map_put(&outlined, id, 1);
        }
    }
    double side = is_in_pixels ? PIXEL_CELL / 4.0 : 1;
    SP_EACH (const sp_id, id, &document->selection) {
        if (!sp_map_find(&outlined, *id)) {
            sp_stance stance = sp_stance_now(world, sp_node_find(world, *id));
            draw_box(&(pen){lines, sp_mapping_combine(&plane, &stance.turned), OVER},
                     (sp_rect){-side / 2, -side / 2, side, side});
        }
    }
    sp_map_deinit(&outlined);
    sp_array_deinit(&things);
}
