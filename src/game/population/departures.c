// Finding who is to be out: by calling the roll of plans, and by sending those who are indoors on errands.
#include "game/population/people.h"

/// Someone who has done less of a trip than this still comes out of the door.
#define FRESH_SHARE 0.3

#define SHORTEST_ERRAND 40.0 // m
#define LATEST_LATECOMER 1.0 // h
#define LATECOMER_MISS 50.0  // m

enum {
    TICKS_TO_CALL_ALL = 120,
    LEAST_CALLS = 64, ///< In a tick.
    MOST_CALLS = 6000,
    MOST_CALLS_ON_CUT = 200000,
    TICKS_BETWEEN_KNOWN = 10,
    ERRAND_TRIES = 24,
    ERRAND_CHOICES = 6,
};

/// A prime above any count, so that the roll reaches everyone, and skips about the town as it does.
#define CALLING_STRIDE INT64_C(2654435761)

static bool is_free(const sp_people *people, int resident)
{
    return !sp_outings_find(&people->outings, resident) &&
           !sp_list_has(&sp_population_of(people->world)->dead, resident);
}

static bool is_in_reach(const sp_people *people, const sp_trip *trip)
{
    const sp_population *settings = sp_population_of(people->world);
    return sp_people_distance(people, sp_trip_position(&people->census, trip)) <
           fmax(settings->far_radius, settings->radius);
}

static void join_trip(sp_people *people, int resident, const sp_trip *trip)
{
    sp_outing *outing = sp_journey_open(people, resident, trip->from);
    if (!sp_journey_begin(people, outing, trip->to, trip->purpose, true)) {
        outing->to = trip->to; // A record indoors saves looking for the route again.
        outing->purpose = trip->purpose;
        sp_journey_end(people, outing);
    } else if (outing->state == SP_RESIDENT_RIDING) {
        outing->position = sp_trip_position(&people->census, trip);
    } else if (trip->share > FRESH_SHARE || sp_surroundings_of(people->world)->has_cut) {
        double metres = trip->share * sp_outing_route_length(outing);
        sp_outing_walk(outing, &people->census, sp_walkways_of(people->world), metres);
    }
}

/// Those who are known have a record indoors too, so that they leave by the door, and on time.
static void call_known(sp_people *people, const sp_resident_list *known)
{
    SP_EACH (const int, resident, known) {
        if (*resident > people->census.residents || !is_free(people, *resident)) {
            continue;
        }
        sp_trip trip = sp_trip_at(&people->census, people->seed, *resident, people->hour);
        if (!is_in_reach(people, &trip)) {
            continue;
        }
        if (trip.share < 1) {
            join_trip(people, *resident, &trip);
        } else {
            sp_journey_open(people, *resident, trip.to)->purpose = trip.purpose;
        }
    }
}

static void call_stranger(sp_people *people, int resident)
{
    if (!sp_may_be_travelling(people->seed, resident, people->hour) || sp_outings_find(&people->outings, resident)) {
        return;
    }
    sp_trip trip = sp_trip_at(&people->census, people->seed, resident, people->hour);
    if (trip.share < 1 && is_in_reach(people, &trip) && is_free(people, resident)) {
        join_trip(people, resident, &trip);
    }
}

void sp_departures_call(sp_people *people)
{
    const sp_population *settings = sp_population_of(people->world);
    bool has_cut = sp_surroundings_of(people->world)->has_cut;
    if (has_cut || sp_simulation_of(people->world)->tick % TICKS_BETWEEN_KNOWN == 0) {
        call_known(people, &settings->watched);
        call_known(people, &settings->met);
    }
    int count = people->census.residents;
    double calls = has_cut ? MOST_CALLS_ON_CUT : sp_clamp((double)count / TICKS_TO_CALL_ALL, LEAST_CALLS, MOST_CALLS);
    for (int left = (int)fmin(calls, count); left > 0; left--) {
        if (people->routes_left <= 0 || people->outings.places.count >= (size_t)settings->most_walking) {
            return;
        }
        people->called = (int)((people->called + CALLING_STRIDE) % count);
        call_stranger(people, people->called + 1);
    }
}

/// Mostly a neighbour; but where no one lives, those who work there come from anywhere.
static int draw_resident(sp_people *people)
{
    sp_vec3 focus = sp_surroundings_of(people->world)->focus;
    bool is_local = sp_random_below(&people->random, 3) > 0;
    int neighbour = is_local ? sp_census_draw_neighbour(&people->census, focus, sp_random_unit(&people->random)) : 0;
    return neighbour > 0 ? neighbour : 1 + (int)sp_random_below(&people->random, (uint64_t)people->census.residents);
}

/// Of a few places, the one whose way passes nearest to the player; below 0 if none will do.
static int choose_errand(sp_people *people, sp_vec3 start)
{
    static const sp_use uses[] = {SP_USE_VISIT, SP_USE_WORK, SP_USE_HOME};
    sp_vec3 focus = sp_surroundings_of(people->world)->focus;
    int best = -1;
    double least = INFINITY;
    for (size_t i = 0; i < ERRAND_CHOICES; i++) {
        int address =
            sp_census_draw_near(&people->census, uses[i % SP_COUNT(uses)], focus, sp_random_unit(&people->random));
        if (address < 0) {
            continue;
        }
        sp_vec3 door = sp_people_address(people, address)->door;
        double miss = sp_vec2_distance_to_segment(sp_on_plan(start), sp_on_plan(door), people->stage);
        if (miss < least && sp_vec3_distance(start, door) > SHORTEST_ERRAND && !sp_is_too_far_to_walk(start, door)) {
            least = miss;
            best = address;
        }
    }
    return best;
}

/// Only after a cut, or the player might have just seen them arrive.
static bool may_run_late(const sp_people *people, const sp_trip *trip)
{
    sp_vec2 from = sp_on_plan(sp_people_address(people, trip->from)->door);
    sp_vec2 to = sp_on_plan(sp_people_address(people, trip->to)->door);
    return sp_surroundings_of(people->world)->has_cut && trip->hours_ago < LATEST_LATECOMER && !trip->is_by_car &&
           trip->from != trip->to && sp_vec2_distance_to_segment(from, to, people->stage) < LATECOMER_MISS;
}

/// Turns the last trip of someone who is indoors into one that passes the player. False if it cannot.
static bool find_cause(sp_people *people, sp_trip *trip, bool may_invent)
{
    if (may_run_late(people, trip)) {
        return true;
    }
    sp_vec3 door = sp_people_address(people, trip->to)->door;
    if (!may_invent || sp_people_distance(people, door) > sp_population_of(people->world)->radius) {
        return false;
    }
    *trip = (sp_trip){SP_TRIP_ERRAND, trip->to, choose_errand(people, door)};
    return trip->to >= 0;
}

sp_outing *sp_departures_find_errand(sp_people *people)
{
    int first_errand = sp_surroundings_of(people->world)->has_cut ? ERRAND_TRIES : 0; // Latecomers go first.
    for (int i = 0; i < first_errand + ERRAND_TRIES; i++) {
        int resident = draw_resident(people);
        sp_trip trip = sp_trip_at(&people->census, people->seed, resident, people->hour);
        if (trip.share < 1 || !find_cause(people, &trip, i >= first_errand) || !is_free(people, resident) ||
            sp_people_know(people, resident)) {
            continue;
        }
        sp_outing *outing = sp_journey_open(people, resident, trip.from);
        if (sp_journey_begin(people, outing, trip.to, trip.purpose, false)) {
            return outing;
        }
        sp_outings_remove(&people->outings, resident);
        break; // Routes are dear.
    }
    return NULL;
}
