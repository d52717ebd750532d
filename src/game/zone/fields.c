#include "game/zone/zone.h"

#include "scene/transform.h"

static const char *const type_names[] = {"CITY",  "SUBURB",  "RURAL",    "DESERT", "MOUNTAIN",
                                         "WATER", "AIRPORT", "INTERIOR", NULL};

static const char *const weather_names[] = {"NONE", "SUNNY", "CLEAR", "CLOUDY", "OVERCAST",
                                            "RAIN", "STORM", "FOG",   "SMOG",   NULL};

_Static_assert(SP_COUNT(weather_names) == SP_ZONE_LAST_WEATHER + 2, "each state of the weather needs a name here");

static const sp_field zone_fields[] = {
    SP_FIELD(sp_named_zone, name, "Name", .flags = SP_FIELD_MENDS,
             .doc = "Shown as the player enters. Empty for the tag."),
    SP_FIELD(sp_named_zone, short_name, "ShortName", .flags = SP_FIELD_MENDS,
             .doc = "Shown on the map where Name does not fit."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_named_zone, type, "Type", .names = type_names,
                .doc =
                    "Gives its usual colour on the map. An INTERIOR is not drawn there, and wins over any other zone."),
    SP_FIELD(sp_named_zone, min, "MinXZ", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT),
             .doc = "One corner, in the world. If the entity is a District, its Outline counts in their place."),
    SP_FIELD(sp_named_zone, max, "MaxXZ", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT),
             .doc = "The opposite corner."),
    SP_FIELD(sp_named_zone, color, "MinimapColor", .doc = "Laid over the map. With an alpha of 0, its Type's."),
    SP_FIELD(sp_named_zone, traffic, "TrafficDensityOverride", .doc = "Multiplies the number of cars in it.",
             SP_RANGE(0, 10)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_named_zone, weather, "WeatherOverride", .names = weather_names,
                .doc = "The weather while the player is in it."),
};

static const sp_named_zone zone_defaults = {.min = {-100, -100}, .max = {100, 100}, .traffic = 1};

const sp_component sp_named_zone_component = {
    .type = SP_TYPE(sp_named_zone, "NamedZone", zone_fields, .defaults = &zone_defaults,
                    .doc = "A named part of the map, of any height. Where zones overlap, the smallest counts."),
};

static const sp_field whereabouts_fields[] = {
    SP_FIELD(sp_whereabouts, zone, "Current", .flags = SP_FIELD_STATE | SP_FIELD_LOOSE, .doc = "The player's."),
    SP_FIELD(sp_whereabouts, seconds, "Time", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e12),
             .doc = "Since they came into it."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_whereabouts, weather, "Weather", .names = weather_names, .flags = SP_FIELD_STATE,
                .doc = "The WeatherOverride that holds."),
};

static const sp_whereabouts nowhere = {0};

const sp_resource sp_whereabouts_resource = {
    .type = SP_TYPE(sp_whereabouts, "zones", whereabouts_fields, .defaults = &nowhere,
                    .doc = "Which NamedZone the player is in."),
    .is_shared = true,
};

static const sp_field change_fields[] = {
    SP_FIELD(sp_zone_change, zone, "Zone", .doc = "The one that they are in now, if any."),
    SP_FIELD(sp_zone_change, previous, "Previous", .doc = "The one that they have left, if any."),
    SP_FIELD(sp_zone_change, name, "Name", .doc = "Of the first."),
};

const sp_type sp_zone_entered_event =
    SP_TYPE(sp_zone_change, "ZoneEntered", change_fields, .doc = "The player has crossed the border of a NamedZone.");

sp_color sp_zone_color(const sp_named_zone *zone)
{
    static const sp_color usual[] = {
        [SP_ZONE_CITY] = {0.55, 0.60, 0.72, 0.14},     [SP_ZONE_SUBURB] = {0.80, 0.68, 0.45, 0.14},
        [SP_ZONE_RURAL] = {0.35, 0.68, 0.32, 0.35},    [SP_ZONE_DESERT] = {0.90, 0.78, 0.50, 0.45},
        [SP_ZONE_MOUNTAIN] = {0.50, 0.42, 0.34, 0.40}, [SP_ZONE_WATER] = {0.25, 0.52, 0.80, 0.50},
        [SP_ZONE_AIRPORT] = {0.72, 0.72, 0.76, 0.35},  [SP_ZONE_INTERIOR] = {0},
    };
    return zone->color.a > 0 && zone->type != SP_ZONE_INTERIOR ? zone->color : usual[zone->type];
}
