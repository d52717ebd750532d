// The calls of sprawl/weather.h, in C and for scripts.
#include "game/weather/weather.h"

#include "ecs/worlds.h"
#include "game/zone/zone.h"
#include "reflect/set.h"

static bool check_number(double value, double low, double high, const char *what, sp_error *err)
{
    return (value >= low && value <= high) ||
           sp_fail(err, SP_ERR_RANGE, "%s is %g; it must be from %g to %g", what, value, low, high);
}

static sp_weather *switch_on(sp_world *world)
{
    sp_weather *weather = sp_resource_modify(sp_worlds_exterior(world), &sp_weather_resource);
    weather->enabled = true;
    sp_weather_update(sp_worlds_exterior(world), NULL); // So that there is something to fade from.
    return weather;
}

/// NULL if the state or the time is out of range.
static sp_weather *begin_fade(sp_world *world, sp_weather_state state, double seconds, sp_error *err)
{
    if (!check_number(state, 0, SP_WEATHER_STATES - 1, "the state", err) ||
        !check_number(seconds, 0, 1e6, "the time", err)) {
        return NULL;
    }
    sp_weather *weather = switch_on(world);
    weather->fade_rate = 1 / fmax(seconds, 1e-6);
    if (seconds == 0) {
        weather->shares.count = 0;
    }
    return weather;
}

bool sp_weather_set(sp_world *world, sp_weather_state state, double seconds, sp_error *err)
{
    sp_weather *weather = begin_fade(world, state, seconds, err);
    if (weather) {
        weather->state = state;
        weather->hours_to_change = -1;
        sp_weather_update(sp_worlds_exterior(world), NULL);
    }
    return weather != NULL;
}

static bool override(sp_world *world, bool is_overridden, sp_weather_state state, double seconds, sp_error *err)
{
    sp_weather *weather = begin_fade(world, state, seconds, err);
    if (weather) {
        weather->is_overridden = is_overridden;
        weather->override = state;
        sp_weather_update(sp_worlds_exterior(world), NULL);
    }
    return weather != NULL;
}

bool sp_weather_set_override(sp_world *world, sp_weather_state state, double seconds, sp_error *err)
{
    return override(world, true, state, seconds, err);
}

bool sp_weather_clear_override(sp_world *world, double seconds, sp_error *err)
{
    return override(world, false, SP_WEATHER_SUNNY, seconds, err);
}

sp_weather_state sp_weather_get(const sp_world *world)
{
    const sp_weather *weather = sp_resource_get(sp_worlds_exterior(world), &sp_weather_resource);
    sp_weather_state state = weather->state;
    sp_zone_forces_weather(world, &state);
    return weather->is_overridden ? weather->override : state;
}

bool sp_weather_set_hour(sp_world *world, double hour, sp_error *err)
{
    if (!check_number(hour, -1e9, 1e9, "the hour", err)) {
        return false;
    }
    switch_on(world)->hour = hour - 24 * floor(hour / 24);
    sp_weather_update(sp_worlds_exterior(world), NULL);
    return true;
}

double sp_weather_get_hour(const sp_world *world)
{
    return ((const sp_weather *)sp_resource_get(sp_worlds_exterior(world), &sp_weather_resource))->hour;
}

bool sp_weather_set_speed(sp_world *world, double speed, sp_error *err)
{
    if (!check_number(speed, 0, SP_FASTEST_CLOCK, "the speed", err)) {
        return false;
    }
    switch_on(world)->speed = speed;
    return true;
}

void sp_weather_strike(sp_world *world)
{
    switch_on(world)->flash_seconds = -1;
}

typedef bool state_setter(sp_world *world, sp_weather_state state, double seconds, sp_error *err);

static void set_by_name(sp_call *call, const sp_slot *in, state_setter *set)
{
    const sp_type *type = &sp_weather_changed_event;
    sp_weather_change change = {0};
    sp_value name = sp_value_text(in[0].text);
    if (sp_field_set(type, &change, &type->fields[0], &name, &(sp_place){.key = "the state"}, call->err)) {
        set(call->world, change.state, in[1].number, call->err);
    }
}

// clang-format off
#define SECONDS {"seconds", SP_SLOT_NUMBER, .optional = true}
// clang-format on

SP_FUNCTION(set, set_by_name(call, in, sp_weather_set), .name = "Weather.Set",
            .doc = "Fades to SUNNY, CLEAR, CLOUDY, OVERCAST, RAIN, STORM, FOG or SMOG; with no seconds, at once.",
            .params = {{"state", SP_SLOT_TEXT}, SECONDS}, .cost = 50);

SP_FUNCTION(get, out[0].text = sp_weather_names[sp_weather_get(call->world)], .name = "Weather.Get",
            .doc = "The state that shows, or is being faded to.", .results = {{"state", SP_SLOT_TEXT}});

SP_FUNCTION(set_override, set_by_name(call, in, sp_weather_set_override), .name = "Weather.SetOverride",
            .doc = "Shows a state, whatever the weather does meanwhile, until it is cleared.",
            .params = {{"state", SP_SLOT_TEXT}, SECONDS}, .cost = 50);

SP_FUNCTION(clear_override, sp_weather_clear_override(call->world, in[0].number, call->err),
            .name = "Weather.ClearOverride", .doc = "Fades back to the weather's own state.", .params = {SECONDS},
            .cost = 50);

SP_FUNCTION(set_hour, sp_weather_set_hour(call->world, in[0].number, call->err), .name = "Weather.SetHour",
            .doc = "Sets the clock; 18.5 is half past six in the evening.", .params = {{"hour", SP_SLOT_NUMBER}},
            .cost = 50);

SP_FUNCTION(get_hour, out[0].number = sp_weather_get_hour(call->world), .name = "Weather.GetHour",
            .doc = "The time of day, from 0 to 24.", .results = {{"hour", SP_SLOT_NUMBER}});

SP_FUNCTION(set_speed, sp_weather_set_speed(call->world, in[0].number, call->err), .name = "Weather.SetSpeed",
            .doc = "How many times as fast as real time the clock runs; 0 stops it.",
            .params = {{"speed", SP_SLOT_NUMBER}}, .cost = 50);

SP_FUNCTION(strike, sp_weather_strike(call->world), .name = "Weather.Strike",
            .doc = "A flash of lightning in the next tick, in any weather.", .cost = 50);

const sp_function *const sp_weather_functions[] = {
    &set, &get, &set_override, &clear_override, &set_hour, &get_hour, &set_speed, &strike, NULL,
};
