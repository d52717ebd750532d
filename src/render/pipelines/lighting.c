#include "render/pipelines/lighting.h"

#include "render/color.h"
#include "scene/placement.h"

/// The share of the horizon's colour that is the ambient light.
static const double ambient_share = 0.5;

/// A cosine that every direction exceeds.
static const double no_cone = -2;

static void describe_sky(sp_lighting *lighting)
{
    const sp_lighting_frame *frame = &lighting->frame;
    const sp_sky *sky = sp_sky_of(frame->world);
    sp_lighting_uniforms *uniforms = &lighting->uniforms;
    sp_vec3 sun = frame->daylight->sun_light;
    const sp_simulation *now = sp_simulation_of(frame->world);
    double seconds = now->seconds + (frame->alpha - 1) * SP_TICK_SECONDS * now->time_scale;
    sp_store_vec4(uniforms->eye, frame->eye->position, fmax(seconds, 0));
    sp_store_vec4(uniforms->to_sun, frame->daylight->sun.z, (double)lighting->nearest.count);
    sp_store_vec3(uniforms->sun_color,
                  (sp_vec3){sp_linear_to_srgb(sun.x), sp_linear_to_srgb(sun.y), sp_linear_to_srgb(sun.z)});
    sp_store_vec3(uniforms->ambient,
                  sp_vec3_scale(sp_color_channels(sky->horizon_color), ambient_share * sky->ambient_intensity));
}

void sp_lighting_bind(sp_lighting *lighting)
{
    sp_lighting_frame *frame = &lighting->frame;
    if (frame->is_bound) {
        return;
    }
    frame->is_bound = true;
    sp_lamps_list(frame->lamps, frame->world, frame->alpha, frame->eye, &lighting->nearest);
    double most = frame->limit < 0 ? SP_MAX_PIPELINE_LIGHTS : fmin(frame->limit, SP_MAX_PIPELINE_LIGHTS);
    lighting->nearest.count = (size_t)fmin((double)lighting->nearest.count, most);
    for (size_t i = 0; i < lighting->nearest.count; i++) {
        const sp_lamp *lamp = &lighting->nearest.items[i];
        bool is_spot = sp_vec3_length(lamp->direction) > 0;
        sp_store_vec4(lighting->uniforms.lights[i].place, sp_vec3_sub(lamp->position, frame->eye->position),
                      lamp->radius);
        sp_store_vec4(lighting->uniforms.lights[i].color, lamp->shown, lamp->cos_inner > lamp->cos_outer ? 1 : 0);
        sp_store_vec4(lighting->uniforms.lights[i].cone, lamp->direction, is_spot ? lamp->cos_outer : no_cone);
    }
    describe_sky(lighting);
    sp_gpu_buffer_fill(&lighting->buffer, &lighting->uniforms, sizeof lighting->uniforms);
    sp_gpu_buffer_bind_uniforms(&lighting->buffer, SP_LIGHTING_BINDING);
}

void sp_lighting_deinit(sp_lighting *lighting)
{
    sp_array_deinit(&lighting->nearest);
    sp_gpu_buffer_deinit(&lighting->buffer);
}
