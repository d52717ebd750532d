// What someone on foot does: runs the player down and arrests them, or shoots; and goes back to the car to follow.
#include "game/police/hunt.h"

#include <sprawl/vehicle.h>

#include "game/common/combat.h"
#include "game/common/seat.h"
#include "game/npc/npc.h"
#include "game/vehicle/vehicle.h"
#include "scene/node.h"
#include "scene/transform.h"

/// In metres.
#define ARM_LENGTH 1.7
#define GUARDED_RANGE 45.0
#define BOARDING_RANGE 3.5
#define TOO_FAR_TO_RUN 50.0
#define STALE_ORDER 1.0

/// Someone who is faster than this slips out of an officer's grasp, in m/s.
#define SLOWEST_TO_ESCAPE 2.5
#define FASTEST_TO_CHASE 7.0

enum {
    TICKS_BETWEEN_ORDERS = 12,
};

/// Beside the driver's door, if the quarry is in a vehicle.
static sp_vec3 arresting_point(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_chassis chassis;
    if (!sp_vehicle_chassis(hunt->world, hunt->quarry.vehicle, &chassis)) {
        return sp_vec3_add_scaled(hunt->quarry.position, hunt->quarry.velocity, fmin(unit->distance / 8, 0.6));
    }
    sp_pose pose = sp_transform_world_pose(hunt->world, hunt->quarry.vehicle);
    sp_vec3 door = sp_vehicle_footing(hunt->world, hunt->quarry.vehicle);
    sp_vec3 own = sp_quat_rotate(sp_quat_inverse(pose.rotation), sp_vec3_sub(unit->pose.position, pose.position));
    door.x += copysign(chassis.box.half_size.x + 0.7, own.x);
    return sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, door));
}

static void try_arrest(const sp_hunt *hunt, const sp_unit *unit)
{
    const sp_quarry *quarry = &hunt->quarry;
    bool has_hold = quarry->is_fair_game && quarry->speed < SLOWEST_TO_ESCAPE && unit->distance < 3 * ARM_LENGTH &&
                    sp_vec3_distance(arresting_point(hunt, unit), unit->pose.position) < ARM_LENGTH &&
                    sp_has_sight_of(hunt->world, unit->entity, quarry->position);
    unit->pursuit->reach_seconds = has_hold ? unit->pursuit->reach_seconds + hunt->dt : 0;
    if (has_hold && unit->pursuit->reach_seconds >= sp_police_settings_of(hunt->world)->arrest_seconds) {
        unit->pursuit->reach_seconds = 0;
        sp_event_emit(hunt->world, &sp_arrest_event, &(sp_downfall){sp_node_id(hunt->world, quarry->entity), true});
    }
}

static void run_to(sp_world *world, const sp_unit *unit, sp_vec3 point)
{
    const sp_npc *npc = sp_get(world, unit->entity, &sp_npc_component);
    bool is_stale = npc->state != SP_NPC_RUN_TO || sp_vec3_distance(npc->target_point, point) > STALE_ORDER;
    if (is_stale && npc->state != SP_NPC_HURT) {
        sp_npc_run_to(world, unit->entity, point);
    }
}

/// The car that it came in, while that is fit to drive.
static sp_entity car_of(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_entity car = sp_node_find(hunt->world, unit->pursuit->vehicle);
    const sp_pursuit *pursuit = sp_get(hunt->world, car, &sp_pursuit_component);
    return pursuit && pursuit->spent_seconds == 0 && unit->role != SP_POLICE_GUARD ? car : SP_NO_ENTITY;
}

static bool go_back_to_car(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_entity car = car_of(hunt, unit);
    bool is_outrun = unit->distance > TOO_FAR_TO_RUN ||
                     (!sp_entity_is_null(hunt->quarry.vehicle) && hunt->quarry.speed > FASTEST_TO_CHASE);
    if (sp_entity_is_null(car) || !is_outrun) {
        return false;
    }
    sp_vec3 position = sp_transform_world_position(hunt->world, car);
    if (sp_vec3_distance(position, unit->pose.position) > BOARDING_RANGE) {
        run_to(hunt->world, unit, position);
    } else {
        sp_npc_stop_attack(hunt->world, unit->entity);
        sp_vehicle_enter(hunt->world, car, unit->entity);
    }
    return true;
}

static bool follow_through_door(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_vec3 doorstep;
    if (!sp_unit_find_door(hunt, unit, &doorstep)) {
        return false;
    }
    sp_npc_stop_attack(hunt->world, unit->entity);
    if (!sp_unit_pass_door(hunt, unit, doorstep)) {
        run_to(hunt->world, unit, doorstep);
    }
    return true;
}

static void hold_post(const sp_hunt *hunt, const sp_unit *unit)
{
    ((sp_npc *)sp_modify(hunt->world, unit->entity, &sp_npc_component))->can_wander = false;
    sp_npc_stop_attack(hunt->world, unit->entity);
}

static void give_orders(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_world *world = hunt->world;
    const sp_quarry *quarry = &hunt->quarry;
    if (unit->role == SP_POLICE_GUARD && (unit->distance > GUARDED_RANGE || !quarry->is_seen)) {
        hold_post(hunt, unit);
    } else if (go_back_to_car(hunt, unit)) {
        return;
    } else if (quarry->is_seen && quarry->may_be_shot) {
        sp_unit_arm(world, unit->entity, unit->role);
        sp_npc_attack(world, unit->entity, quarry->entity);
    } else if (quarry->is_seen && !quarry->is_fair_game) {
        sp_npc_stop_attack(world, unit->entity);
    } else {
        sp_vec3 goal = quarry->is_seen ? arresting_point(hunt, unit) : sp_unit_goal(hunt, unit);
        sp_npc_stop_attack(world, unit->entity);
        if (sp_vec2_distance(sp_on_plan(goal), sp_on_plan(unit->pose.position)) > 0.7 * ARM_LENGTH) {
            run_to(world, unit, goal);
        }
    }
}

void sp_officer_act(sp_hunt *hunt, const sp_unit *unit)
{
    if (sp_has(hunt->world, unit->entity, &sp_seated_component)) {
        return;
    }
    if (!unit->pursuit->is_on_duty) {
        sp_npc_stop_attack(hunt->world, unit->entity);
        return;
    }
    try_arrest(hunt, unit);
    if (sp_unit_is_due(hunt, unit, TICKS_BETWEEN_ORDERS) && !follow_through_door(hunt, unit)) {
        give_orders(hunt, unit);
    }
}
