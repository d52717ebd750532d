/// A resident's day, and where it has them at any hour. Nothing here is stored.
#pragma once

#include "game/population/census.h"
#include "game/population/population.h"

/// Anyone who has further to go, as the crow flies, goes by car.
#define SP_LONGEST_WALK 400.0
#define SP_RIDING_SPEED 10.0 ///< m/s, likewise.

enum {
    SP_MAX_DAY_STEPS = 8,
    SP_BUSTLE_BINS = 96,
};

/// Hours of departure. They rise, and may pass 24, but all lie within a day of the first. The last step leads home.
typedef struct sp_day {
    struct sp_day_step {
        double hour;
        sp_trip_purpose purpose;
    } steps[SP_MAX_DAY_STEPS];
    int count;
    bool has_job;
} sp_day;

sp_day sp_day_of(uint64_t seed, int resident);

/// Below 0 for someone with no job, or in a town with no workplaces.
int sp_workplace_of(const sp_census *census, uint64_t seed, int resident);

/// The last journey that someone has begun.
typedef struct sp_trip {
    sp_trip_purpose purpose;
    int from, to;     ///< Addresses.
    double share;     ///< How much of it is done; 1 once they are there.
    double hours_ago; ///< When it began.
    bool is_by_car;
} sp_trip;

sp_trip sp_trip_at(const sp_census *census, uint64_t seed, int resident, double hour);

/// Far quicker than that, and false only if it would find them indoors.
bool sp_may_be_travelling(uint64_t seed, int resident, double hour);

/// On the straight line between its doors.
sp_vec3 sp_trip_position(const sp_census *census, const sp_trip *trip);

bool sp_is_too_far_to_walk(sp_vec3 from, sp_vec3 to);

/// How busy the streets are through the day, from 0 to 1, by the departures in a sample of plans.
typedef struct sp_bustle {
    double bins[SP_BUSTLE_BINS];
} sp_bustle;

sp_bustle sp_bustle_measure(uint64_t seed);
double sp_bustle_at(const sp_bustle *bustle, double hour);
