#include "render/sky_pass.h"

#include "render/cloud_noise.h"
#include "render/color.h"
#include "render/daylight.h"

enum {
    SKY_BINDING = 2,
    NOISE_UNIT = 0,
};

/// The metres that the noise covers. It divides SP_DRIFT_PERIOD, so that the drift wraps unseen.
static const double noise_span = 16384;

/// The wind is this much faster where the clouds are.
static const double wind_aloft = 4;

/// shaders/sky.glsl explains each member. A variant reads only as far as it needs.
typedef struct sp_sky_uniforms {
    float world_from_screen[4][4];
    float zenith[4], horizon[4], to_sun[4], sun[4];
    float cloud[4], cloud_place[4];
    float to_moon[4], star_turn[4], star_light[4], to_bolt[4];
} sky_uniforms;

static sp_vec3 towards(sp_vec3 travel)
{
    return sp_vec3_scale(sp_vec3_normalize(travel), -1);
}

/// How much fog there is straight above the eye.
static double fog_overhead(const sp_sky *sky, const sp_eye *eye)
{
    double above = eye->position.y - sky->fog_base;
    if (sky->fog_height == 0) {
        return 0;
    }
    return sky->fog_density * (above < 0 ? sky->fog_height - above : sky->fog_height * exp(-above / sky->fog_height));
}

/// Its glow lingers for a while after it has set.
static sp_vec3 sun_as_seen(const sp_sky *sky)
{
    double afterglow = sp_clamp(1 + towards(sky->sun_direction).y / 0.2, 0, 1);
    double strength = fmin(pow(sky->sun_intensity * sky->exposure, 1 / 2.2), 1.25);
    return sp_vec3_scale(sp_color_channels(sky->sun_color), strength * afterglow);
}

static void describe_day(const sp_sky *sky, const sp_eye *eye, sky_uniforms *u)
{
    sp_store_vec3(u->world_from_screen[0], sp_vec3_scale(eye->axes.x, eye->slope.x));
    sp_store_vec3(u->world_from_screen[1], sp_vec3_scale(eye->axes.y, eye->slope.y));
    sp_store_vec3(u->world_from_screen[2], eye->axes.z);
    sp_store_vec4(u->zenith, sp_sky_color_as_seen(sky, sky->sky_color), -fog_overhead(sky, eye) / log(2));
    sp_store_vec3(u->horizon, sp_sky_color_as_seen(sky, sky->horizon_color));
    sp_store_vec3(u->to_sun, towards(sky->sun_direction));
    sp_store_vec3(u->sun, sun_as_seen(sky));
}

static void describe_clouds(const sp_sky *sky, const sp_eye *eye, sky_uniforms *u)
{
    // From a level that even the detail never reaches, to one that it never falls to.
    sp_store_vec4(u->cloud, sp_sky_color_as_seen(sky, sky->cloud_color),
                  sp_lerp(1.09, -0.21, pow(sky->cloud_cover, 0.8)));
    sp_vec3 to_sun = towards(sky->sun_direction);
    sp_vec3 light = to_sun.y > -0.2 ? to_sun : towards(sky->moon_direction);
    u->cloud_place[0] = (float)fmod((eye->position.x - wind_aloft * sky->drift.x) / noise_span, 1);
    u->cloud_place[1] = (float)fmod((eye->position.z - wind_aloft * sky->drift.y) / noise_span, 1);
    u->cloud_place[2] = (float)(0.012 * light.x);
    u->cloud_place[3] = (float)(0.012 * light.z);
}

/// By day the moon is lost in the sky.
static double moon_showing(const sp_sky *sky)
{
    double dusk = sp_clamp((0.15 - towards(sky->sun_direction).y) / 0.25, 0, 1);
    return sky->moon_intensity > 0 && towards(sky->moon_direction).y > -0.05 ? dusk : 0;
}

static void describe_night(const sp_sky *sky, const sp_eye *eye, sky_uniforms *u)
{
    sp_quat turn = sp_quat_inverse(sky->star_rotation);
    sp_vec3 bolt = sp_vec3_normalize(sky->lightning_direction);
    bolt.z += bolt.x == 0 && bolt.z == 0 ? 1e-3 : 0;
    sp_store_vec4(u->to_moon, towards(sky->moon_direction), moon_showing(sky));
    sp_store_vec4(u->star_turn, (sp_vec3){turn.x, turn.y, turn.z}, turn.w);
    sp_store_vec4(u->star_light, (sp_vec3){sky->stars, eye->pixel_size, sky->lightning}, 7 * bolt.x + 3 * bolt.z);
    sp_store_vec3(u->to_bolt, bolt);
}

static unsigned options_for(const sp_sky *sky)
{
    if (sky->lightning > 0) {
        return SP_WITH_CLOUDS | SP_WITH_NIGHT | SP_WITH_LIGHTNING;
    }
    if (sky->stars > 0 || moon_showing(sky) > 0) {
        return SP_WITH_CLOUDS | SP_WITH_NIGHT;
    }
    return sky->cloud_cover > 0 ? SP_WITH_CLOUDS : 0;
}

static void bind_noise(sp_sky_pass *pass, sp_painter *painter)
{
    if (!pass->noise.name) {
        sp_image image = sp_cloud_noise();
        sp_gpu_texture_init(&pass->noise, &image, false);
        sp_image_deinit(&image);
    }
    sp_gpu_texture_bind(&pass->noise, NOISE_UNIT);
    sp_gpu_samplers_bind(&painter->stock.samplers, SP_GPU_SMOOTH_REPEAT, painter->stock.filter, NOISE_UNIT);
}

void sp_sky_pass_draw(sp_sky_pass *pass, sp_painter *painter, const sp_sky *sky, const sp_eye *eye)
{
    sky_uniforms uniforms = {0};
    describe_day(sky, eye, &uniforms);
    describe_clouds(sky, eye, &uniforms);
    describe_night(sky, eye, &uniforms);
    sp_gpu_buffer_fill(&pass->uniforms, &uniforms, sizeof uniforms);
    sp_gpu_buffer_bind_uniforms(&pass->uniforms, SKY_BINDING);
    unsigned options = options_for(sky);
    if (options != 0) {
        bind_noise(pass, painter);
    }
    sp_painter_cover(painter, SP_SHADER_SKY, options);
}

void sp_sky_pass_deinit(sp_sky_pass *pass)
{
    sp_gpu_buffer_deinit(&pass->uniforms);
    sp_gpu_texture_deinit(&pass->noise);
}
