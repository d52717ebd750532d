// Those who go by car. Near the player they ask the traffic for one, and elsewhere they go as the crow flies.
#include "game/population/people.h"

#include <sprawl/vehicle.h>

#include "game/common/lift.h"
#include "game/common/seat.h"
#include "game/traffic/traffic.h"
#include "scene/node.h"

#define SECONDS_BETWEEN_REQUESTS 4.0
#define SECONDS_BETWEEN_PLEAS 0.5 // The same, for someone who is known.
#define SHORTEST_LIFT 60.0        // m

enum {
    MOST_LIFTS = 16,
};

static sp_vec3 goal_of(const sp_people *people, const sp_outing *outing)
{
    return sp_address_doorstep(sp_people_address(people, outing->to));
}

static void ask(sp_people *people, sp_outing *outing)
{
    bool is_near = sp_people_distance(people, outing->position) < sp_traffic_radius(people->world);
    if (is_near && outing->clear > SHORTEST_LIFT &&
        (people->lifts < MOST_LIFTS || sp_people_know(people, outing->resident))) {
        sp_event_emit(people->world, &sp_lift_request_event,
                      &(sp_lift){outing->resident, outing->position, goal_of(people, outing)});
        outing->clear = 0;
        outing->has_lift = true;
        outing->wait = SECONDS_BETWEEN_REQUESTS;
        people->lifts++;
    }
}

/// Only beside a driver, or they would take the wheel.
static void seat(sp_people *people, sp_outing *outing, sp_entity car)
{
    sp_world *world = people->world;
    if (sp_entity_is_null(sp_seat_occupant(world, car, SP_DRIVER_SEAT)) ||
        !sp_entity_is_null(sp_seat_occupant(world, car, SP_DRIVER_SEAT + 1))) {
        return;
    }
    sp_entity entity = sp_arrival_spawn(people, outing, outing->position, (sp_vec2){0, 1});
    if (!sp_vehicle_enter(world, car, entity)) {
        sp_world_delete_entity(world, entity);
        outing->entity = 0;
    }
}

static void ride_on(sp_people *people, sp_outing *outing, double metres)
{
    if (outing->clear <= metres) {
        sp_outing_aim(outing, goal_of(people, outing));
    }
    if (outing->clear <= metres) {
        sp_journey_end(people, outing);
        return;
    }
    outing->position = sp_vec3_add_scaled(outing->position, outing->heading, metres);
    outing->clear -= metres;
    if (outing->clear <= SHORTEST_LIFT && sp_people_know(people, outing->resident)) {
        sp_journey_resume(outing); // With no car to be seen in, they can at least be seen to walk to the door.
    } else if (outing->wait <= 0) {
        ask(people, outing);
    }
}

void sp_lift_tend(sp_people *people, sp_outing *outing, double dt)
{
    outing->wait -= dt;
    sp_entity car = SP_NO_ENTITY;
    if (outing->has_lift && sp_traffic_find_rider(people->world, outing->resident, &outing->position, &car)) {
        if (outing->entity == 0 && !sp_entity_is_null(car)) {
            seat(people, outing, car);
        }
        outing->wait = SECONDS_BETWEEN_REQUESTS;
        return;
    }
    if (outing->has_lift) {
        outing->has_lift = outing->wait > 0; // The answer may be on its way; or the traffic may have been turned off.
        return;
    }
    ride_on(people, outing, SP_RIDING_SPEED * dt);
}

static int count_lifts(const sp_people *people)
{
    int lifts = 0;
    for (size_t i = 0; i < SP_OUTING_SHIFTS; i++) {
        SP_EACH (const sp_outing, outing, &people->outings.shifts[i]) {
            lifts += outing->has_lift;
        }
    }
    return lifts;
}

void sp_lifts_hear(sp_people *people, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(people->world, &sp_lift_ended_event, tick->events);
    for (const sp_lift *lift; (lift = sp_event_next(&reader)) != NULL;) {
        sp_outing *outing = sp_outings_find(&people->outings, lift->rider);
        if (!outing || !outing->has_lift) {
            continue;
        }
        outing->has_lift = false;
        outing->position = lift->outcome == SP_LIFT_REFUSED ? outing->position : lift->from;
        outing->wait = sp_people_know(people, lift->rider) ? SECONDS_BETWEEN_PLEAS : outing->wait;
        people->lifts--;
        if (lift->outcome == SP_LIFT_ARRIVED || lift->outcome == SP_LIFT_STRANDED) {
            sp_journey_resume(outing);
            outing->began_at = people->hours;
        }
    }
    if (people->lifts > 0 && sp_simulation_of(people->world)->tick % SP_TICKS_PER_SECOND == 0) {
        people->lifts = count_lifts(people); // A rider's record may have gone first.
    }
}
