#include "scene/sky.h"

static bool check_direction(sp_vec3 direction, const char *name, sp_error *err)
{
    return sp_vec3_length(direction) > 1e-9 || sp_fail(err, SP_ERR_RANGE, "%s is zero; it must point somewhere", name);
}

static bool validate_sky(const void *object, sp_error *err)
{
    const sp_sky *sky = object;
    return check_direction(sky->sun_direction, "SunDirection", err) &&
           check_direction(sky->moon_direction, "MoonDirection", err) &&
           check_direction(sky->lightning_direction, "LightningDirection", err);
}

#define DIRECTION SP_RANGE(-1e6, 1e6)
#define SHARE SP_RANGE(0, 1)

static const sp_field sky_fields[] = {
    SP_FIELD(sp_sky, sky_color, "SkyColor", .doc = "The sky straight overhead."),
    SP_FIELD(sp_sky, horizon_color, "HorizonColor", .doc = "The sky at the horizon, and the fog."),
    SP_FIELD(sp_sky, sun_direction, "SunDirection", DIRECTION,
             .doc = "The way that sunlight travels; y is below 0 by day."),
    SP_FIELD(sp_sky, sun_color, "SunColor", .doc = "The colour of sunlight."),
    SP_FIELD(sp_sky, sun_intensity, "SunIntensity", .doc = "The sun's brightness; 0 puts it out.", SP_RANGE(0, 100)),
    SP_FIELD(sp_sky, moon_direction, "MoonDirection", DIRECTION,
             .doc = "The way that moonlight travels. The moon's phase follows from this and SunDirection."),
    SP_FIELD(sp_sky, moon_color, "MoonColor", .doc = "The colour of moonlight."),
    SP_FIELD(sp_sky, moon_intensity, "MoonIntensity", SP_RANGE(0, 100),
             .doc = "How brightly the moon lights the world once the sun has set; at 0 there is no moon."),
    SP_FIELD(sp_sky, ambient_intensity, "AmbientIntensity", .doc = "How much the sky itself lights the world.",
             SP_RANGE(0, 100)),
    SP_FIELD(sp_sky, stars, "Stars", .doc = "How brightly the stars show.", SHARE),
    SP_FIELD(sp_sky, star_rotation, "StarRotation", .doc = "How the stars are turned.", .flags = SP_FIELD_STATE),
    SP_FIELD(sp_sky, cloud_cover, "CloudCover", .doc = "The share of the sky that is cloud.", SHARE),
    SP_FIELD(sp_sky, cloud_color, "CloudColor", .doc = "The lit side of the clouds."),
    SP_FIELD(sp_sky, wind, "Wind", .unit = "m/s", SP_RANGE(-200, 200),
             .doc = "It carries clouds, rain and particles. A WindZone is what pushes bodies."),
    SP_FIELD(sp_sky, drift, "Drift", .unit = "m", .flags = SP_FIELD_STATE, SP_RANGE(-SP_DRIFT_PERIOD, SP_DRIFT_PERIOD),
             .doc = "How far the wind has carried the clouds."),
    SP_FIELD(sp_sky, fog_density, "FogDensity", .unit = "1/m", SP_RANGE(0, 10),
             .doc = "The share of light that each metre of air takes, at FogBase and below."),
    SP_FIELD(sp_sky, fog_base, "FogBase", .doc = "The level above which fog thins.", .unit = "m", SP_RANGE(-1e6, 1e6)),
    SP_FIELD(sp_sky, fog_height, "FogHeight", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "The rise over which fog thins to 37%. At 0 it is even, and does not hide the sky."),
    SP_FIELD(sp_sky, rain, "Rain", .doc = "How hard rain is seen to fall.", SHARE),
    SP_FIELD(sp_sky, wetness, "Wetness", .doc = "How wet surfaces look.", SHARE),
    SP_FIELD(sp_sky, lightning, "Lightning", .doc = "How bright a flash is now.", .flags = SP_FIELD_STATE, SHARE),
    SP_FIELD(sp_sky, lightning_direction, "LightningDirection", .flags = SP_FIELD_STATE, DIRECTION,
             .doc = "From the camera towards the top of its bolt."),
    SP_FIELD(sp_sky, night_lights, "NightLights", SHARE,
             .doc = "How far the lights that are marked OnlyAtNight, and headlights, have come on."),
    SP_FIELD(sp_sky, exposure, "Exposure", .doc = "Multiplies all light before it is shown.", SP_RANGE(0, 1000)),
    SP_FIELD(sp_sky, tone_maps, "ToneMapping",
             .doc = "Rolls bright light off gently; otherwise it is cut off at white."),
    SP_FIELD(sp_sky, bloom, "Bloom", .doc = "How much the light that tone mapping rolls off glows.", SP_RANGE(0, 10)),
    SP_FIELD(sp_sky, shadow_distance, "ShadowDistance", .doc = "How far from the camera shadows reach; 0 for none.",
             .unit = "m", SP_RANGE(0, 10000)),
};

static const sp_sky sky_defaults = {
    .sky_color = {0.29, 0.53, 0.87, 1},
    .horizon_color = {0.78, 0.86, 0.93, 1},
    .sun_direction = {-0.55, -0.72, -0.42},
    .sun_color = {1, 0.96, 0.88, 1},
    .sun_intensity = 1,
    .moon_direction = {0.5, -0.7, 0.5},
    .moon_color = {0.68, 0.78, 1, 1},
    .ambient_intensity = 1,
    .star_rotation = {0, 0, 0, 1},
    .cloud_color = {1, 1, 1, 1},
    .fog_density = 0.0015,
    .lightning_direction = {0, 0.4, 1},
    .exposure = 1,
    .tone_maps = true,
    .bloom = 1,
    .shadow_distance = 200,
};

const sp_resource sp_sky_resource = {
    .type = SP_TYPE(sp_sky, "skybox", sky_fields, .defaults = &sky_defaults, .validate = validate_sky,
                    .doc = "The sky, its light and its fog. While the weather is on, that sets all but FogBase, "
                           "Exposure, ToneMapping, Bloom and ShadowDistance."),
};
