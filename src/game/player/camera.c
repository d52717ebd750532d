// Where the follow camera would like to be: it orbits a character, and chases a vehicle.
#include "game/player/aiming.h"

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/character/figure.h"
#include "game/common/heading.h"
#include "game/common/inventory.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define RESTING_PITCH 12.0       // degrees
#define CHASE_PITCH 7.0          // degrees
#define REVERSING_PITCH 22.0     // degrees; it shows the road behind the car.
#define LEAST_CHASE_PITCH (-8.0) // degrees; any lower, and the eye would be in the car.
#define STICK_YAW_RATE 180.0     // degrees/s
#define STICK_PITCH_RATE 110.0   // degrees/s
#define LOOK_HOLD 1.2            // s
#define TELEPORT_DISTANCE 20.0   // m

#define HANGING_DISTANCE 2.0     // Times the usual, so that a parachute is in the picture.
#define FASTEST_TRAILED_FALL 6.0 // m/s; the camera matches any speed beyond it.

// Rates of easing, per second.
#define FOLLOW_RATE 12.0
#define AIMING_RATE 25.0
#define RISE_RATE 7.0
#define CHASE_RATE 3.5
#define BACK_OFF_RATE 3.5
#define RUSH_RATE 2.0

#define FASTEST_SWING 200.0 // degrees/s

/// The share of a vehicle's speed that the camera matches without easing; the rest makes it trail a little.
#define CHASE_LEAD 0.75

/// How far the camera turns from where a vehicle points to where it goes, so that a slide is seen from the side.
#define DRIFT_SHARE 0.55

// Speeds, in m/s.
#define CREEPING_SPEED 1.0
#define CRUISING_SPEED 8.0
#define RUSHING_SPEED 45.0
#define FAST_REVERSE 4.0

/// After reversing fast for this many seconds, the camera swings round to look that way.
#define REVERSE_DELAY 1.5

static sp_subject character_subject(const sp_world *world, sp_entity entity, const sp_follow_camera *camera,
                                    const sp_character *character)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_subject subject = {
        .entity = entity,
        .core = sp_vec3_add_scaled(pose.position, SP_UP, 0.6 * character->height),
        .focus = sp_vec3_add_scaled(pose.position, SP_UP, camera->height),
        .velocity = character->ground_velocity,
        .rotation = pose.rotation,
        .distance = camera->distance,
    };
    const sp_figure *figure = sp_get(world, entity, &sp_figure_component);
    subject.distance *= figure && figure->act == SP_ACT_HANG ? HANGING_DISTANCE : 1;
    subject.velocity.y += fmin(character->velocity.y + FASTEST_TRAILED_FALL, 0);
    sp_aiming_frame(camera, &subject);
    return subject;
}

static bool find_vehicle_subject(const sp_world *world, sp_entity vehicle, const sp_follow_camera *camera,
                                 sp_subject *subject)
{
    sp_chassis chassis;
    sp_motion motion;
    if (!sp_vehicle_chassis(world, vehicle, &chassis) || !sp_physics_motion(world, vehicle, &motion)) {
        return false;
    }
    sp_pose pose = sp_transform_world_pose(world, vehicle);
    sp_vec3 half = chassis.box.half_size;
    sp_vec3 centre = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, chassis.box.offset));
    double bulk = fmax(half.y - 0.7, 0); // A van or a bus must be seen from higher up and further back.
    *subject = (sp_subject){
        .entity = vehicle,
        .core = centre,
        .focus = sp_vec3_add_scaled(centre, SP_UP, half.y + 0.3 * camera->height + 0.6 * bulk),
        .velocity = motion.velocity,
        .rotation = pose.rotation,
        .distance = camera->distance + half.z + 6 * bulk,
        .overhang = half.z,
        .chased = true,
    };
    return true;
}

static void place_behind(sp_follow_camera *camera, const sp_subject *subject)
{
    camera->placed = true;
    camera->yaw_deg = sp_degrees(sp_heading_of(subject->rotation));
    camera->pitch_deg = RESTING_PITCH;
    camera->focus = sp_vec3_limit(subject->focus, SP_WORLD_LIMIT);
    camera->reach = subject->distance;
    camera->swing_deg = 0;
}

/// 0 up to `from`, and 1 beyond `to`.
static double ramp(double value, double from, double to)
{
    return sp_clamp((value - from) / (to - from), 0, 1);
}

static double forward_speed(const sp_subject *subject)
{
    return sp_vec3_dot(subject->velocity, sp_quat_rotate(subject->rotation, (sp_vec3){0, 0, 1}));
}

/// The level direction to look in. It has no length when the vehicle gives no clue, as when it stands on its nose.
static sp_vec3 chase_direction(const sp_follow_camera *camera, const sp_subject *subject)
{
    sp_vec3 nose = sp_quat_rotate(subject->rotation, (sp_vec3){0, 0, camera->reverse_seconds > REVERSE_DELAY ? -1 : 1});
    sp_vec3 travel = {subject->velocity.x, 0, subject->velocity.z};
    double pace = ramp(sp_vec3_length(travel), CREEPING_SPEED, CRUISING_SPEED);
    travel = sp_vec3_normalize(travel);
    nose.y = 0;
    double upright = ramp(sp_quat_rotate(subject->rotation, SP_UP).y, 0.2, 0.7);
    double drift = DRIFT_SHARE * ramp(sp_vec3_dot(nose, travel), -0.9, -0.3);
    return sp_vec3_lerp(nose, travel, pace * sp_lerp(1, drift, upright));
}

static double chase_pitch(const sp_follow_camera *camera, const sp_subject *subject)
{
    sp_vec3 velocity = subject->velocity;
    double climb_deg = sp_degrees(atan2(velocity.y, fmax(hypot(velocity.x, velocity.z), CRUISING_SPEED)));
    bool looks_back = camera->reverse_seconds > REVERSE_DELAY;
    double backing = looks_back ? 0 : ramp(-forward_speed(subject), 0, 2 * CREEPING_SPEED);
    return sp_lerp(CHASE_PITCH - 0.5 * climb_deg, REVERSING_PITCH, backing);
}

static void chase(sp_follow_camera *camera, const sp_subject *subject, double dt)
{
    sp_vec3 direction = chase_direction(camera, subject);
    double share = sp_ease(CHASE_RATE, dt);
    double turn = remainder(sp_degrees(atan2(direction.x, direction.z)) - camera->yaw_deg, 360);
    camera->yaw_deg += sp_approach(0, turn * share * ramp(sp_vec3_length(direction), 0, 0.5), FASTEST_SWING * dt);
    camera->pitch_deg = sp_lerp(camera->pitch_deg, chase_pitch(camera, subject), share);
}

static void follow_speed(sp_follow_camera *camera, const sp_subject *subject, double dt)
{
    double speed = subject->chased ? forward_speed(subject) : 0;
    if (speed < -FAST_REVERSE) {
        camera->reverse_seconds = fmin(camera->reverse_seconds + dt, 60);
    } else if (speed > -CREEPING_SPEED) {
        camera->reverse_seconds = 0;
    }
    double rush = subject->chased ? ramp(sp_vec3_length(subject->velocity), CRUISING_SPEED, RUSHING_SPEED) : 0;
    camera->rush = fabs(rush - camera->rush) < 1e-4 ? rush : sp_lerp(camera->rush, rush, sp_ease(RUSH_RATE, dt));
}

static double zoom_of(const sp_follow_camera *camera)
{
    return sp_lerp(1, camera->aim_zoom, camera->aiming);
}

static void orbit(sp_follow_camera *camera, const sp_subject *subject, double stick_share, const sp_tick *tick)
{
    const sp_input *input = tick->input;
    double right = input->actions[SP_ACTION_LOOK_X] * STICK_YAW_RATE * stick_share * tick->dt;
    double up = input->actions[SP_ACTION_LOOK_Y] * STICK_PITCH_RATE * stick_share * tick->dt;
    right += input->look_px.x * camera->sensitivity / zoom_of(camera);
    up += input->look_px.y * camera->sensitivity / zoom_of(camera);
    camera->look_hold_seconds = right != 0 || up != 0 ? LOOK_HOLD : fmax(camera->look_hold_seconds - tick->dt, 0);

    double least_pitch = subject->chased ? fmin(camera->pitch_deg, LEAST_CHASE_PITCH) : SP_LEAST_CAMERA_PITCH;
    camera->yaw_deg -= right;
    camera->pitch_deg -= up;
    if (subject->chased && camera->look_hold_seconds == 0) {
        chase(camera, subject, tick->dt);
    }
    camera->yaw_deg = remainder(camera->yaw_deg, 360);
    camera->pitch_deg = sp_clamp(camera->pitch_deg, least_pitch, SP_MOST_CAMERA_PITCH);
}

/// A view that the player has turned does not swing back while they fire from the vehicle.
static void keep_aim(const sp_world *world, sp_entity player, sp_follow_camera *camera, const sp_subject *subject)
{
    const sp_inventory *inventory = sp_get(world, player, &sp_inventory_component);
    if (subject->chased && camera->look_hold_seconds > 0 && inventory) {
        camera->look_hold_seconds = fmax(camera->look_hold_seconds, inventory->ready_seconds);
    }
}

static void follow(sp_follow_camera *camera, const sp_subject *subject, double dt)
{
    sp_vec3 focus = sp_vec3_add_scaled(camera->focus, subject->velocity, (subject->chased ? CHASE_LEAD : 1) * dt);
    double level = sp_ease(sp_lerp(FOLLOW_RATE, AIMING_RATE, camera->aiming), dt);
    sp_vec3 share = {level, sp_ease(RISE_RATE, dt), level};
    focus = sp_vec3_add(focus, sp_vec3_mul(sp_vec3_sub(subject->focus, focus), share));
    camera->focus = sp_vec3_distance(focus, subject->focus) < TELEPORT_DISTANCE ? focus : subject->focus;
    camera->reach =
        sp_lerp(camera->reach, subject->distance, sp_ease(sp_lerp(BACK_OFF_RATE, AIMING_RATE, camera->aiming), dt));
}

static void offer_view(sp_world *world, sp_entity owner, sp_follow_camera *camera, const sp_subject *subject,
                       const sp_tick *tick)
{
    bool cuts = !camera->placed;
    if (cuts) {
        place_behind(camera, subject);
    }
    if (tick && tick->dt > 0) {
        follow_speed(camera, subject, tick->dt);
        double stick_share = subject->chased ? 1 : sp_aiming_assist(world, owner, camera, tick);
        sp_aiming_follow(world, owner, camera, tick->dt);
        keep_aim(world, owner, camera, subject);
        orbit(camera, subject, stick_share, tick);
        follow(camera, subject, tick->dt);
    }
    sp_lens lens = sp_view_lens_of(world, owner);
    lens.fov_deg = fmin(lens.fov_deg + camera->rush * camera->speed_fov_deg, 179) / zoom_of(camera);
    sp_boom_swing(world, camera, subject, lens, tick ? tick->dt : 0);
    sp_view view = sp_boom_aim(world, camera, subject, lens);
    sp_aiming_jolt(world, camera, &view);
    sp_view last = sp_view_blend(world, 1);
    sp_view_offer(world, owner, &view, cuts || !sp_boom_can_glide(world, subject, &last, &view));
}

void sp_player_camera(sp_world *world, const sp_tick *tick)
{
    sp_subject subject;
    for (sp_query q = SP_QUERY(world, &sp_player_component, &sp_character_component); sp_query_next(&q);) {
        if (!find_vehicle_subject(world, sp_seat_vehicle_of(world, q.entity), q.items[0], &subject)) {
            subject = character_subject(world, q.entity, q.items[0], q.items[1]);
        }
        offer_view(world, q.entity, q.items[0], &subject, tick);
    }
    if (sp_count(world, &sp_player_component) == 0) {
        sp_entity vehicle = sp_player_remote_vehicle(world);
        sp_follow_camera *camera = sp_add(world, vehicle, &sp_chase_camera_component, NULL);
        if (camera && find_vehicle_subject(world, vehicle, camera, &subject)) {
            offer_view(world, vehicle, camera, &subject, tick);
        }
    }
}
