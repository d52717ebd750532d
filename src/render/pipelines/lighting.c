#include "render/pipelines/lighting.h"

#include "core/map.h"
#include "ecs/query.h"
#include "render/color.h"
#include "scene/model_lights.h"
#include "scene/placement.h"

/// The share of the horizon's colour that is the ambient light.
static const double ambient_share = 0.5;

/// A cosine that every direction exceeds.
static const double no_cone = -2;

/// A street of one model's copies must be no brighter than one of them, so only the first counts.
static bool is_of_first_copy(sp_map *first_copies, const sp_wide_light *light)
{
    uint64_t model = (uint64_t)light->model + 1;
    if (!sp_map_find(first_copies, model)) {
        sp_map_put(first_copies, model, light->copy.index);
    }
    return *sp_map_find(first_copies, model) == light->copy.index;
}

/// `ambient` is the sky's.
static void describe_wide_lights(const sp_world *world, sp_vec3 ambient, sp_lighting_uniforms *uniforms)
{
    sp_map first_copies = {0};
    size_t count = 0;
    for (sp_query q = SP_QUERY(world, &sp_wide_light_component, &sp_placement_component); sp_query_next(&q);) {
        const sp_wide_light *light = q.items[0];
        const sp_placement *placement = q.items[1];
        if (!placement->placed || placement->hidden || !is_of_first_copy(&first_copies, light)) {
            continue;
        }
        if (!light->is_directional) {
            ambient = sp_vec3_add(ambient, sp_color_channels(light->color));
        } else if (count < SP_MAX_DIRECTIONAL_LIGHTS) {
            sp_store_vec3(uniforms->directional[count].towards,
                          sp_quat_rotate(placement->pose.rotation, (sp_vec3){0, 0, 1}));
            sp_store_vec3(uniforms->directional[count++].color, sp_color_channels(light->color));
        }
    }
    sp_store_vec4(uniforms->ambient, ambient, (double)count);
    sp_map_deinit(&first_copies);
}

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
    sp_vec3 ambient = sp_vec3_scale(sp_color_channels(sky->horizon_color), ambient_share * sky->ambient_intensity);
    describe_wide_lights(frame->world, ambient, uniforms);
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
