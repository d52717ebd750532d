// The weather system: the clock, changes of state, wet ground and lightning.
#include "game/weather/look.h"

#include "ecs/fields.h"
#include "game/common/conditions.h"

/// Real seconds for the ground to go from dry to soaked, and back.
static const double soaking_seconds = 12;
static const double drying_seconds = 90;

static const double flash_length = 0.45;

/// How likely each state is to follow another. Weather mostly moves by small steps, and is fine more often than not.
// clang-format off
static const int successors[SP_WEATHER_STATES][SP_WEATHER_STATES] = {
    //                        SUNNY CLEAR CLOUDY OVERCAST RAIN STORM FOG SMOG
    [SP_WEATHER_SUNNY]    = {0,    6,    3,     0,       0,   0,    0,  1},
    [SP_WEATHER_CLEAR]    = {5,    0,    3,     0,       0,   0,    1,  1},
    [SP_WEATHER_CLOUDY]   = {3,    2,    0,     4,       1,   0,    0,  0},
    [SP_WEATHER_OVERCAST] = {0,    0,    4,     0,       4,   1,    1,  0},
    [SP_WEATHER_RAIN]     = {0,    1,    4,     2,       0,   3,    0,  0},
    [SP_WEATHER_STORM]    = {0,    0,    3,     2,       5,   0,    0,  0},
    [SP_WEATHER_FOG]      = {1,    5,    2,     2,       0,   0,    0,  0},
    [SP_WEATHER_SMOG]     = {4,    4,    2,     0,       0,   0,    0,  0},
};
// clang-format on

static sp_weather_state draw_successor(sp_weather_state state, sp_random *chance)
{
    int total = 0;
    for (int next = 0; next < SP_WEATHER_STATES; next++) {
        total += successors[state][next];
    }
    int drawn = (int)sp_random_below(chance, (uint64_t)total);
    sp_weather_state next = 0;
    while (drawn >= successors[state][next]) {
        drawn -= successors[state][next++];
    }
    return next;
}

static void run_clock(sp_weather *weather, double hours, sp_random *chance)
{
    weather->hour += hours;
    while (hours > 0 && weather->hour >= 24) {
        weather->hour -= 24;
        weather->date = sp_date_after(weather->date);
    }
    if (weather->change_hours == 0) {
        weather->hours_to_change = -1;
    } else if (weather->hours_to_change < 0 || weather->hours_to_change > 1.5 * weather->change_hours) {
        weather->hours_to_change = weather->change_hours * sp_random_range(chance, 0.5, 1.5);
    } else if (weather->hours_to_change < hours) {
        weather->state = draw_successor(weather->state, chance);
        weather->hours_to_change = -1;
    } else {
        weather->hours_to_change -= hours;
    }
}

static void start_in(sp_weather *weather, sp_weather_state state)
{
    weather->shares.count = 0;
    sp_array_resize(&weather->shares, SP_WEATHER_STATES);
    weather->shares.items[state] = 1;
    weather->wetness = sp_weather_profile_of(weather).soaking;
    weather->fade_rate = 0;
}

/// The others give way in proportion, so that a fade that is cut short goes on from where it was.
static void fade_to(sp_weather *weather, sp_weather_state state, double dt)
{
    double rate = weather->fade_rate > 0 ? weather->fade_rate : 1 / fmax(weather->fade_seconds, 1e-9);
    double *shares = weather->shares.items;
    double others = 0;
    for (sp_weather_state other = 0; other <= SP_WEATHER_SMOG; other++) {
        others += other == state ? 0 : shares[other];
    }
    double left = fmin(others, 1) - rate * dt;
    left = left > 1e-9 ? left : 0;
    for (sp_weather_state other = 0; other <= SP_WEATHER_SMOG; other++) {
        shares[other] = other == state ? 1 - left : (left > 0 ? fmin(shares[other] * left / others, 1) : 0);
    }
    weather->fade_rate = left > 0 ? weather->fade_rate : 0;
}

static void follow_state(sp_world *world, sp_weather *weather, double dt)
{
    sp_weather_state wanted = sp_weather_get(world);
    if (weather->has_begun && wanted != weather->announced) {
        sp_event_emit(world, &sp_weather_changed_event, &(sp_weather_change){wanted, weather->announced});
    }
    weather->announced = wanted;
    weather->has_begun = true;
    if (weather->shares.count != SP_WEATHER_STATES) {
        start_in(weather, wanted);
    }
    if (dt > 0) { // Otherwise its rounding would change a dump by loading it.
        fade_to(weather, wanted, dt);
    }
}

/// A bright stroke, a gap, and a weaker one that dies away.
static double flash_at(double seconds)
{
    if (seconds >= flash_length) {
        return 0;
    }
    return seconds < 0.16 ? exp(-14 * seconds) : 0.75 * pow(1 - (seconds - 0.16) / (flash_length - 0.16), 2);
}

static void run_lightning(sp_world *world, sp_weather *weather, sp_sky *sky, double odds, double dt, sp_random *chance)
{
    bool strikes = weather->flash_seconds > 1 && odds > 0 && sp_random_unit(chance) < odds;
    if (dt > 0 && (strikes || weather->flash_seconds < 0)) {
        double distance = sp_random_range(chance, 400, 2500);
        double bearing = sp_random_range(chance, 0, 2 * SP_PI);
        sky->lightning_direction = sp_vec3_normalize((sp_vec3){distance * sin(bearing), 600, distance * cos(bearing)});
        sp_event_emit(world, &sp_lightning_event, &(sp_lightning){sky->lightning_direction, distance});
        weather->flash_seconds = 0;
    } else if (weather->flash_seconds >= 0) {
        weather->flash_seconds = fmin(weather->flash_seconds + dt, 60);
    }
    sky->lightning = weather->flash_seconds < 0 ? 0 : flash_at(weather->flash_seconds);
}

static sp_conditions run_weather(sp_world *world, sp_weather *weather, sp_sky *sky, double dt)
{
    sp_random chance =
        weather->chance ? (sp_random){weather->chance} : sp_random_stream(sp_simulation_of(world)->seed, "weather");
    if (dt > 0) {
        run_clock(weather, dt * weather->speed / 3600, &chance);
    }
    follow_state(world, weather, dt);
    sp_weather_profile profile = sp_weather_profile_of(weather);
    double seconds = profile.soaking > weather->wetness ? soaking_seconds : drying_seconds;
    weather->wetness = sp_clamp(sp_approach(weather->wetness, profile.soaking, dt / seconds), 0, 1);
    run_lightning(world, weather, sky, profile.strikes * dt, dt, &chance);
    weather->chance = chance.state;
    sp_weather_paint(weather, &profile, sky);
    double raining = weather->shares.items[SP_WEATHER_RAIN] + weather->shares.items[SP_WEATHER_STORM];
    return (sp_conditions){sp_lerp(1, weather->rain_pace, raining), sp_lerp(1, weather->wet_grip, weather->wetness)};
}

static bool is_on(const sp_world *world)
{
    sp_field_mask stated = sp_section_stated(world, &sp_weather_resource);
    const sp_weather *weather = sp_resource_get(world, &sp_weather_resource);
    const sp_type *type = &sp_weather_resource.type;
    return weather->enabled || (stated != 0 && !(stated & sp_field_bit(type, &type->fields[0])));
}

void sp_weather_update(sp_world *world, const sp_tick *tick)
{
    double dt = tick ? tick->dt : 0;
    sp_sky *sky = sp_resource_modify(world, &sp_sky_resource);
    sp_conditions *conditions = sp_resource_modify(world, &sp_conditions_resource);
    if (is_on(world)) {
        sp_weather *weather = sp_resource_modify(world, &sp_weather_resource);
        weather->enabled = true;
        *conditions = run_weather(world, weather, sky, dt);
    } else {
        *conditions = *(const sp_conditions *)sp_conditions_resource.type.defaults;
        sky->lightning = 0;
    }
    sky->drift.x = fmod(sky->drift.x + sky->wind.x * dt, SP_DRIFT_PERIOD);
    sky->drift.y = fmod(sky->drift.y + sky->wind.z * dt, SP_DRIFT_PERIOD);
}
