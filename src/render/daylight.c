#include "render/daylight.h"

#include "render/color.h"

/// With the default sky, these light level ground in the sun to about its own colour.
static const double sun_strength = 1.0;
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

sp_daylight sp_daylight_of(const sp_sky *sky)
{
    sp_daylight daylight = {.sun = sp_basis_of(sp_quat_look(sky->sun_direction))};
    double risen = sp_clamp(1 + daylight.sun.z.y / twilight, 0, 1);
    daylight.sun_light = sp_vec3_scale(sp_color_to_linear(sky->sun_color), sun_strength * sky->sun_intensity * risen);
    if (sp_vec3_length(daylight.sun_light) > 0 && sky->shadow_distance > 0) {
        daylight.shadow_distance = fmax(sky->shadow_distance, least_shadow_distance);
    }
    return daylight;
}

sp_vec3 sp_sky_color_as_seen(const sp_sky *sky, sp_color color)
{
    sp_vec3 flashed = sp_vec3_lerp(sp_color_channels(color), (sp_vec3){0.78, 0.8, 0.92}, 0.45 * sky->lightning);
    return sp_vec3_limit(sp_vec3_scale(flashed, pow(sky->exposure, 1 / 2.2)), 1);
}

/// The sky's mean colour, paled: eyes discount most of its blue.
static sp_vec3 light_from_above(const sp_sky *sky)
{
    sp_vec3 mean = sp_vec3_lerp(sp_color_to_linear(sky->sky_color), sp_color_to_linear(sky->horizon_color), 0.7);
    double grey = sp_vec3_dot(mean, (sp_vec3){0.2126, 0.7152, 0.0722});
    return sp_vec3_scale(sp_vec3_lerp(mean, (sp_vec3){grey, grey, grey}, 0.25), ambient_strength);
}

static void describe_ambient(const sp_daylight *daylight, const sp_sky *sky, sp_frame_uniforms *uniforms)
{
    const sp_basis *sun = &daylight->sun;
    sp_vec3 above = light_from_above(sky);
    sp_vec3 below = sp_vec3_mul(sp_vec3_add_scaled(above, daylight->sun_light, fmax(sun->z.y, 0)), ground_bounce);
    sp_vec3 base = sp_vec3_scale(sp_vec3_add(above, below), sky->ambient_intensity / 2);
    sp_vec3 upward = sp_vec3_scale(sp_vec3_sub(above, below), sky->ambient_intensity / 2);
    sp_vec3 sideways =
        sp_vec3_add_scaled(sp_vec3_scale(sp_vec3_cross(sun->x, SP_UP), sunward_gain), sun->x, crosswise_gain);
    const sp_vec3 axes[] = {sun->x, sun->y, sun->z};
    for (int i = 0; i < 3; i++) {
        sp_vec3 slope = sp_vec3_add_scaled(sp_vec3_scale(upward, axes[i].y), base, sp_vec3_dot(axes[i], sideways));
        sp_store_vec3(uniforms->ambient_slope[i], slope);
    }
    sp_store_vec3(uniforms->ambient_base, base);
    sp_vec3 horizon = sp_color_to_linear(sky->horizon_color);
    sp_vec3 overhead = sp_vec3_lerp(sp_color_to_linear(sky->sky_color), above, 0.6);
    const sp_vec3 mirrored[] = {below, horizon, overhead};
    for (int i = 0; i < 3; i++) {
        sp_store_vec3(uniforms->mirrored[i], sp_vec3_scale(mirrored[i], sky->ambient_intensity));
    }
}

void sp_daylight_describe(const sp_daylight *daylight, const sp_sky *sky, const sp_eye *eye,
                          sp_frame_uniforms *uniforms)
{
    const sp_basis *sun = &daylight->sun;
    sp_store_vec3(uniforms->sun_from_world[0], sp_basis_measure(sun, (sp_vec3){1, 0, 0}));
    sp_store_vec3(uniforms->sun_from_world[1], sp_basis_measure(sun, SP_UP));
    sp_store_vec3(uniforms->sun_from_world[2], sp_basis_measure(sun, (sp_vec3){0, 0, 1}));
    sp_store_vec3(uniforms->sun_from_screen[0], sp_basis_measure(sun, sp_vec3_scale(eye->axes.x, eye->slope.x)));
    sp_store_vec3(uniforms->sun_from_screen[1], sp_basis_measure(sun, sp_vec3_scale(eye->axes.y, eye->slope.y)));
    sp_store_vec3(uniforms->sun_from_screen[2], sp_basis_measure(sun, eye->axes.z));
    sp_store_vec3(uniforms->up, sp_basis_measure(sun, SP_UP));
    sp_store_vec3(uniforms->sun_color, daylight->sun_light);
    sp_store_vec3(uniforms->sky_color, sp_color_channels(sky->sky_color));
    sp_store_vec4(uniforms->horizon_color, sp_sky_color_as_seen(sky, sky->horizon_color), -sky->fog_density / log(2));
    describe_ambient(daylight, sky, uniforms);
}
