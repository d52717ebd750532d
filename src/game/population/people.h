/// What this folder's files share. Use game/population/population.h.
#pragma once

#include "game/common/surroundings.h"
#include "game/population/outing.h"

/// A piece of sidewalk near the player.
typedef struct sp_pitch {
    sp_walk_spot spot;
    double total; ///< How many people it and those before it draw, in metres of ordinary sidewalk.
} sp_pitch;

/// No snapshot has any of this. It comes back from the hour, the section and the Resident components.
typedef struct sp_people {
    sp_world *world;
    sp_vec3 focus;     ///< That of its surroundings.
    sp_vec2 stage;     ///< A little way in front of that, where passers-by are best seen.
    sp_survey *survey; ///< While the census is being taken.
    bool has_census;
    sp_census census;
    int residents_asked;
    uint64_t seed;
    sp_bustle bustle;
    sp_random random;

    sp_outings outings;
    sp_walk_search search;
    int called;      ///< The last resident whose plan was looked at.
    int routes_left; ///< In this tick.
    int lifts;       ///< Under way.
    uint64_t steps;
    bool has_ticked;
    double hour, hours; ///< The last tick's; and how many have passed, jumps aside.

    SP_ARRAY(sp_pitch) pitches;
    double thickest_zone; ///< The largest factor on any of them.
    int wanted;
    sp_resident_list ready; ///< Walking records near the player, found in this tick.
} sp_people;

// people.c

/// The exterior's, with its census taken.
sp_people *sp_people_of(sp_world *world);

/// NULL before play.
const sp_people *sp_people_peek(const sp_world *world);

const sp_population *sp_population_of(const sp_world *world);
bool sp_list_has(const sp_resident_list *list, int resident);

/// Watched, or met.
bool sp_people_know(const sp_people *people, int resident);
void sp_people_meet(sp_people *people, int resident);

/// Lists the entity among the dead if it is a resident and has been killed. Returns whether it is dead.
bool sp_people_note_death(sp_world *world, sp_entity entity);

/// On the plan, from the player.
static inline double sp_people_distance(const sp_people *people, sp_vec3 point)
{
    return sp_vec2_distance(sp_on_plan(point), sp_on_plan(people->focus));
}

/// Drops every record, and every living entity that has not been kept.
void sp_people_clear(sp_people *people);

static inline const sp_address *sp_people_address(const sp_people *people, int address)
{
    return &people->census.addresses.items[address];
}

// journeys.c

/// A record for someone who has none: indoors, at an address.
sp_outing *sp_journey_open(sp_people *people, int resident, int address);

/// Sends someone who is indoors on their way. False, with nothing changed, if that is on foot and there is no route.
bool sp_journey_begin(sp_people *people, sp_outing *outing, int to, sp_trip_purpose purpose, bool may_ride);

/// Has them walk on from where they are.
void sp_journey_resume(sp_outing *outing);

/// They are indoors at `to`, and have no entity.
void sp_journey_end(sp_people *people, sp_outing *outing);

/// Sees to a record that has no entity. False if the plan accounts for them again.
bool sp_journey_tend(sp_people *people, sp_outing *outing, double dt);

// departures.c

/// Gives records to some of those whom the plan has on their way.
void sp_departures_call(sp_people *people);

/// A record for someone who was indoors near the player, about to step out; or NULL. They are on an errand, or
/// after a cut may be late for what their plan says.
sp_outing *sp_departures_find_errand(sp_people *people);

// lifts.c

/// Moves someone who rides, with or without a car of the traffic's.
void sp_lift_tend(sp_people *people, sp_outing *outing, double dt);
void sp_lifts_hear(sp_people *people, const sp_tick *tick);

// arrivals.c

/// An entity that looks like that resident, at their record's position. The record may be NULL for the nameless.
sp_entity sp_arrival_spawn(sp_people *people, sp_outing *outing, sp_vec3 position, sp_vec2 facing);

/// Makes an entity of a walking record, unless that would be seen, or there is no room.
bool sp_arrival_try(sp_people *people, sp_outing *outing);
bool sp_arrival_try_nameless(sp_people *people, sp_walk_spot spot);

// crowd.c

/// Works out how many people the street should have.
void sp_crowd_survey(sp_people *people);

/// Adds or takes away a few, or on a cut as many as it takes.
void sp_crowd_fill(sp_people *people);

// street.c

/// Gives records to Resident entities that have none, and sees to the nameless.
void sp_street_adopt(sp_people *people);

/// Sees to a record that has an entity. False if they are dead.
bool sp_street_tend(sp_people *people, sp_outing *outing, double dt);

/// Whether the population may steer and delete it: it is Ambient, and alive.
bool sp_street_is_ours(const sp_world *world, sp_entity entity);

/// An NPC who has nothing on their mind but where they are going.
bool sp_street_is_calm(const sp_world *world, sp_entity entity);
bool sp_street_is_seen(const sp_world *world, sp_vec3 feet);

// doorways.c

/// Where someone is out of sight behind the door.
sp_vec3 sp_doorway_inside(const sp_address *address);
void sp_doorway_begin(sp_world *world, sp_entity entity, sp_doorway doorway);
