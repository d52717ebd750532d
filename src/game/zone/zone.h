/// Named parts of the map, each with its own traffic and weather (docs/zones.md).
#pragma once

#include <sprawl/weather.h>
#include <sprawl/zone.h>

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "model/region/region.h"

typedef enum sp_zone_type {
    SP_ZONE_CITY,
    SP_ZONE_SUBURB,
    SP_ZONE_RURAL,
    SP_ZONE_DESERT,
    SP_ZONE_MOUNTAIN,
    SP_ZONE_WATER,
    SP_ZONE_AIRPORT,
    SP_ZONE_INTERIOR,
} sp_zone_type;

/// A state of the weather plus one, or none.
typedef enum sp_zone_weather {
    SP_ZONE_USUAL_WEATHER,
    SP_ZONE_LAST_WEATHER = SP_WEATHER_SMOG + 1,
} sp_zone_weather;

typedef struct sp_named_zone {
    char *name, *short_name;
    sp_zone_type type;
    sp_vec2 min, max;
    sp_color color;
    double traffic;
    sp_zone_weather weather;
} sp_named_zone;

extern const sp_component sp_named_zone_component;

/// Where the player is.
typedef struct sp_whereabouts {
    sp_id zone;
    double seconds; ///< Since they came into it.
    sp_zone_weather weather;
} sp_whereabouts;

/// The "zones" section of a scene, which holds only state. All of a game's worlds share it.
extern const sp_resource sp_whereabouts_resource;

static inline const sp_whereabouts *sp_whereabouts_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_whereabouts_resource);
}

/// Replaces `outline` with the zone's corners in the world.
void sp_zone_outline(const sp_world *world, sp_entity zone, sp_ring *outline);

/// Its MinimapColor, or else its type's, which may be clear.
sp_color sp_zone_color(const sp_named_zone *zone);

/// False unless the zone that the player is in, or was last in out of doors, has a weather of its own.
bool sp_zone_forces_weather(const sp_world *world, sp_weather_state *state);

typedef struct sp_zone_change {
    sp_id zone, previous;
    char *name;
} sp_zone_change;

extern const sp_type sp_zone_entered_event;

/// A system, before the weather and the traffic.
void sp_zones_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_zone_functions[];
