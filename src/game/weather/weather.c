#include "game/weather/weather.h"

const char *const sp_weather_names[] = {"SUNNY", "CLEAR", "CLOUDY", "OVERCAST", "RAIN", "STORM", "FOG", "SMOG", NULL};

static bool check_date(const void *object, sp_error *err)
{
    const sp_date *date = object;
    int days = sp_days_in_month(date->year, date->month);
    return date->day <= days || sp_fail(err, SP_ERR_RANGE, "Day is %d, but that month has %d", date->day, days);
}

static const sp_field date_fields[] = {
    SP_FIELD(sp_date, year, "Year", .doc = "It decides the moon's phase.", SP_RANGE(1, 9999)),
    SP_FIELD(sp_date, month, "Month", .doc = "1 is January.", SP_RANGE(1, 12)),
    SP_FIELD(sp_date, day, "Day", .doc = "Of the month.", SP_RANGE(1, 31)),
};

/// A spring day, with a moon that is nearly full.
#define USUAL_DATE .year = 2025, .month = 4, .day = 11

static const sp_date date_defaults = {USUAL_DATE};

static const sp_type date_type =
    SP_TYPE(sp_date, "Date", date_fields, .defaults = &date_defaults, .validate = check_date, .doc = "A day.");

static const sp_field palette_fields[] = {
    SP_FIELD(sp_palette, sky_color, "SkyColor", .doc = "The sky overhead."),
    SP_FIELD(sp_palette, horizon_color, "HorizonColor", .doc = "The horizon and the haze."),
    SP_FIELD(sp_palette, cloud_color, "CloudColor", .doc = "The lit side of clouds."),
    SP_FIELD(sp_palette, sun_color, "SunColor", .doc = "Sunlight; at night, the light of a full moon."),
    SP_FIELD(sp_palette, sun_intensity, "SunIntensity", .doc = "Its brightness.", SP_RANGE(0, 50)),
    SP_FIELD(sp_palette, ambient_intensity, "AmbientIntensity", .doc = "The sky's own light.", SP_RANGE(0, 50)),
};

static const sp_type palette_type =
    SP_TYPE(sp_palette, "Palette", palette_fields, .doc = "A clear sky at one time of day.");

#define PALETTE(member, name, when)                                                                                    \
    SP_FIELD_AS(SP_KIND_STRUCT, sp_weather, member, name, .type = &palette_type, .doc = (when))

static const sp_field share_item = {.kind = SP_KIND_NUMBER, .size = sizeof(double), SP_RANGE(0, 1)};

static const sp_field weather_fields[] = {
    SP_FIELD(sp_weather, enabled, "Enabled",
             .doc = "Whether the weather sets the sky. Unless it is stated, stating any other field turns it on."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_weather, state, "State", .names = sp_weather_names,
                .doc = "The weather that it is, or is fading to."),
    SP_FIELD(sp_weather, hour, "Hour", .doc = "The time of day; the sun is highest at 12.", SP_RANGE(0, 24)),
    SP_FIELD(sp_weather, speed, "Speed", .doc = "How many times as fast as real time the clock runs.",
             SP_RANGE(0, SP_FASTEST_CLOCK)),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_weather, date, "Date", .type = &date_type, .doc = "It moves on at midnight."),
    SP_FIELD(sp_weather, latitude_deg, "Latitude", .unit = "degrees", SP_RANGE(-90, 90),
             .doc = "How far north of the equator the scene is. North is -Z."),
    SP_FIELD(sp_weather, change_hours, "ChangeHours", .unit = "h", SP_RANGE(0, 1e4),
             .doc = "How long a state lasts on average, by the clock, before it changes by itself; 0 for ever."),
    SP_FIELD(sp_weather, fade_seconds, "FadeTime", .unit = "s", SP_RANGE(0, 1e6),
             .doc = "How long such a change takes, in real time."),
    SP_FIELD(sp_weather, wind_heading_deg, "WindHeading", .unit = "degrees", SP_RANGE(-360, 360),
             .doc = "Which way the wind blows, as a yaw: 0 is towards +Z."),
    SP_FIELD(sp_weather, rain_pace, "RainSpeedFactor", SP_RANGE(0.05, 1),
             .doc = "What rain and storms multiply the player's speed on foot by."),
    SP_FIELD(sp_weather, wet_grip, "WetGripFactor", SP_RANGE(0, 1),
             .doc = "What a road that a storm has soaked multiplies tyres' grip by; rain goes most of the way."),
    PALETTE(sunrise, "Sunrise", "The light as the sun comes up."),
    PALETTE(noon, "Noon", "The light while the sun is high."),
    PALETTE(sunset, "Sunset", "The light as it goes down."),
    PALETTE(night, "Night", "The light once it is well below the horizon."),
    SP_FIELD(sp_weather, is_overridden, "IsOverridden", .flags = SP_FIELD_STATE, .doc = "Override shows, not State."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_weather, override, "Override", .names = sp_weather_names, .flags = SP_FIELD_STATE,
                .doc = "What Weather.SetOverride last asked for."),
    SP_FIELD(sp_weather, has_begun, "HasBegun", .flags = SP_FIELD_STATE, .doc = "True once it has set the sky."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_weather, announced, "Announced", .names = sp_weather_names, .flags = SP_FIELD_STATE,
                .doc = "The state that WeatherChanged last told of."),
    SP_LIST_FIELD(sp_weather, shares, "Shares", .item = &share_item, .max_count = SP_WEATHER_STATES,
                  .flags = SP_FIELD_STATE, .doc = "How much of each state shows now."),
    SP_FIELD(sp_weather, fade_rate, "FadeRate", .flags = SP_FIELD_STATE, .unit = "1/s", SP_RANGE(0, 1e9),
             .doc = "How fast the present fade goes; 0 follows FadeTime."),
    SP_FIELD(sp_weather, hours_to_change, "HoursToChange", .flags = SP_FIELD_STATE, .unit = "h", SP_RANGE(-1, 1e5),
             .doc = "Until it next changes by itself; below 0 if that has yet to be drawn."),
    SP_FIELD(sp_weather, wetness, "Wetness", .flags = SP_FIELD_STATE, SP_RANGE(0, 1), .doc = "How wet the ground is."),
    SP_FIELD(sp_weather, flash_seconds, "FlashTime", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(-1, 60),
             .doc = "Since the last lightning, up to a minute."),
    SP_FIELD_AS(SP_KIND_BITS, sp_weather, chance, "Chance", .flags = SP_FIELD_STATE, .doc = "Its random numbers."),
};

static const sp_weather weather_defaults = {
    .state = SP_WEATHER_SUNNY,
    .hour = 10,
    .speed = 30,
    .date = {USUAL_DATE},
    .latitude_deg = 34,
    .change_hours = 4,
    .fade_seconds = 30,
    .wind_heading_deg = 70,
    .rain_pace = 0.85,
    .wet_grip = 0.55,
    .sunrise = {{0.36, 0.5, 0.78, 1}, {0.99, 0.78, 0.62, 1}, {1, 0.82, 0.74, 1}, {1, 0.76, 0.52, 1}, 1, 1.1},
    .noon = {{0.27, 0.54, 0.88, 1}, {0.8, 0.88, 0.94, 1}, {1, 1, 1, 1}, {1, 0.95, 0.85, 1}, 1, 1.15},
    .sunset = {{0.29, 0.35, 0.64, 1}, {0.99, 0.6, 0.4, 1}, {1, 0.62, 0.52, 1}, {1, 0.6, 0.32, 1}, 1.15, 1.25},
    .night = {{0.03, 0.05, 0.13, 1}, {0.11, 0.14, 0.24, 1}, {0.17, 0.2, 0.29, 1}, {0.66, 0.77, 1, 1}, 0.13, 6.5},
    .hours_to_change = -1,
    .flash_seconds = 60,
};

const sp_resource sp_weather_resource = {
    .type = SP_TYPE(sp_weather, "weather", weather_fields, .defaults = &weather_defaults,
                    .doc = "The clock and the weather, which then set the skybox."),
};

static const sp_field change_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_weather_change, state, "State", .names = sp_weather_names, .doc = "What is coming."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_weather_change, previous, "Previous", .names = sp_weather_names,
                .doc = "What is going."),
};

const sp_type sp_weather_changed_event =
    SP_TYPE(sp_weather_change, "WeatherChanged", change_fields, .doc = "The weather has begun to change.");

static const sp_field lightning_fields[] = {
    SP_FIELD(sp_lightning, direction, "Direction", .doc = "From the camera towards the top of the bolt."),
    SP_FIELD(sp_lightning, distance, "Distance", .doc = "How far away it is, for its thunder.", .unit = "m"),
};

const sp_type sp_lightning_event = SP_TYPE(sp_lightning, "Lightning", lightning_fields, .doc = "Lightning has struck.");
