// The life of a record: setting out, walking unseen, staying indoors, and being left to the plan again.
#include "game/population/people.h"

#include "game/population/person.h"

#define LEEWAY 1.15 // Of FarRadius, so that no one is dropped and taken up again at its edge.

/// A walk takes real time, and the clock does not. Once a stranger is this many hours late, the plan has its way.
#define MOST_LATE 1.0

#define SHORTEST_STAY 15.0 // s
#define LONGEST_STAY 35.0
#define SECONDS_BETWEEN_THOUGHTS 0.5

sp_outing *sp_journey_open(sp_people *people, int resident, int address)
{
    sp_outing *outing = sp_outings_add(&people->outings, resident);
    outing->from = outing->to = address;
    outing->position = sp_address_doorstep(sp_people_address(people, address));
    outing->pace = sp_person_pace(people->seed, resident);
    outing->stepped_at = sp_simulation_of(people->world)->seconds;
    outing->began_at = people->hours;
    return outing;
}

static bool find_route(sp_people *people, sp_outing *outing)
{
    people->routes_left--;
    return sp_outing_find_route(outing, &people->census, sp_walkways_of(people->world), &people->search);
}

bool sp_journey_begin(sp_people *people, sp_outing *outing, int to, sp_trip_purpose purpose, bool may_ride)
{
    int from = outing->to;
    bool rides = may_ride && sp_is_too_far_to_walk(outing->position, sp_people_address(people, to)->door);
    outing->from = from;
    outing->to = to;
    outing->is_at_door = !rides;
    if (!rides && !find_route(people, outing)) {
        outing->to = from;
        return false;
    }
    outing->state = rides ? SP_RESIDENT_RIDING : SP_RESIDENT_WALKING;
    outing->purpose = purpose;
    outing->began_at = people->hours;
    outing->wait = outing->clear = 0;
    outing->setbacks = 0;
    return true;
}

void sp_journey_resume(sp_outing *outing)
{
    outing->state = SP_RESIDENT_WALKING;
    outing->route_version = 0;
    outing->is_at_door = outing->has_arrived = outing->has_lift = false;
    outing->wait = outing->clear = 0;
}

void sp_journey_end(sp_people *people, sp_outing *outing)
{
    outing->state = SP_RESIDENT_INDOORS;
    outing->position = sp_address_doorstep(sp_people_address(people, outing->to));
    outing->wait = sp_random_range(&people->random, SHORTEST_STAY, LONGEST_STAY);
    outing->entity = 0;
    outing->has_lift = false;
    sp_array_deinit(&outing->route);
}

/// No car could appear before the player's eyes, so someone whose door is being watched sets off on foot.
static bool is_door_watched(const sp_people *people, const sp_outing *outing)
{
    return sp_people_distance(people, outing->position) < sp_population_of(people->world)->radius &&
           sp_street_is_seen(people->world, outing->position);
}

static bool tend_indoors(sp_people *people, sp_outing *outing, double dt)
{
    outing->wait -= dt;
    if (outing->wait > 0) {
        return true;
    }
    outing->wait = SECONDS_BETWEEN_THOUGHTS;
    sp_trip trip = sp_trip_at(&people->census, people->seed, outing->resident, people->hour);
    if (!sp_people_know(people, outing->resident)) {
        outing->wait = LONGEST_STAY;
        return trip.to == outing->to && trip.share < 1; // With a slow clock, they must not make the same trip again.
    }
    if (trip.to == outing->to) {
        outing->purpose = trip.purpose;
        return true;
    }
    return sp_journey_begin(people, outing, trip.to, trip.purpose, !is_door_watched(people, outing)) ||
           sp_journey_begin(people, outing, trip.to, trip.purpose, true);
}

static bool tend_walking(sp_people *people, sp_outing *outing, double distance)
{
    if (outing->has_arrived) {
        sp_journey_end(people, outing);
        return true;
    }
    if (outing->route_version != sp_walkways_of(people->world)->version + 1) {
        if (people->routes_left <= 0) {
            return true;
        }
        if (!find_route(people, outing)) {
            sp_journey_end(people, outing);
            return true;
        }
    }
    if (distance < sp_population_of(people->world)->radius) {
        sp_array_push(&people->ready, outing->resident);
    }
    return true;
}

bool sp_journey_tend(sp_people *people, sp_outing *outing, double dt)
{
    const sp_population *settings = sp_population_of(people->world);
    double distance = sp_people_distance(people, outing->position);
    if (!outing->has_lift && distance > LEEWAY * fmax(settings->far_radius, settings->radius)) {
        return false;
    }
    if (outing->state == SP_RESIDENT_INDOORS && !tend_indoors(people, outing, dt)) {
        return false;
    }
    if (outing->state == SP_RESIDENT_INDOORS) {
        return true;
    }
    if (!outing->has_lift && people->hours - outing->began_at > MOST_LATE &&
        !sp_people_know(people, outing->resident)) {
        return false;
    }
    if (outing->state == SP_RESIDENT_RIDING) {
        sp_lift_tend(people, outing, dt);
        return true;
    }
    return tend_walking(people, outing, distance);
}
