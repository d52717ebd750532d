// What a police vehicle does: it pursues and rams a car, and sets its crew down near someone on foot.
#include "game/police/hunt.h"

#include <sprawl/vehicle.h>

#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/traffic/traffic.h"
#include "game/vehicle/vehicle.h"

/// A quarry that is slower than this is as good as stopped, in m/s.
#define STOPPED_SPEED 3.0
#define RAMMING_SPEED 7.0 // On top of the quarry's own.

/// In metres.
#define CREW_STAND_OFF 9.0
#define TANK_STAND_OFF 28.0
#define FOLLOWING_GAP 6.5
#define FURTHEST_TO_RUN 45.0
#define DRIVE_BY_RANGE 32.0

#define DRIVE_BY_DAMAGE 4.0

static bool is_parked_for_good(sp_police_role role)
{
    return role == SP_POLICE_ROADBLOCK || role == SP_POLICE_GUARD;
}

static bool has_police_driver(const sp_world *world, sp_entity vehicle)
{
    sp_entity driver = sp_seat_occupant(world, vehicle, SP_DRIVER_SEAT);
    return sp_has(world, driver, &sp_police_component) && !sp_is_dead(world, driver);
}

static void switch_siren(sp_world *world, const sp_unit *unit)
{
    bool flashes = unit->pursuit->is_on_duty && unit->role != SP_POLICE_TANK;
    if (((const sp_vehicle *)sp_get(world, unit->entity, &sp_vehicle_component))->flashes != flashes) {
        ((sp_vehicle *)sp_modify(world, unit->entity, &sp_vehicle_component))->flashes = flashes;
    }
}

/// A car drives off with the traffic. A tank is too wide for it.
static void stand_down(sp_world *world, const sp_unit *unit, bool is_driven)
{
    unit->pursuit->hurry.way.count = 0;
    if (!is_driven) {
        return;
    }
    sp_drive_intent_set(world, unit->entity, &sp_drive_intent_parked);
    if (unit->pursuit->spent_seconds == 0 && unit->role != SP_POLICE_TANK) {
        sp_entity_add(world, unit->entity, "TrafficDriver", NULL, NULL);
    }
}

static void shoot_from_window(sp_hunt *hunt, const sp_unit *unit)
{
    if (hunt->quarry.may_be_shot && sp_unit_sees_quarry(hunt, unit, DRIVE_BY_RANGE) &&
        sp_unit_pull_trigger(hunt, unit, 5, 2.5)) {
        sp_vec3 muzzle = sp_pose_apply(&unit->pose, (sp_vec3){-1.15, 1.25, 0.4});
        sp_vec3 chest = sp_vec3_add_scaled(hunt->quarry.position, SP_UP, SP_CHEST_HEIGHT / 2);
        sp_unit_fire(hunt, unit, muzzle, chest, 0.6 + unit->distance / 16, DRIVE_BY_DAMAGE);
    }
}

static bool drive_at(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 goal, double stand_off, double final_speed)
{
    sp_dash dash = {goal, NULL, stand_off, final_speed, INFINITY, hunt->quarry.vehicle};
    return sp_hurry_drive(hunt->world, unit->entity, &unit->pursuit->hurry, &dash, hunt->dt);
}

/// Returns false once it can get no nearer.
static bool pursue(sp_hunt *hunt, const sp_unit *unit)
{
    const sp_quarry *quarry = &hunt->quarry;
    sp_vec3 goal = sp_unit_goal(hunt, unit);
    if (!quarry->is_seen) {
        return drive_at(hunt, unit, goal, quarry->is_behind_door ? CREW_STAND_OFF : 0, 0);
    }
    if (unit->role == SP_POLICE_TANK) {
        return drive_at(hunt, unit, goal, sp_unit_sees_quarry(hunt, unit, INFINITY) ? TANK_STAND_OFF : 0, 0);
    }
    if (sp_entity_is_null(quarry->vehicle) || quarry->speed < STOPPED_SPEED) {
        return drive_at(hunt, unit, goal, CREW_STAND_OFF, 0);
    }
    goal = sp_vec3_add_scaled(goal, quarry->velocity, fmin(unit->distance / 40, 0.6));
    return quarry->may_be_shot ? drive_at(hunt, unit, goal, 0, quarry->speed + RAMMING_SPEED)
                               : drive_at(hunt, unit, goal, FOLLOWING_GAP, quarry->speed);
}

static bool is_worth_getting_out(const sp_hunt *hunt, const sp_unit *unit)
{
    const sp_vehicle *vehicle = sp_get(hunt->world, unit->entity, &sp_vehicle_component);
    bool can_be_caught = sp_entity_is_null(hunt->quarry.vehicle) || hunt->quarry.speed < STOPPED_SPEED;
    bool is_found = hunt->quarry.is_seen || hunt->quarry.is_behind_door;
    return unit->role != SP_POLICE_TANK && is_found && can_be_caught && unit->distance < FURTHEST_TO_RUN &&
           fabs(vehicle->speed_kmh) < 3.6 * STOPPED_SPEED;
}

static void set_crew_down(sp_world *world, sp_entity vehicle)
{
    for (int seat = 0; seat < ((const sp_vehicle *)sp_get(world, vehicle, &sp_vehicle_component))->seats; seat++) {
        sp_entity occupant = sp_seat_occupant(world, vehicle, seat);
        if (sp_has(world, occupant, &sp_police_component) && !sp_is_dead(world, occupant)) {
            sp_vehicle_leave(world, occupant);
        }
    }
}

void sp_cruiser_act(sp_hunt *hunt, const sp_unit *unit)
{
    sp_world *world = hunt->world;
    bool is_driven = has_police_driver(world, unit->entity) && !is_parked_for_good(unit->role);
    switch_siren(world, unit);
    if (!unit->pursuit->is_on_duty) {
        if (unit->pursuit->spent_seconds > 0) {
            set_crew_down(world, unit->entity);
        }
        stand_down(world, unit, is_driven);
        return;
    }
    if (!is_driven) {
        return;
    }
    if (sp_has(world, unit->entity, &sp_traffic_driver_component)) {
        sp_entity_remove(world, unit->entity, "TrafficDriver", NULL);
    }
    if (unit->role == SP_POLICE_AGENT_CAR) {
        shoot_from_window(hunt, unit);
    }
    if (!pursue(hunt, unit) && is_worth_getting_out(hunt, unit)) {
        set_crew_down(world, unit->entity);
    }
}
