#include "game/player/boom.h"

#include "game/common/heading.h"
#include "game/force_field/force_field.h"
#include "physics/physics.h"
#include "scene/transform.h"

/// A wall that brings the camera nearer than this, in metres, also lifts and tilts it to look over the subject.
#define CROWDED_REACH 1.8
#define CROWDED_LIFT 0.7  // m
#define CROWDED_TILT 14.0 // degrees

/// The same for someone on foot, whose head would otherwise be next to the eye.
#define SHOULDER_LIFT 1.5  // m
#define SHOULDER_TILT 58.0 // degrees

/// The near plane is kept clear in a window up to this many times as wide as it is high.
#define WIDEST_ASPECT 2.4

/// Sweeps take a box to have rounded corners, which cut this much off them, in metres.
#define CORNER_ROUNDING 0.03

/// Each sweep's ball is this much smaller than the one before, so that it starts clear of what stopped that one.
#define SLACK 0.015
#define LEAST_RADIUS 0.1

/// How far from the middle of the view the subject may be, as a share of the lens's field.
#define MOST_OFF_CENTRE 0.33

/// Between these angles to a wall, in degrees, sliding along it ceases to help.
#define SLANTING_ANGLE 45.0
#define HEAD_ON_ANGLE 75.0

#define SWING_RATE 10.0 // Of the easing, per second.

/// For each metre that a diver is under the surface, the eye may be this much lower still.
#define DIVING_FREEDOM 4.0

/// How far the eye must keep from a wall, so that no corner of the near plane touches it.
static double clearance_of(sp_lens lens)
{
    return CORNER_ROUNDING + lens.near_clip * hypot(1, hypot(1, WIDEST_ASPECT) * tan(sp_radians(lens.fov_deg) / 2));
}

static sp_shape ball(double radius)
{
    return (sp_shape){SP_SHAPE_SPHERE, {radius, radius, radius}};
}

/// Loose things do not count as walls, or the view would jump whenever one passed.
static sp_filter walls_of(const sp_world *world, const sp_subject *subject)
{
    sp_filter walls = sp_physics_filter_of(world, subject->entity);
    walls.ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER;
    return walls;
}

/// The share of the way that a ball can go before it meets something.
static double free_share(const sp_world *world, sp_filter filter, double radius, sp_vec3 from, sp_vec3 to)
{
    sp_hit hit;
    double share = sp_physics_sweep(world, ball(radius), from, to, filter, &hit) ? hit.fraction : 1;
    // A ball that starts in a wall may miss it.
    return sp_physics_ray(world, from, to, filter, &hit) && hit.fraction < share ? hit.fraction / 2 : share;
}

/// The same for the eye, which passes loose things but does not stop inside one.
static double eye_share(const sp_world *world, sp_filter walls, double radius, sp_vec3 from, sp_vec3 to)
{
    double share = free_share(world, walls, radius, from, to);
    sp_filter loose = walls;
    loose.ignore_kinds = SP_BODY_STATIC | SP_BODY_KINEMATIC | SP_BODY_WALKER;
    sp_vec3 eye = sp_vec3_lerp(from, to, share);
    // The wider ball keeps a camera that rests against such a thing from slipping into it.
    if (sp_physics_overlaps(world, ball(radius + 2 * SLACK), eye, loose)) {
        share *= free_share(world, loose, radius, from, eye);
    }
    return share;
}

static sp_vec3 look_direction(double yaw_deg, double pitch_deg)
{
    double pitch = sp_radians(pitch_deg);
    return sp_vec3_add_scaled(sp_vec3_scale(sp_heading_forward(sp_radians(yaw_deg)), cos(pitch)), SP_UP, -sin(pitch));
}

/// The size of the ball that stands for the eye. It starts at the subject's core, so it must fit there.
static double eye_radius(const sp_world *world, sp_filter walls, const sp_subject *subject, sp_lens lens)
{
    double radius = sp_clamp(clearance_of(lens) + SLACK, 0.2, 1);
    while (radius > LEAST_RADIUS && sp_physics_overlaps(world, ball(radius + 2 * SLACK), subject->core, walls)) {
        radius *= 0.75;
    }
    return radius;
}

/// The turn of the boom, in degrees, that would let all of it pass the wall in its way.
static double swing_past_wall(const sp_world *world, const sp_follow_camera *camera, const sp_subject *subject,
                              sp_lens lens)
{
    sp_filter walls = walls_of(world, subject);
    sp_vec3 back = sp_vec3_scale(look_direction(camera->yaw_deg, 0), -1);
    sp_vec3 boom = sp_vec3_scale(look_direction(camera->yaw_deg, fmax(camera->pitch_deg, 0)), -subject->distance);
    sp_shape eye = ball(eye_radius(world, walls, subject, lens) + SLACK);
    sp_hit hit;
    if (!sp_physics_sweep(world, eye, camera->focus, sp_vec3_add(camera->focus, boom), walls, &hit) ||
        fabs(hit.normal.y) > 0.5) {
        return 0;
    }
    sp_vec3 outwards = sp_vec3_normalize((sp_vec3){hit.normal.x, 0, hit.normal.z});
    double sine = sp_clamp(-sp_vec3_dot(back, outwards), 0, 1);
    double angle = sp_degrees(asin(sine));
    double needed = angle - sp_degrees(asin(hit.fraction * sine));
    double worth = sp_clamp((HEAD_ON_ANGLE - angle) / (HEAD_ON_ANGLE - SLANTING_ANGLE), 0, 1);
    return copysign(fmin(needed, worth * MOST_OFF_CENTRE * lens.fov_deg), sp_vec3_cross(back, outwards).y);
}

void sp_boom_swing(const sp_world *world, sp_follow_camera *camera, const sp_subject *subject, sp_lens lens, double dt)
{
    double wanted = swing_past_wall(world, camera, subject, lens);
    double swing = sp_lerp(camera->swing_deg, wanted, sp_ease(SWING_RATE, dt));
    camera->swing_deg = fabs(swing - wanted) < 1e-4 ? wanted : swing;
}

/// The boom's pitch: the camera's, unless that would dip the eye under the water that its subject floats in.
static double pitch_over_water(const sp_world *world, const sp_follow_camera *camera, const sp_subject *subject,
                               double radius)
{
    sp_water water;
    if (camera->pitch_deg >= 0 || !sp_water_at(world, subject->core, &water)) {
        return camera->pitch_deg;
    }
    double height = camera->focus.y - water.surface_y;
    double drop = fmax(fmax(height - radius, -DIVING_FREEDOM * height), 0);
    return fmax(camera->pitch_deg, -sp_degrees(asin(fmin(drop / subject->distance, 1))));
}

sp_view sp_boom_aim(const sp_world *world, sp_follow_camera *camera, const sp_subject *subject, sp_lens lens)
{
    sp_filter walls = walls_of(world, subject);
    double radius = eye_radius(world, walls, subject, lens);
    lens.near_clip *= fmin((radius - SLACK - CORNER_ROUNDING) / (clearance_of(lens) - CORNER_ROUNDING), 1);
    double share = free_share(world, walls, radius + 2 * SLACK, subject->core, camera->focus);
    sp_vec3 focus = sp_vec3_lerp(subject->core, camera->focus, share);
    camera->focus = sp_vec3_limit(focus, SP_WORLD_LIMIT);

    double boom_pitch = pitch_over_water(world, camera, subject, radius);
    sp_vec3 inwards = look_direction(camera->yaw_deg + camera->swing_deg, boom_pitch);
    camera->reach *= eye_share(world, walls, radius, focus, sp_vec3_add_scaled(focus, inwards, -camera->reach));

    double crowding = fmax(1 - camera->reach / fmin(CROWDED_REACH + subject->overhang, subject->distance), 0);
    sp_vec3 eye = sp_vec3_add_scaled(focus, inwards, -camera->reach);
    double tilt = crowding * CROWDED_TILT;
    if (crowding > 0) {
        double lift = subject->chased ? CROWDED_LIFT + subject->overhang / 2 : SHOULDER_LIFT;
        sp_vec3 lifted = sp_vec3_add_scaled(eye, SP_UP, crowding * lift);
        double headroom = eye_share(world, walls, radius, focus, lifted);
        eye = sp_vec3_lerp(focus, lifted, headroom);
        tilt = subject->chased ? tilt : crowding * sp_lerp(CROWDED_TILT, SHOULDER_TILT, headroom * headroom);
    }
    double pitch = fmax(camera->pitch_deg, boom_pitch - MOST_OFF_CENTRE * lens.fov_deg) + tilt;
    return (sp_view){eye, sp_quat_look(look_direction(camera->yaw_deg, fmin(pitch, 89))), lens};
}

bool sp_boom_can_glide(const sp_world *world, const sp_subject *subject, const sp_view *from, const sp_view *to)
{
    return free_share(world, walls_of(world, subject), clearance_of(to->lens), from->position, to->position) == 1;
}
