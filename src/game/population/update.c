// A tick of the population.
#include "game/population/people.h"

#include "ecs/worlds.h"

#define STAGE_AHEAD 22.0 // m

enum {
    TICKS_BETWEEN_SURVEYS = 30,
    LEAST_ROUTES_A_TICK = 6,
    RECORDS_FOR_EACH_ROUTE = 1500, ///< So that a walk of 25 s or more can be replaced as it ends.
    MOST_ROUTES_ON_CUT = 600,
    CHUNK_SIZE = 1024,
};

/// After a jump, whoever was on their way has long been somewhere else.
static void follow_clock(sp_people *people, double hour)
{
    double passed = people->has_ticked ? remainder(hour - people->hour, 24) : 0;
    if (fabs(passed) > SP_LEAST_HOUR_JUMP) {
        sp_people_clear(people);
    } else {
        people->hours += fabs(passed);
    }
    people->hour = hour;
    people->has_ticked = true;
}

typedef struct stride {
    const sp_people *people;
    const sp_walkways *walkways;
    sp_outing *outings;
    double now;
} stride;

static bool is_stepped(const sp_outing *outing, const sp_walkways *walkways)
{
    return outing->state == SP_RESIDENT_WALKING && outing->entity == 0 &&
           outing->route_version == walkways->version + 1;
}

static void walk_chunk(void *context, size_t first, size_t end)
{
    const stride *s = context;
    for (sp_outing *outing = s->outings + first; outing < s->outings + end; outing++) {
        if (is_stepped(outing, s->walkways) && s->now > outing->stepped_at) {
            sp_outing_walk(outing, &s->people->census, s->walkways, outing->pace * (s->now - outing->stepped_at));
        }
    }
}

static void walk_shift(sp_people *people, sp_outing_shift *shift, const sp_tick *tick)
{
    stride s = {people, sp_walkways_of(people->world), shift->items, sp_simulation_of(people->world)->seconds};
    sp_jobs_for(tick->jobs, shift->count, CHUNK_SIZE, walk_chunk, &s);
    SP_EACH (sp_outing, outing, shift) {
        people->steps += is_stepped(outing, s.walkways);
        outing->stepped_at = s.now;
    }
}

static void tend_shift(sp_people *people, sp_outing_shift *shift)
{
    double now = sp_simulation_of(people->world)->seconds;
    for (size_t i = 0; i < shift->count;) {
        sp_outing *outing = &shift->items[i];
        double dt = now - outing->stepped_at;
        if (outing->entity != 0 ? sp_street_tend(people, outing, dt) : sp_journey_tend(people, outing, dt)) {
            i++;
        } else {
            sp_outings_remove(&people->outings, outing->resident);
        }
    }
}

/// A record is offered to the street before it takes a step, so that it can still come out of its door.
static void run_shifts(sp_people *people, size_t first, size_t end, const sp_tick *tick)
{
    people->ready.count = 0;
    for (size_t i = first; i < end; i++) {
        tend_shift(people, &people->outings.shifts[i]);
    }
    sp_crowd_fill(people);
    for (size_t i = first; i < end; i++) {
        walk_shift(people, &people->outings.shifts[i], tick);
    }
}

static void run(sp_people *people, const sp_tick *tick)
{
    const sp_surroundings *around = sp_surroundings_of(people->world);
    int ticks = sp_simulation_of(people->world)->tick;
    size_t shift = (size_t)ticks % SP_OUTING_SHIFTS;
    bool is_first = !people->has_ticked;
    int routes = LEAST_ROUTES_A_TICK + sp_population_of(people->world)->most_walking / RECORDS_FOR_EACH_ROUTE;
    people->routes_left = around->has_cut ? MOST_ROUTES_ON_CUT : routes;
    people->focus = around->focus;
    people->stage = sp_vec2_add_scaled(sp_on_plan(around->focus), sp_on_plan(around->forward), STAGE_AHEAD);
    follow_clock(people, around->hour);
    if (around->has_cut || is_first || shift == 0) {
        sp_street_adopt(people);
    }
    if (around->has_cut || is_first || ticks % TICKS_BETWEEN_SURVEYS == 0) {
        sp_crowd_survey(people);
    }
    sp_lifts_hear(people, tick);
    if (around->has_cut) {
        for (size_t i = 0; i < SP_OUTING_SHIFTS; i++) {
            tend_shift(people, &people->outings.shifts[i]); // Those left behind make room.
        }
        sp_departures_call(people);
        run_shifts(people, 0, SP_OUTING_SHIFTS, tick);
    } else {
        run_shifts(people, shift, shift + 1, tick);
        sp_departures_call(people);
    }
}

void sp_population_update(sp_world *world, const sp_tick *tick)
{
    if (sp_world_is_interior(world) || !sp_surroundings_of(world)->exists) {
        return;
    }
    const sp_people *before = sp_people_peek(world);
    bool has_ticked = before && before->has_ticked;
    if (sp_population_of(world)->enabled && (has_ticked || sp_walkways_of(world)->ways.count > 0)) {
        run(sp_people_of(world), tick);
    } else if (has_ticked) {
        sp_people *people = sp_people_of(world);
        sp_people_clear(people);
        people->has_ticked = false;
        people->wanted = 0;
    }
}
