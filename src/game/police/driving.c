// Driving in a hurry: down the middle of the road, round whatever is in the way, and backwards out of trouble.
#include "game/police/hunt.h"

#include "game/common/heading.h"
#include "game/common/intent.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "road/network.h"
#include "road/way.h"

/// Nearer than this, with nothing fixed between, it leaves the road and makes straight for its goal.
#define DIRECT_DISTANCE 45.0
#define WAY_AHEAD 110.0 // m

#define CORNERING 6.0 // m/s²
#define BRAKING 6.5   // m/s²
#define CHORD 9.0     // m; over which a bend is measured.
#define NUDGING_SPEED 3.5

/// The ball that feels for room is this high above the road, which clears a kerb.
#define FEELER_HEIGHT 1.3
#define FEELER_RADIUS 1.0
#define SWERVE_STEP 1.7

#define STUCK_SECONDS 1.2
#define BACKING_SECONDS 1.4

enum {
    TICKS_BETWEEN_PLANS = 20,
    TICKS_BETWEEN_LOOKS = 5,
    MOST_SWERVE_STEPS = 3,
    MOST_BACKINGS = 5,
};

typedef struct driver {
    const sp_hunt *hunt;
    const sp_unit *unit;
    sp_pursuit *pursuit;
    const sp_vehicle *vehicle;
    sp_vec3 ground; ///< Under its middle.
    sp_vec2 forward;
    double speed, half_length;
    double along; ///< Its way.
} driver;

static sp_vec3 raised(sp_vec3 ground)
{
    return sp_vec3_add_scaled(ground, SP_UP, FEELER_HEIGHT);
}

/// How far a car could go from one point on the road towards another. The quarry is no obstacle.
static double room_between(const driver *d, sp_vec3 from, sp_vec3 to, unsigned ignore_kinds)
{
    const sp_shape ball = {SP_SHAPE_SPHERE, {FEELER_RADIUS, FEELER_RADIUS, FEELER_RADIUS}};
    sp_filter filter = {d->unit->entity, ignore_kinds};
    sp_hit hit;
    if (!sp_physics_sweep(d->hunt->world, ball, raised(from), raised(to), filter, &hit) || hit.normal.y > 0.8 ||
        (!sp_entity_is_null(hit.entity) && sp_entity_equal(hit.entity, d->hunt->quarry.vehicle))) {
        return INFINITY;
    }
    return hit.fraction * sp_vec3_distance(from, to);
}

static void plan(const driver *d, sp_vec3 goal)
{
    const unsigned moving = SP_BODY_KINEMATIC | SP_BODY_DYNAMIC | SP_BODY_WALKER;
    sp_line *way = &d->pursuit->way;
    sp_line whole = {0};
    double distance = sp_vec3_distance(d->ground, goal);
    bool is_direct = distance < DIRECT_DISTANCE && room_between(d, d->ground, goal, moving) > distance - 3;
    sp_way_request request = {d->ground, goal, d->forward};
    way->count = 0;
    if (!is_direct && sp_road_find_way(sp_roads_graph(d->hunt->world), &request, &whole)) {
        sp_line_copy(&whole, 0, fmin(sp_line_length(&whole), WAY_AHEAD), 0, way);
    } else {
        sp_line_add(way, d->ground);
        sp_line_add(way, sp_vec3_add(d->ground, sp_vec3_limit(sp_vec3_sub(goal, d->ground), WAY_AHEAD)));
    }
    sp_array_deinit(&whole);
}

static double look_distance(const driver *d)
{
    return 5.5 + 0.45 * fabs(d->speed);
}

/// Along its way, at a distance to the right of it.
static double room_at(const driver *d, double swerve, double horizon)
{
    const sp_line *way = &d->pursuit->way;
    sp_vec3 from = d->ground;
    double gone = 0;
    for (int leg = 0; leg < 2; leg++) {
        sp_vec3 to = sp_line_beside(way, d->along + (leg == 0 ? look_distance(d) : horizon), swerve);
        double room = sp_vec3_distance(from, to) > 0.5 ? room_between(d, from, to, 0) : INFINITY;
        if (isfinite(room)) {
            return gone + room;
        }
        gone += sp_vec3_distance(from, to);
        from = to;
    }
    return horizon;
}

/// It keeps a little to its own side, and to the line that it has, unless another has more room.
static void choose_swerve(const driver *d)
{
    const sp_road_graph *roads = sp_roads_graph(d->hunt->world);
    sp_pursuit *pursuit = d->pursuit;
    double horizon = look_distance(d) + 8 + 1.1 * fabs(d->speed);
    double usual = roads && pursuit->way.count > 2 ? 0.5 * roads->kerb_side : 0;
    double before = pursuit->swerve;
    double best = -INFINITY;
    for (int step = -MOST_SWERVE_STEPS; step <= MOST_SWERVE_STEPS; step++) {
        double swerve = step * SWERVE_STEP;
        double cost = 1.2 * fabs(swerve - usual) + 0.5 * fabs(swerve - before);
        double room = horizon - cost > best ? room_at(d, swerve, horizon) : 0;
        if (room - cost > best) {
            best = room - cost;
            pursuit->swerve = swerve;
            pursuit->room = room < horizon ? room : WAY_AHEAD;
        }
    }
}

static double speed_to_reach(double final_speed, double distance)
{
    return sqrt(final_speed * final_speed + 2 * BRAKING * fmax(distance, 0));
}

static double speed_for_bends(const driver *d)
{
    const sp_line *way = &d->pursuit->way;
    double speed = INFINITY;
    for (int step = 0; d->along + (step + 2) * CHORD / 2 < sp_line_length(way); step++) {
        double at = d->along + step * CHORD / 2;
        sp_vec2 middle = sp_on_plan(sp_line_point(way, at));
        sp_vec2 in = step > 0 ? sp_vec2_towards(sp_on_plan(sp_line_point(way, at - CHORD)), middle) : d->forward;
        sp_vec2 out = sp_vec2_towards(middle, sp_on_plan(sp_line_point(way, at + CHORD)));
        double angle = acos(sp_clamp(sp_vec2_dot(in, out), -1, 1));
        speed = fmin(speed, speed_to_reach(sqrt(CORNERING * CHORD / fmax(angle, 0.01)), at - d->along - CHORD));
    }
    return speed;
}

/// Returns whether it is reversing.
static bool back_out_if_stuck(const driver *d, bool wants_to_move)
{
    sp_pursuit *pursuit = d->pursuit;
    bool is_stuck = wants_to_move && fabs(d->speed) < 0.8 && pursuit->backing_seconds == 0;
    pursuit->stuck_seconds = is_stuck ? pursuit->stuck_seconds + d->hunt->dt : 0;
    pursuit->backing_seconds = fmax(pursuit->backing_seconds - d->hunt->dt, 0);
    pursuit->backings = d->speed > 2 * NUDGING_SPEED ? 0 : pursuit->backings;
    if (pursuit->stuck_seconds > STUCK_SECONDS) {
        pursuit->backing_seconds = BACKING_SECONDS;
        pursuit->backings += pursuit->backings <= MOST_BACKINGS;
    }
    return pursuit->backing_seconds > 0;
}

static void work_controls(const driver *d, double wanted_speed)
{
    sp_vec3 aim = sp_line_beside(&d->pursuit->way, d->along + look_distance(d), d->pursuit->swerve);
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(aim, d->ground));
    double bearing = -atan2(sp_vec2_cross(d->forward, gap), sp_vec2_dot(d->forward, gap)); // To the left.
    double wheelbase = 1.3 * d->half_length;
    double lock = fmin(d->vehicle->max_steering, 1.8 * CORNERING * wheelbase / fmax(d->speed * d->speed, 1));
    double steering = fabs(bearing) > SP_PI / 2 ? bearing : atan2(2 * wheelbase * sin(bearing), sp_vec2_length(gap));
    wanted_speed = fmin(wanted_speed, sqrt(CORNERING * CHORD / fmax(fabs(bearing) - 0.15, 0.01)));

    sp_drive_intent intent = {.direct = true, .steer_angle = sp_clamp(steering, -lock, lock)};
    if (back_out_if_stuck(d, wanted_speed > 1)) {
        intent.throttle = -0.8;
        intent.steer_angle = -copysign(fmax(fabs(intent.steer_angle), 0.2), bearing);
    } else if (d->speed < -0.5) {
        intent.brake = 1;
    } else {
        intent.throttle = sp_clamp((wanted_speed - d->speed) / 2, 0, 1);
        intent.brake = sp_clamp((d->speed - wanted_speed) / 3, wanted_speed < 0.5, 1);
    }
    sp_drive_intent_set(d->hunt->world, d->unit->entity, &intent);
}

void sp_drive_halt(sp_world *world, sp_entity vehicle)
{
    sp_drive_intent_set(world, vehicle, &sp_drive_intent_parked);
}

bool sp_drive_at(sp_hunt *hunt, const sp_unit *unit, sp_vec3 goal, double stand_off, double final_speed)
{
    sp_chassis chassis;
    sp_vehicle_chassis(hunt->world, unit->entity, &chassis);
    sp_vec3 footing = sp_quat_rotate(unit->pose.rotation, sp_vehicle_footing(hunt->world, unit->entity));
    driver d = {hunt,
                unit,
                unit->pursuit,
                sp_get(hunt->world, unit->entity, &sp_vehicle_component),
                sp_vec3_add(unit->pose.position, footing),
                sp_on_plan(sp_heading_forward(sp_heading_of(unit->pose.rotation)))};
    d.speed = d.vehicle->speed_kmh / 3.6;
    d.half_length = chassis.box.half_size.z;
    double distance = sp_vec2_distance(sp_on_plan(d.ground), sp_on_plan(goal));
    bool looks = sp_unit_is_due(hunt, unit, TICKS_BETWEEN_LOOKS) || d.pursuit->way.count < 2;
    if (d.pursuit->way.count < 2 || sp_unit_is_due(hunt, unit, TICKS_BETWEEN_PLANS) ||
        (looks && distance < DIRECT_DISTANCE / 2)) {
        plan(&d, goal);
    }
    if (d.pursuit->way.count < 2) {
        sp_drive_halt(hunt->world, unit->entity);
        return false;
    }
    d.along = sp_line_nearest(&d.pursuit->way, sp_on_plan(d.ground)).along;
    if (looks) {
        choose_swerve(&d);
    }
    sp_vec3 end = sp_line_point(&d.pursuit->way, INFINITY);
    double left = fmax(sp_line_length(&d.pursuit->way) - d.along, sp_vec3_distance(d.ground, end) - CHORD);
    double short_of_end = fmax(stand_off - sp_vec2_distance(sp_on_plan(end), sp_on_plan(goal)), 0);
    double speed = fmin(speed_for_bends(&d), speed_to_reach(final_speed, left - short_of_end));
    work_controls(&d, fmin(speed, speed_to_reach(NUDGING_SPEED, d.pursuit->room - d.half_length)));
    return (final_speed > 0 || left > short_of_end + 2) && d.pursuit->backings <= MOST_BACKINGS;
}
