#include "game/racer/hurry.h"

#include "core/vec2.h"
#include "ecs/schedule.h"
#include "game/common/heading.h"
#include "game/common/intent.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "road/network.h"
#include "road/way.h"
#include "scene/node.h"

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

static const sp_field station_fields[] = {
    SP_FIELD(sp_station, point, "Point", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT),
             .doc = "On the road's middle."),
    SP_FIELD(sp_station, along, "Along", .unit = "m", SP_RANGE(0, SP_WORLD_LIMIT), .doc = "From the first."),
};

static const sp_type station_type = SP_TYPE(sp_station, "WayStation", station_fields, .doc = "A point of a way.");
const sp_field sp_hurry_station_item = SP_STRUCT_ITEM(sp_station, &station_type);

typedef struct driver {
    sp_world *world;
    sp_entity entity;
    sp_hurry *hurry;
    const sp_dash *dash;
    double dt;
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
    sp_filter filter = {d->entity, ignore_kinds};
    sp_hit hit;
    if (!sp_physics_sweep(d->world, ball, raised(from), raised(to), filter, &hit) || hit.normal.y > 0.8 ||
        (!sp_entity_is_null(hit.entity) && sp_entity_equal(hit.entity, d->dash->quarry))) {
        return INFINITY;
    }
    return hit.fraction * sp_vec3_distance(from, to);
}

/// Appends the way from one point to another, as far as it is planned ahead.
static void add_leg(const driver *d, sp_vec3 from, sp_vec2 heading, sp_vec3 goal)
{
    const unsigned moving = SP_BODY_MOVABLE;
    sp_line *way = &d->hurry->way;
    sp_line whole = {0};
    double distance = sp_vec3_distance(from, goal);
    double ahead = WAY_AHEAD - (way->count > 0 ? sp_line_length(way) : 0);
    bool is_direct = distance < DIRECT_DISTANCE && room_between(d, from, goal, moving) > distance - 3;
    sp_way_request request = {from, goal, heading};
    if (!is_direct && sp_road_find_way(sp_roads_graph(d->world), &request, &whole)) {
        sp_line_copy(&whole, 0, fmin(sp_line_length(&whole), ahead), 0, way);
    } else {
        sp_line_add(way, from);
        sp_line_add(way, sp_vec3_add(from, sp_vec3_limit(sp_vec3_sub(goal, from), ahead)));
    }
    sp_array_deinit(&whole);
}

static void plan(const driver *d)
{
    sp_line *way = &d->hurry->way;
    way->count = 0;
    add_leg(d, d->ground, d->forward, d->dash->goal);
    if (d->dash->next && way->count > 1 && sp_line_length(way) < WAY_AHEAD - CHORD) {
        add_leg(d, sp_line_point(way, INFINITY), sp_line_direction(way, INFINITY), *d->dash->next);
    }
}

static double look_distance(const driver *d)
{
    return 5.5 + 0.45 * fabs(d->speed);
}

/// Along its way, at a distance to the right of it.
static double room_at(const driver *d, double swerve, double horizon)
{
    const sp_line *way = &d->hurry->way;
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
    const sp_road_graph *roads = sp_roads_graph(d->world);
    sp_hurry *hurry = d->hurry;
    double horizon = look_distance(d) + 8 + 1.1 * fabs(d->speed);
    double usual = roads && hurry->way.count > 2 ? 0.5 * roads->kerb_side : 0;
    double before = hurry->swerve;
    double best = -INFINITY;
    for (int step = -MOST_SWERVE_STEPS; step <= MOST_SWERVE_STEPS; step++) {
        double swerve = step * SWERVE_STEP;
        double cost = 1.2 * fabs(swerve - usual) + 0.5 * fabs(swerve - before);
        double room = horizon - cost > best ? room_at(d, swerve, horizon) : 0;
        if (room - cost > best) {
            best = room - cost;
            hurry->swerve = swerve;
            hurry->room = room < horizon ? room : WAY_AHEAD;
        }
    }
}

static double speed_to_reach(double final_speed, double distance)
{
    return sqrt(final_speed * final_speed + 2 * BRAKING * fmax(distance, 0));
}

static double speed_for_bends(const driver *d)
{
    const sp_line *way = &d->hurry->way;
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
    sp_hurry *hurry = d->hurry;
    bool is_stuck = wants_to_move && fabs(d->speed) < 0.8 && hurry->backing_seconds == 0;
    hurry->stuck_seconds = is_stuck ? hurry->stuck_seconds + d->dt : 0;
    hurry->backing_seconds = fmax(hurry->backing_seconds - d->dt, 0);
    hurry->backings = d->speed > 2 * NUDGING_SPEED ? 0 : hurry->backings;
    if (hurry->stuck_seconds > STUCK_SECONDS) {
        hurry->backing_seconds = BACKING_SECONDS;
        hurry->backings += hurry->backings <= MOST_BACKINGS;
    }
    return hurry->backing_seconds > 0;
}

static void work_controls(const driver *d, double wanted_speed)
{
    sp_vec3 aim = sp_line_beside(&d->hurry->way, d->along + look_distance(d), d->hurry->swerve);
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
    sp_drive_intent_set(d->world, d->entity, &intent);
}

/// True once in `period` ticks, at a moment of the vehicle's own.
static bool is_due(const driver *d, int period)
{
    return ((uint64_t)sp_simulation_of(d->world)->tick + sp_node_id(d->world, d->entity)) % (uint64_t)period == 0;
}

static driver take_wheel(sp_world *world, sp_entity vehicle, sp_hurry *hurry, const sp_dash *dash, double dt)
{
    sp_chassis chassis;
    sp_vehicle_chassis(world, vehicle, &chassis);
    sp_pose pose = sp_transform_world_pose(world, vehicle);
    driver d = {world, vehicle, hurry, dash, dt, sp_get(world, vehicle, &sp_vehicle_component)};
    d.ground = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, sp_vehicle_footing(world, vehicle)));
    d.forward = sp_on_plan(sp_heading_forward(sp_heading_of(pose.rotation)));
    d.speed = d.vehicle->speed_kmh / 3.6;
    d.half_length = chassis.box.half_size.z;
    return d;
}

bool sp_hurry_drive(sp_world *world, sp_entity vehicle, sp_hurry *hurry, const sp_dash *dash, double dt)
{
    driver d = take_wheel(world, vehicle, hurry, dash, dt);
    const sp_line *way = &hurry->way;
    double distance = sp_vec2_distance(sp_on_plan(d.ground), sp_on_plan(dash->goal));
    bool looks = is_due(&d, TICKS_BETWEEN_LOOKS) || way->count < 2;
    if (way->count < 2 || is_due(&d, TICKS_BETWEEN_PLANS) || (looks && distance < DIRECT_DISTANCE / 2)) {
        plan(&d);
    }
    if (way->count < 2) {
        sp_drive_intent_set(world, vehicle, &sp_drive_intent_parked);
        return false;
    }
    d.along = sp_line_nearest(way, sp_on_plan(d.ground)).along;
    if (looks) {
        choose_swerve(&d);
    }
    sp_vec3 end = sp_line_point(way, INFINITY);
    double left = fmax(sp_line_length(way) - d.along, sp_vec3_distance(d.ground, end) - CHORD);
    double short_of_end = fmax(dash->stand_off - sp_vec2_distance(sp_on_plan(end), sp_on_plan(dash->goal)), 0);
    double speed = fmin(speed_for_bends(&d), speed_to_reach(dash->final_speed, left - short_of_end));
    speed = fmin(speed, speed_to_reach(NUDGING_SPEED, hurry->room - d.half_length));
    work_controls(&d, fmin(speed, dash->top_speed));
    return (dash->final_speed > 0 || left > short_of_end + 2) && hurry->backings <= MOST_BACKINGS;
}
