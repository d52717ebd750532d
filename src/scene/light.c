#include "scene/light.h"

static const sp_field point_light_fields[] = {
    SP_FIELD(sp_point_light, color, "Color", .doc = "The light's colour."),
    SP_FIELD(sp_point_light, intensity, "Intensity", .doc = "Its brightness; 1 is like the sun, close up.",
             SP_RANGE(0, 1e6)),
    SP_FIELD(sp_point_light, radius, "Radius", .doc = "Where it has faded to nothing.", .unit = "m", SP_RANGE(0, 1e5)),
};

static const sp_point_light point_light_defaults = {.color = {1, 1, 1, 1}, .intensity = 1, .radius = 10};

const sp_component sp_point_light_component = {
    .type = SP_TYPE(sp_point_light, "PointLight", point_light_fields, .defaults = &point_light_defaults,
                    .doc = "A lamp that shines in all directions. It casts no shadows."),
    .tracked = true,
};

static bool validate_sky(const void *object, sp_error *err)
{
    return sp_vec3_length(((const sp_sky *)object)->sun_direction) > 1e-9 ||
           sp_fail(err, SP_ERR_RANGE, "SunDirection is zero; it must point somewhere");
}

static const sp_field sky_fields[] = {
    SP_FIELD(sp_sky, sky_color, "SkyColor", .doc = "The sky straight overhead."),
    SP_FIELD(sp_sky, horizon_color, "HorizonColor", .doc = "The sky at the horizon, and the fog."),
    SP_FIELD(sp_sky, sun_direction, "SunDirection", .doc = "The way that sunlight travels; y is below 0 by day.",
             SP_RANGE(-1e6, 1e6)),
    SP_FIELD(sp_sky, sun_color, "SunColor", .doc = "The colour of sunlight."),
    SP_FIELD(sp_sky, sun_intensity, "SunIntensity", .doc = "The sun's brightness; 0 puts it out.", SP_RANGE(0, 100)),
    SP_FIELD(sp_sky, ambient_intensity, "AmbientIntensity", .doc = "How much the sky itself lights the world.",
             SP_RANGE(0, 100)),
    SP_FIELD(sp_sky, fog_density, "FogDensity", .doc = "The share of light that each metre of air takes.",
             .unit = "1/m", SP_RANGE(0, 10)),
    SP_FIELD(sp_sky, shadow_distance, "ShadowDistance", .doc = "How far from the camera shadows reach; 0 for none.",
             .unit = "m", SP_RANGE(0, 10000)),
};

static const sp_sky sky_defaults = {
    .sky_color = {0.29, 0.53, 0.87, 1},
    .horizon_color = {0.78, 0.86, 0.93, 1},
    .sun_direction = {-0.55, -0.72, -0.42},
    .sun_color = {1, 0.96, 0.88, 1},
    .sun_intensity = 1,
    .ambient_intensity = 1,
    .fog_density = 0.0015,
    .shadow_distance = 200,
};

const sp_resource sp_sky_resource = {
    .type = SP_TYPE(sp_sky, "skybox", sky_fields, .defaults = &sky_defaults, .validate = validate_sky,
                    .doc = "The sky, the sun and the fog."),
};
