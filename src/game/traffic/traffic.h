/// The cars that drive by themselves (docs/traffic.md). Each is a record in the flow; near the player it is an entity
/// too, which rides its lane, and nearer still a body that is driven by its pedals and its wheel.
#pragma once

#include <sprawl/traffic.h>

#include "core/problems.h"
#include "ecs/function.h"
#include "ecs/schedule.h"
#include "game/traffic/flow/flow.h"
#include "scene/debug_lines.h"

typedef struct sp_car_kind {
    char *model, *handling;
    double share;
    bool repaint;
} sp_car_kind;

typedef struct sp_traffic_settings {
    double density;
    bool follows_hour;
    double radius, show_distance, physical_distance;
    int most_cars;
    SP_ARRAY(sp_car_kind) kinds;
} sp_traffic_settings;

/// The "traffic" section of a scene.
extern const sp_resource sp_traffic_settings_resource;

static inline const sp_traffic_settings *sp_traffic_settings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_traffic_settings_resource);
}

typedef enum sp_driver_state {
    SP_DRIVER_JOINING,
    SP_DRIVER_DRIVING,
    SP_DRIVER_SHAKEN,
    SP_DRIVER_TURNING,
} sp_driver_state;

typedef struct sp_traffic_driver {
    double haste;
    bool has_destination;
    sp_vec3 destination;

    sp_driver_state state;
    double state_seconds, horn_seconds, fright_seconds;
    sp_holdup holdup;
    bool is_riding, has_chauffeur, is_reversing;
    double stalled_seconds;
    sp_vec3 way_back;
    uint32_t car; ///< Not a field: its number in the flow while it is DRIVING, if that car's entity is this one.
} sp_traffic_driver;

extern const sp_component sp_traffic_driver_component;

typedef struct sp_traffic_arrival {
    sp_id vehicle;
    bool gave_up;
} sp_traffic_arrival;

extern const sp_type sp_traffic_arrived_event;

/// A system, after the map and before physics.
void sp_traffic_update(sp_world *world, const sp_tick *tick);

/// Forgets every record, for a new scene.
void sp_traffic_forget(sp_world *world);

/// Keeps each car that has a Destination, and all who sit in it, loaded and awake.
void sp_traffic_hold_travellers(sp_world *world);

/// Where the car of a lift (game/common/lift.h) is. `car` is null while it is only a record. False if there is none.
bool sp_traffic_find_rider(const sp_world *world, int rider, sp_vec3 *position, sp_entity *car);

/// No car is further than this from the focus, in metres; 0 if the world has no traffic.
double sp_traffic_radius(const sp_world *world);

typedef struct sp_traffic_stats {
    int physical, riding, records;
    int wanted, lanes;
    double longest_stand_seconds; ///< Of the cars that there are now.
    uint64_t spawned, crashes;    ///< Since the scene began.
    uint64_t cleared;             ///< Taken away, out of view, because they had stood for too long.
} sp_traffic_stats;

sp_traffic_stats sp_traffic_stats_of(const sp_world *world);

/// For tests and benchmarks; NULL before the first tick.
const sp_flow *sp_traffic_flow(const sp_world *world);

/// Appends the way that each car near a point means to go, in the colour of what holds it up, and the obstacles.
void sp_traffic_debug_lines(const sp_world *world, sp_vec3 centre, double reach, sp_debug_lines *lines);

/// Warns of dead ends, links that lead nowhere, and waypoints that name themselves.
void sp_traffic_check(const sp_world *world, const char *name, sp_problems *problems);

extern const sp_function *const sp_traffic_functions[];
