// A jet makes passes: it dives at the player, lays a line of fire across them, climbs away and comes round again.
#include "game/police/hunt.h"

#include "game/common/heading.h"

#define SPEED 95.0 // m/s
#define CLIMB_SPEED 45.0
#define TURN_RATE 0.5 // rad/s

/// In metres.
#define CRUISING_HEIGHT 170.0
#define LOWEST_HEIGHT 32.0
#define ROOF_CLEARANCE 18.0
#define TURNING_DISTANCE 420.0 // It flies out this far before it turns, so that it has room to line up.
#define OPENS_FIRE 230.0
#define CEASES_FIRE 90.0
#define STRAFED_LENGTH 44.0

#define DIVE_SLOPE 0.3
#define GUN_DAMAGE 18.0

enum {
    TICKS_BETWEEN_ROUNDS = 2,
    FLOOR_SAMPLES = 8,
};

static double height_wanted(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 goal, bool is_inbound)
{
    double height =
        is_inbound ? sp_clamp(unit->distance * DIVE_SLOPE, LOWEST_HEIGHT, CRUISING_HEIGHT) : CRUISING_HEIGHT;
    height += goal.y;
    for (int i = 0; i < FLOOR_SAMPLES; i++) {
        sp_vec3 ahead = sp_vec3_add_scaled(unit->pose.position, unit->pursuit->velocity, 0.3 * i);
        height = fmax(height, sp_flight_floor(hunt->world, ahead, goal.y) + ROOF_CLEARANCE);
    }
    return height;
}

/// The hits walk along the ground towards the player and past them, which gives a moment to step aside.
static void strafe(sp_hunt *hunt, const sp_unit *unit, sp_vec3 forward)
{
    double share = (OPENS_FIRE - unit->distance) / (OPENS_FIRE - CEASES_FIRE);
    if (share > 0 && share < 1 && hunt->tick % TICKS_BETWEEN_ROUNDS == 0) {
        sp_vec3 target = sp_vec3_add_scaled(hunt->quarry.position, forward, (share - 0.7) * STRAFED_LENGTH);
        sp_unit_fire(hunt, unit, sp_pose_apply(&unit->pose, (sp_vec3){0, 1.3, 8}), target, 0.9, GUN_DAMAGE);
    }
}

void sp_jet_act(sp_hunt *hunt, const sp_unit *unit)
{
    sp_pursuit *pursuit = unit->pursuit;
    if (!pursuit->is_on_duty && !pursuit->is_dispatched && sp_vec3_length(pursuit->velocity) == 0) {
        return;
    }
    sp_vec3 goal = sp_unit_goal(hunt, unit);
    sp_vec2 going = sp_on_plan(pursuit->velocity);
    double heading = sp_vec2_length(going) > 1 ? sp_yaw_of(going) : sp_heading_of(unit->pose.rotation);
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(goal, unit->pose.position));
    double bearing = sp_wrap_angle(sp_yaw_of(gap) - heading);
    bool turns = fabs(bearing) < SP_PI / 2 || sp_vec2_length(gap) > TURNING_DISTANCE;
    bool is_leaving = !pursuit->is_on_duty && pursuit->is_dispatched;
    double turn =
        turns && !is_leaving && unit->distance > CEASES_FIRE ? sp_clamp(2 * bearing, -TURN_RATE, TURN_RATE) : 0;
    heading += turn * hunt->dt;

    bool is_inbound = pursuit->is_on_duty && fabs(bearing) < 0.3;
    double rise = height_wanted(hunt, unit, goal, is_inbound) - unit->pose.position.y;
    double climb = sp_approach(pursuit->velocity.y, sp_clamp(1.2 * rise, -CLIMB_SPEED, CLIMB_SPEED), 35 * hunt->dt);
    pursuit->velocity = sp_at_height(sp_on_plan(sp_vec3_scale(sp_heading_forward(heading), SPEED)), climb);
    sp_flight_move(hunt, unit, (sp_vec3){-atan2(climb, SPEED), heading, -2.2 * turn}, 3);
    if (is_inbound && hunt->quarry.may_be_shot && hunt->quarry.is_seen) {
        strafe(hunt, unit, sp_heading_forward(heading));
    }
}
