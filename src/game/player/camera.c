#include "game/player/player.h"

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/heading.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/camera.h"
#include "scene/transform.h"

#define RESTING_PITCH 12.0     // degrees
#define CHASE_PITCH 7.0        // degrees
#define STICK_YAW_RATE 180.0   // degrees/s
#define STICK_PITCH_RATE 110.0 // degrees/s
#define LOOK_HOLD 1.2          // s
#define TELEPORT_DISTANCE 20.0 // m

/// A wall that brings the camera nearer than this, in metres, also lifts and tilts it to look over the player's head.
#define CROWDED_REACH 1.8
#define CROWDED_LIFT 0.7  // m
#define CROWDED_TILT 14.0 // degrees

// Rates of easing, per second.
#define FOLLOW_RATE 12.0
#define RISE_RATE 7.0
#define CHASE_RATE 3.5
#define BACK_OFF_RATE 3.5

/// The share of a vehicle's speed that the camera matches without easing; the rest makes it trail a little.
#define CHASE_LEAD 0.75

/// What the camera follows.
typedef struct subject {
    sp_entity entity;
    sp_vec3 core;  ///< A point inside it, and so outside any wall.
    sp_vec3 focus; ///< Where the camera would like to look.
    sp_vec3 lead;  ///< The velocity that the camera matches.
    double heading, distance;
    bool chased;
} subject;

static subject find_subject(const sp_world *world, sp_entity entity, const sp_player *player,
                            const sp_character *character)
{
    sp_entity vehicle = sp_seat_vehicle_of(world, entity);
    sp_chassis chassis;
    sp_motion motion;
    if (sp_vehicle_chassis(world, vehicle, &chassis) && sp_physics_motion(world, vehicle, &motion)) {
        sp_vec3 half = chassis.box.half_size;
        return (subject){
            .entity = vehicle,
            .core = motion.centre,
            .focus = sp_vec3_add_scaled(motion.centre, SP_UP, half.y + 0.3 * player->camera_height),
            .lead = sp_vec3_scale(motion.velocity, CHASE_LEAD),
            .heading = sp_heading_of(sp_transform_world_pose(world, vehicle).rotation),
            .distance = player->camera_distance + half.z,
            .chased = true,
        };
    }
    sp_pose pose = sp_transform_world_pose(world, entity);
    return (subject){
        .entity = entity,
        .core = sp_vec3_add_scaled(pose.position, SP_UP, 0.6 * character->height),
        .focus = sp_vec3_add_scaled(pose.position, SP_UP, player->camera_height),
        .heading = sp_heading_of(pose.rotation),
        .distance = player->camera_distance,
    };
}

static void place_behind(sp_player *player, const subject *target)
{
    player->camera_placed = true;
    player->camera_yaw_deg = sp_degrees(target->heading);
    player->camera_pitch_deg = RESTING_PITCH;
    player->camera_focus = target->focus;
    player->camera_reach = target->distance;
}

static void orbit(sp_player *player, const subject *target, const sp_tick *tick)
{
    const sp_input *input = tick->input;
    double right = input->actions[SP_ACTION_LOOK_X] * STICK_YAW_RATE * tick->dt;
    double up = input->actions[SP_ACTION_LOOK_Y] * STICK_PITCH_RATE * tick->dt;
    right += input->look_px.x * player->camera_sensitivity;
    up += input->look_px.y * player->camera_sensitivity;
    player->look_hold_seconds = right != 0 || up != 0 ? LOOK_HOLD : fmax(player->look_hold_seconds - tick->dt, 0);

    double yaw = player->camera_yaw_deg - right;
    double pitch = player->camera_pitch_deg - up;
    if (target->chased && player->look_hold_seconds == 0) {
        double share = sp_ease(CHASE_RATE, tick->dt);
        yaw += share * remainder(sp_degrees(target->heading) - yaw, 360);
        pitch = sp_lerp(pitch, CHASE_PITCH, share);
    }
    player->camera_yaw_deg = remainder(yaw, 360);
    player->camera_pitch_deg = sp_clamp(pitch, SP_LEAST_CAMERA_PITCH, SP_MOST_CAMERA_PITCH);
}

static void follow(sp_player *player, const subject *target, double dt)
{
    sp_vec3 focus = sp_vec3_add_scaled(player->camera_focus, target->lead, dt);
    double level = sp_ease(FOLLOW_RATE, dt);
    sp_vec3 share = {level, sp_ease(RISE_RATE, dt), level};
    focus = sp_vec3_add(focus, sp_vec3_mul(sp_vec3_sub(target->focus, focus), share));
    player->camera_focus = sp_vec3_distance(focus, target->focus) < TELEPORT_DISTANCE ? focus : target->focus;
    player->camera_reach = sp_lerp(player->camera_reach, target->distance, sp_ease(BACK_OFF_RATE, dt));
}

/// The share of the way that a ball can go before it meets a wall. Loose things do not count, or the view would
/// jump whenever one passed.
static double free_share(const sp_world *world, const subject *target, double radius, sp_vec3 from, sp_vec3 to)
{
    sp_filter walls = {target->entity, SP_BODY_DYNAMIC | SP_BODY_WALKER, 0};
    sp_hit hit;
    double share = sp_physics_sweep(world, (sp_shape){SP_SHAPE_SPHERE, {radius, radius, radius}}, from, to, walls, &hit)
                       ? hit.fraction
                       : 1;
    // A ball that starts in a wall may miss it.
    return sp_physics_ray(world, from, to, walls, &hit) && hit.fraction < share ? hit.fraction / 2 : share;
}

static sp_vec3 look_direction(double yaw_deg, double pitch_deg)
{
    double pitch = sp_radians(pitch_deg);
    return sp_vec3_add_scaled(sp_vec3_scale(sp_heading_forward(sp_radians(yaw_deg)), cos(pitch)), SP_UP, -sin(pitch));
}

static sp_view aim(const sp_world *world, sp_player *player, const subject *target, sp_lens lens)
{
    // Far enough from a wall for the near plane's corners in a window up to 2.4 times as wide as it is high.
    double radius = sp_clamp(lens.near_clip * hypot(1, 2.6 * tan(sp_radians(lens.fov_deg) / 2)), 0.2, 1);
    double share = free_share(world, target, radius + 0.03, target->core, player->camera_focus);
    sp_vec3 focus = sp_vec3_lerp(target->core, player->camera_focus, share);
    player->camera_focus = sp_vec3_limit(focus, SP_WORLD_LIMIT);

    sp_vec3 forward = look_direction(player->camera_yaw_deg, player->camera_pitch_deg);
    player->camera_reach *=
        free_share(world, target, radius, focus, sp_vec3_add_scaled(focus, forward, -player->camera_reach));

    double crowding = fmax(1 - player->camera_reach / fmin(CROWDED_REACH, target->distance), 0);
    sp_vec3 eye = sp_vec3_add_scaled(focus, forward, -player->camera_reach);
    if (crowding > 0) {
        sp_vec3 lifted = sp_vec3_add_scaled(eye, SP_UP, crowding * CROWDED_LIFT);
        eye = sp_vec3_lerp(focus, lifted, free_share(world, target, radius, focus, lifted));
        forward = look_direction(player->camera_yaw_deg, player->camera_pitch_deg + crowding * CROWDED_TILT);
    }
    return (sp_view){eye, sp_quat_look(forward), lens};
}

void sp_player_camera(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_player_component, &sp_character_component); sp_query_next(&q);) {
        sp_player *player = q.items[0];
        subject target = find_subject(world, q.entity, player, q.items[1]);
        if (!player->camera_placed) {
            place_behind(player, &target);
        }
        if (tick && tick->dt > 0) {
            orbit(player, &target, tick);
            follow(player, &target, tick->dt);
        }
        sp_view view = aim(world, player, &target, sp_view_lens_of(world, q.entity));
        sp_view_offer(world, q.entity, &view);
    }
}
