#include "render/canvas/canvas_pass.h"

#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "canvas/parallax.h"
#include "canvas/stance.h"
#include "render/canvas/shapes.h"

void sp_canvas_pass_init(sp_canvas_pass *pass, sp_shaders *shaders, sp_stock *stock)
{
    *pass = (sp_canvas_pass){
        .batch = {shaders},
        .pictures = {&pass->batch, stock},
        .glyphs = {&pass->batch},
    };
}

void sp_canvas_pass_deinit(sp_canvas_pass *pass)
{
    sp_gpu_layer_deinit(&pass->canvas);
    sp_gpu_layer_deinit(&pass->window);
    sp_array_deinit(&pass->items[SP_PASS_WORLD]);
    sp_array_deinit(&pass->items[SP_PASS_SCREEN]);
    sp_array_deinit(&pass->squares);
    sp_glyphs_deinit(&pass->glyphs);
    sp_pictures_deinit(&pass->pictures);
    sp_batch_deinit(&pass->batch);
}

void sp_canvas_pass_begin(sp_canvas_pass *pass, const sp_world *world, double alpha, const sp_debug_lines *lines)
{
    pass->lines = lines;
    pass->world = world;
    pass->alpha = alpha;
    pass->batch.draw_calls = pass->batch.quads = 0;
    sp_pictures_begin(&pass->pictures);
}

/// `thing` is the component of that kind, or for a sprite only its picture, which comes first in it.
static void draw_thing(sp_canvas_pass *pass, sp_item_kind kind, const void *thing, const sp_stance *stance,
                       const sp_mapping *to_layer, double opacity)
{
    sp_vec2 pivot = {0};
    if (kind == SP_ITEM_SPRITE) {
        pivot = ((const sp_picture *)thing)->offset;
    } else if (kind == SP_ITEM_SHAPE) {
        pivot = sp_shape_2d_pivot(thing);
    }
    sp_mapping mapping = sp_stance_about(stance, pivot);
    mapping = sp_mapping_combine(to_layer, &mapping);
    switch (kind) {
    case SP_ITEM_TILE_MAP:
        sp_pictures_draw_tiles(&pass->pictures, thing, &mapping, opacity, sp_simulation_of(pass->world)->seconds);
        break;
    case SP_ITEM_SPRITE:
        sp_pictures_draw(&pass->pictures, thing, &mapping, opacity);
        break;
    case SP_ITEM_SHAPE:
        sp_shapes_draw(&pass->batch, sp_glyphs_use_white(&pass->glyphs), thing, &mapping, opacity);
        break;
    default:
        sp_glyphs_draw(&pass->glyphs, pass->world, thing, &mapping, opacity);
    }
}

static void draw_copies(sp_canvas_pass *pass, const sp_item *item, const sp_parallax *parallax, const sp_stance *stance,
                        const sp_mapping *to_layer)
{
    sp_mapping from_layer = sp_mapping_inverse(to_layer);
    sp_rect seen = sp_mapping_bound(&from_layer, pass->batch.clip);
    double x = stance->turned.origin.x;
    sp_copies copies = sp_parallax_copies(parallax, x, pass->framed ? *pass->framed : seen);
    if (pass->framed && parallax->repeat > 0) {
        // They stay where the game shows them, and go on across all that is seen.
        sp_copies across = sp_parallax_copies(&(sp_parallax){{1, 1}, parallax->repeat}, x + copies.first.x, seen);
        copies.first.x += across.first.x;
        copies.count = across.count;
    }
    for (int i = 0; i < copies.count; i++) {
        sp_mapping shifted = *to_layer;
        shifted.origin = sp_mapping_apply(to_layer, (sp_vec2){copies.first.x + i * parallax->repeat, copies.first.y});
        draw_thing(pass, item->kind, item->component, stance, &shifted, item->opacity);
    }
}

static void draw_items(sp_canvas_pass *pass, const sp_items *items, const sp_mapping *to_layer)
{
    bool has_parallax = sp_count(pass->world, &sp_parallax_component) > 0;
    int finished_ticks = sp_simulation_of(pass->world)->tick;
    SP_EACH (const sp_item, item, items) {
        sp_stance stance = sp_stance_blend(pass->world, item->entity, item->placement, finished_ticks, pass->alpha);
        const sp_parallax *parallax = has_parallax ? sp_get(pass->world, item->entity, &sp_parallax_component) : NULL;
        if (parallax) {
            draw_copies(pass, item, parallax, &stance, to_layer);
        } else {
            draw_thing(pass, item->kind, item->component, &stance, to_layer, item->opacity);
        }
    }
}

/// Each is one of the layer's pixels wide, and runs through the middles of pixels.
static void draw_debug_lines(sp_canvas_pass *pass, const sp_mapping *to_layer)
{
    sp_shape_2d shape = sp_shape_2d_defaults;
    shape.type = SP_SHAPE_2D_LINE;
    shape.thickness = 1;
    SP_EACH (const sp_debug_line, line, pass->lines) {
        sp_vec2 from = sp_mapping_apply(to_layer, (sp_vec2){line->from.x, line->from.y});
        sp_vec2 to = sp_mapping_apply(to_layer, (sp_vec2){line->to.x, line->to.y});
        sp_mapping at_start = sp_mapping_of((sp_vec2){round(from.x) + 0.5, round(from.y) + 0.5}, 0, 1);
        shape.end_offset = sp_vec2_sub(to, from);
        shape.color = line->color;
        sp_shapes_draw(&pass->batch, sp_glyphs_use_white(&pass->glyphs), &shape, &at_start, 1);
    }
}

static void draw_strokes(sp_canvas_pass *pass, sp_pass which, const sp_mapping *to_layer)
{
    static const sp_item_kind kinds[] = {
        [SP_STROKE_PICTURE] = SP_ITEM_SPRITE,
        [SP_STROKE_SHAPE] = SP_ITEM_SHAPE,
        [SP_STROKE_TEXT] = SP_ITEM_TEXT,
    };
    sp_rect whole = pass->batch.clip;
    SP_EACH (const sp_stroke, stroke, sp_drawing_strokes(pass->world, which)) {
        sp_stance stance = {sp_mapping_of(stroke->position, stroke->angle, 1), sp_mapping_of(stroke->position, 0, 1)};
        sp_batch_clip(&pass->batch,
                      stroke->clips ? sp_rect_common(whole, sp_mapping_bound(to_layer, stroke->clip)) : whole);
        if (stroke->kind == SP_STROKE_POLYGON) {
            sp_shapes_draw_polygon(&pass->batch, sp_glyphs_use_white(&pass->glyphs), &stroke->polygon, to_layer);
        } else {
            draw_thing(pass, kinds[stroke->kind], &stroke->picture, &stance, to_layer, 1);
        }
    }
    sp_batch_clip(&pass->batch, whole);
}

/// Keeps what follows inside the plane, and returns the mapping from it to the layer.
static sp_mapping enter(sp_canvas_pass *pass, const sp_fit *fit)
{
    sp_mapping to_layer = sp_mapping_of(fit->offset, 0, fit->scale);
    sp_batch_clip(&pass->batch, sp_mapping_bound(&to_layer, (sp_rect){0, 0, fit->size.x, fit->size.y}));
    return to_layer;
}

static void draw_placed_canvas(sp_canvas_pass *pass, sp_mapping to_layer, bool is_flat)
{
    if (is_flat) {
        const sp_canvas_settings *settings = sp_resource_get(pass->world, &sp_canvas_resource);
        sp_gpu_clear((float)settings->background.r, (float)settings->background.g, (float)settings->background.b);
        sp_canvas_pass_draw_guides(pass, &to_layer, true);
        sp_canvas_pass_draw_flat_squares(pass, &to_layer);
    }
    sp_view_2d view = sp_camera_2d_view(pass->world, pass->alpha);
    sp_mapping through_camera = sp_view_2d_mapping(&view, sp_display_of(pass->world)->canvas);
    through_camera = sp_mapping_combine(&to_layer, &through_camera);
    draw_items(pass, &pass->items[SP_PASS_WORLD], &through_camera);
    draw_strokes(pass, SP_PASS_WORLD, &through_camera);
    if (is_flat && pass->lines) {
        draw_debug_lines(pass, &through_camera);
    }
    draw_items(pass, &pass->items[SP_PASS_SCREEN], &to_layer);
    draw_strokes(pass, SP_PASS_SCREEN, &to_layer);
    sp_canvas_pass_draw_guides(pass, &to_layer, false);
}

static void draw_canvas(sp_canvas_pass *pass, const sp_fit *fit, bool is_flat)
{
    draw_placed_canvas(pass, enter(pass, fit), is_flat);
}

static void draw_canvas_apart(sp_canvas_pass *pass, sp_vec2 size)
{
    sp_gpu_layer_fit(&pass->canvas, (int)size.x, (int)size.y, SP_GPU_BGRA);
    sp_batch_begin(&pass->batch, &pass->canvas);
    draw_canvas(pass, &(sp_fit){size, 1}, true);
    sp_batch_end(&pass->batch);
}

static void stretch_canvas(sp_canvas_pass *pass, const sp_fit *fit, bool smooth)
{
    static const sp_rect from_the_bottom = {0, 1, 1, -1};
    sp_mapping to_layer = enter(pass, fit);
    sp_batch_use(&pass->batch, (sp_batch_image){pass->canvas.texture, smooth});
    sp_batch_add_box(&pass->batch, &to_layer, (sp_rect){0, 0, fit->size.x, fit->size.y}, from_the_bottom,
                     sp_ink_of((sp_color){1, 1, 1, 1}, 1), true);
    sp_batch_flush(&pass->batch);
}

static void draw_flat_scene(sp_canvas_pass *pass, const sp_fit *fit)
{
    sp_scaling scaling = sp_display_of(pass->world)->scaling;
    bool is_apart = scaling != SP_SCALING_NATIVE && fit->scale != 1;
    if (is_apart) {
        draw_canvas_apart(pass, fit->size);
    }
    sp_batch_begin(&pass->batch, &pass->window);
    if (fit->offset.x > 0 || fit->offset.y > 0) {
        sp_gpu_clear(0, 0, 0);
    }
    if (is_apart) {
        stretch_canvas(pass, fit, scaling == SP_SCALING_SMOOTH);
    } else {
        draw_canvas(pass, fit, true);
    }
}

static bool has_anything(const sp_canvas_pass *pass)
{
    size_t count = pass->items[SP_PASS_WORLD].count + pass->items[SP_PASS_SCREEN].count;
    for (sp_pass which = 0; which <= SP_PASS_UI; which++) {
        count += sp_drawing_strokes(pass->world, which)->count;
    }
    return count > 0;
}

const sp_gpu_layer *sp_canvas_pass_draw(sp_canvas_pass *pass, const sp_gpu_layer *view, int width, int height)
{
    sp_items_gather(pass->world, &pass->items[SP_PASS_WORLD], &pass->items[SP_PASS_SCREEN]);
    if (view && !has_anything(pass)) {
        return view;
    }
    const sp_gpu_layer *output = view && view->width == width && view->height == height ? view : &pass->window;
    if (output != view) {
        sp_gpu_layer_fit(&pass->window, width, height, SP_GPU_BGRA);
    }
    sp_vec2 window = {width, height};
    sp_fit fit = sp_canvas_fit(pass->world, window);
    if (!view) {
        draw_flat_scene(pass, &fit);
    } else {
        if (output != view) {
            sp_gpu_layer_stretch(view, output, width, height);
        }
        sp_batch_begin(&pass->batch, output);
        draw_canvas(pass, &fit, false);
    }
    fit = sp_ui_fit(pass->world, window);
    sp_mapping to_layer = enter(pass, &fit);
    draw_strokes(pass, SP_PASS_UI, &to_layer);
    sp_batch_end(&pass->batch);
    return output;
}

const sp_gpu_layer *sp_canvas_pass_draw_unframed(sp_canvas_pass *pass, const sp_mapping *to_layer, int width,
                                                 int height)
{
    sp_items_gather(pass->world, &pass->items[SP_PASS_WORLD], &pass->items[SP_PASS_SCREEN]);
    sp_gpu_layer_fit(&pass->window, width, height, SP_GPU_BGRA);
    sp_batch_begin(&pass->batch, &pass->window);
    sp_batch_clip(&pass->batch, (sp_rect){0, 0, width, height});
    sp_vec2 size = sp_display_of(pass->world)->canvas;
    sp_view_2d view = sp_camera_2d_view(pass->world, pass->alpha);
    sp_mapping to_canvas = sp_view_2d_mapping(&view, size);
    sp_mapping to_world = sp_mapping_inverse(&to_canvas);
    sp_rect framed = sp_mapping_bound(&to_world, (sp_rect){0, 0, size.x, size.y});
    pass->framed = &framed;
    draw_placed_canvas(pass, *to_layer, true);
    pass->framed = NULL;
    sp_mapping from_ui = sp_canvas_from_ui(pass->world);
    from_ui = sp_mapping_combine(to_layer, &from_ui);
    draw_strokes(pass, SP_PASS_UI, &from_ui);
    sp_batch_end(&pass->batch);
    return &pass->window;
}
