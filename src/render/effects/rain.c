#include "render/effects/rain.h"

#include "render/color.h"
#include "render/gl/device.h"

enum {
    ROOF_TEXELS = 256,
    MOST_DROPS = 7500,
    MOST_SPLASHES = 900,
};

/// In metres: half the width of the view from above, how far ahead of the eye it is, and the heights that it spans.
static const double roof_radius = 28;
static const double roof_lead = 14;
static const double roof_span = 1000;

/// In metres. Every box in which shaders/rain.vert repeats its drops divides this.
static const double period = 240;

static const double fall_speed = 11;

/// The share of the wind that drops take on.
static const double windage = 0.55;

static bool is_over_or_under(const void *context, const sp_bounds *bounds)
{
    const sp_vec3 *centre = context;
    return bounds->min.x < centre->x + roof_radius && bounds->max.x > centre->x - roof_radius &&
           bounds->min.z < centre->z + roof_radius && bounds->max.z > centre->z - roof_radius;
}

static void add_roof(sp_painter *painter, const sp_instance *instance)
{
    sp_posed_run run = sp_posing_pose(&painter->posing, instance);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        SP_EACH (const sp_section, section, &painter->posing.parts.items[i].geometry->sections) {
            sp_piece piece = {
                .part = i,
                .section = section,
                .surface = sp_look_surface(&instance->look, section),
                .tolerance = roof_radius / ROOF_TEXELS,
                .presence = 1,
            };
            if (!piece.surface->hidden) {
                sp_painter_add_depth(painter, &piece);
            }
        }
    }
}

void sp_rain_find_roofs(sp_rain *rain, sp_effect_stage *stage, const sp_instances *instances)
{
    if (sp_sky_of(stage->world)->rain == 0 ||
        (!rain->overhead.framebuffer && !sp_gpu_target_init(&rain->overhead, ROOF_TEXELS, ROOF_TEXELS, 1, NULL))) {
        return;
    }
    // It moves by whole texels, so that the edges of roofs hold still.
    const double texel = 2 * roof_radius / ROOF_TEXELS;
    sp_vec3 centre = sp_vec3_add_scaled(stage->eye->position, stage->eye->axes.z, roof_lead);
    centre = (sp_vec3){texel * round(centre.x / texel), stage->eye->position.y, texel * round(centre.z / texel)};
    rain->centre = sp_vec3_sub(centre, stage->eye->position);

    sp_pass_uniforms pass = {0};
    pass.clip_from_world[0][0] = (float)(1 / roof_radius);
    pass.clip_from_world[2][1] = (float)(-1 / roof_radius);
    pass.clip_from_world[1][2] = (float)(1 / roof_span);
    sp_store_vec4(pass.clip_from_world[3], (sp_vec3){-rain->centre.x / roof_radius, rain->centre.z / roof_radius, 0.5},
                  1);
    sp_gpu_target_begin(&rain->overhead);
    sp_painter_set_pass(stage->painter, &pass);
    rain->found.count = 0;
    sp_spatial_find(&instances->still, is_over_or_under, &centre, &rain->found);
    sp_spatial_find(&instances->moving, is_over_or_under, &centre, &rain->found);
    SP_EACH (const uint32_t, id, &rain->found) {
        const sp_instance *instance = &instances->records.items[*id];
        if (instance->model->skins.count == 0) {
            add_roof(stage->painter, instance);
        }
    }
    sp_gpu_set_mode(SP_GPU_SHADOW);
    sp_painter_group(stage->painter);
    sp_painter_flush(stage->painter, SP_SHADER_DEPTH);
}

static sp_vec3 wrapped(sp_vec3 v)
{
    return (sp_vec3){remainder(v.x, period), remainder(v.y, period), remainder(v.z, period)};
}

void sp_rain_draw(sp_rain *rain, sp_effect_stage *stage)
{
    const sp_sky *sky = sp_sky_of(stage->world);
    if (sky->rain == 0 || !rain->overhead.framebuffer) {
        return;
    }
    const sp_effects *effects = sp_effects_of(stage->world);
    sp_vec3 drift = sp_vec3_add_scaled(effects->drift, sky->wind, (stage->alpha - 1) * effects->last_dt);
    sp_vec3 fallen = sp_vec3_add_scaled(sp_vec3_scale(drift, windage), SP_UP, -fall_speed * stage->now);
    sp_vec3 velocity = sp_vec3_add_scaled(sp_vec3_scale(sky->wind, windage), SP_UP, -fall_speed);
    size_t drops = (size_t)(MOST_DROPS * stage->share * sky->rain);
    size_t splashes = (size_t)(MOST_SPLASHES * stage->share * sky->rain);

    sp_effect_uniforms uniforms = {0};
    sp_store_vec4(uniforms.own[0], wrapped(sp_vec3_sub(fallen, stage->eye->position)), (double)drops);
    sp_store_vec4(uniforms.own[1], velocity, sky->rain);
    sp_store_vec4(uniforms.own[2], wrapped(stage->eye->position), fmod(stage->now, period));
    sp_store_vec4(uniforms.own[3], (sp_vec3){rain->centre.x, rain->centre.z, 1 / roof_radius}, roof_span);
    sp_effect_set_uniforms(stage, &uniforms);
    sp_gpu_layer_bind(sp_gpu_target_read_depths(&rain->overhead), SP_EFFECT_DEPTH_UNIT);
    sp_effect_draw(stage, SP_SHADER_RAIN, 0, 3 * (drops + splashes));
}

void sp_rain_deinit(sp_rain *rain)
{
    sp_gpu_target_deinit(&rain->overhead);
    sp_array_deinit(&rain->found);
}
