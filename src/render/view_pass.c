#include "render/view_pass.h"

#include "core/memory.h"
#include "render/color.h"
#include "render/gl/device.h"

/// In pixels: how far a coarser level of detail may stray.
static const double detail_tolerance = 0.6;

/// An instance has its depth drawn first if it covers this many pixels for each of its triangles. That costs less
/// than shading what it hides, such as the ground under a road, which no order of drawing would avoid.
static const double pixels_per_early_triangle = 1000;

static sp_pass_uniforms project(const sp_eye *eye)
{
    // Depth is 1 at the near clip and 0 at the far one, which spreads a float's precision evenly over distance.
    double depth_scale = eye->near_clip / (eye->far_clip - eye->near_clip);
    const sp_vec3 world_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    sp_pass_uniforms pass = {0};
    for (int i = 0; i < 3; i++) {
        sp_vec3 seen = sp_basis_measure(&eye->axes, world_axes[i]);
        sp_vec3 clip = {seen.x / eye->slope.x, seen.y / eye->slope.y, -seen.z * depth_scale};
        sp_store_vec4(pass.clip_from_world[i], clip, seen.z);
    }
    pass.clip_from_world[3][2] = (float)(eye->far_clip * depth_scale);
    return pass;
}

static void add(const sp_view_pass *pass, sp_painter *painter, const sp_sighting *seen, unsigned options)
{
    sp_painter_add(painter, seen->instance, seen->distance * pass->eye->pixel_size * detail_tolerance, options);
}

static unsigned options_for(const sp_view_pass *pass, const sp_sighting *seen)
{
    unsigned options = seen->distance < pass->shadow_distance ? pass->shadow_options : 0;
    for (int kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        options |= seen->instance->maps[kind] != SP_NO_ASSET ? 1U << kind : 0;
    }
    return seen->instance->lamplit_frame == pass->frame ? options | SP_WITH_LAMPS : options;
}

static void draw_early_depth(const sp_view_pass *pass, sp_painter *painter)
{
    double pixels = (double)pass->eye->width * pass->eye->height;
    SP_EACH (const sp_sighting, seen, &pass->culling->seen) {
        double triangles = seen->instance->geometry->sections.items[0].levels[0].index_count / 3.0;
        if (sp_instance_is_opaque(seen->instance) && seen->coverage * pixels > triangles * pixels_per_early_triangle) {
            add(pass, painter, seen, 0);
        }
    }
    sp_gpu_set_mode(SP_GPU_DEPTH_ONLY);
    sp_painter_group(painter);
    sp_painter_flush(painter, SP_SHADER_DEPTH);
}

static void draw_opaque(const sp_view_pass *pass, sp_painter *painter)
{
    SP_EACH (const sp_sighting, seen, &pass->culling->seen) {
        if (sp_instance_is_opaque(seen->instance)) {
            add(pass, painter, seen, options_for(pass, seen));
        }
    }
    sp_gpu_set_mode(SP_GPU_OPAQUE);
    sp_painter_group(painter);
    sp_painter_flush(painter, SP_SHADER_SURFACE);
}

static void draw_translucent(const sp_view_pass *pass, sp_painter *painter)
{
    for (size_t i = pass->culling->seen.count; i-- > 0;) {
        const sp_sighting *seen = &pass->culling->seen.items[i];
        if (!sp_instance_is_opaque(seen->instance)) {
            add(pass, painter, seen, options_for(pass, seen) | SP_WITH_BLENDING);
        }
    }
    sp_gpu_set_mode(SP_GPU_BLENDED);
    sp_painter_flush(painter, SP_SHADER_SURFACE);
}

void sp_view_pass_draw(const sp_view_pass *pass, sp_painter *painter)
{
    sp_pass_uniforms uniforms = project(pass->eye);
    sp_painter_set_pass(painter, &uniforms);
    draw_early_depth(pass, painter);
    draw_opaque(pass, painter);
    sp_painter_cover(painter, SP_SHADER_SKY);
    draw_translucent(pass, painter);
}
