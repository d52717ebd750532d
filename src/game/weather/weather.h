/// The clock and the weather, which together set the sky.
#pragma once

#include <sprawl/weather.h>

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "game/weather/heavens.h"

enum {
    SP_WEATHER_STATES = SP_WEATHER_SMOG + 1,
};

#define SP_FASTEST_CLOCK 1e5

/// In the order of sp_weather_state, ending in NULL.
extern const char *const sp_weather_names[];

/// A clear sky at one time of day.
typedef struct sp_palette {
    sp_color sky_color, horizon_color, cloud_color, sun_color;
    double sun_intensity, ambient_intensity;
} sp_palette;

typedef struct sp_weather {
    bool enabled;
    sp_weather_state state;
    double hour, speed;
    sp_date date;
    double latitude_deg;
    double change_hours, fade_seconds;
    double wind_heading_deg;
    double rain_pace, wet_grip;
    sp_palette sunrise, noon, sunset, night;

    bool is_overridden, has_begun;
    sp_weather_state override, announced;
    SP_ARRAY(double) shares; ///< How much of each state shows; empty until the first tick.
    double fade_rate;        ///< Of the present fade, in shares a second; 0 for the usual one.
    double hours_to_change;  ///< Below 0 until it has been drawn.
    double wetness;
    double flash_seconds; ///< Since the last lightning began; below 0 for one that is about to.
    uint64_t chance;      ///< A random stream's state.
} sp_weather;

/// The "weather" section of a scene.
extern const sp_resource sp_weather_resource;

typedef struct sp_weather_change {
    sp_weather_state state, previous;
} sp_weather_change;

typedef struct sp_lightning {
    sp_vec3 direction;
    double distance;
} sp_lightning;

extern const sp_type sp_weather_changed_event;
extern const sp_type sp_lightning_event;

/// A system, early in the tick: moves the clock and the weather on, and sets the sky and the conditions from them.
/// With no weather it only lets the wind carry the clouds. `tick` may be NULL between ticks.
void sp_weather_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_weather_functions[];
