#include "render/post.h"

#include "render/gl/device.h"

enum {
    POST_BINDING = 2,
    SOURCE_UNIT = 0,
    DEPTH_UNIT = 1,
};

/// In metres: how far a thing shades its neighbours.
static const double occlusion_reach = 1.1;

/// How much each wider blur counts against the one before, and how bright their sum is at a strength of 1.
static const float bloom_falloff = 0.85F;
static const double bloom_gain = 1.1;

/// shaders/post.glsl explains each member.
typedef struct post_uniforms {
    float texel[4];
    float lens[4];
} post_uniforms;

static void run(sp_post *post, sp_painter *painter, sp_shader_kind shader, const sp_gpu_layer *source,
                post_uniforms uniforms)
{
    uniforms.texel[0] = 1.0F / (float)source->width;
    uniforms.texel[1] = 1.0F / (float)source->height;
    sp_gpu_buffer_fill(&post->uniforms, &uniforms, sizeof uniforms);
    sp_gpu_buffer_bind_uniforms(&post->uniforms, POST_BINDING);
    sp_gpu_layer_bind(source, SOURCE_UNIT);
    sp_painter_cover(painter, shader, 0);
}

static void fit_smaller(sp_gpu_layer *layer, const sp_gpu_layer *larger, int divisor)
{
    sp_gpu_layer_fit(layer, (larger->width + divisor - 1) / divisor, (larger->height + divisor - 1) / divisor,
                     SP_GPU_HALF_FLOATS);
}

void sp_post_occlude(sp_post *post, sp_painter *painter, const sp_gpu_target *target, const sp_eye *eye,
                     double fog_density)
{
    double depth_scale = eye->near_clip / (eye->far_clip - eye->near_clip);
    post_uniforms uniforms = {
        .texel = {[2] = (float)occlusion_reach, (float)fog_density},
        .lens = {(float)eye->slope.x, (float)eye->slope.y, (float)(eye->far_clip * depth_scale), (float)depth_scale},
    };
    const sp_gpu_layer *depths = sp_gpu_target_read_depths(target);
    fit_smaller(&post->occlusion, depths, 2);
    sp_gpu_layer_draw_into(&post->occlusion);
    sp_gpu_set_mode(SP_GPU_REPLACE);
    run(post, painter, SP_SHADER_OCCLUSION, depths, uniforms);

    sp_gpu_target_resume(target);
    sp_gpu_layer_bind(depths, DEPTH_UNIT);
    sp_gpu_set_mode(SP_GPU_MULTIPLY);
    run(post, painter, SP_SHADER_SHADE, &post->occlusion, uniforms);
}

void sp_post_bloom(sp_post *post, sp_painter *painter, const sp_gpu_layer *picture, double strength)
{
    sp_gpu_layer *glows = post->glows;
    sp_gpu_set_mode(SP_GPU_REPLACE);
    for (int level = 0; level < SP_BLOOM_LEVELS; level++) {
        const sp_gpu_layer *source = level == 0 ? picture : &glows[level - 1];
        fit_smaller(&glows[level], source, level == 0 ? 4 : 2);
        sp_gpu_layer_draw_into(&glows[level]);
        run(post, painter, level == 0 ? SP_SHADER_GLOW : SP_SHADER_BLUR, source, (post_uniforms){.texel[2] = 1});
    }
    sp_gpu_set_mode(SP_GPU_ADD);
    for (int level = SP_BLOOM_LEVELS - 1; level > 0; level--) {
        sp_gpu_layer_draw_into(&glows[level - 1]);
        run(post, painter, SP_SHADER_BLUR, &glows[level], (post_uniforms){.texel[2] = bloom_falloff});
    }
    sp_gpu_layer_draw_into(picture);
    sp_gpu_set_mode(SP_GPU_SCREEN);
    run(post, painter, SP_SHADER_BLOOM, &glows[0], (post_uniforms){.texel[2] = (float)(strength * bloom_gain)});
}

void sp_post_deinit(sp_post *post)
{
    sp_gpu_buffer_deinit(&post->uniforms);
    sp_gpu_layer_deinit(&post->occlusion);
    for (int level = 0; level < SP_BLOOM_LEVELS; level++) {
        sp_gpu_layer_deinit(&post->glows[level]);
    }
}
