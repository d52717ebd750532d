#include "render/daylight.h"

#include "render/color.h"

/// With the default sky, the sun and this light level ground to about its own colour.
static const double ambient_strength = 0.68;

/// The share of the light from above that comes back from the ground, which warms it.
static const sp_vec3 ground_bounce = {0.26, 0.22, 0.17};

/// How much more ambient light a wall gets for facing the sun's side of the sky, and for facing across it.
/// Without these, all walls in the shade would look the same.
static const double sunward_gain = 0.16;
static const double crosswise_gain = 0.12;

/// The sun fades out as it sinks this far, in sines, below the horizon.
static const double twilight = 0.05;

static const double least_shadow_distance = 0.5;

/// A sun that is fainter than this share of the sky's light casts shadows that nobody would see.
static const double least_contrast = 0.12;

/// What a whole flash of lightning adds to the sky's light.
static const sp_vec3 flash_light = {0.5, 0.54, 0.7};

static const double tone_knee = 0.8;
static const double no_knee = 1e9;

/// In metres; shaders/wet.glsl counts on it.
static const double ground_period = 256;

/// The sky's mean colour, paled: eyes discount most of its blue, and more of a sunset's red, which fills little of it.
static sp_vec3 light_from_above(const sp_sky *sky)
{
    double warmth = sp_clamp(2 * (sky->horizon_color.r - sky->horizon_color.b), 0, 1);
    sp_vec3 mean =
        sp_vec3_lerp(sp_color_to_linear(sky->sky_color), sp_color_to_linear(sky->horizon_color), 0.7 - 0.2 * warmth);
    double grey = sp_vec3_dot(mean, (sp_vec3){0.2126, 0.7152, 0.0722});
    return sp_vec3_scale(sp_vec3_lerp(mean, (sp_vec3){grey, grey, grey}, 0.25 + 0.2 * warmth), ambient_strength);
}

static double risen(double height)
{
    return sp_clamp(1 + height / twilight, 0, 1);
}

sp_daylight sp_daylight_of(const sp_sky *sky)
{
    sp_daylight daylight = {.sun = sp_basis_of(sp_quat_look(sky->sun_direction)), .exposure = sky->exposure};
    double height = daylight.sun.z.y;
    daylight.sun_light = sp_vec3_scale(sp_color_to_linear(sky->sun_color), sky->sun_intensity * risen(height));
    if (height < -twilight && sky->moon_intensity > 0) {
        daylight.sun = sp_basis_of(sp_quat_look(sky->moon_direction));
        double strength = sky->moon_intensity * risen(daylight.sun.z.y) * (1 - risen((height + twilight) / 2));
        daylight.sun_light = sp_vec3_scale(sp_color_to_linear(sky->moon_color), strength);
    }
    daylight.sky_light =
        sp_vec3_add_scaled(sp_vec3_scale(light_from_above(sky), sky->ambient_intensity), flash_light, sky->lightning);
    double faintest = least_contrast * sp_vec3_length(light_from_above(sky)) * sky->ambient_intensity;
    if (sp_vec3_length(daylight.sun_light) > faintest && sky->shadow_distance > 0) {
        daylight.shadow_distance = fmax(sky->shadow_distance, least_shadow_distance);
    }
    return daylight;
}

sp_vec3 sp_sky_color_as_seen(const sp_sky *sky, sp_color color)
{
    sp_vec3 flashed = sp_vec3_lerp(sp_color_channels(color), (sp_vec3){0.78, 0.8, 0.92}, 0.45 * sky->lightning);
    return sp_vec3_limit(sp_vec3_scale(flashed, pow(sky->exposure, 1 / 2.2)), 1);
}

static void describe_ambient(const sp_daylight *daylight, const sp_sky *sky, sp_frame_uniforms *uniforms)
{
    const sp_basis *sun = &daylight->sun;
    sp_vec3 above = daylight->sky_light;
    sp_vec3 lit_ground =
        sp_vec3_add_scaled(above, daylight->sun_light, fmax(sun->z.y, 0) * fmin(sky->ambient_intensity, 1.3));
    sp_vec3 below = sp_vec3_mul(lit_ground, ground_bounce);
    sp_vec3 base = sp_vec3_scale(sp_vec3_add(above, below), sky->exposure / 2);
    sp_vec3 upward = sp_vec3_scale(sp_vec3_sub(above, below), sky->exposure / 2);
    sp_vec3 sideways =
        sp_vec3_add_scaled(sp_vec3_scale(sp_vec3_cross(sun->x, SP_UP), sunward_gain), sun->x, crosswise_gain);
    const sp_vec3 axes[] = {sun->x, sun->y, sun->z};
    for (int i = 0; i < 3; i++) {
        sp_vec3 slope = sp_vec3_add_scaled(sp_vec3_scale(upward, axes[i].y), base, sp_vec3_dot(axes[i], sideways));
        sp_store_vec3(uniforms->ambient_slope[i], slope);
    }
    sp_store_vec3(uniforms->ambient_base, base);
    double sky_share = fmin(sky->ambient_intensity, 1);
    sp_vec3 horizon = sp_vec3_add_scaled(sp_vec3_scale(sp_color_to_linear(sky->horizon_color), sky_share), flash_light,
                                         sky->lightning);
    sp_vec3 overhead = sp_vec3_lerp(sp_vec3_scale(sp_color_to_linear(sky->sky_color), sky_share), above, 0.6);
    const sp_vec3 mirrored[] = {below, horizon, overhead};
    for (int i = 0; i < 3; i++) {
        sp_store_vec3(uniforms->mirrored[i], sp_vec3_scale(mirrored[i], sky->exposure));
    }
}

static void describe_air(const sp_sky *sky, const sp_eye *eye, sp_frame_uniforms *uniforms)
{
    double per_metre = sky->fog_height > 0 ? 1 / fmax(sky->fog_height, 1e-3) : 0;
    double height = (eye->position.y - sky->fog_base) * per_metre;
    sp_vec3 ground = {remainder(eye->position.x, ground_period), remainder(eye->position.z, ground_period), height};
    sp_store_vec4(uniforms->ground, ground, per_metre);
    sp_store_vec3(uniforms->air, (sp_vec3){fmax(height, 0), sky->tone_maps ? tone_knee : no_knee, sky->wetness});
    sp_store_vec4(uniforms->horizon_color, sp_sky_color_as_seen(sky, sky->horizon_color), -sky->fog_density / log(2));
}

void sp_daylight_describe(const sp_daylight *daylight, const sp_sky *sky, const sp_eye *eye,
                          sp_frame_uniforms *uniforms)
{
    const sp_basis *sun = &daylight->sun;
    sp_store_vec3(uniforms->sun_from_world[0], sp_basis_measure(sun, (sp_vec3){1, 0, 0}));
    sp_store_vec3(uniforms->sun_from_world[1], sp_basis_measure(sun, SP_UP));
    sp_store_vec3(uniforms->sun_from_world[2], sp_basis_measure(sun, (sp_vec3){0, 0, 1}));
    sp_store_vec4(uniforms->up, sp_basis_measure(sun, SP_UP), sky->exposure);
    sp_store_vec3(uniforms->sun_color, sp_vec3_scale(daylight->sun_light, sky->exposure));
    describe_air(sky, eye, uniforms);
    describe_ambient(daylight, sky, uniforms);
}
