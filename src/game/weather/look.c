#include "game/weather/look.h"

#include <string.h>

// clang-format off
static const sp_weather_profile profiles[SP_WEATHER_STATES] = {
    //                        sun   amb.  cloud murk  tint                fog     height rain soak  wind strikes gloom dark
    [SP_WEATHER_SUNNY]    = {1.1,  0.95, 0.14, 0,    {0.8, 0.85, 0.9},   0.0007, 90,    0,   0,    3,   0,      0},
    [SP_WEATHER_CLEAR]    = {0.74, 1.1,  0,    0.1,  {0.8, 0.87, 0.95},  0.0014, 70,    0,   0,    2,   0,      0},
    [SP_WEATHER_CLOUDY]   = {0.4,  1.3,  0.62, 0.35, {0.76, 0.8, 0.85},  0.0016, 70,    0,   0,    6,   0,      1},
    [SP_WEATHER_OVERCAST] = {0.07, 1.75, 0.95, 0.9,  {0.66, 0.69, 0.73}, 0.0026, 60,    0,   0,    5,   0,      3},
    [SP_WEATHER_RAIN]     = {0.04, 1.8,  1,    0.95, {0.54, 0.59, 0.65}, 0.006,  40,    0.4, 0.8,  6,   0,      6},
    [SP_WEATHER_STORM]    = {0,    2.2,  1,    1,    {0.33, 0.38, 0.45}, 0.012,  28,    1,   1,    16,  0.14,   6,    1},
    [SP_WEATHER_FOG]      = {0.12, 1.25, 0.7,  0.97, {0.77, 0.79, 0.81}, 0.042,  35,    0,   0.15, 0.5, 0,      6},
    [SP_WEATHER_SMOG]     = {0.62, 1.3,  0.08, 0.75, {0.84, 0.69, 0.46}, 0.008,  65,    0,   0,    1,   0,      1},
};
// clang-format on

enum {
    PROFILE_NUMBERS = sizeof(sp_weather_profile) / sizeof(double),
};

/// The sun's heights, in degrees, at which each palette holds by itself.
static const double night_height = -11;
static const double twilight_height = 2;
static const double day_height = 24;

sp_weather_profile sp_weather_profile_of(const sp_weather *weather)
{
    double sum[PROFILE_NUMBERS] = {0};
    for (size_t state = 0; state < weather->shares.count; state++) {
        double numbers[PROFILE_NUMBERS];
        memcpy(numbers, &profiles[state], sizeof numbers);
        for (size_t i = 0; i < PROFILE_NUMBERS; i++) {
            sum[i] += weather->shares.items[state] * numbers[i];
        }
    }
    sp_weather_profile mixed;
    memcpy(&mixed, sum, sizeof mixed);
    return mixed;
}

static double ramp(double value, double from, double to)
{
    double t = sp_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static double share(double value)
{
    return sp_clamp(value, 0, 1);
}

static sp_color mix_colors(sp_color from, sp_color to, double t)
{
    return (sp_color){share(sp_lerp(from.r, to.r, t)), share(sp_lerp(from.g, to.g, t)), share(sp_lerp(from.b, to.b, t)),
                      1};
}

static double brightness_of(sp_color color)
{
    return 0.3 * color.r + 0.55 * color.g + 0.15 * color.b;
}

static sp_palette mix_palettes(const sp_palette *from, const sp_palette *to, double t)
{
    sp_palette mixed = {
        mix_colors(from->sky_color, to->sky_color, t),      mix_colors(from->horizon_color, to->horizon_color, t),
        mix_colors(from->cloud_color, to->cloud_color, t),  mix_colors(from->sun_color, to->sun_color, t),
        sp_lerp(from->sun_intensity, to->sun_intensity, t),
    };
    // Ambient light is the sky's colour times its intensity, and it is their product that must change evenly.
    double ends[2] = {pow(brightness_of(from->horizon_color), 2.2), pow(brightness_of(to->horizon_color), 2.2)};
    double light = sp_lerp(ends[0] * from->ambient_intensity, ends[1] * to->ambient_intensity, t * t);
    double most = fmax(from->ambient_intensity, to->ambient_intensity);
    mixed.ambient_intensity = fmin(light / fmax(pow(brightness_of(mixed.horizon_color), 2.2), 1e-6), most);
    return mixed;
}

static sp_palette palette_at(const sp_weather *weather, const sp_heavens *heavens, double height)
{
    // Where the sun hardly sets, morning must turn into evening gradually, and not at the stroke of noon or midnight.
    sp_palette twilight = mix_palettes(&weather->sunset, &weather->sunrise, ramp(heavens->to_sun.x, -0.3, 0.3));
    if (height >= twilight_height) {
        return mix_palettes(&twilight, &weather->noon, ramp(height, twilight_height, day_height));
    }
    sp_palette dusk = mix_palettes(&weather->night, &twilight, ramp(height, night_height, twilight_height));
    dusk.sun_color = twilight.sun_color;
    dusk.sun_intensity = twilight.sun_intensity;
    return dusk;
}

/// The weather's tint, as dim as the hour makes it, and with a little of the hour's own colour.
static sp_color murk_at(const sp_weather *weather, const sp_weather_profile *profile, sp_color horizon)
{
    double daylight = brightness_of(horizon) / fmax(brightness_of(weather->noon.horizon_color), 0.05);
    double dimming = sp_lerp(0.1, 1, fmin(daylight, 1)); // A town's own lamps light the clouds a little.
    sp_color tint = {profile->tint[0] * dimming, profile->tint[1] * dimming, profile->tint[2] * dimming, 1};
    double level = brightness_of(tint) / fmax(brightness_of(horizon), 0.01);
    return mix_colors(tint, (sp_color){horizon.r * level, horizon.g * level, horizon.b * level, 1}, 0.3);
}

static void paint_colors(const sp_weather *weather, const sp_weather_profile *profile, const sp_palette *palette,
                         sp_sky *sky)
{
    sp_color murk = murk_at(weather, profile, palette->horizon_color);
    sp_color overhead = mix_colors((sp_color){0}, murk, 0.82);
    sky->horizon_color = mix_colors(palette->horizon_color, murk, profile->murk);
    sky->sky_color = mix_colors(palette->sky_color, overhead, profile->murk * profile->murk);
    sky->cloud_color = mix_colors(palette->cloud_color, murk, profile->murk * profile->murk);
    sp_color filtered = mix_colors((sp_color){0}, murk, 1 / fmax(fmax(murk.r, murk.b), 0.01));
    sky->sun_color = mix_colors(palette->sun_color, filtered, 0.6 * profile->murk);
    sky->moon_color = weather->night.sun_color;
}

void sp_weather_paint(const sp_weather *weather, const sp_weather_profile *profile, sp_sky *sky)
{
    sp_heavens heavens = sp_heavens_at(weather->date, weather->hour, weather->latitude_deg);
    double height = sp_degrees(asin(sp_clamp(heavens.to_sun.y, -1, 1)));
    sp_palette palette = palette_at(weather, &heavens, height);
    paint_colors(weather, profile, &palette, sky);
    sky->sun_direction = sp_vec3_scale(heavens.to_sun, -1);
    sky->moon_direction = sp_vec3_scale(heavens.to_moon, -1);
    sky->star_rotation = heavens.star_rotation;
    sky->sun_intensity = palette.sun_intensity * profile->sun;
    sky->moon_intensity = weather->night.sun_intensity * profile->sun * sp_lerp(0.15, 1, heavens.moon_lit);
    sky->ambient_intensity = fmin(palette.ambient_intensity * sp_lerp(1, profile->ambient, ramp(height, -9, 2)), 100);
    sky->stars = share(ramp(height, -4, -13) * (1 - profile->murk));
    sky->cloud_cover = share(profile->cloud_cover);
    sky->wind =
        sp_quat_rotate(sp_quat_from_axis(SP_UP, sp_radians(weather->wind_heading_deg)), (sp_vec3){0, 0, profile->wind});
    sky->fog_density = profile->fog_density;
    sky->fog_height = profile->fog_height;
    sky->rain = share(profile->rain);
    sky->wetness = weather->wetness;
    sky->night_lights = fmax(ramp(height - profile->gloom, 3, -1), ramp(profile->darkness, 0.8, 1));
}
