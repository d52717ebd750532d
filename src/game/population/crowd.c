// Keeping the street near the player as full as the settings, the hour and the place say.
#include "game/population/people.h"

#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/density.h"
#include "game/common/heading.h"
#include "game/common/seat.h"
#include "scene/node.h"
#include "scene/transform.h"

#define PITCH_LENGTH 8.0 // m

/// At the height of the rush, where the buildings have room for DOWNTOWN_ROOM people to a hectare.
#define PEOPLE_A_METRE 0.06
#define DOWNTOWN_ROOM 500.0
#define QUIETEST_PLACE 0.2
#define NAMELESS_PLACE 0.6

#define STAGE_RADIUS 12.0 // m
#define WINGS_RADIUS 40.0
#define SHARE_IN_WINGS 0.08

#define LONGEST_HOLD 30.0     // s
#define LEAST_TO_DISMISS 15.0 // m from the player.

enum {
    TRIES_A_TICK = 4,
    TRIES_EACH_ON_CUT = 20,
    NEARLY_FULL = 4, ///< Short of no more than this many, the street is topped up slowly, and often from doors.
};

static void add_pitches(sp_people *people, uint32_t number, double *total)
{
    const sp_walkway *way = &sp_walkways_of(people->world)->ways.items[number];
    double length = sp_line_length(&way->line);
    double radius = sp_population_of(people->world)->radius;
    int pieces = (int)fmin(ceil(length / PITCH_LENGTH), 1e5);
    for (int i = 0; !way->is_crossing && i < pieces; i++) {
        double along = (i + 0.5) * length / pieces;
        sp_vec3 point = sp_line_point(&way->line, along);
        if (sp_people_distance(people, point) < radius) {
            double zone = sp_density_at(people->world, point, 0).pedestrians;
            people->thickest_zone = fmax(people->thickest_zone, zone);
            *total += zone * length / pieces;
            sp_array_push(&people->pitches, (sp_pitch){{number, along}, *total});
        }
    }
}

static double liveliness(const sp_people *people, sp_vec3 focus, double radius)
{
    if (people->census.residents == 0) {
        return NAMELESS_PLACE;
    }
    double reach = fmax(radius, 100);
    double hectares = SP_PI * reach * reach / 1e4;
    double room = sp_census_room_within(&people->census, focus, reach) / hectares;
    return sp_clamp(sqrt(room / DOWNTOWN_ROOM), QUIETEST_PLACE, 1);
}

void sp_crowd_survey(sp_people *people)
{
    const sp_population *settings = sp_population_of(people->world);
    sp_vec3 focus = sp_surroundings_of(people->world)->focus;
    sp_numbers ways = {0};
    sp_grid_find(&sp_walkways_of(people->world)->way_grid, sp_patch_around(sp_on_plan(focus), settings->radius), &ways);
    double metres = 0;
    people->pitches.count = 0;
    people->thickest_zone = 0;
    SP_EACH (const uint32_t, way, &ways) {
        add_pitches(people, *way, &metres);
    }
    sp_array_deinit(&ways);
    double wanted = metres * PEOPLE_A_METRE * settings->density * liveliness(people, focus, settings->radius) *
                    sp_bustle_at(&people->bustle, people->hour);
    people->wanted = (int)fmin(round(wanted), settings->most_alive);
}

typedef struct headcount {
    int near, all;
} headcount;

static bool is_passer_by(const sp_world *world, sp_entity entity)
{
    return sp_street_is_ours(world, entity) && !sp_has(world, entity, &sp_seated_component);
}

/// After a cut, those who were left behind are about to go.
static headcount count_heads(const sp_people *people)
{
    const sp_world *world = people->world;
    headcount count = {0};
    for (sp_query q = SP_QUERY(world, &sp_resident_component, &sp_ambient_component); sp_query_next(&q);) {
        double distance = sp_people_distance(people, sp_transform_world_position(world, q.entity));
        if (is_passer_by(world, q.entity)) {
            bool is_near = distance < ((const sp_ambient *)q.items[1])->reach;
            count.near += is_near;
            count.all += is_near || !sp_surroundings_of(world)->has_cut;
        }
    }
    return count;
}

static bool is_walking_off(const sp_people *people, sp_entity entity)
{
    sp_pose pose = sp_transform_world_pose(people->world, entity);
    return sp_vec3_dot(sp_heading_forward(sp_heading_of(pose.rotation)), sp_vec3_sub(pose.position, people->focus)) > 0;
}

/// The furthest stranger who would not be missed.
static bool dismiss_one(sp_people *people, double beyond, bool spares_those_coming)
{
    sp_world *world = people->world;
    sp_entity furthest = SP_NO_ENTITY;
    for (sp_query q = SP_QUERY(world, &sp_resident_component); sp_query_next(&q);) {
        sp_vec3 feet = sp_transform_world_position(world, q.entity);
        double distance = sp_people_distance(people, feet);
        if (distance > beyond && (!spares_those_coming || is_walking_off(people, q.entity)) &&
            is_passer_by(world, q.entity) && sp_street_is_calm(world, q.entity) &&
            !sp_people_know(people, ((const sp_resident *)q.items[0])->number) && !sp_street_is_seen(world, feet)) {
            beyond = distance;
            furthest = q.entity;
        }
    }
    sp_world_delete_entity(world, furthest);
    return !sp_entity_is_null(furthest);
}

static bool happens(sp_people *people, double share)
{
    return sp_random_unit(&people->random) < share;
}

static sp_nearest nearest_to_stage(const sp_people *people, const sp_outing *outing)
{
    return sp_outing_nearest_ahead(outing, sp_walkways_of(people->world), people->stage);
}

/// By the zones; and the few who can be entities are best spent on those who will pass in front of the player.
static bool is_welcome(sp_people *people, const sp_outing *outing)
{
    if (sp_people_distance(people, outing->position) > sp_population_of(people->world)->radius) {
        return false;
    }
    double zone = sp_density_at(people->world, outing->position, 0).pedestrians / people->thickest_zone;
    double remoteness = sp_ease_between(nearest_to_stage(people, outing).distance, STAGE_RADIUS, WINGS_RADIUS);
    return happens(people, zone * sp_lerp(1, SHARE_IN_WINGS, remoteness));
}

static bool try_commuter(sp_people *people)
{
    if (people->ready.count == 0) {
        return false;
    }
    int *drawn = &people->ready.items[sp_random_below(&people->random, people->ready.count)];
    sp_outing *outing = sp_outings_find(&people->outings, *drawn);
    *drawn = people->ready.items[--people->ready.count];
    return outing && outing->entity == 0 && is_welcome(people, outing) && sp_arrival_try(people, outing);
}

static bool try_errand(sp_people *people, bool is_from_door)
{
    sp_outing *outing = sp_departures_find_errand(people);
    if (!outing) {
        return false;
    }
    if (!is_from_door) {
        double lead = sp_surroundings_of(people->world)->has_cut ? sp_random_range(&people->random, -30, 60)
                                                                 : sp_random_range(&people->random, 10, 70);
        double metres = fmax(nearest_to_stage(people, outing).along - lead, sp_random_range(&people->random, 3, 15));
        sp_outing_walk(outing, &people->census, sp_walkways_of(people->world), metres);
    }
    if (is_welcome(people, outing) && sp_arrival_try(people, outing)) {
        return true;
    }
    sp_outings_remove(&people->outings, outing->resident);
    return false;
}

static bool try_nameless(sp_people *people)
{
    if (people->pitches.count == 0) {
        return false;
    }
    const sp_pitch *pitch = people->pitches.items;
    double depth = sp_random_unit(&people->random) * pitch[people->pitches.count - 1].total;
    while (pitch->total < depth) {
        pitch++;
    }
    return sp_arrival_try_nameless(people, pitch->spot);
}

static bool try_anyone(sp_people *people, bool is_from_door)
{
    if (people->census.residents == 0) {
        return try_nameless(people);
    }
    return is_from_door ? try_errand(people, true) : try_commuter(people) || try_errand(people, false);
}

/// Until the doorstep is clear, they take no step. Otherwise they would leave unseen.
static void hold_at_door(const sp_people *people, sp_outing *outing)
{
    double now = sp_simulation_of(people->world)->seconds;
    if (outing->is_at_door && outing->wait < LONGEST_HOLD) {
        outing->wait += now - outing->stepped_at;
        outing->stepped_at = now;
    }
}

static void admit_known(sp_people *people)
{
    SP_EACH (const int, resident, &people->ready) {
        sp_outing *outing = sp_people_know(people, *resident) ? sp_outings_find(&people->outings, *resident) : NULL;
        if (outing && outing->entity == 0 && !sp_arrival_try(people, outing)) {
            hold_at_door(people, outing);
        }
    }
}

static void fill_at_once(sp_people *people, int missing)
{
    while (missing < 0 && dismiss_one(people, 0, false)) {
        missing++;
    }
    for (int tries = missing * TRIES_EACH_ON_CUT; tries > 0 && missing > 0; tries--) {
        missing -= try_anyone(people, false);
    }
}

static void add_one(sp_people *people, int missing)
{
    bool is_nearly_full = missing <= NEARLY_FULL;
    if (!happens(people, is_nearly_full ? 0.08 : 0.6)) {
        return;
    }
    bool is_from_door = happens(people, is_nearly_full ? 0.45 : 0.1);
    for (int tries = TRIES_A_TICK; tries > 0 && !try_anyone(people, is_from_door);) {
        tries--;
    }
}

void sp_crowd_fill(sp_people *people)
{
    const sp_population *settings = sp_population_of(people->world);
    admit_known(people);
    headcount count = count_heads(people);
    int missing = (int)fmin(people->wanted - count.near, settings->most_alive - count.all);
    if (sp_surroundings_of(people->world)->has_cut) {
        fill_at_once(people, missing);
    } else if (missing > 0) {
        add_one(people, missing);
    } else if (-missing > people->wanted / 8 && happens(people, 0.1)) {
        dismiss_one(people, LEAST_TO_DISMISS, false);
    } else if (happens(people, 0.05)) {
        dismiss_one(people, WINGS_RADIUS, true); // That makes room for someone who will be seen.
    }
}
