/// What each weather is like, and the sky that it gives at each time of day. Private to this folder.
#pragma once

#include "game/weather/weather.h"
#include "scene/sky.h"

/// All of its members blend as numbers.
typedef struct sp_weather_profile {
    double sun, ambient; ///< Multiply the palette's.
    double cloud_cover;
    double murk;    ///< How far the sky goes from the palette's colours to the tint.
    double tint[3]; ///< In full daylight.
    double fog_density, fog_height;
    double rain, soaking; ///< How hard it falls, and how wet it makes the ground.
    double wind;          ///< m/s
    double strikes;       ///< Of lightning, a second.
    double gloom;         ///< How many degrees lower the sun seems, to whoever switches on the lights.
    double darkness;      ///< At 1 they are on, however high it is.
} sp_weather_profile;

/// The mixture of states that shows now.
sp_weather_profile sp_weather_profile_of(const sp_weather *weather);

/// Sets all that the weather owns but the lightning and the drift.
void sp_weather_paint(const sp_weather *weather, const sp_weather_profile *profile, sp_sky *sky);
