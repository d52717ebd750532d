#include "game/racer/racer.h"

#include <sprawl/vehicle.h>

#include "core/vec2.h"
#include "ecs/query.h"
#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "game/racer/hurry.h"
#include "game/vehicle/vehicle.h"
#include "scene/node.h"

enum {
    MOST_POINTS = 1000,
    MOST_LAPS = 1000,
    MOST_PASSED = 1000000000,
};

typedef struct racer {
    SP_ARRAY(sp_vec3) route;
    int laps;
    double top_speed_kmh, radius;
    bool is_enabled;
    int passed;
    bool is_driving, has_chauffeur;
    sp_hurry hurry;
} racer;

typedef struct passing {
    sp_id vehicle;
    int passed;
    bool has_finished;
} passing;

static const sp_field route_item = {
    .kind = SP_KIND_VEC3, .size = sizeof(sp_vec3), .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)};

static const sp_field racer_fields[] = {
    SP_LIST_FIELD(racer, route, "Route", .item = &route_item, .max_count = MOST_POINTS,
                  .doc = "Points in the world. It takes the shortest way by road from each to the next."),
    SP_FIELD(racer, laps, "Laps", SP_RANGE(0, MOST_LAPS), .doc = "How often it drives the Route; 0 for ever."),
    SP_FIELD(racer, top_speed_kmh, "TopSpeedKmh", .unit = "km/h", SP_RANGE(0, 1000), .doc = "It goes no faster."),
    SP_FIELD(racer, radius, "Radius", .unit = "m", SP_RANGE(1, 1000), .doc = "How near a point it must come."),
    SP_FIELD(racer, is_enabled, "Enabled",
             .doc = "If false, it stands. That follows when its driver dies or gets out, or a player takes the wheel."),
    SP_FIELD(racer, passed, "Passed", .flags = SP_FIELD_STATE, SP_RANGE(0, MOST_PASSED),
             .doc = "How many points it has passed, in all laps. Set it to 0 with a new Route."),
    SP_FIELD(racer, is_driving, "IsDriving", .flags = SP_FIELD_STATE, .doc = "It is working the controls."),
    SP_FIELD(racer, has_chauffeur, "HasChauffeur", .flags = SP_FIELD_STATE, .doc = "Someone is at its wheel."),
    SP_HURRY_FIELDS(racer),
};

static const racer racer_defaults = {.laps = 1, .top_speed_kmh = 90, .radius = 10, .is_enabled = true};

static void let_go(sp_world *world, sp_entity vehicle, const sp_component *component)
{
    racer *r = sp_modify(world, vehicle, component);
    if (r->is_driving) {
        r->is_driving = false;
        r->hurry.way.count = 0;
        sp_drive_intent_set(world, vehicle, &sp_drive_intent_parked);
    }
}

const sp_component sp_racer_component = {
    .type = SP_TYPE(racer, "Racer", racer_fields, .defaults = &racer_defaults,
                    .doc = "Drives the vehicle from point to point as fast as it can, round the traffic and through "
                           "red lights."),
    .needs = (const sp_need[]){{&sp_vehicle_component, NULL}, {0}},
    .on_remove = let_go,
};

static const sp_field passing_fields[] = {
    SP_FIELD(passing, vehicle, "Vehicle", .doc = "Which vehicle."),
    SP_FIELD(passing, passed, "Passed", .doc = "How many points it has passed now, in all laps."),
    SP_FIELD(passing, has_finished, "Finished", .doc = "That was the last of its last lap."),
};

const sp_type sp_racer_passed_event =
    SP_TYPE(passing, "RacerPassed", passing_fields, .doc = "A Racer has reached a point of its Route.");

/// The one that comes after so many; NULL beyond the finish.
static const sp_vec3 *point_after(const racer *r, int passed)
{
    int count = (int)r->route.count;
    int total = r->laps > 0 ? r->laps * count : MOST_PASSED;
    return count > 0 && passed < total ? &r->route.items[passed % count] : NULL;
}

static void watch_driver(const sp_world *world, sp_entity vehicle, racer *r)
{
    sp_entity driver = sp_seat_occupant(world, vehicle, SP_DRIVER_SEAT);
    bool has_left = r->has_chauffeur && sp_entity_is_null(driver);
    r->has_chauffeur = !sp_entity_is_null(driver);
    if (has_left || sp_is_dead(world, driver) || sp_has(world, driver, &sp_player_component)) {
        r->is_enabled = false;
    }
}

static void count_points(sp_world *world, sp_entity vehicle, racer *r)
{
    sp_vec2 position = sp_on_plan(sp_transform_world_position(world, vehicle));
    if (sp_vec2_distance(position, sp_on_plan(*point_after(r, r->passed))) <= r->radius) {
        r->passed++;
        r->hurry.way.count = 0;
        sp_event_emit(world, &sp_racer_passed_event,
                      &(passing){sp_node_id(world, vehicle), r->passed, !point_after(r, r->passed)});
    }
}

void sp_racers_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_racer_component, &sp_vehicle_component); sp_query_next(&q);) {
        racer *r = q.items[0];
        watch_driver(world, q.entity, r);
        if (!r->is_enabled || !point_after(r, r->passed) || ((const sp_vehicle *)q.items[1])->damage >= 1) {
            let_go(world, q.entity, &sp_racer_component);
            continue;
        }
        r->is_driving = true;
        if (((const sp_vehicle *)q.items[1])->is_flipped) {
            sp_vehicle_set_upright(world, q.entity, NULL);
        }
        sp_dash dash = {*point_after(r, r->passed), point_after(r, r->passed + 1), .top_speed = r->top_speed_kmh / 3.6};
        sp_hurry_drive(world, q.entity, &r->hurry, &dash, tick->dt);
        count_points(world, q.entity, r);
    }
}
