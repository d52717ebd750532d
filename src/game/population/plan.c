#include "game/population/plan.h"

#include "game/population/person.h"

#define LONGEST_TRIP 0.25 // h
#define TRIP_OVERHEAD 60  // s
#define DETOUR 1.35       // Streets against the straight line.
#define SHARE_WORKING_FAR 0.2

/// Loiterers and errands keep quiet hours fuller than departures alone would.
#define BUSTLE_POWER 0.6

enum {
    BUSTLE_SAMPLE = 8192,
};

static bool happens(sp_random *random, double share)
{
    return sp_random_unit(random) < share;
}

/// Most often near the middle.
static double around(sp_random *random, double hour, double spread)
{
    double first = sp_random_unit(random);
    return hour + spread * (first - sp_random_unit(random));
}

/// No sooner than the last journey must have ended.
static void add_step(sp_day *day, double hour, sp_trip_purpose purpose)
{
    double earliest = day->count > 0 ? day->steps[day->count - 1].hour + LONGEST_TRIP : 0;
    day->steps[day->count++] = (struct sp_day_step){fmax(hour, earliest), purpose};
}

static void add_visit(sp_day *day, double hour, sp_trip_purpose purpose, double hours, sp_trip_purpose next)
{
    add_step(day, hour, purpose);
    add_step(day, day->steps[day->count - 1].hour + hours, next);
}

static void add_evening(sp_day *day, sp_random *random)
{
    if (happens(random, 0.16)) {
        double hour = around(random, 19.9, 1.4);
        add_visit(day, hour, SP_TRIP_LEISURE, around(random, 2.4, 1.6), SP_TRIP_HOME);
    }
}

static void plan_office_hours(sp_day *day, sp_random *random)
{
    add_step(day, around(random, 7.9, 1.3), SP_TRIP_WORK);
    if (happens(random, 0.35)) {
        add_visit(day, around(random, 12.6, 1), SP_TRIP_LUNCH, 0.7, SP_TRIP_WORK);
    }
    double end = around(random, 17.35, 1.4);
    if (happens(random, 0.15)) {
        add_visit(day, end, SP_TRIP_SHOPPING, 0.6, SP_TRIP_HOME);
    } else {
        add_step(day, end, SP_TRIP_HOME);
    }
    add_evening(day, random);
}

static void plan_free_day(sp_day *day, sp_random *random)
{
    if (happens(random, 0.7)) {
        add_visit(day, around(random, 10.3, 1.9), SP_TRIP_SHOPPING, 0.8, SP_TRIP_HOME);
    }
    if (day->count == 0 || happens(random, 0.6)) {
        add_visit(day, around(random, 14.8, 1.6), SP_TRIP_LEISURE, 1.2, SP_TRIP_HOME);
    }
    add_evening(day, random);
}

static void plan_night_out(sp_day *day, sp_random *random)
{
    add_visit(day, around(random, 15, 2), SP_TRIP_SHOPPING, 0.8, SP_TRIP_HOME);
    add_step(day, around(random, 22.3, 1.2), SP_TRIP_LEISURE);
    add_step(day, around(random, 24.5, 1.2), SP_TRIP_LEISURE);
    add_step(day, around(random, 26.8, 2.4), SP_TRIP_HOME);
}

static void plan_shift(sp_day *day, sp_random *random)
{
    static const double starts[] = {5.9, 5.9, 5.9, 13.7, 13.7, 13.7, 21.7};
    double start = starts[sp_random_below(random, SP_COUNT(starts))];
    add_visit(day, around(random, start, 1), SP_TRIP_WORK, 8.3, SP_TRIP_HOME);
}

sp_day sp_day_of(uint64_t seed, int resident)
{
    sp_random random = sp_person_chance(seed, resident, SP_TRAIT_HOURS);
    double kind = sp_random_unit(&random);
    sp_day day = {.has_job = kind < 0.73};
    if (kind < 0.63) {
        plan_office_hours(&day, &random);
    } else if (day.has_job) {
        plan_shift(&day, &random);
    } else if (kind < 0.985) {
        plan_free_day(&day, &random);
    } else {
        plan_night_out(&day, &random);
    }
    return day;
}

/// The last step that has begun, and how many hours ago.
static int step_at(const sp_day *day, double hour, double *elapsed)
{
    double since_first = hour - day->steps[0].hour;
    double now = day->steps[0].hour + since_first - 24 * floor(since_first / 24);
    int step = 0;
    while (step + 1 < day->count && day->steps[step + 1].hour <= now) {
        step++;
    }
    *elapsed = now - day->steps[step].hour;
    return step;
}

static sp_vec3 door_of(const sp_census *census, int address)
{
    return census->addresses.items[address].door;
}

static int draw_workplace(const sp_census *census, uint64_t seed, int resident, int home)
{
    sp_random random = sp_person_chance(seed, resident, SP_TRAIT_WORKPLACE);
    double chance = sp_random_unit(&random);
    bool works_far = happens(&random, SHARE_WORKING_FAR);
    int near = works_far ? -1 : sp_census_draw_near(census, SP_USE_WORK, door_of(census, home), chance);
    return near >= 0 ? near : sp_census_draw(census, SP_USE_WORK, chance);
}

int sp_workplace_of(const sp_census *census, uint64_t seed, int resident)
{
    bool has_job = sp_day_of(seed, resident).has_job;
    return has_job ? draw_workplace(census, seed, resident, sp_census_home_of(census, resident)) : -1;
}

typedef struct planner {
    const sp_census *census;
    uint64_t seed;
    int resident, home;
    sp_day day;
} planner;

static int workplace_or_home(const planner *p)
{
    int workplace = draw_workplace(p->census, p->seed, p->resident, p->home);
    return workplace >= 0 ? workplace : p->home;
}

/// With no shop near, they call on a neighbour; and with no neighbour, they stay in.
static int destination_of(const planner *p, int step)
{
    sp_trip_purpose purpose = p->day.steps[step].purpose;
    if (purpose == SP_TRIP_HOME) {
        return p->home;
    }
    int base = purpose == SP_TRIP_WORK || purpose == SP_TRIP_LUNCH ? workplace_or_home(p) : p->home;
    if (purpose == SP_TRIP_WORK) {
        return base;
    }
    sp_random random = sp_person_chance(p->seed, p->resident, SP_TRAIT_HAUNTS + (unsigned)step);
    double chance = sp_random_unit(&random);
    int haunt = sp_census_draw_near(p->census, SP_USE_VISIT, door_of(p->census, base), chance);
    if (haunt < 0 && purpose != SP_TRIP_LUNCH) {
        haunt = sp_census_draw_near(p->census, SP_USE_HOME, door_of(p->census, base), chance);
    }
    return haunt >= 0 ? haunt : base;
}

bool sp_is_too_far_to_walk(sp_vec3 from, sp_vec3 to)
{
    return sp_vec3_distance(from, to) > SP_LONGEST_WALK;
}

sp_trip sp_trip_at(const sp_census *census, uint64_t seed, int resident, double hour)
{
    const planner p = {census, seed, resident, sp_census_home_of(census, resident), sp_day_of(seed, resident)};
    double elapsed = 0;
    int step = step_at(&p.day, hour, &elapsed);
    sp_trip trip = {
        .purpose = p.day.steps[step].purpose, .to = destination_of(&p, step), .share = 1, .hours_ago = elapsed};
    trip.from = step > 0 ? destination_of(&p, step - 1) : p.home;
    if (trip.to == p.home && (trip.purpose != SP_TRIP_WORK || sp_workplace_of(census, seed, resident) < 0)) {
        trip.purpose = SP_TRIP_HOME;
    }
    if (trip.from != trip.to) {
        sp_vec3 from = door_of(census, trip.from);
        sp_vec3 to = door_of(census, trip.to);
        trip.is_by_car = sp_is_too_far_to_walk(from, to);
        double speed = trip.is_by_car ? SP_RIDING_SPEED : sp_person_pace(seed, resident);
        double hours = (TRIP_OVERHEAD + DETOUR * sp_vec3_distance(from, to) / speed) / 3600;
        trip.share = fmin(elapsed / fmin(hours, LONGEST_TRIP), 1);
    }
    return trip;
}

bool sp_may_be_travelling(uint64_t seed, int resident, double hour)
{
    sp_day day = sp_day_of(seed, resident);
    double elapsed = 0;
    step_at(&day, hour, &elapsed);
    return elapsed < LONGEST_TRIP;
}

sp_vec3 sp_trip_position(const sp_census *census, const sp_trip *trip)
{
    sp_vec3 end = sp_address_doorstep(&census->addresses.items[trip->to]);
    sp_vec3 start = sp_address_doorstep(&census->addresses.items[trip->from]);
    return trip->share < 1 ? sp_vec3_lerp(start, end, trip->share) : end;
}

sp_bustle sp_bustle_measure(uint64_t seed)
{
    static const double spread[] = {1, 2, 2, 1}; // From the bin before a departure's.
    sp_bustle bustle = {0};
    double most = 0;
    for (int resident = 1; resident <= BUSTLE_SAMPLE; resident++) {
        sp_day day = sp_day_of(seed, resident);
        for (int step = 0; step < day.count; step++) {
            size_t first = (size_t)(day.steps[step].hour / 24 * SP_BUSTLE_BINS) + SP_BUSTLE_BINS - 1;
            for (size_t i = 0; i < SP_COUNT(spread); i++) {
                double *bin = &bustle.bins[(first + i) % SP_BUSTLE_BINS];
                *bin += spread[i];
                most = fmax(most, *bin);
            }
        }
    }
    for (int i = 0; i < SP_BUSTLE_BINS; i++) {
        bustle.bins[i] = pow(bustle.bins[i] / most, BUSTLE_POWER);
    }
    return bustle;
}

double sp_bustle_at(const sp_bustle *bustle, double hour)
{
    double place = sp_clamp(hour, 0, 24) / 24 * SP_BUSTLE_BINS + SP_BUSTLE_BINS - 0.5;
    int bin = (int)place;
    return sp_lerp(bustle->bins[bin % SP_BUSTLE_BINS], bustle->bins[(bin + 1) % SP_BUSTLE_BINS], place - bin);
}
