#include "render/renderer.h"

#include "canvas/canvas.h"
#include "core/memory.h"
#include "ecs/worlds.h"
#include "render/canvas/canvas_pass.h"
#include "render/daylight.h"
#include "render/effects/effects_pass.h"
#include "render/foresight.h"
#include "render/gl/device.h"
#include "render/gl/target.h"
#include "render/lamps.h"
#include "render/line_pass.h"
#include "render/pipelines/lighting.h"
#include "render/post.h"
#include "render/scenery.h"
#include "render/view_pass.h"
#include "scene/world_assets.h"

typedef struct quality_level {
    double outline_slack; ///< In pixels: how far a coarser level of detail may stray.
    double shadow_slack;  ///< The same for a caster, in texels.
    double skin_slack;
    double sun_step_deg;
    int samples;
    sp_gpu_filter filter;
    int shadow_side;
    unsigned shadow_options;
    bool is_full; ///< It has bloom by day as well as at night, and reflections on walls.
    bool occludes_ambient;
} quality_level;

static const quality_level quality_levels[] = {
    [SP_QUALITY_LOW] = {2, 2, 0.25, 0.2, 1, {false, 1}, 1024, SP_WITH_SHADOWS, false, false},
    [SP_QUALITY_MEDIUM] =
        {0.6, 0.5, 0.5, 0.015, 4, {true, 1}, 1024, SP_WITH_SHADOWS | SP_WITH_WIDE_SHADOW_FILTER, true, false},
    [SP_QUALITY_HIGH] =
        {0.6, 0.5, 0, 0.005, 4, {true, 8}, 2048, SP_WITH_SHADOWS | SP_WITH_WIDE_SHADOW_FILTER, true, true},
};

struct sp_renderer {
    sp_profiler *profiler;
    const sp_debug_lines *lines;
    int max_lights;
    bool occlude;
    quality_level quality;
    int max_side;
    double scale;
    int width, height;           ///< Of the last picture.
    const sp_gpu_layer *picture; ///< The layer that holds it, which may be of another size; or NULL.

    sp_catalog own_catalog; ///< For want of the caller's.
    uint32_t catalog_revision;
    bool compiles_ahead;

    sp_lighting lighting;
    sp_sceneries sceneries;
    sp_scenery *scenery; ///< Of the world last drawn.
    sp_culling culling;
    sp_painter painter;
    sp_view_pass view_pass;
    sp_line_pass line_pass;
    sp_effects_pass effects;
    sp_post post;
    sp_canvas_pass canvas;
    sp_gpu_buffer frame_buffer;
    sp_gpu_target target;
};

static quality_level choose_quality(sp_quality wanted, const sp_gpu_info *gpu)
{
    if (wanted == SP_QUALITY_AUTO) {
        wanted = gpu->software ? SP_QUALITY_LOW : SP_QUALITY_HIGH;
    }
    quality_level level = quality_levels[wanted];
    level.samples = (int)fmin(level.samples, gpu->max_samples);
    // llvmpipe visits every texel under a pixel, which for ground that is seen edge on takes it minutes a frame.
    level.filter.anisotropy = gpu->software ? 1 : (int)fmin(level.filter.anisotropy, gpu->max_anisotropy);
    return level;
}

sp_renderer *sp_renderer_create(const sp_renderer_desc *desc, sp_error *err)
{
    sp_gpu_info gpu;
    if (!sp_gpu_start(&gpu, err)) {
        return NULL;
    }
    sp_renderer *renderer = sp_new(sp_renderer);
    renderer->profiler = desc->profiler;
    renderer->lines = desc->lines;
    renderer->max_lights = desc->max_lights;
    renderer->occlude = !desc->no_occlusion_culling;
    renderer->quality = choose_quality(desc->quality, &gpu);
    renderer->max_side = (int)fmin(gpu.max_texture_side, SP_MAX_IMAGE_SIDE);
    renderer->scale = desc->scale > 0 ? desc->scale : 1;
    renderer->painter.mirrors_everywhere = renderer->quality.is_full;
    sp_shadows *shadows = &renderer->sceneries.first_shadows;
    shadows->sun_step = sp_radians(renderer->quality.sun_step_deg);
    shadows->slack = renderer->quality.shadow_slack;
    renderer->view_pass.slack = renderer->quality.outline_slack;
    shadows->side = renderer->quality.shadow_side;
    shadows->skin_slack = renderer->view_pass.skin_slack = renderer->quality.skin_slack;
    renderer->scenery = sp_sceneries_get(&renderer->sceneries, 0);
    renderer->painter.stock.waits = true;
    renderer->effects.stage.painter = &renderer->painter;
    renderer->effects.stage.share = renderer->quality.is_full ? 1 : 0.6;
    renderer->painter.stock.filter = renderer->quality.filter;
    sp_catalog_init(&renderer->own_catalog);
    renderer->painter.lighting = &renderer->lighting;
    renderer->painter.stock.catalog = desc->catalog ? desc->catalog : &renderer->own_catalog;
    sp_shaders_init(&renderer->painter.shaders, renderer->painter.stock.catalog, desc->constants, desc->constant_count);
    renderer->painter.shaders.is_software = gpu.software;
    sp_canvas_pass_init(&renderer->canvas, &renderer->painter.shaders, &renderer->painter.stock);
    return renderer;
}

void sp_renderer_destroy(sp_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    sp_gpu_finish();
    sp_gpu_target_deinit(&renderer->target);
    sp_gpu_buffer_deinit(&renderer->frame_buffer);
    sp_canvas_pass_deinit(&renderer->canvas);
    sp_post_deinit(&renderer->post);
    sp_effects_pass_deinit(&renderer->effects);
    sp_line_pass_deinit(&renderer->line_pass);
    sp_view_pass_deinit(&renderer->view_pass);
    sp_painter_deinit(&renderer->painter);
    sp_culling_deinit(&renderer->culling);
    sp_sceneries_deinit(&renderer->sceneries);
    sp_lighting_deinit(&renderer->lighting);
    sp_catalog_deinit(&renderer->own_catalog);
    free(renderer);
}

void sp_renderer_set_scale(sp_renderer *renderer, double scale)
{
    renderer->scale = scale;
}

void sp_renderer_set_guides(sp_renderer *renderer, const sp_debug_lines *guides)
{
    renderer->canvas.guides = guides;
}

static bool fit_target(sp_renderer *renderer, int width, int height, sp_error *err)
{
    width = (int)sp_clamp(round(width * renderer->scale), 1, renderer->max_side);
    height = (int)sp_clamp(round(height * renderer->scale), 1, renderer->max_side);
    if (width == renderer->target.picture.width && height == renderer->target.picture.height) {
        return true;
    }
    sp_gpu_target target;
    if (!sp_gpu_target_init(&target, width, height, renderer->quality.samples, err)) {
        return false;
    }
    sp_gpu_target_deinit(&renderer->target);
    renderer->target = target;
    return true;
}

static void follow_catalog(sp_renderer *renderer)
{
    sp_shaders *shaders = &renderer->painter.shaders;
    shaders->compiled = 0;
    if (renderer->catalog_revision != shaders->catalog->revision) {
        renderer->catalog_revision = shaders->catalog->revision;
        sp_shaders_reload(shaders);
        shaders->is_loaded = false;
        SP_EACH (sp_scenery *, scenery, &renderer->sceneries.all) {
            (*scenery)->instances.mesh_changes = (sp_change_cursor){0};
        }
        sp_sceneries_forget_shadows(&renderer->sceneries);
    }
}

static void compile_ahead(sp_renderer *renderer)
{
    if (renderer->compiles_ahead && !renderer->painter.shaders.is_loaded) {
        SP_PROFILE_SCOPE(renderer->profiler, "compile ahead");
        sp_foresee_shaders(&renderer->painter, &renderer->scenery->instances, renderer->quality.shadow_options,
                           renderer->scenery->lamps.entities.count > 0);
    }
}

static void follow_world(sp_renderer *renderer, const sp_world *world, double alpha)
{
    SP_PROFILE_SCOPE(renderer->profiler, "follow changes");
    sp_stock *stock = &renderer->painter.stock;
    stock->assets = sp_world_assets(world);
    bool reloaded = sp_stock_drop_replaced(stock);
    if (sp_stock_take_arrivals(stock) || reloaded) {
        sp_sceneries_forget_shadows(&renderer->sceneries);
    }
    sp_instances_update(&renderer->scenery->instances, world, stock, alpha);
    sp_posing_begin(&renderer->painter.posing, world, stock, renderer->painter.origin, alpha);
    sp_lamps_update(&renderer->scenery->lamps, world);
}

static void cull(sp_renderer *renderer, const sp_world *world, double alpha, const sp_eye *eye)
{
    SP_PROFILE_SCOPE(renderer->profiler, "cull");
    sp_culling_run(&renderer->culling, &renderer->scenery->instances, eye, renderer->occlude);
    sp_lamps_choose(&renderer->scenery->lamps, world, alpha, eye, &renderer->culling.occlusion, renderer->max_lights);
    sp_effects_pass_add_lamps(&renderer->effects, &renderer->scenery->lamps, renderer->max_lights);
    sp_lamps_mark(&renderer->scenery->lamps, &renderer->scenery->instances);
}

static void draw_shadows(sp_renderer *renderer, const sp_eye *eye, const sp_daylight *daylight,
                         sp_frame_uniforms *uniforms)
{
    SP_PROFILE_SCOPE(renderer->profiler, "shadows");
    if (daylight->shadow_distance == 0 || renderer->scenery->instances.count == 0) {
        sp_shadows_forget(&renderer->scenery->shadows);
        return;
    }
    sp_shadows_draw(&renderer->scenery->shadows, &renderer->painter, &renderer->scenery->instances, &renderer->culling,
                    eye, &daylight->sun, daylight->shadow_distance);
    sp_shadows_describe(&renderer->scenery->shadows, eye, uniforms);
}

static void draw_view(sp_renderer *renderer, const sp_eye *eye, const sp_daylight *daylight,
                      sp_frame_uniforms *uniforms)
{
    SP_PROFILE_SCOPE(renderer->profiler, "view");
    sp_lamps_bind(&renderer->scenery->lamps, eye, daylight, uniforms);
    sp_gpu_buffer_fill(&renderer->frame_buffer, uniforms, sizeof *uniforms);
    sp_gpu_buffer_bind_uniforms(&renderer->frame_buffer, SP_FRAME_BINDING);
    sp_view_pass *pass = &renderer->view_pass;
    pass->eye = eye;
    pass->culling = &renderer->culling;
    pass->frame = renderer->scenery->instances.frame;
    pass->shadow_distance = daylight->shadow_distance;
    pass->shadow_options = renderer->quality.shadow_options;
    sp_gpu_target_begin(&renderer->target);
    sp_view_pass_draw_opaque(pass, &renderer->painter);
    if (renderer->quality.occludes_ambient) {
        sp_post_occlude(&renderer->post, &renderer->painter, &renderer->target, eye, pass->sky->fog_density);
    }
    sp_effects_pass_draw_surfaces(&renderer->effects, &renderer->target);
    sp_view_pass_draw_translucent(pass, &renderer->painter);
    sp_effects_pass_draw_air(&renderer->effects, &renderer->scenery->lamps);
    sp_canvas_pass_draw_squares(&renderer->canvas, eye);
    sp_line_pass_draw(&renderer->line_pass, &renderer->painter, renderer->lines);
    sp_gpu_target_end(&renderer->target);
}

static void draw_bloom(sp_renderer *renderer, const sp_sky *sky)
{
    SP_PROFILE_SCOPE(renderer->profiler, "bloom");
    double strength = sky->bloom * (renderer->quality.is_full ? 1 : sky->night_lights);
    if (strength > 0 && sky->tone_maps) {
        sp_post_bloom(&renderer->post, &renderer->painter, &renderer->target.picture, strength);
    }
}

static void draw_in_depth(sp_renderer *renderer, const sp_world *world, const sp_view *view, double alpha)
{
    const sp_sky *sky = sp_resource_get(world, &sp_sky_resource);
    sp_eye eye = sp_eye_of(view, renderer->target.picture.width, renderer->target.picture.height);
    sp_daylight daylight = sp_daylight_of(sky);
    daylight.sun = sp_shadows_hold_sun(&renderer->scenery->shadows, &daylight.sun);
    sp_frame_uniforms uniforms = {0};
    sp_daylight_describe(&daylight, sky, &eye, &uniforms);
    renderer->painter.night_lights = (float)sky->night_lights;
    renderer->view_pass.sky = sky;
    renderer->lighting.frame =
        (sp_lighting_frame){&renderer->scenery->lamps, world, &eye, &daylight, alpha, renderer->max_lights, false};

    sp_effects_pass_begin(&renderer->effects, world, &eye, alpha, &renderer->scenery->instances);
    cull(renderer, world, alpha, &eye);
    draw_shadows(renderer, &eye, &daylight, &uniforms);
    draw_view(renderer, &eye, &daylight, &uniforms);
    draw_bloom(renderer, sky);
    compile_ahead(renderer);
}

static void draw_canvas(sp_renderer *renderer, bool is_flat)
{
    SP_PROFILE_SCOPE(renderer->profiler, "canvas");
    if (is_flat && renderer->compiles_ahead) {
        sp_shaders_prepare_canvas(&renderer->painter.shaders);
    }
    const sp_gpu_layer *view = is_flat ? NULL : &renderer->target.picture;
    renderer->picture = sp_canvas_pass_draw(&renderer->canvas, view, renderer->width, renderer->height);
}

/// `view` is NULL for a picture with no depth.
static bool begin_picture(sp_renderer *renderer, const sp_world *world, const sp_view *view, double alpha, int width,
                          int height, sp_error *err)
{
    if (width < 1 || height < 1 || width > renderer->max_side || height > renderer->max_side) {
        return sp_fail(err, SP_ERR_LIMIT, "cannot draw a picture of %d x %d; each side must be from 1 to %d", width,
                       height, renderer->max_side);
    }
    if (view && !fit_target(renderer, width, height, err)) {
        return false;
    }
    renderer->width = width;
    renderer->height = height;
    renderer->painter.draw_calls = renderer->painter.triangles = 0;
    renderer->painter.origin = view ? view->position : (sp_vec3){0};
    if (renderer->scenery->serial != sp_world_serial(world)) {
        sp_sceneries_prune(&renderer->sceneries, world);
        renderer->scenery = sp_sceneries_get(&renderer->sceneries, sp_world_serial(world));
    }
    follow_catalog(renderer);
    follow_world(renderer, world, alpha);
    sp_canvas_pass_begin(&renderer->canvas, world, alpha, renderer->lines);
    return true;
}

bool sp_renderer_draw(sp_renderer *renderer, const sp_world *world, const sp_view *view, double alpha, int width,
                      int height, sp_error *err)
{
    bool is_flat = sp_canvas_is_flat(world);
    if (!begin_picture(renderer, world, is_flat ? NULL : view, alpha, width, height, err)) {
        return false;
    }
    if (!is_flat) {
        draw_in_depth(renderer, world, view, alpha);
    }
    draw_canvas(renderer, is_flat);
    return true;
}

bool sp_renderer_draw_part(sp_renderer *renderer, const sp_world *world, const sp_view *view, const sp_mapping *canvas,
                           int width, int height, sp_error *err)
{
    if (!begin_picture(renderer, world, view, 1, width, height, err)) {
        return false;
    }
    if (view) {
        draw_in_depth(renderer, world, view, 1);
        renderer->picture = &renderer->target.picture;
    } else {
        SP_PROFILE_SCOPE(renderer->profiler, "canvas");
        renderer->picture = sp_canvas_pass_draw_unframed(&renderer->canvas, canvas, width, height);
    }
    return true;
}

void sp_renderer_wait_for_images(sp_renderer *renderer, bool waits)
{
    renderer->painter.stock.waits = waits;
}

void sp_renderer_compile_ahead(sp_renderer *renderer)
{
    renderer->compiles_ahead = true;
}

void sp_renderer_check_shaders(sp_renderer *renderer, sp_problems *problems)
{
    renderer->painter.shaders.problems = problems;
    sp_foresee_general_shaders(&renderer->painter.shaders, renderer->quality.shadow_options);
    renderer->painter.shaders.problems = NULL;
}

void sp_renderer_present(sp_renderer *renderer, int width, int height)
{
    if (renderer->picture) {
        sp_gpu_layer_stretch(renderer->picture, NULL, width, height);
    }
}

void sp_renderer_copy(sp_renderer *renderer, const sp_gpu_layer *layer)
{
    if (renderer->picture) {
        sp_gpu_layer_stretch(renderer->picture, layer, layer->width, layer->height);
        sp_gpu_layer_make_opaque(layer);
    }
}

void sp_renderer_finish(sp_renderer *renderer)
{
    SP_PROFILE_SCOPE(renderer->profiler, "finish");
    sp_gpu_finish();
}

sp_image sp_renderer_read(sp_renderer *renderer)
{
    if (!renderer->picture) {
        return (sp_image){0};
    }
    sp_gpu_layer whole = {0};
    sp_gpu_layer_fit(&whole, renderer->width, renderer->height, SP_GPU_BYTES);
    sp_gpu_layer_stretch(renderer->picture, &whole, whole.width, whole.height);
    sp_image image = sp_gpu_layer_read(&whole);
    sp_gpu_layer_deinit(&whole);
    return image;
}

sp_render_stats sp_renderer_stats(const sp_renderer *renderer)
{
    return (sp_render_stats){
        .instances = renderer->scenery->instances.count,
        .in_frustum = renderer->culling.in_frustum,
        .drawn = (int)renderer->culling.seen.count,
        .updated = renderer->scenery->instances.updated,
        .draw_calls = renderer->painter.draw_calls + renderer->canvas.batch.draw_calls,
        .quads = renderer->canvas.batch.quads,
        .triangles = renderer->painter.triangles,
        .lights = (int)renderer->scenery->lamps.shining.count,
        .shaders_compiled = renderer->painter.shaders.compiled,
        .cascades_redrawn = renderer->scenery->shadows.cascades_redrawn,
    };
}
