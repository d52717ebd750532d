/// The weather and the time of day. Each call that sets something also turns the weather on.
#pragma once

#include <sprawl/entity.h>

typedef enum sp_weather_state {
    SP_WEATHER_SUNNY = 0,
    SP_WEATHER_CLEAR = 1,
    SP_WEATHER_CLOUDY = 2,
    SP_WEATHER_OVERCAST = 3,
    SP_WEATHER_RAIN = 4,
    SP_WEATHER_STORM = 5,
    SP_WEATHER_FOG = 6,
    SP_WEATHER_SMOG = 7,
} sp_weather_state;

/// Fades to a state over that many real seconds. With 0 it is there at once, with its wet or dry roads.
SP_API bool sp_weather_set(sp_world *world, sp_weather_state state, double seconds, sp_error *err);

/// The state that it is in, or is fading to.
SP_API sp_weather_state sp_weather_get(const sp_world *world);

/// Shows a state whatever the weather does meanwhile, until it is cleared: for a district or a mission.
SP_API bool sp_weather_set_override(sp_world *world, sp_weather_state state, double seconds, sp_error *err);
SP_API bool sp_weather_clear_override(sp_world *world, double seconds, sp_error *err);

/// By the sun, from 0 to 24. Any other hour wraps round, and the date stays.
SP_API bool sp_weather_set_hour(sp_world *world, double hour, sp_error *err);
SP_API double sp_weather_get_hour(const sp_world *world);

/// How many times as fast as real time the clock runs; 0 stops it.
SP_API bool sp_weather_set_speed(sp_world *world, double speed, sp_error *err);

/// A flash of lightning in the next tick, in any weather.
SP_API void sp_weather_strike(sp_world *world);
